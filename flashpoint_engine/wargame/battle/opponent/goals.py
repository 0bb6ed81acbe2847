"""Which objective each unit makes for (W33), and what getting nearer to it is worth."""

from math import dist
from typing import NamedTuple

from flashpoint_engine.core.geometry.shapes import Point

from ..scenario import Objective
from .outlook import Outlook
from .pieces import Piece, worth

_INSIDE = 0.8
"""The share of an objective's reach that a unit's centre tries to be within."""
_STEADY = 0.12
"""The share of a goal's points that a turn's march earns while there is time to spare."""
_SUPPORT = 0.5
"""What an objective is worth to each further unit that is sent to it."""


class Goal(NamedTuple):
    point: Point
    near_enough: float
    pull: float
    """Points for each inch nearer."""

    def cost(self, point: Point) -> float:
        return self.pull * max(0, dist(point, self.point) - self.near_enough)


def turns_to(outlook: Outlook, piece: Piece, objective: Objective) -> float:
    """The moves that a unit needs to bring a model within reach of an objective."""
    inches = min(dist(f.point, (objective.x, objective.y)) for f in piece.unit.figures)
    inches = max(0, inches - outlook.rules.objective_reach - piece.radius)
    pace = 0 if piece.unit.immobilised else outlook.pace(piece).move
    return inches / max(pace, 0.01)


def goals(outlook: Outlook) -> dict[str, Goal]:
    """A goal for each of the player's units: an objective that it can reach, or else an enemy."""
    objectives, left = outlook.state.scenario.objectives, outlook.turns_left
    values = [float(objective.points) for objective in objectives]
    waiting = {piece.unit.name: piece for piece in outlook.friends}
    trips = [
        (name, place, turns)
        for name, piece in waiting.items()
        for place, objective in enumerate(objectives)
        if objective.points
        and not piece.unit.retreating
        and (turns := turns_to(outlook, piece, objective)) <= left
    ]
    found = {}
    while trips:
        name, place, turns = max(trips, key=lambda trip: values[trip[1]] / (1 + trip[2]))
        urgency = _STEADY + min(1, (turns + 1) / left) ** 2
        pull = values[place] * urgency / max(outlook.pace(waiting.pop(name)).move, 1)
        spot = objectives[place].x, objectives[place].y
        # On the last turn, only arriving counts.
        pull *= 2 if left == 1 else 1
        found[name] = Goal(spot, outlook.rules.objective_reach * _INSIDE, pull)
        values[place] *= _SUPPORT
        trips = [trip for trip in trips if trip[0] != name]
    for name, piece in waiting.items():
        found[name] = _hunt(outlook, piece)
    return found


def _hunt(outlook: Outlook, piece: Piece) -> Goal:
    if not outlook.enemies:
        return Goal(piece.centre, 0, 0)
    prey = min(outlook.enemies, key=lambda enemy: dist(enemy.centre, piece.centre))
    reach = min((weapon.effective_range for weapon, *_ in piece.guns), default=0)
    pull = _STEADY * worth(prey.unit) / max(outlook.pace(piece).move, 1)
    return Goal(prey.centre, reach * _INSIDE, pull)
