"""What a reader has done in the drills, as it is stored. The site's progress.js reads it too."""

from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from flashpoint_engine.core.files.formats import Format
from flashpoint_engine.core.model import Model, Whole
from flashpoint_engine.core.problems import MOST_OPTIONS

FORMAT = Format("progress", 1)
MOST_DRILLS = 200
MOST_QUESTIONS = 20
SEEDS = 1_000_000

Topic = Annotated[str, Field(pattern=r"^[a-z0-9-]{1,60}$")]
Count = Annotated[Whole, Field(ge=0, le=MOST_QUESTIONS)]


class Score(Model):
    right: Count
    of: Whole = Field(ge=1, le=MOST_QUESTIONS)

    @model_validator(mode="after")
    def _possible(self) -> Self:
        if self.right > self.of:
            raise ValueError("right cannot be more than of")
        return self


def better(*scores: Score | None) -> Score | None:
    return max(filter(None, scores), key=lambda score: score.right / score.of, default=None)


class Record(Model):
    """One drill: the latest try, and the best finished one."""

    seed: Whole = Field(0, ge=0, lt=SEEDS)
    paper: str = Field("", max_length=40)
    """Identifies the questions that `answers` belong to, as house rules can change them."""
    answers: tuple[Annotated[Whole, Field(ge=0, lt=MOST_OPTIONS)], ...] = Field(
        (), max_length=MOST_QUESTIONS
    )
    marking: bool = False
    """Whether the last answer is still on show."""
    best: Score | None = None


class Progress(Model):
    """Drills that this book does not have are kept, for the edition that does."""

    drills: dict[Topic, Record] = Field(default_factory=dict, max_length=MOST_DRILLS)
    last: Topic | None = None

    @classmethod
    def of_json(cls, data: object) -> Self:
        return cls.read(FORMAT.opened(data))

    def to_json(self) -> dict[str, Any]:
        return FORMAT.labelled(self.model_dump(mode="json"))

    def having(self, topic: str, record: Record) -> Self:
        return self.but(drills={**self.drills, topic: record}, last=topic)

    def merged(self, other: Self) -> Self:
        """Every drill of both, with the better score. A try that was made here stays."""
        drills = dict(other.drills)
        for topic, own in self.drills.items():
            drills[topic] = own.but(best=better(own.best, drills.get(topic, own).best))
        return self.but(drills=drills, last=self.last or other.last)
