"""What a unit could expect from a spot on the table, in points. It is a guess, and never a rule."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from math import dist

from ....core.geometry import Point
from ...profiles import Cover, Weapon
from ...rules import WargameRules
from ...sight_lines import cover_from, screen
from ...sight_pieces import Footprint, Obstacle
from ...troops import FiringGroup, Troop, most_common
from ..state import State, Unit, stood
from .estimates import Mark, Posture, Strides, band, estimates

_CAUTION = 0.35
"""The share of the enemy's fire that a unit expects to be aimed at it."""
_LATER = 0.3
"""What a charge that must wait for the next turn counts for."""
_ROUGH = 0.85
"""The share of a charge's reach to count on, as the way is seldom straight."""


def worth(unit: Unit) -> float:
    """What destroying the unit scores. Even a free unit is worth being rid of."""
    return max(unit.points, 1)


@dataclass(frozen=True, slots=True)
class Piece:
    """A unit, summed up once."""

    unit: Unit
    centre: Point
    shape: Footprint
    """One model, standing for all of them at the centre."""
    spread: float
    """From the centre to a typical model's outer edge."""
    speed: int
    guns: tuple[tuple[Weapon, int, int], ...]
    """Each weapon that fires in a volley, with its Accuracy and how many there are."""
    posture: Posture
    mark: Mark
    troop: Troop | None
    toughness: int
    """Hit Points left. A vehicle has 1, as one wreck result ends it."""
    engaged: bool

    def harm(self, wounds: float) -> float:
        return worth(self.unit) * min(1, wounds / self.toughness)


def _piece(state: State, unit: Unit) -> Piece:
    centre, figures = unit.centre, unit.figures
    posture = Posture(state.order(unit.player), unit.stance)
    troop = None if unit.vehicle else state.troop(unit)
    if troop:
        firsts = ((next((w for w in f.weapons if not w.grenade), None), f) for f in figures)
        guns = Counter((w, f.profile.accuracy) for w, f in firsts if w)
        mark = Mark(most_common(s.defence for s in troop.soldiers), posture, unit.suppressed)
    else:
        guns = Counter((w, unit.profile.accuracy) for w in unit.working.values())
        mark = Mark(unit.profile.armour, posture, False)
    return Piece(
        unit=unit,
        centre=centre,
        shape=stood(figures[0].at, centre, None if unit.vehicle else 0),
        spread=0.5 + sum(dist(f.point, centre) for f in figures) / len(figures),
        speed=min(f.profile.speed for f in figures),
        guns=tuple((*gun, count) for gun, count in guns.items()),
        posture=posture,
        mark=mark,
        troop=troop,
        toughness=troop.hit_points_left if troop else 1,
        engaged=state.engaged(unit),
    )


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
        self.piece = cache(lambda name: _piece(state, state.unit(name)))
        self._volley = cache(self._mean_volley)
        self._fight = cache(self._mean_fight)

    @cached_property
    def friends(self) -> list[Piece]:
        return [self.piece(unit.name) for unit in self.state.force(self.state.player)]

    @cached_property
    def enemies(self) -> list[Piece]:
        return [self.piece(unit.name) for unit in self.state.enemies(self.state.player)]

    @cached_property
    def _views(self) -> _Views:
        # Our own vehicles are left out, or two might turn for ever in answer to each other.
        ours = {u.figures[0].at for u in self.state.force(self.state.player) if u.vehicle}
        return _views(self.rules, tuple(o for o in self.state.obstacles if o.shape not in ours))

    def strides(self, piece: Piece, posture: Posture) -> Strides:
        """How far the unit could go this turn."""
        unit = piece.unit
        held = unit.suppressed if self.state.round != "attack" else unit.pinned
        if held or piece.engaged or unit.immobilised or unit.retreating:
            return Strides(0, 0, 0)
        return self.estimates.strides(piece.speed, posture, unit.vehicle)

    def pace(self, piece: Piece) -> Strides:
        """How far it goes with nothing to hold it back."""
        return self.estimates.strides(piece.speed, Posture(None, "standing"), piece.unit.vehicle)

    def _mean_volley(
        self,
        name: str,
        posture: Posture,
        moved: bool,
        bands: tuple[float | None, ...],
        target: str,
        guard: Posture,
        cover: Cover | None,
    ) -> float:
        piece, other, wounds = self.piece(name), self.piece(target), 0.0
        mark = other.mark._replace(posture=guard)
        for (weapon, accuracy, models), distance in zip(piece.guns, bands, strict=True):
            if distance is not None and (cover or weapon.indirect):
                group = FiringGroup(
                    weapon=weapon,
                    models=1,
                    accuracy=accuracy,
                    distance=distance,
                    stance=posture.stance,
                    order=posture.order,
                    moved=moved,
                    vehicle=piece.unit.vehicle,
                )
                wounds += models * self.estimates.fire(group, mark, cover or "none")
        return other.harm(wounds)

    def _mean_fight(self, name: str, order: Posture, target: str, guard: Posture) -> float:
        ours, theirs = self.piece(name), self.piece(target)
        if not (ours.troop and theirs.troop):
            return 0
        first = Troop(soldiers=ours.troop.soldiers, order=order.order)
        second = replace(first, soldiers=theirs.troop.soldiers, order=guard.order)
        dealt, taken = self.estimates.blows(first, second), self.estimates.blows(second, first)
        if self.rules.return_strikes == "survivors":
            taken *= max(0, 1 - dealt / theirs.toughness)
        return theirs.harm(dealt) - ours.harm(taken)

    def fight(self, piece: Piece, posture: Posture, enemy: Piece) -> float:
        """The points gained, less those lost, if the unit strikes first."""
        return self._fight(piece.unit.name, posture, enemy.unit.name, enemy.posture)

    def charged_by(self, enemy: Piece, piece: Piece, posture: Posture) -> float:
        """What the enemy would gain by charging the unit."""
        return max(0, self._fight(enemy.unit.name, enemy.posture, piece.unit.name, posture))

    def attacks(
        self, piece: Piece, posture: Posture, shape: Footprint, *, moved: bool
    ) -> list[float]:
        """What the unit might gain from each enemy, standing here."""
        name, point, gains = piece.unit.name, (shape.x, shape.y), []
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
                bands = tuple(band(gun[0], apart - 0.5) for gun in piece.guns)
                other = enemy.unit.name
                gain = self._volley(name, posture, moved, bands, other, enemy.posture, cover)
            apart -= piece.spread
            if cover and charge and apart <= charge:
                gain += max(0, self.fight(piece, posture, enemy))
            elif self.turns_left > 1 and pace.charge and apart <= pace.move + pace.charge:
                gain += _LATER * max(0, self.fight(piece, Posture(None, "standing"), enemy))
            gains.append(gain)
        return gains

    def danger(self, piece: Piece, posture: Posture, shape: Footprint) -> float:
        """What the unit might lose, standing here."""
        name, point, loss = piece.unit.name, (shape.x, shape.y), 0.0
        for enemy in self.enemies:
            if enemy.unit.retreating or enemy.engaged:
                continue
            apart = dist(point, enemy.centre) - piece.spread
            if not piece.engaged:
                cover = self._views.cover(enemy.shape, shape)
                bands = tuple(band(gun[0], apart - enemy.speed / 2) for gun in enemy.guns)
                theirs = Posture(None, enemy.posture.stance)
                loss += self._volley(enemy.unit.name, theirs, False, bands, name, posture, cover)
            if not enemy.unit.suppressed and apart - enemy.spread <= self.pace(enemy).charge:
                loss += self.charged_by(enemy, piece, posture)
        return _CAUTION * min(loss, 2 * worth(piece.unit))
