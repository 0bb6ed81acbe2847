"""Stand-alone Voila, serving the book and nothing else."""

import logging
import re
import signal
import socket
import sys
import webbrowser
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from threading import Thread
from typing import Any

import voila
from tornado.httpserver import HTTPServer
from tornado.ioloop import IOLoop
from voila.app import Voila
from voila.static_file_handler import MultiStaticFileHandler
from voila.tornado.handler import TornadoVoilaHandler

from flashpoint_widgets.publish.search import INDEX_FILE
from flashpoint_widgets.runtime.contents import BOOK
from flashpoint_widgets.runtime.messages import LARGEST_MESSAGE

from ..ports import addresses_of
from ..rooms import handlers as rooms
from ..rooms.hub import Hub
from ..rooms.lobby import Addresses
from ..rooms.store import Store, usual_path
from . import running_book
from .chapter_handler import ChapterHandler, ReaderLimit
from .connections import VisitorConnection
from .joined_scripts import SCRIPTS_FILE, ScriptsHandler
from .kernels import BookKernels, OwnPython
from .overflow import FOLDER, OverflowBook, OverflowFiles
from .pages import IndexHandler
from .running_book import RunningBook, RunningBookHandler
from .settings import book_config
from .stock_routes import kept_routes
from .workbench_proxy import WorkbenchProcess, routes

_SCRIPTS = f"voila/static-{voila.__version__}"
# Said for every page, and neither is a fault here.
_NOISE = re.compile("is not trusted|websocket_ping_timeout")


class LastingFiles(MultiStaticFileHandler):  # type: ignore[misc]
    """Voila's scripts have its version in their address, so a browser may keep them."""

    def get_cache_time(self, *_: object) -> int:
        return int(self.CACHE_MAX_AGE)


def _page_config(config: dict[str, Any], *, base_url: str, **_: object) -> dict[str, Any]:
    return {**config, "fullStaticUrl": base_url + _SCRIPTS}


class BookServer(Voila):  # type: ignore[misc]
    def __init__(self, options: RunningBook) -> None:
        config = book_config()
        config.VoilaConfiguration.multi_kernel_manager_class = BookKernels
        config.VoilaConfiguration.kernel_spec_manager_class = OwnPython
        config.VoilaConfiguration.page_config_hook = _page_config
        config.VoilaConfiguration.resources = {"text_sent": True}
        config.BookKernels.warm = 2
        self._options = options
        self._workbench = WorkbenchProcess()
        self._overflow = OverflowBook(options.base_url)
        super().__init__(
            config=config,
            root_dir=str(BOOK),
            base_url=options.base_url,
            kernel_websocket_connection_class=VisitorConnection,
            # Not a voila.py that happens to lie in the working folder.
            config_file_paths=[],
            log_level=logging.WARNING,
        )

    def init_settings(self) -> dict[str, Any]:
        return {
            **super().init_settings(),
            "compress_response": True,
            "websocket_compression_options": {"compression_level": 1},
            "websocket_max_message_size": LARGEST_MESSAGE + 100_000,
            # Milliseconds. A reader who vanishes without a word is noticed this soon.
            "ws_ping_interval": 4000,
            "ws_ping_timeout": 10_000,
        }

    def init_handlers(self) -> list[Any]:
        stock = super().init_handlers()
        options = next(route[2] for route in stock if route[1] is TornadoVoilaHandler)
        limit = ReaderLimit(self.kernel_manager, self._options.max_readers)
        options = {
            **options,
            "limit": limit,
            "book": Path(self.root_dir),
            "overflow": self._overflow,
        }
        return [
            (self.base_url + r"(?:voila/render/)?([\w-]+\.ipynb)?", ChapterHandler, options),
            (
                self.base_url + _SCRIPTS + r"/(\w[\w.-]*)",
                LastingFiles,
                {"paths": self.static_paths},
            ),
            (
                self.base_url + FOLDER + r"((?:\w[\w.-]*/)*\w[\w.-]*)",
                OverflowFiles,
                {"overflow": self._overflow},
            ),
            (self.base_url + re.escape(INDEX_FILE), IndexHandler),
            (self.base_url + re.escape(SCRIPTS_FILE), ScriptsHandler),
            (re.escape(running_book.ADDRESS), RunningBookHandler, {"book": self._options}),
            *routes(self.base_url, self._workbench),
            *rooms.routes(self._rooms),
            *kept_routes(stock, self.base_url),
        ]

    def listen(self) -> None:
        """Voila's `start` ends with this. `run` listens instead, on sockets that are ready."""

    def run(self, sockets: list[socket.socket], first_page: str, open_browser: bool) -> None:
        listening = tuple(addresses_of(sockets[0]))
        addresses = Addresses(self.base_url, self._options.public_url, listening)
        self._rooms = Hub(Store(usual_path()), addresses)
        self.initialize([])
        self.start()
        for log in (self.log, logging.getLogger("tornado.general")):
            log.addFilter(lambda record: not _NOISE.search(record.getMessage()))
        self.ioloop = IOLoop.current()
        self.ioloop.add_callback(self.kernel_manager.warm_up)
        HTTPServer(self.app, max_body_size=100_000).add_sockets(sockets)

        urls = [address + self.base_url + first_page for address in listening]
        name = first_page.strip("/") or "book"
        print(f"The {name} is at {' and '.join(urls)} (Ctrl-C stops it)", flush=True)
        if not ip_address(sockets[0].getsockname()[0]).is_loopback:
            print("Anyone who can reach this machine's network can read it.", flush=True)
        if open_browser:
            Thread(target=webbrowser.open, args=urls[:1], daemon=True).start()
        # A shell starts a background job with this signal ignored.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            with suppress(KeyboardInterrupt):
                self.ioloop.start()
        finally:
            signal.signal(signal.SIGINT, signal.SIG_IGN)
            self._workbench.stop()
            self._overflow.stop()
            self._rooms.store.close()
            # A page's kernel holds nothing worth a polite ending.
            self.ioloop.run_sync(lambda: self.kernel_manager.shutdown_all(now=True))
            self.stop()


def _allow_many_files(readers: int) -> None:
    """A reader takes over a dozen file descriptors, and macOS starts a program with 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 1024 + 50 * readers
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(
                    resource.RLIMIT_NOFILE, (min(wanted, hard) if hard > 0 else wanted, hard)
                )


def serve(
    sockets: list[socket.socket], options: RunningBook, *, first_page: str, open_browser: bool
) -> None:
    _allow_many_files(options.max_readers)
    BookServer(options).run(sockets, first_page, open_browser)
