"""Stand-alone Voila, serving the book and nothing else."""

import logging
import re
import signal
import socket
import webbrowser
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.ioloop import IOLoop
from voila.app import Voila
from voila.tornado.handler import TornadoVoilaHandler

from ..shared.contents import BOOK
from .kernels import BookKernels, OwnPython, PromptConnection
from .settings import book_config
from .workbench_proxy import WorkbenchProcess, routes


class ChapterHandler(TornadoVoilaHandler):  # type: ignore[misc]
    async def get(self, path: str | None = None) -> None:
        await super().get(path or "index.ipynb")


class BookServer(Voila):  # type: ignore[misc]
    def __init__(
        self, sockets: list[socket.socket], book: Path, open_browser: bool, workbench_first: bool
    ) -> None:
        config = book_config()
        config.VoilaConfiguration.multi_kernel_manager_class = BookKernels
        config.VoilaConfiguration.kernel_spec_manager_class = OwnPython
        self._sockets = sockets
        self._workbench = WorkbenchProcess()
        self._workbench_first = workbench_first
        ip, port = sockets[0].getsockname()[:2]
        super().__init__(
            config=config,
            ip=ip,
            port=port,
            root_dir=str(book),
            open_browser=open_browser,
            kernel_websocket_connection_class=PromptConnection,
            # Not a voila.py that happens to lie in the working folder.
            config_file_paths=[],
            log_level=logging.WARNING,
        )

    def init_settings(self) -> dict[str, Any]:
        return {**super().init_settings(), "compress_response": True}

    def init_handlers(self) -> list[Any]:
        stock = super().init_handlers()
        options = next(route[2] for route in stock if route[1] is TornadoVoilaHandler)
        page = r"(?:voila/render/)?([\w-]+\.ipynb)?"
        unwanted = re.compile("voila/(render|tree|files|api/contents)")
        kept = [route for route in stock if not unwanted.search(route[0])]
        workbench = routes(self.server_url, self._workbench)
        return [(self.server_url + page, ChapterHandler, options), *workbench, *kept]

    def listen(self) -> None:
        self.ioloop = IOLoop.current()
        HTTPServer(self.app).add_sockets(self._sockets)
        name, path = ("workbench", "workbench/") if self._workbench_first else ("book", "")
        url = self.connection_url + path
        print(f"The {name} is at {url} (Ctrl-C stops it)", flush=True)
        if self.open_browser:
            Thread(target=webbrowser.open, args=[url], daemon=True).start()
        try:
            with suppress(KeyboardInterrupt):
                self.ioloop.start()
        finally:
            signal.signal(signal.SIGINT, signal.SIG_IGN)
            self._workbench.stop()
            self.stop()


def serve(
    sockets: list[socket.socket],
    *,
    open_browser: bool,
    book: Path = BOOK,
    workbench_first: bool = False,
) -> None:
    server = BookServer(sockets, book, open_browser, workbench_first)
    server.initialize([])
    server.start()
