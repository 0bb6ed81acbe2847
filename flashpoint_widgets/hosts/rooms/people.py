"""Who holds each seat of a room, and what the room's own buttons do to that."""

import unicodedata
from typing import Self

from pydantic import Field

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.model import Model

from .games.base import Seating
from .limits import LONGEST_NAME

_REMEMBERED = 100


class Holder(Model):
    person: str
    """A digest of their browser's key. It is never sent to anyone."""
    name: str
    seen: int = 0


class Request(Model):
    """An undo that the other side has yet to agree to."""

    id: str
    seat: str
    what: str
    waiting: tuple[str, ...]


class People(Model):
    holders: dict[str, Holder] = Field(default_factory=dict)
    """By seat."""
    computers: tuple[str, ...] = ()
    real_dice: bool = False
    request: Request | None = None
    done: tuple[str, ...] = ()
    """Digests of the latest commands, so that one sent again is not played again."""

    @property
    def seating(self) -> Seating:
        names = {seat: holder.name for seat, holder in self.holders.items()}
        return Seating(names=names, computers=self.computers, real_dice=self.real_dice)

    def seat_of(self, person: str) -> str | None:
        return next((seat for seat, one in self.holders.items() if one.person == person), None)

    def seated(self, seat: str, person: str, name: str) -> Self:
        if self.seat_of(person):
            raise InvalidInputError("you already have a seat; give it up first")
        if seat in self.holders or seat in self.computers:
            raise InvalidInputError("that seat has just been taken")
        name = plain_name(name)
        if any(name.casefold() == one.name.casefold() for one in self.holders.values()):
            raise InvalidInputError(f"someone here is already called {name}")
        return self.but(holders={**self.holders, seat: Holder(person=person, name=name)})

    def freed(self, seat: str) -> Self:
        """An undo that was waiting on that seat, or was asked from it, lapses."""
        holders = {other: one for other, one in self.holders.items() if other != seat}
        involved = self.request and seat in (self.request.seat, *self.request.waiting)
        computers = [other for other in self.computers if other != seat]
        request = None if involved else self.request
        return self.but(holders=holders, computers=computers, request=request)

    def having_seen(self, seat: str | None, seen: int) -> Self:
        if seat not in self.holders or self.holders[seat].seen == seen:
            return self
        return self.but(holders={**self.holders, seat: self.holders[seat].but(seen=seen)})

    def having_done(self, command: str) -> Self:
        return self.but(done=(*self.done, command)[-_REMEMBERED:])


def plain_name(typed: str) -> str:
    """On one line, and without the characters that turn the text after them round."""
    kept = (
        c
        for c in typed
        if unicodedata.category(c) not in ("Cc", "Cf", "Cs") or c in "\t\n\u200c\u200d"
    )
    name = " ".join("".join(kept).split())
    if not name.strip("\u200c\u200d "):
        raise InvalidInputError("type a name first")
    if len(name) > LONGEST_NAME:
        raise InvalidInputError(f"a name has {LONGEST_NAME} characters at most")
    return name
