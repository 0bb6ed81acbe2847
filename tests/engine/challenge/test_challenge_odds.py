from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from flashpoint_engine.challenge import (
    ACTIONS,
    Challenge,
    ChallengeRules,
    Check,
    apply,
    best_play,
    ending,
    judge,
    open_scene,
    resolve,
    roll_check,
    score_of,
)
from flashpoint_engine.challenge.exchange import check_ways
from flashpoint_engine.challenge.plans import fixed_odds
from flashpoint_engine.core.chance.dice import ScriptedDice
from flashpoint_engine.core.errors import IllegalActionError, InvalidInputError
from flashpoint_engine.core.words import percent
from tests.engine.challenge.reference import slow_score
from tests.strategies import house_rules

BOOK = ChallengeRules()


@st.composite
def scenes(draw, most_rounds=4):
    """House rules, and any unfinished point of a scene under them."""
    rules = draw(house_rules(BOOK))
    assume(rules.base_disposition or rules.disposition_per_character)
    pcs, rating = draw(st.integers(1, 4)), draw(st.integers(0, 4))
    scene = open_scene(
        rules, pcs, rating, draw(st.integers(1, most_rounds)), draw(st.integers(-8, 8))
    )
    return rules, scene.but(
        party=max(1, scene.party - draw(st.integers(0, 6))),
        opposition=max(1, scene.opposition - draw(st.integers(0, 6))),
    )


def plans(scene):
    return st.tuples(*[st.sampled_from(ACTIONS)] * scene.rounds_left)


@settings(max_examples=25)
@given(scenes(most_rounds=3))
def test_best_play_agrees_with_linear_programming(case):
    assert score_of(*case) == pytest.approx(slow_score(*case), abs=1e-6)


@given(scenes())
def test_best_play_is_consistent(case):
    best = best_play(*case)
    odds = best.odds()
    assert min(odds.win, odds.draw, odds.loss) >= 0
    assert odds.win + odds.draw + odds.loss == pytest.approx(1)
    assert odds.score == pytest.approx(best.score, abs=1e-9)
    assert sum(odds.party_costs.values()) == pytest.approx(odds.win)
    assert sum(odds.opposition_costs.values()) == pytest.approx(odds.loss)
    assert (odds.win == 1, odds.loss == 1) == (best.score == 1, best.score == 0)
    # Neither side has an action that does better against the other's mix.
    assert max(best.action_scores("party").values()) == pytest.approx(best.score, abs=1e-9)
    assert min(best.action_scores("opposition").values()) == pytest.approx(best.score, abs=1e-9)


@settings(max_examples=30)
@given(scenes(), st.sampled_from(ACTIONS), st.sampled_from(ACTIONS))
def test_a_payoff_is_the_round_played_and_then_best_play(case, party, opposition):
    rules, scene = case
    best, played = best_play(rules, scene), 0
    for check, ways in check_ways(rules, scene.party_modifier, 0).items():
        effect = resolve(rules, party, opposition, check, best.bonus(party, opposition, check))
        played += ways * score_of(rules, apply(rules, scene, *effect[:2])) / rules.check_die**2
    assert best.payoffs[party][opposition] == pytest.approx(played, abs=1e-9)


@settings(max_examples=30)
@given(scenes(most_rounds=2), st.data())
def test_playing_every_sequence_of_faces_gives_the_exact_odds(case, data):
    rules, start = case
    rules = rules.but(check_die=3, critical_margin=2, critical_bonus="heal")
    start = start.but(party_modifier=start.party_modifier % 2)
    both = data.draw(plans(start)), data.draw(plans(start))
    seen = Counter()
    for faces in product([1, 2, 3], repeat=2 * start.rounds_left):
        scene, dice, actions = start, ScriptedDice(faces), zip(*both, strict=True)
        while not (end := ending(rules, scene)):
            check = judge(rules, *(roll.total for roll in roll_check(rules, scene, dice)))
            scene = apply(rules, scene, *resolve(rules, *next(actions), check)[:2])
        seen[end.result, end.cost] += Fraction(1, 9**start.rounds_left)
    odds = fixed_odds(rules, start, *both)
    assert odds.win + odds.draw + odds.loss == 1
    assert odds.draw == seen["draw", None]
    for side, costs in (("party", odds.party_costs), ("opposition", odds.opposition_costs)):
        assert costs == {cost: p for (result, cost), p in seen.items() if result == side}


@settings(max_examples=40)
@given(scenes(), st.data())
def test_no_plan_beats_best_play_and_being_known_never_helps(case, data):
    best, plan = best_play(*case), data.draw(plans(case[1]))
    known, unknown, random = (
        best.plan_odds(plan, against).score for against in ("forewarned", "best", "random")
    )
    assert unknown <= best.score + 1e-9
    assert known <= min(unknown, random) + 1e-9


def test_a_random_opposition_is_the_mean_of_all_its_plans():
    rules = BOOK.but(critical_bonus="deal")
    scene, plan = open_scene(rules, 2, 1, 2), ("fortify", "advance")
    wins = [fixed_odds(rules, scene, plan, theirs).win for theirs in product(ACTIONS, repeat=2)]
    assert best_play(rules, scene).plan_odds(plan, "random").win == pytest.approx(sum(wins) / 9)


def test_a_critical_heals_only_when_that_is_better():
    scene, critical = open_scene(BOOK, 4, 0, 3), Check("party", critical=True)
    assert best_play(BOOK, scene).bonus("fortify", "advance", critical) == "deal"
    weak = scene.but(party=2, opposition=5, party_modifier=5)
    assert best_play(BOOK, weak).bonus("fortify", "advance", critical) == "heal"
    assert best_play(BOOK, weak).bonus("fortify", "advance", Check("party")) is None


@pytest.mark.parametrize("healing", ["capped", "uncapped"])
def test_mirror_images_get_equal_weight(healing):
    rules = BOOK.but(healing=healing)
    for rating, rounds, modifier in product([-1, 0, 2, 4], [1, 2, 4], [-6, 0, 3, 25]):
        best = best_play(rules, open_scene(rules, 3, rating, rounds, modifier))
        for mix in (best.party_mix, best.opposition_mix):
            assert mix["advance"] == mix["subvert"]


def test_a_near_certainty_is_not_shown_as_certain():
    # The opposition wins one check in 400, and needs most of twenty.
    for edge, chance, tiny in ((18, "win", "loss"), (-18, "loss", "win")):
        answer = Challenge(pcs=20, rating=0, rounds=20, party_modifier=edge).answer(BOOK)
        assert percent(getattr(answer, chance)) == ">99.9%"
        assert percent(getattr(answer, tiny)) == "<0.1%"
        assert 0 < answer.score < 1
    plan = ("advance",) * 20
    question = Challenge(
        pcs=20, rating=0, rounds=20, party_modifier=18, party_plan=plan, opposition_plan=plan
    )
    assert question.answer(BOOK).score < 1


@pytest.mark.parametrize(
    "scene", [{"rating": 0, "rounds": 9, "party_modifier": 20}, {"rating": -7, "rounds": 1}]
)
def test_a_certainty_is_shown_as_certain(scene):
    answer = Challenge(pcs=4, **scene).answer(BOOK)
    assert (answer.score, answer.win, answer.draw, answer.loss) == (1, 1, 0, 0)


def test_the_longest_scene_is_answered():
    plan = ("fortify",) * 30
    question = Challenge(pcs=40, rating=4, rounds=30, party_plan=plan, opposition_plan=plan)
    answer = question.answer(BOOK.but(healing="uncapped"))
    assert answer.win + answer.draw + answer.loss == 1


def test_too_many_positions_are_refused():
    rules = BOOK.but(
        healing="uncapped", base_disposition=40, critical_extra=5, ties={"both_fortify": 10}
    )
    with pytest.raises(InvalidInputError, match=r"rounds: .* give at most \d+ rounds"):
        Challenge(pcs=40, rating=0, rounds=30).answer(rules)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"rounds": 31}, "rounds: must be a whole number from 1 up to 30"),
        ({"pcs": 0}, "pcs: must be"),
        ({"rating": float("nan")}, "rating: must be"),
        ({"rating": -10}, "rating: .* give a rating of -9 or more"),
        ({"party_plan": ["advance"] * 2}, "opposition_plan: is missing"),
        ({"party_plan": [], "opposition_plan": []}, "party_plan: give 2 actions"),
        ({"party_plan": ["advance", "flee"]}, "party_plan.2: must be one of advance"),
    ],
)
def test_refusals(fields, message):
    with pytest.raises(InvalidInputError, match=message):
        Challenge.read({"pcs": 4, "rating": 0, "rounds": 2, **fields}).answer(BOOK)


def test_the_solver_refuses_what_it_cannot_play():
    scene = open_scene(BOOK, 4, 0, 1)
    with pytest.raises(IllegalActionError):
        best_play(BOOK, scene.but(rounds_left=0))
    for plan, against in ((["advance"] * 2, "best"), (["flee"], "best"), (["advance"], "kind")):
        with pytest.raises(InvalidInputError, match=r"party_plan|against"):
            best_play(BOOK, scene).plan_odds(plan, against)
