"""The workbench's tables as CSV. Numbers stay numbers, and no text can run as a formula."""

import csv
import re
from collections.abc import Iterable
from io import StringIO

from ..core.files.cells import safe_cell
from .report import Report
from .sweeps import Sweep
from .tuner import Tuning

_PLACES = 10


def _cell(value: object) -> object:
    if isinstance(value, float):
        return round(value, _PLACES)
    return safe_cell(value) if isinstance(value, str) else value


def _csv(head: Iterable[object], rows: Iterable[Iterable[object]]) -> str:
    # The byte-order mark makes Excel read UTF-8. Quotes keep a semicolon from starting a cell.
    text = StringIO()
    text.write("\ufeff")
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(_cell, row) for row in (head, *rows))
    return text.getvalue()


def report_csv(report: Report) -> str:
    """A row for every measure of every question. Chances run from 0 to 1."""
    rows: list[tuple[object, ...]] = []
    for impact in (*report.moved, *report.impossible, *report.unmoved):
        problems = impact.a.problem, impact.b.problem
        measures = [(s.measure.label, s.a, s.b, s.difference) for s in impact.shifts]
        rows += [
            (impact.game, impact.name, *m, *problems) for m in measures or [("", None, None, None)]
        ]
    head = ("Game", "Question", "Measure", "A", "B", "B minus A", "Problem in A", "Problem in B")
    return _csv(head, rows)


def alerts_csv(report: Report) -> str:
    rows = ((a.status, a.rule, a.title, a.detail) for a in report.alerts)
    return _csv(("Holds", "Rule", "Alert", "Detail"), rows)


def sweep_csv(sweep: Sweep) -> str:
    """A row for every cell."""

    def label(text: str) -> object:
        number = text.replace("−", "-")
        return int(number) if re.fullmatch(r"[+-]?[1-9][0-9]*|0", number) else text

    grids = sweep.a, sweep.b, sweep.difference
    rows = (
        (label(row), label(column), sweep.measure.label, *(grid[r][c] for grid in grids))
        for r, row in enumerate(sweep.rows.labels)
        for c, column in enumerate(sweep.columns.labels)
    )
    return _csv((sweep.rows.title, sweep.columns.title, "Measure", "A", "B", "B minus A"), rows)


def tuning_csv(tuning: Tuning) -> str:
    head = (*(dial.title for dial in tuning.dials), tuning.measure.label, "Miss")
    return _csv(head, ((*t.values.values(), t.result, t.miss) for t in tuning.trials))
