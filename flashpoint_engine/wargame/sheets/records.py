"""Finding the units and weapons in a file: each is a record of cells that know their place."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, get_args

from ...core.errors import InvalidInputError
from ...core.grids import Grid, Row, column_letters
from ...core.model import quote
from ..roster import FORMAT, MOST_OWN_ROWS, UnitKind
from .columns import UNITS, WEAPONS, Table, plain_word
from .values import tidy

_LEAST_HEADINGS = 3
_TOTALS = ("total", "totals", "grandtotal", "sum")
_LOOSE = ("type", "side")
_KINDS = {"", "infantry", *get_args(UnitKind)}


@dataclass(frozen=True)
class Record:
    table: Table
    place: str
    cells: dict[str, object]
    """By field."""
    columns: Mapping[str, str]
    """By field: what a message calls its column."""

    def at(self, name: str) -> str:
        return f"{self.place}, {self.columns.get(name) or self.table.title(name)}"


@dataclass
class Found:
    records: list[Record] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)

    def add(self, record: Record) -> None:
        self.records.append(record)
        if len(self.of(record.table)) > MOST_OWN_ROWS:
            raise InvalidInputError(
                f"the file has more than the limit of {MOST_OWN_ROWS} {record.table.noun}s"
            )

    def of(self, table: Table) -> list[Record]:
        return [record for record in self.records if record.table is table]


def headings_in(row: Row) -> int:
    return max(len(_fields(table, row)) for table in (UNITS, WEAPONS))


def _fields(table: Table, row: Row) -> set[str]:
    return {name for cell in row if cell and (name := table.field(cell))}


def _heads(row: Row) -> Table | None:
    """The table that this row is the header of, if it is one."""
    table = max((UNITS, WEAPONS), key=lambda table: len(_fields(table, row)))
    fields = _fields(table, row)
    has_numbers = any(tidy(cell).isdecimal() for cell in row)
    # A unit's cells may happen to be headings, such as one named "Max" with a "Grenade".
    return table if len(fields) >= _LEAST_HEADINGS + 2 * has_numbers else None


def in_grids(grids: list[Grid]) -> Found:
    found, headed = Found(), False
    for grid in grids:
        sheet = f"sheet {quote(grid.name)}, " if grid.name else ""
        rows = [(n, row) for n, row in enumerate(grid.rows, 1) if any(map(tidy, row))]
        starts = [(i, table) for i, (_, row) in enumerate(rows) if (table := _heads(row))]
        if rows and not starts:
            found.ignored.append(f"sheet {quote(grid.name)}")
        if starts:
            above = rows[: starts[0][0]]
            found.ignored += [f"{sheet}row {n}" for n, row in above if not _is_title(row)]
        for (start, table), (end, _) in zip(starts, [*starts[1:], (None, None)], strict=False):
            header, *body = rows[start:end]
            while end and body and _is_title(body[-1][1]):
                number, title = body.pop()
                if plain_word("".join(map(tidy, title))) not in ("units", "weapons"):
                    found.ignored.append(f"{sheet}row {number}")
            _read_table(found, table, sheet, header, body)
            headed = True
    if not headed:
        raise InvalidInputError(
            "no header row was found; units need the columns Name, Speed, Hit Points, Strikes, "
            "Attack, Defence, Combat Skill, Accuracy and Morale"
        )
    return found


def _is_title(row: Row) -> bool:
    return sum(bool(tidy(cell)) for cell in row) == 1


def _read_table(
    found: Found, table: Table, sheet: str, header: tuple[int, Row], body: list[tuple[int, Row]]
) -> None:
    top, headings = header
    indexes: dict[str, int] = {}
    for index, heading in enumerate(headings):
        name = table.field(heading)
        if table is UNITS and plain_word(heading) in _LOOSE:
            name = _loose_field(index, headings, body)
        if name in indexes:
            first = indexes[name]
            raise InvalidInputError(
                f"{sheet}row {top}, columns {_column(first, headings)} and "
                f"{_column(index, headings)}: both give {table.title(name)}; remove or rename one"
            )
        if name:
            indexes[name] = index
    if "name" not in indexes:
        raise InvalidInputError(f"{sheet}row {top}: the header needs a column called Name")
    columns = {name: f"column {_column(index, headings)}" for name, index in indexes.items()}
    used = {index for index, heading in enumerate(headings) if tidy(heading)}
    first_record = len(found.records)
    for number, row in body:
        filled = [index for index, cell in enumerate(row) if tidy(cell)]
        cells = {name: row[index] if index < len(row) else None for name, index in indexes.items()}
        if _is_note(row, cells, found.records[first_record:]):
            found.ignored.append(f"{sheet}row {number}")
            continue
        # In delimited text, this is a cell that was split in two and pushed the rest along.
        if not sheet and filled[-1] >= len(headings):
            raise InvalidInputError(
                f"row {number}, column {column_letters(filled[-1])}: the row has more cells than "
                "the header; put quotation marks round a value that has a comma in it"
            )
        used.update(filled)
        found.add(Record(table, f"{sheet}row {number}", cells, columns))
    unread = sorted(used - set(indexes.values()))
    found.ignored += [f"{sheet}column {_column(index, headings)}" for index in unread]


def _loose_field(index: int, headings: Row, body: list[tuple[int, Row]]) -> str | None:
    """Type and Side are often a designer's own labels, so their neighbours and cells decide."""
    fields = _fields(UNITS, headings)
    if plain_word(headings[index]) == "side":
        return "armour_side" if "armour_front" in fields else None
    words = {plain_word(tidy(row[index])) for _, row in body if index < len(row)}
    return "kind" if words <= _KINDS and "kind" not in fields else None


def _is_note(row: Row, cells: Mapping[str, object], above: list[Record]) -> bool:
    """A comment, a row of totals, or a row with neither a name nor a number."""
    name, texts = tidy(cells["name"]), {field: tidy(cell) for field, cell in cells.items()}
    if name.startswith(("#", "```")) and _is_title(row):
        return True
    if plain_word(name) in _TOTALS:
        # A unit may be called Total, but then its stats are its own.
        stat = "speed" if "speed" in cells else "damage"
        column = (tidy(record.cells.get(stat)) for record in above)
        total = sum(int(found[0]) for text in column if (found := re.match(r"\d{1,9}", text)))
        return bool(re.fullmatch(rf"({total}([.,]0*)?\D*)?", texts.get(stat, "")))
    return not name and not any(re.search(r"\d", text) for text in texts.values())


def _column(index: int, headings: Row) -> str:
    heading = tidy(headings[index])[:40] if index < len(headings) else ""
    return column_letters(index) + (f" ({heading})" if heading else "")


def in_toml(data: Mapping[str, Any]) -> Found:
    found = Found()
    tables = {"unit": UNITS, "units": UNITS, "weapon": WEAPONS, "weapons": WEAPONS}
    for key, value in data.items():
        if plain_word(key) == "version":
            FORMAT.checked(value)
        elif table := tables.get(plain_word(key)):
            for record in _entries(found, table, value):
                found.add(record)
        elif isinstance(value, list | dict):
            raise InvalidInputError(f"{quote(key)}: a roster has only [[units]] and [[weapons]]")
        else:
            found.ignored.append(f"key {quote(key)}")
    return found


def _entries(found: Found, table: Table, entries: object) -> Iterator[Record]:
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise InvalidInputError(f"each {table.noun} must begin with [[{table.noun}s]]")
    for number, entry in enumerate(entries, 1):
        place, cells, keys = f"{table.noun} {number}", {}, {}
        for key, value in entry.items():
            if (name := table.field(key)) is None:
                found.ignored.append(f"key {quote(key)}")
            elif name in cells:
                raise InvalidInputError(f"{place}: {table.title(name)} is given twice")
            else:
                cells[name], keys[name] = value, f"key {key}"
        yield Record(table, place, cells, keys)
