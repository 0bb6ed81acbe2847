"""A refusal on screen uses the screen's words and bounds, and a file's uses the file's keys."""

import re

import pytest

from flashpoint_engine.rules import book_settings
from flashpoint_widgets.components import spec_of
from flashpoint_widgets.runtime.files import File
from flashpoint_widgets.runtime.session import Session

KEY = re.compile(r"[a-z][._][a-z0-9]|\bpcs\b", re.IGNORECASE)


def session(widget, **inputs):
    return Session(spec_of(widget), inputs)


def refusal(widget, changes):
    before = widget.state, widget.view
    error = widget.receive({"type": "set", "changes": changes})["error"]
    widget.state, widget.view = before
    return error


def test_a_blank_name_is_not_called_by_its_path():
    error = refusal(session("sheet"), {"party.members.1.character.name": " "})
    assert re.fullmatch(r"(Character 2, n|N)ame: cannot be blank", error)


def test_a_number_has_its_controls_label_and_bounds():
    error = refusal(session("matrix"), {"pcs": 500})
    assert error == "Characters: must be a whole number from 1 up to 8, not 500"


def test_settings_that_contradict_one_another_are_called_by_their_titles():
    editor = session("editor", game="wargame")
    error = refusal(editor, {"rules.wargame.vehicle_damage.crippled_from": 9})
    for title in book_settings()["wargame.vehicle_damage.crippled_from"].titles:
        assert title in error
    assert not KEY.search(error)


def test_no_setting_at_either_bound_is_refused_by_its_key():
    editor = session("editor")
    errors = {
        refusal(editor, {f"rules.{key}": value})
        for key, setting in book_settings().items()
        if setting.low is not None and ".matrix." not in key
        for value in (setting.low, setting.high)
    } - {None}
    assert len(errors) > 8
    assert not [error for error in errors if KEY.search(error)]


@pytest.mark.parametrize("module", ["wounds", "matrix", "ability", "sight"])
def test_no_control_is_refused_by_its_path(module):
    widget = session(module)
    controls = [c for group in widget.view["controls"].values() for c in group if "min" in c]
    assert controls
    for control in controls:
        error = refusal(widget, {control["path"]: 99999})
        assert error is None or not KEY.search(error)


def test_a_file_that_a_person_wrote_is_refused_by_its_own_keys():
    file = File("my_rules.toml", b"[wargame]\nreserves_depth = 99").to_json()
    view = session("editor").receive({"type": "act", "name": "upload", "arguments": file})
    assert view["error"].startswith("my_rules.toml: wargame.reserves_depth: must be a number")
