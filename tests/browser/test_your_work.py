import json
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.your_work import bring_back, your_work
from tests.driving import (
    bar_button,
    both_hosts_slow,
    change_rule,
    control,
    set_rule,
    settled,
    wait_until_live,
)

STORED = Path(__file__).parents[1] / "stored"
FULL = """() => {
    Storage.prototype.setItem = new Proxy(Storage.prototype.setItem, {
        apply(set, storage, args) {
            if (storage === localStorage) throw new DOMException("full", "QuotaExceededError");
            set.apply(storage, args);
        },
    });
}"""
SLOW = """() => {
    for (const [{prototype}, name] of [[WebSocket, "send"], [Worker, "postMessage"]]) {
        const send = prototype[name];
        prototype[name] = function (data) {
            window.release = () => { prototype[name] = send; send.call(this, data); };
        };
    }
}"""


def house(page):
    return json.loads(page.evaluate("localStorage['flashpoint.house']"))


def editor_of(page):
    bar_button(page, "Edit house rules").click()
    return settled(page.locator(".fp-drawer .fp-editor"))


@both_hosts_slow
def test_replaced_rules_come_back_after_a_reload_and_everything_moves_as_one_file(visit, tmp_path):
    reader = visit()
    page = reader.open("credits")
    change_rule(page, "challenge.base_disposition", 9)
    expect(page.locator(".fp-toast")).to_contain_text("Download a copy")
    editor = editor_of(page)
    editor.get_by_text("Start from a preset").click()
    for preset in ("Lucky blows", "Sitting ducks"):
        editor.get_by_role("button", name=preset).click()
        expect(page.locator(".fp-page")).to_contain_text(preset)
    page.get_by_role("button", name="Done").click()
    bring_back(reader.reload(), "House rules, with 1 change")
    assert house(page)["challenge.base_disposition"] == 9
    with page.expect_download() as download:
        your_work(page).get_by_role("button", name="Download everything").click()
    download.value.save_as(tmp_path / "work.json")

    page = visit(phone=True).open("credits")
    drawer = your_work(page)
    drawer.locator("input").set_input_files(STORED / "scenes-1.json")
    expect(drawer).to_contain_text("scenes-1.json was not restored")
    drawer.locator("input").set_input_files(tmp_path / "work.json")
    expect(drawer).to_contain_text("Restored work.json.")
    assert house(page)["challenge.base_disposition"] == 9
    expect(drawer.get_by_role("button", name="Bring back")).to_have_count(2)
    drawer.locator("input").set_input_files(STORED / "work-1.json")
    expect(drawer).to_contain_text("Restored work-1.json.")
    for name in ("House rules “Ours”", "Scouts", "Zoë", "Bring back"):
        expect(drawer).to_contain_text(name)


@both_hosts_slow
def test_a_slow_answer_does_not_overwrite_another_tab(visit):
    reader = visit()
    slow = reader.open("credits")
    quick = reader.context.new_page()
    quick.goto(slow.url)
    field = control(editor_of(slow), "rules.challenge.base_disposition").locator("input")
    field.evaluate("(input) => { input.closest('details').open = true }")
    slow.evaluate(SLOW)
    field.fill("9")
    field.press("Enter")
    set_rule(editor_of(wait_until_live(quick)), "challenge.check_die", 6)
    slow.evaluate("release()")
    for page in (slow, quick):
        expect(page.locator(".fp-page")).to_contain_text("2 changes")
    assert (house(slow)["challenge.base_disposition"], house(slow)["challenge.check_die"]) == (9, 6)


@both_hosts_slow
def test_a_set_up_outlasts_back_and_a_link_does_not_undo_it_nor_fail_in_silence(visit):
    reader = visit()
    page = reader.open("challenge-odds")
    change_rule(page, "challenge.base_disposition", 9)
    widget = page.locator(".fp-matrix.fp-full").last
    widget.get_by_role("button", name="Copy link").click()
    link = widget.locator(".fp-copied input").input_value()

    reader = visit()
    page = reader.open("challenge-odds", "#" + link.partition("#")[2])
    widget = page.locator(".fp-matrix.fp-full").last
    expect(page.locator(".fp-page")).to_contain_text("Rules from a link")
    opening = settled(widget).locator(".fp-summary").inner_text()
    control(widget, "party_modifier").locator("input").press("ArrowUp")
    expect(widget.locator(".fp-summary")).not_to_have_text(opening)
    result = settled(widget).locator(".fp-summary").inner_text()
    reader.open("credits")
    page.go_back()
    wait_until_live(page)
    expect(widget.locator(".fp-summary")).to_have_text(result)

    page.evaluate(FULL)
    page.get_by_role("button", name="Make them mine").click()
    expect(page.locator(".fp-toast")).to_contain_text("Not saved")
    expect(page.locator(".fp-page")).to_contain_text("They are not yours yet")


@both_hosts_slow
def test_a_half_typed_cell_outlasts_a_reload(visit):
    reader = visit()
    table = reader.open("designers-units").locator(".fp-roster")
    table.get_by_role("button", name="Add a unit").click()
    settled(table).locator(".fp-own-units tbody input").first.fill("Wolv")
    reader.reload()
    expect(table.locator(".fp-own-units tbody input").first).to_have_value("Wolv")
    assert "Wolv" in reader.page.evaluate("localStorage['flashpoint.units']")


@both_hosts_slow
def test_play_from_a_link_outlasts_the_page_and_can_be_made_the_readers_own(visit):
    page = visit().open("mishaps-play")
    sheet = page.locator(".fp-widget.fp-sheet").last
    sheet.get_by_role("radio", name="Characters").check()
    settled(sheet).get_by_role("button", name="Copy link").click()
    link = sheet.locator(".fp-copied input").input_value()

    reader = visit()
    sheet = (
        reader.open("mishaps-play", "#" + link.partition("#")[2])
        .locator(".fp-widget.fp-sheet")
        .last
    )
    sheet.get_by_role("button", name="Spend 1").click()
    expect(sheet).to_contain_text("has 5 of 6 Grit")
    page = reader.reload()
    expect(sheet).to_contain_text("has 5 of 6 Grit")
    assert page.evaluate("localStorage['flashpoint.characters']") is None
    expect(your_work(page)).to_contain_text("as you changed it from a link")
    sheet.get_by_role("button", name="Add to mine").click()
    expect(your_work(page)).to_contain_text("Character “Vesper”")
    expect(your_work(page)).not_to_contain_text("from a link")
    expect(sheet).to_contain_text("has 5 of 6 Grit")
