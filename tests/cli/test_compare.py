import json

import pytest
from click.testing import CliRunner

from flashpoint_widgets.cli import main

FILES = {
    "house.toml": 'name = "[bold]Twelve\\u001b"\n[wargame]\nmorale_dice = "d12"\nturns = 5',
    "other.toml": '[wargame]\nmorale_dice = "d12"',
    "typo.toml": '[wargame]\nmorale_dise = "d12"',
    "own.json": '{"kind": "morale", "morale": 3, "name": "Cowards"}',
    "units.csv": "Name,Speed,HP,Strikes,Attack,Defence,Combat Skill,Accuracy,Morale\n"
    "Rock,4,1,1,1,20,3,3,7",
}


@pytest.fixture
def compare(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        (tmp_path / name).write_text(text, "utf-8")
    return lambda *words: CliRunner().invoke(main, ["compare", *words], env={"COLUMNS": "160"})


def test_the_report_is_printed_and_names_stay_text(compare):
    result = compare("house.toml")
    assert result.exit_code == 0
    assert "B: [bold]Twelve" in result.stdout
    assert "\x1b" not in result.stdout
    lines = [" ".join(line.split()) for line in result.stdout.splitlines()]
    assert "Morale test at 5 Holds 27.8% 41.7% +13.9 points" in lines
    assert {"Balance alerts", "What did not move", "Morale 1 of 3: Morale test at 7"} <= set(lines)
    assert any(line.startswith("W1 Turns in a game 8 5 No question measures") for line in lines)


def test_json_has_the_designers_own_questions_and_units(compare):
    result = compare("house.toml", "--questions", "own.json", "--roster", "units.csv", "--json")
    report = json.loads(result.stdout)
    (own,) = (entry for entry in report["moved"] if entry["own"])
    assert own["name"] == "Cowards"
    assert own["measures"]["holds"] == pytest.approx({"a": 1 / 12, "b": 1 / 4, "difference": 1 / 6})
    assert any("Rock against Rock" in alert["cases"] for alert in report["alerts"])


def test_changed_units_alone_are_compared(compare, tmp_path):
    (tmp_path / "softer.csv").write_text(FILES["units.csv"].replace(",20,", ",19,"))
    result = compare("--roster", "softer.csv", "--against-roster", "units.csv", "--json")
    report = json.loads(result.stdout)
    [change] = report["unit_changes"]
    assert (change["name"], change["field"], change["a"], change["b"]) == (
        "Rock",
        "defence",
        20,
        19,
    )
    assert "Rifles of Damage 20 against Rock" in {entry["name"] for entry in report["moved"]}


def test_against_other_rules(compare):
    report = json.loads(compare("house.toml", "--against", "other.toml", "--json").stdout)
    change = {"key": "wargame.turns", "rule": "W1", "a": 8, "b": 5, "measured": False}
    assert (report["changes"], report["moved"]) == ([change], [])


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "Give an EDITION"),
        (["typo.toml"], "did you mean 'wargame.morale_dice'"),
        (["house.toml", "--against", "missing.toml"], "missing.toml"),
        (["house.toml", "--questions", "other.toml"], "[[question]]"),
    ],
)
def test_a_bad_file_exits_2_with_its_cause(compare, words, message):
    result = compare(*words)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
