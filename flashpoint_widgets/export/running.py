"""Running a chapter in this process, with no kernel."""

import ast
from typing import Any

from ..page import Page
from ..shared.edition import Edition


def run(notebook: Any, edition: Edition) -> tuple[Page, dict[int, Any]]:
    """Its page, and what each further code cell shows, by the cell's position."""
    scope: dict[str, Any] = {}
    shown = {}
    for index, cell in enumerate(notebook["cells"]):
        if cell["cell_type"] == "code":
            *lines, last = ast.parse("".join(cell["source"])).body
            exec(compile(ast.Module(lines, []), "<chapter>", "exec"), scope)
            shown[index] = eval(ast.unparse(last), scope)
    page: Page = shown.pop(min(shown))
    # Afterwards, as for a reader: a widget that the rules forbid then says so, and does not raise.
    page._follow(edition)
    return page, shown
