import re
from pathlib import Path

from playwright.sync_api import expect

from flashpoint_engine.drills import problems
from flashpoint_engine.rules import BOOK_RULES
from tests.driving import both_hosts_slow, settled, single_tap, wait_until_live

TOPIC = "challenge-ending"


@both_hosts_slow
def test_a_drill_on_a_phone_is_kept_marked_and_continued(visit, tmp_path):
    reader = visit(phone=True)
    page = reader.open(TOPIC)
    drill = page.locator(".fp-live .fp-drill")
    options = drill.locator(".fp-drill-options button")
    mark = page.locator(f'.fp-contents [data-chapter="{TOPIC}"] .fp-progress')
    first, *rest = (problem.choices.right for problem in problems(BOOK_RULES, TOPIC, 0))

    single_tap(options.nth((first + 1) % 4))
    expect(drill.locator(".fp-drill-verdict")).to_contain_text("Not quite")
    expect(drill.get_by_role("link", name="C11").first).to_be_visible()
    expect(drill.get_by_role("button", name="Next question")).to_be_focused()
    expect(mark).to_have_attribute("aria-label", "drill begun")

    reader.reload()
    single_tap(drill.get_by_role("button", name="Next question"))
    for right in rest:
        expect(drill.locator(".fp-drill-ask")).to_be_focused()
        for key in ["Tab"] * (right + 1) + ["Enter"]:
            page.keyboard.press(key)
        expect(drill.locator(".fp-drill-verdict")).to_have_text("Right.")
        expect(drill.locator(".fp-drill-next")).to_be_focused()
        page.keyboard.press("Enter")
    expect(drill.locator(".fp-drill-score")).to_contain_text("2 of 3 right.")
    expect(mark).to_have_text("2/3")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375

    single_tap(drill.get_by_text("Progress: 1 of"))
    with page.expect_download() as download:
        single_tap(settled(drill).get_by_role("button", name="Download progress"))
    saved = Path(tmp_path, "progress.json")
    download.value.save_as(saved)

    page.locator(".fp-chapter h2").first.evaluate("(heading) => heading.scrollIntoView()")
    section = page.locator(".fp-chapter h2").first.get_attribute("id")
    page.wait_for_function("(id) => localStorage['flashpoint.place'].includes(id)", arg=section)
    reader.open("index")
    onward = page.locator(".fp-continue")
    expect(onward).to_have_attribute("href", f"{TOPIC}{reader.suffix}#{section}")

    # As at a new address, where the browser has kept nothing.
    page.evaluate("localStorage.clear(); dispatchEvent(new Event('storage'))")
    expect(onward).to_have_count(0)
    wait_until_live(page)
    drill.locator("input[type=file]").set_input_files(saved)
    expect(mark).to_have_text("2/3")
    expect(onward).to_have_text(re.compile("^Next up"))
