"""The designer's own questions: pasted or uploaded, and kept in their browser."""

import re
from typing import Any

import panel as pn

from flashpoint_engine.comparison import as_probe
from flashpoint_engine.core.errors import InvalidInputError, located
from flashpoint_engine.core.words import counted
from flashpoint_engine.questions import MOST_QUESTIONS, Question, parse_questions

from ..runtime.files import File
from ..runtime.messages import refusal_of
from .bench import QUESTIONS, stored_questions
from .memory import Memory
from .pieces import Button, Text, Upload, column, field, heading, row

_LONGEST_PASTE = 200_000
_EXAMPLE = """[[question]]
name = "The finale"
kind = "challenge"
pcs = 4
rating = 3
rounds = 3"""


class OwnQuestions:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._questions: tuple[Question, ...] = ()
        self._paste = field(
            pn.widgets.TextAreaInput,
            "Questions, as TOML or JSON",
            value=_EXAMPLE,
            rows=6,
            max_length=_LONGEST_PASTE,
        )
        self._refusal = Text()
        self._chosen = field(pn.widgets.Select, "Kept in this browser", wide=True)
        self._kept = row(self._chosen, Button("Remove", self._remove))
        self._kept.visible = False
        note = "Add the situations that matter to your game. They join the report and the tuner."
        upload = Upload("Add from a file", ".json,.toml", self._uploaded)
        self.panel = column(
            Text(heading("Ask your own questions", note)),
            self._paste,
            row(Button("Add these questions", self._pasted), upload),
            self._refusal,
            self._kept,
        )

    def follow(self, questions: tuple[Question, ...]) -> None:
        self._questions = questions
        names = {f"{n}. {as_probe(q, n).name}": n - 1 for n, q in enumerate(questions, 1)}
        label = f"{counted(len(questions), 'question')} kept in this browser"
        self._chosen.param.update(options=names, label=label)
        self._kept.visible = bool(questions)

    def _pasted(self) -> None:
        text = self._paste.value
        is_json = re.match(r"\s*(\[\s*)?\{", text.removeprefix("\ufeff"))
        name = "pasted.json" if is_json else "pasted.toml"
        self._refusal.complain(refusal_of(lambda: self._add(parse_questions(text.encode(), name))))

    def _uploaded(self, message: dict[str, Any]) -> None:
        def add() -> None:
            file = File.uploaded(message)
            with located(file.name):
                self._add(parse_questions(file.content, file.name))

        self._refusal.complain(message.get("problem") or refusal_of(add))

    def _add(self, questions: list[Question]) -> None:
        kept = [*self._questions, *(q for q in questions if q not in self._questions)]
        if len(kept) > MOST_QUESTIONS:
            raise InvalidInputError(f"that would make more than {MOST_QUESTIONS} questions")
        self._memory.write(QUESTIONS, stored_questions(kept), "Questions, before more were added")

    def _remove(self) -> None:
        kept = [q for n, q in enumerate(self._questions) if n != self._chosen.value]
        self._memory.write(QUESTIONS, stored_questions(kept), "Questions, before one was removed")
