import json
from pathlib import Path

import pytest

from flashpoint_engine import FlashpointError, HouseRules
from flashpoint_engine.core.files.reading import LARGEST_FILE
from flashpoint_widgets.components.mishaps.character_sheet import SPEC
from flashpoint_widgets.runtime.files import File
from flashpoint_widgets.runtime.session import Session
from tests.absurd import ABSURD

SAMPLE = (Path(__file__).parents[1] / "stored/characters-1.json").read_text(encoding="utf-8")
TABS = ("adventure", "characters", "check", "contest")


def sheet(tab=None, text=None, rules=None):
    session = Session(SPEC, {"tab": tab}, edition=HouseRules.read(rules or {}))
    session.load(text)
    return session


def page(session):
    return session.view["data"]["page"]


def stored(session):
    return json.dumps(session.view["saved"]["inputs"])


def names(session):
    return [member.character.name for member in session.state.inputs.party.members]


def spent(session):
    return [member.grit.spent for member in session.state.inputs.party.members]


def upload(session, content):
    arguments = File("mine.json", content).to_json()
    return session.receive({"type": "act", "name": "upload", "arguments": arguments})


def says(session, tab):
    session.set({"tab": tab})
    return session.view["summary"]


def test_the_first_stored_format_still_opens():
    session = sheet(text=SAMPLE)
    assert session.view["summary"] == "Zoë has 3 of 6 Grit."
    assert page(session)["open"]["sheet"]["about"].startswith("Charm 12 is Advanced.")
    assert [piece["name"] for piece in session.aside] == ["Character “Mrs Amenhotep”"]
    assert says(session, "adventure") == "Success: 14 against 10."
    assert "Paid: Nettle." in says(session, "check")
    assert says(session, "contest").startswith("Vesper leads, with 14 against 8.")


@pytest.mark.parametrize("rules", [ABSURD, {"mishaps.grit.pool": 0}], ids=["absurd", "no Grit"])
@pytest.mark.parametrize("tab", TABS)
def test_stored_work_opens_unchanged_under_other_rules(tab, rules):
    theirs, books = sheet(tab, SAMPLE, rules), sheet(tab, SAMPLE)
    assert page(theirs) != page(books)
    assert stored(theirs) == stored(books)


@pytest.mark.parametrize("rules", [{}, ABSURD, {"mishaps.grit.pool": 0}])
def test_the_buttons_lead_to_the_end_with_a_reload_at_every_step(rules):
    session = sheet(rules=rules)
    session.act("begin", {"key": 3})
    while (now := page(session))["stage"] != "end":
        offered = [one for one in now.get("options", [now.get("onward")]) if not one.get("barred")]
        session.act(offered[-1]["action"], {**offered[-1]["arguments"], "at": now["at"]})
        assert page(session)["at"] == now["at"] + 1
        session = sheet(text=stored(session), rules=rules)
    assert len(now["recap"]) == 6
    assert spent(session) == [0, 0, 0, 0]


def test_a_double_tap_makes_one_move():
    session = sheet()
    session.act("begin", {"key": 1})
    session.act("start_contest")
    for _ in range(2):
        session.act("choose", {"way": 0, "at": 0})
        session.act("bid", {"at": 0})
    assert (page(session)["at"], session.state.inputs.duel.bids) == (1, (0,))


def test_renaming_and_pairing_reach_the_sheet_and_the_adventure():
    session = sheet("characters")
    session.act("edit_ability", {"name": "Charm"})
    session.act("pick_ability", {"name": "Bullshitting"})
    session.act("edit_ability", {"second": "Tinkering"})
    session.act("edit_ability", {"covers": "fibs"})
    about = "Bullshitting 5 is Basic. It is for fibs. It comes from Charm and Tinkering."
    assert page(session)["open"]["sheet"]["about"] == about
    session.act("begin", {"key": 1})
    session.set({"tab": "adventure"})
    assert page(session)["options"][0]["detail"] == "Charm 9 against 4"


def test_the_gm_takes_one_payment_for_an_attempt_and_can_undo_it():
    session = sheet("check")
    session.set({"task.ability": 2, "task.challenge": 9})
    assert session.view["summary"] == (
        "Passes free: Grub. Passes for 1 Grit: Vesper and Mrs Amenhotep. Cannot pass: Nettle."
    )
    session.act("pay_for_task", {"key": 1})
    with pytest.raises(FlashpointError, match="only once"):
        session.act("pay_for_task", {"key": 1})
    session.act("undo_grit", {"key": 1})
    assert page(session)["rows"][0]["verdict"] == "Passes for 1 Grit"
    for challenge in (19, 20):
        session.set({"task.challenge": challenge})
        session.act("pay_for_task", {"key": 1})
    session.act("next_task")
    assert page(session)["rows"][0]["verdict"] == "Cannot afford 3 Grit"
    session.act("refill_all")
    assert spent(session) == [0, 0, 0, 0]


def test_a_contest_charges_each_side_its_last_raise_once():
    session = sheet("contest")
    session.set({"duel.defender.who": 4})
    session.act("start_contest")
    for grit in (1, 1, 3, 0):
        session.act("bid", {"grit": grit})
    with pytest.raises(FlashpointError, match="until both sides pass"):
        session.act("pay_up")
    with pytest.raises(FlashpointError, match="has started"):
        session.set({"duel.defender.advantage": 10})
    session.act("bid")
    assert session.view["summary"] == "Vesper wins, with 28 against 16."
    session.act("pay_up")
    session.act("pay_up")
    assert spent(session) == [3, 0, 0, 1]


@pytest.mark.parametrize(
    ("path", "value", "reason"),
    [
        ("party.members.0.grit.spent", 0, "cannot be set"),
        ("party.members", [], "cannot be set"),
        ("adventure.goes.0.bids", [2], "cannot be set"),
        ("duel.bids", [2], "cannot be set"),
        ("party.members.0.character.scores.0", 16, "1 to 15"),
        ("party.members.0.character.name", " grub", "two characters are called"),
    ],
)
def test_controls_cannot_get_round_the_rules(path, value, reason):
    session = sheet(text=SAMPLE)
    before = stored(session)
    assert reason in session.receive({"type": "set", "changes": {path: value}})["error"]
    assert stored(session) == before


def test_a_monster_may_pass_a_players_limit():
    session = sheet("characters")
    session.set({"party.members.0.monster": True, "party.members.0.character.scores.0": 40})
    session.set({"party.members.0.monster": False})
    assert page(session)["open"]["warning"].endswith("1 to 15: Schmoozing.")


def test_everyone_can_be_deleted_and_brought_back_after_a_reload():
    session = sheet()
    aside = []
    for key in range(1, 5):
        session.act("delete", {"key": key})
        aside += session.aside
    assert all(says(session, tab) for tab in TABS)
    session = sheet(text=stored(session))
    session.join(json.loads(aside[1]["text"]))
    assert names(session) == ["Grub"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_download_moves_everything_to_a_new_browser(encoding):
    old, new = sheet(text=SAMPLE), sheet()
    file = File.uploaded(old.receive({"type": "download", "name": "characters"})["file"])
    upload(new, file.content.decode().encode(encoding))
    assert stored(new) == stored(old)


def test_an_upload_adds_to_the_readers_work_and_only_once():
    session = sheet()
    session.set({"party.members.0.character.scores.0": 2})
    session.act("edit_ability", {"name": "Patter"})
    session.act("begin", {"key": 2})
    session.act("choose", {"way": 0})
    view = upload(session, SAMPLE.encode())
    assert view["data"]["notice"].startswith("Added Zoë. Updated Nettle. ")
    assert [piece["name"] for piece in view["aside"]] == [
        "Your names for the abilities",
        "Grub's adventure",
        "Character “Mrs Amenhotep”",
    ]
    upload(session, SAMPLE.encode())
    assert names(session) == ["Vesper", "Grub", "Nettle", "Mrs Amenhotep", "Zoë"]
    assert session.state.inputs.party.members[0].character.scores[0] == 2
    for piece in view["aside"][:2]:
        session.join(json.loads(piece["text"]))
    assert session.state.inputs.adventure.hero.name == "Grub"
    assert session.state.inputs.party.abilities.primary[0].name == "Patter"


def test_characters_go_to_a_second_device_and_back():
    home = sheet()
    home.act("create")
    home.act("spend", {"key": 1, "grit": 1})
    old = stored(home).encode()
    away = sheet()
    upload(away, old)
    away.act("spend", {"key": 1, "grit": 3})
    away.set({"party.members.1.character.name": "Grubbins", "party.members.4.character.name": "Ix"})
    upload(home, stored(away).encode())
    assert names(home) == ["Vesper", "Grubbins", "Nettle", "Mrs Amenhotep", "Ix"]
    assert spent(home) == [4, 0, 0, 0, 0]
    assert upload(home, old)["data"]["notice"].startswith("Kept your newer Vesper")
    assert spent(home) == [4, 0, 0, 0, 0]


def test_two_players_who_each_renamed_a_ready_character_have_one_each():
    master = sheet()
    for name in ("Ix", "Oz"):
        player = sheet()
        player.set({"party.members.0.character.name": name})
        upload(master, stored(player).encode())
    assert names(master) == ["Ix", "Grub", "Nettle", "Mrs Amenhotep", "Oz"]


def test_the_second_stored_format_opens():
    text = (Path(__file__).parents[1] / "stored/characters-2.json").read_text(encoding="utf-8")
    session = sheet(text=text)
    assert session.view["summary"] == "Zoë has 2 of 6 Grit."
    assert session.state.inputs.member.changed > 0
    assert [one.name for one in session.state.inputs.tasks] == ["Swim the moat"]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (SAMPLE[:200], "not valid JSON"),
        (SAMPLE.replace('"version": 1', '"version": 3'), "newer version"),
        (SAMPLE.replace('"spent": 3', '"spent": -3'), "Character 3, spent: must be"),
        (SAMPLE.replace('"way": 2', '"way": 7'), "only 3 ways"),
        ('{"flashpoint": "characters", "version": 1}', "characters is missing"),
        ("[]", "not a file of Flashpoint characters"),
        (SAMPLE + " " * LARGEST_FILE, "larger than the limit"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_refused_and_changes_nothing(content, reason):
    session = sheet(text=SAMPLE)
    before = stored(session)
    assert reason in upload(session, content.encode())["error"]
    assert stored(session) == before


def test_another_tabs_work_arrives_without_turning_the_page():
    session = sheet("check")
    session.load(SAMPLE)
    assert (session.view["data"]["tab"], names(session)[-1]) == ("check", "Zoë")


def test_a_name_stays_text_in_the_ladder():
    session = sheet("contest")
    session.set({"party.members.0.character.name": "<img src=x>"})
    session.act("start_contest")
    assert "&lt;img src=x&gt;" in page(session)["ladder"]
