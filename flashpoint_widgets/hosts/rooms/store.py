"""Every room, in one SQLite file in the user's data folder."""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from threading import Lock
from time import time
from typing import Any

from platformdirs import user_data_path

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.files.formats import Format

from .limits import IDLE_DAYS, MOST_HOSTED, MOST_ROOMS

FORMAT = Format("rooms", 1, called="the server's file of rooms")
DATA = "FLASHPOINT_DATA"
"""The environment variable that names another folder."""
IDLE_SECONDS = IDLE_DAYS * 86_400
_SCHEMA = f"""
BEGIN;
CREATE TABLE IF NOT EXISTS rooms (
    code TEXT PRIMARY KEY, widget TEXT NOT NULL, title TEXT NOT NULL, host TEXT NOT NULL,
    changed REAL NOT NULL, revision INTEGER NOT NULL,
    people TEXT NOT NULL, edition TEXT NOT NULL, game TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS rooms_by_change ON rooms (changed);
PRAGMA user_version = {FORMAT.version};
COMMIT;
"""


class NotSavedError(InvalidInputError):
    """The file could not be read or written, and holds what it did before."""


@dataclass(frozen=True)
class Row:
    code: str
    widget: str
    title: str
    host: str
    changed: float
    """In seconds since 1970."""
    revision: int
    people: Any
    edition: Any
    game: Any


def usual_path() -> Path:
    return Path(os.environ.get(DATA) or user_data_path("flashpoint", False)) / "rooms.sqlite"


class Store:
    """Any thread may call it. A write is on the disk when its call returns."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = Lock()
        self._connection: sqlite3.Connection | None = None

    def _connect(self) -> sqlite3.Connection:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        # It holds secret picks, and the codes that let anyone in.
        self._path.touch(0o600)
        connection = sqlite3.connect(self._path, check_same_thread=False)
        try:
            if version := connection.execute("PRAGMA user_version").fetchone()[0]:
                FORMAT.checked(version)
            connection.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;"
                + _SCHEMA * (not version)
            )
        except BaseException:
            connection.close()
            raise
        return connection

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._lock:
            try:
                self._connection = self._connection or self._connect()
                with self._connection:
                    expired = time() - IDLE_SECONDS
                    self._connection.execute("DELETE FROM rooms WHERE changed < ?", (expired,))
                    yield self._connection
            except (sqlite3.Error, OSError) as error:
                # An OSError's own text has the server's paths.
                cause = error.strerror if isinstance(error, OSError) else error
                raise NotSavedError(
                    f"the server cannot use its file of rooms ({cause}), so nothing was changed"
                ) from None

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
            self._connection = None

    def _select(self, query: str, *values: object) -> list[Any]:
        """Reading makes no file."""
        if not self._connection and not self._path.exists():
            return []
        with self._transaction() as database:
            return database.execute(query, values).fetchall()

    def find(self, code: str) -> Row | None:
        for *plain, people, edition, game in self._select(
            "SELECT * FROM rooms WHERE code = ?", code
        ):
            return Row(*plain, *map(json.loads, (people, edition, game)))
        return None

    def heading(self, code: str) -> tuple[str, str] | None:
        """A room's widget and title."""
        found = self._select("SELECT widget, title FROM rooms WHERE code = ?", code)
        return found[0] if found else None

    def rooms_of(self, person: str) -> list[tuple[str, str, str, float, str]]:
        """The code, widget, title, last change and people of each that they host or sit in."""
        return self._select(
            "SELECT code, widget, title, changed, people FROM rooms "
            "WHERE host = ? OR instr(people, ?) ORDER BY changed DESC",
            person,
            person,
        )

    def add(self, row: Row) -> None:
        *plain, people, edition, game = vars(row).values()
        values = (*plain, *map(json.dumps, (people, edition, game)))
        with self._transaction() as database:
            hosts = [host for (host,) in database.execute("SELECT host FROM rooms")]
            if hosts.count(row.host) >= MOST_HOSTED:
                raise InvalidInputError(
                    f"you have {MOST_HOSTED} rooms, which is the most; close one in “Your rooms”"
                )
            if len(hosts) >= MOST_ROOMS:
                raise InvalidInputError(f"this server has {MOST_ROOMS} rooms, and can hold no more")
            database.execute("INSERT INTO rooms VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", values)

    def update(self, code: str, revision: int, people: Any, game: Any) -> float:
        """Write the revision after this one, and say when. A `game` of None stays as it is."""
        now = time()
        with self._transaction() as database:
            written = database.execute(
                "UPDATE rooms SET changed = ?, revision = revision + 1, people = ?, "
                "game = coalesce(?, game) WHERE code = ? AND revision = ?",
                (now, json.dumps(people), game and json.dumps(game), code, revision),
            )
        if not written.rowcount:
            raise NotSavedError("another server has changed this room, so that was not done")
        return now

    def remove(self, code: str) -> None:
        with self._transaction() as database:
            database.execute("DELETE FROM rooms WHERE code = ?", (code,))
