"""A coach for a scene in play. It supposes that the latest modifiers hold to the end."""

from functools import lru_cache

from flashpoint_engine.core.chance.zero_sum import TOLERANCE
from flashpoint_engine.core.words import figure, percent

from ..explain import mix_words
from ..rules import Action, ChallengeRules
from ..scene import Scene, Side, ending
from ..solver import best_play
from .record import Turn

_LEAST_SHOWN = 0.001


@lru_cache(maxsize=64)
def chances(rules: ChallengeRules, scene: Scene) -> tuple[float, float, float]:
    """That the party wins, draws and loses from here, under best play."""
    if end := ending(rules, scene):
        return (
            float(end.result == "party"),
            float(end.result == "draw"),
            float(end.result == "opposition"),
        )
    odds = best_play(rules, scene).odds()
    return odds.win, odds.draw, odds.loss


def given_away(rules: ChallengeRules, scene: Scene, side: Side, action: Action) -> float:
    """The score that `side` loses by this pick, against the other side's best mix."""
    scores = best_play(rules, scene).action_scores(side)
    best = max(scores.values()) if side == "party" else min(scores.values())
    loss = abs(best - scores[action])
    return loss if loss > TOLERANCE else 0.0


def outlook(rules: ChallengeRules, scene: Scene) -> str:
    win, draw, loss = map(percent, chances(rules, scene))
    return f"From here the party wins {win} of the time, draws {draw} and loses {loss}."


def verdict(rules: ChallengeRules, turn: Turn, side: Side) -> str:
    """What a side's pick was worth, whatever the dice then did."""
    action = getattr(turn.round, side).action
    loss = given_away(rules, turn.before, side, action)
    pick = f"The {side}'s {action.title()}"
    if not loss:
        return f"{pick} gave nothing away against best play."
    amount = figure(100 * loss, 1) if loss >= _LEAST_SHOWN else "under 0.1"
    mix = getattr(best_play(rules, turn.before), f"{side}_mix")
    return f"{pick} gave away {amount} in 100 against best play, which picks {mix_words(mix)}."
