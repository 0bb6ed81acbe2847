"""What is being compared, as the visitor's browser has stored it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from flashpoint_engine.comparison import Rosters
from flashpoint_engine.core.errors import FlashpointError, InvalidInputError
from flashpoint_engine.core.files.formats import Format
from flashpoint_engine.core.files.reading import parse_json
from flashpoint_engine.core.model import on_screen
from flashpoint_engine.edition import Edition
from flashpoint_engine.questions import Question, read_questions
from flashpoint_engine.wargame.forces.roster import SAMPLE_ROSTER, Roster

from ..components.book.page.reading import read
from ..runtime.served import served_book

KEYS = ("workbench.a", "house", "units", "workbench.questions", "workbench.units")
"""In localStorage, after "flashpoint."."""
A, B, UNITS, QUESTIONS, UNITS_A = KEYS
_FORMAT = Format("questions", 1)


@dataclass(frozen=True)
class Bench:
    a: Edition = field(default_factory=Edition)
    b: Edition = field(default_factory=Edition)
    roster: Roster = SAMPLE_ROSTER
    """B's units."""
    against_roster: Roster = SAMPLE_ROSTER
    """A's."""
    questions: tuple[Question, ...] = ()
    problems: Mapping[str, str] = field(default_factory=dict)
    """By the key of what could not be read."""
    own: Edition | None = None
    """The reader's rules and units, while a link's stand in for them as B."""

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
    asked: tuple[Question, ...] = ()
    try:
        asked = _questions(parse_json(questions)) if questions else asked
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


def stored_questions(questions: list[Question]) -> dict[str, Any]:
    return _FORMAT.labelled({"questions": [question.to_json() for question in questions]})


def _questions(data: object) -> tuple[Question, ...]:
    match _FORMAT.opened(data):
        case {"questions": list(entries)}:
            return tuple(read_questions(entries))
    raise InvalidInputError("they are damaged")
