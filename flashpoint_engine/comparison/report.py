"""The impact report: what moved between rules A and rules B, and what did not."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..core.errors import InvalidInputError, located
from ..core.settings import Setting, Value
from ..core.words import counted
from ..edition import Edition, as_edition
from ..house_rules import differences, value_of
from ..questions import MOST_QUESTIONS
from ..rules import book_settings
from ..wargame.forces.roster import Roster
from .alerts import Alert, alerts
from .probes import (
    AnyRules,
    Impact,
    Progress,
    as_probe,
    impact_of,
    rank,
    standard_questions,
    tracked,
)
from .rosters import Rosters, UnitChange
from .standard import is_measured
from .unit_questions import unit_questions

FORMAT = 1


@dataclass(frozen=True)
class Change:
    """A setting at which A and B differ."""

    setting: Setting
    a: Value
    b: Value

    @property
    def measured(self) -> bool:
        return is_measured(self.setting.key)

    @property
    def words(self) -> tuple[str, str]:
        return self.setting.words(self.a), self.setting.words(self.b)


@dataclass(frozen=True)
class Report:
    """What rules B do to the odds, set beside rules A."""

    a: Edition
    b: Edition
    impacts: tuple[Impact, ...]
    """Every question, in the order asked: the designer's own, the changed units', the standard."""
    alerts: tuple[Alert, ...]
    rosters: Rosters

    @property
    def names(self) -> tuple[str, str]:
        a, b = (
            side.name or (f"House rules {letter}" if side.changes else "The book's rules")
            for letter, side in (("A", self.a), ("B", self.b))
        )
        return a, f"{b}, with changed units" if self.unit_changes and not self.b.name else b

    @cached_property
    def changes(self) -> tuple[Change, ...]:
        return tuple(
            Change(book_settings()[key], value_of(self.a.rules, key), value)
            for key, value in differences(self.b.rules, self.a.rules).items()
        )

    @property
    def unit_changes(self) -> tuple[UnitChange, ...]:
        return self.rosters.changes

    @property
    def change_count(self) -> int:
        """Of settings and of units together."""
        return len(self.changes) + len(self.unit_changes)

    @property
    def unmeasured(self) -> tuple[Change, ...]:
        """The changes whose effect no question can show, such as those to movement."""
        return tuple(change for change in self.changes if not change.measured)

    @cached_property
    def moved(self) -> tuple[Impact, ...]:
        """What moved most comes first."""
        moved = (impact for impact in self.impacts if impact.possible and impact.moved)
        return tuple(sorted(moved, key=lambda impact: rank(impact.biggest), reverse=True))

    @property
    def unmoved(self) -> tuple[Impact, ...]:
        return tuple(impact for impact in self.impacts if impact.possible and not impact.moved)

    @property
    def impossible(self) -> tuple[Impact, ...]:
        """The questions that one side, or both, cannot answer."""
        return tuple(impact for impact in self.impacts if not impact.possible)

    @property
    def summary(self) -> str:
        if not self.change_count:
            new = self.rosters.new_words
            return f"No rule differs. {new}" if new else "The two sets of rules are the same."
        moved = len(self.moved) or "none"
        text = (
            f"{counted(self.change_count, 'change')} moved {moved} of "
            f"{counted(len(self.impacts), 'question')}."
        )
        if self.impossible:
            text += f" {len(self.impossible)} cannot be answered under both sets of rules."
        if self.moved:
            top = self.moved[0]
            a, b, _ = top.biggest.words
            text += (
                f" The biggest move is in “{top.name}”: {top.biggest.measure.label}, {a} to {b}."
            )
        return text

    def to_json(self) -> dict[str, Any]:
        """Plain data. Chances are floats from 0 to 1."""
        return {
            "format": FORMAT,
            "a": self.a.to_json(),
            "b": self.b.to_json(),
            "summary": self.summary,
            "changes": [
                {
                    "key": c.setting.key,
                    "rule": c.setting.rule,
                    "a": c.a,
                    "b": c.b,
                    "measured": c.measured,
                }
                for c in self.changes
            ],
            "unit_changes": [vars(c) | {"measured": c.measured} for c in self.unit_changes],
            "new_profiles": list(self.rosters.new),
            "moved": [_entry(impact) for impact in self.moved],
            "unmoved": [_entry(impact) for impact in self.unmoved],
            "impossible": [_entry(impact) for impact in self.impossible],
            "alerts": [vars(alert).copy() for alert in self.alerts],
        }

    def __str__(self) -> str:
        return self.summary

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(self.summary)


def _entry(impact: Impact) -> dict[str, Any]:
    return {
        "name": impact.name,
        "game": impact.game,
        "own": impact.own,
        "a": impact.a.to_json(),
        "b": impact.b.to_json(),
        "measures": {
            s.measure.key: {"a": s.a, "b": s.b, "difference": s.difference} for s in impact.shifts
        },
    }


def compare(
    house: AnyRules,
    against: AnyRules | None = None,
    *,
    questions: Iterable[object] = (),
    roster: Roster | None = None,
    against_roster: Roster | None = None,
    progress: Progress | None = None,
) -> Report:
    """What `house` (B) does to the odds, set beside `against` (A).

    `questions` are asked as well as the standard ones. `roster` joins B's units, and
    `against_roster` A's. A borrows the units that only B has.

    `progress` is called with the work done and the total. Raises InvalidInputError for rules or
    questions that make no sense.

    >>> report = compare(HouseRules.read({"wargame.morale_dice": "d12"}))
    >>> "Morale" in str(report.to_json())
    True
    """
    a, b = as_edition(against), as_edition(house)
    rosters = Rosters.of(b.with_units(roster).roster, a.with_units(against_roster).roster)
    own = []
    for position, question in enumerate(questions, 1):
        if position > MOST_QUESTIONS:
            raise InvalidInputError(f"questions: give {MOST_QUESTIONS} at most")
        with located(f"question {position}"):
            own.append(as_probe(question, position))
    probes = [*own, *unit_questions(rosters), *standard_questions()]

    # The questions are the first half of the work, and the alerts the second.
    def half(first: int) -> Progress | None:
        return progress and (lambda done, total: progress(first + 50 * done // total, 100))

    impacts = tuple(impact_of(probe, a, b) for probe in tracked(probes, half(0)))
    found = alerts(a, b, rosters.b, against_roster=against_roster, progress=half(50))
    return Report(a, b, impacts, found, rosters)
