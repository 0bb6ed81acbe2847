"""Simulated battles, their statistics, and the balance of the standard scenario."""

import pytest

from flashpoint_engine import HouseRules, InvalidInputError, Scenario, Simulation, simulate
from flashpoint_engine.comparison.battles import BattleComparison, compare_battles
from flashpoint_engine.core.chance.intervals import sign_test, wilson
from flashpoint_engine.core.workers import cores
from flashpoint_engine.wargame.battle.games import Outcome

BOOK = HouseRules()
SHORT = HouseRules.read({"wargame.turns": 1})
TUTORIAL = Scenario.load("tutorial")


@pytest.mark.parametrize(
    ("successes", "trials", "interval"),
    # Newcombe (1998), "Two-sided confidence intervals for the single proportion", table II.
    [(81, 263, (0.2553, 0.3662)), (15, 148, (0.0624, 0.1605)), (0, 20, (0, 0.1611))],
)
def test_wilson_intervals_match_published_ones(successes, trials, interval):
    assert wilson(successes, trials) == pytest.approx(interval, abs=5e-5)


def test_the_sign_test():
    assert sign_test(0, 0) == sign_test(4, 4) == 1
    assert sign_test(9, 1) == sign_test(1, 9) == 22 / 1024
    assert sign_test(5000, 5000) == 1


def test_more_games_extend_the_same_series_and_another_seed_does_not():
    few, more = simulate(TUTORIAL, 3, 5), simulate(TUTORIAL, 5, 5)
    assert more.outcomes[:3] == few.outcomes
    assert simulate(TUTORIAL, 5, 6).outcomes != more.outcomes


def test_a_comparison_plays_the_games_that_each_simulation_would():
    found = compare_battles(TUTORIAL, BOOK, SHORT, 3, 5)
    assert found.a.outcomes == simulate(TUTORIAL, 3, 5).outcomes
    assert found.b.outcomes == simulate(TUTORIAL, 3, 5, SHORT).outcomes
    assert {game.turns for game in found.b.outcomes} == {1}


def test_a_comparison_keeps_the_games_that_there_was_time_for():
    done = []
    found = compare_battles(
        TUTORIAL,
        SHORT,
        SHORT,
        50,
        1,
        progress=lambda games, _: done.append(games),
        out_of_time=lambda: done[-1] == 2,
    )
    assert (found.games, found.wanted) == (2, 50)
    assert "the same in A and B" in found.summary
    with pytest.raises(InvalidInputError, match="not time to finish one game"):
        compare_battles(TUTORIAL, BOOK, SHORT, 5, 1, out_of_time=lambda: True)


@pytest.mark.parametrize(
    ("turned", "verdict"),
    [(6, "within chance"), (7, "Phoenar's wins fell from 100% to 30% and Lomarda's wins rose")],
)
def test_only_a_shift_beyond_chance_is_called_one(turned, verdict):
    def run(rules, lost):
        winners = ["Lomarda"] * lost + ["Phoenar"] * (10 - lost)
        return Simulation(TUTORIAL, rules, 1, tuple(Outcome(name, {}, 8) for name in winners))

    assert verdict in BattleComparison(run(BOOK, 0), run(SHORT, turned), 10).summary


def test_the_standard_forces_are_evenly_priced_and_have_some_of_everything():
    standard = Scenario.load("standard")
    costs = [standard.cost(player) for player in standard.players]
    assert standard.points_limit - 2 <= min(costs)
    factions = []
    for player in standard.players:
        profiles = [standard.roster.unit(pick.unit) for pick in player.force]
        assert {profile.kind for profile in profiles} == {"squad", "solo", "vehicle"}
        assert any(pick.reserve for pick in player.force)
        factions += {profile.faction for profile in profiles}
    assert factions == ["Phoenar", "Lomarda"]


@pytest.mark.slow
def test_neither_side_of_standard_wins_more_than_60_per_cent():
    found = simulate(Scenario.load("standard"), 400, 7, workers=cores())
    print(found.to_json())
    assert max(found.wins(name).share for name in found.players) <= 0.6
    assert found.wins(None).share <= 0.1
