"""The oldest Safari that is supported, on plain http, as a phone on a home network would be."""

from playwright.sync_api import expect

from tests.driving import change_rule, settled

WITHOUT_WHAT_IT_LACKS = """
    for (const [owner, ...names] of [
        [AbortSignal, "any"], [Promise, "withResolvers", "try"], [Object, "groupBy"],
        [Map, "groupBy"], [URL, "parse", "canParse"], [Element.prototype, "checkVisibility"],
        [HTMLElement.prototype, "showPopover"], [Set.prototype, "union", "difference"],
        [window, "requestIdleCallback", "ClipboardItem", "caches"],
        [Crypto.prototype, "randomUUID", "subtle"],
        [Navigator.prototype, "clipboard", "storage", "locks", "share", "serviceWorker"],
    ]) for (const name of names) delete owner[name];
"""


def test_a_widget_is_drawn_shared_and_follows_a_kept_house_rule(visit):
    reader = visit()
    reader.context.add_init_script(WITHOUT_WHAT_IT_LACKS)
    page = reader.open("challenge-ending")
    change_rule(page, "challenge.matrix.advance.advance.deal", 5)
    matrix = reader.reload().locator(".fp-live .fp-matrix.fp-full")
    matrix.get_by_role("button", name="Your Advance against their Advance").click()
    expect(settled(matrix).locator(".fp-summary")).to_contain_text("they lose 5")
    matrix.get_by_role("button", name="Copy link").click()
    assert matrix.get_by_label("Copy this link").input_value().startswith(f"{page.url}#")
