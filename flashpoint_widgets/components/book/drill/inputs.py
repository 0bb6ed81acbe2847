"""A drill's state, and what its buttons do."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from pydantic import Field, field_validator

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.model import Model, Whole, suggest
from flashpoint_engine.core.problems import Problem
from flashpoint_engine.core.words import counted
from flashpoint_engine.drills import TOPICS, problems
from flashpoint_engine.edition import Edition
from flashpoint_engine.rules import Rules
from flashpoint_widgets.runtime.files import File
from flashpoint_widgets.runtime.spec import Piece, Show

from .progress import SEEDS, Progress, Record, Score, better


class DrillInputs(Model):
    topic: str = TOPICS[0]
    progress: Progress = Field(default_factory=Progress)
    uploaded: str = Field("", max_length=300)
    """What the last upload did."""

    @field_validator("topic")
    @classmethod
    def _known(cls, topic: str) -> str:
        if topic not in TOPICS:
            raise ValueError(f"no drill has that name; {suggest(topic, TOPICS)}")
        return topic


@dataclass(frozen=True)
class DrillTry:
    """The reader's latest try at a drill, under the present rules."""

    problems: tuple[Problem, ...]
    record: Record

    @property
    def marks(self) -> list[bool]:
        pairs = zip(self.problems, self.record.answers, strict=False)
        return [answer == problem.choices.right for problem, answer in pairs]

    @property
    def at(self) -> int:
        """The question on show, or one past the last for the score."""
        return len(self.record.answers) - self.record.marking

    @property
    def finished(self) -> bool:
        return self.at == len(self.problems)

    @property
    def place(self) -> str:
        """A button sends this back, so that a late tap cannot answer some other question."""
        return f"{self.record.paper}.{self.at}"


@lru_cache(maxsize=8)
def _paper(rules: Rules, topic: str, seed: int) -> tuple[tuple[Problem, ...], str]:
    asked = problems(rules, topic, seed)
    wording = repr([(each.text, each.facts, each.choices) for each in asked])
    return asked, hashlib.sha256(wording.encode()).hexdigest()[:12]


def sitting(inputs: DrillInputs, edition: Edition) -> DrillTry:
    record = inputs.progress.drills.get(inputs.topic, Record())
    asked, paper = _paper(edition.rules, inputs.topic, record.seed)
    pairs = zip(asked, record.answers, strict=False)
    fits = record.marking <= len(record.answers) <= len(asked) and all(
        answer < len(problem.choices.options) for problem, answer in pairs
    )
    if record.paper != paper or not fits:
        record = Record(seed=record.seed, paper=paper, best=record.best)
    return DrillTry(asked, record)


class _Tap(Model):
    place: str = Field(max_length=60)
    option: Whole = Field(0, ge=0)


def _keeping(inputs: DrillInputs, record: Record) -> DrillInputs:
    return inputs.but(progress=inputs.progress.having(inputs.topic, record), uploaded="")


def answer(inputs: DrillInputs, edition: Edition, arguments: Mapping[str, Any]) -> DrillInputs:
    tap, now = _Tap.read(arguments), sitting(inputs, edition)
    if tap.place != now.place or now.record.marking or now.finished:
        return inputs
    if tap.option >= len(now.problems[now.at].choices.options):
        raise InvalidInputError("option: the question has no such option")
    record = now.record.but(answers=(*now.record.answers, tap.option), marking=True)
    marks = DrillTry(now.problems, record).marks
    if len(marks) == len(now.problems):
        record = record.but(best=better(record.best, Score(right=sum(marks), of=len(marks))))
    return _keeping(inputs, record)


def move_on(inputs: DrillInputs, edition: Edition, arguments: Mapping[str, Any]) -> DrillInputs:
    now = sitting(inputs, edition)
    if _Tap.read(arguments).place != now.place or not now.record.marking:
        return inputs
    return _keeping(inputs, now.record.but(marking=False))


def again(inputs: DrillInputs, edition: Edition, arguments: Mapping[str, Any]) -> DrillInputs:
    now = sitting(inputs, edition)
    if _Tap.read(arguments).place != now.place:
        return inputs
    return _keeping(inputs, Record(seed=(now.record.seed + 1) % SEEDS, best=now.record.best))


def missing(before: DrillInputs, after: DrillInputs) -> Iterator[Piece[DrillInputs]]:
    if lost := before.progress.drills.keys() - after.progress.drills.keys():
        yield Piece(f"Progress in {counted(len(lost), 'drill')}", before)


def merge(ours: DrillInputs, theirs: DrillInputs) -> DrillInputs:
    own = ours.progress
    merged = own.merged(theirs.progress)
    gained = sum(record != own.drills.get(topic) for topic, record in merged.drills.items())
    news = f"added to your progress in {counted(gained, 'drill')}" if gained else "had nothing new"
    return ours.but(progress=merged, uploaded=f"That {news}.")


def on_show(inputs: DrillInputs, show: Show) -> DrillInputs:
    if "questions" not in show:
        return inputs
    drills = {topic: own for topic, own in inputs.progress.drills.items() if topic == inputs.topic}
    return inputs.but(progress=Progress(drills=drills))


def download(inputs: DrillInputs, edition: Edition) -> File:
    return File.of_json("flashpoint-progress.json", inputs.progress.to_json())


def settle(data: dict[str, Any], path: str, edition: Edition) -> None:
    if path != "topic":
        raise InvalidInputError("progress changes only by answering questions or uploading a file")


ACTIONS = {"answer": answer, "next": move_on, "again": again}
