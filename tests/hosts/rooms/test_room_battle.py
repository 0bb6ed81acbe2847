import base64

import pytest

from flashpoint_engine.wargame.battle import Record
from tests.room_players import invitation

SIDES = "Phoenar", "Lomarda"


def skirmish():
    return invitation("battle", {"scenario": "tutorial"})


def record(player):
    return Record.from_json(base64.b64decode(player.download("battle")["content"]))


def mover(*players):
    """Once the room waits for one of them, that one and then the rest."""
    while not any(each.caught_up().data["yours"] for each in players):
        if players[0].data["stage"] == "over" or record(players[0]).state.result:
            break
    return sorted(players, key=lambda each: not each.caught_up().data["yours"])


def play(players, until):
    while not until(first := mover(*players)[0]):
        first.takes_a_step()


def test_only_the_side_with_the_move_can_play(table):
    *players, watcher = table(skirmish(), *SIDES, None)
    first, second = mover(*players)
    button = first.battle_button()
    assert second.data["panel"]["title"].startswith("Waiting for ")
    assert "the side with the move" in second.tries(button["act"], **button["args"])
    assert "take a seat" in watcher.tries(button["act"], **button["args"])
    assert "moved on" in first.tries(button["act"], **button["args"], at="earlier")
    for name in ("seat", "real_dice", "leave", "upload", "step", "begin"):
        assert "no action is called" in first.tries(name)
    length = len(record(watcher).entries)
    first.does(button["act"], **button["args"])
    assert first.send(first.sent)["repeated"]
    assert record(watcher).entries[length].command.player == first.lobby["seat"]


def test_a_half_made_move_is_private_and_outlasts_a_reload(table):
    players = table(skirmish(), *SIDES)
    play(players, lambda first: first.data["stage"] == "movement")
    first, second = mover(*players)
    heard = len(second.heard)
    first.does("steer", x=12, y=12)
    assert (first.data["drafted"], len(second.caught_up().heard)) == (True, heard)
    first.leave()
    assert first.join(first.code).data["drafted"]
    assert not first.does("undo").data["drafted"]
    assert second.caught_up().lobby["request"] is None


def test_undo_needs_consent(table):
    first, second = mover(*table(skirmish(), *SIDES))
    before, at, button = record(first), first.data["at"], first.battle_button()
    first.takes_a_step().does("undo")
    assert record(first) != before
    assert "Order round of turn 1" in second.caught_up().lobby["request"]["what"]
    second.answers(on=True)
    assert record(first) == before
    assert "moved on" in first.tries(button["act"], **button["args"], at=at)


def test_whoever_returns_sees_what_happened(table):
    players = table(skirmish(), *SIDES)
    play(players, lambda first: first.data["stage"] == "movement")
    first, second = mover(*players)
    second.leave()
    unit = first.does("steer", x=12, y=12).data["field"]["chosen"]
    first.does("confirm")
    told = second.join(second.code).data["panel"]
    assert told["title"] == "What happened"
    assert unit in told["body"][0]
    second.does("carry_on").leave()
    assert second.join(second.code).data["stage"] != "report"


def test_real_dice_are_asked_of_their_owner_until_the_host_forbids_them(table):
    host, guest = table(skirmish(), SIDES[0], None)
    host.does("real_dice", "room", on=True)
    first, second = mover(host, guest.sits(SIDES[1], "Ann"))
    assert (first.data["stage"], second.data["faces"]) == ("dice", [])
    assert "the side with the move" in second.tries("dice", text="6")
    first.does("dice", text="6")
    host.does("real_dice", "room", on=False)
    assert record(host).entries[0].faces[0] == 6
    assert "dice" not in [each.data["stage"] for each in mover(host, guest)]


def test_the_computer_takes_a_seat_and_gives_it_back(table):
    host, guest = table(invitation("battle", {"scenario": "three-way"}), None, None)
    seats = host.lobby["seats"]
    assert [seat["computer"] for seat in seats] == [False, False, True]
    host.sits(seats[0]["id"], "Gwen")
    assert host.data["panel"]["title"] == "Waiting for every seat to be taken"
    assert "just been taken" in guest.tries("sit", "room", seat=seats[2]["id"], name="Ann")
    assert "only the host" in guest.tries("computer", "room", seat=seats[1]["id"])
    host.does("computer", "room", seat=seats[1]["id"])
    play([host], lambda _: len({entry.command.player for entry in record(host).entries}) == 3)
    host.does("free", "room", seat=seats[2]["id"])
    guest.sits(seats[2]["id"], "Ann")
    assert record(guest).computers == {seats[1]["id"]}


@pytest.mark.slow
def test_a_whole_battle(table):
    *players, watcher = table(skirmish(), *SIDES, None)
    play(players, lambda first: first.data["stage"] == "over")
    assert record(watcher).state.result
    assert watcher.caught_up().data["stage"] == "over"
