from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flashpoint_engine.core.chance.dice import OutOfDiceError, ScriptedDice, SeededDice
from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.wargame import WargameRules
from flashpoint_engine.wargame.turn import (
    arrived_by,
    final_result,
    objective_holder,
    order_of_play,
    roll_initiative,
    roll_reserves,
)
from tests.strategies import house_rules

BOOK = WargameRules()


@pytest.mark.parametrize(
    ("players", "faces", "ranking"),
    [
        ("AB", [2, 5], "BA"),
        ("AB", [3, 3, 6, 6, 4, 1], "AB"),
        ("ABC", [5, 5, 4, 1, 2], "BAC"),
        ("ABC", [2, 3, 2, 5, 6], "BCA"),
        ("ABCD", [1, 6, 1, 6, 1, 2, 6, 5], "DBAC"),
    ],
)
def test_a_reroll_settles_only_the_tied_places(players, faces, ranking):
    dice = ScriptedDice(faces)
    result = roll_initiative(BOOK, list(players), dice)
    assert result.players == tuple(ranking)
    assert [face for throw in result.throws for _, face in throw] == faces
    assert dice.unused == ()


def test_no_seat_has_an_edge():
    rankings = Counter()
    for faces in product(range(1, 7), repeat=5):
        try:
            rankings[roll_initiative(BOOK, list("ABC"), ScriptedDice(faces)).players] += 1
        except OutOfDiceError:
            continue
    assert len(rankings) == 6
    assert len(set(rankings.values())) == 1


@given(st.integers(2, 12), st.integers())
def test_everyone_is_ranked_once(count, seed):
    players = [f"Player {number}" for number in range(count)]
    assert sorted(roll_initiative(BOOK, players, SeededDice(seed)).players) == sorted(players)


@pytest.mark.parametrize("players", [[], ["A"], ["A", "A"], list("ABCDEFGHIJKLM")])
def test_bad_players_are_refused(players):
    with pytest.raises(InvalidInputError, match="players"):
        roll_initiative(BOOK, players, SeededDice(1))
    with pytest.raises(InvalidInputError, match="players"):
        order_of_play(BOOK, players)


@pytest.mark.parametrize(
    ("switch", "moves"),
    [
        ("first_each_round", "Bo Ao Bd Ad Bm Am Ba Aa"),
        ("whole_turn_first", "Bo Bd Bm Ba Ao Ad Am Aa"),
        ("winner_only", "Bo Bd Bm Ba"),
    ],
)
def test_order_of_play(switch, moves):
    play = order_of_play(BOOK.but(initiative=switch), ["B", "A"])
    assert " ".join(player + round_[0] for player, round_ in play.moves) == moves


def test_reserves_arrive_on_four_or_more():
    arrivals = [roll_reserves(BOOK, ScriptedDice([face])).arrives for face in range(1, 7)]
    assert arrivals == [False, False, False, True, True, True]
    assert arrived_by(BOOK, 3) == Fraction(7, 8)
    with pytest.raises(InvalidInputError, match="up to 8"):
        arrived_by(BOOK, 9)


@given(house_rules(BOOK), st.integers(1, 6))
def test_reserve_odds_agree_with_play(rules, needed):
    rules = rules.but(reserves_arrive_on=needed, turns=2)
    arrived = sum(
        any(roll_reserves(rules, ScriptedDice([face])).arrives for face in faces)
        for faces in product(range(1, 7), repeat=2)
    )
    assert arrived_by(rules, 2) == Fraction(arrived, 36)


@pytest.mark.parametrize(
    ("nearest", "holder"),
    [({"A": 3, "B": 3.1}, "A"), ({"A": 0, "B": 3}, None), ({"A": 4, "B": 5}, None), ({}, None)],
)
def test_an_objective_is_held_alone(nearest, holder):
    assert objective_holder(BOOK, nearest)[0] == holder


def test_objective_reach_follows_house_rules():
    assert objective_holder(BOOK.but(objective_reach=4), {"A": 4, "B": 5})[0] == "A"


def test_a_lost_unit_scores_for_every_opponent():
    result = final_result({"A": 10, "B": 4, "C": 0}, {"B": 5})
    assert (result.scores, result.winner) == ({"A": 4, "B": 15, "C": 14}, "B")


def test_level_scores_draw():
    assert final_result({"A": 10, "B": 5}, {"A": 5}).winner is None


def test_only_players_hold_objectives():
    with pytest.raises(InvalidInputError, match="C is not playing"):
        final_result({"A": 0, "B": 0}, {"C": 5})
