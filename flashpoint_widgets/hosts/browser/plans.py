"""A chapter that has been run, reduced to what chapter.py needs to carry on in the browser."""

import ast
import copy
import io
import pickle
from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module
from types import FunctionType, ModuleType
from typing import Any

from flashpoint_widgets.components import spec_of
from flashpoint_widgets.components.book.page.session import PageSession, Part
from flashpoint_widgets.runtime.session import Session
from flashpoint_widgets.runtime.spec import Spec

from ..jupyter.running import cell_sources
from . import functions
from .chapter import shared_objects
from .packs import runs_in_browser

_PROTOCOL = 5


@dataclass(frozen=True)
class Plan:
    chapter: str
    data: bytes
    stills: dict[int, str]
    """Why each cell that cannot play in a browser cannot, by its position."""


def plan_of(page: PageSession, parts: Mapping[int, Part], notebook: Any) -> Plan:
    """The sessions as they stand. Each is pickled apart, so that it loads only when it is used."""
    cells = cell_sources(notebook)
    pickled, stills = {}, {}
    for position, part in parts.items():
        try:
            pickled[str(position)] = _pickled(_undrawn(part), page, cells)
        except (pickle.PicklingError, TypeError, AttributeError) as error:
            stills[position] = f"It stays still in the browser: {error}."
    bare = copy.copy(page)
    bare.parts = []
    data = pickle.dumps((_pickled(bare, None, cells), pickled), _PROTOCOL)
    return Plan(page.chapter.name, data, stills)


def _undrawn(part: Part) -> Part:
    """The page already has a figure's HTML, and Python draws it afresh for any change."""
    if isinstance(part, Session):
        return part
    part = copy.copy(part)
    vars(part).pop("view", None)
    return part


def _pickled(thing: object, page: PageSession | None, cells: Mapping[str, str]) -> bytes:
    file = io.BytesIO()
    _Pickler(file, shared_objects(page), cells).dump(thing)
    return file.getvalue()


class _Pickler(pickle.Pickler):
    def __init__(
        self, file: io.BytesIO, shared: Mapping[str, object], cells: Mapping[str, str]
    ) -> None:
        super().__init__(file, _PROTOCOL)
        self._shared: dict[type, list[tuple[str, object]]] = {}
        for name, thing in shared.items():
            self._shared.setdefault(type(thing), []).append((name, thing))
        self._cells = cells

    def persistent_id(self, thing: Any) -> str | None:
        alike = self._shared.get(type(thing), ())
        return next((name for name, shared in alike if shared is thing or shared == thing), None)

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, Spec):
            return spec_of, (thing.id,)
        if isinstance(thing, ModuleType):
            _check(thing.__name__)
            return import_module, (thing.__name__,)
        if isinstance(thing, FunctionType) and thing.__code__.co_filename in self._cells:
            return self._by_source(thing)
        if isinstance(thing, type | FunctionType) and thing.__module__ != functions.__name__:
            if thing.__module__ == "__main__":
                raise pickle.PicklingError(f"it uses the chapter's own class {thing.__name__}")
            _check(thing.__module__)
        return NotImplemented

    def _by_source(self, function: FunctionType) -> Any:
        node = functions.definition_of(function, self._cells[function.__code__.co_filename])
        if node is None or any(isinstance(n, ast.Nonlocal | ast.Global) for n in ast.walk(node)):
            raise pickle.PicklingError(f"{function.__name__} is not a pure function")
        for inner in ast.walk(node):
            if isinstance(inner, ast.Import | ast.ImportFrom):
                within = f"{inner.module}." if isinstance(inner, ast.ImportFrom) else ""
                for alias in inner.names:
                    _check(within + alias.name)
        made = functions.defined, (ast.unparse(node),)
        return *made, functions.state_of(function), None, None, functions.give_state


def _check(module: str) -> None:
    if not runs_in_browser(module):
        raise pickle.PicklingError(f"it uses {module}, which the browser's Python does not have")
