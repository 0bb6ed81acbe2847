"""What a chapter's page does with the reader's rules, units, links and stored work."""

import json
import os
from functools import partial
from typing import Any

from flashpoint_engine.core.errors import InvalidInputError, located
from flashpoint_engine.core.model import quote, suggest
from flashpoint_engine.core.words import counted, listed
from flashpoint_engine.edition import BOOK_EDITION, Edition
from flashpoint_engine.wargame.forces.own_units import own_rows, stored_units
from flashpoint_widgets.figures.book.rule_cards import changed_wording
from flashpoint_widgets.figures.book.rulings import changes_in_words
from flashpoint_widgets.runtime.contents import chapters, every_chapter
from flashpoint_widgets.runtime.experiment import KIND, ExperimentSession
from flashpoint_widgets.runtime.figure import FigureSession
from flashpoint_widgets.runtime.links import Link
from flashpoint_widgets.runtime.messages import ack_of, checked, refusal_of
from flashpoint_widgets.runtime.session import Session
from flashpoint_widgets.ui.html import join, tag

from ..rules_editor.inputs import EditorInputs
from ..rules_editor.view import SPEC as EDITOR
from . import work
from .reading import Reading, read

_BINDER = "BINDER_LAUNCH_HOST"
"""Set by a BinderHub, whose next launch may have another address, and so other storage."""

Part = Session[Any] | FigureSession | ExperimentSession


class PageSession:
    """A message may give any of the `parts` a new `view`, which the host then shows."""

    def __init__(self, chapter: str, book: Edition = BOOK_EDITION) -> None:
        """`book` is the published edition, on which the reader's rules, units and links lie."""
        if chapter not in every_chapter():
            known = suggest(chapter, chapters())
            raise InvalidInputError(f"no chapter is called {quote(chapter)}; {known}")
        self.chapter = every_chapter()[chapter]
        self.edition = book.published()
        self.parts: list[Part] = []
        self._editor: Session[EditorInputs] | None = None
        bar = _bar(Reading(self.edition))
        self.view = {**bar, "chapter": chapter, "temporary": _BINDER in os.environ}

    def add(self, part: Part) -> None:
        if isinstance(part, Session):
            part.chapter = self.chapter.name
            if self.edition != BOOK_EDITION:
                part.follow(self.edition)
        self.parts.append(part)

    def receive(self, message: object) -> dict[str, Any]:
        """The view after a message from the browser. Never raises."""
        view = {**self.view, "ack": ack_of(message), "opened": None, "link": None}
        view |= {"work": None, "refusal": None}
        if refusal := refusal_of(lambda: self._dispatch(checked(message), view)):
            view["refusal"] = refusal
            if not (isinstance(message, dict) and message.get("type") in ("describe", "join")):
                view["problems"] = [refusal]
        self.view = view
        return view

    def _dispatch(self, message: dict[str, Any], view: dict[str, Any]) -> None:
        match message:
            case {
                "type": "read",
                "house": str() | None as house,
                "units": str() | None as units,
                "link": str() | None as visited,
            }:
                reading = read(house, units, visited, self.edition.book)
                self.follow(reading.edition)
                view.update(_bar(reading), wording=changed_wording(reading.edition))
                if reading.link and reading.link.widget and message.get("fresh"):
                    view["opened"] = self._open(reading.link)
            case {"type": "link", "title": str(title)}:
                saved = self._experiment(title).saved
                link = Link(self.chapter.name, self.edition, KIND, title, saved)
                view["link"] = link.to_json()
            case {"type": "reset", "title": str(title)}:
                self._experiment(title).open(self._experiment(title).opening)
            case {"type": "restore", "experiments": dict(experiments)}:
                for title, values in experiments.items():
                    # The chapter may have changed since the tab last saw it.
                    refusal_of(partial(self._restore, title, values))
            case {"type": "describe", "key": str(key), "text": str(text)}:
                view["work"] = work.described(key, text)
            case {"type": "join", "key": str(key), "own": str() | None as own, "text": str(text)}:
                view["work"] = work.joined(key, own, text, whole=bool(message.get("whole")))
            case {"type": "edit"}:
                view["editor"] = self._editing().view
            case {"type": "editor", "message": inner}:
                view["editor"] = self._editing().receive(inner)
            case _:
                raise InvalidInputError("the message is of no known kind")

    def _editing(self) -> Session[EditorInputs]:
        if self._editor is None:
            game = self.chapter.game
            self._editor = Session(EDITOR, {} if game == "book" else {"game": game})
            self._editor.follow(self.edition)
        return self._editor

    def follow(self, edition: Edition) -> None:
        if edition == self.edition:
            return
        self.edition = edition
        for part in self.parts:
            part.follow(edition)
        if self._editor:
            self._editor.follow(edition)

    def _experiment(self, title: str) -> ExperimentSession:
        for part in self.parts:
            if isinstance(part, ExperimentSession) and part.title == title:
                return part
        raise InvalidInputError(f"This chapter has nothing called {quote(title)}.")

    def _restore(self, title: str, values: object) -> None:
        self._experiment(title).open(values)

    def _open(self, link: Link) -> str:
        """Give a link's inputs to its widget, or if that has gone, to the last of its kind."""
        if link.widget == KIND:
            self._experiment(link.title).open(link.saved)
            return link.title
        widgets = [w for w in self.parts if isinstance(w, Session)]
        alike = [widget for widget in widgets if widget.spec.id == link.widget]
        if not alike:
            chapter = every_chapter().get(link.chapter)
            place = f"“{chapter.title}” ({chapter.part})" if chapter else "another version"
            raise InvalidInputError(f"The link's rules apply, but its widget is in {place}.")
        widget = next((w for w in alike if w.view["title"] == link.title), alike[-1])
        with located("The link could not be opened"):
            widget.open(link.saved, borrowed=True)
        return str(widget.view["title"])


def _bar(reading: Reading) -> dict[str, Any]:
    edition = reading.edition
    changes = changes_in_words(edition)
    units, weapons = own_rows(edition.roster, edition.without_units().roster)
    sizes = {"change": edition.count, "new unit": len(units), "new weapon": len(weapons)}
    counts = [counted(size, noun) for noun, size in sizes.items() if size]
    for label, rows in (("Units", units), ("Weapons", weapons)):
        if rows:
            changes.append(join(tag("b", f"{label}: "), listed(row.name for row in rows), "."))
    visiting = edition != reading.own
    return {
        "name": edition.name if edition.count else "",
        "why": edition.why if edition.count else "",
        "counts": ", ".join(counts),
        "changes": changes,
        "visiting": _keeping(reading) if visiting else None,
        "problems": list(reading.problems),
    }


def _keeping(reading: Reading) -> dict[str, str]:
    """What to store, by key, if the reader adopts a link's rules and units."""
    own, linked = reading.own, reading.edition
    texts = {"house": json.dumps(linked.without_units().to_json())}
    if linked.roster != own.roster:
        texts["units"] = json.dumps(stored_units(linked.roster, base=linked.without_units().roster))
    return texts
