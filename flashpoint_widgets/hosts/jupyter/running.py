"""Running a chapter in this process, with no kernel."""

import ast
import json
from typing import Any

from flashpoint_engine.core.errors import InvalidInputError, located
from flashpoint_engine.edition import Edition
from flashpoint_widgets.components.book.page.session import PageSession, Part
from flashpoint_widgets.runtime.contents import Chapter, is_shown

from .figures import Experiment, Figure
from .page import Page
from .widget import RuleWidget


def run_chapter(chapter: Chapter, edition: Edition) -> tuple[PageSession, dict[int, Part]]:
    with located(chapter.href):
        return run(json.loads(chapter.path.read_bytes()), edition)


def run(notebook: Any, edition: Edition) -> tuple[PageSession, dict[int, Part]]:
    """Its page, and the live part that each cell shows, if any, by the cell's position."""
    scope: dict[str, Any] = {"__name__": "__main__"}
    shown = {}
    for index, cell in enumerate(notebook["cells"]):
        if cell["cell_type"] == "code" and is_shown(cell, edition.book):
            try:
                shown[index] = _value_of("".join(cell["source"]), _name_of(index), scope)
            except Exception as error:
                reason = f"{type(error).__name__}: {error}"
                raise InvalidInputError(f"cell {index + 1}: {reason}") from error
    page = next((part for part in shown.values() if isinstance(part, Page)), None)
    if page is None:
        raise InvalidInputError("no cell shows the chapter's Page")
    # Afterwards, as for a reader: a widget that the rules forbid then says so, and does not raise.
    page._session.follow(edition)
    live = Figure | Experiment | RuleWidget
    return page._session, {
        at: part._session for at, part in shown.items() if isinstance(part, live)
    }


def cell_sources(notebook: Any) -> dict[str, str]:
    """By the file name that `run` gives to each cell's code."""
    return {_name_of(at): "".join(cell["source"]) for at, cell in enumerate(notebook["cells"])}


def _name_of(position: int) -> str:
    return f"<cell {position + 1}>"


def _value_of(source: str, name: str, scope: dict[str, Any]) -> object:
    """As in Jupyter, that of the last line if it is an expression."""
    lines = ast.parse(source, name).body
    last = lines[-1].value if lines and isinstance(lines[-1], ast.Expr) else None
    exec(compile(ast.Module(lines[:-1] if last else lines, []), name, "exec"), scope)
    return eval(compile(ast.Expression(last), name, "eval"), scope) if last else None
