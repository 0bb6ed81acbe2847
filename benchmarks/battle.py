"""Whole battles of the computer against itself."""

import time
from itertools import count, groupby

from flashpoint_engine import Scenario, simulate
from flashpoint_engine.core.workers import cores
from flashpoint_engine.presets import presets
from flashpoint_engine.rules import BOOK_RULES
from flashpoint_engine.wargame.battle import Record, choose
from flashpoint_engine.wargame.battle.games import play_game

from .rows import Row, cold_ms

RULES, STANDARD = BOOK_RULES.wargame, Scenario.load("standard")


def _slowest_round_ms(record: Record) -> float:
    """The computer's thinking through one player's round, starting with nothing remembered."""
    states = (record.at(step).state for step in range(len(record.entries)))
    rounds = [list(each) for _, each in groupby(states, lambda state: state.stamp)]
    return max(cold_ms(lambda r=r: [choose(RULES, state) for state in r], 1) for r in rounds)


def _per_game_ms(games: int, workers: int) -> float:
    start = time.perf_counter()
    simulate(STANDARD, games, workers=workers)
    return 1000 * (time.perf_counter() - start) / games


def _large() -> Scenario:
    """Four times the standard forces, left to deploy by themselves."""
    players = [
        player.but(force=[pick.but(name=None, at=()) for pick in player.force] * 4)
        for player in STANDARD.players
    ]
    return STANDARD.but(players=players, points_limit=None, table={"width": 96, "depth": 36})


def rows():
    numbers = count(1)
    game = cold_ms(lambda: play_game(RULES, STANDARD, 1, next(numbers)), 21)
    yield Row("a `standard` battle, computer against computer", "ms", game, limit=1000)
    factions, numbers = presets()["faction-character"].rules.wargame, count(1)
    game = cold_ms(lambda: play_game(factions, STANDARD, 1, next(numbers)), 21)
    yield Row("the same, under the preset Faction character", "ms", game, limit=1000)
    records = [play_game(RULES, STANDARD, 1, number) for number in range(1, 6)]
    slowest = max(map(_slowest_round_ms, records))
    yield Row("the computer's slowest round in five such battles", "ms", slowest, limit=1000)
    save = records[0].to_json()
    yield Row("replaying a saved `standard` battle", "ms", cold_ms(lambda: Record.from_json(save)))
    work = f"each of 100 simulated battles, on {cores()} cores against one"
    yield Row(work, "ms", _per_game_ms(100, cores()), _per_game_ms(100, 1))
    large = _slowest_round_ms(play_game(RULES, _large(), 1, 1))
    yield Row("large: the computer's slowest round with 20 units a side", "ms", large)
