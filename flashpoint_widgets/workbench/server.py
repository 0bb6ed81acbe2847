"""Panel's server, on loopback, for as long as the process that started it lives."""

import os
import secrets
import signal
from typing import Any
from urllib.parse import urlsplit

from bokeh.server.urls import per_app_patterns
from panel.io.server import DocHandler, WSHandler, get_server
from tornado.ioloop import PeriodicCallback
from tornado.web import RedirectHandler

from . import LARGEST_FRAME, ORIGIN
from .app import page


class PromptSocket(WSHandler):
    def open(self, *args: Any, **kwargs: Any) -> Any:
        self.set_nodelay(True)
        return super().open(*args, **kwargs)  # type: ignore[no-untyped-call]


def run(port: int, chapters: str) -> None:
    """Prints the port once it is listening."""
    # Bokeh has no option for its handlers. Panel puts its own in this way too.
    per_app_patterns[:] = [(r"/?", DocHandler), (r"/ws", PromptSocket)]
    server = get_server(
        {"/": lambda: page(chapters)},
        port=port,
        address="127.0.0.1",
        websocket_origin=urlsplit(ORIGIN).netloc,
        location=False,
        # A rule's link is relative to the chapters.
        extra_patterns=[(r"/([\w-]+\.ipynb)", RedirectHandler, _to(chapters))],
        websocket_max_message_size=LARGEST_FRAME,
        # A slow phone must have time to fetch the scripts and claim its session.
        unused_session_lifetime_milliseconds=60_000,
        sign_sessions=True,
        secret_key=secrets.token_hex(32).encode(),
        # Bokeh would copy them into the page, Jupyter's login among them.
        include_headers=[],
        include_cookies=[],
    )
    parent = os.getppid()

    def end_if_orphaned() -> None:
        if os.getppid() != parent:
            os._exit(0)

    PeriodicCallback(end_if_orphaned, 1000).start()
    # Nothing here needs saving, and a tidy exit would wait for every running sum.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    server.start()
    print(f"The workbench is behind port {server.port}", flush=True)
    server.io_loop.start()


def _to(chapters: str) -> dict[str, object]:
    return {"url": chapters + "{0}", "permanent": False}
