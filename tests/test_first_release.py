"""A program that follows the docs of release b8103eb still works. Nothing leaves these lists."""

from fractions import Fraction

import pytest

import flashpoint_engine as engine
import flashpoint_widgets as widgets
from flashpoint_widgets.cli import main
from flashpoint_widgets.hosts.jupyter.running import run

SERVING = "--port --no-browser --host --base-url --public-url --max-readers"
COMMANDS = {
    "serve": SERVING,
    "workbench": SERVING,
    "lab": "--port --no-browser --public-url --folder",
    "export": "--rules --live-url --pdf",
    "odds": "--rules --json",
    "compare": "--against --questions --roster --json",
    "roster show": "--json",
    "roster template": "",
    "battle simulate": "--games --seed --rules --workers --save --json",
    "battle replay": "--json",
}
ENGINE = """ask Exchange Challenge Attempt Contest Actor Shooting Suppression VehicleShooting Melee
    Morale Sight Shooter Weapon Squad Fighter Vehicle Armour Answer Step Question load_questions
    load_roster HouseRules compare Scenario simulate Simulation FlashpointError InvalidInputError
    IllegalActionError"""
WIDGETS = """Matrix ChallengeTable Ability CharacterSheet BattleTable Wounds SightSandbox
    ScenarioBuilder RosterEditor Drill"""
CHAPTER = [
    """from flashpoint_widgets import Page, Wounds
from flashpoint_widgets.figures import shooting

page = Page("wargame-shooting")
page""",
    'page.show(Wounds(title="…", show=["attacker.accuracy", "funnel"]))',
    "page.show(shooting.wound_table)",
    'page.notes("W14")',
    """from ipywidgets import IntSlider
from markupsafe import Markup

def figure(edition, morale):
    return Markup("<p>{} of {}</p>").format(morale, len(edition.roster.units))

page.interact("Title", figure, morale=IntSlider(7, 2, 12, description="Morale"))""",
    'from flashpoint_widgets import Drill\npage.show(Drill(topic="wargame-shooting"))',
]


@pytest.fixture
def house():
    return engine.HouseRules.read({"challenge.healing": "uncapped"})


@pytest.mark.parametrize("words", COMMANDS)
def test_a_command_has_its_flags(words):
    command = main
    for word in words.split():
        command = command.get_command(None, word)
    flags = {flag for option in command.params for flag in option.opts + option.secondary_opts}
    assert set(COMMANDS[words].split()) <= flags


def test_every_name_is_exported():
    assert all(getattr(engine, name) for name in ENGINE.split())


def test_the_engines_example():
    volley = engine.Shooting(
        shooter=engine.Shooter(models=2, accuracy=3),
        weapon=engine.Weapon(shots=1, damage=4, effective_range=18, max_range=30),
        distance=12,
        target=engine.Squad(models=5, hit_points=1, defence=3, morale=7),
    )
    answer = engine.ask(volley)
    assert answer.casualties.mean() == Fraction(1)
    assert all((answer.summary, answer.steps[0].rule, answer.steps[0].text))
    farther = engine.ask(volley.but(distance=24), rules=None)
    assert farther.to_json()["casualties"] == {"0": "4/9", "1": "4/9", "2": "1/9"}


def test_house_rules_and_scenarios_are_read_as_they_are_written(house, tmp_path):
    path = tmp_path / "file.toml"
    path.write_text(house.to_toml(), encoding="utf-8")
    again = engine.HouseRules.load(path)
    assert (again.name, again.why, again.changes) == ("", "", {"challenge.healing": "uncapped"})
    scenario = engine.Scenario.load("tests/stored/scenario-1.toml")
    path.write_text(scenario.to_toml(), encoding="utf-8")
    assert engine.Scenario.load(path).name == scenario.name


@pytest.mark.parametrize("name", WIDGETS.split())
def test_a_widget_takes_rules_a_roster_and_a_title(name, house):
    roster = engine.load_roster("tests/stored/roster-1.csv")
    assert getattr(widgets, name)(rules=house, roster=roster, title="Mine").summary


def test_the_widgets_example(house):
    explorer = widgets.Matrix(topic="odds", rating="severe", rules=house)
    before = explorer.summary
    explorer.update(rounds=4)
    assert explorer.summary != before


def test_the_chapter_that_the_guide_showed():
    notebook = {"cells": [{"cell_type": "code", "source": source} for source in CHAPTER]}
    _, parts = run(notebook, widgets.Page("index")._session.edition)
    assert list(parts) == [1, 2, 3, 4, 5]
