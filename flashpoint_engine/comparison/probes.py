"""One question put to two sets of rules."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any, TypeVar

from ..core.answer import Answer
from ..core.errors import FlashpointError
from ..core.game import StandardQuestion
from ..core.measures import Measure, Reading, difference
from ..edition import Edition
from ..questions import KINDS, Question, ask
from ..rules import Rules
from .standard import MEASURES, STANDARDS

Progress = Callable[[int, int], object]
"""Called with the pieces of work done and their total. An error raised in it stops the work."""
AnyRules = Edition | Rules
_Item = TypeVar("_Item")


def plain(rules: AnyRules) -> Rules:
    return rules.rules if isinstance(rules, Edition) else rules


def tracked(items: Sequence[_Item], progress: Progress | None) -> Iterator[_Item]:
    for done, item in enumerate(items, 1):
        yield item
        if progress:
            progress(done, len(items))


@dataclass(frozen=True)
class Probe:
    """A named question whose numbers may come from the rules, as "a severe scene" does."""

    name: str
    game: str
    pose: Callable[[Rules], Question] = field(repr=False)
    own: bool = False
    """Whether it is the designer's, and not one of the standard set."""
    in_a: "Probe | None" = field(default=None, repr=False)
    """The same question with A's units, where they are not B's."""


def _standard_probe(name: str, kind: str, fields: Mapping[str, Any]) -> Probe:
    game = KINDS[kind][0]

    def pose(rules: Rules) -> Question:
        own = getattr(rules, game)
        given = {key: value(own) if callable(value) else value for key, value in fields.items()}
        return Question.read({"kind": kind, "name": name, **given})

    return Probe(name, game, pose)


@cache
def standard_questions() -> tuple[Probe, ...]:
    """Every game's questions, each with a name of its own."""
    return tuple(as_probe(question) for game in STANDARDS for question in game.questions)


def as_probe(question: object, position: int = 1) -> Probe:
    """From a `Probe`, a `StandardQuestion`, or anything that `ask` takes."""
    if isinstance(question, Probe):
        return question
    if isinstance(question, StandardQuestion):
        return _standard_probe(*question)
    if isinstance(question, dict):
        question = Question.read(question)
    posed = question if isinstance(question, Question) else Question(question)
    name = posed.name or f"Your question {position} ({posed.kind})"
    return Probe(name, posed.game, lambda _: posed, own=True)


@dataclass(frozen=True)
class Outcome:
    """A question's answer under one set of rules, or the `problem` that rules it out."""

    question: Question | None
    answer: Answer | None
    problem: str = ""

    @property
    def summary(self) -> str:
        return self.answer.summary if self.answer else f"Not possible: {self.problem}."

    def read(self, measure: Measure) -> Reading | None:
        return measure.read(self.answer) if self.answer else None

    def to_json(self) -> dict[str, Any]:
        return {
            "question": self.question.to_json() if self.question else None,
            "summary": self.summary,
            "problem": self.problem or None,
        }


def outcome_of(probe: Probe, rules: Rules) -> Outcome:
    question = None
    try:
        question = probe.pose(rules)
        return Outcome(question, ask(question, rules))
    except FlashpointError as error:
        return Outcome(question, None, str(error))


@dataclass(frozen=True)
class Shift:
    """One measure of a question, under A and under B."""

    measure: Measure
    a: Reading | None
    b: Reading | None
    out_of: int = 1

    @property
    def difference(self) -> float | None:
        return difference(self.a, self.b)

    @property
    def moved(self) -> bool:
        return self.a != self.b if self.difference is None else self.difference != 0

    @property
    def size(self) -> float:
        """From 0 to 1: the change in a chance, in casualties for each model, or else in ratio."""
        if not (isinstance(self.a, float) and isinstance(self.b, float)):
            return float(self.moved)
        bounded = self.measure.headline or self.measure.unit == "chance"
        whole = self.out_of if bounded else max(abs(self.a) + abs(self.b), 1)
        return abs(self.difference or 0) / whole

    @property
    def words(self) -> tuple[str, str, str]:
        """A, B and the change, as a reader would say them."""
        measure = self.measure
        change = measure.difference_words(self.difference)
        if self.difference is None and self.moved:
            change = "changed"
        return measure.words(self.a), measure.words(self.b), change


@dataclass(frozen=True)
class Impact:
    """What a change of rules does to one question. `a` and `b` hold the answers and steps."""

    name: str
    game: str
    a: Outcome
    b: Outcome
    own: bool = False

    @cached_property
    def shifts(self) -> tuple[Shift, ...]:
        """Every measure that either side can give."""
        asked = [side.question for side in (self.a, self.b) if side.question]
        if not asked:
            return ()
        shifts = (
            Shift(m, self.a.read(m), self.b.read(m), max(m.out_of(q.situation) for q in asked))
            for m in MEASURES[asked[0].kind]
        )
        return tuple(shift for shift in shifts if (shift.a, shift.b) != (None, None))

    @property
    def possible(self) -> bool:
        """Whether both sides can answer it."""
        return bool(self.a.answer and self.b.answer)

    @property
    def moved(self) -> bool:
        return any(shift.moved for shift in self.shifts)

    @property
    def biggest(self) -> Shift:
        """The measure that moved most, with outcomes ahead of detail. Needs an answer."""
        return max(self.shifts, key=rank)


def rank(shift: Shift) -> tuple[bool, float]:
    # Rounded, so that of two measures which mirror each other the first is always picked.
    return shift.moved and shift.measure.headline, round(shift.size, 9)


def impact_of(question: object, a: AnyRules, b: AnyRules) -> Impact:
    """Put one question, or one `Probe`, to both sets of rules."""
    probe, a, b = as_probe(question), plain(a), plain(b)
    first = outcome_of(probe.in_a or probe, a)
    alike = not probe.in_a and getattr(a, probe.game) == getattr(b, probe.game)
    second = first if alike else outcome_of(probe, b)
    if first.question and second.question and first.question.kind != second.question.kind:
        first = Outcome(None, None, "the target is a vehicle in only one of A and B")
    return Impact(probe.name, probe.game, first, second, probe.own)
