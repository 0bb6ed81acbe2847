from playwright.sync_api import expect

from tests.driving import both_hosts, both_hosts_slow, control, settled, touch_slide


def full_calculator(page):
    return page.locator(".fp-ability.fp-full")


def says(widget, text):
    expect(widget.locator(".fp-summary[role=status]")).to_contain_text(text)


@both_hosts
def test_an_attempt_by_mouse_and_by_keyboard(visit):
    page = visit().open("mishaps-attempts")
    widget = full_calculator(page)
    control(widget, "actor.character").locator("select").select_option(label="Grub")
    widget.get_by_role("radio", name="Heaving").check()
    says(widget, "Grub succeeds at Heaving, with 14 against 12")
    widget.get_by_role("button", name="Raise Downshifts").click()
    widget.get_by_role("button", name="Add a +3 Advantage").click()
    says(widget, "fails at Heaving, with 17 against 24")
    widget.get_by_role("button", name="Pay 1 Grit").click()
    expect(widget.get_by_role("row", name="Epic")).to_contain_text("34 Grit ×2")
    widget.get_by_role("button", name="Reset").click()
    says(widget, "Vesper fails at Bullshitting, with 7 against 12")

    keys = page.keyboard
    widget.get_by_role("radio", name="Bullshitting").focus()
    keys.press("ArrowRight")
    says(widget, "Haggling, with 7")
    keys.press("Tab")
    keys.press("End")
    says(widget, "Haggling, with 10")
    expect(widget.get_by_role("radio", name="Bullshitting")).to_have_accessible_name(
        "Bullshitting* 10"
    )
    widget.get_by_label("An Advantage of another size").focus()
    keys.type("2\n")
    says(widget, "succeeds at Haggling, with 12 against 12")
    widget.get_by_role("button", name="Remove the +2 Advantage").press("Enter")
    expect(widget.get_by_role("button", name="Add a +1 Advantage")).to_be_focused()
    widget.get_by_role("button", name="Pay 1 Grit").press("Enter")
    expect(widget.get_by_role("radio", name="1 Grit")).to_be_focused()
    keys.press("ArrowRight")
    says(widget, "with 40 against 12")


@both_hosts_slow
def test_a_contest_by_touch_on_a_phone(visit):
    page = visit(phone=True, dark=True).open("mishaps-contests")
    tie = page.get_by_role("group", name="Tip the balance")
    tie.get_by_role("button", name="Add a +1 Advantage").first.tap()
    says(tie, "Vesper wins the tie at 8")
    tie.get_by_label("A tied Contest").select_option(label="it is a stalemate")
    says(tie, "A stalemate, at 8 each")

    widget = full_calculator(page)
    widget.get_by_role("button", name="Raise to 1 Grit").tap()
    says(widget, "Nettle wins by 12 to 7")
    touch_slide(control(widget, "rival.scores.Snooping").locator("input"), 1)
    says(widget, "Mrs Amenhotep wins by 15 to 12")
    widget.get_by_role("radio", name="Attempt a task").tap()
    settled(widget).get_by_role("radio", name="Bodging").tap()
    says(widget, "Nettle succeeds at Bodging, with 22 against 12")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
