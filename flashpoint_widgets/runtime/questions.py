"""The workbench's questions as the browser stores them. Any calculator can add one."""

from collections.abc import Sequence
from typing import Any

from pydantic import Field

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.files.formats import Format
from flashpoint_engine.core.files.reading import parse_json
from flashpoint_engine.core.model import Model
from flashpoint_engine.questions import LONGEST_NAME, MOST_QUESTIONS, Question, read_questions

FORMAT = Format("questions", 2, upgrades=(lambda data: {"calculations": [], **data},))


class Calculation(Model):
    """A calculator's set-up. It names its units and ratings, so each side asks it with its own."""

    name: str = Field(max_length=LONGEST_NAME)
    widget: str = Field(max_length=40)
    inputs: dict[str, Any]
    switched: dict[str, Any] = Field(default_factory=dict)


Asked = Question | Calculation


def read_stored(text: str | None) -> tuple[Asked, ...]:
    if not text:
        return ()
    match FORMAT.opened(parse_json(text)):
        case {"questions": list(written), "calculations": list(set_ups)}:
            return (*read_questions(written), *map(Calculation.read, set_ups[:MOST_QUESTIONS]))
    raise InvalidInputError("they are damaged")


def stored_questions(asked: Sequence[Asked]) -> dict[str, Any]:
    if len(asked) > MOST_QUESTIONS:
        raise InvalidInputError(f"that would make more than {MOST_QUESTIONS} questions")
    return FORMAT.labelled(
        {
            "questions": [each.to_json() for each in asked if isinstance(each, Question)],
            "calculations": [each.model_dump() for each in asked if isinstance(each, Calculation)],
        }
    )


def with_calculation(asked: Sequence[Asked], new: Calculation) -> tuple[list[Asked], str]:
    """The list, which has each set-up once, and the name that this one has in it."""
    for each in asked:
        if isinstance(each, Calculation) and each.but(name=new.name) == new:
            return [*asked], each.name
    taken, name, number = {each.name for each in asked}, new.name, 1
    while name in taken:
        number += 1
        name = f"{new.name[: LONGEST_NAME - 8]} ({number})"
    return [*asked, new.but(name=name)], name
