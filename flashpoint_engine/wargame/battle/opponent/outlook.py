"""What a unit could expect from a spot on the table, in points. It is a guess, and never a rule."""

from functools import cached_property, lru_cache
from math import dist

from flashpoint_engine.wargame.forces.profiles import Cover
from flashpoint_engine.wargame.sight.lines import cover_from, screen
from flashpoint_engine.wargame.sight.pieces import Footprint, Obstacle

from ...rules import WargameRules
from ..state import State
from .estimates import Posture, Strides, estimates
from .pieces import Piece, fight, piece_of, volley, worth

_AT_EASE = Posture(None, "standing")
_CAUTION = 0.35
"""The share of the enemy's fire that a unit expects to be aimed at it."""
_LATER = 0.3
"""What a charge that must wait for the next turn counts for."""
_ROUGH = 0.85
"""The share of a charge's reach to count on, as the way is seldom straight."""


class _Views:
    """Cover between two points, remembered for as long as nothing that hides has moved."""

    def __init__(self, rules: WargameRules, obstacles: tuple[Obstacle, ...]) -> None:
        self.rules, self.obstacles = rules, obstacles
        self.cover = lru_cache(4096)(self._cover)

    def _cover(self, viewer: Footprint, target: Footprint) -> Cover | None:
        hiding = screen(viewer, target, self.obstacles)
        return cover_from(self.rules, hiding.shares) if hiding.covered else "none"


_views = lru_cache(8)(_Views)


class Outlook:
    """The table as the player with the move sees it."""

    def __init__(self, rules: WargameRules, state: State) -> None:
        self.rules, self.state, self.estimates = rules, state, estimates(rules)
        self.turns_left = rules.turns - state.turn + 1

    def piece(self, name: str) -> Piece:
        return piece_of(self.state, self.state.unit(name))

    @cached_property
    def friends(self) -> list[Piece]:
        return [piece_of(self.state, unit) for unit in self.state.force(self.state.player)]

    @cached_property
    def enemies(self) -> list[Piece]:
        return [piece_of(self.state, unit) for unit in self.state.enemies(self.state.player)]

    @cached_property
    def _views(self) -> _Views:
        # Our own vehicles are left out, or two might turn for ever in answer to each other.
        ours = {u.figures[0].at for u in self.state.force(self.state.player) if u.vehicle}
        return _views(self.rules, tuple(o for o in self.state.obstacles if o.shape not in ours))

    def strides(self, piece: Piece, posture: Posture) -> Strides:
        """How far the unit could go this turn."""
        unit = piece.unit
        if unit.suppressed or piece.engaged or unit.immobilised or unit.retreating:
            return Strides(0, 0, 0)
        return self.estimates.strides(piece.speed, posture, unit.vehicle, piece.traits)

    def pace(self, piece: Piece) -> Strides:
        """How far it goes with nothing to hold it back."""
        return self.estimates.strides(piece.speed, _AT_EASE, piece.unit.vehicle, piece.traits)

    def fight(self, piece: Piece, posture: Posture, enemy: Piece) -> float:
        """The points gained, less those lost, if the unit strikes first."""
        return fight(self.estimates, piece, posture.order, enemy, enemy.posture.order)

    def charged_by(self, enemy: Piece, piece: Piece, posture: Posture) -> float:
        """What the enemy would gain by charging the unit."""
        return max(0, fight(self.estimates, enemy, enemy.posture.order, piece, posture.order))

    def attacks(
        self, piece: Piece, posture: Posture, shape: Footprint, *, moved: bool
    ) -> list[float]:
        """What the unit might gain from each enemy, standing here."""
        name, point = piece.unit.name, (shape.x, shape.y)
        gains: list[float] = []
        if piece.unit.retreating:
            return [0.0] * len(self.enemies)
        charge, pace = self.strides(piece, posture).charge * _ROUGH, self.pace(piece)
        for enemy in self.enemies:
            apart = dist(point, enemy.centre) - enemy.spread
            if piece.engaged:
                paired = {name, enemy.unit.name} in self.state.fights
                gains.append(self.fight(piece, posture, enemy) if paired else 0)
                continue
            gain, cover = 0.0, self._views.cover(shape, enemy.shape)
            if not enemy.engaged:
                sides = piece, posture, enemy, enemy.posture
                gain = volley(self.estimates, sides, apart - piece.radius, cover, moved)
            apart -= piece.spread
            if cover and charge and apart <= charge:
                gain += max(0, self.fight(piece, posture, enemy))
            elif self.turns_left > 1 and pace.charge and apart <= pace.move + pace.charge:
                gain += _LATER * max(0, self.fight(piece, _AT_EASE, enemy))
            gains.append(gain)
        return gains

    def danger(self, piece: Piece, posture: Posture, shape: Footprint) -> float:
        """What the unit might lose, standing here."""
        point, loss = (shape.x, shape.y), 0.0
        for enemy in self.enemies:
            if enemy.unit.retreating or enemy.engaged:
                continue
            apart = dist(point, enemy.centre) - piece.spread
            if not piece.engaged:
                cover = self._views.cover(enemy.shape, shape)
                sides = enemy, Posture(None, enemy.posture.stance), piece, posture
                loss += volley(self.estimates, sides, apart - self.pace(enemy).move / 2, cover)
            if not enemy.unit.suppressed and apart - enemy.spread <= self.pace(enemy).charge:
                loss += self.charged_by(enemy, piece, posture)
        return _CAUTION * min(loss, 2 * worth(piece.unit))
