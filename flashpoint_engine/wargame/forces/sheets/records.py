"""Finding the units and weapons in a file: each is a record of cells that know their place."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import accumulate
from statistics import fmean, median
from typing import Any

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.files.cells import BrokenCell
from flashpoint_engine.core.files.grids import Grid, Row, column_letters
from flashpoint_engine.core.model import quote

from ..roster import FORMAT, MOST_OWN_ROWS
from .columns import UNITS, WEAPONS, Table, plain_word
from .headers import Numbered, column_name, fields_by_column, table_headed_by, with_headers_joined
from .values import LISTS, tidy

MOST_PROBLEMS = 30
_SUMMARY = re.compile(r"(grand|sub)?(totals?|sum|averages?|avg|mean|median)")
_NUMBER = re.compile(r"\d{1,9}([.,]\d{1,9})?")
_BONUSES = ("attack_bonus", "strikes_bonus")
# Most rows have no use for these, so a row may well end before them.
_RARE = ("armour", "hull", *_BONUSES)


@dataclass(frozen=True)
class Cell:
    field: str
    value: object
    place: str


@dataclass(frozen=True)
class Record:
    table: Table
    place: str
    cells: list[Cell]
    """Weapons and upgrades may have several, from more columns or from the rows below."""
    slipped: bool = False
    """Its cells may be in the wrong columns, so it counts only for its name."""

    def cell(self, name: str) -> Cell | None:
        return next((cell for cell in self.cells if cell.field == name), None)

    def text(self, name: str) -> str:
        return tidy(cell.value) if (cell := self.cell(name)) else ""

    def at(self, name: str) -> str:
        cell = self.cell(name)
        return cell.place if cell else f"{self.place}, {self.table.title(name)}"


@dataclass
class Found:
    records: list[Record] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    def add(self, record: Record) -> None:
        self.records.append(record)
        if len(self.of(record.table)) > MOST_OWN_ROWS:
            raise InvalidInputError(
                f"the file has more than the limit of {MOST_OWN_ROWS} {record.table.noun}s"
            )

    def of(self, table: Table) -> list[Record]:
        return [record for record in self.records if record.table is table]

    def complain(self, place: str, reason: object) -> None:
        self.problems.append(f"{place}: {reason}")
        if len(self.problems) > MOST_PROBLEMS:
            self.stop_at_problems()

    @contextmanager
    def checking(self, place: str) -> Iterator[None]:
        """Note a refusal and go on, so that the designer hears of them all at once."""
        try:
            yield
        except InvalidInputError as error:
            self.complain(place, error)

    def stop_at_problems(self) -> None:
        count, lines = len(self.problems), self.problems[:MOST_PROBLEMS]
        if count > MOST_PROBLEMS:
            lines.insert(0, f"the first {MOST_PROBLEMS} things to change are")
        elif count > 1:
            lines.insert(0, f"there are {count} things to change")
        if lines:
            raise InvalidInputError("\n• ".join(lines))


def in_grids(grids: list[Grid]) -> Found:
    found, headed = Found(), False
    for grid in grids:
        sheet = _sheet(grid)
        filled = [(n, row) for n, row in enumerate(grid.rows, 1) if any(map(tidy, row))]
        rows = list(with_headers_joined(filled))
        starts = [(i, table) for i, (_, row) in enumerate(rows) if (table := table_headed_by(row))]
        if rows and not starts:
            found.ignored.append(f"sheet {quote(grid.name)}")
        if starts:
            above = rows[: starts[0][0]]
            found.ignored += [f"{sheet}row {n}" for n, row in above if not _is_title(row)]
        for (start, table), (end, _) in zip(starts, [*starts[1:], (None, None)], strict=False):
            header, *body = rows[start:end]
            if end and body and plain_word("".join(map(tidy, body[-1][1]))) in ("units", "weapons"):
                body.pop()
            _read_table(found, table, grid, header, body)
            headed = True
    if not headed:
        raise InvalidInputError(
            "no header row was found; units need the columns Name, Speed, Hit Points, Strikes, "
            "Attack, Defence, Combat Skill, Accuracy and Morale"
        )
    return found


def _sheet(grid: Grid) -> str:
    return f"sheet {quote(grid.name)}, " if grid.name else ""


def _is_title(row: Row) -> bool:
    return sum(bool(tidy(cell)) for cell in row) == 1


def _read_table(
    found: Found, table: Table, grid: Grid, header: Numbered, body: list[Numbered]
) -> None:
    sheet, (top, headings) = _sheet(grid), header
    try:
        fields = fields_by_column(table, headings, body)
    except InvalidInputError as error:
        raise InvalidInputError(f"{sheet}row {top}, {error}") from None
    if "name" not in fields.values():
        raise InvalidInputError(f"{sheet}row {top}: the header needs a column called Name")
    columns = {index: f"column {column_name(index, headings)}" for index in fields}
    used = {index for index, heading in enumerate(headings) if tidy(heading)}

    def record_of(number: int, row: Row) -> Record:
        place = f"{sheet}row {number}"
        cells = [
            Cell(name, row[index] if index < len(row) else None, f"{place}, {columns[index]}")
            for index, name in fields.items()
        ]
        return Record(table, place, cells)

    above: list[float] = []
    last: Record | None = None
    for position, (number, row) in enumerate(body):
        own = record_of(number, row)
        given = [cell for cell in own.cells if tidy(cell.value)]
        if last and given and all(cell.field in LISTS for cell in given):
            last.cells.extend(given)
            continue
        last = None
        shares_stats = any(_NUMBER.match(tidy(v)) for v in grid.merged.get(number, {}).values())
        if not shares_stats and (_is_note(row, own) or _is_summary(row, own, above)):
            found.ignored.append(own.place)
            continue
        neighbours = [other for _, other in body[max(position - 1, 0) : position + 2]]
        if not grid.name and (slip := _slip(row, headings, neighbours, fields)):
            found.complain(f"row {number}, column {column_letters(slip[0])}", slip[1])
            found.add(replace(own, slipped=True))
            continue
        used.update(index for index, cell in enumerate(row) if tidy(cell))
        last = record_of(number, grid.unmerged(number))
        above += _first_stat(last)
        found.add(last)
    unread = sorted(used - set(fields))
    found.ignored += [f"{sheet}column {column_name(index, headings)}" for index in unread]


def _slip(
    row: Row, headings: Row, neighbours: list[Row], fields: Mapping[int, str]
) -> tuple[int, str] | None:
    """In delimited text, a cell that is split or left out moves all the rest along."""
    end = max(index for index, cell in enumerate(row) if tidy(cell))
    if end >= len(headings):
        advice = "put quotation marks round a value that has a comma in it"
        return end, f"the row has more cells than the header; {advice}"
    # Only numbers can move into one another's columns unnoticed.
    lost = [other[len(row)] for other in neighbours if len(other) > len(row)]
    if (
        len(row) < len(headings)
        and _NUMBER.match(tidy(row[-1]))
        and any(_NUMBER.match(tidy(cell)) for cell in lost)
        and not fields.get(len(row), "").startswith(_RARE)
    ):
        advice = "add the missing value, or end the row with an empty cell"
        return len(row), f"the row is shorter than its neighbours; {advice}"
    return None


def _is_note(row: Row, record: Record) -> bool:
    """A comment, a subheading, or a row with neither a name nor a number."""
    if any(isinstance(c.value, BrokenCell) and not c.value.is_formula for c in record.cells):
        return False
    if record.text("name"):
        return _is_title(row)
    numbers = (re.search(r"\d", tidy(cell.value)) for cell in record.cells)
    return _is_title(row) or not any(numbers)


def _is_summary(row: Row, record: Record, column: list[float]) -> bool:
    """A row of totals or averages. A unit may be called Total, but then its stats are its own."""
    label = record.text("name") or next(filter(None, map(tidy, row)))
    words = [plain_word(word) for word in label.split()[:4]]
    if not any(map(_SUMMARY.fullmatch, words)) or record.text("kind") or record.text("type"):
        return False
    if not (own := _first_stat(record)):
        return len(words) == 1 or not any(map(record.text, ("accuracy", *_BONUSES)))
    if not column or any(map(record.text, LISTS)):
        return False
    # A subtotal covers only the rows since the last subheading.
    totals = list(accumulate(reversed(column)))
    if not all(_SUMMARY.fullmatch(w) or w in ("grand", "points", "cost") for w in words):
        return own[0] in totals[1:]
    if re.search("total|sum", "".join(words)):
        return own[0] in totals
    return any(abs(own[0] - middle(column)) < 1 for middle in (fmean, median))


def _first_stat(record: Record) -> list[float]:
    """Its Speed or Damage, if that is a number."""
    number = _NUMBER.match(record.text("speed" if record.table is UNITS else "damage"))
    return [float(number[0].replace(",", "."))] if number else []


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
        record = Record(table, f"{table.noun} {number}", [])
        for key, value in entry.items():
            if (name := table.field(key)) is None:
                found.ignored.append(f"key {quote(key)}")
            elif name not in LISTS and record.cell(name):
                found.complain(record.place, f"{table.title(name)} is given twice")
            else:
                record.cells.append(Cell(name, value, f"{record.place}, key {key}"))
        yield record
