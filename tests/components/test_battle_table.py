import base64
import json
from pathlib import Path
from random import Random

import pytest

from flashpoint_engine import HouseRules
from flashpoint_engine.core.chance.dice import SeededDice
from flashpoint_engine.core.words import percent
from flashpoint_engine.edition import Edition
from flashpoint_engine.wargame.battle import Record, Shoot, attack_odds
from flashpoint_engine.wargame.battle import record as record_module
from flashpoint_engine.wargame.forces.own_units import with_samples
from flashpoint_engine.wargame.forces.roster import SAMPLE_ROSTER, Roster
from flashpoint_widgets.components.wargame.battle_table.inputs import MOST_BATTLES
from flashpoint_widgets.components.wargame.battle_table.playing import flow
from tests.components.battle_players import Table, wayward

SAMPLE = Path(__file__).parents[1] / "stored/battles-1.json"
CLOSE = """
name = "Close <b>quarters</b>"
table = { width = 30, depth = 20 }
terrain = [{ kind = "low_wall", x = 26, y = 14, length = 6, width = 0.4 }]

[[players]]
name = "<Red>"
edge = "south"
force = [
  { unit = "Grunt", name = "<i>Grunts", at = [[6,12], [7.2,12], [8.4,12], [9.6,12], [10.8,12]] },
  { unit = "Major", at = [[13, 12]] },
  { unit = "Firebird half-track", at = [[19, 16]] },
  { unit = "Ashwalkers", at = [[24, 18], [25.2, 18], [26.4, 18], [27.6, 18]] },
  { unit = "Mortar team", reserve = true },
]

[[players]]
name = "Blue"
edge = "north"
force = [
  { unit = "Legionaries", at = [[6, 8], [7.2, 8], [8.4, 8], [9.6, 8], [10.8, 8]] },
  { unit = "Tunnel crawler", at = [[19, 4]] },
  { unit = "Jarle", at = [[26, 6]] },
]
"""
GRUNTS = "<i>Grunts"


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    dice = SeededDice(1)
    monkeypatch.setattr(flow, "screen_dice", lambda: dice)


def close(stage="order", **inputs):
    """Two people, with real dice that gave the first of them the initiative."""
    table = Table(computers=(False,) * 4, real_dice=True, **inputs)
    table.act("take_scenario", text=CLOSE).act("begin").act("dice", text="6").act("dice", text="1")
    return table.until(stage)


def last(table):
    return table.record.entries[-1].command


def test_the_tracker_says_whose_move_it_is_and_the_initiative_rolls_itself():
    table = Table().act("begin")
    assert table.data["tracker"]["whose"] == "Your move, Phoenar"
    assert table.session.view["summary"].endswith(
        "Turn 1 of 8, Order. Your move, Phoenar. Give an order."
    )
    assert "won the initiative for turn 1" in table.words
    assert not table.data["undo"]


def test_an_order_is_given_and_a_barred_move_links_to_its_rule():
    table = close().press("Mow").until("movement").act("steer", unit=GRUNTS, x=8, y=16)
    assert "cannot move" in table.data["refusal"]
    assert 'href="wargame-turn.ipynb#W3"' in table.data["refusal"]
    assert table.data["forces"][0]["order"] == "Mow 'em down"


def test_a_reserve_is_called_placed_and_laid_prone():
    table = close("deployment").press("Roll to arrive").act("dice", text="4").press("Carry on")
    table.act("steer", x=3, y=18).act("turn", facing=300).press("Place here").press("Prone")
    mortars = table.record.state.unit("Mortar team")
    assert (mortars.figures[0].point, mortars.shapes[0].facing) == ((3, 18), 300)
    assert "prone" in table.data["forces"][0]["cards"][-1]["html"]


def test_a_drag_is_cut_to_the_reach_and_played_on_going_to_the_next_unit():
    table = close("movement").act("steer", unit=GRUNTS, x=8.4, y=19)
    assert table.buttons()[0]["label"] == "Move 4″"
    assert last(table).kind == "pass"
    table.press("Major")
    assert table.record.state.unit(GRUNTS).centre == pytest.approx((8.4, 16), abs=0.01)
    assert table.data["field"]["chosen"] == "Major"


def test_a_squad_dragged_to_a_wall_touches_it_and_sees_past_it():
    table = close("movement").act("steer", unit="Ashwalkers", x=25.8, y=10)
    assert table.buttons()[0]["label"] == "Move 3.3″"
    assert "<dd>Jarle</dd>" in table.words
    assert "light from Jarle" in table.words
    table.press("Move")
    assert Record.from_json(table.record.to_json()).state == table.record.state


def test_single_models_move_and_turn_and_a_broken_chain_is_refused():
    table = close("movement").press("Single models").act("steer", x=2, y=12)
    assert "one chain" in table.words
    assert "W6" in table.press("End round").data["refusal"]
    table.act("steer", x=5, y=13).act("turn", facing=180).press("Move")
    first, second = table.record.state.unit(GRUNTS).shapes[:2]
    assert (first.x, first.y, first.facing) == (5, 13, 180)
    assert (second.x, second.y, second.facing) == (7.2, 12, 270)


def test_a_waypoint_bends_the_move_and_a_tap_on_an_enemy_faces_it():
    table = close("movement").act("steer", unit="Major", x=13, y=14).press("Waypoint")
    table.act("steer", x=14, y=14).act("pick", unit="Jarle").press("Move 3″")
    (path,) = last(table).paths
    assert path.points == ((13, 14), (14, 14))
    assert path.facing == pytest.approx(326.3)


def test_a_solo_joins_and_later_leaves():
    table = close().act("pick", unit="Major").press("Join")
    assert "with Major" in table.data["forces"][0]["cards"][0]["html"]
    table.act("real_dice", on=False)
    while table.record.state.turn < 2 or table.record.state.player != "<Red>":
        table.end_round()
    assert last(table.act("pick", unit="Major").press("Leave the squad")).kind == "leave"


def test_the_odds_are_the_engines_and_the_dice_are_asked_for_and_shown():
    table = close("attack")
    state = table.record.state
    shot = Shoot(**state.stamp, unit=GRUNTS, target="Legionaries")
    lost = attack_odds(table.record.rules, state, shot).casualties["Legionaries"]
    assert f"{percent(1 - lost.probability(0))} to kill any" in table.words
    assert table.data["field"]["targets"] == ["Legionaries"]
    assert table.press("Fire").data["panel"]["title"] == "Roll 5 × D6"
    assert "a D6 cannot show '7'" in table.send("dice", text="1 2 3 4 7")["error"]
    assert "has 5 dice, not 2" in table.send("dice", text="1 2")["error"]
    table.act("dice", text="1, 2 345").act("dice", text="61")
    assert table.record.entries[-1].faces == (1, 2, 3, 4, 5, 6, 1)
    assert (table.data["stage"], table.words.count("fp-die ")) == ("report", 7)
    assert "4 models, 1 lost" in table.data["forces"][1]["cards"][0]["html"]


def test_an_illegal_target_says_why():
    table = close("attack").act("pick", unit="Jarle")
    assert "wargame-sight.ipynb#W19" in table.words
    assert "Fire" not in [button["label"] for button in table.buttons()]


def test_a_reason_that_bars_every_weapon_is_given_once():
    table = close("attack").act("pick", unit="Firebird half-track").act("pick", unit="Legionaries")
    assert table.words.count("outside the lane") == 1


def test_suppression_grenades_and_the_choice_of_a_weapon_to_cripple():
    table = close("attack").act("real_dice", on=False)
    assert last(table.press("Suppress:").press("Suppress")).suppress
    mark = table.record.state.unit("Legionaries").figures[0].id
    table.act("undo").press("Throw: Lometiv").act("pick", unit="Legionaries", model=mark)
    assert (last(table.press("Throw")).weapon, last(table).model) == ("Lometiv grenade", mark)
    table.act("undo").press("Firebird").act("pick", unit="Tunnel crawler")
    table.press("Fire: Talon cannon").press("Slag sprayer").push(table.buttons()[0])
    assert last(table).cripple == ("Slag sprayer",)


def test_a_charge_that_stays_engaged_can_be_fallen_back_from():
    table = close("attack").press("Charge")
    table.push(table.buttons()[0])
    while table.data["stage"] == "dice":
        table.act("dice", text="6" * table.data["dice"])
    assert "engaged" in table.data["forces"][0]["cards"][0]["html"]
    while not (table.data["stage"] == "movement" and table.record.state.player == "<Red>"):
        if table.data["stage"] == "dice" and table.record.state.round != "initiative":
            table.act("dice", text="6" * table.data["dice"])
        else:
            table.end_round()
    assert last(table.press(GRUNTS).press("Fall back")).kind == "fall_back"


def test_a_round_that_passes_by_itself_says_why():
    table = close().press("Blitzkrieg").until("movement")
    for unit in GRUNTS, "Major":
        table.act("turn", unit=unit, facing=90)
    table.end_round().end_round()
    assert table.data["tracker"]["whose"] == "Blue's move"
    assert "had no attack to make" in table.words


def test_undo_goes_back_past_the_computer_to_the_readers_last_decision():
    table = Table().act("begin").until("movement")
    before = table.record
    table.end_round().until("order")
    while table.data["stage"] != "movement":
        table.act("undo")
    assert table.record == before


def test_the_computer_plays_one_command_at_a_time_and_leaves_its_traces():
    table = Table().act("begin").until("movement").end_round()
    while last(table).kind != "move":
        table.act("step") if table.data["stage"] == "watching" else table.end_round()
    assert table.data["stage"] == "watching"
    assert f"{last(table).unit} moved" in table.words
    assert "fp-trail" in table.data["field"]["under"]


def test_the_replay_shows_an_earlier_table_and_changes_nothing():
    table = close("movement")
    opening = table.data["field"]["units"]
    table.act("steer", x=8, y=16).press("Move")
    stored = table.stored
    table.act("replay", on=True, place=1)
    assert table.data["field"]["units"] == opening
    assert table.data["log"][-1]["text"].startswith(f"{GRUNTS} moved")
    table.act("replay", on=True, place=len(table.record.entries))
    assert table.data["tracker"]["whose"].startswith("Replay: ")
    assert table.press("Back").data["field"]["units"] != opening
    assert table.stored == stored


def test_names_stay_text():
    table = close("attack").act("real_dice", on=False).press("Fire")
    markup = table.words + "".join(card["html"] for card in table.data["forces"][0]["cards"])
    assert "&lt;i&gt;Grunts" in markup
    assert GRUNTS not in markup


def test_a_message_plays_only_its_own_commands(monkeypatch):
    table, apply, calls = close("movement"), record_module.apply, []
    watched = staticmethod(lambda *a: calls.append(a) or apply(*a))
    monkeypatch.setattr(record_module.Record, "_apply", watched)
    table.act("steer", x=8, y=16).press("Move").act("undo").act("replay", on=True, place=2)
    assert len(calls) == 1


def test_two_tabs_follow_one_battle_and_keep_each_others():
    first, second = close("movement"), Table()
    second.session.load(first.stored)
    stale = second.data["at"]
    second.session.load(first.act("steer", x=8, y=16).press("Move").stored)
    assert second.record.state == first.record.state
    assert "moved on" in second.send("undo", at=stale)["error"]

    first.act("steer", unit="Major", x=13, y=15)
    first.session.load(second.act("leave").act("begin").stored)
    second.session.load(first.press("Move").stored)
    assert second.record.state.scenario.name != first.record.state.scenario.name
    assert len(second.act("leave").data["shelf"]) == 2


def test_a_battle_keeps_the_rules_that_it_began_under():
    table = Table().act("begin")
    assert not table.data["other_rules"]
    table.session.follow(HouseRules.read({"wargame.turns": 3}))
    assert (table.data["other_rules"], table.data["tracker"]["turn"]) == (True, "Turn 1 of 8")
    assert table.act("leave").act("begin").data["tracker"]["turn"] == "Turn 1 of 3"


def test_a_link_to_one_battle_gives_away_no_other():
    table, guest = close().act("leave"), Table()
    assert table.session.link().saved["inputs"]["battles"] == []
    table.act("choose_scenario", text="tutorial").act("begin")
    guest.session.open(table.session.link().saved, borrowed=True)
    assert guest.record.state == table.record.state
    assert [len(each.act("leave").data["shelf"]) for each in (table, guest)] == [2, 1]


def test_a_tied_initiative_is_seen_to_be_broken():
    table = Table(computers=(False,) * 4, real_dice=True).act("begin")
    for face in "3315":
        table.act("dice", text=face)
    assert "roll again: Phoenar rolls 1 and Lomarda rolls 5. <" in table.words


def test_an_objective_says_what_it_is_worth():
    (well,) = Table(guided=True).data["field"]["objectives"]
    assert well["text"] == "The well (5 points)"


def downloaded(table):
    file = table.session.receive({"type": "download", "name": "battle"})["file"]
    return base64.b64decode(file["content"]).decode()


def test_a_download_is_the_engines_save_and_uploads_again():
    table, other = close("attack"), Table()
    assert Record.from_json(downloaded(table)).state == table.record.state
    assert other.upload("upload", downloaded(table))["error"] is None
    assert other.record.state == table.record.state


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: text[:-40], "mine: "),
        (lambda text: text.replace('"version":2', '"version":3', 1), "newer version"),
        (lambda text: text.replace('"round":"order"', '"round":"attack"', 1), "command 2: That"),
        (lambda _: CLOSE, "mine: "),
    ],
)
def test_a_bad_file_is_named_and_the_battle_is_kept(spoil, message):
    table = close("movement")
    before = table.stored, table.data
    assert message in table.upload("upload", spoil(downloaded(table)))["error"]
    assert (table.stored, table.data) == before


def test_a_scenario_file_is_offered_and_the_battle_in_hand_is_kept():
    table = Table().act("begin")
    assert (
        "players.2.force.3" in table.upload("upload_scenario", CLOSE.replace("Jarle", "X"))["error"]
    )
    assert table.data["stage"] == "order"
    table.upload("upload_scenario", CLOSE)
    assert (table.data["scenario"], table.data["name"]) == ("own", "Close <b>quarters</b>")
    assert table.act("resume", text=table.data["shelf"][0]["id"]).data["stage"] == "order"


def test_a_full_shelf_refuses_a_new_battle_until_one_is_removed():
    table = Table(scenario="tutorial")
    for _ in range(MOST_BATTLES):
        table.act("begin").act("leave")
    assert "remove one first" in table.send("begin")["error"]
    table.act("remove", text=table.data["shelf"][0]["id"])
    assert table.send("begin")["error"] is None


def test_the_stored_sample_opens():
    table, guided = Table(), Table(guided=True)
    for each in table, guided:
        each.session.load(SAMPLE.read_text(encoding="utf-8"))
    assert table.data["tracker"]["turn"] == "Turn 2 of 8"
    assert [seat["computer"] for seat in table.data["seats"]] == [False, True]
    assert "3 of 6" in guided.data["guide"]


def test_one_damaged_battle_does_not_shut_out_the_others():
    shelf, table = json.loads(SAMPLE.read_text(encoding="utf-8")), Table()
    spoilt, sound = sorted(shelf["battles"], key=lambda kept: kept["guided"])
    spoilt["save"] = spoilt["save"][:-80]
    table.session.load(json.dumps(shelf))
    assert "could not be opened: its save is damaged" in table.data["notice"]
    assert table.act("resume", text=sound["id"]).data["guide"]
    assert spoilt["save"] in table.stored


@pytest.mark.parametrize(
    ("scenario", "computers", "real_dice"),
    [
        ("standard", (False, False, True, True), True),
        ("three-way", (False, True, False, True), False),
        ("tutorial", (True,) * 4, True),
    ],
)
def test_any_buttons_at_all_finish_a_battle_that_replays(scenario, computers, real_dice):
    edition, random = HouseRules.read({"wargame.turns": 2}), Random(scenario)
    table = Table(edition, scenario=scenario, computers=computers, real_dice=real_dice).act("begin")
    for _ in range(3000):
        if table.data["stage"] == "over":
            break
        wayward(table, random)
    assert Record.from_json(downloaded(table)).state.result == table.record.state.result is not None


def test_a_new_battle_fields_the_readers_units():
    def table(**changes):
        grunt = SAMPLE_ROSTER.unit("Grunt").but(**changes)
        own = Roster.model_construct(units=(grunt,), weapons=())
        return Table(Edition(roster=with_samples(own)))

    assert table(defence=8).act("begin").record.state.unit("Grunts").profile.defence == 8
    assert "with your house rules and units" in table(most_models=6).data["notice"]
