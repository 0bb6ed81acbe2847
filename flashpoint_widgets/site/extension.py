"""A Jupyter Server extension that sets up Voila's own for the book, as on Binder or JupyterHub."""

from jupyter_server.serverapp import ServerApp

from .kernels import BookKernels, PromptConnection
from .settings import book_config


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _link_jupyter_server_extension(server: ServerApp) -> None:
    """Runs before the server builds its kernel manager and its web application."""
    server.update_config(book_config())
    server.kernel_manager_class = BookKernels
    server.kernel_websocket_connection_class = PromptConnection
    server.tornado_settings = {"compress_response": True, **server.tornado_settings}


def _load_jupyter_server_extension(server: ServerApp) -> None:
    server.log.info("Voila will use the Flashpoint rulebook's template")
