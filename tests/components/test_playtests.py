"""Sending a result, and the report on a pile of them."""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
from click.testing import CliRunner

from flashpoint_engine import Edition
from flashpoint_engine.playtests import GameResult, Report, read_results
from flashpoint_engine.wargame.battle import Record
from flashpoint_widgets.cli import main
from flashpoint_widgets.components import spec_of
from flashpoint_widgets.components.book.page.session import PageSession
from flashpoint_widgets.runtime.files import File
from flashpoint_widgets.runtime.links import LONGEST_IN_CHAT
from flashpoint_widgets.runtime.session import Session
from tests.components.battle_players import Table

STORED = Path(__file__).parent.parent / "stored"
ASH = Edition.load(STORED / "edition-2.zip")


def sent(session, comment=""):
    answer = session.receive({"type": "result", "comment": comment})
    assert answer["error"] is None
    return "https://example.org/" + answer["link"]["address"], File.uploaded(answer["file"])


def result_in(file):
    (result,) = read_results(file.json())
    return result


@cache
def finished():
    return Table(ASH.published(), scenario="tutorial").act("begin").until("over")


def game(id_, winner, *factions, release="0.1", units=()):
    sides = [
        {"name": f"{faction}{n}", "faction": faction, "score": 0, "units": units if n == 0 else ()}
        for n, faction in enumerate(factions)
    ]
    edition = {"name": "Ash", "release": release}
    data = {"id": id_, "scenario": "Ford", "edition": edition, "sides": sides, "winner": winner}
    return GameResult.read(data)


def pile(*files):
    session = Session(spec_of("playtests"))
    for file in files:
        session.act("upload", file.to_json() | {"batch": "one"})
    return session


def test_a_battle_sends_its_edition_forces_score_and_comment():
    table = finished()
    result, state = result_in(sent(table.session, " Too quick. ")[1]), table.record.state
    assert (result.release, result.comments) == ("Ash and Iron 0.1", ("Too quick.",))
    assert {side.name: side.score for side in result.sides} == state.result.scores
    assert (result.winner, [s.computer for s in result.sides]) == (state.result.winner, [0, 1])
    units = [unit for side in result.sides for unit in side.units]
    assert [(u.unit, u.lost) for u in units] == [
        (u.profile.name, u.place == "lost") for u in state.units
    ]


def test_every_unit_lost_in_a_stored_battle_is_put_down_to_an_enemy():
    result = GameResult.of_battle(Record.load(STORED / "save-1.json"))
    assert result.release == "Not recorded"
    units = [unit for side in result.sides for unit in side.units]
    assert {unit.unit: unit.destroyed for unit in units if unit.destroyed} == {"Evtocarni": 18}
    assert sum(unit.points for unit in units if unit.lost) == 18


def test_a_battle_keeps_the_release_that_it_began_under():
    later = Table(replace(ASH, release="0.2").published())
    later.session.load(finished().stored)
    assert result_in(sent(later.session)[1]).release == "Ash and Iron 0.1"


def test_an_unfinished_battle_has_no_result():
    session = Table(scenario="tutorial").act("begin").session
    assert not session.view["data"]["sending"]
    assert "not over" in session.receive({"type": "result", "comment": ""})["error"]


@pytest.mark.parametrize(
    ("edition", "title"),
    [
        (Edition(), "The original book"),
        (Edition.read({"wargame.turns": 3}), "The original book, with house rules"),
        (ASH, "Ash and Iron 0.1"),
        (
            Edition.read({"name": "Ours", "wargame.turns": 3}, ASH),
            "Ash and Iron 0.1, with house rules",
        ),
        (Edition.read({"name": "Ours", "challenge.healing": "uncapped"}, ASH), "Ash and Iron 0.1"),
    ],
)
def test_what_a_game_was_played_under(edition, title):
    assert edition.as_played.title == title


def test_a_link_fits_a_chat_message_and_opens_on_the_result():
    table = Table(ASH).act("upload", **File("s", (STORED / "save-1.json").read_bytes()).to_json())
    comment = (STORED.parent.parent / "LICENSE").read_text()[200:800]
    link, _ = sent(table.session, comment)
    assert len(link) < LONGEST_IN_CHAT
    page, widget = PageSession("wargame-playtests"), Session(spec_of("playtests"))
    page.add(widget)
    page.receive({"type": "read", "house": None, "units": None, "link": link, "fresh": True})
    assert widget.view["borrowed"]
    assert widget.state.inputs.results[0].comments == (comment.strip(),)


def test_a_save_and_its_results_are_one_game_with_every_comment():
    table = finished()
    save = table.session.spec.downloads["battle"](table.session.state.inputs, ASH)
    link, _ = sent(table.session, "<b>Mine</b>")
    chat = File("chat.txt", f"Sam: here {link} a\n\nKit: {link[:-30]}".encode())
    session = pile(save, sent(table.session, "Yours")[1], chat, File("cat.png", b"\x89PNG\0\0"))
    data = session.view["data"]
    assert data["news"] == "Added 1 game. Skipped 2 repeats."
    assert [line.partition(":")[0] for line in data["unread"]] == ["chat.txt, link 2", "cat.png"]
    assert session.state.inputs.results[0].comments == ("Yours", "<b>Mine</b>")
    assert "&lt;b&gt;Mine" in data["report"]


@pytest.mark.parametrize("after", ["", " a", " ab", " abc", ".", ")", "\n> quoted"])
def test_a_link_is_found_whatever_follows_it(after):
    session = pile()
    session.act("paste", {"text": (STORED / "result-link-1.txt").read_text().strip() + after})
    assert session.view["data"]["news"] == "Added 1 game."


def test_wins_count_a_game_once_and_leave_out_a_mirror_match():
    scouts = [{"unit": "Scouts", "points": 4, "lost": True}, {"unit": "Scouts", "points": 6}]
    report = Report(
        [
            game("a", "N0", "N", "S", units=scouts),
            game("b", None, "N", "S"),
            game("c", "N0", "N", "N"),
            game("d", "N2", "N", "S", "N", release="0.2"),
            game("e", "S1", "N", "S", release="0.2"),
        ]
    )
    assert {k: (*w.won, w.draws) for k, w in report.by_faction.items()} == {
        "N": (2, 4, 1),
        "S": (1, 4, 1),
    }
    assert report.by_release["Ash 0.1", "S"].won == (0, 2)
    assert report.by_faction["N"].won.interval == pytest.approx((0.15, 0.85), abs=1e-3)
    assert report.units["Scouts"].cells[:5] == ("2", "1", "5", "–", "1 of 1")


def test_the_short_form():
    form = Session(spec_of("result"), edition=ASH.published())
    form.set({"scenario": "salt-pan", "sides.0.score": 3, "sides.1.score": 9})
    form.set({"sides.0.units.0.lost": True})
    result = result_in(sent(form, "Close.")[1])
    assert (result.scenario, result.miniatures) == ("The salt pan", True)
    assert (result.winner, result.sides[0].units[0].lost) == (result.sides[1].name, True)
    assert result_in(sent(form, "Again.")[1]).id == result.id
    form.set({"survivor": 0})
    other = result_in(sent(form)[1])
    assert (other.winner, other.id == result.id) == (result.sides[0].name, False)


def test_the_form_tells_two_sides_of_one_faction_apart():
    form = Session(spec_of("result"), {"sides": [{"faction": "N"}, {"faction": "N", "score": 1}]})
    assert form.view["summary"].endswith("N 2 won (N 1 0, N 2 1).")


def test_removed_results_are_set_aside_and_a_filter_spares_the_rest():
    session = pile(File("all", (STORED / "results-1.json").read_bytes()))
    assert (
        session.view["summary"] == "2 games, of which 1 with miniatures and 1 against the computer."
    )
    session.set({"people_only": True})
    session.act("remove")
    assert [game.miniatures for game in session.state.inputs.results] == [False]
    session.join(json.loads(session.aside[0]["text"]))
    assert len(session.state.inputs.results) == 2


def test_the_command_reports_on_a_folder_and_names_what_it_cannot_read(tmp_path):
    for name in "results-1.json", "result-link-1.txt", "save-1.json":
        (tmp_path / name).write_bytes((STORED / name).read_bytes())
    (tmp_path / "newer.json").write_text('{"flashpoint": "results", "version": 2}')
    link = (STORED / "result-link-1.txt").read_text().strip()
    arguments = ["battle", "report", str(tmp_path), "gone.json", link]
    run = CliRunner().invoke(main, [*arguments, "--json"])
    found = json.loads(run.stdout)
    assert (run.exit_code, found["games"], found["repeats"]) == (0, 3, 2)
    assert [(each["name"], each["games"]) for each in found["releases"]] == [
        ("Ash and Iron 0.1", 2),
        ("Not recorded", 1),
    ]
    assert "newer version" in found["unread"][0]
    assert "gone.json: cannot be read" in run.stderr
    assert found["comments"][0]["text"] in CliRunner().invoke(main, arguments).stdout


def test_the_command_fails_when_it_can_read_nothing(tmp_path):
    (tmp_path / "a.txt").write_text("We won!")
    run = CliRunner().invoke(main, ["battle", "report", str(tmp_path / "a.txt")])
    assert (run.exit_code, "a.txt: this is not a result" in run.stderr) == (2, True)
