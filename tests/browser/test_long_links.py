from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from flashpoint_widgets.runtime.links import LONGEST_IN_CHAT, Link
from tests.driving import serve, settled


def test_a_link_through_binder_that_is_too_long_for_a_chat_offers_the_file(visit):
    launch = "https://example.org/v2/gh/club/book/" + "x" * LONGEST_IN_CHAT
    with serve("--public-url", launch) as site:
        page = visit(site.url, phone=True, dark=True).open("wargame-first-battle")
        table = page.locator(".fp-live .fp-battle").first
        table.get_by_role("button", name="Start the battle").click()
        settled(table).get_by_role("button", name="Copy link").click()
        note = table.locator(".fp-copied")
        expect(note).to_contain_text("some chat apps stop at 2,000")
        [opened] = parse_qs(urlsplit(note.locator("input").input_value()).query)["urlpath"]
        assert opened.startswith("voila/render/book/wargame-first-battle.ipynb#fp=")
        assert Link.read(opened).widget == "battle"
        with page.expect_download() as download:
            note.get_by_role("button", name="Download the file").click()
        assert download.value.suggested_filename.endswith(".json")
        page.goto("about:blank")
