"""Rows of cells, to and from XLSX. openpyxl is slow to import, so it waits until it is needed."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from typing import Any

from ..errors import FlashpointError, InvalidInputError, located
from ..model import quote
from .cells import BrokenCell
from .grids import MOST_CELLS, Grid, Row, check_size, counted_rows

LARGEST_UNPACKED = 10_000_000
"""Bytes."""
MOST_SHEETS = 30
_MOST_PARTS = 1_000
_OLD_OR_LOCKED = b"\xd0\xcf\x11\xe0"
_WIDEST_COLUMN = 40
_MERGED = re.compile(r"""mergeCell\s+ref=["']([A-Z]{1,3})([1-9]\d{0,6}):[A-Z]{1,3}(\d{1,7})""")


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", _OLD_OR_LOCKED))


def read_workbook(data: bytes) -> list[Grid]:
    """Every visible sheet. A formula reads as its saved result, or else as a BrokenCell."""
    if data.startswith(_OLD_OR_LOCKED):
        raise InvalidInputError("this is an old or password-protected workbook; save it as XLSX")
    try:
        _check_archive(data)
        with warnings.catch_warnings():
            # openpyxl warns of each style and extension that it passes over.
            warnings.simplefilter("ignore")
            return list(_grids(data))
    except FlashpointError:
        raise
    except Exception:
        # A damaged workbook can raise nearly anything, from zipfile, zlib, XML or openpyxl.
        raise InvalidInputError(
            "this is not a workbook that can be read; save it again as XLSX or CSV"
        ) from None


def _check_archive(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > LARGEST_UNPACKED or len(parts) > _MOST_PARTS:
            raise InvalidInputError(
                f"unpacked, the workbook is larger than the limit of {LARGEST_UNPACKED / 1e6:g} MB "
                f"and {_MOST_PARTS:,} parts"
            )
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile
            # A bounded read, which fails its checksum if the part is larger than it declares.
            with archive.open(part) as file:
                file.read(part.file_size + 1)


def _grids(data: bytes) -> Iterator[Grid]:
    from openpyxl import load_workbook

    results, formulas = (
        load_workbook(io.BytesIO(data), read_only=True, data_only=saved, keep_links=False)
        for saved in (True, False)
    )
    if len(results.worksheets) > MOST_SHEETS:
        raise InvalidInputError(f"the workbook has more than the limit of {MOST_SHEETS} sheets")
    cells = 0
    for sheet, source in zip(results.worksheets, formulas.worksheets, strict=True):
        if sheet.sheet_state == "visible":
            with located(f"sheet {quote(sheet.title)}"):
                rows = list(counted_rows(_rows(sheet, source), cells))
            cells += sum(map(len, rows))
            yield Grid(sheet.title, rows, _merged(sheet, rows))


def _rows(sheet: Any, source: Any) -> Iterator[Row]:
    check_size(sheet.max_row or 0, sheet.max_column or 0)
    # Some programs declare a size smaller than the sheet, which would cut rows off.
    sheet.reset_dimensions()
    source.reset_dimensions()
    for cells, written in zip(sheet.rows, source.values, strict=True):
        yield [_value(cell, formula) for cell, formula in zip(cells, written, strict=True)]


def _value(cell: Any, formula: object) -> object:
    if cell.data_type == "e":
        return BrokenCell(cell.value)
    if cell.value is None and cell.data_type == "n" and formula is not None:
        return BrokenCell(getattr(formula, "text", formula))
    return cell.value


def _merged(sheet: Any, rows: list[Row]) -> dict[int, dict[int, object]]:
    from openpyxl.utils import column_index_from_string

    # openpyxl gives merged cells only if it loads a sheet whole, and fills any size of them.
    with sheet._get_source() as source:
        spans = _MERGED.findall(source.read().decode(errors="replace"))
    merged: dict[int, dict[int, object]] = {}
    covered = 0
    for letters, top, bottom in spans:
        index, numbers = column_index_from_string(letters) - 1, range(int(top), int(bottom) + 1)
        if (
            len(numbers) > 1
            and numbers[0] <= len(rows)
            and index < len(first := rows[numbers[0] - 1])
        ):
            below = numbers[1 : len(rows) - numbers[0] + 1]
            if (covered := covered + len(below)) > MOST_CELLS:
                raise InvalidInputError(f"the file has more than the limit of {MOST_CELLS:,} cells")
            for number in below:
                merged.setdefault(number, {})[index] = first[index]
    return merged


def write_workbook(grids: Iterable[Grid]) -> bytes:
    """The first row of each grid is its header. Text is stored as text, never as a formula."""
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Font

    book = Workbook()
    book.remove(book.worksheets[0])
    for grid in grids:
        sheet = book.create_sheet(grid.name)
        for number, row in enumerate(grid.rows, 1):
            for column, value in enumerate(row, 1):
                cell = sheet.cell(number, column)
                if isinstance(value, int | float):
                    cell.value = value
                elif value:
                    cell.value = ILLEGAL_CHARACTERS_RE.sub(" ", str(value))
                    cell.data_type, cell.number_format = "s", "@"
                cell.font = Font(bold=number == 1)
        for cells in sheet.columns:
            width = max(len(str(cell.value or "")) for cell in cells) + 2
            sheet.column_dimensions[cells[0].column_letter].width = min(width, _WIDEST_COLUMN)
        sheet.freeze_panes = "B2"
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
