from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flashpoint_engine.challenge import (
    ACTIONS,
    ChallengeRules,
    Check,
    Ending,
    Exchange,
    apply,
    ending,
    judge,
    open_scene,
    roll_check,
)
from flashpoint_engine.challenge.exchange import mirror_images
from flashpoint_engine.challenge.explain import applied_steps, ending_steps
from flashpoint_engine.core.catalogue import read_catalogue
from flashpoint_engine.core.chance.dice import ScriptedDice
from flashpoint_engine.core.errors import IllegalActionError, InvalidInputError
from flashpoint_engine.core.settings import settings_of
from tests.strategies import house_rules

BOOK = ChallengeRules()
SCENE = open_scene(BOOK, pcs=2, rating=4, rounds=3)


def changes(rules, party, opposition, lead, bonus=None):
    answer = Exchange(
        party_action=party,
        opposition_action=opposition,
        party_total=lead,
        opposition_total=0,
        bonus=bonus,
    ).answer(rules)
    return answer.party_change, answer.opposition_change


def with_cell(winner, loser, **cell):
    data = BOOK.model_dump()
    data["matrix"][winner][loser] = cell
    return BOOK.read(data)


def test_the_matrix():
    assert [changes(BOOK, a, b, 9) for a, b in product(ACTIONS, ACTIONS)] == [
        (-1, -2), (0, -2), (0, -3), (1, -1), (2, 0), (1, -1), (0, -3), (0, -2), (-1, -2),
    ]  # fmt: skip


def test_ties():
    assert [changes(BOOK, a, b, 0) for a, b in product(ACTIONS, ACTIONS)] == [
        (change, change) for change in (-1, 0, -1, 0, 1, 0, -1, 0, -1)
    ]


@pytest.mark.parametrize(
    ("rules", "party", "opposition", "bonus", "expected"),
    [
        (BOOK, "advance", "advance", "heal", (0, -3)),
        (BOOK, "fortify", "fortify", "deal", (3, 0)),
        (BOOK, "fortify", "advance", "heal", (2, -1)),
        (BOOK.but(critical_bonus="deal"), "fortify", "advance", "heal", (1, -2)),
        (BOOK.but(critical_loser="takes_more"), "advance", "advance", None, (-1, -4)),
        (BOOK.but(critical_loser="takes_more"), "fortify", "fortify", None, (3, -1)),
        (BOOK.but(critical_extra=0), "fortify", "advance", None, (1, -1)),
        (with_cell("advance", "advance"), "advance", "advance", None, (0, -1)),
    ],
)
def test_criticals(rules, party, opposition, bonus, expected):
    assert changes(rules, party, opposition, 10, bonus) == expected


def test_a_critical_with_a_choice_needs_one():
    with pytest.raises(InvalidInputError, match=r"bonus: the opposition .* heal or deal"):
        changes(BOOK, "advance", "fortify", -10)


@given(house_rules(BOOK), st.sampled_from(ACTIONS), st.sampled_from(ACTIONS), st.integers(-30, 30))
def test_an_exchange_is_the_same_from_either_side(rules, party, opposition, lead):
    ours = changes(rules, party, opposition, lead, "heal")
    assert ours == changes(rules, opposition, party, -lead, "heal")[::-1]


def test_a_natural_20_is_only_a_number():
    party, opposition = roll_check(BOOK, SCENE.but(opposition_modifier=20), ScriptedDice([20, 1]))
    assert judge(BOOK, party.total, opposition.total) == Check("opposition")


def test_dispositions_stop_at_zero_and_at_the_start():
    after = apply(BOOK, SCENE, 2, -20)
    assert (after.party, after.opposition, after.rounds_left) == (8, 0, 2)
    assert [step.text for step in applied_steps(SCENE, after, (2, -20))] == [
        "The party stays at 8, as healing stops at its starting value.",
        "The opposition goes from 12 to 0, as Disposition stops at 0.",
    ]
    assert apply(BOOK.but(healing="uncapped"), SCENE, 2, 0).party == 10


def test_a_finished_scene_has_no_next_round():
    assert ending(BOOK, SCENE) is None
    with pytest.raises(IllegalActionError, match="C11"):
        apply(BOOK, SCENE.but(party=0), 1, 1)


def test_costs_are_exact_shares_of_the_winners_own_start():
    costs = [ending(BOOK, SCENE.but(party=0, opposition=n)).cost for n in range(1, 13)]
    assert costs == ["severe"] * 2 + ["major"] * 3 + ["moderate"] * 3 + ["minor"] * 4


@pytest.mark.parametrize(("share", "left"), [(0.1, 3), (1 / 3, 10)])
def test_a_share_that_a_float_cannot_hold(share, left):
    scene = SCENE.but(party=left, party_start=30, opposition=0)
    assert ending(BOOK.but(costs={"major": share}), scene).cost == "major"


def test_level_finishes():
    level = SCENE.but(party=0, opposition=0)
    assert ending(BOOK, level) == Ending("draw")
    end = ending(BOOK.but(level_finish="party"), level)
    assert end == Ending("party", Fraction(0), "severe")
    assert "a level finish goes to the party" in ending_steps(level, end)[1].text


def test_mirror_images():
    assert mirror_images(BOOK) == [("advance", "subvert")]
    assert mirror_images(with_cell("fortify", "advance", deal=2, heal=1)) == []


def test_tables_must_stay_in_order():
    with pytest.raises(InvalidInputError, match="costs: the shares must not rise"):
        BOOK.but(costs={"major": 0.6})
    with pytest.raises(InvalidInputError, match="usual_rounds"):
        BOOK.but(usual_rounds={"fewest": 5})


def test_the_catalogue_has_every_rule_and_switch():
    catalogue = read_catalogue("flashpoint_engine.challenge")
    assert [rule.number for rule in catalogue] == [f"C{n}" for n in range(1, 13)]
    listed = {(rule.number, r.switch) for rule in catalogue for r in rule.rulings if r.switch}
    assert listed == {(s.rule, s.key) for s in settings_of(BOOK, "challenge.") if s.options}
