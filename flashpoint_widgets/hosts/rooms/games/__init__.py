"""What each game adds to a room: its seats, what each may do, and what each may see."""

from importlib import import_module
from typing import Any

from flashpoint_engine.core.errors import InvalidInputError

from .base import RoomGame

MODULES = {"scene": "challenge", "sheet": "party", "battle": "battle"}
"""By the id of the widget that invites."""


def game_of(widget: str) -> RoomGame[Any]:
    if widget not in MODULES:
        raise InvalidInputError("only a challenge, a party or a battle can be played in a room")
    game: RoomGame[Any] = import_module(f".{MODULES[widget]}", __name__).GAME
    return game
