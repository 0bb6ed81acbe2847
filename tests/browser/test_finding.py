"""Search and glossary notes, on a page that has no kernel."""

import pytest
from playwright.sync_api import expect

from tests.driving import change_rule, serve_one_reader, single_tap
from tests.visitor import Visitor, fetch


@pytest.fixture
def full_site():
    with serve_one_reader() as site, Visitor(site.url, fetch(site.url)):
        yield site


def test_a_rule_is_found_and_a_term_explains_itself(visit, full_site):
    page = visit(full_site.url, phone=True).page
    page.goto(full_site.url + "wargame-morale.ipynb")
    expect(page.get_by_role("alert")).to_contain_text("busy")
    term = page.locator(".fp-term", has_text="Morale").first
    term.tap()
    expect(page.get_by_role("tooltip")).to_contain_text("Morale: ")
    expect(page.get_by_role("tooltip")).to_be_in_viewport(ratio=1)
    page.locator("h1").tap()
    expect(page.get_by_role("tooltip")).to_be_hidden()

    page.get_by_role("button", name="Search").tap()
    field, first = page.get_by_role("searchbox"), page.locator(".fp-search a b").first
    for query, title in {
        "armor": "W31 Armour",
        "LOS": "W19 Line of sight",
        "w 1": "W1 The game",
        "grenade": "W17 Grenades",
        "crit": "C8 Criticals",
        "upshift": "M7",
        "saborai": "Saborai",
        "melee": "W2",
        "charge range": "W22",
        "supression": "W16",
        "how do criticals work?": "C8 Criticals",
        "house rules": "Changing a rule",
        "cheat sheet": "Quick reference",
        "sanitized": None,
        "can I shoot after moving": "W10 Can I shoot after moving?",
        "W14": "W14 Rolling to wound",
    }.items():
        field.fill(query)
        expect(first).to_contain_text(title) if title else expect(first).to_have_count(0)
    field.press("Enter")
    expect(page.locator("#W14")).to_be_in_viewport(ratio=0.5)

    page.keyboard.press("/")
    page.keyboard.type("rolling to hit")
    expect(first).to_contain_text("W12")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("#W12")).to_be_in_viewport(ratio=0.5)


def test_a_result_lands_on_its_own_answer_or_ruling(visit):
    page = visit(phone=True).open("wargame-morale")
    for query, anchor in [("can I shoot into melee", "W25-q1"), ("too scattered", "W6-r10")]:
        single_tap(page.get_by_role("button", name="Search"))
        page.get_by_role("searchbox").fill(query)
        single_tap(page.locator(f'.fp-search a[href$="#{anchor}"]'))
        found = page.locator(f".fp-live #{anchor}")
        expect(found).to_be_in_viewport(ratio=0.5)
        expect(found).to_have_css("outline-style", "solid")


def test_a_rule_opens_in_place_as_the_readers_rules_have_it(visit):
    page = visit().open("wargame-lookup")
    address, card = page.url, page.locator(".fp-rule-card")
    page.locator(".fp-live").get_by_role("link", name="W22").click()
    expect(card).to_contain_text("twice its Speed")
    page.wait_for_timeout(500)  # Or the next click is half of a double tap.
    card.get_by_role("link", name="W6").first.click()
    expect(card).to_contain_text("W6 Movement")
    page.keyboard.press("Escape")
    assert page.url == address

    page = visit().open("wargame-morale")
    change_rule(page, "wargame.charge_reach", 3)
    page.get_by_role("link", name="Look up").first.click()
    page.locator(".fp-live").get_by_role("link", name="W22").click()
    card = page.locator(".fp-rule-card")
    expect(card.locator(".fp-rule")).to_contain_text("3 times its Speed")
    card.get_by_role("link", name="Read in").click()
    expect(page.locator(".fp-live #W22")).to_be_in_viewport(ratio=0.5)
