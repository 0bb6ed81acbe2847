"""A game with miniatures, tracked on a phone, and all that is printed for a real table."""

import re
from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.driving import both_hosts, both_hosts_slow, change_rule, control, settled, single_tap

COMPANION = ".fp-live .fp-companion"


def tap(within, name):
    single_tap(within.get_by_role("button", name=name).first)
    settled(within.page.locator(COMPANION))


def go_on(companion, now):
    while now not in companion.locator(".fp-turn-line b").inner_text():
        if companion.locator(".fp-doing").get_attribute("data-stage") == "dice":
            red = "Red rolls" in companion.locator(".fp-doing").inner_text()
            tap(companion, re.compile("^6$" if red else "^1$"))
        else:
            tap(companion, re.compile("^(Roll for init|No order|Next|End the)"))


@both_hosts
def test_a_whole_game_on_a_phone(visit):
    reader = visit(phone=True)
    page = reader.open("wargame-companion")
    change_rule(page, "wargame.turns", 2)
    companion = page.locator(COMPANION)
    for side, unit in enumerate(["Ashwalkers (Phoenar, 8)", "Legionaries (Lomarda, 10)"]):
        settled(companion).get_by_label("Add a unit").nth(side).select_option(label=unit)
    companion.get_by_text("Objectives (0)").tap()
    tap(companion, "Add an objective")
    tap(companion, "Start the game")
    go_on(companion, "Red’s Attack")
    expect(companion.locator(".fp-doing")).to_contain_text("Yet to attack: Ashwalkers")

    tap(companion, "Attack…")
    control(companion, "attack.distance").locator("input").fill("9")
    control(companion, "attack.cover").get_by_role("radio", name="Light").tap()
    expect(companion.locator(".fp-needed")).to_contain_text("hits on 3 or lower, wounds on 5 or")
    tap(companion, "Make the attack")
    tap(companion, re.compile("^5$"))
    reader.reload()
    expect(companion.locator(".fp-doing")).to_contain_text("Red rolls 5 D6. How many succeed?")
    tap(companion, re.compile("^3$"))
    expect(companion.locator(".fp-purpose")).to_contain_text("Morale test")
    expect(companion.locator(".fp-answers")).to_be_in_viewport()
    for face in "23":
        tap(companion, re.compile(f"^{face}$"))
    expect(companion.get_by_role("group", name="Legionaries")).to_contain_text("2 models, 3 lost")

    go_on(companion, "Turn 2 of 2: Blue’s Attack")
    tap(companion.get_by_role("group", name="Objective 1"), "Blue")
    tap(companion, "End the battle")
    expect(companion.locator(".fp-turn-line")).to_contain_text("Blue wins, 5 to 0")
    tap(companion, "Copy the result’s link")
    assert "#fp=1.wargame-playtests." in companion.locator(".fp-sending input").input_value()
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


def printed(page, button, paper):
    page.evaluate("() => { window.printed = false; window.print = () => { printed = true } }")
    page.get_by_role("button", name=button).click()
    page.wait_for_function("printed")
    sheets = PdfReader(BytesIO(page.pdf(format=paper))).pages
    page.keyboard.press("Shift")
    expect(page.locator(".fp-paper")).to_have_count(0)
    return [" ".join(sheet.extract_text().split()) for sheet in sheets]


@both_hosts_slow
@pytest.mark.parametrize("paper", ["A4", pytest.param("Letter", marks=pytest.mark.slow)])
def test_forces_cards_and_a_character_are_each_printed_alone(visit, paper):
    reader = visit(dark=True)
    page = reader.open("wargame-companion")
    page.get_by_label("Use a scenario").select_option(label="The Koda crossroads")
    phoenar, lomarda = printed(page, "Print force sheets", paper)
    assert "Talon cannon 1 24″ / 36″ 8 Heavy" in phoenar
    assert ("Legionaries" in phoenar, "Legionaries" in lomarda) == (False, True)
    assert "real table" not in phoenar + lomarda
    assert len(printed(page, "Print unit cards", paper)) <= 2
    (cards,) = printed(reader.open("challenge-play"), "Print action cards", paper)
    assert cards.count("Win the check") == 6
    reader.open("mishaps-play").get_by_role("radio", name="Characters").check()
    (character,) = printed(page, "Print this character", paper)
    assert "Bullshitting" in character
