"""The figures that can be read from each kind of answer, and how they are written."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from math import nextafter
from operator import attrgetter
from typing import Any, Literal

from ..challenge import ACTIONS, COSTS
from ..core.chance.trials import average
from ..core.errors import InvalidInputError
from ..core.model import quote, suggest
from ..core.words import figure, percent, rounded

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


def _odds(key: str, label: str) -> Measure:
    return Measure(key, label, "chance", attrgetter(key), headline=True)


def _detail(key: str, label: str, unit: Unit = "number") -> Measure:
    return Measure(key, label, unit, attrgetter(key))


def _losses(key: str, label: str, side: str) -> Measure:
    models = attrgetter(f"{side}.models")
    return Measure(key, label, "number", lambda a: average(getattr(a, key)), True, models)


def _entry(table: str, name: str, label: str) -> Measure:
    def get(answer: object) -> object:
        entries = getattr(answer, table)
        return None if entries is None else entries.get(name, 0)

    return Measure(f"{table}.{name}", label, "chance", get)


def _cheapest_grit(answer: Any) -> str:
    return "none is enough" if answer.cheapest_grit is None else str(answer.cheapest_grit)


MEASURES: Mapping[str, tuple[Measure, ...]] = {
    "exchange": (
        _detail("party_change", "Change to the party"),
        _detail("opposition_change", "Change to the opposition"),
    ),
    "challenge": (
        _odds("win", "Party wins"),
        _odds("draw", "Draw"),
        _odds("loss", "Party loses"),
        _detail("score", "Party's score (a draw counts half)", "chance"),
        *(_entry("party_costs", c, f"Party wins at {c.title()} cost") for c in COSTS),
        *(_entry("party_mix", a, f"Party should open with {a.title()}") for a in ACTIONS),
    ),
    "attempt": (
        Measure("success", "Succeeds", "word", attrgetter("success"), headline=True),
        _detail("total", "Total"),
        _detail("needed", "Total needed"),
        Measure("level", "Level of the total", "word", lambda a: a.level.title()),
        Measure("cheapest_grit", "Least Grit that succeeds", "word", _cheapest_grit),
    ),
    "contest": (
        Measure("winner", "Winner", "word", attrgetter("winner"), headline=True),
        _detail("initiator_total", "Initiator's total"),
        _detail("defender_total", "Defender's total"),
    ),
    "shooting": (
        _losses("casualties", "Average casualties", "target"),
        _odds("retreat", "Target retreats"),
    ),
    "suppression": (_odds("suppressed", "Target is suppressed"),),
    "vehicle": (
        _odds("wrecked", "Wrecked"),
        _odds("immobilised", "Immobilised"),
        Measure("unharmed", "Unharmed", "chance", attrgetter("detail.unharmed"), headline=True),
    ),
    "melee": (
        _losses("defender_casualties", "Average defenders lost", "defender"),
        _losses("attacker_casualties", "Average attackers lost", "attacker"),
        _odds("defender_retreats", "Defenders retreat"),
        _odds("attacker_retreats", "Attackers retreat"),
    ),
    "morale": (_odds("holds", "Holds"),),
    "sight": (
        Measure("visible", "In sight", "word", attrgetter("visible"), headline=True),
        Measure("cover", "Cover", "word", attrgetter("cover"), headline=True),
    ),
}
"""By kind of question, with the most telling first."""


def measure_of(kind: str, key: str) -> Measure:
    known = {measure.key: measure for measure in MEASURES[kind]}
    if key not in known:
        raise InvalidInputError(
            f"measure: a {kind} question has no {quote(key)}; {suggest(key, known)}"
        )
    return known[key]
