"""Which of Voila's own routes the stand-alone site keeps, and at what addresses."""

from collections.abc import Iterable
from typing import Any

from flashpoint_engine import FlashpointError

from .settings import EXTENSIONS

_KERNEL = r"api/kernels/(?P<kernel_id>\w+-\w+-\w+-\w+-\w+)"
# By handler. Each is given our address, so that a wider one in a later Voila serves no more.
_KEPT = {
    "KernelHandler": _KERNEL,
    "VoilaKernelWebsocketHandler": f"{_KERNEL}/channels",
    "VoilaShutdownKernelHandler": r"voila/api/shutdown/([\w-]+)",
    "TemplateStaticFileHandler": r"voila/templates/(flashpoint/static/\w[\w.-]*)",
    "FileFindHandler": rf"voila/labextensions/((?:{'|'.join(EXTENSIONS)})/static/[\w.-]+)",
}
_LEFT_OUT = {
    "AllowListFileHandler",
    "LoginFormHandler",
    "LogoutHandler",
    "MultiStaticFileHandler",
    "ThemesHandler",
    "TornadoVoilaHandler",
    "TornadoVoilaTreeHandler",
    "VoilaContentsHandler",
}


def kept_routes(stock: Iterable[tuple[Any, ...]], base_url: str) -> list[tuple[Any, ...]]:
    """Refuses a Voila that has a route which is not listed here, or lacks one that is needed."""
    routes = {handler.__name__: (handler, *options) for _, handler, *options in stock}
    faults = [f"has the unknown route {name}" for name in routes.keys() - _KEPT.keys() - _LEFT_OUT]
    faults += [f"lacks the route {name}" for name in _KEPT.keys() - routes.keys()]
    if faults:
        raise FlashpointError(
            f"the book cannot be served with this version of Voila, which {min(faults)}: "
            "install the versions in constraints.txt"
        )
    return [(base_url + address, *routes[name]) for name, address in _KEPT.items()]
