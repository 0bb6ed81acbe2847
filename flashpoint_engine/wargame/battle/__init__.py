"""A whole battle, W1 to W35: `start` it, and `apply` commands, or keep a `Record` of both."""

from ..combat.fire import AttackOdds
from .aiming import ShotPlan
from .charging import ChargePlan
from .choices import Option, actions, attack_options, forced, joins, reach
from .commands import (
    Arrive,
    CallReserve,
    Charge,
    Command,
    Face,
    FallBack,
    GiveOrder,
    Join,
    Leave,
    Move,
    Pass,
    Path,
    SetStance,
    Shoot,
    read_command,
)
from .events import DiceWantedError, Event
from .legality import Action, check, refusal, why_not
from .moving import MovePlan
from .odds import attack_odds
from .opponent import choose
from .placing import arrival, arrival_zone, deployed, start
from .play import apply
from .random_play import random_command
from .record import Entry, Record
from .rounds import holders, standing
from .scenario import SCENARIOS, Objective, Pick, Player, Scenario
from .state import Figure, State, Unit
from .steering import adjusted, move_toward

__all__ = [
    "SCENARIOS",
    "Action",
    "Arrive",
    "AttackOdds",
    "CallReserve",
    "Charge",
    "ChargePlan",
    "Command",
    "DiceWantedError",
    "Entry",
    "Event",
    "Face",
    "FallBack",
    "Figure",
    "GiveOrder",
    "Join",
    "Leave",
    "Move",
    "MovePlan",
    "Objective",
    "Option",
    "Pass",
    "Path",
    "Pick",
    "Player",
    "Record",
    "Scenario",
    "SetStance",
    "Shoot",
    "ShotPlan",
    "State",
    "Unit",
    "actions",
    "adjusted",
    "apply",
    "arrival",
    "arrival_zone",
    "attack_odds",
    "attack_options",
    "check",
    "choose",
    "deployed",
    "forced",
    "holders",
    "joins",
    "move_toward",
    "random_command",
    "reach",
    "read_command",
    "refusal",
    "standing",
    "start",
    "why_not",
]
