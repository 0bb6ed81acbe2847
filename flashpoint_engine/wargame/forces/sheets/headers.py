"""Finding the header rows of a sheet, and the field that each column gives."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.files.grids import Row, column_letters

from .columns import UNITS, WEAPONS, Table, plain_word
from .values import LISTS, keywords_in, tidy

_LEAST_HEADINGS = 3
_SPAN = re.compile(r"\d+ ?(-|–|to) ?\d+")

Numbered = tuple[int, Row]
"""A row, and the number that a spreadsheet shows beside it."""


def headings_in(row: Row) -> int:
    return max(len(_fields(table, row)) for table in (UNITS, WEAPONS))


def _fields(table: Table, row: Row) -> set[str]:
    return {name for cell in row if cell and (name := table.field(cell))}


def _has_numbers(row: Row) -> bool:
    return any(tidy(cell).isdecimal() for cell in row)


def table_headed_by(row: Row) -> Table | None:
    table = max((UNITS, WEAPONS), key=lambda table: len(_fields(table, row)))
    # A unit's cells may happen to be headings, such as one named "Max" with a "Grenade".
    least = _LEAST_HEADINGS + 2 * _has_numbers(row)
    return table if len(_fields(table, row)) >= least else None


def with_headers_joined(rows: list[Numbered]) -> Iterator[Numbered]:
    """A header of two rows, such as Range above Effective and Maximum, becomes one."""
    skip = False
    counts = [0 if _has_numbers(row) else headings_in(row) for _, row in rows]
    for index, (number, row) in enumerate(rows):
        likely = not skip and index + 1 < len(rows) and counts[index] + counts[index + 1] > 1
        joined = _joined(row, rows[index + 1][1]) if likely else None
        if not skip:
            yield number, joined or row
        skip = joined is not None


def _joined(upper: Row, lower: Row) -> Row | None:
    if sum(bool(tidy(cell)) for cell in upper) < 2 or _has_numbers(upper) or _has_numbers(lower):
        return None
    table = max((UNITS, WEAPONS), key=lambda table: len(_fields(table, [*upper, *lower])))
    joined, group = [], ""
    for above, below in zip_longest(map(tidy, upper), map(tidy, lower), fillvalue=""):
        if table.field(above) == "name" and below and table.field(below) != "name":
            return None
        group = above or group
        names = (f"{group} {below}", f"{below} {group}", below, above) if below else ()
        joined.append(next(filter(table.field, names), below or above))
    read = [sum(bool(table.field(cell)) for cell in row) for row in (joined, upper, lower)]
    return joined if read[0] > max(read[1:]) and table_headed_by(joined) is table else None


def fields_by_column(table: Table, headings: Row, body: list[Numbered]) -> dict[int, str]:
    """Only weapons and upgrades may have several columns."""
    fields: dict[int, str] = {}
    for index, heading in enumerate(headings):
        name = table.field(heading)
        if table is UNITS and plain_word(heading) in ("side", "type", "size"):
            cells = (tidy(row[index]) for _, row in body if index < len(row))
            name = _loose_field(plain_word(heading), _fields(UNITS, headings), cells)
        if name and name not in LISTS and name in fields.values():
            first = next(other for other in fields if fields[other] == name)
            raise InvalidInputError(
                f"columns {column_name(first, headings)} and {column_name(index, headings)}: "
                f"both give {table.title(name)}; remove or rename one"
            )
        if name:
            fields[index] = name
    return fields


def _loose_field(heading: str, others: set[str], cells: Iterator[str]) -> str | None:
    """These headings are often a designer's own, so their neighbours and cells decide."""
    if heading == "side" and "armour_front" in others:
        return "armour_side"
    if heading == "type" and "kind" not in others:
        return "kind" if any(keywords_in(UNITS, cell)[0] for cell in cells) else None
    if heading == "size" and "models" not in others:
        return "models" if any(map(_SPAN.fullmatch, cells)) else None
    return None


def column_name(index: int, headings: Row) -> str:
    heading = tidy(headings[index])[:40] if index < len(headings) else ""
    return column_letters(index) + (f" ({heading})" if heading else "")
