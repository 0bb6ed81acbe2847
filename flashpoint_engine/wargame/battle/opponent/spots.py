"""What a unit could gain and lose at one spot on the table, in this turn and the next."""

from functools import cached_property
from math import dist, hypot, inf
from typing import NamedTuple

from flashpoint_engine.core.geometry.shapes import Point, bearing
from flashpoint_engine.wargame.forces.profiles import Cover, Side
from flashpoint_engine.wargame.sight.lines import armour_side, in_lane
from flashpoint_engine.wargame.sight.pieces import Base, Footprint, Hull

from ...estimates import AT_EASE, DUG_IN, Posture
from ..state import stood
from .outlook import Outlook
from .pieces import Exchange, Piece

_LATER = 0.3
"""What an attack that must wait for the next turn counts for."""
_CAUTION = 0.55
"""The weight of a unit's own losses beside the enemy's."""
_ELSEWHERE = 1.0
"""What an enemy could gain by attacking some other unit instead, as a share of its menace."""
_ROUGH = 0.85
"""The share of a charge's reach to count on, as the way is seldom straight."""
_RANKS = 0.6
"""How far the two halves of a squad stand from its centre, as a share of its spread."""
_FINDS_A_WAY = 0.35
"""The chance that a unit gets round the terrain that bars its charge or its view."""


class Line(NamedTuple):
    """From one unit to another that it might attack."""

    enemy: Piece
    exchange: Exchange
    range: float
    """From a typical model to the nearest target."""
    depth: float
    """How much nearer the front models are, and how much further the rear."""
    gap: float
    """Between the nearest models."""
    cover: Cover | None
    side: Side
    slow: bool
    """Whether terrain lies in the way of a charge."""

    def fire(self, posture: Posture, guard: Posture, moved: bool, nearer: float = 0) -> float:
        """Mean wounds. An attacker that comes `nearer` may find a way to see a hidden target."""
        fire, inches, cover, chance = self.exchange.fire, self.range - nearer, self.cover, 1.0
        if nearer and not cover:
            cover, chance = "light", _FINDS_A_WAY
        front = fire(posture, guard, inches - self.depth, cover, moved, self.side)
        if front and self.depth:
            front = (front + fire(posture, guard, inches + self.depth, cover, moved, self.side)) / 2
        return chance * front


class Spot:
    def __init__(self, outlook: Outlook, piece: Piece, point: Point) -> None:
        self.outlook, self.piece, self.point = outlook, piece, point
        self.moved = point != piece.centre or piece.unit.moved
        self._model = Base(*point, min(piece.radius, piece.breadth))
        self._outline = Base(*point, piece.breadth)
        self._later = _LATER if outlook.turns_left > 1 else 0

    def _line(self, enemy: Piece, *, outward: bool) -> Line:
        outlook, piece = self.outlook, self.piece
        attacker, target = (piece, enemy) if outward else (enemy, piece)
        viewer, seen = (self._model, enemy.outline) if outward else (enemy.shape, self._outline)
        exchange, pace = outlook.exchange(attacker, target), outlook.pace(attacker)
        apart = dist(self.point, enemy.centre) - target.spread
        gap, cover, slow = apart - attacker.spread, None, False
        if gap - pace.move <= max(exchange.range, pace.charge):
            cover, slow = outlook.views.between(viewer, seen)
        hull: Footprint | None = None
        if target.unit.vehicle:
            hull = enemy.shape if outward else self._hull
        side = armour_side(hull, viewer) if isinstance(hull, Hull) else "front"
        depth = (attacker.spread - attacker.radius) * _RANKS
        return Line(enemy, exchange, apart - attacker.radius, depth, gap, cover, side, slow)

    @cached_property
    def _hull(self) -> Footprint:
        shape, mark = self.piece.shape, self.mark(AT_EASE)
        if self.piece.unit.immobilised or not mark:
            return shape
        return stood(shape, self.point, bearing(self.point, mark))

    @cached_property
    def _outward(self) -> list[Line]:
        return [self._line(enemy, outward=True) for enemy in self.outlook.enemies]

    @cached_property
    def _inward(self) -> list[Line]:
        return [self._line(enemy, outward=False) for enemy in self.outlook.enemies]

    def _reaching(self, line: Line, charge: float, move: float = 0) -> float:
        """The chance that a charge gets there."""
        left = line.gap - move
        if not charge or left > charge * _ROUGH:
            return 0
        slowed = line.slow and left > charge * self.outlook.rules.terrain_speed * _ROUGH
        return _FINDS_A_WAY if slowed or not line.cover else 1

    @cached_property
    def _next_gains(self) -> list[float]:
        outlook, piece, pace = self.outlook, self.piece, self.outlook.pace(self.piece)
        if not self._later:
            return [0.0] * len(outlook.enemies)
        gains = []
        for line in self._outward:
            gain = outlook.stake(line.enemy).harm(line.fire(DUG_IN, DUG_IN, False))
            if pace.charge and line.enemy.build.troop:
                # Each further move that a charge needs makes it count for less.
                moves = max(0, (line.gap - pace.charge * _ROUGH) / max(pace.move, 1) - 1)
                if moves < min(2, outlook.turns_left - 1.5):
                    fight = outlook.fight(piece, AT_EASE, line.enemy, AT_EASE)
                    gain += max(0, fight) * 0.5**moves
            gains.append(self._later * gain)
        return gains

    def gains(self, posture: Posture) -> list[float]:
        """What the unit might gain from each enemy, standing here."""
        outlook, piece = self.outlook, self.piece
        if piece.unit.retreating:
            return [0.0] * len(outlook.enemies)
        if piece.engaged:
            return [
                outlook.fight(piece, posture, enemy, enemy.posture)
                if {piece.unit.name, enemy.unit.name} in outlook.state.fights
                else -inf
                for enemy in outlook.enemies
            ]
        charge, gains = outlook.strides(piece, posture).charge, []
        for line, gain in zip(self._outward, self._next_gains, strict=True):
            enemy, guard = line.enemy, outlook.expected(line.enemy)
            if not enemy.engaged and (wounds := line.fire(posture, guard, self.moved)):
                gain += outlook.stake(enemy).harm(wounds)
            if chance := self._reaching(line, charge):
                gain += chance * max(0, outlook.fight(piece, posture, enemy, guard))
            gains.append(gain)
        return gains

    def mark(self, posture: Posture) -> Point | None:
        """The enemy to face: the best to attack, or else the nearest."""
        ranked = [
            (gain, -dist(self.point, enemy.centre), enemy.centre)
            for gain, enemy in zip(self.gains(posture), self.outlook.enemies, strict=True)
        ]
        return max(ranked)[2] if ranked else None

    def _threat(
        self, line: Line, posture: Posture, guard: Posture, move: float, charge: float
    ) -> float:
        """What one enemy would gain by attacking the unit, after a move of this length."""
        outlook, wounds = self.outlook, 0.0
        if not self.piece.engaged:
            wounds = line.fire(posture, guard, False)
            if move:
                wounds = max(wounds, line.fire(posture, guard, True, move))
        loss = outlook.stake(self.piece).harm(wounds)
        if chance := self._reaching(line, charge, move):
            loss += chance * max(0, outlook.fight(line.enemy, posture, self.piece, guard))
        return loss

    def _drawn(self, enemy: Piece, loss: float) -> float:
        """An enemy attacks only one unit, so what counts is how much better a target this is."""
        others = min(1, (len(self.outlook.friends) - 1) / 3)
        elsewhere = _ELSEWHERE * others * self.outlook.stake(enemy).menace
        return hypot(loss, elsewhere) - elsewhere

    @cached_property
    def _next_danger(self) -> float:
        loss = 0.0
        for line in self._inward if self._later else ():
            if not line.enemy.unit.retreating:
                pace = self.outlook.pace(line.enemy)
                threat = self._threat(line, DUG_IN, DUG_IN, pace.move * 0.6, pace.charge)
                loss += self._drawn(line.enemy, threat)
        return self._later * loss

    @cached_property
    def _threats(self) -> list[tuple[Line, float, float, bool]]:
        """Each enemy that can still attack here this turn: its move, its charge, and if it aims."""
        outlook, found = self.outlook, []
        for line in self._inward:
            enemy = line.enemy
            if enemy.engaged or enemy.unit.retreating or not outlook.awaits(enemy, "attack"):
                continue
            free = Posture(enemy.posture.order, AT_EASE.stance)
            undecided = outlook.awaits(enemy, "deployment")
            move, _, charge = outlook.strides(enemy, free if undecided else enemy.posture)
            if outlook.awaits(enemy, "movement") and not enemy.unit.immobilised:
                found.append((line, move, charge, False))
            elif self._is_faced_by(enemy):
                found.append((line, 0, charge, True))
        return found

    def _is_faced_by(self, enemy: Piece) -> bool:
        figures = enemy.unit.figures
        if any(weapon.indirect for weapon in figures[0].weapons):
            return True
        viewer = stood(enemy.shape, enemy.centre, figures[0].at.facing)
        breadth = self.piece.breadth + enemy.spread - enemy.radius
        return in_lane(self.outlook.rules, viewer, Base(*self.point, breadth))

    def danger(self, posture: Posture) -> float:
        """What the unit might lose, standing here."""
        loss = self._next_danger
        for line, move, charge, aims in self._threats:
            threat = self._threat(line, self.outlook.expected(line.enemy), posture, move, charge)
            drawn = self._drawn(line.enemy, threat)
            loss += (threat + drawn) / 2 if aims else drawn
        whole = self.outlook.stake(self.piece).of(1, 1)
        return _CAUTION * whole * loss / hypot(loss, whole)

    @property
    def promise(self) -> float:
        """What standing here is worth in the next turn."""
        return max(self._next_gains, default=0) - _CAUTION * self._next_danger
