from playwright.sync_api import expect

from tests.driving import both_hosts_slow, control, settled, single_tap, wait_until_live


def tap(table, name):
    single_tap(table.get_by_role("button", name=name))
    settled(table)


def fill(table, label, text):
    table.get_by_label(label, exact=True).fill(str(text))


def real_dice(table, party, opposition):
    fill(table, "Party d20", party)
    fill(table, "Opposition d20", opposition)
    tap(table, "Use these rolls")


@both_hosts_slow
def test_a_whole_scene_on_a_phone_with_a_reload_and_an_undo(visit):
    reader = visit(phone=True, permissions=["clipboard-read", "clipboard-write"])
    page = reader.open("challenge-play")
    table = page.locator(".fp-live .fp-scene")
    now, values = table.locator(".fp-now"), table.locator(".fp-track-value b")

    def pick(party, opposition):
        tap(table, party)
        expect(now).to_have_text("Pass the device to the opposition")
        tap(table, "I am the opposition")
        tap(table, opposition)

    tap(table, "Set a scene")
    fill(table, "Name of the scene", "The <b>gate</b>")
    fill(table, "The party's goal", "Get in")
    fill(table, "The opposition's goal", "Keep them out")
    fill(table, "Rounds", 2)
    control(table, "draft.rival").locator("select").select_option(label="A person: pass the device")
    tap(table, "Start the scene")
    expect(now).to_be_focused()

    pick("Go straight", "Trick them")
    fill(table, "Party skill", "Athletics")
    fill(table, "Party modifier", 5)
    single_tap(table.get_by_label("Use real dice"))
    real_dice(table, 1, 9)
    expect(values).to_have_text(["7", "11"])
    tap(table, "Undo the roll")
    expect(values).to_have_text(["10", "11"])
    expect(table.get_by_label("Opposition d20")).to_have_value("9")
    real_dice(table, 11, 9)
    expect(values).to_have_text(["10", "8"])
    expect(table.get_by_role("button", name="Next round")).to_be_in_viewport()
    tap(table, "Next round")

    tap(table, "Trick them")
    reader.reload()
    expect(now).to_have_text("The party picks")
    expect(values).to_have_text(["10", "8"])
    pick("Hold firm", "Go straight")
    real_dice(table, 15, 10)
    tap(table, "Deal")
    tap(table, "See how it ends")
    expect(now).to_have_text("The party wins, at a Minor cost")
    expect(values).to_have_text(["10", "6"])
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    tap(table, "Copy the log")
    expect(table.locator(".fp-note")).to_have_text("Copied.")
    log = page.evaluate("navigator.clipboard.readText()")
    assert log.startswith("The <b>gate</b>\n")
    assert "Party: Advance with Athletics (+5), rolls 11 for 16." in log
    # As on plain http, which has no clipboard.
    page.evaluate("Object.defineProperty(navigator, 'clipboard', {value: undefined})")
    tap(table, "Copy the log")
    expect(table.get_by_label("The log")).to_be_focused()
    expect(table.get_by_label("The log")).to_have_value(log)

    tap(table, "Choose another scene")
    with page.expect_download() as download:
        tap(table, "Download scenes")
    tap(table, "Remove")
    table.locator("input[type=file]").set_input_files(download.value.path())
    expect(table.locator(".fp-kept")).to_contain_text("The party wins")

    # The lesson, by keyboard alone: the next step is always ahead of the focus.
    table.get_by_role("button", name="The toll bridge").press("Enter")
    step = table.locator(".fp-step")
    while step.get_attribute("data-step") != "over":
        moment = step.get_attribute("data-key")
        expect(now).to_be_focused()
        if step.get_attribute("data-step") == "roll" and table.get_by_label("real").is_checked():
            table.get_by_label("real").press("Space")
            settled(table)
            now.focus()
        for _ in range(12):
            page.keyboard.press("Tab")
            if page.evaluate("!!document.activeElement.closest('.fp-onward')"):
                break
        page.keyboard.press("Enter")
        expect(step).not_to_have_attribute("data-key", moment)
    expect(step.locator(".fp-story")).to_be_visible()
    tap(table, "All scenes")
    expect(table.locator(".fp-kept")).to_have_count(2)

    other = reader.context.new_page()
    other.goto(page.url)
    second = wait_until_live(other).locator(".fp-live .fp-scene")
    tap(second, "The last light")
    page.bring_to_front()
    tap(table, "The midnight council")
    tap(table, "All scenes")
    expect(table.locator(".fp-kept")).to_have_count(4)
    expect(second.locator(".fp-billing")).to_contain_text("The last light")
