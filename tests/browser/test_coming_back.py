"""A reader who pauses, looks something up, or arrives through Binder."""

import re

from playwright.sync_api import expect

from tests.driving import both_hosts, single_tap, wait_until, wait_until_live
from tests.visitor import Visitor


def test_an_overdue_answer_is_announced_and_a_late_one_ends_the_notice(visit, site):
    reader = visit()
    page = reader.open("wargame-shooting")
    notice, experiment = page.locator(".fp-lost"), page.locator(".fp-experiment").first
    kernel = site.kernel_of(page.content())
    kernel.suspend()
    try:
        experiment.get_by_role("slider").press("ArrowRight")
        expect(notice).to_contain_text("not answering")
    finally:
        kernel.resume()
    expect(experiment).to_contain_text("(4 or lower)")
    expect(notice).to_have_count(0)

    # As Binder culls it: the kernel ends, and the page's socket stays open.
    with Visitor(site.url, page.content()) as same_reader:
        same_reader.leave()
    page.locator(".fp-wounds input[type=range]").first.press("End")
    expect(notice).to_contain_text("have stopped")
    with page.expect_navigation():
        notice.get_by_role("button", name="Reconnect").click()
    expect(wait_until_live(page).locator(".fp-experiment").first).to_contain_text("(4 or lower)")
    reader.problems[:] = [p for p in reader.problems if "api/kernels" not in p]


@both_hosts
def test_a_look_up_loses_neither_the_scroll_position_nor_continue(visit):
    reader = visit(phone=True)
    page = reader.open("wargame-shooting", "#W12")
    rule = page.locator("#W15")
    page.keyboard.press("Shift")
    rule.evaluate("(rule) => scrollBy(0, rule.getBoundingClientRect().top - 200)")

    def place():
        return page.evaluate("localStorage['flashpoint.place']")

    def back_in_place():
        wait_until_live(page)
        return wait_until(lambda: abs(rule.bounding_box()["y"] - 200) < 3, seconds=10)

    def press(name):
        """Playwright's own tap would scroll the page, to bring the masthead clear of itself."""
        page.get_by_role("button", name=name).dispatch_event("click")

    def look_up(words):
        press("Search")
        page.get_by_role("searchbox").fill(words)
        single_tap(page.locator(".fp-search a", has_text=words).first)

    page.wait_for_timeout(500)  # The place is noted once scrolling has stopped.
    reading = place()
    assert "wargame-shooting" in reading
    reader.reload()
    assert back_in_place()

    look_up("W26")
    page.wait_for_url(reader.address("wargame-morale") + "#W26")
    wait_until_live(page).mouse.wheel(0, 1500)
    page.wait_for_timeout(500)
    assert place() == reading
    page.go_back()
    assert back_in_place()

    press("Contents")
    look_up("W13")
    expect(page.locator("nav")).to_be_hidden()
    expect(page.locator("#W13")).to_be_in_viewport(ratio=0.5)
    page.wait_for_timeout(500)
    assert place() == reading
    page.go_back()
    assert back_in_place()


def test_binders_token_leaves_the_address_bar(visit, binder):
    reader = visit(binder.url)
    page = reader.open("credits", "?token=secret#chapter")
    assert page.url == binder.url + "credits.ipynb#chapter"
    reader.reload()
    kernel = binder.kernel_of(page.content())
    workbench = re.sub("voila.*", "workbench/", binder.url)
    page.goto("about:blank")
    assert wait_until(lambda: not kernel.is_running(), seconds=10)
    answer = page.request.get(workbench + "?token=secret", max_redirects=0)
    assert (answer.status, answer.headers["location"]) == (302, "./")
