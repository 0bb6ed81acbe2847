from playwright.sync_api import expect

from tests.browser.test_battle_table import LIVE, play_until, press
from tests.driving import both_hosts, control, settled


def choose(widget, label, option):
    widget.get_by_label(label, exact=True).select_option(label=option)
    settled(widget)


@both_hosts
def test_a_trait_is_written_given_measured_found_and_played(visit):
    reader = visit(phone=True)
    page = reader.open("designers-traits")
    editor, wounds = page.locator(".fp-live .fp-traits"), page.locator(".fp-live .fp-wounds")
    before = wounds.locator(".fp-summary").inner_text()
    editor.get_by_role("button", name="New trait").tap()
    name = control(editor, "draft.name").locator("input")
    name.fill("Dead <i>eye")
    name.press("Enter")
    choose(editor, "When", "shooting")
    expect(editor.locator(".fp-trait-words")).to_have_text(
        "Dead <i>eye. When shooting, re-roll failed hits."
    )
    expect(wounds.locator(".fp-summary")).to_have_text(before)
    choose(editor, "Give it to", "Unit: Grunt")
    expect(wounds.locator(".fp-summary")).not_to_have_text(before)
    expect(wounds.get_by_role("checkbox", name="Dead <i>eye")).to_be_checked()
    choose(editor, "Give it to", "Faction: Lomarda")
    editor.get_by_text("Story, aura and price").tap()
    choose(editor, "Aura: friends this near have it too", "3″")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375

    page.locator(".fp-search-button").tap()
    page.locator(".fp-search input").fill("dead eye")
    expect(page.locator(".fp-search li").first).to_contain_text("re-roll failed hits")

    table = reader.open("wargame-first-battle").locator(LIVE)
    press(table, "Start the battle")
    expect(table.locator(".fp-aura").first).to_be_attached()
    for _ in range(20):
        play_until(table, "report")
        if "Dead <i>eye: re-roll failed hits" in table.locator(".fp-events").first.text_content():
            break
        table.locator(".fp-onward").tap()
    expect(table.locator(".fp-events").first).to_contain_text("Dead <i>eye: re-roll failed hits")
    expect(table.locator(".fp-handful", has_text="re-rolled").first).to_be_attached()
