"""Functions that a chapter's own cells define, carried to the browser as their source."""

import ast
import dis
from collections.abc import Iterator
from types import CodeType, FunctionType
from typing import Any

Definition = ast.FunctionDef | ast.Lambda


def definition_of(function: FunctionType, cell: str) -> Definition | None:
    """In the text of the cell that made it, less all that is worked out as it is defined."""
    code = function.__code__
    # Instructions that stand for no text have an empty span.
    spans = [
        ((line, column), (last_line, last_column))
        for line, last_line, column, last_column in code.co_positions()
        if line and last_line and column is not None and last_column
    ]
    found: Definition | None = None
    # Outer nodes come first, so the last that fits is the innermost.
    for node in ast.walk(ast.parse(cell)):
        if isinstance(node, ast.FunctionDef) and node.name == code.co_name:
            first_line = node.decorator_list[0].lineno if node.decorator_list else node.lineno
            if first_line == code.co_firstlineno:
                found = node
        elif isinstance(node, ast.Lambda) and code.co_name == "<lambda>":
            body = node.body
            start, end = (body.lineno, body.col_offset), (body.end_lineno, body.end_col_offset)
            inside = [start <= first and last <= end for first, last in spans]
            if (start, end) in spans or (inside and all(inside)):
                found = node
    return found and _bare(found)


def _bare(node: Definition) -> Definition:
    node.args.defaults, node.args.kw_defaults = [], [None] * len(node.args.kwonlyargs)
    for argument in ast.walk(node.args):
        if isinstance(argument, ast.arg):
            argument.annotation = None
    if isinstance(node, ast.FunctionDef):
        node.decorator_list, node.returns = [], None
    return node


def state_of(function: FunctionType) -> tuple[dict[str, Any], Any, Any]:
    """The outside names that it uses, and its defaults."""
    code, outside = function.__code__, function.__globals__
    names = {name: outside[name] for name in _globals_of(code) if name in outside}
    cells = zip(code.co_freevars, function.__closure__ or (), strict=True)
    names |= {name: cell.cell_contents for name, cell in cells}
    return names, function.__defaults__, function.__kwdefaults__


def _globals_of(code: CodeType) -> Iterator[str]:
    for instruction in dis.get_instructions(code):
        if instruction.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            yield instruction.argval
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _globals_of(constant)


def defined(source: str) -> FunctionType:
    """A function from its source, with globals of its own for `give_state` to fill."""
    module = compile(source, "<cell>", "exec")
    code = next(constant for constant in module.co_consts if isinstance(constant, CodeType))
    return FunctionType(code, {"__name__": "__main__"})


def give_state(function: FunctionType, state: tuple[dict[str, Any], Any, Any]) -> None:
    names, function.__defaults__, function.__kwdefaults__ = state
    function.__globals__.update(names)
