"""Many rooms on one server, against a lone one. Each is a battle with four people."""

import os
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median

import psutil

from flashpoint_engine import Scenario
from flashpoint_widgets.runtime.files import File
from tests.driving import serve
from tests.room_players import Player, invitation

from . import servers
from .rows import Row

ROOMS, COMMANDS, PERIOD = 50, 6, 10


def _four_sides() -> str:
    three = Scenario.load("three-way")
    fourth = {"name": "Raiders", "edge": "north", "force": [{"unit": "Delvers"}]}
    text = three.but(players=[*three.players, fourth]).to_toml()
    return invitation("battle", None, ("upload_scenario", File("a.toml", text.encode()).to_json()))


def _seated(url: str, fragment: str) -> list[Player]:
    players = [Player(url) for _ in range(4)]
    code = players[0].invite(fragment)["code"]
    for place, player in enumerate(players):
        seat = player.join(code).lobby["seats"][place]
        if seat["computer"]:
            players[0].does("free", "room", seat=seat["id"], name="")
        player.sits(seat["id"], f"Player {place}")
    return players


def _command_ms(players: list[Player]) -> float:
    """From one seat's ending its round until the last of the others has the new view."""
    while True:
        mover = next((p for p in players if p.caught_up().data["yours"]), None)
        if mover and mover.data["stage"] != "report":
            break
        if mover:
            mover.does("carry_on")
        time.sleep(0.05)
    before, others = mover.data["at"], [p.caught_up() for p in players if p is not mover]
    panel = mover.data["panel"]
    rows = [b for part in panel["body"] if isinstance(part, dict) for b in part["buttons"]]
    buttons = filter(None, (panel["primary"], panel["secondary"], *rows))
    ending = next(button for button in buttons if button["args"].get("kind") == "pass")
    message = {"type": "act", "name": ending["act"], "arguments": ending["args"] | {"at": before}}
    start = time.perf_counter()
    assert not mover.send(mover.stamped("game", message)).get("error")
    for other in others:
        while other.data["at"] == before:
            other.hear()
    return 1000 * (time.perf_counter() - start)


def _times(rooms: list[list[Player]], period: float, commands: int) -> float:
    start = time.monotonic()

    def play(place: int) -> list[float]:
        times = []
        for turn in range(commands):
            time.sleep(max(0, start + period * (turn + place / len(rooms)) - time.monotonic()))
            times.append(_command_ms(rooms[place]))
        return times

    with ThreadPoolExecutor(len(rooms)) as pool:
        return median(each for times in pool.map(play, range(len(rooms))) for each in times)


def rows():
    with (
        tempfile.TemporaryDirectory() as data,
        serve(env={**os.environ, "FLASHPOINT_DATA": data}) as site,
    ):
        fragment, server = _four_sides(), psutil.Process(site.process.pid)
        first = _seated(site.url, fragment)
        servers.rest()
        lone = _times([first], 1, 4 * COMMANDS)
        before = server.memory_full_info().uss
        rooms = [_seated(site.url, fragment) for _ in range(ROOMS)]
        for who, period in (("each room", PERIOD), ("each seat", PERIOD / 4)):
            work = f"a command reaches the other seats, in {ROOMS} rooms; {who} sends one in 10 s"
            yield Row(work, "ms", _times(rooms, period, COMMANDS), lone, limit=round(3 * lone))
        grown = (server.memory_full_info().uss - before) / 1e6
        yield Row("memory for each room", "MB", grown / ROOMS, limit=5)
        for player in (player for room in (first, *rooms) for player in room):
            player.leave()
