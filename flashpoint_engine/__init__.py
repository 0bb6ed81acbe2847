"""The rules of the three games, with exact odds.

The names listed here are the public API. Subpackages are the book's own workings.
"""

from .challenge import Challenge, Exchange
from .core.answer import Answer
from .core.errors import FlashpointError, IllegalActionError, InvalidInputError
from .core.steps import Step
from .house_rules import HouseRules
from .mishaps import Actor, Attempt, Contest
from .questions import Question, ask, load_questions
from .wargame import (
    Armour,
    Fighter,
    Melee,
    Morale,
    Shooter,
    Shooting,
    Squad,
    Suppression,
    Vehicle,
    VehicleShooting,
    Weapon,
)
from .wargame.sheets import load_roster
from .wargame.sight import Sight

__all__ = [
    "Actor",
    "Answer",
    "Armour",
    "Attempt",
    "Challenge",
    "Contest",
    "Exchange",
    "Fighter",
    "FlashpointError",
    "HouseRules",
    "IllegalActionError",
    "InvalidInputError",
    "Melee",
    "Morale",
    "Question",
    "Shooter",
    "Shooting",
    "Sight",
    "Squad",
    "Step",
    "Suppression",
    "Vehicle",
    "VehicleShooting",
    "Weapon",
    "ask",
    "load_questions",
    "load_roster",
]
