"""A unit summed up for the opponent, and the wounds that one can expect to deal another."""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import lru_cache
from math import dist
from typing import NamedTuple, get_args

from flashpoint_engine.core.geometry.shapes import Point, gap
from flashpoint_engine.wargame.combat.grenades import is_caught
from flashpoint_engine.wargame.combat.troops import Troop, most_common
from flashpoint_engine.wargame.forces.profiles import Armour, Cover, Order, Side, Weapon
from flashpoint_engine.wargame.sight.pieces import Base, Footprint

from ...estimates import Estimates, Mark, Posture, Shot
from ..state import State, Unit, stood


class Guns(NamedTuple):
    """The models of a unit that fire alike."""

    weapon: Weapon
    accuracy: int
    traits: tuple[str, ...]
    models: int


@dataclass(frozen=True, slots=True, eq=False)
class Build:
    """A unit apart from its place and posture. Equal builds are one object, for quick look-ups."""

    volleys: tuple[tuple[Guns, ...], ...]
    """Each that it could choose to fire."""
    troop: Troop | None
    shield: int | Armour
    """Its Defence, or a vehicle's Armour."""
    traits: tuple[str, ...]
    suppressed: bool
    toughness: int
    """Hit Points left. A vehicle has 1, as one wreck result ends it."""
    crowd: float
    """The share of its models that a blast in their midst would catch."""


_build = lru_cache(1024)(Build)


@dataclass(frozen=True, slots=True, eq=False)
class Piece:
    """A unit that has not changed keeps the same piece."""

    unit: Unit
    build: Build
    centre: Point
    shape: Footprint
    """One model, standing for all of them at the centre."""
    outline: Footprint
    """The whole unit as a target."""
    radius: float
    """From one model's centre to its edge: for a hull, its front."""
    spread: float
    """From the centre to a typical model's outer edge."""
    breadth: float
    """From the centre to the side."""
    speed: int
    posture: Posture
    engaged: bool


@dataclass(frozen=True, slots=True)
class _Key:
    """Hashing a whole unit would cost more than summing it up again."""

    estimates: Estimates
    identity: int
    order: Order | None
    engaged: bool
    lent: tuple[str, ...]
    unit: Unit = field(compare=False)
    """Held here, so that its identity cannot pass to another."""


def piece_of(estimates: Estimates, state: State, unit: Unit) -> Piece:
    order, engaged = state.order(unit.player), state.engaged(unit)
    return _piece(_Key(estimates, id(unit), order, engaged, state.lent(unit), unit))


@lru_cache(256)
def _piece(key: _Key) -> Piece:
    unit = key.unit
    centre, figures, at = unit.centre, unit.figures, unit.figures[0].at
    radius = at.radius if isinstance(at, Base) else at.length / 2
    spread = radius + sum(dist(f.point, centre) for f in figures) / len(figures)
    return Piece(
        unit=unit,
        build=_build_of(key),
        centre=centre,
        shape=at if unit.vehicle else stood(at, centre, 0),
        outline=at if unit.vehicle else Base(*centre, spread),
        breadth=spread if isinstance(at, Base) else at.width / 2,
        radius=radius,
        spread=spread,
        speed=min(f.profile.speed for f in figures),
        posture=Posture(key.order, unit.stance),
        engaged=key.engaged,
    )


def _build_of(key: _Key) -> Build:
    unit, figures = key.unit, key.unit.figures
    if unit.vehicle:
        traits, weapons = figures[0].traits + key.lent, Counter(unit.working.values())
        guns = [Guns(w, unit.profile.accuracy, traits, n) for w, n in weapons.items()]
        together = tuple(each for each in guns if not each.weapon.grenade)
        volleys = (together, *((each,) for each in guns if each.weapon.grenade))
        return _build(volleys, None, unit.profile.armour, traits, False, 1, 1)
    soldiers = tuple(f.soldier for f in figures if f.soldier)
    troop = Troop(soldiers=soldiers, lent=key.lent)
    counts, kinds = Counter(f.profile.name for f in figures), {f.profile.name: f for f in figures}

    def volley(chosen: Weapon) -> tuple[Guns, ...]:
        found = []
        for name, figure in kinds.items():
            others = (w for w in figure.weapons if not (w.grenade or chosen.grenade))
            if weapon := chosen if chosen in figure.weapons else next(others, None):
                traits = troop.bearer(figure.soldier).traits
                found.append(Guns(weapon, figure.profile.accuracy, traits, counts[name]))
        return tuple(found)

    carried = {weapon.name: weapon for figure in kinds.values() for weapon in figure.weapons}
    centre = unit.centre
    middle = min(figures, key=lambda f: dist(f.point, centre)).at
    caught = sum(is_caught(key.estimates.rules, gap(middle, f.at)) for f in figures)
    return _build(
        tuple(map(volley, carried.values())),
        troop,
        most_common(soldier.defence for soldier in soldiers),
        troop.bearer().traits,
        unit.suppressed,
        troop.hit_points_left,
        caught / len(figures),
    )


def share_lost(wounds: float, hit_points: float) -> float:
    """What mean wounds take from a unit. It levels off, since wounds past the last are wasted."""
    return float(wounds / (wounds**3 + hit_points**3) ** (1 / 3))


class Exchange:
    """What one build can do to another. `between` remembers it."""

    def __init__(self, estimates: Estimates, attacker: Build, target: Build) -> None:
        self.estimates, self.attacker, self.target = estimates, attacker, target
        guns = (each for volley in attacker.volleys for each in volley)
        bands = {b for g in guns for b in estimates.bands(g.weapon, g.traits + target.traits)}
        self.bands = sorted(bands)
        self.range = max(bands, default=-1)
        orders, vehicle = get_args(Order), not attacker.troop
        self._silent = {
            o for o in orders if not estimates.rules.order(o, vehicle=vehicle).may_shoot
        }
        self._known: dict[object, float] = {}

    def fire(
        self,
        posture: Posture,
        guard: Posture,
        distance: float,
        cover: Cover | None,
        moved: bool = False,
        side: Side = "front",
    ) -> float:
        """The best volley's mean wounds. `cover` is None if the target is hidden."""
        if distance > self.range or not self.bands or posture.order in self._silent:
            return 0
        # Every distance in a range band is alike, so its end stands for them all.
        key = posture, guard, self.bands[bisect_left(self.bands, distance)], cover, moved, side
        if (wounds := self._known.get(key)) is None:
            wounds = self._known[key] = max(self._fire(v, *key) for v in self.attacker.volleys)
        return wounds

    def _fire(
        self,
        volley: tuple[Guns, ...],
        posture: Posture,
        guard: Posture,
        distance: float,
        cover: Cover | None,
        moved: bool,
        side: Side,
    ) -> float:
        estimates, target, vehicle = self.estimates, self.target, not self.attacker.troop
        mark, wounds = Mark(target.shield, guard, target.suppressed, target.traits), 0.0
        for weapon, accuracy, traits, models in volley:
            bands = estimates.bands(weapon, traits + target.traits)
            if distance <= bands[-1] and (cover or weapon.indirect):
                band = bands[bisect_left(bands, distance)]
                shot = Shot(weapon, accuracy, band, posture, moved, vehicle, traits, side)
                wounds += models * estimates.fire(shot, mark, cover or "none")
        if wounds and target.troop and volley[0].weapon.grenade:
            each = target.toughness / len(target.troop.soldiers)
            return target.crowd * target.toughness * share_lost(wounds, each)
        return wounds

    def blows(self, order: Order | None, guard: Order | None, charge: int) -> float:
        """Mean wounds in close combat. `charge` is 1 if it charged, and -1 if it was charged."""
        ours, theirs, key = self.attacker.troop, self.target.troop, (order, guard, charge)
        if not (ours and theirs):
            return 0
        if (wounds := self._known.get(key)) is None:
            ours = replace(ours, order=order, charging=charge > 0)
            theirs = replace(theirs, order=guard, charging=charge < 0)
            wounds = self._known[key] = self.estimates.blows(ours, theirs)
        return wounds


between = lru_cache(2048)(Exchange)
