"""This game's entry in `flashpoint_engine.games`."""

from ..core.game import Game
from .questions import Melee, Morale, Shooting, Suppression, VehicleShooting
from .sight.question import Sight

GAME = Game(
    key="wargame",
    title="Wargame",
    letter="W",
    questions={
        "shooting": Shooting,
        "suppression": Suppression,
        "vehicle": VehicleShooting,
        "melee": Melee,
        "morale": Morale,
        "sight": Sight,
    },
    drills={
        "wargame-units": "drills.forces",
        "wargame-turn": "drills.turn",
        "wargame-shooting": "drills.fire",
        "wargame-special-fire": "drills.fire",
        "wargame-sight": "drills.sight",
        "wargame-close-combat": "drills.combat",
        "wargame-morale": "drills.combat",
        "wargame-vehicles": "drills.vehicles",
        "wargame-forces": "drills.forces",
        "wargame-battle": "drills.turn",
    },
)
