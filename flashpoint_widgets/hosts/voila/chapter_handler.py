"""A chapter on the stand-alone site: its text at once, and its live parts when there is room."""

import asyncio
import json
import os
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

from tornado.iostream import StreamClosedError
from tornado.web import HTTPError
from voila.tornado.handler import TornadoVoilaHandler

from flashpoint_widgets.runtime.contents import chapters, every_chapter
from flashpoint_widgets.runtime.served import served_book

from .kernels import BookKernels
from .overflow import OverflowBook
from .pages import chapter_text

_BUSY = '<script>document.dispatchEvent(new Event("fp-busy"))</script></body></html>'
_AGAIN = "<script>location.reload()</script></body></html>"
_PATIENCE = 2.0
"""Seconds to wait for a place, as a reader who turns the page is just giving one up."""
_NEARLY_FULL = 0.5
"""The share of places taken at which the pages for further visitors are made."""


class ReaderLimit:
    """Counts readers in, and lets only as many pages start at once as there are cores."""

    def __init__(self, kernels: BookKernels, most_readers: int) -> None:
        self._kernels, self._most = kernels, most_readers
        self._arriving = 0
        self.turn = asyncio.Semaphore(os.cpu_count() or 1)

    @property
    def share_taken(self) -> float:
        return (self._kernels.readers + self._arriving) / self._most

    async def has_room(self) -> bool:
        for _ in range(10):
            if self.share_taken < 1:
                return True
            await asyncio.sleep(_PATIENCE / 10)
        return False

    @contextmanager
    def arriving(self) -> Iterator[None]:
        """Holds a place until the reader has a kernel."""
        self._arriving += 1
        try:
            yield
        finally:
            self._arriving -= 1


@lru_cache(maxsize=64)
def _text(path: Path, _modified: int, base_url: str) -> bytes:
    return chapter_text(json.loads(path.read_bytes()), path.stem, base_url, rooms=True).encode()


class ChapterHandler(TornadoVoilaHandler):  # type: ignore[misc]
    def initialize(
        self, limit: ReaderLimit, book: Path, overflow: OverflowBook, **options: Any
    ) -> None:
        super().initialize(**options)
        self._limit, self._book, self._overflow = limit, book, overflow
        self._left = False

    def on_connection_close(self) -> None:
        self._left = True

    async def head(self, path: str | None = None) -> None:
        self._notebook(path)

    async def get(self, path: str | None = None) -> None:
        notebook = self._notebook(path)
        self.set_header("Cache-Control", "no-store")
        if self._limit.share_taken >= 1 and (page := self._overflow.page(notebook.stem)):
            self.write(page)
            return
        await self._send(_text(notebook, notebook.stat().st_mtime_ns, self.base_url))
        if not await self._limit.has_room():
            await self._overflow.prepare()
            await self._send(_AGAIN if self._overflow.page(notebook.stem) else _BUSY)
            return
        async with AsyncExitStack() as turn:
            with self._limit.arriving():
                if self._limit.share_taken >= _NEARLY_FULL:
                    self._overflow.prepare()
                await turn.enter_async_context(self._limit.turn)
                if self._left:
                    return
                pieces = self.get_generator(path=notebook.name)
                # Voila has started the kernel by the time that it gives its first piece.
                self.write(await anext(pieces))
            async for piece in pieces:
                self.write(piece)
                # The page learns its kernel early, to end it on leaving. A slow line holds no turn.
                self.flush()

    def _notebook(self, path: str | None) -> Path:
        notebook = self._book / (path or "index.ipynb")
        if len(notebook.name) > 100 or notebook.is_symlink() or not notebook.is_file():
            raise HTTPError(404)
        if notebook.stem in every_chapter().keys() - chapters(served_book()).keys():
            raise HTTPError(404)
        return notebook

    async def _send(self, html: str | bytes) -> None:
        self.write(html)
        try:
            await self.flush()
        except StreamClosedError:
            self._left = True
