"""One room: the true game, a Session for each person, and what their messages do.

It knows no server, and one thread at a time may use it. Nothing is changed or acknowledged until
it is in the store.
"""

import secrets
from base64 import b32encode
from dataclasses import replace
from hashlib import sha256
from time import time
from typing import Any

from pydantic import Field

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.model import Model, quote
from flashpoint_engine.edition import Edition
from flashpoint_widgets.components import spec_of
from flashpoint_widgets.runtime.ids import new_id
from flashpoint_widgets.runtime.links import Link
from flashpoint_widgets.runtime.messages import ack_of, refusal_of
from flashpoint_widgets.runtime.served import served_book
from flashpoint_widgets.runtime.session import Session

from .games import game_of
from .games.base import MOVED_ON
from .people import People, Request
from .store import NotSavedError, Row, Store

CODE = "[a-z2-7]{24}"
"""120 random bits, in characters that no chat app trims from a link."""
_HOST_ONLY = ("computer", "real_dice", "close")
_NO_STORE = {"saved": {"inputs": None}, "storage": None, "resettable": False, "in_room": True}


class _Asked(Model):
    """All that the room's own buttons may say."""

    seat: str = Field("", max_length=100)
    name: str = Field("", max_length=1000)
    on: bool = False
    request: str = Field("", max_length=40)


def create(store: Store, host: str, fragment: str) -> str:
    """A new room's code. `fragment` is that of the link which a widget gave as its invitation."""
    link = Link.read(fragment)
    game, session = game_of(link.widget), Session(spec_of(link.widget), edition=link.edition)
    session.open(link.saved, borrowed=True)
    shared, seating = game.begin(session.state.inputs)
    code = b32encode(secrets.token_bytes(15)).decode().lower()
    people = People(computers=seating.computers).model_dump(mode="json")
    rules = game.rules(shared, link.edition.rules)
    edition = replace(link.edition, rules=rules).to_json()
    title = game.title(shared)
    store.add(Row(code, link.widget, title, host, time(), 0, people, edition, game.dump(shared)))
    return code


class Room:
    def __init__(self, store: Store, row: Row) -> None:
        self._store = store
        self.code, self.host = row.code, row.host
        self.game = game_of(row.widget)
        # It is stored whole, so it stays the same whatever the server publishes later.
        self.edition = replace(Edition.read(row.edition), base=served_book().published().base)
        self.closed = False
        self.news = ""
        """How the latest request to undo ended."""
        self._sessions: dict[str, Session[Any]] = {}
        self._away: set[str] = set()
        self._take(row)

    def _take(self, row: Row) -> None:
        self.shared = self.game.load(row.game)
        self.people = People.read(row.people)
        self.changed, self._revision = row.changed, row.revision
        self.epoch = new_id()
        """Changes whenever half-made moves are forgotten, so that nothing confirms another."""
        self._sessions.clear()

    def view_for(self, person: str) -> dict[str, Any]:
        """The game as this person may see it."""
        return {**self._session(person).view, **_NO_STORE}

    def left(self, person: str) -> None:
        """A seat keeps its half-made move through a reload."""
        if self.people.seat_of(person):
            self._away.add(person)
        else:
            self._sessions.pop(person, None)

    def _session(self, person: str) -> Session[Any]:
        seat, session = self.people.seat_of(person), self._sessions.get(person)
        now = {"shared": self.shared, "seating": self.people.seating, "seat": seat}
        if session is None or session.state.inputs.seat != seat:
            seen = self.people.holders[seat].seen if seat else 0
            visitor = self.game.spec.inputs(**now, seen=seen)
            inputs = dict(self.game.following(visitor, arriving=True))
            session = self._sessions[person] = Session(self.game.spec, inputs, edition=self.edition)
        visitor = session.state.inputs
        if visitor.shared is not self.shared or visitor.seating != now["seating"]:
            session.take(self.game.following(visitor.changed(**now), arriving=person in self._away))
        self._away.discard(person)
        return session

    def receive(self, person: str, message: dict[str, Any]) -> dict[str, Any]:
        """What goes with the sender's next view: its `ack`, and any `error` or `file`."""
        extras: dict[str, Any] = {"ack": ack_of(message)}
        command = sha256(f"{person} {extras['ack']}".encode(errors="replace")).hexdigest()[:16]
        if command in self.people.done:
            return {**extras, "error": "That was already done.", "repeated": True}

        def work() -> None:
            if not isinstance(message.get("id"), str):
                raise InvalidInputError("the message has no id")
            if message.get("epoch") != self.epoch:
                raise InvalidInputError("the connection broke before that arrived; do it again")
            if message.get("to") == "room":
                self._arrange(person, command, message)
            else:
                extras.update(self._play(person, command, message))

        if refusal := refusal_of(work):
            extras["error"] = refusal
        return extras

    def _play(self, person: str, command: str, message: dict[str, Any]) -> dict[str, Any]:
        session = self._session(person)
        before = session.state.inputs
        match message:
            case {"type": "act", "name": "undo"} if not self.game.cancels(before):
                before.require(True, "")
                at = session.view["data"]["at"]
                if not isinstance(said := message.get("arguments"), dict) or said.get("at") != at:
                    raise InvalidInputError(MOVED_ON)
                self._ask_to_undo(before.seat, command)
                return {}
            case {"type": "set", "changes": dict(changes)} if len(changes) == 1:
                ((path, value),) = changes.items()
                message = {
                    "type": "act",
                    "name": "set",
                    "arguments": {"path": path, "value": value},
                }
            case {"type": "act" | "download"}:
                pass
            case _:
                raise InvalidInputError("the message is of no known kind")
        answer = session.receive(message)
        after = session.state.inputs
        people = self.people.having_seen(after.seat, after.seen)
        if after.shared is not self.shared or people is not self.people:
            self._commit(after.shared, people, command)
        return {key: answer[key] for key in ("error", "file") if answer.get(key)}

    def _ask_to_undo(self, seat: str, command: str) -> None:
        if self.people.request:
            raise InvalidInputError("an undo has already been asked for")
        undo = self.game.undo(self.shared, seat, self.edition)
        if waiting := tuple(other for other in undo.others if other in self.people.holders):
            request = Request(id=new_id(), seat=seat, what=undo.what, waiting=waiting)
            self._commit(self.shared, self.people.but(request=request), command)
            self.news = ""
        else:
            self._commit(undo.after, self.people, command)

    def _answer(self, seat: str | None, asked: _Asked, command: str) -> None:
        request = self.people.request
        if not request or request.id != asked.request:
            raise InvalidInputError("that undo is no longer asked for")
        if seat not in (*request.waiting, *[request.seat] * (not asked.on)) or not seat:
            raise InvalidInputError("only the other side can agree to that")
        waiting, shared = tuple(other for other in request.waiting if other != seat), self.shared
        if asked.on and waiting:
            self._commit(shared, self.people.but(request=request.but(waiting=waiting)), command)
            return
        news = f"{self.people.holders[seat].name} said no to the undo." * (seat != request.seat)
        if asked.on:
            shared = self.game.undo(shared, request.seat, self.edition).after
            news = f"Undone: {request.what}."
        self._commit(shared, self.people.but(request=None), command)
        self.news = news

    def _arrange(self, person: str, command: str, message: dict[str, Any]) -> None:
        name, asked = message.get("name"), _Asked.read(message.get("arguments"))
        people, own = self.people, self.people.seat_of(person)
        if person != self.host and (name in _HOST_ONLY or (name == "free" and asked.seat != own)):
            raise InvalidInputError("only the host can do that")
        if name in ("sit", "free", "computer") and asked.seat not in self.game.seats(self.shared):
            raise InvalidInputError(f"no seat is called {quote(asked.seat)}")
        match name:
            case "sit":
                people = people.seated(asked.seat, person, asked.name)
            case "free":
                if asked.name != people.seating.names.get(asked.seat, ""):
                    raise InvalidInputError("that seat has just changed hands")
                people = people.freed(asked.seat)
            case "computer" if self.game.has_computer:
                if asked.seat in (*people.holders, *people.computers):
                    raise InvalidInputError("that seat has just been taken")
                people = people.but(computers=(*people.computers, asked.seat))
            case "real_dice" if self.game.has_dice:
                people = people.but(real_dice=asked.on)
            case "answer":
                self._answer(own, asked, command)
                return
            case "close":
                self._store.remove(self.code)
                self.closed = True
                return
            case _:
                raise InvalidInputError("the message is of no known kind")
        shared = self.game.reseated(self.shared, self.people.seating, people.seating)
        self._commit(shared, people, command)

    @property
    def pause(self) -> float | None:
        """Seconds until `play_on` is due, if it is."""
        waiting = self.closed or self.people.request
        return None if waiting else self.game.pause(self.shared, self.people.seating)

    def play_on(self) -> None:
        if self.pause is not None:
            self._commit(self.game.play_on(self.shared), self.people)

    def _commit(self, shared: Any, people: People, command: str = "") -> None:
        moved = shared is not self.shared
        # A request lapses when play goes on. A hidden choice must not show itself by ending one.
        if people.request and self.game.moment(shared) != self.game.moment(self.shared):
            people = people.but(request=None)
        people = people.having_done(command) if command else people
        game = self.game.dump(shared) if moved else None
        try:
            self.changed = self._store.update(
                self.code, self._revision, people.model_dump(mode="json"), game
            )
        except NotSavedError:
            self._sessions.clear()
            if row := self._store.find(self.code):
                self._take(row)
            self.closed = row is None
            raise
        self.shared, self.people = shared, people
        self._revision += 1
