"""The designer's own questions: from a calculator, pasted or uploaded. The browser keeps them."""

import re
from typing import Any

import panel as pn
from markupsafe import Markup

from flashpoint_engine.core.errors import located
from flashpoint_engine.core.words import counted
from flashpoint_engine.questions import Question, parse_questions

from ..runtime.files import File
from ..runtime.messages import refusal_of
from ..runtime.questions import Asked, stored_questions
from ..ui.html import tag
from .bench import QUESTIONS, Bench
from .memory import Memory
from .pieces import Button, Text, Upload, column, field, heading, offer, row

_LONGEST_PASTE = 200_000
_PLACES = {
    "challenge": ("a scene", "challenge-ending.ipynb"),
    "mishaps": ("an attempt", "mishaps-attempts.ipynb"),
    "wargame": ("a volley", "wargame-odds.ipynb"),
}
_EXAMPLE = """[[question]]
name = "The finale"
kind = "challenge"
pcs = 4
rating = 3
rounds = 3"""


class OwnQuestions:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._questions: tuple[Asked, ...] = ()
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
        upload = Upload("Add from a file", ".json,.toml", self._uploaded)
        self._typing = column(
            self._paste, Button("Add these questions", self._pasted), visible=False
        )
        self._hint = Text()
        self.panel = column(
            Text(heading("Ask your own questions")),
            self._hint,
            self._kept,
            row(Button("Type a question", self._type), upload),
            self._typing,
            self._refusal,
        )

    def follow(self, bench: Bench) -> None:
        self._questions = bench.questions
        names = {f"{n}. {probe.name}": n - 1 for n, probe in enumerate(bench.probes, 1)}
        label = f"{counted(len(names), 'question')} kept in this browser"
        offer(self._chosen, names)
        self._chosen.label, self._kept.visible = label, bool(names)
        links = [
            tag("a", words, href=page)
            for game, (words, page) in _PLACES.items()
            if game in bench.games
        ]
        self._hint.write(
            tag(
                "p",
                "Set up a situation in any full calculator, and press “Ask this in the workbench” "
                "at its foot. It joins the report and the tuner. Try ",
                Markup(" or ").join(links),
                ".",
            )
        )

    def _type(self) -> None:
        self._typing.visible = True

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
        self._memory.write(QUESTIONS, stored_questions(kept), "Questions, before more were added")

    def _remove(self) -> None:
        kept = [q for n, q in enumerate(self._questions) if n != self._chosen.value]
        self._memory.write(QUESTIONS, stored_questions(kept), "Questions, before one was removed")
