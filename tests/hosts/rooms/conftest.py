import pytest

from flashpoint_widgets.hosts.rooms import handlers
from flashpoint_widgets.hosts.rooms.games import battle
from tests.room_players import Player, rooms_server


@pytest.fixture
def hub(tmp_path, monkeypatch):
    # A script is quicker than a finger, and has no need to watch the computer.
    monkeypatch.setattr(handlers, "MESSAGES_A_SECOND", 10_000)
    monkeypatch.setattr(battle, "_PAUSE", 0)
    monkeypatch.setattr(battle, "_PAUSE_AFTER_DICE", 0)
    with rooms_server(tmp_path / "rooms.sqlite") as hub:
        yield hub


@pytest.fixture
def player(hub):
    players = []

    def new(key=None, url=None):
        players.append(Player(url or hub.url, key))
        return players[-1]

    yield new
    for each in players:
        each.leave()


@pytest.fixture
def table(player):
    """Opens a room, and gives a player in each of the seats. The first hosts, and None watches."""

    def seated(fragment, *seats):
        players = [player() for _ in seats]
        code = players[0].invite(fragment)["code"]
        for each, seat, name in zip(
            players, seats, ["Gwen", "Ann", "Bo", "Cy", "Di"], strict=False
        ):
            each.join(code)
            if seat:
                each.sits(seat, name)
        return [each.caught_up() for each in players]

    return seated
