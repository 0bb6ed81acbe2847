"""Units and weapons as files, and the template to start one from."""

import re
from collections.abc import Sequence
from typing import Any

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.files.grids import Grid, Row, write_csv
from flashpoint_engine.core.files.workbooks import write_workbook
from flashpoint_engine.core.model import quote

from ..roster import ARMOUR_FIELDS, FORMAT, INFANTRY_STATS, UnitProfile, WeaponProfile
from .columns import UNITS, WEAPONS, Table
from .values import SEPARATORS, TRAITS

FORMATS = ("csv", "xlsx", "toml")
_HULL = (*ARMOUR_FIELDS, "hull_length", "hull_width")
_SQUAD = ("least_models", "most_models", "extra_model_points", "leader")
_BONUSES = ("attack_bonus", "strikes_bonus")
_FIRING = ("shots", "damage", "effective_range", "max_range")
_FLAGS = ("grenade", "indirect", "ignores_long_range")
_UNUSED = {
    "squad": _HULL,
    "solo": _HULL + _SQUAD,
    "leader": _HULL + _SQUAD,
    "vehicle": INFANTRY_STATS + _SQUAD,
    "close_combat": _FIRING + _FLAGS,
}

Profile = UnitProfile | WeaponProfile


def fields_of(row: Profile) -> list[str]:
    """The fields that mean something for this kind of unit or type of weapon."""
    table, kind = (UNITS, row.kind) if isinstance(row, UnitProfile) else (WEAPONS, row.type)
    return [field for field in table.titles if field not in _UNUSED.get(kind, _BONUSES)]


def cell_text(value: object) -> str:
    """A field's value in words that read back as the same value."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return ("\n" if any(map(SEPARATORS.search, value)) else ", ").join(value)
    if isinstance(value, float):
        text = repr(value).removesuffix(".0")
        # Three decimal places could be taken for thousands.
        return f"{text}0" if re.search(r"\.\d{3}$", text) else text
    return "" if value is None else str(value)


def export_roster(
    units: Sequence[UnitProfile], weapons: Sequence[WeaponProfile], file_format: str
) -> bytes:
    if file_format == "toml":
        return _toml(units, weapons)
    grids = [Grid("Units", _rows(UNITS, units)), Grid("Weapons", _rows(WEAPONS, weapons))]
    if file_format == "xlsx":
        return write_workbook(grids)
    if file_format == "csv":
        second = [[], *grids[1].rows] if weapons else []
        return write_csv([_for_csv(row) for row in (*grids[0].rows, *second)])
    raise InvalidInputError(f"a roster is saved as csv, xlsx or toml, not {quote(file_format)}")


def _written(row: Profile) -> dict[str, Any]:
    defaults, used = type(row).model_fields, fields_of(row)
    table = UNITS if isinstance(row, UnitProfile) else WEAPONS
    values = {field: getattr(row, field) for field in table.titles}
    return {
        field: int(value) if isinstance(value, float) and value.is_integer() else value
        for field, value in values.items()
        if (
            field in used
            and value not in (None, "")
            and value is not False
            and (value or field not in TRAITS)
        )
        or (field not in used and value and value != defaults[field].default)
    }


def _rows(table: Table, profiles: Sequence[Profile]) -> list[Row]:
    rows = [_written(profile) for profile in profiles]
    fields = [
        f
        for f in table.titles
        if f not in ("sample", "faction_traits") or any(f in row for row in rows)
    ]
    body = [[_cell(row.get(field)) for field in fields] for row in rows]
    return [[table.titles[field] for field in fields], *body]


def _cell(value: object) -> object:
    return value if type(value) in (int, float) else cell_text(value)


def _for_csv(row: Row) -> Row:
    return [cell_text(cell) if isinstance(cell, float) else cell for cell in row]


def _toml(units: Sequence[UnitProfile], weapons: Sequence[WeaponProfile]) -> bytes:
    import tomlkit

    tables = {"units": list(map(_written, units)), "weapons": list(map(_written, weapons))}
    document = FORMAT.labelled({name: rows for name, rows in tables.items() if rows})
    return tomlkit.dumps(document).encode(errors="replace")


def template(file_format: str) -> bytes:
    """A squad, a vehicle and their weapons, to be typed over."""
    return export_roster(*template_rows(), file_format)


def template_rows() -> tuple[list[UnitProfile], list[WeaponProfile]]:
    stats = {"speed": 5, "hit_points": 1, "strikes": 1, "attack": 3, "defence": 3}
    squad = {
        "name": "Dune runners",
        **stats,
        **{"combat_skill": 3, "accuracy": 3, "morale": 7, "points": 8, "extra_model_points": 2},
        **{"least_models": 4, "most_models": 8, "weapons": ["Long rifle", "Trench knife"]},
    }
    vehicle = {
        **{"name": "Sand skiff", "kind": "vehicle", "speed": 10, "accuracy": 3, "points": 9},
        **dict(zip(ARMOUR_FIELDS, (7, 6, 5, 5, 4), strict=True)),
        "weapons": ["Rattler machine gun"],
    }
    rifle = WeaponProfile(name="Long rifle", shots=1, damage=5, effective_range=18, max_range=30)
    return [UnitProfile.read(row | {"faction": "Drifters"}) for row in (squad, vehicle)], [rifle]
