"""What scripts/worker.js calls. Importing this is all that a snapshot of Python's memory holds."""

import gc
import json
import random
import sys
import zlib
from collections.abc import Callable, Iterator, Sequence
from importlib import invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import Any

from .chapter import PAGE, OpenChapter, rehearsal

_chapter: OpenChapter
_rehearsals: dict[str, Iterator[bool]] = {}
_rehearsing = False


class _NotFetched(BaseException):
    """Passes every handler, so that no library takes the module to be missing for good."""


class _LateModules:
    """Finds a module that is not there yet, by fetching the pack that has it."""

    def __init__(self, late: dict[str, list[str]], install: Callable[..., None]) -> None:
        self._packs = {module: pack for pack, modules in late.items() for module in modules}
        self._install = install

    def find_spec(
        self, name: str, path: Sequence[str] | None, _target: object = None
    ) -> ModuleSpec | None:
        if name not in self._packs:
            return None
        if _rehearsing:
            raise _NotFetched
        self._install(self._packs[name], _unzipped)
        invalidate_caches()
        return PathFinder.find_spec(name, path)


def _unzipped(data: Any) -> bytes:
    return zlib.decompress(data.to_bytes(), zlib.MAX_WBITS | 16)


def begin(late: str, install: Callable[..., None]) -> None:
    """Once a visit. `install(pack, unzip)` puts a pack's files in place."""
    # Every visit that starts from a snapshot would otherwise draw the same numbers.
    random.seed()
    sys.meta_path.append(_LateModules(json.loads(late), install))
    # All that is here so far stays for good, so the collector need not look at it again.
    gc.freeze()


def open_chapter(name: str) -> str:
    global _chapter
    _chapter = OpenChapter(Path("/plans", name).read_bytes())
    return json.dumps({PAGE: _chapter.page.view})


def send(cell: str, message: str) -> str:
    return json.dumps(_chapter.send(cell, json.loads(message)))


def rehearse(name: str) -> str:
    """One step of a chapter's rehearsal. It fetches nothing, since the reader may be offline."""
    global _rehearsing
    if name not in _rehearsals:
        _rehearsals[name] = rehearsal(Path("/plans", name).read_bytes())
    _rehearsing = True
    try:
        return json.dumps({"more": next(_rehearsals[name], False)})
    except _NotFetched:
        return "{}"
    finally:
        _rehearsing = False
