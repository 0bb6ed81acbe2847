"""A unit summed up for the opponent, and what one such unit can expect to do to another."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import lru_cache
from math import dist, hypot

from ....core.geometry import Point
from ...profiles import Cover, Order, Weapon
from ...sight_pieces import Footprint
from ...troops import FiringGroup, Troop, most_common
from ..state import State, Unit, stood
from .estimates import Estimates, Mark, Posture


def worth(unit: Unit) -> float:
    """What destroying the unit scores. Even a free unit is worth being rid of."""
    return max(unit.points, 1)


@dataclass(frozen=True, slots=True, eq=False)
class Piece:
    """A unit that has not changed keeps the same piece, so that sums on it can be remembered."""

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
        """Mean wounds in points. It levels off, since wounds past the last are wasted."""
        return worth(self.unit) * wounds / hypot(wounds, self.toughness)


@dataclass(frozen=True, slots=True)
class _Key:
    """Hashing a whole unit would cost more than summing it up again."""

    identity: int
    order: Order | None
    engaged: bool
    unit: Unit = field(compare=False)
    """Held here, so that its identity cannot pass to another."""


def piece_of(state: State, unit: Unit) -> Piece:
    return _piece(_Key(id(unit), state.order(unit.player), state.engaged(unit), unit))


@lru_cache(256)
def _piece(key: _Key) -> Piece:
    unit = key.unit
    centre, figures, posture = unit.centre, unit.figures, Posture(key.order, unit.stance)
    soldiers = tuple(f.soldier for f in figures if f.soldier)
    if soldiers:
        firsts = ((next((w for w in f.weapons if not w.grenade), None), f) for f in figures)
        guns = Counter((w, f.profile.accuracy) for w, f in firsts if w)
        mark = Mark(most_common(s.defence for s in soldiers), posture, unit.suppressed)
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
        troop=Troop(soldiers=soldiers) if soldiers else None,
        toughness=sum(soldier.left for soldier in soldiers) or 1,
        engaged=key.engaged,
    )


def volley(
    estimates: Estimates,
    sides: tuple[Piece, Posture, Piece, Posture],
    distance: float,
    cover: Cover | None,
    moved: bool = False,
) -> float:
    """The points that the first unit's fire costs the second. `cover` is None if it is hidden."""
    bands = tuple(
        None
        if distance > weapon.max_range or not (cover or weapon.indirect)
        else weapon.effective_range
        if distance <= weapon.effective_range
        else weapon.max_range
        for weapon, _, _ in sides[0].guns
    )
    return _volley(estimates, sides, bands, cover or "none", moved)


@lru_cache(2048)
def _volley(
    estimates: Estimates,
    sides: tuple[Piece, Posture, Piece, Posture],
    bands: tuple[float | None, ...],
    cover: Cover,
    moved: bool,
) -> float:
    (piece, posture, target, guard), wounds = sides, 0.0
    for (weapon, accuracy, models), distance in zip(piece.guns, bands, strict=True):
        if distance is not None:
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
            wounds += models * estimates.fire(group, target.mark._replace(posture=guard), cover)
    return target.harm(wounds)


@lru_cache(1024)
def fight(
    estimates: Estimates, ours: Piece, order: Order | None, theirs: Piece, guard: Order | None
) -> float:
    """The points that the first unit gains by striking first, less those that it loses."""
    if not (ours.troop and theirs.troop):
        return 0
    first, second = replace(ours.troop, order=order), replace(theirs.troop, order=guard)
    dealt, taken = estimates.blows(first, second), estimates.blows(second, first)
    if estimates.rules.return_strikes == "survivors":
        taken *= max(0, 1 - dealt / theirs.toughness)
    return theirs.harm(dealt) - ours.harm(taken)
