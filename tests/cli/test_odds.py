import errno
import json
import sys

import pytest
from click.testing import CliRunner

from flashpoint_widgets.cli import main

MORALE = {"kind": "morale", "morale": 3}


@pytest.fixture
def odds(tmp_path):
    def run(content, *flags, name="questions.json"):
        path = tmp_path / name
        path.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
        return CliRunner().invoke(main, ["odds", str(path), *flags])

    return run


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (MORALE, "q.json"),
        ([MORALE], "q.json"),
        ('\ufeff[[question]]\nkind = "morale"\nmorale = 3\n', "q.TOML"),
    ],
)
def test_json_output_is_always_a_list(odds, content, name):
    assert [a["holds"] for a in json.loads(odds(content, "--json", name=name).stdout)] == ["1/12"]


def test_readable_output_has_steps_and_keeps_names_as_text(odds):
    output = odds({**MORALE, "name": "[bold]Rout[/] \x1b[2J"}).stdout
    assert "1. [bold]Rout[/]  [2J" in output
    assert "8.3%" in output
    assert "W26" in output


def test_house_rules_apply(odds, tmp_path):
    house = tmp_path / "house.toml"
    house.write_text('[wargame]\nmorale_dice = "d12"\n')
    assert json.loads(odds(MORALE, "--rules", str(house), "--json").stdout)[0]["holds"] == "1/4"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ([MORALE, {**MORALE, "morale": -1}], "question 2: morale: must be a whole number from"),
        ([{**MORALE, "moral": 1}], "question 1: moral: unknown key; did you mean 'morale'?"),
        ({"kind": "moral"}, "question 1: kind: 'moral' is unknown; did you mean 'morale'?"),
        ({"kind": ["morale"]}, "kind: ['morale'] is unknown"),
        ({"morale": 3}, "kind: is missing; allowed: exchange"),
        ({**MORALE, "rules": {"wargame.dice": 1}}, "question 1: rules: 'wargame.dice': no such"),
        ({"kind": "attempt", "score": 3, "challenge": 4, "grit": 2}, "question 1: grit"),
        ('{"kind": "morale", "morale": NaN}', "morale: must be a whole number"),
        ('{"kind": "morale", "morale": 3, "morale": 4}', "'morale' is given twice"),
        ("[3]", "question 1: must be a table"),
        ("", "not valid JSON"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
        pytest.param("1" * 5000, "a number is too long", id="long"),
        pytest.param(" " * 2_000_001, "larger than the limit of 2 MB", id="large"),
        pytest.param([MORALE] * 1001, "more than 1000", id="many"),
    ],
)
def test_bad_input_exits_2_and_names_the_cause(odds, content, message):
    result = odds(content, "--json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_missing_file_is_named():
    result = CliRunner().invoke(main, ["odds", "nowhere.json"])
    assert result.exit_code == 2
    assert "nowhere.json: cannot be read" in result.stderr


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" ", "it is empty"),
        ("// Mine\n{}", "line 1, column 1, where it has '// Mine'"),
        ("[", "it ends"),
    ],
)
def test_broken_json_is_shown_where_it_breaks(odds, text, message):
    assert message in odds(text).stderr


def test_joined_letters_stay_joined(odds):
    name = "می\u200cرود 👩\u200d🚀"
    assert name in odds({**MORALE, "name": name}).stdout


@pytest.mark.parametrize(
    ("code", "message"), [(errno.ENOSPC, "Error: [Errno 28] Full\n"), (errno.EPIPE, "")]
)
def test_output_that_cannot_be_written_gives_no_traceback(odds, monkeypatch, code, message):
    def fail(_answers):
        raise OSError(code, "Full")

    monkeypatch.setattr(sys.modules[main.commands["odds"].callback.__module__], "print_json", fail)
    result = odds(MORALE, "--json")
    assert (result.exit_code, result.stderr) == (1, message)


def test_an_old_code_page_still_shows_signs(tmp_path):
    path = tmp_path / "q.json"
    path.write_text(json.dumps({**MORALE, "name": "Café −1 at 6″ 🎲"}))
    assert 'Café -1 at 6" ?' in CliRunner("cp1252").invoke(main, ["odds", str(path)]).stdout


def test_blank_house_rules_are_not_taken_for_the_books(odds, tmp_path):
    (tmp_path / "house.toml").write_text("\n")
    result = odds(MORALE, "--rules", str(tmp_path / "house.toml"))
    assert result.exit_code == 2
    assert "house.toml: the file is empty" in result.stderr
