import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from threading import Event

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_widgets.hosts.rooms import handlers, limits, store
from flashpoint_widgets.hosts.rooms import hub as hub_module
from flashpoint_widgets.hosts.rooms.lobby import Addresses
from flashpoint_widgets.hosts.rooms.room import CODE, Room
from flashpoint_widgets.runtime.links import Link
from tests.room_players import invitation, rooms_server

SAMPLE = Path(__file__).parents[2] / "stored/rooms-1.sqlite"


def scene(name="The gate"):
    return invitation("scene", {"screen": "setup", "draft": {"name": name, "pcs": 2}})


def change(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)


def test_seats(table):
    host, ann, other = table(scene(), "gm", "1", None)
    assert "just been taken" in other.tries("sit", "room", seat="1", name="Bo")
    assert "already called ann" in other.tries("sit", "room", seat="2", name="ann")
    assert "no seat is called" in other.tries("sit", "room", seat="3", name="Bo")
    assert "type a name" in other.tries("sit", "room", seat="2", name=" \u202e ")
    assert "18 characters" in other.tries("sit", "room", seat="2", name="x" * 19)
    assert "already have a seat" in ann.tries("sit", "room", seat="2", name="Bo")
    assert "only the host" in ann.tries("free", "room", seat="gm", name="Gwen")
    assert "only the host" in ann.tries("close", "room")
    host.does("free", "room", seat="1", name="Ann")
    assert "take a seat" in ann.tries("add_skill")
    other.sits("1", "Bo")
    assert "changed hands" in host.tries("free", "room", seat="1", name="Ann")
    assert other.does("free", "room", seat="1", name="Bo").lobby["seat"] is None


def test_closing_a_room_deletes_it(table, player):
    host, ann = table(scene(), "gm", "1")
    host.socket.send(json.dumps(host.stamped("room", {"name": "close", "arguments": {}})))
    assert ann.hear() == {"ended": "This room has been closed."}
    assert "no room at this address" in player().join(host.code).views["ended"]
    assert host.fetch(f"room/{host.code}")[0] == 404


def test_one_room_learns_nothing_of_another(table, player):
    host, ann = table(scene("<b>First</b>"), "gm", "1")
    other, *_ = table(scene("Second"), "gm", "1")
    assert re.fullmatch(CODE, host.code)
    heard = len(other.caught_up().heard)
    ann.does("add_skill")
    assert len(other.caught_up().heard) == heard
    assert host.code not in "".join(other.heard) + other.fetch("room/")[1]
    guest = player(other.key).join(host.code)
    assert (guest.lobby["seat"], guest.lobby["host"]) == (None, False)
    assert not re.search(f"{host.key}|[0-9a-f]{{64}}", "".join(ann.heard + guest.heard))
    for page in (ann.fetch("room/")[1], ann.fetch(f"room/{host.code}")[1]):
        assert host.code in page
        assert "&lt;b&gt;First" in page
        assert "<b>First" not in page


def test_another_site_can_neither_open_nor_join_a_room(table, player):
    (host,) = table(scene(), "gm")
    assert host.fetch("room/new", scene(), Origin="http://127.0.0.1:1")[0] == 403
    with pytest.raises(InvalidStatus, match="403"):
        player(host.key).join(host.code, origin="http://127.0.0.1:1")


def test_a_bad_invitation_is_refused(player):
    host = player()
    assert "cut off or damaged" in host.invite(scene()[:-30])["error"]
    assert "cut off or damaged" in host.invite("x" * 500_000)["error"]
    other = Link("index", Link.read(scene()).edition, "wounds").fragment()
    assert "only a challenge, a party or a battle" in host.invite(other)["error"]


def test_limits_on_rooms(hub, player, monkeypatch):
    monkeypatch.setattr(store, "MOST_HOSTED", 2)
    monkeypatch.setattr(store, "MOST_ROOMS", 3)
    host, fragment = player(), scene()
    errors = [each.invite(fragment).get("error") for each in (host, host, host, player(), player())]
    assert [error and error[:18] for error in errors] == [
        *(None, None, "you have 2 rooms, "),
        *(None, "this server has 3 "),
    ]
    hub._new_rooms = limits.Allowance(1, 3600)
    assert "Try again in a minute" in [host.invite(fragment) for _ in range(2)][1]["error"]


def test_limits_on_pages(table, player, monkeypatch):
    monkeypatch.setattr(hub_module, "MOST_PAGES", 2)
    monkeypatch.setattr(hub_module, "MOST_TABS", 2)
    host, ann = table(scene(), "gm", "1")
    assert "room is full" in player().join(host.code).views["ended"]
    for _ in range(2):
        assert player(ann.key).join(host.code).lobby["seat"] == "1"
    assert "too many other tabs" in ann.hear()["ended"]


def test_limits_on_messages(table, player, monkeypatch):
    (host,) = table(scene(), "gm")
    assert "20,000 characters at most" in host.sets("name", "x" * limits.LONGEST_MESSAGE)
    assert (
        "no known kind" in host.send(host.stamped("game", {"type": "load", "text": "{}"}))["error"]
    )
    host.socket.send("[")
    assert "not a message" in host.hear()["ended"]
    with pytest.raises(ConnectionClosed):
        host.join(host.code).sets("name", "x" * 2_000_000)

    monkeypatch.setattr(handlers, "Allowance", lambda *_: limits.Allowance(3, 3600))
    hasty = player(host.key).join(host.code)
    errors = [hasty.sets("name", name) for name in "ABCD"]
    assert [error and "a second at most" in error for error in errors] == [None, None, None, True]
    assert player(host.key).join(host.code).data["characters"]["name"]["value"] == "C"


def test_a_slow_room_holds_up_no_other(hub, table, monkeypatch):
    (slow,), (quick,) = table(scene(), "gm"), table(scene(), "gm")
    room, started, released = hub.open[slow.code]._room, Event(), Event()
    monkeypatch.setattr(room, "_play", lambda *_: started.set() or (released.wait(60) and {}))
    slow.socket.send(json.dumps(slow.stamped("game", {})))
    assert started.wait(60)
    try:
        assert quick.does("add_skill").data["characters"]["skills"]
    finally:
        released.set()
    assert slow.hear()["game"]["ack"]


def test_another_server_takes_up_where_this_one_was(table, player, tmp_path):
    gm, ann = table(scene(), "gm", "1")
    ann.does("next").does("pick", action="subvert")
    done, unsent = ann.sent, ann.stamped("game", {"type": "act", "name": "add_skill"})
    with rooms_server(tmp_path / "rooms.sqlite") as second:
        back = player(ann.key, second.url).join(ann.code)
        assert (back.lobby["seat"], back.data["plan"]["action"]) == ("1", "subvert")
        assert back.send(done)["repeated"]
        assert "do it again" in back.send(unsent)["error"]
        back.does("add_skill").leave()
    assert "another server has changed this room" in gm.tries("add_skill")
    assert len(ann.caught_up().data["characters"]["skills"]) == 1


def test_what_cannot_be_saved_is_not_done(hub, table):
    gm, ann = table(scene(), "gm", "1")
    refuse = "CREATE TRIGGER full BEFORE UPDATE ON rooms BEGIN SELECT RAISE(FAIL, 'disk full'); END"
    hub.store._connection.execute(refuse)
    assert "(disk full), so nothing was changed" in ann.tries("add_skill")
    assert ann.data["characters"]["skills"] == []
    hub.store._connection.execute("DROP TRIGGER full")
    assert len(ann.does("add_skill").data["characters"]["skills"]) == 1
    assert gm.does("add_skill")


def test_an_idle_room_expires(table, tmp_path):
    (old,), (recent,) = table(scene(), "gm"), table(scene(), "gm")
    assert "If nobody plays for 30 days" in old.lobby["expiry"]
    for host, days in ((old, 30.01), (recent, 29.99)):
        aged = f"UPDATE rooms SET changed = changed - {days} * 86400 WHERE code = '{host.code}'"
        change(tmp_path / "rooms.sqlite", aged)
    assert [host.fetch(f"room/{host.code}")[0] for host in (old, recent)] == [404, 200]


@pytest.mark.parametrize(
    ("public", "listening", "origin", "link", "reach"),
    [
        (None, ["http://127.0.0.1:1"], "http://localhost:1", "http://localhost:1/b/", "machine"),
        (
            None,
            ["http://[::1]:1", "http://10.0.0.2:1"],
            "http://[::1]:1",
            "http://10.0.0.2:1/b/",
            "network",
        ),
        (None, ["http://127.0.0.1:1"], "https://example.org", "https://example.org/b/", "anywhere"),
        ("https://example.org/r", [], "http://127.0.0.1:1", "https://example.org/r/", "anywhere"),
    ],
)
def test_the_link_is_the_one_that_reaches_furthest(public, listening, origin, link, reach):
    invited = Addresses("/b/", public, tuple(listening)).invitation("code", origin)
    assert (invited["link"], invited["reach"]) == (f"{link}room/code", reach)


@pytest.fixture
def sample(tmp_path, monkeypatch):
    monkeypatch.setattr(store, "time", lambda: 0)
    with closing(store.Store(Path(shutil.copy(SAMPLE, tmp_path)))) as rooms:
        yield rooms


def test_the_stored_sample(sample):
    rooms = {
        row[0]: Room(sample, sample.find(row[1]))
        for row in sample._select("SELECT widget, code FROM rooms")
    }
    seen = {
        widget: {
            one.name: room.view_for(one.person)["data"] for one in room.people.holders.values()
        }
        for widget, room in rooms.items()
    }
    assert rooms["scene"].edition.changes == {"challenge.check_die": 6}
    assert seen["scene"]["Ann"]["plan"]["action"] == "subvert"
    assert seen["scene"]["Ann"]["characters"]["skills"][0][0]["value"] == "Lies"
    assert seen["sheet"]["Ann"]["heading"] == "Swim the moat"
    assert seen["sheet"]["Gwen"]["rows"][0]["verdict"].endswith("for 1 Grit")
    assert rooms["battle"].shared.game.state.turn == 2
    assert rooms["battle"].people.request.waiting


def test_a_newer_file_is_refused_and_left_alone(sample, tmp_path):
    path = tmp_path / SAMPLE.name
    change(path, "PRAGMA user_version = 2")
    before = path.read_bytes()
    with pytest.raises(InvalidInputError, match="newer version of the book"):
        sample.find("code")
    assert path.read_bytes() == before
