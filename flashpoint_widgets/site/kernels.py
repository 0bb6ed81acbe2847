"""The life of the kernels behind the site's pages."""

import time
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from tornado.ioloop import PeriodicCallback
from traitlets import Float


class PromptConnection(ZMQChannelsWebsocketConnection):
    """Without TCP_NODELAY, each answer to a slider waits some 40 ms for an acknowledgement."""

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()


class OwnPython(KernelSpecManager):
    """Only the running interpreter: a user's own `python3` kernel may lack the book."""

    def _kernel_dirs_default(self) -> list[str]:
        return []


class BookKernels(AsyncMappingKernelManager):
    """Ends a page's kernel once nobody is connected to it.

    A page asks for that as it closes, but not if it crashes, loses its network or never finishes
    loading. Jupyter's own culling misses the last case, and would end JupyterLab's kernels too.
    """

    grace = Float(40, config=True, help="Seconds that a page's kernel may go unconnected.")

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)  # type: ignore[no-untyped-call]
        self._last_seen: dict[str, float] = {}
        self._reaper: PeriodicCallback | None = None

    async def start_kernel(self, **options: Any) -> str:  # type: ignore[override]
        kernel_id: str = await super().start_kernel(**options)
        if "VOILA_REQUEST_URL" in (options.get("env") or {}):
            self._last_seen[kernel_id] = time.monotonic()
            if self._reaper is None:
                self._reaper = PeriodicCallback(self._reap, 1000 * self.grace / 8)
                self._reaper.start()
        return kernel_id

    async def _reap(self) -> None:
        for kernel_id, seen in list(self._last_seen.items()):
            if kernel_id not in self:
                del self._last_seen[kernel_id]
            elif self._kernel_connections.get(kernel_id):
                self._last_seen[kernel_id] = time.monotonic()
            elif time.monotonic() - seen > self.grace:
                del self._last_seen[kernel_id]
                await self.shutdown_kernel(kernel_id, now=True)  # type: ignore[no-untyped-call]
