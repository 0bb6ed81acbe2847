import json
from pathlib import Path

import pytest

from flashpoint_widgets import Page
from flashpoint_widgets.components.book.page import work
from flashpoint_widgets.components.book.rules_editor import SPEC as EDITOR
from flashpoint_widgets.components.challenge.matrix import SPEC as MATRIX
from flashpoint_widgets.components.wargame.roster_editor import SPEC as ROSTER
from flashpoint_widgets.runtime.files import File
from flashpoint_widgets.runtime.merging import merged
from flashpoint_widgets.runtime.session import Session

STORED = Path(__file__).parents[1] / "stored"
SAMPLES = {
    "house": "house-1.json",
    "units": "units-1.json",
    "draft": "draft-1.json",
    "battles": "battles-1.json",
    "scenes": "scenes-1.json",
    "characters": "characters-1.json",
    "progress": "progress-1.json",
}


def sample(key):
    return (STORED / SAMPLES[key]).read_text(encoding="utf-8")


def saved(session):
    return session.view["saved"]["inputs"]


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "both", "clashed"),
    [
        ({"a": 1}, {"a": 1, "b": 2}, {"c": 3}, {"b": 2, "c": 3}, False),
        ({"a": 1}, {"a": 2}, {"a": 3}, {"a": 2}, True),
        ({"a": 1}, {}, {"a": 3}, {"a": 3}, False),
        ([], [{"id": "x"}], [{"id": "y"}], [{"id": "x"}, {"id": "y"}], False),
        ([1], [1, 2], [1, 3], [1, 2], True),
    ],
)
def test_two_tabs_changes_merge(base, ours, theirs, both, clashed):
    assert merged(base, ours, theirs) == (both, clashed)


def test_a_clash_between_tabs_sets_the_other_tabs_rules_aside():
    slow, quick = Session(EDITOR), Session(EDITOR)
    base = saved(slow)
    slow.set({"rules.challenge.check_die": 8})
    quick.set({"rules.challenge.check_die": 6, "rules.wargame.turns": 3})
    slow.load(json.dumps(saved(quick)), base)
    assert slow.state.inputs.rules == {"challenge.check_die": 8, "wargame.turns": 3}
    assert [json.loads(piece["text"]) for piece in slow.aside] == [saved(quick)]


@pytest.mark.parametrize(
    ("action", "arguments"),
    [
        ("preset", {"name": "lucky-blows"}),
        ("clear", {}),
        ("upload", File("theirs.toml", b"wargame.turns = 9").to_json()),
    ],
)
def test_whatever_replaces_house_rules_sets_them_aside(action, arguments):
    editor = Session(EDITOR)
    editor.set({"rules.challenge.check_die": 8})
    mine = editor.state.inputs.stored
    editor.act(action, arguments)
    (piece,) = editor.aside
    editor.act("preset", {"name": "sitting-ducks"})
    editor.join(json.loads(piece["text"]))
    assert editor.state.inputs.stored == mine


def test_an_undone_preset_takes_its_name_and_reason_with_it():
    editor = Session(EDITOR)
    editor.act("preset", {"name": "lucky-blows"})
    assert editor.state.inputs.name == "Lucky blows"
    for key in editor.state.inputs.rules:
        editor.act("revert", {"key": key})
    editor.set({"rules.challenge.check_die": 8})
    assert (editor.state.inputs.name, editor.state.inputs.why) == ("", "")


@pytest.mark.parametrize(
    ("action", "arguments"),
    [
        ("clear", {}),
        ("delete", {"table": "units", "name": "Scouts"}),
        ("delete", {"table": "weapons", "name": "Long rifle"}),
    ],
)
def test_deleted_units_come_back_beside_later_ones(action, arguments):
    table = Session(ROSTER)
    table.load(sample("units"))
    before = table.state.inputs.rows
    table.act(action, arguments)
    (piece,) = table.aside
    table.act("add", {"table": "units"})
    table.join(json.loads(piece["text"]))
    rows = table.state.inputs.rows
    assert {*rows.units, *rows.weapons} > {*before.units, *before.weapons}


@pytest.mark.parametrize("key", SAMPLES)
def test_each_kind_of_work_is_named_and_restores_whole_and_only_once(key):
    names = work.described(key, sample(key))["names"]
    assert names
    first = work.joined(key, None, sample(key))
    assert sorted(work.described(key, first["text"])["names"]) == sorted(names)
    again = work.joined(key, first["text"], first["text"])
    assert again["aside"] == []
    assert sorted(work.described(key, again["text"])["names"]) == sorted(names)


def test_what_cannot_be_read_is_not_joined_over_in_silence():
    assert work.joined("house", '{"format": 99}', sample("house"))["unreadable"]


def test_a_link_comes_before_the_tabs_memory_and_the_store():
    matrix = Session(MATRIX)
    remembered = matrix.view["saved"]
    matrix.open({"inputs": {"rounds": 5}, "switched": {}}, borrowed=True)
    matrix.receive({"type": "resume", "saved": remembered})
    assert matrix.state.inputs.rounds == 5


def test_the_bar_lists_the_readers_units_and_weapons():
    page = Page()
    page._receive({"type": "read", "house": None, "units": sample("units"), "link": None})
    assert "Scouts" in page.view["changes"][0]
    assert "Long rifle" in page.view["changes"][1]
