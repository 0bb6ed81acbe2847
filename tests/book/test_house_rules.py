"""Under absurd house rules, all that depends on the rules must move, and nothing may break."""

import ast
import json
import re

import nbformat
import pytest

from flashpoint_engine import HouseRules
from flashpoint_engine.edition import BOOK_EDITION
from flashpoint_engine.rules import book_settings
from flashpoint_widgets.hosts.jupyter.running import run
from flashpoint_widgets.runtime.contents import chapters
from flashpoint_widgets.runtime.session import Session
from tests.absurd import ABSURD, UNMOVED


def shown_in(chapter):
    """Run a chapter here. Gives its page, and what each further cell shows."""
    notebook = nbformat.read(chapter.path, as_version=4)
    page, shown = run(notebook, BOOK_EDITION)
    calls = {index: ast.parse(notebook.cells[index].source).body[-1] for index in shown}
    return page, {ast.unparse(calls[index]): part for index, part in shown.items()}


def appearance(part):
    if not isinstance(part, Session):
        # The notes on a box's terms follow other rules than the box's own.
        return re.sub(r'<a class="fp-term"[^>]*>', "", part.view["html"])
    assert part.view["error"] is None
    results = [result["value"] for result in part.view["results"]]
    return json.dumps([part.view["summary"], results, part.view["data"], part.view["controls"]])


def test_the_absurd_rules_change_every_setting():
    assert set(HouseRules.read(ABSURD).changes) == set(book_settings())


@pytest.mark.parametrize("chapter", chapters().values(), ids=list(chapters()))
def test_everything_follows_absurd_house_rules(chapter):
    page, shown = shown_in(chapter)
    before = {cell: appearance(part) for cell, part in shown.items()}
    page.receive({"type": "read", "house": json.dumps(ABSURD), "units": None, "link": None})
    assert page.view["problems"] == []
    after = {cell: appearance(part) for cell, part in shown.items()}
    assert [cell for cell in shown if "could not be drawn" in after[cell]] == []

    adjustable = {setting.rule for setting in book_settings().values()}
    # One of its answers names a Level's Scores.
    adjustable.add("M5")
    expected = [
        cell
        for cell in shown
        if any(name in cell for name in UNMOVED)
        or (cell.startswith("page.rule") and cell.split("'")[1] not in adjustable)
    ]
    assert [cell for cell in shown if before[cell] == after[cell]] == expected
