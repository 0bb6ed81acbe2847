"""How a second `flashpoint serve` knows the first, and whether it can use it."""

import hashlib
from collections.abc import Mapping
from http.client import HTTPConnection, HTTPException
from importlib.metadata import version

from pydantic import BaseModel, Field, ValidationError
from tornado.web import RequestHandler

from flashpoint_widgets.runtime.contents import BOOK

from ..ports import LOOPBACK, busy, url_of

ADDRESS = "/running-book.json"
"""At the root, whatever the book's own path is."""
_PATIENCE = 5.0
"""Seconds. A book that is just starting holds its port before it answers."""


def this_copy() -> str:
    """Tells installations apart without giving a visitor a path."""
    return hashlib.sha256(f"{BOOK} {version('flashpoint-rulebook')}".encode()).hexdigest()[:12]


class RunningBook(BaseModel):
    """The options that a book was started with."""

    installation: str = Field(default_factory=this_copy)
    host: str
    base_url: str
    public_url: str | None
    max_readers: int
    rules: str = ""
    """A digest of the edition that it serves, if not the original."""


class RunningBookHandler(RequestHandler):
    def initialize(self, book: RunningBook) -> None:
        self._book = book

    def get(self) -> None:
        self.write(self._book.model_dump())


def address_of_book_on(port: int, host: str, asked: Mapping[str, object]) -> str:
    """Refuses unless it is this copy of the book, and has each of the options asked for."""
    host = {"0.0.0.0": LOOPBACK, "": LOOPBACK, "::": "::1"}.get(host, host)
    connection = HTTPConnection(host, port, timeout=_PATIENCE)
    try:
        connection.request("GET", ADDRESS)
        book = RunningBook.model_validate_json(connection.getresponse().read(10_000))
    except (OSError, HTTPException, ValidationError):
        raise busy(port, "another program, or an older version of the book") from None
    finally:
        connection.close()
    if book.installation != this_copy():
        raise busy(port, "another copy or version of the book")
    if book.rules != asked.get("rules"):
        raise busy(port, "this book, with another edition or an earlier state of this one")
    for name, value in asked.items():
        if getattr(book, name) != value:
            raise busy(port, f"this book, started without --{name.replace('_', '-')} {value}")
    return url_of(host, port) + book.base_url
