"""The edition that `serve --rules` publishes, as each of the server's processes learns it."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

from flashpoint_engine.edition import BOOK_EDITION, Edition

_SNAPSHOT = "FLASHPOINT_SERVED_EDITION"


@contextmanager
def serving(book: Edition) -> Iterator[None]:
    """As it is now, so that a half-saved file cannot break a page or set two pages at odds."""
    from tempfile import TemporaryDirectory

    with TemporaryDirectory(prefix="flashpoint-") as folder:
        snapshot = Path(folder, "edition.json")
        snapshot.write_text(json.dumps(book.to_json()), encoding="utf-8")
        os.environ[_SNAPSHOT] = str(snapshot)
        try:
            yield
        finally:
            del os.environ[_SNAPSHOT]


def served_book() -> Edition:
    """The original book, unless this process is `serving` or was started by one that is."""
    return _read(os.environ[_SNAPSHOT]) if _SNAPSHOT in os.environ else BOOK_EDITION


@lru_cache(maxsize=1)
def _read(path: str) -> Edition:
    return Edition.read(json.loads(Path(path).read_bytes()))
