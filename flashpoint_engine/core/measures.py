"""The figures that can be read from an answer, and how they are written."""

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from math import nextafter
from operator import attrgetter
from typing import Any, Literal

from .words import figure, percent, rounded

Reading = float | str
Unit = Literal["chance", "number", "word"]

NOISE = 1e-9
"""Best play is solved in floats, so a difference smaller than this is no difference."""


@dataclass(frozen=True)
class Measure:
    """One figure of an answer. A chance runs from 0 to 1."""

    key: str
    label: str
    unit: Unit
    get: Callable[[Any], object] = field(repr=False, compare=False)
    headline: bool = False
    """Whether it is the odds of an outcome. These are ranked ahead of the detail behind them."""
    out_of: Callable[[Any], int] = field(default=lambda _: 1, repr=False, compare=False)
    """The most that a headline figure can be, given the situation."""

    def read(self, answer: object) -> Reading | None:
        value = self.get(answer)
        if value is None or isinstance(value, str):
            return value
        if isinstance(value, bool):
            return float(value) if self.unit == "chance" else "yes" if value else "no"
        assert isinstance(value, int | float | Fraction)
        if self.unit == "chance" and 0 < value < 1:
            # Rounding must not turn a near-certainty into a certainty.
            return min(max(float(value), nextafter(0, 1)), nextafter(1, 0))
        return float(value)

    def words(self, value: Reading | None) -> str:
        if value is None or isinstance(value, str):
            return value or "—"
        if self.unit == "chance":
            return percent(value)
        return rounded(value)

    def difference_words(self, difference: float | None) -> str:
        """Such as "+3.2 points" for a chance, and "−0.25" for a number."""
        if not difference:
            return "—" if difference is None else "0"
        sign, size = "+" if difference > 0 else "−", abs(difference)
        if self.unit != "chance":
            return sign + self.words(size)
        points = figure(size * 100, 1) if size >= 0.001 else rounded(size * 100)
        return f"{sign}{points} {'point' if points == '1' else 'points'}"


def difference(a: Reading | None, b: Reading | None) -> float | None:
    """B minus A, if both are numbers."""
    if isinstance(a, float) and isinstance(b, float):
        return b - a if abs(b - a) > NOISE else 0.0
    return None


def headline_chance(key: str, label: str) -> Measure:
    return Measure(key, label, "chance", attrgetter(key), headline=True)


def detail(key: str, label: str, unit: Unit = "number") -> Measure:
    return Measure(key, label, unit, attrgetter(key))
