"""The few places that one unit thinks of going to, and what each is worth."""

from collections.abc import Iterator
from functools import cached_property
from math import dist, inf
from typing import NamedTuple

from flashpoint_engine.core.geometry.paths import cut
from flashpoint_engine.core.geometry.shapes import Point, bearing, placed
from flashpoint_engine.wargame.sight.pieces import Obstacle

from ...estimates import AT_EASE, Posture
from ..ground import Ground
from ..state import stood
from .goals import Goal
from .outlook import Outlook
from .pieces import Piece
from .spots import Spot

BOTHER = 0.02
"""Points. Less than this is not worth a move, an order or a change of stance."""
_TURNS = (50, -50, 100, -100, 180)
"""Other ways to try, in degrees from the way to the goal."""
_SHELTERS = 2
_LEAST_MOVE = 0.25


class Heading(NamedTuple):
    point: Point
    room: float
    """How far the unit can go that way."""
    dry: float
    """How far it can go before a model meets terrain."""
    steered: bool
    """Whether it finds its way round what stands before it."""
    barred: bool
    shelter: bool


def behind(obstacle: Obstacle, piece: Piece, threat: Point) -> Point:
    left, top, right, bottom = obstacle.shape.box
    middle, half = ((left + right) / 2, (top + bottom) / 2), min(right - left, bottom - top) / 2
    # A model that touches light terrain fires over it freely (W20).
    back = half + (piece.spread if obstacle.heavy else piece.radius / 2)
    return placed(((back, 0),), middle, bearing(threat, middle))[0]


class Routes:
    def __init__(self, outlook: Outlook, piece: Piece, goal: Goal) -> None:
        self.outlook, self.piece, self.goal = outlook, piece, goal
        self._spots: dict[Point, tuple[Spot, float]] = {}
        self._reach = 2 * outlook.pace(piece).move + 1

    def _known(self, point: Point) -> tuple[Spot, float]:
        if point not in self._spots:
            cost = self.goal.cost(point) + BOTHER * (point != self.piece.centre)
            self._spots[point] = Spot(self.outlook, self.piece, point), cost
        return self._spots[point]

    def spot(self, point: Point) -> Spot:
        return self._known(point)[0]

    def score(self, posture: Posture, point: Point, least: float = -inf) -> float:
        """What a spot is worth. One that cannot beat `least` is not worked out to the end."""
        spot, cost = self._known(point)
        gain = max(spot.gains(posture), default=0) - cost
        return gain if gain <= least else gain - spot.danger(posture)

    @cached_property
    def _ground(self) -> Ground:
        return Ground(self.outlook.state, self.piece.unit, self._reach)

    def _heading(self, point: Point, *, steered: bool = False, shelter: bool = False) -> Heading:
        piece, ground = self.piece, self._ground
        # Some model of a squad meets an obstacle before its centre would.
        lead = piece.spread - piece.radius
        clear = ground.clear_run(piece.shape, (point,)) - lead
        dry = ground.open_run(piece.shape if piece.unit.vehicle else piece.outline, (point,))
        room = min(inf if steered else clear, dist(piece.centre, point))
        return Heading(point, room, dry, steered, clear < min(room, self._reach), shelter)

    @cached_property
    def likely(self) -> list[Heading]:
        """To its goal, into cover, and at the enemy that it would best like to charge."""
        outlook, piece, goal = self.outlook, self.piece, self.goal
        inches = dist(piece.centre, goal.point) - goal.near_enough / 2
        onward = (piece.centre, *cut(piece.centre, (goal.point,), inches))[-1]
        found = [self._heading(onward, steered=True), *self._shelters[:1]]
        pace = outlook.pace(piece)
        fights = (
            (outlook.fight(piece, AT_EASE, enemy, AT_EASE), enemy.centre)
            for enemy in outlook.enemies
            if dist(piece.centre, enemy.centre) - enemy.spread <= 2 * pace.move + pace.charge
        )
        gain, prey = max(fights, default=(0, piece.centre))
        return [*found, self._heading(prey)] if gain > 0 else found

    def every(self) -> Iterator[Heading]:
        centre, enemies = self.piece.centre, self.outlook.enemies
        yield from (*self.likely, *self._shelters[1:])
        if enemies:
            yield self._heading(min((e.centre for e in enemies), key=lambda p: dist(p, centre)))
        ahead = bearing(centre, self.goal.point)
        for turn in _TURNS:
            yield self._heading(placed(((self._reach, 0),), centre, ahead + turn)[0])

    @cached_property
    def _shelters(self) -> list[Heading]:
        """Spots with a piece of terrain between them and the enemy, the least out of the way."""
        outlook, piece, found = self.outlook, self.piece, []
        if not outlook.enemies:
            return []
        threat = min((e.centre for e in outlook.enemies), key=lambda p: dist(p, piece.centre))
        for obstacle in outlook.state.terrain:
            spot = behind(obstacle, piece, threat)
            if _LEAST_MOVE < (inches := dist(spot, piece.centre)) <= self._reach:
                found.append((inches + dist(spot, self.goal.point) / 2, spot))
        nearest = sorted(found)[:_SHELTERS]
        return [self._heading(spot, steered=True, shelter=True) for _, spot in nearest]

    def end(self, posture: Posture, heading: Heading) -> Point | None:
        """Where a move that way would stop, if it gets anywhere."""
        full, slowed, _ = self.outlook.strides(self.piece, posture)
        centre, inches = self.piece.centre, min(heading.room, full, max(slowed, heading.dry))
        if inches < _LEAST_MOVE:
            return None
        end = cut(centre, (heading.point,), inches)[-1]
        return end if self._ground.on_table(stood(self.piece.shape, end)) else None

    def toward(self, posture: Posture, heading: Heading, end: Point, least: float = -inf) -> float:
        """What a move is worth. Cover that is two moves away is worth setting out for."""
        onward = 0.0
        if heading.shelter and dist(end, heading.point) > _LEAST_MOVE:
            onward = max(0, self.spot(heading.point).promise - self.spot(end).promise)
        return onward + self.score(posture, end, least - onward)

    def prospect(self, posture: Posture, least: float = -inf) -> float:
        """The best of standing still and the likely moves, or `least` if that is more."""
        best = max(least, self.score(posture, self.piece.centre, least))
        for heading in self.likely if self.outlook.strides(self.piece, posture).move else ():
            if end := self.end(posture, heading):
                best = max(best, self.toward(posture, heading, end, best))
        return best
