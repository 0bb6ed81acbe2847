"""Suggested prices against simulated battles: `python -m benchmarks.prices fit|check [WORKERS]`.

`fit` plays random forces of altered units, and prints the `Weights` that best predict the results.
`check` plays other forces, of the book's own units, which the fit never saw.
"""

import random
import sys
from statistics import fmean

import numpy as np
from scipy.optimize import least_squares

from flashpoint_engine import Scenario
from flashpoint_engine.core.words import percent
from flashpoint_engine.core.workers import cores, in_order
from flashpoint_engine.rules import BOOK_RULES
from flashpoint_engine.wargame.battle.games import play_game
from flashpoint_engine.wargame.forces.roster import ARMOUR_FIELDS, SAMPLE_ROSTER, STAT_NAMES
from flashpoint_engine.wargame.prices import WEIGHTS, Weights, pricer

RULES, TABLE = BOOK_RULES.wargame, Scenario.load("standard")
BUDGET, MOST_UNITS = 30, 4
PAIRS, GAMES, FITTED_GAMES = 40, 40, 1500


def repriced(roster):
    def priced(unit):
        fair = pricer(RULES).suggest(roster, unit)
        return unit.but(points=fair.points, extra_model_points=fair.extra_model_points)

    return roster.but(units=[priced(unit) for unit in roster.units])


def force(draw, roster, budget):
    """Units of any faction and size that cost just this much."""
    while True:
        picks, left = [], budget
        while left > 0 and len(picks) < MOST_UNITS:
            unit = draw.choice(roster.fielded())
            picks.append(
                {"unit": unit.name, "models": draw.randint(unit.least_models, unit.most_models)}
            )
            left -= roster.price(unit, picks[-1]["models"])
        if not left:
            return picks


def play(game):
    """The first force's result (1, ½ or 0) and its lead. Odd games swap the sides."""
    roster, forces, seed, number = game
    seats = TABLE.players[:: -1 if number % 2 else 1]
    players = [
        {"name": name, "edge": seat.edge, "force": picks}
        for name, seat, picks in zip("AB", seats, forces, strict=True)
    ][:: -1 if number % 2 else 1]
    tables = {"units": roster.units, "weapons": roster.weapons, "players": players}
    result = play_game(RULES, TABLE.but(points_limit=None, **tables), seed, number).state.result
    return {"A": 1, None: 0.5, "B": 0}[result.winner], result.scores["A"] - result.scores["B"]


def altered(draw):
    """The book's units, each with about two stats moved by one or two."""

    def alter(unit):
        stats = ("speed", "accuracy", *ARMOUR_FIELDS[:2]) if unit.kind == "vehicle" else STAT_NAMES
        moved = (stat for stat in stats if draw.random() < 0.25)
        return unit.but(
            **{s: max(1, getattr(unit, s) + draw.choice((-1, -1, 1, 1, 2))) for s in moved}
        )

    return repriced(SAMPLE_ROSTER.but(units=[alter(unit) for unit in SAMPLE_ROSTER.units]))


def games_to_fit():
    for number in range(FITTED_GAMES):
        draw = random.Random(f"fit/{number}")
        roster = altered(draw)
        yield roster, [force(draw, roster, BUDGET + draw.randint(-5, 5)) for _ in "AB"], 1, number


def fitted(games, results):
    """Least squares on the lead and the win together, leaning a little toward today's weights."""
    measure = pricer(RULES).measures
    sides = [
        [[measure(roster, roster.unit(p["unit"]), p["models"]) for p in picks] for picks in forces]
        for roster, forces, *_ in games
    ]
    seen = np.array([win - 0.5 + np.tanh(lead / 30) / 2 for win, lead in results])

    def misses(logs):
        weights = Weights(*np.exp(logs[1:]))
        a, b = np.array([[sum(m.strength(weights) for m in side) for side in s] for s in sides]).T
        return [*(np.tanh(np.exp(logs[0]) * np.log(a / b)) - seen), *(logs[1:] - np.log(WEIGHTS))]

    best = least_squares(misses, np.log([2, *WEIGHTS]))
    return Weights(*(float(f"{weight:.2g}") for weight in np.exp(best.x[1:])))


def fit(workers):
    games = list(games_to_fit())
    print(fitted(games, list(in_order(play, games, workers))))


def shares(name, roster, budgets, workers, games=GAMES):
    """For each pair of forces, the share of its games that the first wins. A draw counts half."""
    draws = (random.Random(f"{name}/{pair}") for pair in range(PAIRS))
    pairs = [[force(draw, roster, budget) for budget in budgets] for draw in draws]
    every = [(roster, pair, 2 + n, game) for n, pair in enumerate(pairs) for game in range(games)]
    wins = [win for win, _ in in_order(play, every, workers)]
    return [fmean(wins[start : start + games]) for start in range(0, len(wins), games)]


def check(workers):
    fair = repriced(SAMPLE_ROSTER)
    for name, roster in (("suggested", fair), ("listed", SAMPLE_ROSTER)):
        stronger = fmean(max(s, 1 - s) for s in shares(name, roster, (BUDGET, BUDGET), workers))
        print(f"At equal {name} prices the stronger side wins {percent(stronger)}.", flush=True)
    richer = shares("richer", fair, (BUDGET * 4 // 3, BUDGET), workers, GAMES // 2)
    most = sum(share > 0.5 for share in richer)
    print(f"With a third more points, a side wins most games in {most} pairs of {PAIRS}.")


if __name__ == "__main__":
    {"fit": fit, "check": check}[sys.argv[1]](int(sys.argv[2]) if sys.argv[2:] else cores())
