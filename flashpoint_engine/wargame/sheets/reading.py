"""A file's records as profiles, all or nothing, with an account of what was assumed."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from ...core.errors import InvalidInputError, located
from ...core.files import decode, parse_toml, read_bytes, within_limit
from ...core.grids import read_csv
from ...core.model import quote
from ...core.words import listed
from ...core.workbooks import is_workbook, read_workbook
from ..own_units import with_rows, without_samples
from ..roster import (
    ARMOUR_FIELDS,
    SAMPLE_ROSTER,
    STAT_NAMES,
    VEHICLE_STATS,
    Roster,
    UnitProfile,
    WeaponProfile,
)
from .columns import UNITS, WEAPONS, Table
from .records import Found, Record, headings_in, in_grids, in_toml
from .values import LISTS, is_blank, known_name, read_value, tidy
from .writing import cell_text, fields_of

DEFAULT_WEAPON = "Bejuin rifle"
"""For a sheet that says nothing of weapons, so that its units can be tried at shooting."""
_PAIRS = {"models": ("least_models", "most_models"), "range": ("effective_range", "max_range")}
# Leaving these out says that there is none, so nothing has been assumed.
_OPTIONAL = {"leader", "upgrades", "flavour", "sample", "grenade", "indirect", "ignores_long_range"}
_NAMES_SHOWN = 3

_Profile = TypeVar("_Profile", UnitProfile, WeaponProfile)


@dataclass(frozen=True)
class Default:
    """A value that some rows did not give."""

    table: Table
    field: str
    value: object
    names: tuple[str, ...]

    def __str__(self) -> str:
        names = list(self.names)
        if len(names) > _NAMES_SHOWN + 1:
            names[_NAMES_SHOWN:] = [f"{len(names) - _NAMES_SHOWN} more"]
        return f"{self.table.title(self.field)}: {cell_text(self.value)}, for {listed(names)}"


@dataclass(frozen=True)
class Imported:
    units: tuple[UnitProfile, ...]
    weapons: tuple[WeaponProfile, ...]
    roster: Roster
    """The file's rows together with those that it was read beside."""
    defaults: tuple[Default, ...]
    ignored: tuple[str, ...]


def load_roster(path: str | Path) -> Roster:
    """The units and weapons in a CSV, XLSX or TOML file, with any samples that they name."""
    return without_samples(import_file(path).roster)


def import_file(path: str | Path) -> Imported:
    with located(path):
        return import_roster(read_bytes(path), str(path))


def import_roster(data: bytes, filename: str = "", beside: Roster = SAMPLE_ROSTER) -> Imported:
    """Rows may name the weapons and leaders of `beside`, and replace its rows of the same name."""
    found = _records(within_limit(data), filename)
    if not found.records:
        raise InvalidInputError("the file has no units and no weapons")
    defaults: dict[tuple[Table, str, object], list[str]] = {}

    def profiles(
        table: Table, model: type[_Profile], known: Mapping[str, str]
    ) -> tuple[_Profile, ...]:
        read: dict[str, tuple[Record, _Profile]] = {}
        for record in found.of(table):
            given, assumed = _fields(record, known)
            profile = _profile(model, record, assumed | given)
            if (key := profile.name.casefold()) in read:
                raise InvalidInputError(
                    f"{record.at('name')}: {quote(profile.name)} is also the name of "
                    f"{read[key][0].place}"
                )
            read[key] = record, profile
            for field in fields_of(profile):
                if field not in given and field not in _OPTIONAL:
                    value = getattr(profile, field)
                    defaults.setdefault((table, field, value), []).append(profile.name)
        return tuple(profile for _, profile in read.values())

    weapons = profiles(WEAPONS, WeaponProfile, {})
    names = {weapon.name.casefold(): weapon.name for weapon in (*beside.weapons, *weapons)}
    units = profiles(UNITS, UnitProfile, names)
    _check_together(found.of(UNITS), units, weapons, beside)
    return Imported(
        units,
        weapons,
        with_rows(units, weapons, beside),
        tuple(Default(*key, tuple(names)) for key, names in defaults.items()),
        tuple(dict.fromkeys(found.ignored)),
    )


def _profile(model: type[_Profile], record: Record, fields: Mapping[str, Any]) -> _Profile:
    try:
        return model.read(fields)
    except InvalidInputError as error:
        # Cells that are each allowed contradict one another. Point to the first that is named.
        words = re.findall(r"\w+", str(error).removeprefix(fields["name"]))
        field = next((word for word in words if word in record.cells), None)
        raise InvalidInputError(f"{record.at(field) if field else record.place}: {error}") from None


def _records(data: bytes, filename: str) -> Found:
    if is_workbook(data):
        return in_grids(read_workbook(data))
    text = decode(data)
    if filename.lower().endswith(".toml") or re.search(r"(?im)^\[\[(unit|weapon)s?\]\]$", text):
        return in_toml(parse_toml(text))
    return in_grids([read_csv(text, headings_in)])


def _fields(record: Record, weapons: Mapping[str, str]) -> tuple[dict[str, Any], dict[str, Any]]:
    """What the record gives, and what is assumed beyond the profile's own defaults."""
    table, given = record.table, dict[str, Any]()
    cells = {
        field: cell for field, cell in record.cells.items() if not is_blank(field, cell, weapons)
    }
    for field, cell in cells.items():
        if field in table.titles:
            with located(record.at(field)):
                given[field] = read_value(table, field, cell, weapons)
    for field in cells.keys() & table.shorthands.keys():
        with located(record.at(field)):
            for part, cell in _spelt_out(field, cells[field], given).items():
                value = read_value(table, part, cell, weapons)
                if given.setdefault(part, value) != value:
                    raise InvalidInputError(f"disagrees with {table.title(part)}; give only one")
    given |= {field: () for field in LISTS if field in record.cells and field not in given}

    assumed: dict[str, Any] = {}
    if table is UNITS:
        assumed["weapons"] = (DEFAULT_WEAPON,)
        if any(given.get(side) for side in ARMOUR_FIELDS):
            assumed["kind"] = "vehicle"
    elif given.get("attack_bonus") or given.get("strikes_bonus"):
        assumed["type"] = "close_combat"
    elif "max_range" in given and given.get("type") != "close_combat":
        assumed["effective_range"] = given["max_range"]
    for field in _needed(table, assumed | given):
        if field not in given:
            cause = "is empty" if field in record.cells else "is missing"
            hint = "; if the row is a note, start it with #" if [*cells] == ["name"] else ""
            raise InvalidInputError(
                f"{record.at(field)}: {cause}, and this {table.noun} needs it{hint}"
            )
    return given, assumed


def _needed(table: Table, row: Mapping[str, Any]) -> tuple[str, ...]:
    if table is WEAPONS:
        fired = row.get("type") != "close_combat"
        return ("name", "shots", "damage", "max_range") if fired else ("name",)
    if row.get("kind") == "vehicle":
        return ("name", *VEHICLE_STATS, *ARMOUR_FIELDS)
    return ("name", *STAT_NAMES)


def _spelt_out(field: str, cell: object, given: Mapping[str, Any]) -> dict[str, object]:
    """Models as 5-10, Range as 12/24, or one Armour, which for infantry means Defence."""
    if field == "armour":
        if given.get("kind") == "vehicle" or "hit_points" not in given:
            return {side: cell for side in ARMOUR_FIELDS if side not in given}
        return {} if tidy(cell) == "0" and "defence" in given else {"defence": cell}
    ends: list[object] = [cell]
    if isinstance(cell, str):
        ends = [*re.split(r"(?<=.)(?:[-–/]|to)", tidy(cell), maxsplit=1)]
    low, high = _PAIRS[field]
    if len(ends) == 1 and (low in given) != (high in given):
        return {high if low in given else low: cell}
    return {low: ends[0], high: ends[-1]}


def _check_together(
    records: list[Record],
    units: tuple[UnitProfile, ...],
    weapons: tuple[WeaponProfile, ...],
    beside: Roster,
) -> None:
    """Find what the roster would refuse, while each unit's row is still known."""
    # The first of a name is the one that is found, so the file's rows come first.
    draft = Roster.model_construct(units=units + beside.units, weapons=weapons + beside.weapons)
    leaders = {u.name.casefold(): u.name for u in draft.units if u.kind == "leader"}
    for record, unit in zip(records, units, strict=True):
        if unit.leader:
            with located(record.at("leader")):
                known_name(unit.leader, leaders, "leader")
        with located(record.at("weapons")):
            draft.check(unit)
