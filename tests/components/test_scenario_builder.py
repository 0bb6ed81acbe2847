import base64
import json
from pathlib import Path
from random import Random

import pytest

from flashpoint_engine import FlashpointError, HouseRules
from flashpoint_engine.core.chance.dice import SeededDice
from flashpoint_engine.edition import BOOK_EDITION, Edition
from flashpoint_engine.wargame import WargameRules
from flashpoint_engine.wargame.battle import SCENARIOS, Record, Scenario, random_command, start
from flashpoint_engine.wargame.forces.own_units import with_rows
from flashpoint_engine.wargame.forces.roster import SAMPLE_ROSTER, UnitProfile, WeaponProfile
from flashpoint_widgets.components.wargame.scenario_builder import SPEC
from flashpoint_widgets.runtime.files import File
from flashpoint_widgets.runtime.session import Session
from tests.absurd import ABSURD

SAMPLE = (Path(__file__).parents[1] / "stored/draft-1.json").read_text(encoding="utf-8")
RULES = WargameRules()
RIFLE = WeaponProfile(name="Long rifle", shots=1, damage=5, effective_range=18, max_range=30)
SCOUTS = UnitProfile.read(
    {"name": '<b>"Éclaireurs"', "weapons": ["Long rifle"], "least_models": 1, "most_models": 4}
    | dict.fromkeys(("speed", "strikes", "attack", "defence", "combat_skill", "accuracy"), 3)
    | {"hit_points": 1, "morale": 7, "points": 0}
)
OWN = Edition(roster=with_rows([SCOUTS], [RIFLE]))


class Builder(Session):
    def __init__(self, *forces, edition=BOOK_EDITION):
        super().__init__(SPEC, edition=edition)
        for player, force in enumerate(forces):
            for unit in force:
                self.act("add_unit", {"player": player, "unit": unit})

    @property
    def draft(self):
        return self.state.inputs.draft

    @property
    def data(self):
        return self.view["data"]

    @property
    def needs(self):
        return [need.striptags() for need in self.data["needs"]]

    def put(self, path, value):
        self.act("set", {"path": path, "value": value})

    def move(self, layer, index, x, y, facing=0):
        self.act(f"move_{layer}", {"index": index, "x": x, "y": y, "facing": facing})

    def pieces(self, layer):
        return [piece for piece in self.data["board"]["pieces"] if piece["layer"] == layer]

    def upload(self, content):
        self.act("upload", File("mine.toml", content).to_json())

    def file(self):
        answer = self.receive({"type": "download", "name": "scenario"})
        assert answer["error"] is None
        return base64.b64decode(answer["file"]["content"])

    def reloaded(self):
        again = Builder(edition=self.state.edition)
        again.load(json.dumps(self.view["saved"]["inputs"]))
        return again


def test_a_half_finished_draft_says_all_that_it_needs_and_is_kept():
    builder = Builder(["Grunt"])
    builder.put("name", " ")
    builder.put("players.1.name", "")
    builder.put("points_limit", 4)
    assert builder.reloaded().needs == [
        "The scenario needs a name. W33",
        "Player 2 needs a name. W33",
        "Player 2 needs at least one unit. W34",
        "Player 1's force costs 5 points, and the limit is 4. W34",
    ]
    assert 'href="wargame-forces.ipynb#W34"' in builder.data["needs"][-1]
    for message in {"type": "download"}, {"type": "act", "arguments": {}}:
        answer = builder.receive(message | {"name": "play" if len(message) > 1 else "scenario"})
        assert answer["error"] == "The scenario is not ready yet. What it needs is listed below."


def test_the_total_follows_size_and_upgrades_up_to_the_limit():
    builder = Builder(["Grunt", "Major"], ["Grunt"])
    builder.put("points_limit", 14)
    builder.put("players.0.force.0.models", 8)
    builder.put("players.0.force.1.upgrade", "Vashat assault rifle")
    assert (builder.data["sides"][0]["total"], builder.needs) == ("14 of 14, 0 to spend", [])
    builder.put("players.0.force.0.models", 9)
    assert (builder.data["sides"][0]["total"], len(builder.needs)) == ("15 of 14, 1 over", 1)
    builder.put("points_limit", 0)
    assert (builder.data["sides"][0]["total"], builder.needs) == ("15 points", [])


def test_an_imported_unit_travels_in_the_file_and_fights_for_the_turns_chosen(tmp_path):
    builder = Builder([SCOUTS.name], ["Major"], edition=OWN).reloaded()
    builder.put("turns", 1)
    builder.put("players.1.force.0.reserve", True)
    (tmp_path / "mine.toml").write_bytes(builder.file())
    scenario = Scenario.load(tmp_path / "mine.toml")
    assert (scenario.roster.unit(SCOUTS.name), scenario.roster.weapon(RIFLE.name)) == (
        SCOUTS,
        RIFLE,
    )
    assert [unit.name for unit in scenario.units] == [SCOUTS.name, "Major"]
    random = Random(1)
    record = Record.begin(RULES, scenario)
    record = record.play_out(lambda *now: random_command(*now, random), SeededDice(1))
    assert (record.state.turn, record.rules.turns) == (1, 1)

    stranger = Builder()
    stranger.upload(builder.file())
    assert stranger.draft.units == (SCOUTS,)
    assert stranger.reloaded().file() == builder.file()


def test_play_hands_over_the_same_text_once():
    builder = Builder(["Grunt"], ["Major"])
    builder.act("play")
    assert builder.data["playing"].encode() == builder.file()
    builder.act("add_objective")
    assert builder.data["playing"] == ""


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_shipped_scenario_comes_out_as_it_went_in(name):
    builder = Builder()
    builder.act("start", {"scenario": name})
    made = Scenario.from_toml(builder.reloaded().file())
    assert made == Scenario.named(name).self_contained()
    state = start(RULES, made)
    assert len(builder.pieces("unit")) == len(state.on_table)
    builder.follow(HouseRules.read(ABSURD))
    assert builder.view["error"] is None


def test_a_dragged_unit_starts_where_it_is_drawn():
    builder = Builder(["Grunt"], ["Major"])
    builder.move("unit", 1, 20, 12, facing=45)
    major = start(RULES, Scenario.from_toml(builder.file())).unit("Major").figures[0].at
    piece = builder.pieces("unit")[1]
    assert (major.x, major.y, major.facing) == (piece["x"], piece["y"], 45) == (20, 12, 45)


def test_a_unit_on_a_wall_is_refused_but_can_still_be_moved():
    builder = Builder(["Major"], ["Grunt"])
    builder.act("add_terrain", {"kind": "wreck"})
    builder.move("unit", 0, builder.draft.terrain[0].x, builder.draft.terrain[0].y)
    (need,) = builder.needs
    assert need.startswith("A1, Major. This unit cannot start there: ")
    assert need.endswith("impassable terrain. (W6)")
    assert [piece["caption"] for piece in builder.pieces("unit")] == ["A1 blocked", "B1"]
    builder.act("redeploy_unit", {"index": 0})
    assert builder.needs == []


def test_a_draft_follows_the_roster_and_survives_a_deleted_unit():
    builder = Builder([SCOUTS.name], ["Major"], edition=OWN)
    builder.put("players.0.force.0.models", 4)
    builder.follow(Edition(roster=with_rows([SCOUTS.but(most_models=2)], [RIFLE])))
    assert "up to 2, not 4" in builder.data["sides"][0]["cards"][0]["fault"]
    builder.follow(BOOK_EDITION)
    (need,) = builder.data["needs"]
    assert "The roster has no such unit" in need
    assert "A1, &lt;b&gt;" in need
    builder.follow(OWN)
    assert builder.needs == []


def test_a_files_profile_wins_until_the_reader_asks_for_their_own():
    file = Builder([SCOUTS.name], ["Major"], edition=OWN).file()
    dearer = SAMPLE_ROSTER.unit("Major").but(points=9)
    builder = Builder(edition=Edition(roster=with_rows([dearer], [])))
    builder.upload(file)
    assert builder.data["clashes"] == "This scenario has its own Major, unlike yours."
    assert builder.data["sides"][1]["cards"][0]["price"] == "4 points"
    builder.act("use_mine")
    assert builder.data["sides"][1]["cards"][0]["price"] == "9 points"
    assert (builder.data["clashes"], builder.needs) == ("", [])


def test_a_smaller_table_keeps_everything_on_it():
    builder = Builder()
    builder.load(SAMPLE)
    before = builder.draft
    builder.put("table.width", before.table.width / 2)
    assert builder.draft.objectives[0].x == before.objectives[0].x / 2
    assert builder.draft.terrain[0] == before.terrain[0].but(x=before.terrain[0].x / 2)
    assert all(0 <= p["x"] <= builder.draft.table.width for p in builder.data["board"]["pieces"])


def test_players_swap_edges_and_number_from_two_to_four():
    builder = Builder(["Major"], ["Major"])
    builder.move("unit", 0, 5, 25)
    builder.put("players.0.edge", "north")
    assert [side.edge for side in builder.draft.players] == ["north", "south"]
    assert builder.pieces("unit")[0]["y"] < RULES.reserves_depth
    with pytest.raises(FlashpointError, match="from 2 up to 4"):
        builder.act("remove_player", {"index": 0})
    builder.act("add_player")
    builder.act("add_player")
    with pytest.raises(FlashpointError, match="all four are taken"):
        builder.act("add_player")


def test_undo_takes_back_a_whole_drag_and_a_load():
    builder = Builder(["Grunt"])
    before = builder.draft
    for x in 5, 6, 7:
        builder.move("unit", 0, x, 20)
    dragged = builder.draft
    builder.act("start", {"scenario": "standard"})
    builder.act("undo")
    assert builder.draft == dragged
    builder.act("undo")
    assert builder.draft == before


def test_a_replaced_draft_outlasts_browsing_and_a_reload():
    builder = Builder(["Grunt"])
    mine = builder.draft
    aside = []
    for name in (*SCENARIOS, None):
        builder.act("start", {"scenario": name})
        aside += builder.aside
        builder.act("set", {"path": "about", "value": "Nudged"})
    assert len(aside) == len(SCENARIOS) + 1
    again = builder.reloaded()
    again.join(json.loads(aside[0]["text"]))
    assert again.draft == mine


def test_a_file_over_its_limit_opens_to_be_put_right():
    text = Builder(["Grunt"], ["Major"]).file().replace(b"points_limit = 30", b"points_limit = 4")
    builder = Builder()
    builder.upload(text.decode().replace("\n", "\r\n").encode("utf-16"))
    assert builder.needs == ["Player 1's force costs 5 points, and the limit is 4. W34"]


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("upload", File("a.toml", b"").to_json(), "a.toml: name: is missing"),
        ("upload", File("a.toml", b"name = ").to_json(), "a.toml: not valid TOML"),
        ("upload", File("a.toml", b"version = 2").to_json(), "newer version"),
        ("start", {"scenario": "../roster"}, "no scenario is named"),
        ("set", {"path": "units", "value": []}, "no input is called"),
        ("set", {"path": "table.width", "value": 5}, "from 12 up to 240"),
        ("set", {"path": "players.0.edge", "value": "up"}, "one of “north”"),
        ("set", {"path": "players.0.force.0.models", "value": 5.5}, "whole number"),
        ("remove_unit", {"index": 1}, "no longer on the table"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(name, arguments, message):
    builder = Builder(["Grunt"])
    before = builder.state
    assert (
        message in builder.receive({"type": "act", "name": name, "arguments": arguments})["error"]
    )
    assert builder.state == before


def test_the_stored_sample_opens():
    builder = Builder()
    builder.load(SAMPLE)
    assert builder.needs == ["Raiders needs at least one unit. W34"]
    assert [piece["name"] for piece in builder.aside] == ["Scenario “My battle”"]
    builder.move("polygon", 0, 10, 10)
    assert builder.draft.polygons[0].points == ((8.5, 8.5), (11.5, 8.5), (10.5, 11.5))
