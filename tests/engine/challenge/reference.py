"""The slow, obvious solver: backward induction with one SciPy LP for each reachable state."""

from collections import Counter
from functools import cache
from itertools import product

import numpy as np
from scipy.optimize import linprog

from flashpoint_engine.challenge import ACTIONS, bonus_options, judge, resolve


def lp_value(game):
    """The most that the row player can guarantee."""
    result = linprog(
        [0, 0, 0, -1],
        A_ub=np.c_[-np.asarray(game).T, np.ones(3)],
        b_ub=np.zeros(3),
        A_eq=[[1, 1, 1, 0]],
        b_eq=[1],
        bounds=[(0, None)] * 3 + [(None, None)],
    )
    return -result.fun


def slow_score(rules, scene):
    """The party's score under best play."""
    faces = range(1, rules.check_die + 1)
    checks = Counter(
        judge(rules, ours + scene.party_modifier, theirs + scene.opposition_modifier)
        for ours, theirs in product(faces, faces)
    )
    effects = {
        (a, b, check): [
            resolve(rules, a, b, check, bonus)
            for bonus in bonus_options(rules, a, b, check) or [None]
        ]
        for a, b, check in product(ACTIONS, ACTIONS, checks)
    }

    def held(disposition, start):
        return max(0, min(disposition, start) if rules.healing == "capped" else disposition)

    @cache
    def value(party, opposition, rounds):
        if 0 in (party, opposition, rounds):
            level = {"draw": 0.5, "party": 1, "opposition": 0}[rules.level_finish]
            return level if party == opposition else float(party > opposition)

        def after(a, b, check):
            return (max if check.winner == "party" else min)(
                value(
                    held(party + effect.party_change, scene.party_start),
                    held(opposition + effect.opposition_change, scene.opposition_start),
                    rounds - 1,
                )
                for effect in effects[a, b, check]
            )

        def payoff(a, b):
            return sum(n * after(a, b, check) for check, n in checks.items()) / checks.total()

        return lp_value([[payoff(a, b) for b in ACTIONS] for a in ACTIONS])

    return value(scene.party, scene.opposition, scene.rounds_left)
