"""A chapter in the browser: its plan's sessions, and the messages that the page sends them."""

import io
import pickle
from collections.abc import Iterator, Mapping
from typing import Any, cast

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.edition import BOOK_EDITION
from flashpoint_engine.rules import BOOK_RULES
from flashpoint_engine.wargame.forces.roster import SAMPLE_ROSTER
from flashpoint_widgets.components.book.page.session import PageSession, Part
from flashpoint_widgets.runtime.experiment import ExperimentSession
from flashpoint_widgets.runtime.messages import ack_of, checked, refusal_of
from flashpoint_widgets.runtime.session import Session

PAGE = "page"
View = dict[str, Any]


def shared_objects(page: PageSession | None) -> dict[str, object]:
    """What a plan names and does not copy, since the browser already has it."""
    book = {"book": BOOK_EDITION, "rules": BOOK_RULES, "roster": SAMPLE_ROSTER}
    return {**book, "edition": page.edition} if page else book


class _Unpickler(pickle.Unpickler):
    def __init__(self, data: bytes, shared: Mapping[str, object]) -> None:
        super().__init__(io.BytesIO(data))
        self._shared = shared

    def persistent_load(self, name: str) -> object:
        return self._shared[name]


class _Parts:
    """A page's parts. Each is loaded, and its code imported, when it is first wanted."""

    def __init__(self, pickled: Mapping[str, bytes], shared: Mapping[str, object]) -> None:
        self._pickled, self._shared = pickled, shared
        self._loaded: dict[str, Part] = {}
        self._shown: dict[str, object] = {}

    def __iter__(self) -> Iterator[Part]:
        return map(self.__getitem__, self._pickled)

    def __getitem__(self, cell: str) -> Part:
        if cell not in self._loaded:
            part = self._loaded[cell] = _Unpickler(self._pickled[cell], self._shared).load()
            self._shown[cell] = _drawn(part)
        return self._loaded[cell]

    def redrawn(self) -> dict[str, View]:
        """The views that have changed since this was last asked."""
        views = {}
        for cell in filter(self._loaded.__contains__, self._pickled):
            part = self._loaded[cell]
            if _drawn(part) is not self._shown[cell]:
                self._shown[cell] = part.view
                views[cell] = _view_of(part)
        return views


class OpenChapter:
    def __init__(self, plan: bytes) -> None:
        page, parts = pickle.loads(plan)
        self.page: PageSession = _Unpickler(page, shared_objects(None)).load()
        self._parts = _Parts(parts, shared_objects(self.page))
        self.page.parts = cast(list[Part], self._parts)

    def send(self, cell: str, message: object) -> dict[str, View]:
        """By cell: the view that answers the message, and any other that it changed."""
        part = self.page if cell == PAGE else self._parts[cell]
        if isinstance(part, PageSession | Session):
            answer = part.receive(message)
        else:
            refusal_of(lambda: _move(part, checked(message)))
            answer = {**_view_of(part), "ack": ack_of(message)}
        return self._parts.redrawn() | {cell: answer}


def rehearsal(plan: bytes) -> Iterator[bool]:
    """Works each widget of a spare copy, since a first answer must import and build its models."""
    chapter = OpenChapter(plan)
    for part in chapter.page.parts:
        if isinstance(part, Session):
            part.receive({"type": "set", "changes": {}})
        yield True


def _move(part: Part, message: dict[str, Any]) -> None:
    if not isinstance(part, ExperimentSession) or message.get("type") != "set":
        raise InvalidInputError("the message is of no known kind")
    part.open(message.get("changes"))


def _drawn(part: Part) -> object:
    """Its view, without drawing a figure that has not been drawn here."""
    return vars(part).get("view")


def _view_of(part: Part) -> View:
    return {**part.view, "saved": part.saved} if isinstance(part, ExperimentSession) else part.view
