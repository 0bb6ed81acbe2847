import json
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flashpoint_engine.core.catalogue import read_catalogue
from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.settings import settings_of
from flashpoint_engine.mishaps import Actor, Attempt, Contest, MishapsRules
from flashpoint_engine.mishaps.attempt import least_advantage
from flashpoint_engine.mishaps.contest import OTHER, bidding
from flashpoint_engine.mishaps.scores import level_of, levels
from tests.strategies import house_rules

BOOK = MishapsRules()
RULES = house_rules(BOOK)
SCORES = st.integers(1, 20)
ACTORS = st.builds(
    Actor,
    primaries=st.tuples(SCORES, SCORES),
    advantages=st.lists(SCORES, max_size=3),
    upshifts=st.integers(0, 2),
    downshifts=st.integers(0, 2),
)
ATTEMPTS = st.builds(lambda a, c: Attempt(**dict(a), challenge=c), ACTORS, st.integers(1, 200))
BOUGHT = st.integers(0, 2)


def by_hand(rules, actor):
    both = sum(actor.primaries)
    total = {"down": both // 2, "up": (both + 1) // 2, "keep_halves": Fraction(both, 2)}
    bonus = {"sum": sum(actor.advantages), "highest": max(actor.advantages, default=0)}
    bought = {0: 0, rules.grit.one_upshift: 1, rules.grit.two_upshifts: 2}[actor.grit]
    times = rules.upshift_multiplier ** (actor.upshifts + bought)
    return (total[rules.rounding] + bonus[rules.advantages]) * times


@given(RULES, ATTEMPTS, BOUGHT)
def test_an_attempt_agrees_with_the_sum_done_by_hand(rules, attempt, bought):
    attempt = attempt.but(grit=rules.grit.payments[bought])
    answer = attempt.answer(rules)
    needed = attempt.challenge * rules.downshift_multiplier**attempt.downshifts
    enough = [g for g in rules.grit.payments if by_hand(rules, attempt.but(grit=g)) >= needed]
    assert (answer.total, answer.needed) == (by_hand(rules, attempt), needed)
    assert answer.success == (attempt.grit in enough)
    assert answer.cheapest_grit == min(enough, default=None)


@given(RULES, ATTEMPTS, SCORES)
def test_a_bonus_never_hurts(rules, attempt, extra):
    total = attempt.answer(rules).total
    assert attempt.but(advantages=(*attempt.advantages, extra)).answer(rules).total >= total
    assert attempt.but(upshifts=attempt.upshifts + 1).answer(rules).total >= total


@given(ATTEMPTS)
def test_an_upshift_and_a_downshift_cancel(attempt):
    both = attempt.but(upshifts=attempt.upshifts + 1, downshifts=attempt.downshifts + 1)
    assert both.answer(BOOK).success == attempt.answer(BOOK).success


@given(RULES, ATTEMPTS)
def test_the_least_advantage_is_enough_and_one_less_is_not(rules, attempt):
    def enough(extra):
        more = attempt.model_copy(update={"advantages": (*attempt.advantages, extra)})
        return by_hand(rules, more) >= attempt.answer(rules).needed

    least = least_advantage(rules, attempt)
    assert enough(least)
    assert least == 0 or not enough(least - 1)


@pytest.mark.parametrize(
    ("score", "level"),
    [(1, "minimal"), (1.5, "minimal"), (2, "limited"), (7.5, "basic"), (8, "advanced"),
     (15.5, "advanced"), (16, "heroic"), (63.5, "epic"), (64, "godlike"), (10**30, "godlike")],
)  # fmt: skip
def test_levels(score, level):
    assert level_of(BOOK, Fraction(score)).key == level


def test_the_table_of_levels():
    spans = ["1", "2–3", "4–7", "8–15", "16–31", "32–63", "64 and up"]
    assert [level.span for level in levels(BOOK)] == spans


def test_the_steps_tell_the_whole_sum():
    attempt = Attempt(primaries=(9, 6), advantages=(1, 3), downshifts=2, grit=1, challenge=6)
    assert [str(step) for step in attempt.answer(BOOK).steps] == [
        "The Derived Score is the mean of 9 and 6, which is 7½, rounded down to 7. (M2)",
        "Advantages of +1 and +3 come to +4, which takes 7 to 11. (M6)",
        "Paying 1 Grit buys 1 Upshift. (M8)",
        "The bought Upshift doubles the total: 11 becomes 22. (M7)",
        "A total of 22 is Heroic. (M3)",
        "The Challenge Score is 6, which is Basic. (M5)",
        "Each of the Downshifts doubles the Challenge Score: 6 becomes 12, then 24. (M7)",
        "22 is less than 24, so the attempt fails. (M9)",
        "The cheapest way to succeed is to pay 3 Grit. (M8)",
    ]


@given(RULES, ACTORS, ACTORS)
def test_a_contest_agrees_with_the_sum_done_by_hand(rules, first, second):
    one = by_hand(rules, first) * rules.downshift_multiplier**second.downshifts
    two = by_hand(rules, second) * rules.downshift_multiplier**first.downshifts
    winner = rules.contest_tie if one == two else "initiator" if one > two else "defender"
    assert Contest(initiator=first, defender=second).answer(rules).winner == winner


@pytest.mark.parametrize("tie", ["initiator", "defender", "stalemate"])
def test_a_tie_follows_the_switch(tie):
    contest = Contest(initiator=Actor(score=4, grit=1), defender=Actor(score=8))
    assert contest.answer(BOOK.but(contest_tie=tie)).winner == tie


def test_raises_go_in_turn_until_both_pass():
    bids = bidding(BOOK, Contest(initiator=Actor(score=7), defender=Actor(score=8)))
    assert [bid.grit for bid in bids] == [1, 1, 3, 3, None, None]
    assert bids[-1].standing.summary == "The defender wins: 32 against 28."


@given(RULES, ACTORS, ACTORS)
def test_after_the_raises_the_loser_has_none_left_that_helps(rules, first, second):
    contest = Contest(initiator=first, defender=second)
    for bid in bidding(rules, contest):
        if bid.grit is not None:
            assert bid.grit > contest.actor(bid.side).grit
            contest = contest.paying(bid.side, bid.grit)
    winner = contest.answer(rules).winner
    for side in [OTHER[winner]] if winner in OTHER else OTHER:
        assert contest.paying(side, rules.grit.two_upshifts).answer(rules).winner != side


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({}, "score: is missing"),
        ({"score": 3, "primaries": [1, 2]}, "not both"),
        ({"score": 0}, "score: must be a number from 1"),
        ({"score": float("nan")}, "score: must be"),
        ({"score": True}, "score: must be a number"),
        ({"score": 2.5}, "score: must be a whole number"),
        ({"primaries": [4]}, "primaries"),
        ({"score": 3, "advantages": [0]}, "advantages.1: must be a whole number from 1"),
        ({"score": 3, "advantages": [1] * 101}, "advantages: must be a list"),
        ({"score": 3, "upshifts": 10**9}, "upshifts: must be a whole number from 0 up to 20"),
        ({"score": 3, "downshifts": -1}, "downshifts"),
        ({"score": 3, "grit": 2}, "grit: must be a listed price, 0, 1 or 3, not 2"),
    ],
)
def test_refusals_name_the_field(fields, message):
    with pytest.raises(InvalidInputError, match=message):
        Attempt.read({"challenge": 5, **fields}).answer(BOOK)


def test_a_contest_names_the_side_at_fault():
    with pytest.raises(InvalidInputError, match=r"defender\.grit"):
        Contest(initiator=Actor(score=3), defender=Actor(score=3, grit=4)).answer(BOOK)


def test_a_half_is_a_score_when_halves_are_kept():
    assert Attempt(score=7.5, grit=1, challenge=15).answer(BOOK.but(rounding="keep_halves")).success


def test_the_largest_question_is_answered_exactly():
    rules = BOOK.but(upshift_multiplier=10, downshift_multiplier=10)
    attempt = Attempt(
        score=1000, advantages=[1000] * 100, upshifts=20, downshifts=20, challenge=101_001
    )
    answer = json.loads(json.dumps(attempt.answer(rules).to_json()))
    assert (answer["success"], answer["needed"]) == (False, 101_001 * 10**20)
    assert least_advantage(rules, attempt) == 1


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"levels": {"basic": 8}}, "advanced .8. must start above basic"),
        ({"grit": {"two_upshifts": 1}}, "must cost more"),
        ({"player_scores": {"lowest": 16}}, "must be at least lowest"),
    ],
)
def test_tables_stay_in_order(changes, message):
    with pytest.raises(InvalidInputError, match=message):
        MishapsRules.read(changes)


def test_the_catalogue_has_every_rule_and_switch():
    catalogue = read_catalogue("flashpoint_engine.mishaps")
    listed = {(r.number, ruling.switch) for r in catalogue for ruling in r.rulings if ruling.switch}
    assert [rule.number for rule in catalogue] == [f"M{n}" for n in range(1, 11)]
    assert listed == {(s.rule, s.key) for s in settings_of(BOOK, "mishaps.") if s.options}
