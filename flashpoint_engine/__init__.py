"""The rules of the three games, with exact odds.

The names listed here are the public API. Subpackages are the book's own workings.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .challenge import Challenge, Exchange
from .core.answer import Answer
from .core.errors import FlashpointError, IllegalActionError, InvalidInputError
from .core.steps import Step
from .edition import Edition
from .edition import Edition as HouseRules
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
from .wargame.forces.sheets import load_roster
from .wargame.sight.question import Sight
from .wargame.traits.trait import Trait

if TYPE_CHECKING:
    from .comparison import compare
    from .simulation import Simulation, simulate
    from .wargame.battle import Scenario
else:
    _LATER = {
        "compare": ".comparison",
        "simulate": ".simulation",
        "Simulation": ".simulation",
        "Scenario": ".wargame.battle",
    }

    def __getattr__(name):
        # On first use, so that a chapter does not wait for it.
        if name not in _LATER:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_LATER[name], __name__), name)

    def __dir__():
        return __all__


__all__ = [
    "Actor",
    "Answer",
    "Armour",
    "Attempt",
    "Challenge",
    "Contest",
    "Edition",
    "Exchange",
    "Fighter",
    "FlashpointError",
    "HouseRules",
    "IllegalActionError",
    "InvalidInputError",
    "Melee",
    "Morale",
    "Question",
    "Scenario",
    "Shooter",
    "Shooting",
    "Sight",
    "Simulation",
    "Squad",
    "Step",
    "Suppression",
    "Trait",
    "Vehicle",
    "VehicleShooting",
    "Weapon",
    "ask",
    "compare",
    "load_questions",
    "load_roster",
    "simulate",
]
