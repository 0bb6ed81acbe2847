import json

import pytest
from click.testing import CliRunner

from flashpoint_engine import Edition
from flashpoint_widgets.cli import main


def run(*arguments):
    return CliRunner().invoke(main, [*map(str, arguments)])


@pytest.fixture
def folder(tmp_path):
    assert run("edition", "new", tmp_path / "my game").exit_code == 0
    return tmp_path / "my game"


def test_a_new_edition_replaces_nothing(folder):
    (folder / "units.csv").write_text("mine")
    (folder / "edition.toml").unlink()
    result = run("edition", "new", folder)
    assert result.exit_code == 2
    assert "is already there" in result.output
    assert (folder / "units.csv").read_text() == "mine"
    assert not (folder / "edition.toml").exists()


def test_its_scenario_is_played_from_a_zip(folder):
    packed = folder.with_suffix(".zip")
    packed.write_bytes(Edition.load(folder).to_zip())
    options = "--rules", packed, "--games", 1, "--workers", 1
    result = run("battle", "simulate", "salt-pan", *options)
    assert "The salt pan" in result.output
    assert "Ash and Iron 0.1" in result.output
    assert "allowed: salt-pan, tutorial" in run("battle", "simulate", "salt", *options).output


def test_a_folder_is_the_same_as_its_zip(folder):
    packed = folder.with_suffix(".zip")
    packed.write_bytes(Edition.load(folder).to_zip())
    report = json.loads(run("compare", folder, "--against", packed, "--json").output)
    assert report["summary"] == "The two sets of rules are the same."
