"""The workbench, as a designer reaches it from the book."""

import csv
import json

import pytest
from playwright.sync_api import expect

from flashpoint_engine import HouseRules, Scenario
from flashpoint_engine.comparison.battles import compare_battles
from flashpoint_engine.core.words import rounded
from flashpoint_engine.wargame.forces.own_units import with_rows
from flashpoint_engine.wargame.forces.roster import SAMPLE_ROSTER
from flashpoint_widgets.runtime.links import Link
from tests.driving import change_rule, control, set_rule, settled, wait_until

CELL = "challenge.matrix.advance.subvert.deal"
UNIT = "<i>Dust</i> Wolves"
ARMY = f"""Name,Move,Accuracy,Combat Skill,Attack,Strikes,Defence,Hit Points,Morale
{UNIT},4,3,3,4,2,4,1,7
"""
SAME = "Try a change, and see what it moves."


def rules(page, side):
    return page.get_by_role("region", name=f"Rules {side}").locator(".fp-editor")


def headline(page):
    return page.locator(".fp-headline:visible")


def open_tab(page, name):
    page.get_by_role("radio", name=name, exact=True).check()


def downloaded(page, label):
    with page.expect_download() as download:
        page.get_by_role("button", name=label).press("Enter")
    return download.value.path().read_text(encoding="utf-8-sig")


def test_rules_and_units_carry_over_both_ways_and_stay_private(visit, tmp_path):
    designer = visit()
    book = designer.open("designers-units")
    change_rule(book, CELL, 7)
    (tmp_path / "army.csv").write_text(ARMY)
    roster = book.locator(".fp-roster").first
    roster.locator("input[type=file]").set_input_files(tmp_path / "army.csv")
    wait_until(lambda: "Wolves" in book.evaluate("localStorage['flashpoint.units'] ?? ''"))

    page = designer.context.new_page()
    address = book.locator("nav").get_by_role("link", name="Workbench", exact=True)
    page.goto(address.evaluate("(link) => link.href"), timeout=90_000)
    expect(rules(page, "B")).to_contain_text("7 (the book: 3)")
    expect(rules(page, "A")).to_contain_text("No changes yet")
    expect(headline(page)).to_contain_text("2 changes moved")

    open_tab(page, "Sweeps")
    page.get_by_label("Sweep", exact=True).select_option(label="Unit × unit")
    expect(page.locator(".fp-heat-b").get_by_role("rowheader", name=UNIT)).to_be_visible()
    page.get_by_label("Attack", exact=True).select_option(label="Close combat")
    expect(page.get_by_text("One fight")).to_be_visible()
    page.locator(".fp-heat-b tr", has_text=UNIT).last.get_by_role("button").first.click()
    expect(page.locator(".fp-why")).to_contain_text(f"{UNIT} against")
    assert UNIT in downloaded(page, "Download as CSV")

    open_tab(page, "Tuning")
    expect(headline(page)).to_contain_text("The closest to 60%")
    value = page.get_by_label("Value", exact=True).input_value()
    page.get_by_role("button", name="Apply to B").click()
    expect(rules(page, "B")).to_contain_text("2 changes")
    expect(book.locator(".fp-page")).to_contain_text("2 changes")
    saved = json.loads(book.evaluate("localStorage['flashpoint.house']"))
    assert saved["challenge.ratings.severe"] == int(value.replace("−", "-"))
    set_rule(rules(page, "B"), "challenge.base_disposition", 9)
    expect(book.locator(".fp-page")).to_contain_text("3 changes")
    set_rule(rules(page, "A"), "challenge.base_disposition", 9)
    open_tab(page, "Export")
    expect(headline(page)).to_contain_text("3 changes moved")
    expect(book.locator(".fp-page")).to_contain_text("3 changes")
    assert "| 3 | 7 |" in downloaded(page, "Errata as Markdown")

    rules(page, "B").get_by_role("button", name="Copy link").click()
    link = rules(page, "B").locator(".fp-copied input").input_value()
    assert link.startswith(f"{designer.url}index.ipynb#fp=")
    assert Link.read(link).edition.roster.unit(UNIT)

    stranger = visit(phone=True).page
    stranger.goto(page.url)
    expect(headline(stranger)).to_have_text(SAME)
    open_tab(stranger, "Sweeps")
    stranger.get_by_label("Sweep", exact=True).select_option(label="Unit × unit")
    expect(stranger.locator(".fp-heat-b")).to_contain_text("Attacker")
    expect(stranger.locator(".fp-heat-b")).not_to_contain_text("Wolves")
    assert stranger.evaluate("document.documentElement.scrollWidth") <= 375


def test_own_questions_are_kept_and_a_bad_file_loses_none(visit, tmp_path):
    reader = visit()
    page = reader.page
    page.goto(reader.url + "workbench/", timeout=90_000)
    page.get_by_role("button", name="Type a question").click()
    page.get_by_role("button", name="Add these questions").click()
    expect(page.locator(".fp-move")).to_contain_text("The finale")
    (tmp_path / "bad.json").write_text('[{"kind": "morale", "morale": 7}, {"kind": "moral"}]')
    page.get_by_label("Add from a file").set_input_files(tmp_path / "bad.json")
    expect(page.locator(".fp-error:visible")).to_contain_text("bad.json: question 2: kind")
    page.reload()
    expect(page.locator(".fp-move")).to_contain_text("The finale")
    open_tab(page, "Export")
    rows = csv.DictReader(downloaded(page, "Impact as CSV").splitlines())
    assert "The finale" in {row["Question"] for row in rows}
    open_tab(page, "Impact")
    page.get_by_role("button", name="Remove").click()
    expect(page.locator(".fp-move")).to_have_count(0)


def test_a_button_acts_on_what_was_just_typed_and_the_set_up_outlasts_a_reload(visit):
    reader = visit()
    page = reader.page
    page.goto(reader.url + "workbench/", timeout=90_000)
    set_rule(rules(page, "B"), CELL, 7)
    open_tab(page, "Export")
    expect(headline(page)).to_contain_text("1 change moved")

    def typed_then(field, text, label):
        field.fill(text)
        with page.expect_download() as download:
            page.get_by_role("button", name=label).click()
        return download.value.path().read_text(encoding="utf-8-sig")

    name = rules(page, "B").get_by_label("Name", exact=True)
    assert typed_then(name, "Sharp", "Errata as Markdown").startswith("# Errata: Sharp\n")
    cell = control(rules(page, "B"), f"rules.{CELL}").locator("input")
    assert "| 3 | 8 |" in typed_then(cell, "8", "Errata as Markdown")

    open_tab(page, "Tuning")
    expect(headline(page)).to_contain_text("The closest to 60%")
    page.get_by_label("Aim for").select_option(label="Party loses")
    _, result, miss = typed_then(page.get_by_label("Target"), "20", "as CSV").split()[-1].split(",")
    assert round(float(result) - float(miss), 6) == 0.2
    page.reload()
    expect(headline(page)).to_contain_text("The closest to 20%")
    expect(page.get_by_role("columnheader", name="Party loses")).to_be_visible()


def test_a_links_rules_and_units_are_b_and_replace_nothing_until_adopted(visit):
    reader = visit()
    page = reader.page
    page.goto(reader.url + "workbench/", timeout=90_000)
    set_rule(rules(page, "B"), CELL, 7)
    expect(headline(page)).to_contain_text("1 change moved")
    own = page.evaluate("localStorage['flashpoint.house']")
    house = HouseRules.read({"name": UNIT, "wargame.morale_dice": "d12"})
    roster = with_rows([SAMPLE_ROSTER.unit("Grunt").but(accuracy=4)], [])
    link = Link("index", house.with_units(roster)).fragment()

    page.goto(f"{reader.url}index.ipynb#{link}")
    expect(page.locator(".fp-page")).to_contain_text(UNIT, timeout=90_000)
    page.goto(reader.url + "workbench/")
    expect(headline(page)).to_contain_text("2 changes moved")
    expect(page.locator(".fp-differences")).to_contain_text("Grunt: Accuracy")
    open_tab(page, "Tuning")
    page.get_by_role("button", name="Apply to B").click()
    expect(page.locator(".fp-house-rule:visible")).to_contain_text("Severe")
    assert page.evaluate("localStorage['flashpoint.house']") == own
    page.get_by_role("button", name="Back to mine").click()
    expect(rules(page, "B")).to_be_visible()

    page.goto(f"{reader.url}workbench/#{link}")
    page.get_by_role("button", name="Make them mine").click()
    expect(rules(page, "B").get_by_label("Name", exact=True)).to_have_value(UNIT)
    assert any(json.dumps(own) in text for text in page.evaluate("Object.values(localStorage)"))
    open_tab(page, "Units")
    expect(headline(page)).to_contain_text("1 difference")
    page.get_by_role("button", name="Copy B’s units to A").click()
    expect(headline(page)).to_contain_text("0 differences")


def test_it_opens_the_way_binder_starts_it(visit, binder):
    address = binder.url.partition("voila")[0] + "workbench/"
    page = visit(binder.url).page
    page.goto(address + "?token=secret", timeout=90_000)
    expect(headline(page)).to_have_text(SAME)
    set_rule(rules(page, "B"), CELL, 7)
    expect(headline(page)).to_contain_text("1 change moved")
    assert control(settled(rules(page, "A")), f"rules.{CELL}").locator("input").input_value() == "3"
    page.locator(".fp-differences").get_by_role("link", name="C7").click()
    expect(page).to_have_url(binder.url + "challenge-exchange.ipynb#C7")
    expect(page.locator(".fp-page")).to_contain_text("1 change", timeout=90_000)
    expect(page.locator("nav a[href$='/workbench/']")).to_have_js_property("href", address)
    page.goto("about:blank")


@pytest.mark.slow
def test_battles_are_simulated_under_a_and_b(visit, tmp_path):
    reader = visit()
    page = reader.page
    page.goto(reader.url + "workbench/", timeout=90_000)
    set_rule(rules(page, "B"), "wargame.turns", 1)
    open_tab(page, "Battles")
    play = page.get_by_role("button", name="Play the games")
    play.click()
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_text("Working it out…").locator("visible=true")).to_have_count(0)

    file, upload = tmp_path / "mine.toml", page.get_by_label("Use a scenario file")
    file.write_text('name = "No table"')
    upload.set_input_files(file)
    expect(page.locator(".fp-error:visible")).to_contain_text("mine.toml: table")
    mine = Scenario.load("tutorial").but(name=UNIT)
    file.write_text(mine.to_toml(), "utf-8")
    upload.set_input_files(file)
    expect(page.get_by_label("Scenario", exact=True)).to_have_value(f"{UNIT} (your file)")
    page.get_by_label("Games", exact=True).select_option("10")
    play.click()
    found = compare_battles(mine, HouseRules(), HouseRules.read({"wargame.turns": 1}), 10, 1)
    expect(headline(page)).to_have_text(found.summary, timeout=60_000)
    row = page.get_by_role("row", name="Phoenar wins")
    expect(row).to_contain_text(found.b.wins("Phoenar").interval_words)

    rules(page, "B").get_by_label("Why", exact=True).fill("Shorter games")
    open_tab(page, "Export")
    assert "Shorter games" in downloaded(page, "Errata as Markdown")
    open_tab(page, "Battles")
    expect(headline(page)).to_have_text(found.summary)

    page.get_by_label("Seed").fill("7")
    play.click()
    found = compare_battles(mine, HouseRules(), HouseRules.read({"wargame.turns": 1}), 10, 7)
    score = page.get_by_role("table", name="Mean scores")
    expect(score).to_contain_text(rounded(found.a.mean_score("Phoenar"), 1), timeout=60_000)

    set_rule(rules(page, "B"), "wargame.turns", 2)
    expect(headline(page)).to_have_count(0)


def test_a_calculators_question_and_a_starter_take_one_press_each_and_a_game_filters(visit):
    page = visit().open("wargame-lookup")
    page.get_by_role("button", name="Ask this in the workbench").click()
    page.get_by_role("button", name="Open the workbench").click()
    expect(page.locator(".fp-move")).to_contain_text("Grunt against", timeout=90_000)
    page.get_by_role("button", name="Try it: Lucky blows").click()
    expect(headline(page)).to_contain_text("moved")
    expect(rules(page, "B").get_by_label("Name", exact=True)).to_have_value("Lucky blows")

    open_tab(page, "Alerts")
    expect(page.get_by_text("mirror images", exact=False).last).to_be_visible()
    page.get_by_label("Game", exact=True).last.select_option(label="Wargame")
    expect(page.locator(".fp-alert", has_text="Subvert")).to_have_count(0)
    expect(page.locator(".fp-alert").first).to_be_visible()
    open_tab(page, "Tuning")
    page.get_by_label("Situation").select_option(label="Morale test at 5")
    offered = page.get_by_label("By changing").locator("option")
    expect(offered).to_have_text(["In the question: Morale", "W26 Morale is tested on"])
