"""Scenes that the party wins about as often as the GM wants, found by the engine's tuner."""

from functools import lru_cache
from typing import Any

from flashpoint_engine.challenge import Challenge, ChallengeRules
from flashpoint_engine.challenge.play.record import MOST_MODIFIER
from flashpoint_engine.core.words import counted, percent, signed
from flashpoint_engine.rules import Rules

from .inputs import Aim

_REACH = 7
"""How far the opposition's modifier is tried to each side of the party's."""
_LONGEST = 6
_NEAR = 0.05
_AS_GOOD = 0.02


@lru_cache(maxsize=16)
def suggestions(rules: ChallengeRules, aim: Aim) -> tuple[str, tuple[dict[str, Any], ...]]:
    """A sentence, and a scene for each rating that comes near, in a spread of lengths."""
    # It brings in all three games, which a page that only plays does not need.
    from flashpoint_engine.comparison.tuner import tune

    names = {value: name for name, value in reversed(list(rules.ratings))}
    fewest, most = rules.usual_rounds.fewest, rules.usual_rounds.most
    lengths = sorted({min(n, _LONGEST) for n in (fewest, (fewest + most) // 2, most)})
    around = range(aim.modifier - _REACH, aim.modifier + _REACH + 1)
    question = Challenge(
        pcs=aim.pcs,
        rating=0,
        rounds=lengths[0],
        party_modifier=aim.modifier,
        opposition_modifier=aim.modifier,
    )
    vary = {
        "rating": sorted(names),
        "rounds": lengths,
        "opposition_modifier": [n for n in around if abs(n) <= MOST_MODIFIER],
    }
    trials = tune(question, "win", aim.percent / 100, vary, Rules(challenge=rules)).trials
    near = [trial for trial in trials if abs(trial.miss) <= _NEAR]
    rows, used = [], list[int]()
    for rating in sorted(names):
        fitting = [trial for trial in near or trials[:1] if trial.values["rating"] == rating]
        if not fitting:
            continue
        close = [trial for trial in fitting if abs(trial.miss) <= _AS_GOOD] or fitting[:1]
        trial = min(close, key=lambda trial: used.count(int(trial.values["rounds"])))
        rounds, modifier = int(trial.values["rounds"]), int(trial.values["opposition_modifier"])
        used.append(rounds)
        rows.append(
            {
                "chance": percent(trial.result),
                "title": f"{names[rating].title()}, {counted(rounds, 'round')}",
                "text": f"The opposition rolls at {signed(modifier)}",
                "setup": {
                    "pcs": aim.pcs,
                    "rating": names[rating],
                    "rounds": rounds,
                    "party_modifier": aim.modifier,
                    "opposition_modifier": modifier,
                },
            }
        )
    if near:
        return f"The party wins these about {aim.percent}% of the time.", tuple(rows)
    return f"Nothing tried comes near {aim.percent}%. This is the closest.", tuple(rows)
