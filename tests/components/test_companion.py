import json
from pathlib import Path
from random import Random

import pytest

from flashpoint_engine import Edition
from flashpoint_engine.core.chance.dice import SeededDice
from flashpoint_engine.playtests import read_results
from flashpoint_engine.presets import presets
from flashpoint_engine.wargame.tabletop import TableRecord
from flashpoint_widgets.components import spec_of
from flashpoint_widgets.components.wargame.battle_table.playing import flow
from flashpoint_widgets.runtime.files import File
from flashpoint_widgets.runtime.session import Session


class Players:
    def __init__(self, red=(), blue=(), edition=None):
        self.session = Session(spec_of("companion"), edition=edition or Edition())
        for side, names in enumerate((red, blue)):
            for name in names:
                self.session.act("add_unit", {"side": side, "name": name})

    @property
    def data(self):
        return self.session.view["data"]

    @property
    def state(self):
        return self.session.state.inputs.record.state

    def act(self, name, /, **arguments):
        self.session.act(
            name, {key: self.data[key] for key in {"at"} & self.data.keys()} | arguments
        )
        return self

    def buttons(self, unit=None):
        units = [
            u for side in self.data["sides"] for u in side["units"] if unit in (None, u["name"])
        ]
        own = [button for u in units for button in u["buttons"] + u["more"]]
        held = [button for each in self.data["objectives"] for button in each["buttons"]]
        return own if unit else self.data["onward"] + held + own

    def press(self, label, unit=None):
        button = next(b for b in self.buttons(unit) if b["label"].startswith(label))
        return self.act(button["act"], **button["args"])

    def faces(self, *faces):
        for face in faces:
            self.act("dice", face=face)
        return self

    def to(self, now):
        """Red always wins the initiative."""
        while now not in self.data["now"]:
            button = self.data["onward"][-1]
            self.act(button["act"], **button["args"])
            if self.data["stage"] == "dice" and "initiative" in self.data["roll"]["purpose"]:
                self.faces(6, 1)
        return self

    def aim(self, unit, **said):
        self.press("Attack", unit)
        self.session.set({f"attack.{key}": value for key, value in said.items()})
        return self


def test_a_force_is_held_to_the_limit_at_the_editions_prices():
    dear = {"traits": [{"name": "Gilded", "points": 6, "units": ["Legionaries"]}]}
    assert Players(["Grunt"], ["Legionaries"]).data["ready"]
    players = Players(["Grunt"], ["Legionaries"], Edition.read(dear))
    assert players.data["sides"][1]["total"] == "40 of 35 points: 5 over"
    refused = players.session.receive({"type": "act", "name": "begin", "arguments": {}})
    assert refused["error"] == "Blue's force costs 40 points, and the limit is 35."


def test_counted_dice_take_off_casualties_and_call_for_morale():
    players = Players(["Ashwalkers"], ["Legionaries"]).act("begin").to("Red’s Attack")
    players.aim("Ashwalkers", distance=30)
    assert not players.data["attack"]["allowed"]
    players.session.set({"attack.distance": 10, "attack.cover": "light", "attack.firers": 3})
    assert "6 dice: hits on 3 or lower, wounds on 5 or higher." in players.data["attack"]["needed"]
    assert players.act("attack").data["roll"]["most"] == 6
    players.act("dice", successes=4).act("dice", successes=3)
    assert players.data["roll"]["purpose"].startswith("Morale test")
    assert players.data["roll"]["dice"] == "Blue rolls 2 D6."
    unit = players.faces(6, 5).state.unit("Legionaries")
    assert (len(unit.figures), unit.retreating) == (2, True)
    assert "must retreat" in players.data["told"]
    assert "fp-die" not in players.data["told"]
    assert "Retreating" in players.data["due"]
    assert players.press("It reached its edge", "Legionaries").data["now"].startswith("Red wins")
    assert len(players.act("undo").act("undo").state.unit("Legionaries").figures) == 5


def test_a_move_a_stance_an_aura_and_suppression_all_count():
    medic = {"name": "Medic", "aura": 3, "effects": [{"save": 6}], "units": ["Sentrion"]}
    forces = ["Mortar team", "Ashwalkers"], ["Legionaries", "Sentrion"]
    players = Players(*forces, Edition.read({"traits": [medic]})).act("begin")
    players.to("Red’s Deployment").press("Prone", "Ashwalkers")
    players.to("Red’s Movement").press("It moves", "Mortar team").to("Red’s Attack")
    assert [*players.aim("Mortar team").data["attack"]["controls"][1]["options"]] == [
        {"value": "charge", "label": "Charge"}
    ]
    assert "saved" not in players.act("undo").aim("Ashwalkers").data["attack"]["needed"]
    players.act("undo").press("Within 3″ of Medic", "Legionaries").aim("Ashwalkers")
    assert (
        "hits on 4 or lower, wounds on 4 or higher, saved on a 6"
        in players.data["attack"]["needed"]
    )
    players.session.set({"attack.way": "suppress Vashat assault rifle"})
    players.act("attack").act("dice", successes=8).to("Turn 2 of 8: Blue’s Movement")
    assert "Suppressed: Legionaries" in players.data["due"]
    assert not [b for b in players.buttons("Legionaries") if b["label"].startswith("It moves")]


def test_a_die_whose_face_matters_is_asked_for_by_face():
    burst = {"name": "Burst", "effects": [{"extra_hits": 1, "faces": [1]}], "factions": ["Phoenar"]}
    players = Players(["Major"], ["Legionaries"], Edition.read({"traits": [burst]})).act("begin")
    assert players.to("Red’s Attack").aim("Major").act("attack").data["roll"]["most"] is None
    assert players.faces(1).data["roll"]["most"] == 2


def test_a_second_press_of_one_button_does_nothing():
    players = Players(["Grunt"], ["Legionaries"]).act("begin").to("Red’s Movement")
    hurt = next(b for b in players.buttons("Grunt") if b["label"] == "Take a wound")
    for at in [players.data["at"]] * 2:
        players.session.act("do", hurt["args"] | {"at": at})
    assert len(players.state.unit("Grunt").figures) == 4


@pytest.mark.parametrize("seed", range(4))
def test_any_buttons_lead_to_an_end_that_replays_and_is_sent(seed, monkeypatch):
    random, dice = Random(seed), SeededDice(seed)
    monkeypatch.setattr(flow, "screen_dice", lambda: dice)
    edition = presets()["faction-character"].with_changes({"wargame.turns": 3})
    players = Players(edition=edition).act("scenario", name=["standard", "three-way"][seed % 2])
    players.session.set({"own_dice": seed < 2})
    players.act("begin")
    while (stage := players.data["stage"]) != "over":
        if stage == "dice":
            most = players.data["roll"]["most"]
            players.act("dice", **({"successes": random.randint(0, most)} if most else {}))
        elif stage == "attack":
            players.session.set({"attack.distance": random.choice([2, 4, 10])})
            for place in range(9):
                for each in players.data["attack"]["controls"][place : place + 1]:
                    if options := each.get("options"):
                        players.session.set({each["path"]: random.choice(options)["value"]})
            players.act("attack" if players.data["attack"]["allowed"] else "undo")
        else:
            attacks = [button for button in players.buttons() if button["act"] == "aim"]
            button = random.choice(
                random.choice([attacks, players.buttons()]) or players.data["onward"]
            )
            players.act(button["act"], **button["args"])
    record = players.session.state.inputs.record
    assert {"volley", "hold"} <= {entry.command.kind for entry in record.entries}
    assert TableRecord.from_packed(record.packed()).state == record.state
    sent = players.session.receive({"type": "result", "comment": "Close"})["file"]
    (result,) = read_results(File.uploaded(sent).json())
    assert (result.miniatures, result.winner) == (True, record.state.result.winner)


def test_a_game_that_is_left_comes_back():
    players = Players(["Grunt"], ["Legionaries"]).act("begin").to("Blue’s Attack")
    (aside,) = players.act("leave_game").session.aside
    assert (aside["name"], players.data["stage"]) == (
        "A game with miniatures: Red and Blue, turn 1",
        "forces",
    )
    players.session.join(json.loads(aside["text"]))
    assert players.data["now"] == "Turn 1 of 8: Blue’s Attack"


def test_the_stored_sample_opens_in_the_middle_of_its_roll():
    players = Players()
    players.session.load((Path(__file__).parents[1] / "stored/companion-1.json").read_text("utf-8"))
    assert players.data["roll"]["most"] == 4
    assert players.data["now"] == "Turn 1 of 8: Red’s Attack"
