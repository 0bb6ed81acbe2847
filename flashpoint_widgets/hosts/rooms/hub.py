"""The rooms that are in memory, and the pages that are open in each.

A room's work is done in turn, and on a thread, so that the server and other rooms carry on.
"""

import asyncio
import json
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from time import time
from typing import Any, NamedTuple, TypeVar

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.edition import Edition
from flashpoint_widgets.runtime.messages import refusal_of

from .limits import IDLE_DAYS, MOST_PAGES, MOST_ROOMS, MOST_TABS, NEW_ROOMS_A_MINUTE, Allowance
from .lobby import Addresses, lobby_view, rules_view
from .room import Room, create
from .store import IDLE_SECONDS, Store

NO_ROOM = (
    "There is no room at this address. Its host may have closed it, it may have been idle for "
    f"{IDLE_DAYS} days, or the link may be cut short."
)
_CLOSED = "This room has been closed."
_KEPT_SECONDS = 600
"""How long an empty room stays in memory."""
_RETRY_SECONDS = 30
_log = logging.getLogger(__name__)
Result = TypeVar("Result")


@dataclass(eq=False)
class Page:
    """One open page."""

    person: str
    origin: str
    write: Callable[[str], None]
    close: Callable[[], None]
    sent: dict[str, Any] = field(default_factory=dict)
    """Its latest views. It is sent nothing while they stand, so silence gives nothing away."""

    def end(self, reason: str) -> None:
        self.write(json.dumps({"ended": reason}))
        self.close()


class _Answer(NamedTuple):
    page: Page
    part: str
    extras: dict[str, Any]


class Hub:
    def __init__(self, store: Store, addresses: Addresses) -> None:
        self.store, self.addresses = store, addresses
        self.open: dict[str, OpenRoom] = {}
        # Threads start only as they are needed, and no room ever queues behind another.
        self._threads = ThreadPoolExecutor(MOST_ROOMS, "room")
        self._new_rooms = Allowance(NEW_ROOMS_A_MINUTE, 60)

    async def on_thread(self, work: Callable[[], Result]) -> Result:
        return await asyncio.get_running_loop().run_in_executor(self._threads, work)

    async def create(self, host: str, fragment: str) -> dict[str, str]:
        """The new room's `code`, or else an `error`."""
        if not self._new_rooms.take():
            return {"error": "Too many rooms are being opened here. Try again in a minute."}
        made: dict[str, str] = {}

        def work() -> None:
            made["code"] = create(self.store, host, fragment)

        refusal = await self.on_thread(lambda: refusal_of(work))
        return {"error": refusal} if refusal else made

    def room(self, code: str) -> "OpenRoom":
        if code not in self.open:
            self.open[code] = OpenRoom(self, code)
        return self.open[code]


class OpenRoom:
    def __init__(self, hub: Hub, code: str) -> None:
        self._hub, self._code = hub, code
        self._room: Room | None = None
        self._pages: list[Page] = []
        self._turn = asyncio.Lock()
        self._joining = 0
        self._timer: asyncio.Task[None] | None = None
        self._playing_on = False

    @property
    def edition(self) -> Edition | None:
        return self._room.edition if self._room else None

    async def join(self, page: Page) -> None:
        self._joining += 1
        async with self._turn:
            self._joining -= 1
            if refusal := await self._hub.on_thread(lambda: refusal_of(lambda: self._admit(page))):
                page.end(refusal[0].upper() + refusal[1:].rstrip(".") + ".")
                self._schedule()
                return
            self._pages.append(page)
            await self._run(lambda _: None)

    def _admit(self, page: Page) -> None:
        if self._room is None or self._room.changed + IDLE_SECONDS < time():
            if not (row := self._hub.store.find(self._code)):
                raise InvalidInputError(NO_ROOM)
            self._room = Room(self._hub.store, row)
        if self._room.closed:
            raise InvalidInputError(NO_ROOM)
        belongs = page.person == self._room.host or self._room.people.seat_of(page.person)
        if len(self._pages) >= MOST_PAGES and not belongs:
            raise InvalidInputError(f"this room is full: {MOST_PAGES} pages are open in it")
        self._room.view_for(page.person)

    async def leave(self, page: Page) -> None:
        async with self._turn:
            if page in self._pages:
                self._pages.remove(page)
                gone = all(other.person != page.person for other in self._pages)
                await self._run(lambda room: room.left(page.person) if gone else None)

    async def receive(self, page: Page, message: dict[str, Any]) -> None:
        async with self._turn:
            if page in self._pages:
                part = "room" if message.get("to") == "room" else "game"
                await self._run(
                    lambda room: _Answer(page, part, room.receive(page.person, message))
                )

    async def _run(self, work: Callable[[Room], _Answer | None]) -> None:
        """Do the work, and tell each page what it changed."""
        room = self._room
        assert room
        for page in list(self._pages):
            # A phone that lost its signal leaves pages behind, so the oldest give way.
            if sum(other.person == page.person for other in self._pages) > MOST_TABS:
                self._pages.remove(page)
                page.end("This room is open in too many other tabs. Reload to use this one.")
        for page, text in await self._hub.on_thread(lambda: self._messages(room, work(room))):
            page.write(text)
        if room.closed:
            for page in self._pages:
                page.end(_CLOSED)
            self._pages.clear()
        self._schedule()

    def _messages(self, room: Room, answer: _Answer | None) -> list[tuple[Page, str]]:
        present, messages = {page.person for page in self._pages}, []
        for page in () if room.closed else self._pages:
            views = {
                "room": lobby_view(room, page.person, present),
                "game": room.view_for(page.person),
            }
            parts = {name: view for name, view in views.items() if view != page.sent.get(name)}
            if not page.sent:
                invitation = self._hub.addresses.invitation(room.code, page.origin)
                parts["about"] = {**invitation, "rules": rules_view(room.edition)}
            if answer and answer.page is page:
                parts[answer.part] = {**views[answer.part], **answer.extras}
            page.sent = views
            if parts:
                messages.append((page, json.dumps(parts, separators=(",", ":"))))
        return messages

    def _schedule(self, least: float = 0) -> None:
        """Have the computer play on, with or without anyone here. Failing that, leave memory."""
        if self._playing_on:
            return
        if self._timer:
            self._timer.cancel()
        room = self._room
        if room and (pause := room.pause) is not None:
            self._playing_on = True
            self._timer = asyncio.create_task(self._play_on(max(pause, least)))
        elif not self._pages:
            kept = _KEPT_SECONDS if room and not room.closed else 0
            self._timer = asyncio.create_task(self._forget(kept))

    async def _play_on(self, pause: float) -> None:
        await asyncio.sleep(pause)
        async with self._turn:
            least = 0
            try:
                await self._run(Room.play_on)
            except Exception:
                _log.exception("the computer could not play on in a room")
                least = _RETRY_SECONDS
            self._playing_on, self._timer = False, None
            self._schedule(least)

    async def _forget(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
        if not (self._pages or self._joining or self._turn.locked()):
            self._hub.open.pop(self._code, None)
