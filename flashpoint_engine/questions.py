"""One situation put to the engine, and files of them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol, Self, TypeVar, overload

from .core.answer import Answer
from .core.errors import InvalidInputError, as_written, located
from .core.files.reading import decode, parse_json, parse_toml, read_bytes
from .core.model import Model, quote, respelt, spelt, suggest
from .edition import Edition, as_edition
from .games import GAMES
from .house_rules import changed
from .rules import Rules

MOST_QUESTIONS = 1000
LONGEST_NAME = 200

KINDS: Mapping[str, tuple[str, type[Model]]] = {
    kind: (game.key, model) for game in GAMES.values() for kind, model in game.questions.items()
}
"""Each kind's game and model."""

Answered_co = TypeVar("Answered_co", bound=Answer, covariant=True)
Answered = TypeVar("Answered", bound=Answer)


class Situation(Protocol[Answered_co]):
    def answer(self, rules: Any) -> Answered_co: ...


@dataclass(frozen=True)
class Question:
    """A situation as a file holds it: perhaps with a name, and with rule changes of its own.

    `situation` is a question model, and `changes` are dotted keys, as in house rules. `read` takes
    the file's form, and raises InvalidInputError for what makes no sense.

    >>> question = Question.read({"kind": "morale", "name": "Steady", "morale": 7})
    >>> question.name, question.situation.morale
    ('Steady', 7)
    """

    situation: Any
    name: str = ""
    changes: Mapping[str, object] = field(default_factory=dict)

    @property
    def kind(self) -> str:
        for kind, (_, model) in KINDS.items():
            if isinstance(self.situation, model):
                return kind
        raise InvalidInputError(f"{quote(self.situation)} is not a question")

    @property
    def game(self) -> str:
        return KINDS[self.kind][0]

    @classmethod
    def read(cls, data: object) -> Self:
        if not isinstance(data, Mapping):
            raise InvalidInputError(f"must be a table with a kind, not {quote(data)}")
        fields = respelt(data, ("kind", "name", "rules"))
        kind, name = spelt(fields.pop("kind", None), KINDS), fields.pop("name", "")
        changes = fields.pop("rules", {})
        if not isinstance(kind, str) or kind not in KINDS:
            problem = "is missing" if kind is None else f"{quote(kind)} is unknown"
            raise InvalidInputError(f"kind: {problem}; {suggest(str(kind or ''), KINDS)}")
        if not isinstance(name, str) or len(name) > LONGEST_NAME:
            raise InvalidInputError(f"name: must be text of length up to {LONGEST_NAME}")
        if not isinstance(changes, Mapping):
            raise InvalidInputError('rules: must be a table, as {"wargame.morale_dice": "d12"}')
        return cls(KINDS[kind][1].read_written(fields), name, changes)

    def to_json(self) -> dict[str, Any]:
        """Data that `read` accepts."""
        own = {"kind": self.kind, "name": self.name, "rules": dict(self.changes)}
        fields = self.situation.model_dump(mode="json", exclude_defaults=True)
        return {key: value for key, value in own.items() if value} | dict(fields)


@overload
def ask(question: Situation[Answered], rules: Edition | Rules | None = ...) -> Answered: ...
@overload
def ask(question: Question | Mapping[str, Any], rules: Edition | Rules | None = ...) -> Answer: ...
def ask(question: object, rules: Edition | Rules | None = None) -> Answer:
    """The exact answer, with its steps. A question's own changes apply on top of `rules`.

    `question` is a question model, a `Question` or a dict in the file format. With no `rules`, the
    book's apply. Raises InvalidInputError for what makes no sense, and IllegalActionError for what
    a rule forbids.

    >>> house = HouseRules.read({"wargame.morale_dice": "d12"})
    >>> ask(Morale(morale=4)).holds, ask(Morale(morale=4), house).holds
    (Fraction(1, 6), Fraction(1, 3))
    """
    if isinstance(question, Mapping):
        question = Question.read(question)
    if not isinstance(question, Question):
        question = Question(question)
    game, house = question.game, as_edition(rules)
    with located("rules"), as_written():
        own = changed(house.rules, question.changes)
    answer: Answer = question.situation.answer(getattr(own, game))
    return answer


def load_questions(path: str | Path) -> list[Question]:
    """From JSON (a list, or one question) or, by its extension, TOML with [[question]] tables.

    Raises InvalidInputError if the file at `path` cannot be read, or a question makes no sense.

    >>> from pathlib import Path
    >>> _ = Path("questions.json").write_text('[{"kind": "morale", "morale": 7}]')
    >>> [question.kind for question in load_questions("questions.json")]
    ['morale']
    """
    with located(path):
        return parse_questions(read_bytes(path), str(path))


def parse_questions(data: bytes, file_name: str) -> list[Question]:
    text = decode(data)
    if file_name.lower().endswith(".toml"):
        tables = respelt(parse_toml(text), ("question",))
        if strays := [key for key in tables if key != "question"]:
            raise InvalidInputError(f"{quote(strays[0])}: unknown key; use [[question]] tables")
        if "question" not in tables:
            raise InvalidInputError("there are no [[question]] tables")
        return read_questions(tables["question"])
    return read_questions(parse_json(text))


@as_written()
def read_questions(data: object) -> list[Question]:
    entries = data if isinstance(data, list) else [data]
    if len(entries) > MOST_QUESTIONS:
        raise InvalidInputError(
            f"{len(entries)} questions are more than {MOST_QUESTIONS}, the limit"
        )
    questions = []
    for position, entry in enumerate(entries, 1):
        with located(f"question {position}"):
            questions.append(Question.read(entry))
    return questions
