"""This game's entry in `flashpoint_engine.games`."""

from ..core.game import Game
from .attempt import Attempt
from .contest import Contest

GAME = Game(
    key="mishaps",
    title="Mishaps",
    letter="M",
    questions={"attempt": Attempt, "contest": Contest},
    drills={
        "mishaps-abilities": "drills",
        "mishaps-attempts": "drills",
        "mishaps-contests": "drills",
    },
)
