"""Each widget, worked in Firefox and in WebKit."""

import os

import pytest

from tests.driving import both_hosts
from tests.other_browsers import BROWSERS, OtherReader

pytestmark = pytest.mark.slow

# Each label's width, in ems a letter.
LABEL_WIDTHS = """const labels = document.querySelectorAll(arguments[0] + " .fp-board-note");
    return [...labels].map((label) => label.getComputedTextLength() /
        parseFloat(getComputedStyle(label).fontSize) / label.textContent.length)"""


@pytest.fixture(scope="module", params=BROWSERS)
def driver(request):
    with BROWSERS[request.param](dark=True) as driver:
        yield driver


@pytest.fixture
def reader(driver, host, request):
    if host == "export":
        reader = OtherReader(driver, request.getfixturevalue("export_site").url, ".html")
    else:
        reader = OtherReader(driver, request.getfixturevalue("site").url)
    yield reader
    problems = reader.problems
    reader.run("localStorage.clear()")
    assert problems == []


def changes(reader, selector, action):
    before = reader.text(selector)
    action()
    reader.until(lambda: reader.text(selector) != before, f"a change in {selector}")


def labels_are_legible(reader, widget):
    widths = reader.run(LABEL_WIDTHS, widget)
    return widths and all(0.35 < width < 0.75 for width in widths)


@both_hosts
def test_wounds_a_stock_slider_and_a_drill(reader):
    reader.open("wargame-shooting")
    assert reader.run("return getComputedStyle(document.body).backgroundColor") == "rgb(21, 23, 28)"
    handle = ":is(.noUi-handle, [type=range])"
    stock = f".fp-experiment:has({handle})"
    changes(reader, f"{stock} .fp-figure", lambda: reader.drag(f"{stock} {handle}", 80, 0))
    reader.click(".fp-live .fp-drill-options button")
    reader.click(".fp-live .fp-drill button", "Next question")
    wounds = ".fp-live .fp-wounds:has([type=range])"
    changes(reader, f"{wounds} .fp-summary", lambda: reader.drag(f"{wounds} [type=range]", 200, 0))


@both_hosts
def test_the_matrix_and_house_rules(reader):
    reader.open("challenge-ending")
    matrix = ".fp-live .fp-matrix.fp-full"
    reader.click(f"{matrix} button", "Your Advance against their Advance")
    reader.find(f"{matrix} .fp-summary", "You lose 1 and they lose 2.")
    reader.click("button", "Edit house rules")
    field = '.fp-drawer [data-path="rules.challenge.matrix.advance.advance.deal"] input'
    reader.click(f".fp-drawer details:has({field.partition(' ')[2]}) > summary")
    reader.enter(field, "5000")
    reader.find(".fp-drawer .fp-refused", "It is still 2.")
    reader.enter(field, "5")
    reader.find(f"{matrix} .fp-summary", "they lose 5.")


@both_hosts
def test_the_ability_calculator(reader):
    reader.open("mishaps-attempts")
    widget = ".fp-live .fp-ability.fp-full"
    reader.double_click(f"{widget} button", "Raise Downshifts")
    reader.find(f"{widget} .fp-summary", "with 7 against 48")


@both_hosts
def test_the_character_sheet(reader):
    reader.open("mishaps-play")
    for name in ("Vesper", "best smile", "Go ahead", "Carry on", "you are the vet"):
        reader.click(".fp-live .fp-sheet button", name)
    reader.double_click(".fp-live .fp-sheet button", "Pay 1 Grit")
    reader.find(".fp-live .fp-sheet [role=img]", "5 of 6 Grit")
    reader.open("mishaps-play")
    reader.find(".fp-live .fp-sheet [role=img]", "5 of 6 Grit")


@both_hosts
def test_the_challenge_table(reader):
    reader.open("challenge-play")
    for name in ("Set a scene", "Start the scene", "Go straight"):
        reader.click(".fp-live .fp-scene button", name)
    reader.find(".fp-live .fp-scene .fp-shown", "Party Advance")


@both_hosts
def test_the_sight_sandbox(reader):
    reader.open("wargame-sight")
    widget = ".fp-live .fp-sight.fp-full"
    viewer = f'{widget} [data-piece="model-0"]'
    changes(reader, f"{widget} .fp-results", lambda: reader.drag(viewer, 60, -60))
    assert labels_are_legible(reader, widget)


@both_hosts
def test_the_unit_editor(reader, tmp_path):
    reader.open("designers-units")
    (tmp_path / "army.csv").write_text(
        "Name,Move,Accuracy,Combat Skill,Attack,Strikes,Defence,Hit Points,Morale\n"
        "Dust Wolves,4,3,3,4,2,4,1,7\n"
    )
    reader.find(".fp-live .fp-roster [type=file]").send_keys(os.fspath(tmp_path / "army.csv"))
    reader.enter('[aria-label="Accuracy of Dust Wolves"]', "500")
    reader.find(".fp-live .fp-roster", "500")
    reader.find(".fp-live .fp-wounds select", "Dust Wolves")


@both_hosts
def test_the_scenario_builder(reader):
    reader.open("wargame-table")
    builder = ".fp-live .fp-muster"
    changes(reader, ".fp-muster-sum", lambda: reader.click(f"{builder} button", "Add unit"))
    reader.click(f"{builder} .fp-options label", "Terrain")
    reader.click(f"{builder} button", "Hedge")
    hedge = f'{builder} [data-piece="terrain-0"]'
    before = reader.find(hedge).get_attribute("aria-label")
    reader.drag(hedge, 60, 40)
    reader.until(lambda: reader.find(hedge).get_attribute("aria-label") != before, "a move")


@both_hosts
def test_the_battle(reader):
    reader.open("wargame-first-battle")
    table = ".fp-live .fp-battle"
    reader.click(f"{table} button", "Start the battle")
    reader.find(f"{table} .fp-onward", "Head for")
    reader.drag(f"{table} .fp-model.fp-side-0", 0, -80)
    changes(reader, f"{table} .fp-now", lambda: reader.click(f"{table} .fp-onward", "Move"))
    assert labels_are_legible(reader, table)


def test_the_workbench(reader):
    reader.go("workbench/")
    reader.find(".fp-headline", "Try a change")
    reader.click(".fp-editor summary", "Start from a preset")
    reader.click(".fp-preset", "Lucky blows")
    reader.find(".fp-headline", "moved")
