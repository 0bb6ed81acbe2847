"""Which objective each unit makes for (W33), and what getting nearer to it is worth."""

from math import dist
from typing import NamedTuple

from flashpoint_engine.core.geometry.shapes import Point

from ..scenario import Objective
from .outlook import Outlook
from .pieces import Piece

_INSIDE = 0.8
"""The share of an objective's reach that a unit tries to be within."""
_STEADY = 0.18
"""The share of a goal's points that a turn's march earns while there is time to spare."""
_SUPPORT = 0.45
"""What an objective is worth to each further unit that is sent to it."""
_WINDING = 1.4
"""How much longer a march takes than it would over open ground."""


class Goal(NamedTuple):
    point: Point
    near_enough: float
    pull: float
    """Points for each inch nearer."""
    points: float = 0
    """What is lost by not being there when the battle ends."""
    in_time: float = 0
    """The inches that the unit can yet cover after this turn."""
    offsets: tuple[Point, ...] = ((0, 0),)
    """From the unit's centre to each model, as any one of them will do."""

    def cost(self, point: Point) -> float:
        x, y = self.point[0] - point[0], self.point[1] - point[1]
        short = min(dist(offset, (x, y)) for offset in self.offsets) - self.near_enough
        if short <= 0:
            return 0
        return self.pull * short + self.points * min(1.2, short / (self.in_time + 0.3)) ** 2


def turns_to(outlook: Outlook, piece: Piece, objective: Objective) -> float:
    """The moves that a unit needs to bring a model within reach of an objective."""
    inches = min(dist(f.point, (objective.x, objective.y)) for f in piece.unit.figures)
    inches = max(0, inches - outlook.rules.objective_reach - piece.radius)
    return inches / max(outlook.pace(piece).move, 0.01)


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
        # An order may add to its Speed.
        and (turns := turns_to(outlook, piece, objective)) <= left * _WINDING
    ]
    found = {}
    while trips:
        name, place, _ = max(trips, key=lambda trip: values[trip[1]] / (1 + trip[2]))
        piece = waiting.pop(name)
        (x, y), pace = piece.centre, outlook.pace(piece).move
        found[name] = Goal(
            point=(objectives[place].x, objectives[place].y),
            near_enough=(outlook.rules.objective_reach + piece.radius) * _INSIDE,
            pull=values[place] * _STEADY / max(pace, 1),
            points=values[place],
            in_time=(left - 1) * pace / _WINDING,
            offsets=tuple((f.at.x - x, f.at.y - y) for f in piece.unit.figures),
        )
        values[place] *= _SUPPORT
        trips = [trip for trip in trips if trip[0] != name]
    for name, piece in waiting.items():
        found[name] = _hunt(outlook, piece)
    return found


def _hunt(outlook: Outlook, piece: Piece) -> Goal:
    if not outlook.enemies:
        return Goal(piece.centre, 0, 0)
    prey = min(outlook.enemies, key=lambda enemy: dist(enemy.centre, piece.centre))
    weapons = (guns.weapon for volley in piece.build.volleys for guns in volley)
    reach = min((weapon.effective_range for weapon in weapons if not weapon.grenade), default=0)
    pull = _STEADY * outlook.stake(prey).prize / max(outlook.pace(piece).move, 1)
    return Goal(prey.centre, reach * _INSIDE, pull)
