"""Samples that every later release must open. A widget's own saves are in that widget's tests."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from flashpoint_engine import HouseRules, Scenario, ask, load_roster
from flashpoint_engine.comparison import impact_of
from flashpoint_widgets.components import spec_of
from flashpoint_widgets.components.book.page.reading import read
from flashpoint_widgets.runtime.session import Session
from flashpoint_widgets.workbench.bench import read_bench

STORED = Path(__file__).with_name("stored")


def text(name):
    return (STORED / name).read_text(encoding="utf-8")


def scouts(roster):
    unit = roster.unit("Scouts")
    return unit.speed, unit.accuracy, unit.weapons, roster.weapon("Long rifle").max_range


SCOUTS = 6, 4, ("Long rifle", "Trench knife"), 30


def test_house_rules():
    house = HouseRules.load(STORED / "house-1.toml")
    assert house.name == "Ours"
    assert house.changes == {
        "challenge.check_die": 6,
        "challenge.matrix.fortify.advance.deal": 2,
        "wargame.morale_dice": "d12",
    }


def test_an_edition_as_a_zip_as_a_version_and_in_the_browser():
    ash = HouseRules.load(STORED / "edition-2.zip")
    assert (ash.title, ash.games) == ("Ash and Iron 0.1", ("wargame",))
    assert ash.statement("W27").text.startswith("Nerves fray fast")
    assert (ash.new_rules[0].title, [*ash.notes]) == ("Dust storms", ["W27"])
    assert ash.scenario("salt-pan").name == "The salt pan"
    assert ash.roster.unit("Salt wardens").defence == 4
    assert read(text("house-2.json"), None).own == ash.without_units()
    versions = Session(spec_of("versions"))
    versions.load(text("versions-1.json"))
    versions.act("restore", {"id": versions.view["data"]["versions"][0]["id"]})
    assert read(**versions.view["data"]["restoring"]).own == ash


@pytest.mark.parametrize("kind", ["csv", "toml", "xlsx"])
def test_a_roster(kind):
    assert scouts(load_roster(STORED / f"roster-1.{kind}")) == SCOUTS


def test_the_browsers_units():
    assert scouts(read(None, text("units-1.json")).own.roster) == SCOUTS


def test_newer_units_say_so():
    newer = json.loads(text("units-1.json")) | {"version": 2, "factions": []}
    (problem,) = read(None, json.dumps(newer)).problems
    assert problem.endswith("this roster is from a newer version of the book.")


def test_a_scenario():
    scenario = Scenario.load(STORED / "scenario-1.toml")
    assert [len(player.force) for player in scenario.players] == [2, 1]
    assert (scenario.name, scenario.points_limit) == ("The ford", 20)


def test_the_workbenchs_keys():
    bench = read_bench(text("house-1.json"), None, None, text("questions-1.json"))
    assert bench.a.name == "Ours"
    assert [ask(question).holds for question in bench.questions] == [Fraction(1, 2)]


def test_a_calculators_question():
    bench = read_bench(None, None, None, text("questions-2.json"))
    [impact] = [impact_of(probe, bench.a, bench.b) for probe in bench.probes]
    assert (impact.name, impact.b.question.kind) == (
        "Grunt against Major, in close combat",
        "melee",
    )
    assert impact.possible
