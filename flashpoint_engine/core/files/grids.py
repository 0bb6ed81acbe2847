"""Rows of cells, to and from delimited text as people save it."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

from ..errors import InvalidInputError
from .cells import plain_cell, safe_cell

MOST_SHEET_ROWS = 5_000
MOST_SHEET_COLUMNS = 256
MOST_CELLS = 150_000
_DELIMITERS = ",;\t|"
_ROWS_SAMPLED = 200
_END = "\0"

Row = Sequence[object]


@dataclass(frozen=True)
class Grid:
    """A sheet. Blank rows are kept, so that rows have the numbers that a spreadsheet shows."""

    name: str
    rows: Sequence[Row]
    merged: Mapping[int, Mapping[int, object]] = field(default_factory=dict)
    """By row number and column index, the values of merged cells that begin in a row above."""

    def unmerged(self, number: int) -> Row:
        """The row with this number, where a merged cell holds for each row that it covers."""
        cells = {**dict(enumerate(self.rows[number - 1])), **self.merged.get(number, {})}
        return [cells.get(index) for index in range(max(cells, default=-1) + 1)]


def column_letters(index: int) -> str:
    """A for 0, and AA for 26."""
    before, last = divmod(index, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


def check_size(rows: int, columns: int) -> None:
    if rows > MOST_SHEET_ROWS or columns > MOST_SHEET_COLUMNS:
        raise InvalidInputError(
            f"the sheet is larger than the limit of {MOST_SHEET_ROWS:,} rows and "
            f"{MOST_SHEET_COLUMNS} columns; copy the cells in use to a new file"
        )


def counted_rows(rows: Iterable[Row], cells: int = 0) -> Iterator[Row]:
    """The rows, until they pass a limit. `cells` is how many the file's earlier sheets had."""
    for number, row in enumerate(rows, 1):
        check_size(number, len(row))
        cells += len(row)
        if cells > MOST_CELLS:
            raise InvalidInputError(f"the file has more than the limit of {MOST_CELLS:,} cells")
        yield row


def read_csv(text: str, headings: Callable[[Row], int]) -> Grid:
    """Split at whichever delimiter gives the row with the most `headings` in it."""

    def fit(delimiter: str) -> int:
        lines = islice(filter(str.strip, io.StringIO(text)), _ROWS_SAMPLED)
        return max(
            (headings(line.split(delimiter, MOST_SHEET_COLUMNS)) for line in lines), default=0
        )

    return Grid("", list(counted_rows(_rows(text.rstrip("\n"), max(_DELIMITERS, key=fit)))))


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    # An open quotation mark swallows the rows after it, and the end mark with them.
    reader = csv.reader(io.StringIO(f"{text}\n{_END}"), delimiter=delimiter, skipinitialspace=True)
    number = width = 0
    try:
        for number, row in enumerate(reader, 1):
            if row == [_END]:
                return
            width = max(width, len(row))
            for index, cell in enumerate(row):
                swallowed = "\n" in cell and cell.count(delimiter) >= max(width - 1, 8)
                if _END in cell or swallowed:
                    raise InvalidInputError(
                        f"row {number}, column {column_letters(index)}: "
                        "a quotation mark is opened and not closed"
                    )
            yield [plain_cell(cell) for cell in row]
    except csv.Error:
        raise InvalidInputError(
            f"row {number + 1}: a cell is too long, or a quotation mark is not closed"
        ) from None


def write_csv(rows: Iterable[Row]) -> bytes:
    """With a byte-order mark, without which Excel misreads accents."""
    text = io.StringIO()
    # Text is always quoted, so a spreadsheet that splits at semicolons cannot cut a formula loose.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([safe_cell(c) if isinstance(c, str) else c for c in row] for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")
