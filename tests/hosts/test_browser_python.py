"""Fetching the browser's Python, and carrying a chapter to it."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from flashpoint_engine.edition import BOOK_EDITION
from flashpoint_widgets.hosts.browser import fetching
from flashpoint_widgets.hosts.browser.building import RuntimeUnavailableError, build_runtime
from flashpoint_widgets.hosts.browser.chapter import OpenChapter
from flashpoint_widgets.hosts.browser.plans import plan_of
from flashpoint_widgets.hosts.jupyter.running import run
from tests.test_first_release import CHAPTER


@pytest.fixture
def npm(tmp_path, monkeypatch):
    """Gives a function that installs a stand-in for npm, beside an empty cache."""
    monkeypatch.setenv("FLASHPOINT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(tmp_path))

    def install(script):
        (tmp_path / "npm").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "npm").chmod(0o755)

    return install


def test_the_browser_has_the_pinned_versions_but_for_numpy():
    constraints = (Path(__file__).parents[2] / "constraints.txt").read_text(encoding="utf-8")
    pinned = set(re.findall(r"^(\S+)==(\S+)", constraints, re.MULTILINE))
    assert [w.name for w in fetching.WHEELS if (w.name, w.version) not in pinned] == ["numpy"]


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        (None, "npm is not installed"),
        ("echo 'npm error code ENOTFOUND' >&2; exit 1", "could not fetch Pyodide: .*ENOTFOUND"),
        ("echo other > pyodide.tgz", "does not have its pinned hash"),
    ],
)
def test_a_failed_fetch_says_why_and_keeps_nothing(npm, script, reason):
    if script:
        npm(script)
    with pytest.raises(RuntimeUnavailableError, match=reason):
        build_runtime([])
    assert not fetching.cache_folder().exists()


def test_a_download_is_fetched_once_and_again_if_it_is_damaged(npm, monkeypatch):
    pinned = replace(fetching.PYODIDE, sha256=fetching.digest(b"right\n"))
    monkeypatch.setattr(fetching, "PYODIDE", pinned)
    npm("echo right > pyodide.tgz")
    steps = []
    fetching.fetch_pyodide(steps.append)
    fetching.fetch_pyodide(steps.append)
    assert len(steps) == 1
    pinned.path.write_bytes(b"rig")
    fetching.fetch_pyodide(steps.append)
    assert pinned.path.read_bytes() == b"right\n"


def planned(*more):
    notebook = {"cells": [{"cell_type": "code", "source": cell} for cell in [*CHAPTER, *more]]}
    return plan_of(*run(notebook, BOOK_EDITION), notebook)


def test_a_chapters_own_function_plays_from_its_plan():
    plan = planned()
    assert plan.stills == {}
    views = OpenChapter(plan.data).send("4", {"type": "set", "changes": {"morale": 11}, "id": "a"})
    assert "<p>11 of " in views["4"]["html"]


def test_a_figure_that_needs_another_library_is_named_and_the_rest_plays():
    plan = planned("import psutil\npage.show(lambda edition: Markup(psutil.__name__))")
    assert list(plan.stills) == [len(CHAPTER)]
    assert "it uses psutil" in plan.stills[len(CHAPTER)]
