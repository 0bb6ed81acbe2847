import inspect
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flashpoint_engine import HouseRules
from flashpoint_engine.edition import BOOK_EDITION
from flashpoint_engine.mishaps import MishapsRules, sample_abilities
from flashpoint_engine.rules import Rules
from flashpoint_widgets.components import spec_of
from flashpoint_widgets.figures import mishaps
from flashpoint_widgets.figures.mishaps import mishaps_examples, mishaps_findings
from flashpoint_widgets.runtime.session import Session
from tests.strategies import house_rules

EDITIONS = house_rules(MishapsRules()).map(lambda own: HouseRules(Rules(mishaps=own)))
FIGURES = [
    figure
    for module in (mishaps, mishaps_examples, mishaps_findings)
    for name, figure in inspect.getmembers(module, inspect.isfunction)
    if name[0] != "_" and list(inspect.signature(figure).parameters) == ["edition"]
]


def calculator(show=None, **inputs):
    return Session(spec_of("ability"), inputs, show=show)


def under(**changes):
    return BOOK_EDITION.with_changes({"mishaps": changes})


def results(session):
    return {result["label"]: result["value"] for result in session.view["results"]}


def tiles(session):
    sheet = session.view["data"]["sheet"]
    return {tile["name"]: tile for tile in (*sheet["primary"], *sheet["derived"])}


def words(markup):
    return " ".join(re.sub("<[^>]+>", " ", markup).split())


def test_only_the_derived_scores_that_a_primary_feeds_follow_it():
    session = calculator(actor={"ability": "Schmoozing"})
    before = tiles(session)
    session.set({"actor.scores.Schmoozing": 15})
    moved = {name: tile["score"] for name, tile in tiles(session).items() if tile != before[name]}
    assert len(before) == 24
    assert moved == {"Schmoozing": "15", "Bullshitting": "10", "Haggling": "10"}
    assert [name for name, tile in before.items() if tile["linked"]] == ["Bullshitting", "Haggling"]


def test_a_new_character_brings_their_own_scores():
    session = calculator(actor={"ability": "Heaving", "scores": {"Heaving": 5}})
    session.set({"actor.character": "Grub"})
    assert results(session)["Total"] == "14"


def test_a_monster_made_a_player_again_keeps_the_score_and_is_told_the_limit():
    session = calculator(actor={"ability": "Heaving", "monster": True, "scores": {"Heaving": 40}})
    assert "outside a player character" in session.view["steps"]
    session.set({"actor.monster": False})
    assert results(session)["Total"] == "40"
    assert "to 15, unlike this Heaving" in session.view["controls"]["monster"][0]["hint"]


def test_the_ladder_shows_each_doubling_on_its_rung():
    session = calculator(actor={"advantages": [3], "upshifts": 1, "downshifts": 1, "bought": 1})
    assert words(session.view["data"]["ladder"]).endswith(
        "Epic 32–63 40 Grit ×2 Heroic 16–31 20 Upshift ×2 24 Downshift ×2 "
        "Advanced 8–15 10 Advantage +3 12 Challenge Basic 4–7 7 Score Limited 2–3 Minimal 1"
    )


@pytest.mark.parametrize(
    ("challenge", "text", "label"),
    [
        (7, "no Grit is needed", None),
        (14, "pay 1 Grit, or find a +7 Advantage", "Pay 1 Grit"),
        (15, "pay 3 Grit, or find a +8 Advantage", "Pay 3 Grit"),
        (33, "It would take 3 Grit and a +2 Advantage", None),
    ],
)
def test_the_cheapest_way_to_succeed(challenge, text, label):
    [advice] = calculator(challenge=challenge).view["data"]["advice"]
    assert text in advice["text"]
    assert advice.get("label") == label


def test_following_the_advice_plays_out_a_contest():
    session = calculator(mode="contest")
    leaders = []
    while "path" in (advice := session.view["data"]["advice"][0]):
        session.set({advice["path"]: advice["value"]})
        leaders.append(results(session)["Winner"])
    assert leaders == ["Vesper", "Mrs Amenhotep"] * 2
    assert advice["text"] == "Vesper has no raise that would help."


def test_a_character_can_face_their_double():
    session = calculator(mode="contest", rival={"character": "Vesper", "ability": "Bullshitting"})
    assert "Vesper (initiator) Vesper (defender)" in words(session.view["data"]["ladder"])
    session.set({"switch:mishaps.contest_tie": "stalemate"})
    assert session.view["summary"] == "A stalemate, at 7 each."


def test_a_payment_survives_a_change_of_prices():
    session = calculator(actor={"bought": 2})
    session.follow(under(grit={"one_upshift": 2, "two_upshifts": 5}))
    assert "Paying 5 Grit buys 2 Upshifts" in session.view["steps"]


def test_a_cut_down_form_has_only_its_own_controls():
    view = calculator(show=["score"]).view
    paths = [control["path"] for group in view["controls"].values() for control in group]
    assert paths == ["actor.scores.Schmoozing", "actor.scores.Mindgames"]
    assert view["summary"].startswith("Vesper's Bullshitting is 7. That is Basic")


@pytest.mark.parametrize(
    ("message", "error"),
    [
        ({"type": "set", "changes": {"actor.bought": 3}}, "must be"),
        ({"type": "set", "changes": {"actor.ability": "Loming"}}, "did you mean 'Looming'"),
        ({"type": "set", "changes": {"actor.scores.Bodging": 4}}, "no Primary is called"),
        ({"type": "set", "changes": {"rival.character": "Bob"}}, "no character is called"),
        ({"type": "set", "changes": {"challenge": 0}}, "must be a whole number from 1"),
        ({"type": "act", "name": "add_advantage", "arguments": {"seat": "actor", "size": -1}},
         "Size: must be a whole number from 1"),
    ],
)  # fmt: skip
def test_bad_input_is_refused_and_loses_nothing(message, error):
    session = calculator(actor={"advantages": [3]})
    before = session.state
    assert error in session.receive(message)["error"]
    assert session.state == before


@settings(max_examples=40)
@given(EDITIONS, st.sampled_from(sample_abilities().every), st.integers(1, 300))
def test_the_advised_payment_succeeds_under_any_house_rules(edition, ability, challenge):
    inputs = {"actor": {"ability": ability.name}, "challenge": challenge}
    session = Session(spec_of("ability"), inputs, edition=edition)
    [advice] = json.loads(json.dumps(session.view))["data"]["advice"]
    session.set({"actor.bought": advice.get("value", 2)})
    hopeless = "not enough" in advice["text"]
    assert results(session)["Result"] == ("Failure" if hopeless else "Success")


@settings(max_examples=15)
@given(EDITIONS)
def test_every_figure_is_drawn_under_any_house_rules(edition):
    for figure in FIGURES:
        text = words(figure(edition))
        assert text
        assert not re.search(r"None|Fraction|\d/\d", text), figure.__name__


@pytest.mark.parametrize(
    ("figure", "changes", "book", "house"),
    [
        (mishaps_findings.shifts_cancel, {"upshift_multiplier": 3}, "cancel", "more than makes up"),
        (mishaps_findings.shifts_cancel, {"downshift_multiplier": 3}, "cancel", "does not make up"),
        (mishaps_findings.reach, {"player_scores.highest": 16}, "to Epic", "to Godlike"),
        (
            mishaps_findings.advantage_or_upshift,
            {"upshift_multiplier": 9},
            "Score 4",
            "never beats",
        ),
        (mishaps_examples.advantages, {"advantages": "highest"}, "come in", "at midnight"),
        (mishaps_examples.contest, {"rounding": "up"}, "not fooled", "believes her"),
        (mishaps.level_table, {"levels.godlike": 100}, "32–63", "32–99"),
        (
            mishaps.attempt_reference,
            {"grit.two_upshifts": 4},
            "3 points for two",
            "4 points for two",
        ),
    ],
)
def test_figures_follow_house_rules(figure, changes, book, house):
    original, changed = words(figure(BOOK_EDITION)), words(figure(under(**changes)))
    assert (book in original, house in original) == (True, False)
    assert (book in changed, house in changed) == (False, True)


def test_the_table_of_payments_counts_its_upsets():
    assert "3 of the 9 cases, but never" in mishaps_findings.payments(BOOK_EDITION, 7, 8)
    assert "No payment changes that" in mishaps_findings.payments(BOOK_EDITION, 1, 5)
