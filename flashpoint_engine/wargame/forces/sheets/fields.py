"""One record's cells as the fields of a profile, and what is assumed where they say nothing."""

import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from typing import Any

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.model import quote

from ..roster import ARMOUR_FIELDS, SQUAD_SIZE, STAT_NAMES, VEHICLE_STATS
from .columns import UNITS, WEAPONS, Table
from .records import Cell, Found, Record
from .values import KEYWORDS, LISTS, check_cell, is_blank, keywords_in, read_value, tidy

DEFAULT_WEAPON = "Bejuin rifle"
"""For a sheet that says nothing of weapons, so that its units can be tried at shooting."""
_PAIRS = {"models": ("least_models", "most_models"), "range": ("effective_range", "max_range")}
_LABELS = ("kind", "type")
_MELEE = ([("type", "close_combat")], "")

Fields = dict[str, Any]


def read_fields(
    found: Found, record: Record, weapons: Mapping[str, str]
) -> tuple[Fields, Fields] | None:
    """What the record gives, and what is assumed beyond the profile's own defaults.

    None if it has problems, which `found` then holds.
    """
    table, given, before = record.table, Fields(), len(found.problems)
    cells = [cell for cell in record.cells if not is_blank(cell.field, cell.value, weapons)]
    # A cell that stands for several fields gives way to, or must agree with, their own columns.
    cells.sort(key=lambda cell: (cell.field in table.shorthands, cell.field == "type"))
    for cell in cells:
        with found.checking(cell.place):
            for field, value in _read(found, table, cell, given, weapons):
                if field in LISTS:
                    given[field] = (*given.get(field, ()), *value)
                elif given.setdefault(field, value) != value:
                    raise InvalidInputError(f"disagrees with {table.title(field)}; give only one")
    given |= {field: () for field in LISTS if record.cell(field) and field not in given}
    assumed = _assumed(table, given)
    faulty = len(found.problems) > before
    filled = {cell.field for cell in cells}
    # What a row needs depends on these, so a fault in one would be told many times over.
    if faulty and filled & {*_LABELS, *table.shorthands, *ARMOUR_FIELDS} - given.keys():
        return None
    whole = True
    for field in _needed(table, assumed | given):
        if field not in given and field not in filled:
            whole = False
            cause = "is empty" if record.cell(field) else "is missing"
            reason = f"{cause}, and this {table.noun} needs it"
            told = f", {table.title(field)}: {reason}"
            if record.cell(field) or not any(p.endswith(told) for p in found.problems):
                found.complain(record.at(field), reason)
    if not faulty and table is UNITS and (assumed | given).get("kind", "squad") == "squad":
        _check_counts(found, record, given.get("weapons", ()))
    return (given, assumed) if whole and len(found.problems) == before else None


def _read(
    found: Found, table: Table, cell: Cell, given: Fields, weapons: Mapping[str, str]
) -> Iterator[tuple[str, Any]]:
    check_cell(cell.value)
    if cell.field in _LABELS:
        fields, unknown = keywords_in(table, cell.value)
        if unknown:
            _check_not_a_slip(table, unknown)
            found.ignored.append(f"{cell.place}: {quote(unknown)} is not understood")
        if len({field for field, _ in fields}) < len(fields):
            raise InvalidInputError(f"{quote(cell.value)} gives more than one {cell.field}")
        yield from fields
    elif cell.field.endswith("range") and keywords_in(WEAPONS, cell.value) == _MELEE:
        yield "type", "close_combat"
    else:
        for field, part in _spelt_out(cell, given).items():
            yield field, read_value(table, field, part, weapons)


def _check_not_a_slip(table: Table, label: str) -> None:
    if near := get_close_matches(label[:40].lower(), KEYWORDS[table], n=1, cutoff=0.85):
        raise InvalidInputError(f"{quote(label)} is not known; did you mean {near[0]!r}?")


def _spelt_out(cell: Cell, given: Fields) -> dict[str, object]:
    """Models as 5-10, Range as 12/24, or one Armour, which for infantry means Defence."""
    value = cell.value
    if cell.field == "armour":
        if given.get("kind") == "vehicle" or "hit_points" not in given:
            return {side: value for side in ARMOUR_FIELDS if side not in given}
        return {} if tidy(value) == "0" and "defence" in given else {"defence": value}
    if cell.field not in _PAIRS:
        return {cell.field: value}
    ends: list[object] = [value]
    if isinstance(value, str):
        ends = [*re.split(r"(?<=.)(?:[-–/]|to)", tidy(value), maxsplit=1)]
    if cell.field == "range" and len(ends) == 2 and re.fullmatch(r"0\D*", tidy(ends[0])):
        # 0-24 says how near the weapon can fire, and not that every shot is at long range.
        del ends[0]
    low, high = _PAIRS[cell.field]
    if len(ends) == 1 and (low in given) != (high in given):
        return {high if low in given else low: ends[0]}
    return {low: ends[0], high: ends[-1]}


def _assumed(table: Table, given: Fields) -> Fields:
    if table is WEAPONS:
        if given.get("attack_bonus") or given.get("strikes_bonus"):
            return {"type": "close_combat"}
        fired = "max_range" in given and given.get("type") != "close_combat"
        return {"effective_range": given["max_range"]} if fired else {}
    assumed: Fields = {"weapons": (DEFAULT_WEAPON,)}
    if any(given.get(side) for side in ARMOUR_FIELDS):
        assumed["kind"] = "vehicle"
    if "points" in given and (assumed | given).get("kind", "squad") == "squad":
        least = given.get("least_models") or given.get("most_models") or SQUAD_SIZE
        nearest = (2 * given["points"] + least) // (2 * least)
        assumed["extra_model_points"] = max(nearest, min(given["points"], 1))
    return assumed


def _needed(table: Table, row: Fields) -> tuple[str, ...]:
    if table is WEAPONS:
        fired = row.get("type") != "close_combat"
        return ("name", "shots", "damage", "max_range") if fired else ("name",)
    if row.get("kind") == "vehicle":
        return ("name", *VEHICLE_STATS, *ARMOUR_FIELDS)
    return ("name", *STAT_NAMES)


def _check_counts(found: Found, record: Record, carried: tuple[str, ...]) -> None:
    """In a squad, "5x Trench knife" most likely counts models, and would give each five knives."""
    written = " ".join(tidy(c.value) for c in record.cells if c.field == "weapons").casefold()
    for name in dict.fromkeys(carried):
        if carried.count(name) > max(written.count(name.casefold()), 1):
            reason = f"every model of a squad carries the same; write {quote(name)} with no number"
            found.complain(record.at("weapons"), reason)
