"""What is being compared, as the visitor's browser has stored it."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from flashpoint_engine.core.errors import FlashpointError, InvalidInputError
from flashpoint_engine.core.files import parse_json, within_limit
from flashpoint_engine.core.formats import Format
from flashpoint_engine.house_rules import HouseRules
from flashpoint_engine.questions import Question, read_questions
from flashpoint_engine.wargame.roster import SAMPLE_ROSTER, Roster

from ..page.reading import read
from ..shared import bundle
from .twin import HERE, Twin, in_panel

A, B, UNITS, QUESTIONS = KEYS = ("workbench.a", "house", "units", "workbench.questions")
"""In localStorage, after "flashpoint."."""
_FORMAT = Format("questions", 1)


@dataclass(frozen=True)
class Bench:
    a: HouseRules = field(default_factory=HouseRules)
    b: HouseRules = field(default_factory=HouseRules)
    roster: Roster = SAMPLE_ROSTER
    questions: tuple[Question, ...] = ()
    problems: Mapping[str, str] = field(default_factory=dict)
    """By the key of what could not be read."""


def read_bench(a: str | None, b: str | None, units: str | None, questions: str | None) -> Bench:
    """From the stored texts. A part that cannot be read is reported and left out."""
    parts = {A: read(a, None), B: read(b, None), UNITS: read(None, units)}
    problems = {key: problem for key, part in parts.items() for problem in part.problems}
    own: tuple[Question, ...] = ()
    try:
        own = _questions(parse_json(questions)) if questions else own
    except FlashpointError as error:
        problems[QUESTIONS] = f"Your saved questions could not be opened: {error}."
    return Bench(parts[A].own.house, parts[B].own.house, parts[UNITS].own.roster, own, problems)


def stored_questions(questions: list[Question]) -> dict[str, Any]:
    return _FORMAT.labelled({"questions": [question.to_json() for question in questions]})


def _questions(data: object) -> tuple[Question, ...]:
    match _FORMAT.opened(data):
        case {"questions": list(entries)}:
            return tuple(read_questions(entries))
    raise InvalidInputError("they are damaged")


class Memory(Twin):
    """The one way in for rules, units and questions, whichever editor or tab changed them."""

    _esm = in_panel(bundle.script(HERE / "memory.js"))

    def __init__(self, on_change: Callable[[Bench], None]) -> None:
        super().__init__({"keys": KEYS})
        self._on_change = on_change
        self._writes = 0
        self._bench = Bench()

    def write(self, key: str, data: object) -> None:
        # The count makes a repeated write a change of view.
        self._writes += 1
        text = json.dumps(data, separators=(",", ":"), ensure_ascii=False)
        within_limit(text.encode())
        aside = key in self._bench.problems
        self.draw({"keys": KEYS, "key": key, "text": text, "aside": aside, "count": self._writes})

    def receive(self, message: Any) -> None:
        self._bench = read_bench(*message)
        self._on_change(self._bench)
