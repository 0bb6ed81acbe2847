"""The impact report: what moved between rules A and rules B, and what did not."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from .. import house_rules
from ..core.errors import InvalidInputError, located
from ..core.model import quote, suggest
from ..core.settings import Setting, Value
from ..core.words import counted
from ..edition import Edition, as_edition
from ..edition.differences import Difference, News, differences
from ..games import GAMES
from ..house_rules import value_of
from ..questions import MOST_QUESTIONS
from ..rules import book_settings
from ..simulation import check_run
from ..wargame.forces.roster import Roster
from .alerts import Alert, alerts
from .effects import with_effects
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
from .trait_questions import trait_questions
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
    differences: tuple[Difference, ...]
    """Every setting, text, trait, unit, weapon, price and scenario, each with its `effect`."""

    @property
    def names(self) -> tuple[str, str]:
        a, b = (
            (side.name and side.title) or (f"House rules {x}" if side.count else "The book's rules")
            for x, side in (("A", self.a), ("B", self.b))
        )
        return a, f"{b}, with changed units" if self.unit_changes and not self.b.name else b

    @cached_property
    def changes(self) -> tuple[Change, ...]:
        return tuple(
            Change(book_settings()[key], value_of(self.a.rules, key), value)
            for key, value in house_rules.differences(self.b.rules, self.a.rules).items()
        )

    @property
    def unit_changes(self) -> tuple[UnitChange, ...]:
        return self.rosters.changes

    @property
    def change_count(self) -> int:
        return len(self.differences)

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
        if all(d.table and d.status == "added" for d in self.differences):
            new = f"No rule differs. {self.rosters.new_words}".strip()
            return new if self.differences else "The two sets of rules are the same."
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
            "differences": [difference.to_json() for difference in self.differences],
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
    games: Collection[str] | None = None,
    battles: int = 0,
    progress: Progress | None = None,
) -> Report:
    """What `house` (B) does to the odds, set beside `against` (A).

    `questions` are asked as well as the standard ones. `roster` joins B's units, and
    `against_roster` A's. A borrows the units that only B has. The report covers `games`, or else
    B's. `battles` is how many simulated games a new or changed scenario gets under each side.

    `progress` is called with the work done and the total. Raises InvalidInputError for rules,
    questions or games that make no sense.

    >>> report = compare(Edition.read({"wargame.turns": 5}), games=["wargame"])
    >>> [(each.title, each.a, each.b) for each in report.differences]
    [('Turns in a game', '8', '5')]
    """
    a, b = as_edition(against).with_units(against_roster), as_edition(house).with_units(roster)
    games = games or b.games
    for game in set(games) - GAMES.keys():
        raise InvalidInputError(f"games: none is called {quote(game)}; {suggest(game, GAMES)}")
    check_run(battles or 1, 0)
    rosters = Rosters.of(b.roster, a.roster)
    own = []
    for position, question in enumerate(questions, 1):
        if position > MOST_QUESTIONS:
            raise InvalidInputError(f"questions: give {MOST_QUESTIONS} at most")
        with located(f"question {position}"):
            own.append(as_probe(question, position))
    standard = [probe for probe in standard_questions() if probe.game in games]
    found = [each for each in differences(a, b) if each.game in (None, *games)]
    traits = (each.key.casefold() for each in found if each.kind == "trait")
    about_traits = {p.name: p for name in traits for p in trait_questions(a, b, name)}.values()
    about_units = unit_questions(rosters) if "wargame" in games else ()
    probes = [*own, *about_traits, *about_units, *standard]

    def third(number: int) -> Progress | None:
        return progress and (lambda done, total: progress(100 * number + 100 * done // total, 300))

    impacts = tuple(impact_of(probe, a, b) for probe in tracked(probes, third(0)))
    measured = tuple(with_effects(found, a, b, [*own, *standard], battles, third(1)))
    raised = alerts(a, b, b.roster, against_roster=a.roster, games=games, progress=third(2))
    return Report(a, b, impacts, raised, rosters, measured)


def with_news(edition: Edition, earlier: Edition, *, battles: int = 0) -> Edition:
    """`edition`, ready to publish with a "What's new" chapter and marks on what has changed."""
    found = compare(edition, earlier, battles=battles).differences
    since = f"release {earlier.release}" if earlier.release else "the last release"
    if earlier.name and earlier.storage_id != edition.storage_id:
        since = earlier.title
    return replace(edition, news=News(since, found))
