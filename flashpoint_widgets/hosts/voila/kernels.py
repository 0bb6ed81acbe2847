"""The life of the kernels behind the site's pages."""

import asyncio
import os
import sys
import time
from collections import deque
from contextvars import ContextVar
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from jupyter_server.utils import ApiPath
from tornado.ioloop import PeriodicCallback
from tornado.web import RequestHandler
from traitlets import Float, Int, default

_ARGUMENTS = [
    f"--IPKernelApp.exec_lines=import {__package__}.in_kernel",
    "--IPKernelApp.log_level=ERROR",
    "--HistoryManager.enabled=False",
]
# The matrices are 3 by 3, so more threads would only cost memory.
_ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
_LONGEST_SOCKET_FOLDER = 48
_REFILL_AFTER = 2.5
_reader_left: ContextVar[asyncio.Event] = ContextVar("reader_left")


def watch_request(handler: RequestHandler, **_: object) -> None:
    """Voila calls this before it starts a page's kernel, in the same task."""
    left = asyncio.Event()
    _reader_left.set(left)
    connection: Any = handler.request.connection
    connection.set_close_callback(left.set)
    if connection.stream.closed():
        left.set()


class OwnPython(KernelSpecManager):
    """Only the running interpreter: a user's own `python3` kernel may lack the book."""

    @default("kernel_dirs")
    def no_folders(self) -> list[str]:
        return []


class BookKernels(AsyncMappingKernelManager):
    """Gives each page a kernel that has the book imported, and ends it once nobody is connected.

    A page asks for that as it closes, and one that is still loading drops its request. One that
    crashes or loses its network does neither. Jupyter's own culling misses a kernel that never had
    a connection, and would end JupyterLab's kernels too.
    """

    grace = Float(35, config=True, help="Seconds that a page's kernel may go unconnected.")
    warm = Int(1, config=True, help="Kernels kept ready, each for whichever page comes next.")

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)  # type: ignore[no-untyped-call]
        self._last_seen: dict[str, float] = {}
        self._ready: deque[asyncio.Task[str]] = deque()
        self._requests: dict[str, asyncio.Task[Any]] = {}
        self._endings: dict[str, asyncio.Task[None]] = {}
        self._reaper: PeriodicCallback | None = None
        self._refill: asyncio.TimerHandle | None = None

    @property
    def readers(self) -> int:
        """The pages that hold a kernel."""
        return sum(kernel_id in self for kernel_id in self._last_seen)

    def kernel_model(self, kernel_id: str) -> Any:
        """A page that asks after its kernel is still there, though its scripts have yet to load."""
        if kernel_id in self._last_seen:
            self._last_seen[kernel_id] = time.monotonic()
        return super().kernel_model(kernel_id)  # type: ignore[no-untyped-call]

    def list_kernels(self) -> Any:
        """JupyterLab lists them all every few seconds, which is no sign of any page."""
        last_seen = dict(self._last_seen)
        kernels = super().list_kernels()  # type: ignore[no-untyped-call]
        self._last_seen = last_seen
        return kernels

    def warm_up(self) -> None:
        while len(self._ready) < self.warm:
            self._ready.append(asyncio.ensure_future(self._start_for_a_page()))

    async def start_kernel(self, **options: Any) -> str:  # type: ignore[override]
        kernel_id: str
        if "VOILA_REQUEST_URL" not in (options.get("env") or {}):
            kernel_id = await super().start_kernel(**options)
            return kernel_id
        kernel_id = await self._ready.popleft() if self._ready else ""
        if kernel_id not in self:
            kernel_id = await self._start_for_a_page()
        self._last_seen[kernel_id] = time.monotonic()
        self._end_if_reader_leaves(kernel_id)
        if self._reaper is None:
            self._reaper = PeriodicCallback(self._reap, 1000 * self.grace / 12)
            self._reaper.start()
        # Not at once: the page that is loading needs the processor more.
        if self._refill:
            self._refill.cancel()
        self._refill = asyncio.get_running_loop().call_later(_REFILL_AFTER, self.warm_up)
        return kernel_id

    async def shutdown_kernel(self, kernel_id: str, **options: Any) -> None:  # type: ignore[override]
        """A page may ask for this when its kernel has already gone."""
        if kernel_id in self._last_seen:
            await self._end(kernel_id)
        elif kernel_id in self:
            await super().shutdown_kernel(kernel_id, **options)  # type: ignore[no-untyped-call]

    def _end(self, kernel_id: str) -> asyncio.Task[None]:
        """End a page's kernel once, however many ask."""

        shut_down = super().shutdown_kernel

        async def end() -> None:
            try:
                # Voila would wait for a kernel that ended under it, and keep other readers waiting.
                if request := self._requests.get(kernel_id):
                    await asyncio.wait([request])
                if kernel_id in self:
                    await shut_down(kernel_id, now=True)  # type: ignore[no-untyped-call]
            finally:
                self._last_seen.pop(kernel_id, None)
                del self._endings[kernel_id]

        if kernel_id not in self._endings:
            self._endings[kernel_id] = asyncio.ensure_future(end())
        return self._endings[kernel_id]

    def _end_if_reader_leaves(self, kernel_id: str) -> None:
        request, left = asyncio.current_task(), _reader_left.get(asyncio.Event())
        assert request
        self._requests[kernel_id] = request

        def on_done(_: object) -> None:
            del self._requests[kernel_id]
            if left.is_set():
                self._end(kernel_id)

        request.add_done_callback(on_done)

    async def _start_for_a_page(self) -> str:
        # Nothing of the request goes in, so one visitor's address never reaches another's kernel.
        kernel_id: str = await super().start_kernel(
            kernel_name="python3",
            path=ApiPath(""),
            env={**_ENVIRONMENT, **os.environ},
            extra_arguments=_ARGUMENTS,
        )
        return kernel_id

    def pre_start_kernel(self, kernel_name: str | None, kwargs: Any) -> Any:
        manager, *names = super().pre_start_kernel(kernel_name, kwargs)
        # Ports are picked a second before they are bound, and in a crowd one gets taken meanwhile.
        own = kwargs.get("extra_arguments") is _ARGUMENTS
        if own and sys.platform == "linux" and len(self.connection_dir) < _LONGEST_SOCKET_FOLDER:
            manager.transport, manager.cache_ports = "ipc", False
            manager.ip = manager.connection_file.removesuffix(".json")
        return manager, *names

    async def shutdown_all(self, now: bool = False) -> None:  # type: ignore[override]
        self.warm = 0
        await super().shutdown_all(now=now)

    def _reap(self) -> None:
        for kernel_id, seen in list(self._last_seen.items()):
            connected = kernel_id in self and super().kernel_model(kernel_id)["connections"]  # type: ignore[no-untyped-call]
            if connected or kernel_id in self._requests:
                self._last_seen[kernel_id] = time.monotonic()
            elif time.monotonic() - seen > self.grace:
                self._end(kernel_id)
