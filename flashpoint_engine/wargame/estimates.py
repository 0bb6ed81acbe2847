"""Mean results of attacks that have yet to be lined up. Each is asked of the rules only once."""

from functools import lru_cache
from typing import NamedTuple

from flashpoint_engine.wargame.combat import fights
from flashpoint_engine.wargame.combat.blows import Blow, Wounding
from flashpoint_engine.wargame.combat.firing import Aim, aim, firing, harming, to_wound
from flashpoint_engine.wargame.combat.troops import FiringGroup, Hull, Soldier, Troop
from flashpoint_engine.wargame.combat.vehicles import wreck_chance
from flashpoint_engine.wargame.forces.profiles import Armour, Cover, Order, Side, Stance, Weapon

from .movement import Mover, charge_reach, move_reach
from .rules import WargameRules
from .traits.trait import named

_REMEMBERED = 4096
_MOST_BANDS = 16


class Posture(NamedTuple):
    """What a unit's owner chooses for it before it moves."""

    order: Order | None
    stance: Stance


AT_EASE = Posture(None, "standing")
DUG_IN = Posture(None, "prone")
"""How units are expected to trade fire in a later turn."""


class Mark(NamedTuple):
    """As much of a target as decides what one hit does. A vehicle has Armour for its `shield`."""

    shield: int | Armour
    posture: Posture
    suppressed: bool
    traits: tuple[str, ...] = ()


class Shot(NamedTuple):
    """One weapon as it would be fired."""

    weapon: Weapon
    accuracy: int
    distance: float
    posture: Posture
    moved: bool
    vehicle: bool
    traits: tuple[str, ...] = ()
    side: Side = "front"


class Strides(NamedTuple):
    move: float
    slowed: float
    charge: float


@lru_cache(_REMEMBERED)
def _group(shot: Shot) -> FiringGroup:
    return FiringGroup(
        weapon=shot.weapon,
        models=1,
        accuracy=shot.accuracy,
        distance=shot.distance,
        stance=shot.posture.stance,
        order=shot.posture.order,
        moved=shot.moved,
        vehicle=shot.vehicle,
        side=shot.side,
        traits=shot.traits,
    )


@lru_cache(_REMEMBERED)
def _mean(blow: Blow) -> float:
    return float(blow.mean)


@lru_cache(_REMEMBERED)
def _troop(mark: Mark, cover: Cover) -> Troop:
    assert isinstance(mark.shield, int)
    return Troop(
        soldiers=(Soldier(hit_points=1, defence=mark.shield, morale=0, traits=mark.traits),),
        cover=cover,
        stance=mark.posture.stance,
        order=mark.posture.order,
        suppressed=mark.suppressed,
    )


class Estimates:
    def __init__(self, rules: WargameRules) -> None:
        self.rules = rules
        remembered = lru_cache(_REMEMBERED)
        self._hits, self._wounds = remembered(self._mean_hits), remembered(self._wound_chance)
        self._wrecks, self._volleys = remembered(self._wreck_chance), remembered(self._mean_wounds)
        self._aims: dict[object, Aim] = {}
        self._harms: dict[object, Wounding] = {}
        self._bands = remembered(self._trait_bands)
        self.strides = remembered(self._strides)

    def fire(self, shot: Shot, mark: Mark, cover: Cover) -> float:
        """Mean wounds to infantry, or the chance of wrecking a vehicle."""
        if not isinstance(mark.shield, int):
            return self._wrecks(shot, mark.shield, mark.posture.order, cover, mark.traits)
        if shot.traits or mark.traits or shot.weapon.traits:
            return self._volleys(shot, mark, cover)
        # With no traits, hitting and wounding know nothing of each other, and less is asked.
        return self._hits(shot) * self._wounds(shot.weapon, mark, cover)

    def bands(self, weapon: Weapon, traits: tuple[str, ...]) -> tuple[float, ...]:
        """The distances past which a shot may change, nearest first, given both units' traits."""
        if traits or weapon.traits:
            return self._bands(weapon, traits)
        return weapon.effective_range, weapon.max_range

    def _trait_bands(self, weapon: Weapon, traits: tuple[str, ...]) -> tuple[float, ...]:
        near, far, within = {weapon.effective_range}, {weapon.max_range}, set()
        for trait in named(self.rules.traits, traits + weapon.traits):
            for effect in trait.effects:
                within.add(effect.when.within or 0)
                if effect.add and len(near) + len(far) < _MOST_BANDS:
                    near |= {each + effect.add.effective_range for each in near}
                    far |= {each + effect.add.max_range for each in far}
        return tuple(sorted(each for each in near | far | within if each <= max(far)))

    def _mean_hits(self, shot: Shot) -> float:
        return float(aim(self.rules, _group(shot)).mean_hits)

    def _wound_chance(self, weapon: Weapon, mark: Mark, cover: Cover) -> float:
        return float(to_wound(self.rules, weapon, _troop(mark, cover)).chance)

    def _mean_wounds(self, shot: Shot, mark: Mark, cover: Cover) -> float:
        """Few sets of effects ever act, so each half of the shot is worked out once for each."""
        group, troop = _group(shot), _troop(mark, cover)
        _, ours, theirs, *_ = firing(self.rules, group, troop)
        effects = tuple(tuple((e.trait, e.place) for e in side.effects) for side in (ours, theirs))
        if len(self._aims) + len(self._harms) > _REMEMBERED:
            self._aims, self._harms = {}, {}
        if not (aimed := self._aims.get(key := (shot, effects[0]))):
            aimed = self._aims[key] = aim(self.rules, group, troop)
        if not aimed.shots:
            return 0
        if not (harm := self._harms.get(other := (shot.weapon, mark, cover, effects))):
            harm = self._harms[other] = harming(self.rules, group, troop)
        return aimed.shots * _mean(Blow(aimed.hit, harm))

    def _wreck_chance(
        self, shot: Shot, armour: Armour, order: Order | None, cover: Cover, traits: tuple[str, ...]
    ) -> float:
        hull = Hull(armour=armour, weapons=1, cover=cover, order=order, traits=traits)
        return wreck_chance(self.rules, [_group(shot)], hull)

    def blows(self, strikers: Troop, struck: Troop) -> float:
        """Mean wounds in close combat, at full strength."""
        strikes = fights.set_up(self.rules, strikers, struck)
        return float(sum(each.count * each.mean for each in strikes))

    def _strides(
        self, speed: int, posture: Posture, vehicle: bool, traits: tuple[str, ...]
    ) -> Strides:
        mover = Mover(
            speed=speed, order=posture.order, stance=posture.stance, vehicle=vehicle, traits=traits
        )
        full, slowed = (move_reach(self.rules, mover, terrain=t).inches for t in (False, True))
        return Strides(full, slowed, charge_reach(self.rules, mover).inches)


estimates = lru_cache(8)(Estimates)
