"""This game's entry in `flashpoint_engine.games`."""

from ..core.game import Game
from .questions import Challenge, Exchange

GAME = Game(
    key="challenge",
    title="Challenges",
    letter="C",
    questions={"exchange": Exchange, "challenge": Challenge},
    drills={
        "challenge-scene": "drills",
        "challenge-exchange": "drills",
        "challenge-ending": "drills",
    },
)
