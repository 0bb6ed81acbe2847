"""What a game's package tells the rest of the engine about itself. It is data, not a base class."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from .measures import Measure
from .model import Model


@dataclass(frozen=True)
class Game:
    key: str
    """Its package's name, which also begins its settings' keys and its drills' topics."""
    title: str
    """A word, as on a tab."""
    letter: str
    """What its rule numbers begin with."""
    questions: Mapping[str, type[Model]]
    """By the `kind` that a file of questions gives."""
    drills: Mapping[str, str]
    """For each chapter, the module of the package whose `DRILLS` has its questions."""


class StandardQuestion(NamedTuple):
    """A question of the impact report. A field may be a function of the game's rules."""

    name: str
    kind: str
    fields: Mapping[str, Any]


@dataclass(frozen=True)
class Standard:
    """How the impact report covers a game: the `STANDARD` of its package's `standard.py`."""

    questions: tuple[StandardQuestion, ...]
    """Enough that a change to any setting which bears on the odds shows."""
    headings: Mapping[str, str]
    """By kind of question, in the report's order."""
    measures: Mapping[str, tuple[Measure, ...]]
    """By kind of question, with the most telling first."""
    unmeasured: tuple[str, ...] = ()
    """Patterns for the keys of the settings whose effect no question can show."""


def posed(name: str, kind: str, **fields: Any) -> StandardQuestion:
    return StandardQuestion(name, kind, fields)


def from_rules(table: str, name: str) -> Callable[[Any], Any]:
    """A question's field that is one of the rules' own numbers."""
    return lambda rules: getattr(getattr(rules, table), name)
