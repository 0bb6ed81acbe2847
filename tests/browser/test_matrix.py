from playwright.sync_api import expect

from tests.driving import both_hosts, both_hosts_slow, control, settled, touch_slide


def explorer(reader):
    """The full widget, which closes the chapter."""
    return reader.open("challenge-ending").locator(".fp-matrix.fp-full")


def summary(widget):
    return settled(widget).locator(".fp-summary")


@both_hosts
def test_by_mouse_and_keyboard(visit):
    matrix = explorer(visit())
    keys, lit = matrix.page.keyboard, matrix.locator(".fp-cell-button[aria-pressed=true]")

    matrix.get_by_role("button", name="Your Advance against their Advance").click()
    expect(summary(matrix)).to_have_text("You win the check. You lose 1 and they lose 2.")
    expect(matrix.locator("[data-side=opposition]")).to_contain_text("11 → 9")

    keys.press("ArrowDown")
    keys.press("ArrowRight")
    expect(lit).to_have_attribute("data-cell", "1-1")
    expect(lit).to_be_focused()
    expect(control(matrix, "party_action").get_by_label("Fortify")).to_be_checked()

    matrix.get_by_label("Their total").focus()
    keys.press("End")
    expect(summary(matrix)).to_contain_text("They win the check with a critical")

    matrix.get_by_role("button", name="Roll both").press("Enter")
    expect(matrix.locator(".fp-die")).to_have_count(2)
    face = int(matrix.locator(".fp-die").first.inner_text())
    expect(matrix.get_by_label("Your total")).to_have_value(str(face + 7))

    control(matrix, "topic").get_by_label("Odds").click()
    fortify = matrix.locator(".fp-bars tr", has_text="Fortify").first
    expect(fortify).to_have_text("Fortify0%")
    matrix.get_by_text("Other readings").click()
    matrix.get_by_label("Healing").select_option(label="has no limit")
    expect(fortify).not_to_have_text("Fortify0%")

    matrix.get_by_role("button", name="Reset").click()
    expect(lit).to_have_attribute("data-cell", "0-2")


@both_hosts_slow
def test_by_touch_on_a_phone(visit):
    matrix = explorer(visit(phone=True, dark=True))

    def fits():
        return matrix.evaluate("(m) => m.scrollWidth <= m.clientWidth && innerWidth === 375")

    matrix.get_by_role("button", name="Your Fortify against their Advance").tap()
    touch_slide(matrix.get_by_label("Your total"), 1)
    control(matrix, "bonus").get_by_label("Heal").tap()
    expect(summary(matrix)).to_contain_text("with a critical. You gain 2 and they lose 1.")
    assert fits()

    control(matrix, "topic").get_by_label("Ending").tap()
    touch_slide(matrix.get_by_label("Opposition has"), 0)
    expect(matrix.locator(".fp-cost-bands [aria-current]")).to_contain_text("Minor")

    control(matrix, "topic").get_by_label("Plan").tap()
    touch_slide(matrix.get_by_label("Rounds"), 0)
    matrix.get_by_label("The party faces").select_option(label="A fixed plan")
    control(matrix, "party_plan.0").get_by_label("Fortify").tap()
    control(matrix, "opposition_plan.0").get_by_label("Fortify").tap()
    # One point behind and unhurt, the party can neither heal nor deal.
    expect(summary(matrix)).to_contain_text("wins 0% of the time, draws 0% and loses 100%")
    assert fits()
