import csv
import re
from html import unescape
from io import StringIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from flashpoint_engine import HouseRules, Morale, Question, compare, comparison
from flashpoint_engine.core.files.cells import plain_cell, safe_cell
from flashpoint_engine.wargame.forces.roster import SAMPLE_ROSTER, Roster

NAME = "=1+1 <b>*bold*</b> | [a](b) ``` &amp;"
HOUSE = HouseRules.read(
    {"name": NAME, "why": f"# Why\n{NAME}", "wargame": {"morale_dice": "d12", "turns": 5}}
)


@pytest.fixture(scope="module")
def report():
    return compare(HOUSE, questions=[Question(Morale(morale=3), NAME)])


def rows(text):
    return list(csv.reader(StringIO(text.removeprefix("\ufeff"))))


@pytest.mark.parametrize("form", ["markdown", "html"])
def test_the_errata_sheet_has_the_report_and_names_stay_text(report, form):
    page = getattr(comparison, f"errata_{form}")(report)
    if form == "markdown":
        page = MarkdownIt().enable("table").render(page)
    assert not re.search(r"<(b|em|a|script|link|img)\b|url\(|@import", page)
    assert page.count("<h1>") == 1
    cells = [unescape(cell) for cell in re.findall(r"<td[^>]*>(.*?)</td>", page)]
    start = cells.index(NAME)
    assert cells[start + 1 : start + 5] == ["Holds", "8.3%", "25%", "+16.7 points"]
    assert cells[cells.index("Turns in a game") + 3].startswith("No question measures this")
    assert "Some units cannot hurt each other in close combat (W23)" in cells
    assert not any("(C7)" in cell for cell in cells)
    assert HOUSE.to_toml().strip() in unescape(page)


def test_the_reports_csv_has_numbers_and_guarded_names(report):
    (row,) = (row for row in rows(comparison.report_csv(report)) if NAME in row[1])
    assert row[1:6] == [f"'{NAME}", "Holds", "0.0833333333", "0.25", "0.1666666667"]
    assert len(rows(comparison.alerts_csv(report))) == len(report.alerts) + 1


def test_a_sweeps_csv_guards_units_and_leaves_modifiers_as_numbers():
    roster = Roster.read(
        {"units": [SAMPLE_ROSTER.unit("Major").but(name=NAME, weapons=(), upgrades=())]}
    )
    units = comparison.unit_sweep(HOUSE, HOUSE, roster, attack="melee")
    assert rows(comparison.sweep_csv(units))[1][:2] == [f"'{NAME}"] * 2
    ratings = comparison.rating_sweep(HOUSE, HOUSE, modifiers=[-2])
    assert rows(comparison.sweep_csv(ratings))[1][:2] == ["Trivial", "-2"]


def test_a_tunings_csv_lists_the_closest_first():
    tuning = comparison.tune(Morale(morale=7), "holds", 0.9, {"morale": (1, 12)})
    assert rows(comparison.tuning_csv(tuning))[1:] == [["12", "1.0", "0.1"], ["1", "0.0", "-0.9"]]


@given(st.text("='+-@ \t\ra1"))
def test_the_cell_guard_stops_formulas_and_can_be_undone(text):
    assert not safe_cell(text).lstrip().startswith(tuple("=+-@"))
    assert plain_cell(safe_cell(text)) == text


def test_an_ordinary_name_needs_no_guard():
    assert [safe_cell(name) for name in ("Half-track", "'Ard boys")] == ["Half-track", "'Ard boys"]
