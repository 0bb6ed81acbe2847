"""The view of the room round the game: its seats, its rules, and how to invite others."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import UTC, datetime
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

import segno

from flashpoint_engine.edition import Edition
from flashpoint_widgets.figures.book.rule_cards import card
from flashpoint_widgets.figures.book.rulings import changes_in_words
from flashpoint_widgets.publish.live import LiveBook
from flashpoint_widgets.runtime.contents import chapters, rule_links
from flashpoint_widgets.runtime.links import Link

from .limits import IDLE_DAYS, LONGEST_NAME
from .room import Room
from .store import IDLE_SECONDS


@dataclass(frozen=True)
class Addresses:
    """Where the server can be reached."""

    base_url: str
    public_url: str | None = None
    listening: tuple[str, ...] = ()
    """Each origin that it listens on."""

    def invitation(self, code: str, origin: str) -> dict[str, str]:
        """The link that reaches furthest, for someone who came by way of `origin`."""
        book = self.public_url and LiveBook(self.public_url).folder
        if not book:
            origins = (origin, *self.listening)
            book = next((o for o in origins if _reach(o) != "machine"), origin) + self.base_url
        link = f"{book}room/{code}"
        drawing = segno.make(link, error="m").svg_inline(light="#fff", omitsize=True)
        return {"link": link, "qr": drawing, "reach": _reach(link)}


def _reach(url: str) -> str:
    host = urlsplit(url).hostname or ""
    try:
        address = ip_address(host)
    except ValueError:
        if host == "localhost" or host.endswith(".localhost"):
            return "machine"
        return "network" if "." not in host or host.endswith((".local", ".lan")) else "anywhere"
    if address.is_loopback or address.is_unspecified:
        return "machine"
    return "anywhere" if address.is_global else "network"


def expiry(changed: float) -> str:
    """To the day, so that it does not tell when a hidden choice was made."""
    day = datetime.fromtimestamp(changed + IDLE_SECONDS, UTC)
    return f"{day.day} {day:%B %Y}"


def rules_view(edition: Edition) -> dict[str, Any]:
    """How the room's rules differ from the book that the server now publishes."""
    return {
        "name": edition.title,
        "why": edition.why,
        "changes": changes_in_words(edition),
        "link": f"index.ipynb#{Link('index', edition).fragment()}",
    }


def rule_view(edition: Edition, number: str) -> dict[str, str]:
    chapter = next(chapter for chapter in chapters().values() if number in chapter.rules)
    return {"html": card(edition, number), "href": rule_links()[number], "chapter": chapter.title}


def lobby_view(room: Room, person: str, present: Collection[str]) -> dict[str, Any]:
    people, own = room.people, room.people.seat_of(person)
    seats = []
    for seat, title in room.game.seats(room.shared).items():
        holder = people.holders.get(seat)
        seats.append(
            {
                "id": seat,
                "title": title,
                "name": holder.name if holder else "",
                "computer": seat in people.computers,
                "present": bool(holder and holder.person in present),
            }
        )
    request = people.request and {
        "id": people.request.id,
        "what": people.request.what,
        "asker": people.holders[people.request.seat].name,
        "waiting": [people.holders[seat].name for seat in people.request.waiting],
        "asked": own in people.request.waiting,
        "own": own == people.request.seat,
    }
    return {
        "epoch": room.epoch,
        "seat": own,
        "host": person == room.host,
        "seats": seats,
        "watchers": sum(not people.seat_of(other) for other in present if other != person),
        "real_dice": people.real_dice if room.game.has_dice else None,
        "has_computer": room.game.has_computer,
        "request": request,
        "news": room.news,
        "expiry": f"If nobody plays for {IDLE_DAYS} days, this room is deleted: "
        f"as things stand, on {expiry(room.changed)}.",
        "longest_name": LONGEST_NAME,
    }
