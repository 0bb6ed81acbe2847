"""The workbench on the stand-alone site's origin. Only the site's own child can be reached."""

import asyncio
import re
import subprocess
from contextlib import suppress
from typing import Any
from urllib.parse import quote

from tornado.httpclient import AsyncHTTPClient, HTTPClientError, HTTPRequest
from tornado.web import HTTPError, RedirectHandler, RequestHandler
from tornado.websocket import (
    WebSocketClientConnection,
    WebSocketClosedError,
    WebSocketHandler,
    websocket_connect,
)

from flashpoint_widgets.workbench import LARGEST_FRAME, ORIGIN, SECONDS_TO_START, command

from ..ports import LOOPBACK

_PASSED_BACK = ("Content-Type", "Cache-Control", "Location")


class WorkbenchProcess:
    """Started on first use, and again if it has died."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[str] | None = None
        self._port = ""
        self._starting = asyncio.Lock()

    async def address(self) -> str:
        async with self._starting:
            if self._process is None or self._process.poll() is not None:
                await self._start()
        return f"{LOOPBACK}:{self._port}"

    async def _start(self) -> None:
        self.stop()
        self._process = subprocess.Popen(
            command("../"), stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True
        )
        assert self._process.stdout
        line = ""
        with suppress(TimeoutError):
            reading = asyncio.to_thread(self._process.stdout.readline)
            line = await asyncio.wait_for(reading, SECONDS_TO_START)
        if not (port := re.search(r"port (\d+)$", line)):
            self.stop()
            raise HTTPError(503, "the workbench did not start")
        self._port = port[1]

    def stop(self) -> None:
        if self._process:
            with self._process as process:
                process.kill()
            self._process = None


class PageProxy(RequestHandler):
    def initialize(self, workbench: WorkbenchProcess) -> None:
        self._workbench = workbench

    async def get(self, path: str) -> None:
        # Bokeh lets a browser keep a file that is asked for by version. Other queries are dropped.
        query = "?v=1" if path and self.get_query_argument("v", "") else ""
        url = f"http://{await self._workbench.address()}/{quote(path, '/@')}{query}"
        try:
            answer = await AsyncHTTPClient().fetch(
                url, follow_redirects=False, raise_error=False, request_timeout=SECONDS_TO_START
            )
        except (OSError, HTTPClientError):
            raise HTTPError(503) from None
        if answer.code >= 400:
            raise HTTPError(answer.code)
        self.set_status(answer.code)
        for name in _PASSED_BACK:
            if name in answer.headers:
                self.set_header(name, answer.headers[name])
        self.write(answer.body)

    def write_error(self, status_code: int, **_: Any) -> None:
        template = self.settings["voila_jinja2_env"].get_template("error.html")
        self.finish(template.render(status_code=status_code, base_url=self.settings["base_url"]))


class SocketProxy(WebSocketHandler):
    """Tornado refuses a page from another origin before this opens."""

    def initialize(self, workbench: WorkbenchProcess) -> None:
        self._workbench = workbench
        self._offered: list[str] = []
        self._behind: WebSocketClientConnection | None = None

    @property
    def max_message_size(self) -> int:
        return LARGEST_FRAME

    def get_compression_options(self) -> dict[str, Any]:
        return {}

    def select_subprotocol(self, subprotocols: list[str]) -> str | None:
        """Bokeh offers its name, and then the visitor's token."""
        self._offered = subprotocols
        return subprotocols[0] if subprotocols else None

    async def open(self, *_: str, **__: str) -> None:
        self.set_nodelay(True)
        try:
            url = f"ws://{await self._workbench.address()}/ws"
            self._behind = await websocket_connect(
                HTTPRequest(url, headers={"Origin": ORIGIN}),
                on_message_callback=self._pass_back,
                subprotocols=self._offered or None,
            )
        except (OSError, HTTPError, HTTPClientError):
            self.close()
            return
        if self._behind.protocol:
            self._behind.protocol.set_nodelay(True)
        if self.ws_connection is None:
            self._behind.close()

    async def on_message(self, message: str | bytes) -> None:
        if self._behind:
            with suppress(WebSocketClosedError):
                await self._behind.write_message(message, binary=isinstance(message, bytes))

    def _pass_back(self, message: str | bytes | None) -> None:
        if message is None:
            self.close()
            return
        with suppress(WebSocketClosedError):
            sent = self.write_message(message, binary=isinstance(message, bytes))
            # A visitor may leave while it is on its way, which is no fault.
            sent.add_done_callback(lambda done: done.cancelled() or done.exception())

    def on_close(self) -> None:
        if self._behind:
            self._behind.close()


def routes(base: str, workbench: WorkbenchProcess) -> list[Any]:
    options = {"workbench": workbench}
    paths = r"(|[\w-]+\.ipynb|static(?:/[\w@-](?:[\w@.^-]|%5E)*)+)"
    return [
        (f"{base}workbench", RedirectHandler, {"url": "workbench/"}),
        (f"{base}workbench/ws", SocketProxy, options),
        (f"{base}workbench/{paths}", PageProxy, options),
    ]
