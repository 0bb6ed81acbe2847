"""The computer opponent. It looks one turn ahead, and plays by the same commands as a person."""

from ...rules import WargameRules
from ..commands import Command, Pass
from ..state import State
from .attacking import next_attack
from .marching import next_deployment, next_move, next_order
from .outlook import Outlook

__all__ = ["choose"]

_ROUNDS = {
    "order": next_order,
    "deployment": next_deployment,
    "movement": next_move,
    "attack": next_attack,
}


def choose(rules: WargameRules, state: State) -> Command:
    """A legal command for whoever has the move. The same position always gets the same answer."""
    decide = None if state.result else _ROUNDS.get(state.round)
    return (decide and decide(Outlook(rules, state))) or Pass(**state.stamp)
