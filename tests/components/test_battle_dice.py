"""Who is asked for real dice, and under which round a roll is shown."""

import pytest

from flashpoint_engine.core.chance.dice import SeededDice
from flashpoint_widgets.components.wargame.battle_table.playing import flow
from tests.components.battle_players import Table

FACE_OFF = """
name = "Face-off"
table = { width = 20, depth = 40 }

[[players]]
name = "Red"
edge = "south"
force = [{ unit = "Grunt", name = "Reds", at = [[6,22], [7.2,22], [8.4,22], [9.6,22], [10.8,22]] }]

[[players]]
name = "Blue"
edge = "north"
force = [{ unit = "Grunt", name = "Blues", at = [[6,18], [7.2,18], [8.4,18], [9.6,18], [10.8,18]] }]
"""


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    dice = SeededDice(1)
    monkeypatch.setattr(flow, "screen_dice", lambda: dice)


def face_off(computers=(False,) * 4, scenario=FACE_OFF):
    table = Table(computers=computers, real_dice=True)
    return table.act("take_scenario", text=scenario).act("begin")


def roll(table, *handfuls):
    for text in handfuls:
        table.act("dice", text=text)
    return table


def tracker(table):
    shown = table.data["tracker"]
    return shown["whose"], shown["side"], shown["rounds"][shown["round"]]


def shot_at():
    """Red has killed three of Blue's five."""
    return roll(roll(face_off(), "6", "1").until("attack").press("Fire"), "11166")


def test_each_player_rolls_their_own_initiative():
    table = face_off()
    assert tracker(table) == ("Red's roll", 0, "Initiative")
    assert tracker(roll(table, "3")) == ("Blue's roll", 1, "Initiative")
    assert "again, to break a tie" in roll(table, "3").words


def test_a_squads_owner_tests_its_morale_and_regroups_it_in_their_own_round():
    table = shot_at()
    assert tracker(table) == ("Blue's roll", 1, "Attack")
    assert "Reds against Blues. Blues: Morale test" in table.words
    roll(table, "66").until("dice")
    roll(table, "6", "1").until("dice")
    assert "Test to regroup, Blues" in table.words
    assert tracker(table) == ("Blue's roll", 1, "Movement")
    roll(table, "66")
    assert tracker(table) == ("Blue's move", 1, "Movement")
    table.act("replay", on=True, place=len(table.record.entries))
    assert tracker(table) == ("Replay: Blue's move", 1, "Movement")


def test_each_side_rolls_its_own_strikes_and_a_fight_goes_on_in_the_attack_round():
    table = roll(face_off(), "6", "1").until("attack").press("Charge")
    table.push(table.buttons()[0])
    for turn in "Turn 1 of 8", "Turn 2 of 8":
        for side, name in enumerate(("Red", "Blue")):
            assert tracker(table) == (f"{name}'s roll", side, "Attack")
            assert table.data["tracker"]["turn"] == turn
            roll(table, "6" * table.data["dice"])
        roll(table.until("dice"), "6", "1").until("dice")


def test_the_computer_rolls_its_own_dice_and_never_a_persons():
    hand_to_hand = FACE_OFF.replace(
        '"Grunt", name = "Blues"', '"Saborai", models = 5, name = "Blues"'
    )
    table, asked = face_off((False, True, True, True), hand_to_hand), []
    while table.data["stage"] != "over":
        if table.data["stage"] == "dice":
            assert table.data["tracker"]["whose"] == "Your roll, Red"
            asked.append(table.data["panel"]["hint"])
        table.end_round()
    rolls = [roll for event in table.record.events for roll in event.rolls if roll.faces]
    own = [roll for roll in rolls if roll.purpose.endswith(("Red's initiative", ", Reds"))]
    assert any(hint.startswith("Blues against Reds. ") for hint in asked)
    assert len(own) <= len(asked) < len(rolls)
    assert not any("Blue" in hint.rpartition(". ")[2] for hint in asked)


def test_dice_that_are_part_entered_survive_a_reload():
    table, again = roll(face_off(), "6", "1").until("attack").press("Fire"), Table()
    roll(table, "11166").act("typed", text="6")
    again.session.load(table.stored)
    assert (again.data["panel"], again.data["typed"]) == (table.data["panel"], "6")
    assert roll(again, "65").record.entries[-1].faces == (1, 1, 1, 6, 6, 6, 5)
    again.session.load(table.act("undo").stored)
    assert again.data["stage"] == "attack"
