"""A Jupyter Server extension that sets up Voila's own for the book, as on Binder or JupyterHub."""

from pathlib import Path

from jupyter_server.serverapp import ServerApp
from jupyter_server_proxy.handlers import AddSlashHandler, SuperviseAndProxyHandler

from flashpoint_widgets.hosts.voila.pages import IndexHandler

from ..hosts.voila.connections import PromptConnection
from ..hosts.voila.joined_scripts import SCRIPTS_FILE, ScriptsHandler
from ..hosts.voila.kernels import BookKernels
from ..hosts.voila.settings import book_config
from ..publish.search import INDEX_FILE
from ..workbench import LARGEST_FRAME, ORIGIN, SECONDS_TO_START, command


class WorkbenchProxy(SuperviseAndProxyHandler):  # type: ignore[misc]
    """Starts the workbench on first use, behind Jupyter's login."""

    name = "workbench"
    max_message_size = LARGEST_FRAME

    def initialize(self, state: dict[str, object], chapters: str) -> None:
        super().initialize(state)
        self._chapters = chapters

    def get_cmd(self) -> list[str]:
        return command(self._chapters, self.port)

    def get_timeout(self) -> int:
        return SECONDS_TO_START

    def get_request_headers_override(self) -> dict[str, str]:
        return {"Origin": ORIGIN}

    async def http_get(self, path: str) -> None:
        if "token" in self.request.query_arguments and path == "/":
            # It lets its holder run code, so it leaves the address bar. A cookie now does its job.
            self.redirect("./")
        else:
            await super().http_get(path)

    async def open(self, path: str) -> None:
        self.set_nodelay(True)
        await super().open(path)
        self.ws.protocol.set_nodelay(True)


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _link_jupyter_server_extension(server: ServerApp) -> None:
    """Runs before the server builds its kernel manager and its web application."""
    server.update_config(book_config())
    server.kernel_manager_class = BookKernels
    server.kernel_websocket_connection_class = PromptConnection
    server.tornado_settings = {"compress_response": True, **server.tornado_settings}


def _load_jupyter_server_extension(server: ServerApp) -> None:
    # Binder's root is the repository, and that of `flashpoint lab` is the book itself.
    folder = "book/" if Path(server.root_dir, "book", "index.ipynb").exists() else ""
    options = {"state": {}, "chapters": f"../voila/render/{folder}"}
    address = f"{server.base_url}workbench"
    server.web_app.add_handlers(
        ".*", [(address, AddSlashHandler), (f"{address}(/.*)", WorkbenchProxy, options)]
    )
    files = {INDEX_FILE: IndexHandler, SCRIPTS_FILE: ScriptsHandler}
    server.web_app.add_handlers(".*", [(server.base_url + name, files[name]) for name in files])
    server.log.info("Voila will use the Flashpoint rulebook's template")
