"""What the editor's cells and buttons do."""

from collections.abc import Mapping
from itertools import count
from typing import Any, Literal

from pydantic import Field

from flashpoint_engine.core.errors import InvalidInputError, located
from flashpoint_engine.core.model import Model, Whole, quote
from flashpoint_engine.core.words import counted, listed
from flashpoint_engine.edition import Edition
from flashpoint_engine.wargame.forces.renaming import noted
from flashpoint_engine.wargame.forces.roster import SAMPLE_ROSTER, Renaming, Roster, UnitProfile
from flashpoint_engine.wargame.forces.sheets import import_roster
from flashpoint_engine.wargame.forces.sheets.columns import UNITS, WEAPONS, Table
from flashpoint_engine.wargame.forces.sheets.values import LISTS, is_blank, read_value
from flashpoint_engine.wargame.forces.sheets.writing import Profile, fields_of
from flashpoint_engine.wargame.prices import pricer
from flashpoint_widgets.runtime.files import File

from .inputs import RosterInputs, Rows

TABLES = {"units": UNITS, "weapons": WEAPONS}
# The samples whose numbers a row starts with, when it is new or becomes another kind of thing.
_STARTS = {"units": "Grunt", "weapons": "Bejuin rifle"}
_PATTERNS = {"vehicle": "Firebird half-track", "close_combat": "Trench knife"}
_BOUNDS = (("least_models", "most_models"), ("effective_range", "max_range"))
_HELD = ("weapons", "upgrades")
_NAME_STEM = 66

Arguments = Mapping[str, Any]


class _Asked(Model):
    table: Literal["units", "weapons"]
    row: Whole = Field(0, ge=0)
    name: str = ""
    field: str = ""
    value: str | bool | tuple[str, ...] = ""

    def rows(self, inputs: RosterInputs) -> list[Profile]:
        return list(getattr(inputs.rows, self.table))

    def find(self, roster: Roster, name: str) -> Profile:
        return roster.unit(name) if self.table == "units" else roster.weapon(name)


def add(inputs: RosterInputs, _: Edition, arguments: Arguments) -> RosterInputs:
    """A new row, or with `name` a copy of a sample or of one of the reader's own."""
    asked, roster = _Asked.read(arguments), inputs.rows.roster
    if asked.name:
        row, stem = asked.find(roster, asked.name), f"{asked.name[:_NAME_STEM]} copy"
    else:
        row, stem = asked.find(SAMPLE_ROSTER, _STARTS[asked.table]), f"New {asked.table[:-1]}"
        if isinstance(row, UnitProfile):
            plain = {"faction": UnitProfile.model_fields["faction"].default, "flavour": ""}
            row = row.but(**plain, leader=None, weapons=row.weapons[:1])
    taken = {other.name.casefold() for other in getattr(roster, asked.table)}
    names = (stem if n == 1 else f"{stem} {n}" for n in count(1))
    row = row.but(name=next(n for n in names if n.casefold() not in taken), sample=False)
    rows = inputs.rows.but(**{asked.table: [*asked.rows(inputs), row]})
    return inputs.after(f"Added {row.name}.", rows)


def edit(inputs: RosterInputs, _: Edition, arguments: Arguments) -> RosterInputs:
    asked = _Asked.read(arguments)
    table, rows, field = TABLES[asked.table], asked.rows(inputs), asked.field
    if asked.row >= len(rows) or field not in table.titles:
        raise InvalidInputError("that cell is no longer there")
    old = rows[asked.row]
    with located(f"{old.name}, {table.title(field)}"):
        value = _typed(table, asked, inputs.rows.roster)
        new = rows[asked.row] = old.but(**_following(asked, old, value))
    if new == old:
        return inputs
    edited = inputs.rows.but(**{asked.table: rows})
    if field == "name":
        renaming = Renaming(table=asked.table, old=old.name, new=new.name)
        edited = _renamed(edited, old, new.name).but(renamed=noted(edited.renamed, renaming))
    return inputs.after(f"Changed {table.title(field)} for {new.name}.", edited)


def _typed(table: Table, asked: _Asked, roster: Roster) -> object:
    field, value = asked.field, asked.value
    weapons = {weapon.name.casefold(): weapon.name for weapon in roster.weapons}
    if field in ("leader", "flavour", *LISTS) and is_blank(field, value, weapons):
        return table.model.model_fields[field].default
    return read_value(table, field, [*value] if isinstance(value, tuple) else value, weapons)


def _following(asked: _Asked, old: Profile, value: Any) -> dict[str, Any]:
    """The change, and whatever must change with it for the row to make sense."""
    field, changes = asked.field, {asked.field: value, "sample": False}
    for low, high in _BOUNDS:
        if field == low:
            changes[high] = max(value, getattr(old, high))
        elif field == high:
            changes[low] = min(value, getattr(old, low))
    if field in ("grenade", "indirect") and value:
        changes = {"grenade": False, "indirect": False} | changes
    if field in ("kind", "type"):
        pattern = asked.find(SAMPLE_ROSTER, _PATTERNS.get(value, _STARTS[asked.table]))
        before, after = set(fields_of(old)), set(fields_of(old.model_copy(update=changes)))
        defaults = type(old).model_fields
        changes |= {f: getattr(pattern, f) for f in after - before - {"leader"}}
        changes |= {
            f: 0 if defaults[f].is_required() else defaults[f].default for f in before - after
        }
        if value == "vehicle" and isinstance(old, UnitProfile):
            changes |= {"weapons": getattr(pattern, "weapons", ()), "upgrades": ()}
    return changes


def _renamed(rows: Rows, old: Profile, name: str | None) -> Rows:
    """Units follow a weapon or a leader to its new name. With none, they go without it."""
    key = old.name.casefold()

    def follow(unit: UnitProfile) -> UnitProfile:
        if isinstance(old, UnitProfile):
            return unit.but(leader=name) if (unit.leader or "").casefold() == key else unit
        held = {f: [name if w.casefold() == key else w for w in getattr(unit, f)] for f in _HELD}
        return unit.but(**{field: [*filter(None, names)] for field, names in held.items()})

    return rows.but(units=[follow(unit) for unit in rows.units])


def delete(inputs: RosterInputs, _: Edition, arguments: Arguments) -> RosterInputs:
    asked = _Asked.read(arguments)
    old = next((row for row in asked.rows(inputs) if row.name == asked.name), None)
    if old is None:
        raise InvalidInputError(f"none of your {asked.table} is named {quote(asked.name)}")
    rows = kept = inputs.rows.but(**{asked.table: [r for r in asked.rows(inputs) if r != old]})
    # A sample of the same name takes its place again.
    if all(r.name.casefold() != old.name.casefold() for r in getattr(rows.base, asked.table)):
        rows = _renamed(kept, old, None)
    losers = [unit.name for unit in rows.units if unit not in kept.units]
    note = f", and took it from {listed(losers)}" if losers else ""
    return inputs.after(f"Deleted {old.name}{note}.", rows)


def accept_price(inputs: RosterInputs, edition: Edition, arguments: Arguments) -> RosterInputs:
    roster = inputs.rows.roster
    old = roster.unit(str(arguments.get("name")))
    fair = pricer(edition.rules.wargame).suggest(roster, old)
    new = old.but(points=fair.points, extra_model_points=fair.extra_model_points, sample=False)
    rows = inputs.rows.but(units=[new if unit == old else unit for unit in inputs.rows.units])
    return inputs.after(f"Priced {new.name} at {counted(new.points, 'point')}.", rows)


def clear(inputs: RosterInputs, _: Edition, arguments: Arguments) -> RosterInputs:
    return inputs.after("Deleted all your units and weapons.", Rows())


def undo(inputs: RosterInputs, _: Edition, arguments: Arguments) -> RosterInputs:
    if not inputs.changes:
        return inputs
    return RosterInputs(rows=inputs.changes[-1].before, changes=inputs.changes[:-1])


def upload(inputs: RosterInputs, edition: Edition, arguments: Arguments) -> RosterInputs:
    file, before = File.uploaded(arguments), inputs.rows.roster
    with located(f"Nothing was imported from {file.name}"):
        read = import_roster(file.content, file.name, before, edition.rules.wargame)
    replaced = sum(
        row.name.casefold() in {old.name.casefold() for old in getattr(before, table)}
        for table in TABLES
        for row in getattr(read, table)
    )
    words = (
        f"Imported {counted(len(read.units), 'unit')} and {counted(len(read.weapons), 'weapon')} "
        f"from {file.name}" + (f", replacing {replaced} of the same name." if replaced else ".")
    )
    defaults = [*map(str, read.defaults), *read.keywords(edition.traits)]
    return inputs.after(words, Rows.of(read.roster, inputs.rows.base), defaults, read.ignored)
