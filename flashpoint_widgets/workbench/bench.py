"""What is being compared, as the visitor's browser has stored it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from flashpoint_engine.comparison import Probe, Rosters, as_probe
from flashpoint_engine.core.errors import FlashpointError, InvalidInputError
from flashpoint_engine.core.model import on_screen, quote
from flashpoint_engine.edition import Edition
from flashpoint_engine.edition.differences import Difference, differences
from flashpoint_engine.questions import Question
from flashpoint_engine.rules import Rules
from flashpoint_engine.wargame.forces.roster import SAMPLE_ROSTER, Roster

from ..components import FOLDERS, spec_of
from ..components.book.page.reading import read
from ..runtime.questions import Asked, Calculation, read_stored
from ..runtime.served import served_book

KEYS = ("workbench.a", "house", "units", "workbench.questions", "workbench.units")
"""In localStorage, after "flashpoint."."""
A, B, UNITS, QUESTIONS, UNITS_A = KEYS


@dataclass(frozen=True)
class Bench:
    a: Edition = field(default_factory=Edition)
    b: Edition = field(default_factory=Edition)
    roster: Roster = SAMPLE_ROSTER
    """B's units."""
    against_roster: Roster = SAMPLE_ROSTER
    """A's."""
    questions: tuple[Asked, ...] = ()
    problems: Mapping[str, str] = field(default_factory=dict)
    """By the key of what could not be read."""
    own: Edition | None = None
    """The reader's rules and units, while a link's stand in for them as B."""
    game: str = ""
    """The only one that the visitor wants to hear of."""

    @property
    def games(self) -> tuple[str, ...]:
        return (self.game,) if self.game in self.b.games else self.b.games

    @cached_property
    def differences(self) -> tuple[Difference, ...]:
        a, b = replace(self.a, roster=self.against_roster), replace(self.b, roster=self.roster)
        return differences(a, b)

    @cached_property
    def probes(self) -> tuple[Probe, ...]:
        """The visitor's questions, in their order. A calculator's has each side's units."""
        a, b = replace(self.a, roster=self.rosters.a), replace(self.b, roster=self.roster)
        return tuple(
            replace(_calculated(each, b), in_a=_calculated(each, a))
            if isinstance(each, Calculation)
            else as_probe(each, position)
            for position, each in enumerate(self.questions, 1)
        )

    @property
    def units(self) -> dict[str, Any]:
        """Both rosters, as every comparison takes them."""
        return {"roster": self.roster, "against_roster": self.against_roster}

    @cached_property
    def rosters(self) -> Rosters:
        return Rosters.of(self.roster, self.against_roster)


def read_bench(
    a: str | None,
    b: str | None,
    units: str | None,
    questions: str | None,
    units_a: str | None = None,
    link: str | None = None,
) -> Bench:
    """From the stored texts. A part that cannot be read is reported and left out."""
    book = served_book()
    before, after = read(a, units_a, book=book), read(b, units, link, book)
    problems = {
        key: " ".join(f"{letter}: {problem}" for problem in side.problems)
        for key, letter, side in ((A, "A", before), (B, "B", after))
        if side.problems
    }
    asked: tuple[Asked, ...] = ()
    try:
        asked = _questions(questions)
    except FlashpointError as error:
        problems[QUESTIONS] = f"Your saved questions could not be opened: {on_screen(error)}."
    return Bench(
        a=before.own.without_units(),
        b=after.edition.without_units(),
        roster=after.edition.roster,
        against_roster=before.own.roster,
        questions=asked,
        problems=problems,
        own=after.own if after.own != after.edition else None,
    )


def _calculated(set_up: Calculation, side: Edition) -> Probe:
    spec = spec_of(set_up.widget)

    def pose(rules: Rules) -> Question:
        assert spec.question
        edition = replace(side, rules=rules).with_changes(set_up.switched)
        asked = spec.question(spec.inputs.read(set_up.inputs), edition)
        return replace(asked, name=set_up.name, changes=set_up.switched)

    return Probe(set_up.name, spec.game, pose, own=True)


def _questions(text: str | None) -> tuple[Asked, ...]:
    asked = read_stored(text)
    for each in asked:
        if isinstance(each, Calculation) and not (
            each.widget in FOLDERS and each.widget != "page" and spec_of(each.widget).question
        ):
            raise InvalidInputError(f"no calculator is called {quote(each.widget)}")
    return asked
