"""The Challenge System of Monstrous Mishaps: no dice, just two numbers compared."""

from .abilities import Abilities, Character, Derived, Primary, sample_abilities, sample_characters
from .actor import Actor
from .attempt import Attempt, AttemptAnswer
from .contest import Contest, ContestAnswer
from .rules import MishapsRules

__all__ = [
    "Abilities",
    "Actor",
    "Attempt",
    "AttemptAnswer",
    "Character",
    "Contest",
    "ContestAnswer",
    "Derived",
    "MishapsRules",
    "Primary",
    "sample_abilities",
    "sample_characters",
]
