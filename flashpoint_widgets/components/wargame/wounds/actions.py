"""What the buttons do, and what follows from moving a control."""

from collections.abc import Mapping, Sequence
from secrets import randbelow
from typing import Any

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.edition import Edition
from flashpoint_engine.wargame.forces.renaming import RosterChange
from flashpoint_engine.wargame.forces.roster import Roster

from . import traits
from .inputs import FREE, SEEDS, WEAPON_SLOTS, UnitInputs, WeaponInputs, WoundsInputs
from .matchup import Carried, Unit, matchup_of, unit_of, weapon_in

_SLOTS = (*WEAPON_SLOTS, "grenade")
_STATE = ("is_vehicle", "stance", "order", "cover", "moved", "suppressed")


def roll(inputs: WoundsInputs, edition: Edition, arguments: Mapping[str, Any]) -> WoundsInputs:
    return inputs.but(seed=randbelow(SEEDS))


def swap(inputs: WoundsInputs, edition: Edition, arguments: Mapping[str, Any]) -> WoundsInputs:
    """The target attacks back. A vehicle changes places with a squad by changing the mode."""
    mode, throw = inputs.mode, inputs.throw
    if unit_of(inputs.attacker, edition.roster).is_vehicle:
        mode, throw = "vehicle", inputs.throws
    elif mode == "vehicle":
        mode = "shooting"
    place = "vehicle" if mode == "vehicle" else "target"
    swapped = {"attacker": getattr(inputs, inputs.target_path), place: inputs.attacker}
    # The units have not moved, so the other side shoots back over the same ground.
    distance = inputs.distance if mode == "melee" else matchup_of(inputs, edition.roster).distance
    return inputs.but(mode=mode, throw=throw, distance=distance, seed=None, **swapped)


def aim(inputs: WoundsInputs, edition: Edition, arguments: Mapping[str, Any]) -> WoundsInputs:
    """Choose where an attack on a vehicle comes from. The weapons stay as they are."""
    side = arguments.get("side")
    throw = side == "bottom"
    return inputs.but(throw=throw, side=inputs.side if throw else side, seed=None)


def with_roster(inputs: WoundsInputs, before: Roster, after: Roster) -> WoundsInputs:
    """Cards are followed to their new names. One that has gone leaves its numbers behind."""
    change = RosterChange(before, after)
    roles = ("attacker", "target", "vehicle")
    return inputs.but(**{role: _followed(getattr(inputs, role), change) for role in roles})


def _followed(given: UnitInputs, change: RosterChange) -> UnitInputs:
    before, after = change.before, change.after
    try:
        unit = unit_of(given, before)
        held = [weapon_in(unit, slot, before) for slot in _SLOTS]
    except InvalidInputError:
        return _renamed(given, change)
    if unit.card:
        name = change.name("units", given.unit)
        if name and (after.unit(name).kind == "vehicle") == unit.is_vehicle:
            given = given.but(unit=name)
        else:
            given = _without_card(unit, held)
    for each in held:
        slot: WeaponInputs = getattr(given, each.slot)
        if slot.name:
            name = change.name("weapons", slot.name)
            row = after.weapon(name) if name else None
            fits = row and row.type != "close_combat" and row.grenade == each.weapon.grenade
            numbers = each.weapon.model_dump(exclude={"grenade", "traits"}) | {"name": FREE}
            given = given.but(**{each.slot: slot.but(name=name) if fits else slot.but(**numbers)})
    return given


def _renamed(given: UnitInputs, change: RosterChange) -> UnitInputs:
    """For inputs that were saved under an older roster, whose cards are no longer at hand."""
    weapons = {
        slot: each.but(name=change.name("weapons", each.name) or each.name)
        for slot in _SLOTS
        if (each := getattr(given, slot)).name
    }
    return given.but(unit=change.name("units", given.unit) or given.unit, **weapons)


def _without_card(unit: Unit, held: Sequence[Carried]) -> UnitInputs:
    # A vehicle's card reads 0 for Hit Points, which no slider may.
    stats = unit.pick("accuracy", "weapon_count") if unit.is_vehicle else unit.stats
    weapons = {
        each.slot: getattr(unit.given, each.slot).but(name=each.weapon.name, models=each.models)
        for each in held
    }
    armour = dict(unit.armour)
    return unit.given.but(unit=FREE, is_vehicle=unit.is_vehicle, armour=armour, **stats, **weapons)


def settle(data: dict[str, Any], path: str, edition: Edition) -> None:
    """A new card brings its own numbers. Nothing else that the reader has set is rewritten."""
    if path not in ("chart", "seed"):
        data["seed"] = None
    match path.split("."):
        case ["attacker" | "target" | "vehicle" as role, "unit"]:
            kept = {name: data[role][name] for name in ("unit", *_STATE)}
            data[role] = UnitInputs().model_dump() | kept | {"is_vehicle": role == "vehicle"}
        case ["attacker" | "target" | "vehicle" as role, "traits", key]:
            traits.settle(data[role]["traits"], key, edition)
        case ["attacker", slot, "name"]:
            kept = {name: data["attacker"][slot][name] for name in ("name", "models")}
            data["attacker"][slot] = WeaponInputs().model_dump() | kept
        case ["attacker", slot, "effective_range" | "max_range" as latest]:
            if data["distance"] is None and slot in ("weapon", "grenade"):
                # The target stays where it was, and the range bands move past it.
                weapon = WeaponInputs.read(data["attacker"][slot])
                before = UnitInputs.read(data["attacker"] | {slot: weapon.but(**{latest: None})})
                held = weapon_in(unit_of(before, edition.roster), slot, edition.roster)
                data["distance"] = held.weapon.effective_range
