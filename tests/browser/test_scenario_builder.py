"""The scenario builder on the real site, by mouse, keyboard and touch."""

from playwright.sync_api import expect

from flashpoint_engine.wargame import WargameRules
from flashpoint_engine.wargame.battle import Scenario, start
from tests.browser.test_roster_editor import NAME, SHEET
from tests.browser.test_sight_sandbox import mouse_drag, piece, spot
from tests.browser.your_work import bring_back
from tests.driving import both_hosts_slow, centre, settled, touch_drag


def press(builder, name):
    builder.get_by_role("button", name=name).first.click()
    return settled(builder)


def recruit(builder, unit):
    builder.get_by_label("Unit to add").select_option(unit)
    press(builder, "Add unit")


def downloaded(builder):
    with builder.page.expect_download() as download:
        press(builder, "Download")
    return download.value


@both_hosts_slow
def test_an_imported_unit_is_picked_downloaded_and_played(visit, tmp_path):
    designer = visit()
    editor = designer.open("designers-units").locator(".fp-roster")
    (tmp_path / "army.csv").write_text(SHEET, encoding="utf-8")
    editor.get_by_label("Import a file").set_input_files(tmp_path / "army.csv")
    expect(editor).to_contain_text(f"for {NAME}")

    page = designer.open("wargame-table")
    builder = page.locator(".fp-live .fp-muster")
    builder.get_by_label("Name of the battle").fill("Night raid")
    recruit(builder, NAME)
    expect(builder.locator(".fp-muster-needs li")).to_have_text(
        ["Player 2 needs at least one unit. W34"]
    )
    press(builder, "B · Player 2")
    recruit(builder, "Grunt")
    for _ in range(3):
        builder.get_by_role("button", name="Raise Models").click()
    expect(builder.locator(".fp-muster-sum")).to_have_text("Player 2: 8 of 30, 22 to spend")

    builder.get_by_role("radio", name="Terrain").check()
    press(builder, "Hedge")
    expect(piece(builder, "terrain-0")).to_be_focused()
    for key in "ArrowLeft", "ArrowLeft", "d":
        page.keyboard.press(key)
    centre(settled(builder).locator(".fp-board"))
    mouse_drag(page, spot(builder, 18, 24), spot(builder, 8, 20))

    file = downloaded(settled(builder))
    assert file.suggested_filename == "night-raid.toml"
    scenario = Scenario.load(file.path())
    (hedge,) = scenario.terrain
    assert (hedge.kind, hedge.x, hedge.length) == ("hedge", 17, 4.5)
    state = start(WargameRules(), scenario)
    assert state.unit(NAME).figures[0].point == (8, 20)
    assert len(state.unit("Grunt").figures) == 8

    press(builder, "Play this battle")
    expect(page.locator(".fp-live .fp-battle").filter(has_text="Night raid")).to_be_in_viewport()
    expect(page.locator("img[src=x]")).to_have_count(0)


@both_hosts_slow
def test_a_draft_made_by_touch_outlasts_a_bad_file_a_load_and_a_reload(visit, tmp_path):
    reader = visit(phone=True)
    page = reader.open("wargame-table")
    builder = page.locator(".fp-live .fp-muster")
    builder.get_by_role("radio", name="Objectives").tap()
    builder.get_by_role("button", name="Add an objective").tap()
    objective = piece(builder, "objective-0")
    expect(objective).to_be_focused()
    centre(builder.locator(".fp-board"))
    touch_drag(page, spot(builder, 18, 14), spot(builder, 9, 10))
    moved = "Objective 1, an objective: 9 across, 10 down, facing 0°"
    expect(objective).to_have_attribute("aria-label", moved)

    (tmp_path / "bad.toml").write_text("name = ")
    builder.get_by_label("Upload a file").set_input_files(tmp_path / "bad.toml")
    expect(builder.locator(".fp-error")).to_contain_text("bad.toml: not valid TOML")
    press(builder, "The Koda crossroads")
    expect(builder.locator(".fp-summary")).to_contain_text("ready to play")
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    press(builder, "Undo")
    expect(objective).to_have_attribute("aria-label", moved)

    press(builder, "The Koda crossroads")
    reader.reload()
    expect(builder.get_by_label("Name of the battle")).to_have_value("The Koda crossroads")
    bring_back(builder.page, "Scenario “My battle”")
    expect(objective).to_have_attribute("aria-label", moved)
