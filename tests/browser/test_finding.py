"""Search and glossary notes, on a page that has no kernel."""

import pytest
from playwright.sync_api import expect

from tests.driving import serve_one_reader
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
        "W14": "W14 Rolling to wound",
    }.items():
        field.fill(query)
        expect(first).to_contain_text(title) if title else expect(first).to_have_count(0)
    field.press("Enter")
    expect(page.locator("#W14")).to_be_in_viewport(ratio=0.5)

    page.keyboard.press("/")
    page.keyboard.type("to hit")
    expect(first).to_contain_text("W12")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("#W12")).to_be_in_viewport(ratio=0.5)
