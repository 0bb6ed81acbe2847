"""The addresses under /room/: a room's page and websocket, a browser's own rooms, and new ones."""

import asyncio
import json
import re
import secrets
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from jinja2 import Environment, FileSystemLoader
from tornado.web import HTTPError, RequestHandler, stream_request_body
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from flashpoint_engine.core.errors import FlashpointError
from flashpoint_engine.core.files.reading import parse_json
from flashpoint_engine.core.words import listed
from flashpoint_widgets.components import spec_of
from flashpoint_widgets.components.assets import styles_of
from flashpoint_widgets.runtime.contents import rule_links
from flashpoint_widgets.runtime.messages import LARGEST_MESSAGE, ack_of
from flashpoint_widgets.runtime.served import served_book
from flashpoint_widgets.ui import bundle

from .games import MODULES
from .hub import NO_ROOM, Hub, OpenRoom, Page
from .limits import LONGEST_MESSAGE, MESSAGES_A_SECOND, Allowance
from .lobby import expiry, rule_view
from .people import People
from .room import CODE

COOKIE = "flashpoint-player"
_HERE = Path(__file__).parent
_TEMPLATES = Environment(loader=FileSystemLoader(_HERE), autoescape=True)
_KEY = re.compile(r"[\w-]{32}", re.ASCII)


def routes(hub: Hub) -> list[Any]:
    rooms, given = f"{hub.addresses.base_url}room", {"hub": hub}
    return [
        (f"{rooms}/?", YourRoomsHandler, given),
        (f"{rooms}/new", NewRoomHandler, given),
        (rf"{rooms}/(style\.css|(?:{'|'.join(MODULES)})\.js)", AssetHandler),
        (rf"{rooms}/({CODE})/rule/(\w+)", RuleHandler, given),
        (f"{rooms}/({CODE})/socket", RoomSocket, given),
        (f"{rooms}/([^/]+)/?", RoomHandler, given),
    ]


class _Visit(RequestHandler):
    def initialize(self, hub: Hub) -> None:
        self.hub = hub

    def set_default_headers(self) -> None:
        self.set_header("Cache-Control", "no-store")
        # The address is all that it takes to get in.
        self.set_header("Referrer-Policy", "same-origin")
        self.set_header("X-Robots-Tag", "noindex")
        self.set_header("X-Frame-Options", "SAMEORIGIN")

    def key(self) -> str | None:
        key = self.get_cookie(COOKIE) or ""
        return key if _KEY.fullmatch(key) else None

    def person(self) -> str:
        """Safari clears what a script stored after a week away, but not a server's cookie."""
        key, path = self.key() or secrets.token_urlsafe(24), f"{self.hub.addresses.base_url}room"
        self.set_cookie(COOKIE, key, path=path, expires_days=400, httponly=True, samesite="Lax")
        return _digest(key)

    def page(self, **values: object) -> None:
        values |= {"base": self.hub.addresses.base_url, "book": served_book().name or "Flashpoint"}
        self.write(_TEMPLATES.get_template("page.html.j2").render(values))


def _digest(key: str) -> str:
    return sha256(key.encode()).hexdigest()


class YourRoomsHandler(_Visit):
    async def get(self) -> None:
        person = self.person()
        try:
            found = await self.hub.on_thread(lambda: self.hub.store.rooms_of(person))
        except FlashpointError as error:
            self.set_status(503)
            self.page(title="Your rooms", problem=f"Sorry: {error}.")
            return
        rooms = [
            {"code": code, "title": title, "game": spec_of(widget).game, "expiry": expiry(changed)}
            | {"names": listed(People.model_validate_json(people).seating.names.values())}
            for code, widget, title, changed, people in found
        ]
        self.page(title="Your rooms", rooms=rooms)


class RoomHandler(_Visit):
    async def get(self, code: str) -> None:
        self.person()
        try:
            heading = await self.hub.on_thread(lambda: self.hub.store.heading(code))
        except FlashpointError as error:
            self.set_status(503)
            self.page(title="This room cannot be opened", problem=f"Sorry: {error}.")
            return
        if not heading:
            self.set_status(404)
            self.page(title="No such room", problem=NO_ROOM)
            return
        widget, title = heading
        self.page(title=title, code=code, widget=widget, game=spec_of(widget).game)


class RuleHandler(_Visit):
    """A rule's card in the room's own words, for a page that has the room open."""

    async def get(self, code: str, number: str) -> None:
        room = self.hub.open.get(code)
        if not (edition := room and room.edition) or number not in rule_links():
            raise HTTPError(404)
        self.write(await self.hub.on_thread(lambda: rule_view(edition, number)))


@stream_request_body
class NewRoomHandler(_Visit):
    """Takes an invitation's fragment, which may be far longer than the server's other requests."""

    def check_xsrf_cookie(self) -> None:
        """`prepare` refuses another site's request instead."""

    def prepare(self) -> None:
        origin = self.request.headers.get("Origin")
        if origin and urlsplit(origin).netloc.lower() != self.request.host.lower():
            raise HTTPError(403)
        self.request.connection.set_max_body_size(LARGEST_MESSAGE)  # type: ignore[union-attr]
        self._body = bytearray()

    def data_received(self, chunk: bytes) -> None:
        self._body += chunk

    async def post(self) -> None:
        self.write(await self.hub.create(self.person(), self._body.decode(errors="replace")))


@cache
def _asset(name: str) -> str:
    if name.endswith(".js"):
        return bundle.script(_HERE / "scripts" / f"{MODULES[name.removesuffix('.js')]}.js")
    return styles_of("page") + bundle.styles(_HERE / "page.css")


class AssetHandler(RequestHandler):
    def get(self, name: str) -> None:
        language = "javascript" if name.endswith(".js") else "css"
        self.set_header("Content-Type", f"text/{language}; charset=utf-8")
        self.set_header("Cache-Control", "no-cache")
        self.write(_asset(name))


class RoomSocket(_Visit, WebSocketHandler):
    """Tornado refuses one from another site, and reads no message until the last is answered."""

    _leaving: set[asyncio.Task[None]] = set()  # noqa: RUF012
    _room: OpenRoom | None = None
    max_message_size = 50 * LONGEST_MESSAGE
    ping_interval = 20
    ping_timeout = 20

    def get_compression_options(self) -> dict[str, int]:
        # With the usual settings, each page's compressor would take a quarter of a megabyte.
        return {"compression_level": 1, "mem_level": 5}

    async def open(self, *arguments: str, **_: str) -> None:
        self.set_nodelay(True)
        origin = self.request.headers.get("Origin") or f"http://{self.request.host}"
        person = _digest(self.key() or secrets.token_urlsafe())
        self._page = Page(person, origin[:300], self._write, self.close)
        self._allowance = Allowance(2 * MESSAGES_A_SECOND, 2)
        self._room = self.hub.room(arguments[0])
        await self._room.join(self._page)

    def _write(self, text: str) -> None:
        with suppress(WebSocketClosedError):
            # A page that has gone is no fault.
            self.write_message(text).add_done_callback(
                lambda done: done.cancelled() or done.exception()
            )

    async def on_message(self, text: str | bytes) -> None:
        allowed, message = self._allowance.take(), None
        with suppress(FlashpointError):
            message = parse_json(text) if isinstance(text, str) else None
        if not isinstance(message, dict):
            self._page.end("This page sent something that is not a message. Reload it.")
        elif message.get("to") == "ping":
            self._write("{}")
        elif len(text) > LONGEST_MESSAGE:
            self._refuse(message, f"a message has {LONGEST_MESSAGE:,} characters at most")
        elif not allowed:
            self._refuse(message, f"a page may send {MESSAGES_A_SECOND} messages a second at most")
        elif not self.key() and message.get("name") == "sit":
            self._refuse(message, "a seat is kept with a cookie; allow this site's, and reload")
        elif self._room:
            await self._room.receive(self._page, message)

    def _refuse(self, message: dict[str, Any], reason: str) -> None:
        to = "room" if message.get("to") == "room" else "game"
        self._write(json.dumps({"refused": {"to": to, "ack": ack_of(message), "error": reason}}))

    def on_close(self) -> None:
        if self._room:
            task = asyncio.create_task(self._room.leave(self._page))
            self._leaving.add(task)
            task.add_done_callback(self._leaving.discard)
