"""Every number, table and switch of the Challenge System."""

from itertools import pairwise
from typing import Literal, Self

from pydantic import model_validator

from ..core.model import Model, Whole
from ..core.settings import number, switch, table

MOST_SCORE = 1000
"""The limit on any one Score or Advantage."""
MOST_GRIT = 100


class Levels(Model):
    """The lowest Score of each Level. Everything below Limited is Minimal."""

    limited: Whole = number("Limited", 2, MOST_SCORE, default=2)
    basic: Whole = number("Basic", 2, MOST_SCORE, default=4)
    advanced: Whole = number("Advanced", 2, MOST_SCORE, default=8)
    heroic: Whole = number("Heroic", 2, MOST_SCORE, default=16)
    epic: Whole = number("Epic", 2, MOST_SCORE, default=32)
    godlike: Whole = number("Godlike", 2, MOST_SCORE, default=64)

    @model_validator(mode="after")
    def _rise(self) -> Self:
        for (lower, start), (higher, next_start) in pairwise(self):
            if next_start <= start:
                raise ValueError(f"{higher} ({next_start}) must start above {lower} ({start})")
        return self


class PlayerScores(Model):
    lowest: Whole = number("Lowest", 1, MOST_SCORE, default=1)
    highest: Whole = number("Highest", 1, MOST_SCORE, default=15)

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.highest < self.lowest:
            raise ValueError(f"highest ({self.highest}) must be at least lowest ({self.lowest})")
        return self


class AdvantageSteps(Model):
    """The usual sizes of an Advantage. Any other whole number is accepted too."""

    first: Whole = number("First", 1, MOST_SCORE, default=1)
    second: Whole = number("Second", 1, MOST_SCORE, default=3)
    third: Whole = number("Third", 1, MOST_SCORE, default=5)
    fourth: Whole = number("Fourth", 1, MOST_SCORE, default=10)

    @property
    def sizes(self) -> tuple[int, ...]:
        return tuple(sorted({size for _, size in self}))


class Grit(Model):
    one_upshift: Whole = number("Price of one Upshift", 1, MOST_GRIT, default=1)
    two_upshifts: Whole = number("Price of two Upshifts", 1, MOST_GRIT, default=3)
    pool: Whole = number("Points in a full pool", 0, MOST_GRIT, default=6)

    @model_validator(mode="after")
    def _more_costs_more(self) -> Self:
        if self.two_upshifts <= self.one_upshift:
            raise ValueError(
                f"two_upshifts ({self.two_upshifts}) must cost more than "
                f"one_upshift ({self.one_upshift})"
            )
        return self

    @property
    def payments(self) -> tuple[int, int, int]:
        """What no Upshift, one and two cost: a payment's position is the Upshifts it buys."""
        return (0, self.one_upshift, self.two_upshifts)


class MishapsRules(Model):
    """The Challenge System of Monstrous Mishaps. With no arguments, the book's own rules."""

    budget: Whole = number(
        "Points for a new character's Primaries", 12, 12 * MOST_SCORE, default=54, rule="M1"
    )
    rounding: Literal["down", "up", "keep_halves"] = switch(
        "A half in a Derived Score",
        {"down": "round it down", "up": "round it up", "keep_halves": "keep the half"},
        default="down",
        rule="M2",
    )
    levels: Levels = table("Score at which a Level starts", default=Levels(), rule="M3")
    player_scores: PlayerScores = table(
        "A player character's Scores", default=PlayerScores(), rule="M4"
    )
    advantage_steps: AdvantageSteps = table(
        "Usual sizes of Advantage", default=AdvantageSteps(), rule="M6"
    )
    advantages: Literal["sum", "highest"] = switch(
        "With several Advantages",
        {"sum": "add them all", "highest": "only the highest counts"},
        default="sum",
        rule="M6",
    )
    upshift_multiplier: Whole = number("An Upshift multiplies by", 1, 10, default=2, rule="M7")
    downshift_multiplier: Whole = number("A Downshift multiplies by", 1, 10, default=2, rule="M7")
    grit: Grit = table("Grit", default=Grit(), rule="M8")
    contest_tie: Literal["initiator", "defender", "stalemate"] = switch(
        "A tied Contest",
        {
            "initiator": "the initiator wins",
            "defender": "the defender wins",
            "stalemate": "it is a stalemate",
        },
        default="initiator",
        rule="M10",
    )
