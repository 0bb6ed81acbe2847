"""The sight sandbox on the real site, by mouse, keyboard and touch."""

from playwright.sync_api import expect

from tests.driving import both_hosts, both_hosts_slow, centre, control, settled, touch_drag


def result(widget, label):
    return widget.locator(f'.fp-results [data-key="{label}"] dd').first


def piece(widget, name):
    return widget.locator(f'[data-piece="{name}"]')


def spot(widget, x, y):
    """Where a point of the table, in inches, is on the screen."""
    return widget.locator(".fp-board").evaluate(
        """(board, [x, y]) => {
            const at = new DOMPoint(x, y).matrixTransform(board.getScreenCTM());
            return [at.x, at.y];
        }""",
        [x, y],
    )


def handle(widget, kind):
    box = widget.locator(f'[data-handle="{kind}"] .fp-board-margin').bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def mouse_drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=6)
    page.mouse.up()


def corner_scene(page):
    widget = page.locator(".fp-live .fp-sight.fp-full")
    control(widget, "scene").locator("select").select_option(label="Exactly half behind a wall")
    expect(result(widget, "Cover")).to_have_text("Heavy +2")
    centre(widget.locator(".fp-board"))
    return widget


@both_hosts
def test_mouse_and_keyboard(visit):
    page = visit().open("wargame-sight")
    widget = corner_scene(page)

    # An unsteady click picks a piece without moving it.
    x, y = spot(widget, 9, 6.5)
    mouse_drag(page, (x, y), (x, y + 3))
    expect(result(settled(widget), "Blocked")).to_have_text("50%")
    mouse_drag(page, spot(widget, 13, 4.5), spot(widget, 13, 3))
    expect(result(widget, "Cover")).to_have_text("None")
    mouse_drag(page, spot(widget, 9, 6.5), spot(widget, 9, 7))
    x, y = handle(widget, "resize")
    mouse_drag(page, (x, y), (x, y + spot(widget, 0, 3)[1] - spot(widget, 0, 0)[1]))
    expect(result(widget, "Blocked")).to_have_text("100%")
    mouse_drag(page, handle(widget, "turn"), spot(widget, 3, 7))
    expect(result(widget, "Blocked")).to_have_text("0%")
    page.mouse.click(*spot(widget, 5, 1))
    expect(widget.locator("[data-handle]")).to_have_count(0)

    widget.get_by_role("button", name="Reset").click()
    expect(control(widget, "scene")).to_contain_text("A little of everything")
    corner_scene(page)
    control(widget, "scene").locator("select").focus()
    page.keyboard.press("Tab")
    expect(piece(widget, "terrain-0")).to_be_focused()
    page.keyboard.press("Shift+ArrowDown")
    expect(result(widget, "Cover")).to_have_text("Light +1")
    page.keyboard.type("dddd")
    expect(result(widget, "In sight")).to_have_text("No")
    page.keyboard.press("Delete")
    expect(result(widget, "Cover")).to_have_text("None")
    page.keyboard.press("Tab")
    page.keyboard.type("eee")
    expect(piece(settled(widget), "model-0")).to_have_attribute(
        "aria-label", "Blue model (viewer): 2 across, 4.5 down, facing 45°"
    )
    expect(result(widget, "In sight")).to_have_text("No")
    widget.get_by_role("button", name="Hedge").press("Enter")
    expect(piece(widget, "terrain-0")).to_be_focused()
    expect(result(widget, "Covered")).to_have_text("100%")


@both_hosts_slow
def test_touch_on_a_phone(visit):
    page = visit(phone=True, dark=True).open("wargame-sight")
    widget = corner_scene(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    top = page.evaluate("scrollY")

    # A finger that just misses a base still picks it up.
    x, y = spot(widget, 13, 4.5)
    touch_drag(page, (x + 18, y), (x + 18, y - 30))
    expect(result(widget, "Cover")).to_have_text("None")
    page.touchscreen.tap(*spot(widget, 2, 4.5))
    touch_drag(page, handle(widget, "turn"), spot(widget, 2, 8))
    expect(result(widget, "In sight")).to_have_text("No")
    assert page.evaluate("scrollY") == top

    page.touchscreen.tap(*spot(widget, 9, 7))
    widget.get_by_role("button", name="Remove").tap()
    expect(piece(widget, "terrain-0")).to_have_count(0)

    centre(widget.locator(".fp-board"))
    top = page.evaluate("scrollY")
    x, y = spot(widget, 7, 7)
    touch_drag(page, (x, y), (x, y - 120))
    page.wait_for_function(f"scrollY > {top + 50}")
