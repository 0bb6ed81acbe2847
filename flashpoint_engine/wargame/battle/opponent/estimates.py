"""Mean results of attacks that have yet to be lined up. Each is asked of the rules only once."""

from functools import lru_cache
from typing import NamedTuple

from flashpoint_engine.wargame.combat import fights
from flashpoint_engine.wargame.combat.firing import aim, to_wound
from flashpoint_engine.wargame.combat.troops import FiringGroup, Hull, Soldier, Troop
from flashpoint_engine.wargame.combat.vehicles import wreck_chance
from flashpoint_engine.wargame.forces.profiles import Armour, Cover, Order, Stance, Weapon

from ...movement import Mover, charge_reach, move_reach
from ...rules import WargameRules

_REMEMBERED = 2048


class Posture(NamedTuple):
    """What a unit's owner chooses for it before it moves."""

    order: Order | None
    stance: Stance


class Mark(NamedTuple):
    """As much of a target as decides what one hit does. A vehicle has Armour for its `shield`."""

    shield: int | Armour
    posture: Posture
    suppressed: bool


class Shot(NamedTuple):
    """One weapon as it would be fired."""

    weapon: Weapon
    accuracy: int
    distance: float
    posture: Posture
    moved: bool
    vehicle: bool

    @property
    def group(self) -> FiringGroup:
        return FiringGroup(
            weapon=self.weapon,
            models=1,
            accuracy=self.accuracy,
            distance=self.distance,
            stance=self.posture.stance,
            order=self.posture.order,
            moved=self.moved,
            vehicle=self.vehicle,
        )


class Strides(NamedTuple):
    move: float
    slowed: float
    charge: float


class Estimates:
    def __init__(self, rules: WargameRules) -> None:
        self.rules = rules
        remembered = lru_cache(_REMEMBERED)
        self._hits, self._wounds = remembered(self._mean_hits), remembered(self._wound_chance)
        self._wrecks = remembered(self._wreck_chance)
        self.blows, self.strides = remembered(self._blows), remembered(self._strides)

    def fire(self, shot: Shot, mark: Mark, cover: Cover) -> float:
        """Mean wounds to infantry, or the chance of wrecking a vehicle."""
        shield, posture, suppressed = mark
        if isinstance(shield, int):
            return self._hits(shot) * self._wounds(shot.weapon, shield, posture, suppressed, cover)
        return self._wrecks(shot, shield, posture.order, cover)

    def _mean_hits(self, shot: Shot) -> float:
        aimed = aim(self.rules, shot.group)
        return float(aimed.shots * aimed.hit.chance)

    def _wound_chance(
        self, weapon: Weapon, defence: int, posture: Posture, suppressed: bool, cover: Cover
    ) -> float:
        troop = Troop(
            soldiers=(Soldier(hit_points=1, defence=defence, morale=0),),
            cover=cover,
            stance=posture.stance,
            order=posture.order,
            suppressed=suppressed,
        )
        return float(to_wound(self.rules, weapon, troop).chance)

    def _wreck_chance(self, shot: Shot, armour: Armour, order: Order | None, cover: Cover) -> float:
        hull = Hull(armour=armour, weapons=1, cover=cover, order=order)
        return wreck_chance(self.rules, [shot.group], hull)

    def _blows(self, strikers: Troop, struck: Troop) -> float:
        """Mean wounds in close combat, at full strength."""
        strikes = fights.set_up(self.rules, strikers, struck)
        return float(sum(each.count * each.chance for each in strikes))

    def _strides(self, speed: int, posture: Posture, vehicle: bool) -> Strides:
        mover = Mover(speed=speed, order=posture.order, stance=posture.stance, vehicle=vehicle)
        full, slowed = (move_reach(self.rules, mover, terrain=t).inches for t in (False, True))
        return Strides(full, slowed, charge_reach(self.rules, mover).inches)


estimates = lru_cache(8)(Estimates)
