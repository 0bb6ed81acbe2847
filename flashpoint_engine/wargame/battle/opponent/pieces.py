"""A unit summed up for the opponent, and what one such unit can expect to do to another."""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import lru_cache
from math import dist, hypot

from flashpoint_engine.core.geometry.shapes import Point
from flashpoint_engine.wargame.combat.troops import Troop, most_common
from flashpoint_engine.wargame.forces.profiles import Armour, Cover, Order, Weapon
from flashpoint_engine.wargame.sight.pieces import Base, Footprint

from ..state import State, Unit, stood
from .estimates import Estimates, Mark, Posture, Shot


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
    radius: float
    """From one model's centre to its edge: for a hull, its nearest."""
    spread: float
    """From the centre to a typical model's outer edge."""
    speed: int
    guns: tuple[tuple[Weapon, int, tuple[str, ...], int], ...]
    """Each weapon that fires in a volley, with its bearers' Accuracy, traits and number."""
    posture: Posture
    shield: int | Armour
    """Its Defence, or a vehicle's Armour."""
    troop: Troop | None
    toughness: int
    """Hit Points left. A vehicle has 1, as one wreck result ends it."""
    engaged: bool
    traits: tuple[str, ...]

    def harm(self, wounds: float) -> float:
        """Mean wounds in points. It levels off, since wounds past the last are wasted."""
        return worth(self.unit) * wounds / hypot(wounds, self.toughness)


@dataclass(frozen=True, slots=True)
class _Key:
    """Hashing a whole unit would cost more than summing it up again."""

    identity: int
    order: Order | None
    engaged: bool
    lent: tuple[str, ...]
    unit: Unit = field(compare=False)
    """Held here, so that its identity cannot pass to another."""


def piece_of(state: State, unit: Unit) -> Piece:
    return _piece(
        _Key(id(unit), state.order(unit.player), state.engaged(unit), state.lent(unit), unit)
    )


@lru_cache(256)
def _piece(key: _Key) -> Piece:
    unit = key.unit
    centre, figures, posture = unit.centre, unit.figures, Posture(key.order, unit.stance)
    soldiers = tuple(f.soldier for f in figures if f.soldier)
    troop = Troop(soldiers=soldiers, stance=unit.stance, lent=key.lent) if soldiers else None
    if troop:
        traits = troop.bearer().traits
        own = {f.profile.name: f.soldier for f in figures}
        borne = {name: troop.bearer(soldier).traits for name, soldier in own.items()}
        firsts = ((next((w for w in f.weapons if not w.grenade), None), f.profile) for f in figures)
        guns = Counter((w, model.accuracy, borne[model.name]) for w, model in firsts if w)
    else:
        traits = figures[0].traits + key.lent
        guns = Counter((w, unit.profile.accuracy, traits) for w in unit.working.values())
    at = figures[0].at
    radius = at.radius if isinstance(at, Base) else min(at.length, at.width) / 2
    return Piece(
        unit=unit,
        centre=centre,
        shape=stood(at, centre, None if unit.vehicle else 0),
        radius=radius,
        spread=radius + sum(dist(f.point, centre) for f in figures) / len(figures),
        speed=min(f.profile.speed for f in figures),
        guns=tuple((*gun, count) for gun, count in guns.items()),
        posture=posture,
        shield=most_common(s.defence for s in soldiers) if soldiers else unit.profile.armour,
        troop=troop,
        toughness=sum(soldier.left for soldier in soldiers) or 1,
        engaged=key.engaged,
        traits=traits,
    )


def volley(
    estimates: Estimates,
    sides: tuple[Piece, Posture, Piece, Posture],
    distance: float,
    cover: Cover | None,
    moved: bool = False,
) -> float:
    """The points that the first unit's fire costs the second. `cover` is None if it is hidden."""
    (piece, posture, target, guard), wounds = sides, 0.0
    mark = Mark(target.shield, guard, target.unit.suppressed, target.traits)
    for weapon, accuracy, traits, models in piece.guns:
        bands = estimates.bands(weapon, traits + target.traits)
        if distance <= bands[-1] and (cover or weapon.indirect):
            # Every distance in a range band is alike, so its end stands for them all.
            band = bands[bisect_left(bands, distance)]
            shot = Shot(weapon, accuracy, band, posture, moved, not piece.troop, traits)
            wounds += models * estimates.fire(shot, mark, cover or "none")
    return target.harm(wounds)


@lru_cache(1024)
def fight(
    estimates: Estimates, ours: Piece, order: Order | None, theirs: Piece, guard: Order | None
) -> float:
    """The points that the first unit gains by striking first, less those that it loses."""
    if not (ours.troop and theirs.troop):
        return 0
    first, second = (
        replace(ours.troop, order=order, charging=not ours.engaged),
        replace(theirs.troop, order=guard),
    )
    dealt, taken = estimates.blows(first, second), estimates.blows(second, first)
    if estimates.rules.return_strikes == "survivors":
        taken *= max(0, 1 - dealt / theirs.toughness)
    return theirs.harm(dealt) - ours.harm(taken)
