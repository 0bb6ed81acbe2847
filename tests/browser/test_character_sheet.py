import json

from playwright.sync_api import expect

from tests.driving import both_hosts_slow, control, settled, wait_until_live


def sheet(page):
    return page.locator(".fp-widget.fp-sheet")


def press(page, *labels):
    for label in labels:
        sheet(page).get_by_role("button", name=label).click()
        settled(sheet(page))


def turn_to(page, tab):
    sheet(page).get_by_role("radio", name=tab, exact=True).check()
    return settled(sheet(page))


@both_hosts_slow
def test_the_whole_adventure_on_a_phone_with_a_reload_and_an_undo(visit):
    reader = visit(phone=True)
    page = reader.open("mishaps-play")
    sheet(page).get_by_role("button", name="Vesper").tap()
    press(page, "best smile", "Go ahead", "Carry on", "you are the vet", "Keep your Grit")
    expect(sheet(page)).to_contain_text("Failure: 7 against 10")
    reader.reload()
    expect(sheet(page)).to_contain_text("you panic")
    press(page, "Undo", "Pay 1 Grit")
    expect(sheet(page).get_by_role("img", name="5 of 6 Grit")).to_be_visible()
    press(
        page, "Carry on", "bin lids", "Pay 1 Grit", "Carry on", "ledger", "Pay 3 Grit", "Carry on"
    )
    expect(sheet(page).get_by_role("heading", name="Gerald")).to_be_in_viewport()
    press(page, "VAT")
    expect(sheet(page).get_by_role("button", name="Pay 3 Grit")).to_be_disabled()
    press(page, "Keep your Grit", "Carry on", "a rug", "Pass")
    expect(sheet(page)).to_contain_text("Warden Pike leads, with 20 against 11")
    press(page, "Raise to 1 Grit", "Pass, and end it", "Sunrise")
    expect(sheet(page)).to_contain_text("You won 5 of 6, with 0 Grit left")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


@both_hosts_slow
def test_a_gm_by_keyboard_in_two_tabs(visit, tmp_path):
    reader = visit()
    page = reader.open("mishaps-play")
    widget, keys = sheet(page), page.keyboard
    widget.get_by_role("button", name="Someone new").press("Enter")
    expect(widget.get_by_label("Name", exact=True)).to_be_focused()
    keys.type("Zoë\n")
    widget.get_by_role("spinbutton", name="Schmoozing").fill("12")
    keys.press("Enter")
    widget.get_by_text("Rename or change").click()
    widget.get_by_label("Name of the ability").fill("Charm")
    keys.press("Enter")
    expect(widget.get_by_role("radio", name="Charm 12")).to_be_checked()
    widget.get_by_role("button", name="Delete Zoë").press("Enter")
    expect(widget.locator("[data-next]")).to_be_focused()
    page.locator(".fp-toast").get_by_role("button", name="Bring back").press("Enter")
    expect(widget.locator(".fp-name")).to_have_text("Zoë")

    other = reader.context.new_page()
    other.goto(page.url)
    turn_to(wait_until_live(other), "Party").get_by_role("button", name="Heroic 16").click()
    sheet(other).get_by_role("button", name="Pay 1 for Zoë").click()
    expect(widget.get_by_role("img", name="5 of 6 Grit")).to_be_visible()

    control(turn_to(page, "Contest"), "duel.initiator.who").locator("select").select_option("4")
    widget.get_by_role("button", name="Start the Contest").press("Enter")
    for prompt in ("Zoë to raise or pass", "The defender to raise or pass"):
        expect(widget).to_contain_text(prompt)
        expect(widget.locator("[data-next]")).to_be_focused()
        keys.press("Tab")
        keys.press("Enter")
    expect(widget).to_contain_text("Zoë wins the tie, with 8 against 8")

    widget.get_by_text("Download or upload").click()
    with page.expect_download() as download:
        widget.get_by_role("button", name="Download").click()
    text = download.value.path().read_text(encoding="utf-8")
    data = json.loads(text.replace("Zoë", "Yorick"))
    data["party"]["members"][4]["id"] = "0123456789ab"
    (tmp_path / "more.json").write_text(json.dumps(data), encoding="utf-8")
    widget.get_by_label("Upload").set_input_files(tmp_path / "more.json")
    expect(widget).to_contain_text("Added Yorick.")
    expect(sheet(other).get_by_role("listitem")).to_have_count(6)
