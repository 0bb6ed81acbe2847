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
    WargameRules,
    Weapon,
)
from flashpoint_engine.wargame.forces.roster import Roster, UnitProfile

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
    differences: dict[str, int]
    """What the card says for each stat or side of Armour that differs from it."""
    traits: tuple[str, ...] = ()
    blades: tuple[str, ...] = ()
    """The traits of its close combat weapons."""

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
    card: Weapon | None
    """Before the reader's changes, unless it is on free sliders."""


@dataclass(frozen=True)
class Matchup:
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

    @property
    def supposes_indirect(self) -> bool:
        """Whether direct fire is tried against a vehicle's top, which it could not really meet."""
        inputs = self.inputs
        from_above = inputs.mode == "vehicle" and inputs.side == "top" and not inputs.throws
        return from_above and not all(each.weapon.indirect for each in self.weapons)

    @property
    def fired(self) -> list[Weapon]:
        supposed = {"indirect": True} if self.supposes_indirect else {}
        return [each.weapon.but(**supposed) for each in self.weapons]

    def may_move(self, rules: WargameRules) -> bool:
        return rules.order(self.attacker.given.order, vehicle=self.attacker.is_vehicle).may_move

    def shooting(self, rules: WargameRules) -> Shooting:
        return Shooting.read(self._firing(rules, self._squad()))

    def suppression(self, rules: WargameRules) -> Suppression:
        return Suppression.read(self._firing(rules, self._squad()))

    def vehicle(self, rules: WargameRules) -> VehicleShooting:
        target = {
            "armour": self.target.armour,
            "side": "front" if self.inputs.side == "top" else self.inputs.side,
            "weapons": self.target.stats["weapon_count"],
            "traits": self.target.traits,
            **self.target.given.model_dump(include={"cover", "moved"}),
        }
        return VehicleShooting.read(self._firing(rules, target))

    def melee(self) -> Melee:
        stats = (*_DEFENCES, "strikes", "combat_skill", "attack")
        sides = {"attacker": self.attacker, "defender": self.target}
        return Melee.read(
            {
                role: unit.pick(*stats)
                | {"order": unit.given.order, "traits": unit.traits + unit.blades}
                for role, unit in sides.items()
            }
        )

    def _squad(self) -> dict[str, Any]:
        asked = {"cover", "stance", "order", "suppressed", "moved"}
        state = self.target.given.model_dump(include=asked) | {"traits": self.target.traits}
        return {**self.target.pick(*_DEFENCES), **state, "in_blast": self.in_blast}

    def _firing(self, rules: WargameRules, target: dict[str, Any]) -> dict[str, Any]:
        unit, pairs = self.attacker, zip(self.fired, self.weapons, strict=True)
        main, *extras = ({"weapon": weapon, "models": each.models} for weapon, each in pairs)
        shooter = {
            "models": main["models"],
            "accuracy": unit.stats["accuracy"],
            "stance": "standing" if unit.is_vehicle else unit.given.stance,
            "order": unit.given.order,
            "moved": unit.given.moved and self.may_move(rules),
            "vehicle": unit.is_vehicle,
            "traits": unit.traits,
        }
        return {
            "shooter": shooter,
            "weapon": main["weapon"],
            "extra_weapons": extras,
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
    printed, present = stats | dict(armour), stats | changes | dict(plated)
    differences = {s: v for s, v in printed.items() if card and s != "models" and v != present[s]}
    own, blades = ([card], roster.blades(card)) if card else ([], ())
    held = dict.fromkeys(roster.in_play(*own), True) | given.traits
    # One that the rules have since lost is passed over.
    traits = tuple(name for name, on in held.items() if on and roster.defines(name))
    sharp = _left_on(roster.in_play(*blades), given)
    return Unit(given, card, is_vehicle, stats | changes, plated, differences, traits, sharp)


def _left_on(traits: tuple[str, ...], given: UnitInputs) -> tuple[str, ...]:
    return tuple(name for name in traits if given.traits.get(name, True))


def weapon_in(unit: Unit, slot: str, roster: Roster) -> Carried:
    """The weapon in a slot: the one named there, or else the card's, or else a plain one."""
    given: WeaponInputs = getattr(unit.given, slot)
    thrown, main = slot == "grenade", slot in ("weapon", "grenade")
    listed = roster.ranged(unit.card) if unit.card else ()
    own = Counter(weapon for weapon in listed if weapon.grenade == thrown)
    place, plain = 0 if thrown else WEAPON_SLOTS.index(slot), _GRENADE if thrown else _GUN
    weapon, count = [*own.items()][place] if place < len(own) else (plain, 0)
    if given.name is not None:
        weapon = plain if given.name == FREE else roster.fired(roster.weapon(given.name))
    if weapon.grenade != thrown:
        raise InvalidInputError(f"{slot}: {weapon.name} is {'not ' * thrown}a grenade")

    card = weapon if weapon.name else None
    changes = given.model_dump(exclude={"name", "models"}, exclude_none=True)
    ranges = {"effective_range": weapon.effective_range, "max_range": weapon.max_range} | changes
    if ranges["max_range"] < ranges["effective_range"]:
        # The maximum limits the effective range, but a card's maximum gives way to the reader.
        pushed = "effective_range" if "max_range" in changes else "max_range"
        changes[pushed] = changes.get("max_range", ranges["effective_range"])
    mounted = count if unit.is_vehicle else 0
    if main:
        models = (given.models or max(mounted, 1)) if unit.is_vehicle else unit.stats["models"]
    else:
        models = mounted if given.models is None else given.models
    changes["traits"] = _left_on(weapon.traits, unit.given)
    return Carried(slot, weapon.but(**changes), models, weapon in own, card)


def matchup_of(inputs: WoundsInputs, roster: Roster) -> Matchup:
    attacker = unit_of(inputs.attacker, roster)
    target = unit_of(getattr(inputs, inputs.target_path), roster)
    if target.is_vehicle != (inputs.mode == "vehicle"):
        kind = "infantry" if target.is_vehicle else "a vehicle"
        raise InvalidInputError(f"{inputs.target_path}.unit: must be {kind}")
    slots = ("grenade",) if inputs.throws else WEAPON_SLOTS
    weapons = (weapon_in(attacker, slot, roster) for slot in slots)
    return Matchup(inputs, attacker, target, tuple(each for each in weapons if each.models))
