from playwright.sync_api import expect

from tests.driving import both_hosts, both_hosts_slow, centre, control, settled, touch_slide


def full_widget(reader):
    return reader.open("wargame-odds").locator(".fp-wounds").last


def figure(widget, label):
    return widget.locator(f'.fp-results > [data-key="{label}"] > dd').first


def slider(widget, path):
    return control(widget, path).locator("input")


def free_sliders(widget):
    """Start from the same numbers, whichever units the chapter opens with."""
    widget.get_by_role("radio", name="Shooting", exact=True).check()
    for path in ("attacker.unit", "target.unit"):
        control(settled(widget), path).locator("select").select_option(label="Free sliders")
    control(settled(widget), "target.cover").get_by_role("radio", name="None").check()
    slider(settled(widget), "distance").fill("6")
    expect(figure(widget, "Hits")).to_have_text("5")


@both_hosts
def test_mouse_and_keyboard(visit):
    widget = full_widget(visit())
    page, opening = widget.page, widget.locator(".fp-summary").inner_text()
    free_sliders(widget)

    accuracy = slider(widget, "attacker.accuracy")
    x, y = centre(accuracy)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 300, y, steps=6)
    page.mouse.up()
    expect(figure(widget, "Hits")).to_have_text("10")
    accuracy.press("ArrowLeft")
    expect(figure(widget, "Hits")).to_have_text("8.33")
    expect(accuracy).to_be_focused()

    widget.get_by_role("button", name="Add a weapon").click()
    expect(figure(widget, "Hits")).to_have_text("10")
    widget.get_by_role("button", name="Remove weapon 2").press("Enter")
    expect(figure(widget, "Hits")).to_have_text("8.33")
    widget.get_by_role("radio", name="Exactly").press("ArrowRight")
    expect(widget.locator(".fp-charts figcaption")).to_contain_text("at least")
    widget.get_by_role("button", name="Roll it").press("Enter")
    expect(widget.locator(".fp-handfuls > li").first.locator(".fp-die")).to_have_count(10)
    widget.get_by_role("button", name="Swap sides").click()
    expect(figure(widget, "Hits")).to_have_text("5")

    widget.get_by_role("radio", name="At a vehicle").check()
    widget.locator('[data-side="top"]').press("Space")
    expect(widget.locator(".fp-needs")).to_contain_text("meets the top Armour")
    widget.locator('[data-side="front"]').press("Enter")
    expect(widget.locator(".fp-needs")).to_contain_text("meets the front Armour")
    widget.get_by_role("radio", name="Close combat").check()
    expect(widget.locator(".fp-funnels table")).to_have_count(2)

    widget.get_by_role("button", name="Reset").click()
    expect(widget.locator(".fp-summary")).to_have_text(opening)


@both_hosts_slow
def test_touch_on_a_phone(visit):
    widget = full_widget(visit(phone=True, dark=True))
    free_sliders(widget)
    touch_slide(slider(widget, "target.defence"), 1)
    expect(figure(widget, "Wounds")).to_have_text("0")
    expect(figure(widget, "Wounds")).to_be_in_viewport()

    widget.get_by_role("radio", name="At a vehicle").tap()
    for side in ("side", "front", "rear"):
        widget.locator(f'[data-side="{side}"] > span').tap()
        expect(widget.locator(".fp-needs")).to_contain_text(f"meets the {side} Armour")
    for mode in ("At a vehicle", "Grenades", "Suppression", "Close combat"):
        widget.get_by_role("radio", name=mode).tap()
        settled(widget).get_by_role("button", name="Roll").tap()
        expect(widget.locator(".fp-verdict")).to_be_visible()
        assert widget.evaluate("(root) => root.scrollWidth <= root.clientWidth")
