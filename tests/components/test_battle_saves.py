"""Saves in files, in the browser and in links. The samples must open in every later release."""

import base64
import json
import zlib
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import pytest
from click.testing import CliRunner

from flashpoint_engine import InvalidInputError
from flashpoint_engine.core.chance.dice import SeededDice
from flashpoint_engine.core.files.reading import LARGEST_FILE
from flashpoint_engine.edition import BOOK_EDITION
from flashpoint_engine.wargame import WargameRules
from flashpoint_engine.wargame.battle import Move, Pass, Record, packing
from flashpoint_engine.wargame.battle import record as record_module
from flashpoint_widgets.cli.battle import battle
from flashpoint_widgets.components.wargame.battle_table import keeping
from flashpoint_widgets.components.wargame.battle_table.playing import flow
from flashpoint_widgets.runtime.links import Link
from tests.components.battle_players import Table
from tests.engine.wargame.battle.table import line, scenario

STORED = Path(__file__).parents[1] / "stored"


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    dice = SeededDice(1)
    monkeypatch.setattr(flow, "screen_dice", lambda: dice)


def text(name):
    return (STORED / name).read_text(encoding="utf-8")


def loaded(stored):
    table = Table()
    assert table.session.receive({"type": "load", "text": stored})["error"] is None
    return table


def linked(link):
    table = Table()
    table.session.open(Link.read(link).saved, borrowed=True)
    return table


def downloaded(table):
    file = table.session.receive({"type": "download", "name": "battle"})["file"]
    return base64.b64decode(file["content"]).decode()


def replayed(path, *options):
    return CliRunner().invoke(battle, ["replay", str(path), *options]).stdout


def computers(table):
    return [seat["computer"] for seat in table.data["seats"]]


def long_march():
    """Squads that wander by many waypoints, for thirty turns."""
    red, blue = ([line(f"Squad {x}", x, 10, y=3) for x in range(at, at + 18, 3)] for at in (3, 30))
    record, dice = Record.begin(WargameRules(), scenario(red, blue, turns=30)), SeededDice(1)
    while not (state := record.state).result:
        for unit in state.force(state.player) if state.round == "movement" else ():
            way = 0.0123 if state.turn % 2 else -0.0123
            paths = [
                {
                    "model": f.id,
                    "points": [(f.at.x + way * n / 7, f.at.y + 1 / 3e3) for n in range(17)],
                }
                for f in unit.figures
            ]
            record = record.play(Move(**state.stamp, unit=unit.name, paths=paths), dice)
        record = record.play(Pass(**state.stamp), dice)
    return record


@pytest.mark.slow
def test_a_battle_too_long_to_write_out_opens_from_a_file_the_browser_and_a_link(tmp_path):
    record, table = long_march(), Table()
    assert len(json.dumps(record.to_data(), separators=(",", ":"))) > LARGEST_FILE
    assert table.upload("upload", record.to_json())["error"] is None
    assert loaded(table.stored).record.entries == record.entries
    assert Link.read(table.session.link().fragment()).saved["inputs"] == json.loads(table.stored)
    (file := tmp_path / "long.json").write_text(downloaded(table))
    assert file.stat().st_size < LARGEST_FILE
    assert json.loads(replayed(file, "--json"))["commands"] == len(record.entries)


def test_a_save_past_the_limit_on_files_is_written_packed(monkeypatch):
    record = Record.from_json(text("save-1.json"))
    monkeypatch.setattr(record_module, "LARGEST_FILE", 10_000)
    assert len(record.to_json()) < 10_000
    assert Record.from_json(record.to_json()) == record


def test_a_save_that_version_1_wrote_past_the_limit_opens(tmp_path):
    (file := tmp_path / "long.json").write_bytes(text("save-1.json").encode() + b" " * LARGEST_FILE)
    assert Record.from_packed(
        base64.b64encode(zlib.compress(file.read_bytes())).decode()
    ).state.result
    assert json.loads(replayed(file, "--json"))["finished"]


@pytest.mark.parametrize(
    ("module", "limit", "message"),
    [(packing, "LONGEST_PACKED", "too large to save"), (keeping, "LARGEST_SHELF", "no more room")],
)
def test_a_command_that_could_not_be_saved_is_refused(monkeypatch, module, limit, message):
    table = Table().act("begin").until("movement")
    before = table.stored
    monkeypatch.setattr(module, limit, len(table.record.packed()))
    assert message in table.act("steer", x=8, y=20).send("confirm")["error"]
    assert table.stored == before


def test_packing_loses_nothing():
    data = json.loads(text("save-1.json"))
    assert packing.unpack(packing.pack(data)) == data


@pytest.mark.parametrize("save", [b"[]", b'{"commands":[3]}', b'{"commands":[{"steps":[[]]}]}'])
def test_a_packed_save_of_the_wrong_shape_is_called_damaged(save):
    with pytest.raises(InvalidInputError, match="damaged"):
        Record.from_packed(base64.b64encode(zlib.compress(save)).decode())


def test_sixty_commands_fit_a_chat_message_and_a_link_names_its_file():
    record, table = Record.from_json(text("save-1.json")), Table()
    table.upload("upload", record.at(60).to_json())
    link = table.session.receive({"type": "link"})["link"]
    assert len(link["fragment"]) < link["longest"] - 100
    assert link["download"] == "battle"
    assert linked(link["fragment"]).record == record.at(60)


def test_a_link_that_could_not_be_opened_is_not_made():
    with pytest.raises(InvalidInputError, match="send the file"):
        Link("index", BOOK_EDITION, saved="x" * LARGEST_FILE).fragment()


def test_a_save_says_who_plays_each_side_and_when(tmp_path):
    began = datetime.now(UTC).replace(microsecond=0)
    table, other = Table(computers=(True, False, True, True)).act("begin"), Table()
    (file := tmp_path / "save.json").write_text(downloaded(table), encoding="utf-8")
    assert began <= Record.load(file).date <= datetime.now(UTC)
    assert "Phoenar by the computer and Lomarda by a person" in replayed(file)
    other.upload("upload", replace(Record.load(file), date=began.replace(2020, 1, 1)).to_json())
    assert computers(other) == [True, False]
    (listed,) = other.act("leave").data["shelf"]
    assert listed["text"] == "Turn 1 of 8. The computer plays Phoenar."
    assert listed["date"].startswith("2020-01-01")
    stranger = downloaded(table).replace('["Phoenar"]', '["Nobody"]', 1)
    assert "no side is named 'Nobody'" in other.upload("upload", stranger)["error"]


def test_an_unfinished_battle_is_not_called_a_draw_or_a_win(tmp_path):
    record, table = Record.from_json(text("save-1.json")), Table()
    for step, words in (3, "Nobody is ahead"), (179, "Lomarda is ahead"):
        (file := tmp_path / "part.json").write_text(record.at(step).to_json(), encoding="utf-8")
        table.upload("upload", record.at(step).to_json())
        shown = replayed(file) + table.act("replay", on=True, place=step).session.view["summary"]
        assert words in shown
        assert "draw" not in shown
        assert "wins" not in shown


def inputs(table):
    return table.session.state.inputs


def test_a_removed_battle_is_missing_and_comes_back():
    table = Table().act("begin").until("movement")
    before, record = inputs(table), table.record
    assert not list(keeping.missing(before, inputs(table.end_round())))
    (piece,) = keeping.missing(before, inputs(table.act("remove", text=before.game.id)))
    assert piece.name == "The Koda crossroads (Turn 1 of 8)"
    back = keeping.merge(inputs(table), piece.inputs)
    assert loaded(json.dumps(keeping.dump(back))).record == record


def test_a_restored_battle_replaces_an_earlier_stage_and_joins_one_that_went_differently():
    table = Table().act("begin")
    early, fork = inputs(table), inputs(loaded(table.stored).press("Blitzkrieg"))
    late = inputs(table.press("No order"))
    assert keeping.merge(late, early).shelf == late.shelf
    assert keeping.merge(early, late).game.record == late.game.record
    both = keeping.merge(late, fork)
    assert [kept.save for kept in both.shelf] == [late.shelf[0].save, fork.shelf[0].save]
    assert keeping.merge(both, fork).shelf == both.shelf
    assert len(list(keeping.missing(late, fork))) == 1


@pytest.mark.parametrize("name", ["save-2.json", "save-2-packed.json"])
def test_the_sample_saves_open(name):
    record = Record.load(STORED / name)
    assert record == Record.load(STORED / "save-1.json").at(60)
    assert (record.computers, record.date.year) == ({"Phoenar"}, 2026)


def test_the_sample_shelf_opens_with_its_dice():
    table = loaded(text("battles-2.json"))
    assert (table.data["tracker"]["whose"], table.data["typed"]) == ("Your roll, Phoenar", "3")


@pytest.mark.parametrize("version", [1, 2])
def test_the_sample_links_open(version):
    table = linked(json.loads(text(f"battle-link-{version}.json"))["link"])
    assert table.record == Record.load(STORED / "save-1.json").at(60)
    assert computers(table) == [False, True]
