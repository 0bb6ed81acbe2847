"""Flashpoint challenges: a dramatic scene played as a few simultaneous exchanges."""

from .exchange import Bonus, Check, Effect, Roll, bonus_options, judge, resolve, roll_check
from .questions import Challenge, ChallengeAnswer, Exchange, ExchangeAnswer
from .rules import ACTIONS, Action, ChallengeRules
from .scene import COSTS, SIDES, Cost, Ending, Scene, Side, apply, ending, open_scene
from .solver import BestPlay, best_play, score_of
from .tree import Odds

__all__ = [
    "ACTIONS",
    "COSTS",
    "SIDES",
    "Action",
    "BestPlay",
    "Bonus",
    "Challenge",
    "ChallengeAnswer",
    "ChallengeRules",
    "Check",
    "Cost",
    "Effect",
    "Ending",
    "Exchange",
    "ExchangeAnswer",
    "Odds",
    "Roll",
    "Scene",
    "Side",
    "apply",
    "best_play",
    "bonus_options",
    "ending",
    "judge",
    "open_scene",
    "resolve",
    "roll_check",
    "score_of",
]
