"""Scenarios and saves."""

import json
from pathlib import Path

import pytest

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.wargame import WargameRules, battle
from tests.engine.wargame.battle.table import line, scenario

RULES = WargameRules()
SAVE = Path(__file__).parents[3] / "stored/save-1.json"


@pytest.mark.parametrize("name", battle.SCENARIOS)
def test_a_scenario_is_written_and_read_back(name, tmp_path):
    plain = battle.Scenario.load(name)
    for each in plain, battle.deployed(RULES, plain).self_contained():
        (tmp_path / "own.toml").write_text(each.to_toml(), encoding="utf-16")
        assert battle.Scenario.load(tmp_path / "own.toml") == each
        assert battle.start(RULES, each) == battle.start(RULES, plain)


def test_a_picked_force_deploys_along_its_edge():
    force = [{"unit": "Grunt", "models": 15}, {"unit": "Grunt"}, {"unit": "Tunnel crawler"}]
    state = battle.start(RULES, scenario(force, force))
    assert [unit.name for unit in state.force("Blue")] == ["Grunt 3", "Grunt 4", "Tunnel crawler 2"]
    assert all(unit.centre[0] < 7 for unit in state.force("Red"))
    assert all(unit.centre[0] > 41 for unit in state.force("Blue"))


@pytest.mark.parametrize(
    ("red", "more", "message"),
    [
        ({"unit": "Grunts"}, {}, "players.1.force.1: no unit is named 'Grunts'"),
        ({"unit": "Grunt", "models": 3}, {}, "from 5 up to 15, not 3"),
        ({"unit": "Lieutenant"}, {}, "never fielded alone"),
        ({"unit": "Major", "upgrade": "Sun lance"}, {}, "cannot buy"),
        ({"unit": "Major"}, {"points_limit": 3}, "Red's force costs 4 points"),
        (line("A", 50), {}, "off the table"),
        (line("A", 20.5), {}, "B cannot start there: A model cannot overlap"),
        (line("B", 10), {}, "more than one unit is named 'B'"),
        (line("A", 10), {"version": 2}, "newer version"),
    ],
)
def test_a_bad_scenario_says_why(red, more, message):
    with pytest.raises(InvalidInputError, match=message):
        battle.start(RULES, scenario([red], [line("B", 20)], **more))


def test_the_first_format_still_opens():
    record = battle.Record.load(SAVE)
    assert (len(record.entries), record.state.result.scores) == (180, {"Phoenar": 6, "Lomarda": 26})
    assert record.undo() == record.at(len(record.entries) - 1)
    assert (record.undo().state.result, record.at(0).state) == (None, record.opening)


@pytest.mark.parametrize(
    ("position", "change", "message"),
    [
        (0, {"faces": []}, "command 1: faces are missing"),
        (0, {"faces": [9, 1]}, "command 1: a D6 cannot show 9"),
        (1, {"faces": [1]}, "command 2: has 1 face too many"),
        (2, {"kind": "teleport"}, "command 3: kind: must be one of"),
        (3, {"turn": 5}, r"command 4: That was meant for another round.*\(W1\)"),
    ],
)
def test_a_bad_command_in_a_save_is_named(position, change, message):
    data = json.loads(SAVE.read_bytes())
    data["commands"][position] |= change
    with pytest.raises(InvalidInputError, match=message):
        battle.Record.read(data)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"format": "flashpoint-battle", "ver', "not valid JSON"),
        ("[]", "not a file of Flashpoint saved battles"),
        ('{"format": "flashpoint-battle", "version": 3}', "newer version"),
        ('{"format": "flashpoint-battle", "version": 1}', "rules: is missing"),
    ],
)
def test_a_damaged_save_says_why(text, message):
    with pytest.raises(InvalidInputError, match=message):
        battle.Record.from_json(text)


def test_one_bad_player_is_one_complaint():
    text = battle.Scenario.named("standard").to_toml().replace('"south"', '"below"')
    with pytest.raises(InvalidInputError) as error:
        battle.Scenario.from_toml(text)
    assert (
        str(error.value) == "players.1.edge: must be one of north, south, west, east, not 'below'"
    )
