"""The inputs with their cards filled in, and the questions that they put to the engine."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.wargame import (
    Armour,
    Melee,
    Shooting,
    Suppression,
    VehicleShooting,
    Weapon,
)
from flashpoint_engine.wargame.roster import Roster, UnitProfile

from .inputs import FREE, WEAPON_SLOTS, UnitInputs, WeaponInputs, WoundsInputs

# Where the free sliders start.
_STATS = {
    "models": 5,
    "accuracy": 3,
    "combat_skill": 3,
    "strikes": 2,
    "attack": 4,
    "defence": 4,
    "hit_points": 1,
    "morale": 7,
    "weapon_count": 2,
}
_ARMOUR = Armour(front=9, side=8, rear=6, top=6, bottom=5)
_GUN = Weapon(shots=2, damage=4, effective_range=12, max_range=24)
_GRENADE = Weapon(shots=1, damage=4, effective_range=4, max_range=8, grenade=True)
_DEFENCES = ("models", "hit_points", "defence", "morale")


@dataclass(frozen=True)
class Unit:
    given: UnitInputs
    card: UnitProfile | None
    is_vehicle: bool
    stats: dict[str, int]
    armour: Armour
    changed: bool
    """Whether a stat differs from the card's."""

    def pick(self, *stats: str) -> dict[str, int]:
        return {stat: self.stats[stat] for stat in stats}


@dataclass(frozen=True)
class Carried:
    """A weapon in the volley. `slot` is its place in the unit's inputs."""

    slot: str
    weapon: Weapon
    models: int
    own: bool
    """Whether the unit's card lists it."""


@dataclass(frozen=True)
class Scene:
    inputs: WoundsInputs
    attacker: Unit
    target: Unit
    weapons: tuple[Carried, ...]

    @property
    def distance(self) -> float:
        given = self.inputs.distance
        return self.weapons[0].weapon.effective_range if given is None else given

    @property
    def in_blast(self) -> int:
        return min(self.inputs.in_blast, self.target.stats["models"]) if self.inputs.throws else 1

    def shooting(self) -> Shooting:
        return Shooting.read(self._firing(self._squad()))

    def suppression(self) -> Suppression:
        return Suppression.read(self._firing(self._squad()))

    def vehicle(self) -> VehicleShooting:
        target = {
            "armour": self.target.armour,
            "side": self.inputs.side,
            "weapons": self.target.stats["weapon_count"],
            "cover": self.target.given.cover,
        }
        return VehicleShooting.read(self._firing(target))

    def melee(self) -> Melee:
        stats = (*_DEFENCES, "strikes", "combat_skill", "attack")
        sides = {"attacker": self.attacker, "defender": self.target}
        return Melee.read(
            {role: {**unit.pick(*stats), "order": unit.given.order} for role, unit in sides.items()}
        )

    def _squad(self) -> dict[str, Any]:
        state = self.target.given.model_dump(include={"cover", "stance", "order", "suppressed"})
        return {**self.target.pick(*_DEFENCES), **state, "in_blast": self.in_blast}

    def _firing(self, target: dict[str, Any]) -> dict[str, Any]:
        unit, (main, *extras) = self.attacker, self.weapons
        shooter = {
            "models": main.models,
            "accuracy": unit.stats["accuracy"],
            "stance": "standing" if unit.is_vehicle else unit.given.stance,
            "order": unit.given.order,
            "moved": unit.given.moved,
            "vehicle": unit.is_vehicle,
        }
        return {
            "shooter": shooter,
            "weapon": main.weapon,
            "extra_weapons": [{"weapon": e.weapon, "models": e.models} for e in extras],
            "distance": self.distance,
            "target": target,
        }


def unit_of(given: UnitInputs, roster: Roster) -> Unit:
    card = roster.unit(given.unit) if given.unit != FREE else None
    is_vehicle = card.kind == "vehicle" if card else given.is_vehicle
    stats, armour = dict(_STATS), _ARMOUR
    if card:
        stats = {stat: getattr(card, stat, 0) for stat in stats}
        stats["models"], stats["weapon_count"] = card.least_models, len(card.weapons)
        stats["attack"], stats["strikes"] = roster.attack(card), roster.strikes(card)
        armour = card.armour if is_vehicle else armour
    changes = given.model_dump(include=set(stats), exclude_none=True)
    plated = armour.but(**given.armour.model_dump(exclude_none=True))
    changed = plated != armour or any(stats[s] != v for s, v in changes.items() if s != "models")
    return Unit(given, card, is_vehicle, stats | changes, plated, changed)


def weapon_in(unit: Unit, slot: str, roster: Roster) -> Carried:
    """The weapon in a slot: the one named there, or else the card's, or else a plain one."""
    given: WeaponInputs = getattr(unit.given, slot)
    thrown, main = slot == "grenade", slot in ("weapon", "grenade")
    listed = roster.ranged(unit.card) if unit.card else ()
    own = Counter(weapon for weapon in listed if weapon.grenade == thrown)
    place, plain = 0 if thrown else WEAPON_SLOTS.index(slot), _GRENADE if thrown else _GUN
    weapon, count = [*own.items()][place] if place < len(own) else (plain, 0)
    if given.name is not None:
        weapon = plain if given.name == FREE else roster.weapon(given.name).ranged()
    if weapon.grenade != thrown:
        raise InvalidInputError(f"{slot}: {weapon.name} is {'not ' * thrown}a grenade")

    changes = given.model_dump(exclude={"name", "models"}, exclude_none=True)
    ranges = {"effective_range": weapon.effective_range, "max_range": weapon.max_range} | changes
    if ranges["max_range"] < ranges["effective_range"]:
        # The range that was set pushes the one that was not.
        pushed = "effective_range" if "max_range" in changes else "max_range"
        changes[pushed] = changes.get("max_range", ranges["effective_range"])
    mounted = count if unit.is_vehicle else 0
    if main:
        models = max(mounted, 1) if unit.is_vehicle else unit.stats["models"]
    else:
        models = mounted if given.models is None else given.models
    return Carried(slot, weapon.but(**changes), models, weapon in own)


def scene_of(inputs: WoundsInputs, roster: Roster) -> Scene:
    attacker = unit_of(inputs.attacker, roster)
    target = unit_of(getattr(inputs, inputs.target_path), roster)
    if target.is_vehicle != (inputs.mode == "vehicle"):
        kind = "infantry" if target.is_vehicle else "a vehicle"
        raise InvalidInputError(f"{inputs.target_path}.unit: must be {kind}")
    slots = ("grenade",) if inputs.throws else WEAPON_SLOTS
    weapons = (weapon_in(attacker, slot, roster) for slot in slots)
    return Scene(inputs, attacker, target, tuple(each for each in weapons if each.models))
