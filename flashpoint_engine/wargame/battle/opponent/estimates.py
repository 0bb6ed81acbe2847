"""Mean results of attacks that have yet to be lined up. Each is asked of the rules only once."""

from functools import cache, lru_cache
from typing import NamedTuple

from ... import fights
from ...firing import aim, to_wound
from ...movement import Mover, charge_reach, move_reach
from ...profiles import Armour, Cover, Order, Stance
from ...rules import WargameRules
from ...troops import FiringGroup, Hull, Soldier, Troop
from ...vehicles import wreck_chance

_REMEMBERED = 4096


class Posture(NamedTuple):
    """What a unit's owner chooses for it before it moves."""

    order: Order | None
    stance: Stance


class Mark(NamedTuple):
    """As much of a target as decides what one hit does. A vehicle has Armour for its `shield`."""

    shield: int | Armour
    posture: Posture
    suppressed: bool


class Strides(NamedTuple):
    move: float
    slowed: float
    charge: float


class Estimates:
    def __init__(self, rules: WargameRules) -> None:
        self.rules = rules
        self.fire = lru_cache(_REMEMBERED)(self._fire)
        self.blows = lru_cache(_REMEMBERED // 8)(self._blows)
        self.strides = cache(self._strides)

    def _fire(self, group: FiringGroup, mark: Mark, cover: Cover) -> float:
        """Mean wounds to infantry, or the chance of wrecking a vehicle."""
        order, stance = mark.posture
        if isinstance(mark.shield, Armour):
            hull = Hull(armour=mark.shield, weapons=1, cover=cover, order=order)
            return wreck_chance(self.rules, [group], hull)
        troop = Troop(
            soldiers=(Soldier(hit_points=1, defence=mark.shield, morale=0),),
            cover=cover,
            stance=stance,
            order=order,
            suppressed=mark.suppressed,
        )
        shots = aim(self.rules, group)
        wounds = to_wound(self.rules, group.weapon, troop).chance
        return float(shots.shots * shots.hit.chance * wounds)

    def _blows(self, strikers: Troop, struck: Troop) -> float:
        """Mean wounds in close combat, at full strength."""
        strikes = fights.set_up(self.rules, strikers, struck)
        return float(sum(each.count * each.chance for each in strikes))

    def _strides(self, speed: int, posture: Posture, vehicle: bool) -> Strides:
        mover = Mover(speed=speed, order=posture.order, stance=posture.stance, vehicle=vehicle)
        full, slowed = (move_reach(self.rules, mover, terrain=t).inches for t in (False, True))
        return Strides(full, slowed, charge_reach(self.rules, mover).inches)


estimates = lru_cache(8)(Estimates)
