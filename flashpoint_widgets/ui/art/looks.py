"""Which silhouette suits a unit, from its kind, stats and weapons."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from flashpoint_engine.wargame.forces.profiles import Weapon
from flashpoint_engine.wargame.forces.roster import UnitProfile

Build = Literal["human", "gaunt", "stocky"]
Arms = Literal["rifle", "automatic", "heavy", "mortar", "blade", "shield", "claws"]
Chassis = Literal["half_track", "tank", "grav", "crawler"]


class Trooper(NamedTuple):
    build: Build
    arms: Arms
    solo: bool = False


class Machine(NamedTuple):
    chassis: Chassis
    armed: bool = True


Look = Trooper | Machine

_PEOPLES: dict[str, tuple[Build, Chassis]] = {
    "Phoenar": ("human", "half_track"),
    "Lomarda": ("gaunt", "grav"),
    "Mytorox": ("stocky", "crawler"),
}


def look_of(unit: UnitProfile, weapons: Sequence[Weapon]) -> Look:
    """`weapons` are its ranged ones. A unit of one of the book's factions looks like its people."""
    build, chassis = _PEOPLES.get(unit.faction) or (_build(unit), _chassis(unit))
    if unit.kind == "vehicle":
        return Machine(chassis, bool(weapons))
    return Trooper(build, _arms(unit, weapons), unit.kind == "solo")


def _build(unit: UnitProfile) -> Build:
    if unit.speed > 5:
        return "gaunt"
    return "stocky" if unit.defence > unit.speed + 1 else "human"


def _chassis(unit: UnitProfile) -> Chassis:
    if unit.speed > 7:
        return "grav"
    return "half_track" if unit.speed > 5 else "tank" if unit.speed > 3 else "crawler"


def _arms(unit: UnitProfile, weapons: Sequence[Weapon]) -> Arms:
    gun = next((each for each in weapons if not each.grenade and each.type != "pistol"), None)
    if gun is None:
        if unit.strikes > 3 and unit.kind != "solo":
            return "claws"
        return "blade" if any(each.type == "pistol" for each in weapons) else "shield"
    if gun.indirect:
        return "mortar"
    if gun.type == "heavy":
        return "heavy"
    return "automatic" if gun.shots > 1 else "rifle"
