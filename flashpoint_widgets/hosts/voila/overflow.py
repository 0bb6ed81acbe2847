"""The book that plays in the browser, for visitors who come when every kernel is taken."""

import asyncio
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tornado.web import HTTPError, StaticFileHandler

FOLDER = "in-browser/"


class OverflowBook:
    """Made once, when it is first wanted, by a process of its own so that no reader waits."""

    def __init__(self, base_url: str) -> None:
        self._base_url = base_url
        self._temporary: TemporaryDirectory[str] | None = None
        self._process: subprocess.Popen[bytes] | None = None
        self._making: asyncio.Task[None] | None = None
        self.folder: Path | None = None
        """Where its files are, once they are all there."""

    def prepare(self) -> asyncio.Task[None]:
        """Start making it. The task ends when it is made, or cannot be."""
        self._making = self._making or asyncio.create_task(self._make())
        return self._making

    async def _make(self) -> None:
        self._temporary = TemporaryDirectory(prefix="flashpoint-")
        folder = self._temporary.name
        # -P: not a module that happens to lie in the working folder.
        command = [
            sys.executable,
            "-P",
            "-m",
            f"{__package__}.overflow_pages",
            folder,
            self._base_url,
        ]
        self._process = subprocess.Popen(command, stdin=subprocess.DEVNULL, start_new_session=True)
        if await asyncio.to_thread(self._process.wait) == 0:
            self.folder = Path(folder)

    def page(self, chapter: str) -> bytes | None:
        path = self.folder and self.folder / f"{chapter}.html"
        return path.read_bytes() if path and path.is_file() else None

    def stop(self) -> None:
        if self._process:
            with self._process as process:
                process.kill()
        if self._temporary:
            self._temporary.cleanup()


class OverflowFiles(StaticFileHandler):
    def initialize(self, overflow: OverflowBook) -> None:  # type: ignore[override]
        super().initialize(path="")
        self._overflow = overflow

    async def prepare(self) -> None:
        """A page may have been opened before the server was last started."""
        await self._overflow.prepare()
        if not self._overflow.folder:
            raise HTTPError(404)
        self.root = str(self._overflow.folder)

    def set_extra_headers(self, path: str) -> None:
        self.set_header("Cache-Control", "no-cache")
