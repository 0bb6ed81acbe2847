"""Careless fingers: double taps, scrolls that start on a slider, and numbers out of bounds."""

import pytest
from playwright.sync_api import expect

from tests.driving import (
    bar_button,
    both_hosts_slow,
    centre,
    control,
    double_tap,
    settled,
    single_tap,
    touch_drag,
)

TRACK = ".noUi-target, [type=range]"
UNFOLD = "(part) => { part.closest('details').open = true }"
# Puts a link under the finger, as an answer that shortens the page does.
COVER_WITH_A_LINK = """() => document.body.insertAdjacentHTML("beforeend",
    `<a id="slid" href="#followed" style="position: fixed; inset: 0; z-index: 9999"></a>`)"""


@pytest.mark.parametrize("touch", [False, True])
@both_hosts_slow
def test_a_double_tap_counts_once_except_on_a_stepper(visit, touch):
    page = visit(phone=touch).open("mishaps-play")
    sheet = page.locator(".fp-live .fp-sheet")

    def press(name):
        sheet.get_by_role("button", name=name).press("Enter")
        settled(sheet)

    for name in ("Vesper", "best smile", "Go ahead", "Carry on", "you are the vet"):
        press(name)
    pay = sheet.get_by_role("button", name="Pay 1 Grit")
    double_tap(pay, touch=touch, between=lambda: expect(pay).to_have_count(0))
    expect(settled(sheet).get_by_role("img", name="5 of 6 Grit")).to_be_visible()
    expect(sheet.get_by_role("button", name="Carry on")).to_be_visible()

    bar_button(page, "Edit house rules").press("Enter")
    editor = page.locator(".fp-drawer .fp-editor")
    stepper = control(editor, "rules.mishaps.levels.godlike")
    stepper.evaluate(UNFOLD)
    double_tap(stepper.get_by_role("button", name="Raise"), touch=touch)
    settled(editor)
    expect(stepper.locator("input")).to_have_value("66")

    # A phone would grey out the very files that the filter names.
    assert editor.locator("[type=file]").get_attribute("accept") == (
        None if touch else ".zip,.toml"
    )

    done = page.get_by_role("button", name="Done")
    double_tap(done, touch=touch, between=lambda: page.evaluate(COVER_WITH_A_LINK))
    expect(editor).to_be_hidden()
    assert "#followed" not in page.url
    (single_tap if touch else lambda link: link.click())(page.locator("#slid"))
    page.wait_for_url("**#followed")


@both_hosts_slow
def test_a_slider_moves_by_a_tap_or_a_sideways_drag_but_not_by_a_scroll(visit):
    page = visit(phone=True).open("wargame-shooting")
    ours = page.locator(".fp-live .fp-wounds:has([type=range])").first
    stock = page.locator(f".fp-experiment:has({TRACK})").first
    for track, answer in (
        (ours.locator("[type=range]").first, ours.locator(".fp-summary")),
        (stock.locator(TRACK).first, stock.locator(".fp-figure")),
    ):

        def share(track=track):
            return track.evaluate("""(track) => {
                const handle = track.querySelector(".noUi-handle");
                const [low, now, high] = handle
                    ? [handle.ariaValueMin, handle.ariaValueNow, handle.ariaValueMax]
                    : [track.min, track.value, track.max];
                return (now - low) / (high - low);
            }""")

        def at(part, track=track):
            _, y = centre(track)
            box = track.bounding_box()
            return box["x"] + 1 + (box["width"] - 2) * part, y

        opening = share()
        for part in (0.02, 0.98, opening):
            x, y = at(part)
            scrolled = page.evaluate("scrollY")
            touch_drag(page, (x, y), (x + 5, y - 120))
            page.wait_for_function("(before) => scrollY > before + 50", arg=scrolled)
            assert share() == opening

        page.touchscreen.tap(*at(0))
        assert share() == 0
        lowest = settled(ours) and answer.text_content()
        touch_drag(page, at(0), at(1))
        assert share() == 1
        expect(answer).not_to_have_text(lowest)
    expect(stock.locator("[contenteditable]")).to_have_count(0)


@both_hosts_slow
def test_a_typed_number_out_of_bounds_is_refused_and_changes_nothing(visit):
    page = visit().open("credits")
    bar_button(page, "Edit house rules").click()
    editor = page.locator(".fp-drawer .fp-editor")

    def enter(key, text):
        control(editor, "game").get_by_role("radio").last.check()
        stepper = control(settled(editor), f"rules.wargame.{key}")
        stepper.evaluate(UNFOLD)
        stepper.locator("input").fill(text)
        page.keyboard.press("Enter")
        settled(editor)
        return stepper

    for text in ("500", "-1", ""):
        stepper = enter("cover.hidden_above", text)
        label = stepper.locator("label").inner_text()
        refusal = f"{label} must be a number from 0 to 100. It is still 90."
        expect(stepper.get_by_role("alert")).to_have_text(refusal)
        expect(stepper.get_by_role("alert")).to_be_in_viewport()
        expect(stepper.locator("input")).to_have_value("90")
    expect(enter("turns", "2.5").get_by_role("alert")).to_contain_text("a whole number from 1 to")
    expect(editor).to_contain_text("No changes yet")

    expect(enter("cover.hidden_above", "92.5").get_by_role("alert")).to_have_count(0)
    expect(editor.locator(".fp-changes")).to_contain_text("92.5")
