import json

import pytest
from click.testing import CliRunner

from flashpoint_widgets.cli import main

SHEET = "Name;Speed;HP;Strikes;Attack;Defense;Combat Skill;Accuracy;Morale;Painted\n"


def roster(*arguments):
    return CliRunner().invoke(main, ["roster", *map(str, arguments)])


def test_show_prints_what_was_read_and_assumed(tmp_path):
    file = tmp_path / "army.csv"
    file.write_text(SHEET + '[red]Scouts\x1b;6";1;1;3;4;2;4;7;yes')
    shown = roster("show", file).output
    assert "\x1b" not in shown
    for words in ("Defence 4", "Weapons: Bejuin rifle, for [red]Scouts", "column J (Painted)"):
        assert words in shown
    data = json.loads(roster("show", file, "--json").output)
    assert [(unit["name"], unit["speed"]) for unit in data["units"]] == [("[red]Scouts", 6)]
    [fair] = json.loads(roster("price", file, "--json").output)["units"]
    points = {"table": "units", "field": "points", "value": fair["suggested"]}
    assert points | {"names": [fair["name"]]} in data["defaults"]


def test_price_follows_an_edition_and_gives_its_reasons(tmp_path):
    file, house = tmp_path / "army.csv", tmp_path / "house.toml"
    file.write_text(SHEET.replace("Painted", "Points") + "Elite;5;2;2;5;5;4;5;9;3")
    house.write_text('[[traits]]\nname = "Ward"\neffects = [{ save = 3 }]\nunits = ["Elite"]')
    [plain], [warded] = (
        json.loads(roster("price", file, "--json", *more).output)["units"]
        for more in ([], ["--rules", house])
    )
    assert warded["suggested"] > plain["suggested"] > plain["points"] == 3
    shown = " ".join(roster("price", file).output.split())
    assert (
        f"3 listed, {plain['suggested']} suggested, far off {' '.join(plain['reasons'])}" in shown
    )


def test_a_bad_row_prints_no_units(tmp_path):
    file = tmp_path / "army.csv"
    file.write_text(SHEET + "Scouts;6;1;1;3;4;2;4;7\nMonks;fast;1;1;3;4;2;4;7")
    result = roster("show", file)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "army.csv: row 3, column B (Speed)" in result.stderr


@pytest.mark.parametrize("name", ["army.csv", "army.XLSX", "army.toml"])
def test_a_template_can_be_shown_and_overwrites_nothing(name, tmp_path):
    file = tmp_path / name
    assert roster("template", file).exit_code == 0
    assert "Dune runners" in roster("show", file).output
    file.write_text("my work")
    assert roster("template", file).exit_code == 2
    assert file.read_text() == "my work"
