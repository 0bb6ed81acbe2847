import json
import random
from pathlib import Path

import pytest

from flashpoint_engine import Challenge, HouseRules, InvalidInputError, ask
from flashpoint_engine.challenge import ACTIONS
from flashpoint_engine.challenge.play.ready import ready_scenes
from flashpoint_engine.challenge.play.record import Play
from flashpoint_engine.core.words import percent
from flashpoint_engine.edition import BOOK_EDITION
from flashpoint_widgets.components import spec_of
from flashpoint_widgets.components.challenge.challenge_table import actions
from flashpoint_widgets.components.challenge.challenge_table.inputs import MOST_SCENES
from flashpoint_widgets.runtime.files import File
from flashpoint_widgets.runtime.session import Session
from tests.absurd import ABSURD

SAMPLE = Path(__file__).parents[1] / "stored/scenes-1.json"


def table(edition=BOOK_EDITION):
    return Session(spec_of("scene"), edition=edition)


def started(**draft):
    session = Session(spec_of("scene"), {"draft": draft, "coach": True})
    session.act("start")
    return session


def move(session, name, **arguments):
    session.act(name, {**arguments, "at": session.view["data"]["moment"]})
    return session.view["data"]


def stored(session):
    return json.dumps(session.view["saved"]["inputs"])


def reloaded(session):
    fresh = table(session.state.edition)
    fresh.load(stored(session))
    return fresh


def upload(session, content):
    arguments = File("mine.json", content).to_json()
    return session.receive({"type": "act", "name": "upload", "arguments": arguments})


def all_that_is_sent(session):
    """The answers to everything that a browser can ask without revealing the picks."""
    messages = [
        {"type": "link"},
        {"type": "download", "name": "scenes"},
        {"type": "set", "changes": {"real_dice": True}},
        {"type": "set", "changes": {"coach": "perhaps"}},
        {"type": "set", "changes": {"secret.0": 1}},
        {"type": "set", "changes": {"party_modifier": 3}},
        {"type": "act", "name": "roll", "arguments": {"at": session.view["data"]["moment"]}},
        {"type": "act", "name": "pick", "arguments": {"at": session.view["data"]["moment"]}},
    ]
    return json.dumps([session.view, *map(session.receive, messages)])


@pytest.fixture
def same_ids(monkeypatch):
    monkeypatch.setattr(actions, "new_id", lambda: "same")


@pytest.mark.parametrize("rival", ["best", "random"])
def test_the_browser_is_sent_the_same_whatever_the_computer_picked(rival, monkeypatch, same_ids):
    sent = set()
    for pick in ACTIONS:
        monkeypatch.setattr(Play, "computer_pick", lambda *_, pick=pick: pick)
        session = started(rival=rival)
        assert session.state.inputs.secret == pick
        sent.add(all_that_is_sent(session))
        # It is too late to pick now.
        monkeypatch.setattr(Play, "computer_pick", None)
        sides = move(session, "pick", action="advance")["sides"]
        assert [side["action"] for side in sides] == ["advance", pick]
    assert len(sent) == 1


def test_the_browser_is_sent_the_same_whatever_the_first_person_picked(same_ids):
    sent = set()
    for pick in ACTIONS:
        session = started(rival="passing")
        assert move(session, "pick", action=pick)["step"] == "pass"
        passing = all_that_is_sent(session)
        assert move(session, "hand_over")["step"] == "second"
        sent.add(passing + all_that_is_sent(session))
        sides = move(session, "pick", action="fortify")["sides"]
        assert [side["action"] for side in sides] == [pick, "fortify"]
    assert len(sent) == 1


def test_neither_the_saved_scene_nor_a_seed_settles_the_computers_pick():
    session, picks = started(rival="random"), set()
    for _ in range(60):
        random.seed(0)
        picks.add(reloaded(session).state.inputs.secret)
    assert picks == set(ACTIONS)


def test_a_reload_restarts_hidden_picks_and_keeps_revealed_ones():
    session = started(rival="passing")
    move(session, "pick", action="subvert")
    assert reloaded(session).view["data"]["step"] == "pick"
    move(session, "hand_over")
    move(session, "pick", action="advance")
    session.set({"party_skill": "Stealth", "opposition_modifier": -2})
    assert reloaded(session).view["data"] == session.view["data"]
    assert "Subvert with Stealth" in session.view["data"]["log"]


@pytest.mark.parametrize("house", [{}, ABSURD], ids=["book", "absurd"])
@pytest.mark.parametrize("key", ready_scenes())
def test_a_ready_scene_plays_to_its_line_of_story(key, house):
    session = table(HouseRules.read(house))
    session.act("start_ready", {"key": key})
    moves = {"pick": ("pick", {"action": "fortify"}), "critical": ("spend", {"bonus": "heal"})}
    moves["roll"] = ("roll", {})
    while (data := session.view["data"])["step"] != "over":
        assert bool(data["lesson"]) == ready_scenes()[key].lesson
        name, arguments = moves.get(data["step"], ("next", {}))
        move(session, name, **arguments)
    assert data["story"] == ready_scenes()[key].outcome(session.state.inputs.kept.play.ending)
    assert data["log"].endswith(data["story"])


def test_the_coach_uses_the_latest_modifiers():
    session = started(rival="table", rounds=3, rating="low")
    move(session, "pick", action="fortify")
    move(session, "pick", action="advance")
    session.set({"party_modifier": 4})
    party, opposition, outlook = move(session, "enter", party=6, opposition=10)["coach"]
    rest = ask(Challenge(pcs=4, rating=0, rounds=2, party_modifier=4))
    assert "Fortify gave away" in party
    assert "Advance gave nothing away" in opposition
    assert f"wins {percent(rest.win)} of the time" in outlook


@pytest.mark.parametrize("path", ["secret", "scenes", "scenes.0.play.rounds", "open", "rival"])
def test_a_scene_cannot_be_changed_by_setting_its_fields(path):
    session = started()
    before = session.state
    assert session.receive({"type": "set", "changes": {path: "random"}})["error"]
    assert session.state == before


def test_a_scene_keeps_its_rules_and_says_so():
    session = started(rival="table")
    assert session.view["data"]["own_rules"] == ""
    session.follow(HouseRules.read({"challenge.base_disposition": 20}))
    session = reloaded(session)
    assert "Base Disposition" in session.view["data"]["own_rules"]
    assert "Party 10, opposition 11" in session.view["summary"]
    session.act("again")
    assert "Party 24, opposition 25" in session.view["summary"]
    assert len(session.state.inputs.scenes) == 2


def test_two_tabs_keep_their_places_and_each_others_scenes():
    one = started(name="One", rival="passing")
    two = reloaded(one)
    move(one, "pick", action="subvert")
    two.act("start_ready", {"key": "council"})
    one.load(stored(two))
    assert (one.view["data"]["name"], one.view["data"]["step"]) == ("One", "pass")
    assert one.state.inputs.scenes == two.state.inputs.scenes


def test_a_move_meant_for_an_earlier_screen_is_refused():
    session = started(rival="table")
    tap = {"action": "advance", "at": session.view["data"]["moment"]}
    session.act("pick", tap)
    with pytest.raises(InvalidInputError, match="moved on"):
        session.act("pick", tap)


def test_a_removed_scene_can_be_brought_back():
    session = started(name="Mine")
    (kept,) = session.state.inputs.scenes
    session.act("remove", {"id": kept.id})
    assert session.view["data"]["scenes"] == []
    session.join(json.loads(session.aside[0]["text"]))
    assert [scene.play for scene in session.state.inputs.scenes] == [kept.play]


def test_the_stored_sample_opens():
    session = table()
    session.load(SAMPLE.read_text())
    assert session.view["data"]["step"] == "critical"
    session.act("go", {"screen": "home"})
    assert [(scene["name"], scene["text"]) for scene in session.view["data"]["scenes"]] == [
        ("The gate", "Round 2 of 2 · 7 to 11"),
        ("The toll bridge", "Round 1 of 3 · 9 to 9"),
    ]


def test_an_upload_adds_and_never_replaces():
    session = table()
    assert upload(session, SAMPLE.read_bytes())["data"]["notice"] == "Added 2 scenes."
    file = session.spec.downloads["scenes"](session.state.inputs, BOOK_EDITION)
    assert upload(session, file.content)["data"]["notice"] == "Added 0 scenes. You already had 2."
    session.act("resume", {"id": session.state.inputs.scenes[0].id})
    move(session, "spend", bonus="deal")
    mine = session.state.inputs.scenes
    upload(session, file.content)
    assert session.state.inputs.scenes == mine

    other = table()
    upload(other, file.content)
    played_on = session.spec.downloads["scenes"](session.state.inputs, BOOK_EDITION)
    assert "Brought 1 up to date" in upload(other, played_on.content)["data"]["notice"]
    assert other.state.inputs.scenes == mine
    other.act("resume", {"id": mine[0].id})
    move(other, "undo")
    move(other, "spend", bonus="heal")
    upload(other, played_on.content)
    assert len(reloaded(other).state.inputs.scenes) == 3


def sample_with(**changes):
    return json.dumps(json.loads(SAMPLE.read_text()) | changes).encode()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: SAMPLE.read_bytes()[:200], "not valid JSON"),
        (lambda: sample_with(version=2), "newer version"),
        (lambda: sample_with(flashpoint="characters"), "not scenes"),
        (lambda: sample_with(scenes=[{"id": "a"}]), "play: is missing"),
        (lambda: sample_with(scenes=json.loads(SAMPLE.read_text())["scenes"] * 2), "same id"),
        (lambda: b" " * 2_000_001, "larger than the limit"),
    ],
)
def test_a_bad_file_names_its_fault_and_changes_nothing(content, cause):
    session = started()
    before = session.state
    assert cause in upload(session, content())["error"]
    assert session.state == before


def test_a_full_shelf_refuses_a_new_scene_and_drops_none():
    session = started(rival="table")
    for _ in range(MOST_SCENES - 1):
        session.act("again")
    with pytest.raises(InvalidInputError, match="room for 50 scenes"):
        session.act("again")
    assert len(session.state.inputs.scenes) == MOST_SCENES


def test_a_suggestion_has_the_odds_asked_for_and_starts_a_scene():
    session = Session(spec_of("scene"), {"screen": "tuner", "aim": {"percent": 70, "pcs": 5}})
    session.act("tune")
    found = session.view["data"]["suggestions"]
    assert len({row["setup"]["rating"] for row in found}) == 6
    for row in found:
        session.act("suggested", row["setup"])
        session.set({"coach": True})
        session.act("start")
        assert f"wins {row['chance']} of the time" in session.view["data"]["coach"][0]
        assert 65 <= float(row["chance"].rstrip("%")) <= 75


def test_a_goal_stays_text():
    goals = started(party_goal="<img src=x>").view["data"]["goals"]
    assert "&lt;img src=x&gt;" in goals


def test_a_link_to_one_scene_gives_away_no_other():
    session = started(name="The twist")
    session.act("go", {"screen": "setup"})
    session.set({"draft.name": "The chase"})
    session.act("start")
    assert "The twist" in stored(session)
    guest = table()
    guest.open(session.link().saved, borrowed=True)
    assert "The twist" not in stored(guest)
    assert guest.state.inputs.kept == session.state.inputs.kept
