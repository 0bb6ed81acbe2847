"""A visitor who comes to a full server plays in their own browser."""

import os

import pytest
from playwright.sync_api import expect

from tests.driving import change_rule, serve, settled, wait_until, wait_until_live
from tests.visitor import Visitor, fetch


@pytest.mark.usefixtures("exported")  # It fills the cache.
def test_past_the_limit_a_visitor_plays_on_with_the_same_work(visit):
    no_programs = {**os.environ, "PATH": ""}
    with serve("--max-readers", "1", "--base-url", "rules", env=no_programs) as site:
        reader = visit(site.url, service_workers="allow")
        page = reader.open("credits")
        change_rule(page, "challenge.base_disposition", 11)
        page.goto("about:blank")
        with Visitor(site.url, wait_until(lambda: "kernelId" in (p := fetch(site.url)) and p)):
            widget = reader.open("wargame-shooting").locator(".fp-live .fp-wounds").first
            expect(page.locator("html")).to_have_attribute("data-fp-plays", "")
            expect(page.locator(".fp-page")).to_contain_text("1 change")
            before = settled(widget).inner_text()
            widget.get_by_role("slider").first.press("End")
            wait_until(lambda: settled(widget).inner_text() != before)

            page.locator('nav [data-chapter="credits"]').click()
            expect(page).to_have_url(reader.address("credits"))
            expect(page.locator("body")).to_have_attribute("data-chapter", "credits")
            change_rule(wait_until_live(page), "mishaps.player_scores.highest", 14)
            # A worker would keep this reader from a kernel, and from the workbench.
            assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []
        wait_until(lambda: reader.reload().locator("html[data-fp-plays]").count() == 0)
        expect(page.locator(".fp-page")).to_contain_text("2 changes")
        page.goto("about:blank")
        assert "Traceback" not in site.log
