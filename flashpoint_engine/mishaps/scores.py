"""Derived Scores (M2) and Levels (M3)."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor

from ..core.steps import Step
from .rules import MishapsRules

_ROUGHLY = {
    "minimal": "what any healthy adult can do",
    "limited": "a knack, or a weekend hobby",
    "basic": "good enough to do for a living",
    "advanced": "the most that people can do reliably",
    "heroic": "the feats of a masked vigilante",
    "epic": "the feats of a superhuman",
    "godlike": "things that cannot be done",
}


@dataclass(frozen=True)
class Level:
    """A band of Scores. The top Level has no `highest`."""

    key: str
    lowest: int
    highest: int | None

    @property
    def name(self) -> str:
        return self.key.capitalize()

    @property
    def roughly(self) -> str:
        return _ROUGHLY[self.key]

    @property
    def span(self) -> str:
        """The band as a table gives it: "4–7"."""
        if self.highest is None:
            return f"{self.lowest} and up"
        return str(self.lowest) if self.lowest == self.highest else f"{self.lowest}–{self.highest}"


def levels(rules: MishapsRules) -> tuple[Level, ...]:
    """All the Levels, lowest first."""
    starts = {"minimal": 1, **dict(rules.levels)}
    ends = [*(start - 1 for _, start in rules.levels), None]
    return tuple(Level(*start, end) for start, end in zip(starts.items(), ends, strict=True))


def level_of(rules: MishapsRules, score: Fraction | int) -> Level:
    """The Level of a Score, a total or a Challenge Score."""
    return next(band for band in levels(rules) if band.highest is None or score < band.highest + 1)


def derived_score(rules: MishapsRules, first: int, second: int) -> tuple[Fraction, Step]:
    """The Score that comes from two Primary Scores, and how."""
    mean = Fraction(first + second, 2)
    ways = {"down": Fraction(floor(mean)), "up": Fraction(ceil(mean)), "keep_halves": mean}
    rounded = ways[rules.rounding]
    text = f"The Derived Score is the mean of {first} and {second}, which is {written(mean)}"
    if rounded != mean:
        text += f", rounded {rules.rounding} to {rounded}"
    return rounded, Step("M2", text + ".")


def written(score: Fraction | int) -> str:
    """A whole number or a half, exactly, however large: "1,024" or "7½"."""
    whole = floor(score)
    return f"{whole:,}" + ("" if whole == score else "½")
