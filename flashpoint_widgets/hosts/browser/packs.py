"""Packs: many files as one gzipped download, and which module goes in which."""

import gzip
import json
import sys
from collections.abc import Mapping

from .fetching import PINS

MODULES = "modules/"
"""The one folder on the browser's PYTHONPATH."""
FIRST = "first"
"""The pack that Python starts with. The others are fetched when one of their modules is wanted."""

_PACKS: dict[str, str] = {
    module: pack for pack, modules in PINS["packs"].items() for module in modules.split()
}
PROJECT = (
    "flashpoint_engine",
    *(f"flashpoint_widgets.{name}" for name in ("components", "figures", "runtime", "ui")),
)


def packed(files: Mapping[str, bytes]) -> bytes:
    """A line of JSON with each path and size, then the contents. scripts/packs.js reads it."""
    paths = sorted(files)
    index = json.dumps([[path, len(files[path])] for path in paths]).encode()
    return zipped(b"".join([index, b"\n", *(files[path] for path in paths)]))


def zipped(data: bytes) -> bytes:
    return gzip.compress(data, compresslevel=7, mtime=0)


def module_of(path: str) -> str:
    """The dotted name of a file, whether it is a module, a package's `__init__` or data."""
    *folders, file = path.removeprefix(MODULES).split("/")
    return ".".join([*folders, file.partition(".")[0]])


def pack_of(module: str) -> str:
    """That of the longest listed name that it starts with."""
    while module and module not in _PACKS:
        module = module.rpartition(".")[0]
    return _PACKS.get(module, "rest")


def runs_in_browser(module: str) -> bool:
    within = (f"{module}.".startswith(f"{package}.") for package in PROJECT)
    top = module.partition(".")[0]
    return any(within) or top in sys.stdlib_module_names or top in _PACKS
