"""What the buttons do, and what follows from moving a control."""

from collections.abc import Mapping
from secrets import randbelow
from typing import Any

from flashpoint_engine.wargame.roster import Roster

from ..shared.edition import Edition
from .inputs import FREE, SEEDS, WEAPON_SLOTS, UnitInputs, WeaponInputs, WoundsInputs
from .scene import scene_of, unit_of, weapon_in

_STATE = ("is_vehicle", "stance", "order", "cover", "moved", "suppressed")


def roll(inputs: WoundsInputs, edition: Edition, arguments: Mapping[str, Any]) -> WoundsInputs:
    return inputs.but(seed=randbelow(SEEDS))


def swap(inputs: WoundsInputs, edition: Edition, arguments: Mapping[str, Any]) -> WoundsInputs:
    """The target attacks back. A vehicle changes places with a squad by changing the mode."""
    mode, throw = inputs.mode, False
    if unit_of(inputs.attacker, edition.roster).is_vehicle:
        mode, throw = "vehicle", inputs.throws
    elif mode == "vehicle":
        mode = "shooting"
    place = "vehicle" if mode == "vehicle" else "target"
    swapped = {"attacker": getattr(inputs, inputs.target_path), place: inputs.attacker}
    # The units have not moved, so the other side shoots back over the same ground.
    distance = None if mode == "melee" else scene_of(inputs, edition.roster).distance
    return inputs.but(mode=mode, throw=throw, distance=distance, seed=None, **swapped)


def aim(inputs: WoundsInputs, edition: Edition, arguments: Mapping[str, Any]) -> WoundsInputs:
    """Choose the Armour to meet, and with it the kind of fire that reaches that side."""
    side, attacker = arguments.get("side"), inputs.attacker
    throw = side == "bottom"
    if not throw:
        attacker = attacker.but(weapon=attacker.weapon.but(indirect=side == "top"))
    return inputs.but(
        attacker=attacker,
        throw=throw,
        side=inputs.side if side in ("top", "bottom") else side,
        distance=inputs.distance if throw == inputs.throws else None,
        seed=None,
    )


def releases(inputs: WoundsInputs, before: Roster, after: Roster) -> dict[str, object]:
    """A unit that has gone, or no longer suits its place, gives way to the free sliders."""
    old, new = (
        {unit.name.casefold(): unit.kind == "vehicle" for unit in roster.units}
        for roster in (before, after)
    )
    fired = {w.name.casefold(): w.grenade for w in after.weapons if w.type != "close_combat"}
    changes: dict[str, object] = {}
    for role in ("attacker", "target", "vehicle"):
        given: UnitInputs = getattr(inputs, role)
        if old.get(given.unit.casefold()) != new.get(given.unit.casefold()):
            changes[f"{role}.unit"] = FREE
        for slot in (*WEAPON_SLOTS, "grenade"):
            name = getattr(given, slot).name
            if name and fired.get(name.casefold()) != (slot == "grenade"):
                changes[f"{role}.{slot}.name"] = None
    return changes


def settle(data: dict[str, Any], path: str, edition: Edition) -> None:
    if path not in ("chart", "seed"):
        data["seed"] = None
    match path.split("."):
        case ["mode" | "throw"]:
            # A rifle's distance is far beyond a grenade's reach.
            data["distance"] = None
        case ["attacker" | "target" | "vehicle" as role, "unit"]:
            kept = {name: data[role][name] for name in ("unit", *_STATE)}
            data[role] = UnitInputs().model_dump() | kept | {"is_vehicle": role == "vehicle"}
        case ["attacker", slot, "name"]:
            kept = {name: data["attacker"][slot][name] for name in ("name", "models")}
            data["attacker"][slot] = WeaponInputs().model_dump() | kept
        case ["attacker", slot, "effective_range" | "max_range" as latest]:
            weapon = WeaponInputs.read(data["attacker"][slot])
            if latest == "effective_range" and weapon.max_range is not None:
                reach = max(weapon.max_range, weapon.effective_range or 0)
                data["attacker"][slot]["max_range"] = reach
            if data["distance"] is None and slot in ("weapon", "grenade"):
                # The target stays where it was, and the range bands move past it.
                before = UnitInputs.read(data["attacker"] | {slot: weapon.but(**{latest: None})})
                held = weapon_in(unit_of(before, edition.roster), slot, edition.roster)
                data["distance"] = held.weapon.effective_range
        case [role, "moved" | "order" as latest] if role in ("attacker", "target"):
            given = UnitInputs.read(data[role])
            is_vehicle = unit_of(given, edition.roster).is_vehicle
            effects = edition.rules.wargame.order(given.order, vehicle=is_vehicle)
            if given.moved and not effects.may_move:
                data[role] |= {"order": None} if latest == "moved" else {"moved": False}
