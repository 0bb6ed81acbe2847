"""A file's records as profiles, all or nothing, with an account of what was assumed."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from flashpoint_engine.core.errors import InvalidInputError, located
from flashpoint_engine.core.files.grids import read_csv
from flashpoint_engine.core.files.reading import decode, parse_toml, read_bytes, within_limit
from flashpoint_engine.core.files.workbooks import is_workbook, read_workbook
from flashpoint_engine.core.model import on_screen, quote
from flashpoint_engine.core.words import listed
from flashpoint_engine.wargame.kept_samples import kept_samples

from ...prices import pricer
from ...rules import WargameRules
from ...traits.trait import Trait, undefined
from ..own_units import with_rows, without_samples
from ..profiles import LONGEST_NAME
from ..roster import SAMPLE_ROSTER, Roster, UnitProfile, WeaponProfile
from .columns import UNITS, WEAPONS, Table
from .fields import Fields, read_fields
from .headers import headings_in
from .records import Found, Record, in_grids, in_toml
from .values import known_name
from .writing import cell_text, fields_of

# Leaving these out says that there is none, so nothing has been assumed.
_OPTIONAL = {
    "traits",
    "faction_traits",
    "leader",
    "upgrades",
    "flavour",
    "sample",
    "grenade",
    "indirect",
    "ignores_long_range",
}
_NAMES_SHOWN = 3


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
        note = " (the suggested price)" * (self.table is UNITS and self.field == "points")
        return f"{self.table.title(self.field)}: {cell_text(self.value)}{note}, for {listed(names)}"


@dataclass(frozen=True)
class Imported:
    units: tuple[UnitProfile, ...]
    weapons: tuple[WeaponProfile, ...]
    roster: Roster
    """The file's rows together with those that it was read beside."""
    defaults: tuple[Default, ...]
    ignored: tuple[str, ...]

    def keywords(self, traits: Sequence[Trait]) -> list[str]:
        """A line that lists the file's names of traits that `traits` lacks, if it has any."""
        rows = Roster.model_construct(units=self.units, weapons=self.weapons)
        names = [trait.name for trait in undefined(traits, rows.trait_names)]
        return [f"Traits with no effects until you define them: {listed(names)}"] if names else []


@dataclass
class _Row:
    record: Record
    given: Fields
    profile: Any

    def assume(self, field: str, value: object) -> None:
        """Change the profile. The value is then listed as one that the row did not give."""
        if getattr(self.profile, field) != value:
            self.profile = self.profile.but(**{field: value})
            self.given.pop(field, None)


def load_roster(path: str | Path) -> Roster:
    """The units and weapons in a CSV, XLSX or TOML file, with any samples that they name.

    Raises InvalidInputError if the file at `path` cannot be read, or a row makes no sense.

    >>> from pathlib import Path
    >>> with Path("units.csv").open("w") as file:
    ...     print("Name,Speed,HP,Strikes,Attack,Defence,Combat Skill,Accuracy,Morale", file=file)
    ...     print("Rock,4,1,1,1,5,3,3,7", file=file)
    >>> [unit.name for unit in load_roster("units.csv").units]
    ['Rock']
    """
    return without_samples(import_file(path).roster)


def import_file(
    path: str | Path, beside: Roster = SAMPLE_ROSTER, rules: WargameRules | None = None
) -> Imported:
    with located(path):
        return import_roster(read_bytes(path), str(path), beside, rules)


def import_roster(
    data: bytes,
    filename: str = "",
    beside: Roster = SAMPLE_ROSTER,
    rules: WargameRules | None = None,
) -> Imported:
    """Rows may name the weapons and leaders of `beside`, and replace its rows of the same name.

    A blank price takes the one that is suggested under `rules`, or else under the book's.
    """
    found = _records(within_limit(data), filename)
    if not found.records and not found.problems:
        raise InvalidInputError("the file has no units and no weapons")
    weapon_rows = list(_rows(found, WEAPONS, {}))
    weapons = tuple(row.profile for row in weapon_rows)
    # The first of a name is the one that is found, so the file's rows come first.
    armoury = weapons + beside.weapons + SAMPLE_ROSTER.weapons + kept_samples().weapons
    # A weapon with a bad cell is still known, so that the units which carry it are not blamed.
    names = [*(w.name for w in reversed(armoury)), *(r.text("name") for r in found.of(WEAPONS))]
    unit_rows = list(_rows(found, UNITS, {name.casefold(): name for name in names if name}))
    _spell_factions_alike(unit_rows, beside)
    _tell_apart(unit_rows)
    for rows in (weapon_rows, unit_rows):
        _check_names(found, rows)
    others = beside.units + kept_samples().units + SAMPLE_ROSTER.units
    draft = Roster.model_construct(
        units=(*(r.profile for r in unit_rows), *others), weapons=armoury
    )
    unread = {record.text("name").casefold() for record in found.records}
    unread -= {"", *(row.record.text("name").casefold() for row in weapon_rows + unit_rows)}
    for row in unit_rows:
        if not row.profile.named & unread:
            row.assume("weapons", _replaced_first(row.profile, draft))
            _check_together(found, row, draft)
    found.stop_at_problems()

    roster = with_rows([row.profile for row in unit_rows], weapons, beside)
    if blank := [row for row in unit_rows if "points" not in row.given]:
        _price(blank, roster, rules or WargameRules())
        roster = with_rows([row.profile for row in unit_rows], weapons, beside)
    units = tuple(row.profile for row in unit_rows)
    defaults = _defaults([*weapon_rows, *unit_rows], _kept(units, beside, roster))
    return Imported(units, weapons, roster, defaults, tuple(dict.fromkeys(found.ignored)))


def _price(rows: list[_Row], roster: Roster, rules: WargameRules) -> None:
    roster = roster.under(rules)
    for row in rows:
        fair = pricer(rules).suggest(roster, row.profile)
        row.assume("points", fair.points)
        if "extra_model_points" not in row.given:
            row.assume("extra_model_points", fair.extra_model_points)


def _records(data: bytes, filename: str) -> Found:
    if is_workbook(data):
        return in_grids(read_workbook(data))
    text = decode(data)
    if filename.lower().endswith(".toml") or re.search(r"(?im)^\[\[(unit|weapon)s?\]\]$", text):
        return in_toml(parse_toml(text))
    return in_grids([read_csv(text, headings_in)])


def _rows(found: Found, table: Table, weapons: Mapping[str, str]) -> Iterator[_Row]:
    for record in found.of(table):
        if record.slipped or not (fields := read_fields(found, record, weapons)):
            continue
        given, assumed = fields
        try:
            yield _Row(record, given, table.model.read(assumed | given))
        except InvalidInputError as error:
            # Cells that are each allowed contradict one another. Point to the first that is named.
            words = re.findall(r"\w+", str(error).removeprefix(given["name"]))
            field = next(filter(record.cell, words), None)
            found.complain(record.at(field) if field else record.place, on_screen(error))


def _spell_factions_alike(rows: list[_Row], beside: Roster) -> None:
    replaced = {row.profile.name.casefold() for row in rows}
    staying = [unit.faction for unit in beside.units if unit.name.casefold() not in replaced]
    written = sorted(
        (row.profile.faction for row in rows), key=lambda f: f.isupper() or f.islower()
    )
    spelling = {faction.casefold(): faction for faction in reversed([*staying, *written])}
    for row in rows:
        row.assume("faction", spelling[row.profile.faction.casefold()])


def _tell_apart(rows: list[_Row]) -> None:
    """Units of one name in several factions take the faction's name too, as in Militia (North)."""
    factions = defaultdict(set)
    for row in rows:
        factions[row.profile.name.casefold()].add(row.profile.faction)
    for row in rows:
        faction = row.profile.faction
        ending = f" ({faction[: LONGEST_NAME // 2]})"
        for field in ("name", "leader"):
            name = getattr(row.profile, field) or ""
            if len(shared := factions[name.casefold()]) > 1 and faction in shared:
                row.assume(field, name[: LONGEST_NAME - len(ending)] + ending)


def _check_names(found: Found, rows: list[_Row]) -> None:
    first: dict[str, _Row] = {}
    for row in rows:
        if (other := first.setdefault(row.profile.name.casefold(), row)) is not row:
            reason = f"{quote(row.record.text('name'))} is also the name of {other.record.place}"
            found.complain(row.record.at("name"), reason)


def _replaced_first(unit: UnitProfile, roster: Roster) -> tuple[str, ...]:
    """An upgrade replaces the first weapon, so that should be one of its own sort."""

    def sort(weapon: WeaponProfile) -> tuple[bool, bool]:
        return weapon.type == "close_combat", weapon.grenade

    carried, upgrades = roster.carried(unit), [*map(roster.weapon, unit.upgrades)]
    alike = [n for n, weapon in enumerate(carried) if sort(weapon) in map(sort, upgrades)]
    # A Heavy weapon cannot be carried with a blade (W10), so it does replace that.
    if not alike or (carried[0].type == "close_combat" and "heavy" in (u.type for u in upgrades)):
        return unit.weapons
    return unit.weapons[alike[0]], *unit.weapons[: alike[0]], *unit.weapons[alike[0] + 1 :]


def _check_together(found: Found, row: _Row, draft: Roster) -> None:
    """Find what the roster would refuse, while the unit's row is still known."""
    if row.profile.leader:
        leaders = {u.name.casefold(): u.name for u in draft.units if u.kind == "leader"}
        with found.checking(row.record.at("leader")):
            known_name(row.profile.leader, leaders, "leader")
            draft.check(row.profile.but(weapons=(), upgrades=()))
    with found.checking(row.record.at("weapons")):
        draft.check(row.profile.model_copy(update={"leader": None}))


def _kept(units: Iterable[UnitProfile], before: Roster, after: Roster) -> Iterator[Default]:
    """The units outside the file that had to keep the book's leader or weapon."""
    imported = {unit.name.casefold() for unit in units}
    for old, new in zip(before.units, after.units, strict=False):
        for field in ("leader", "weapons", "upgrades"):
            if old.name.casefold() not in imported and getattr(old, field) != getattr(new, field):
                yield Default(UNITS, field, getattr(new, field), (new.name,))


def _defaults(rows: list[_Row], others: Iterable[Default]) -> tuple[Default, ...]:
    names = defaultdict(list)
    for row in rows:
        for field in fields_of(row.profile):
            if field not in row.given and field not in _OPTIONAL:
                name = row.record.text("name") if field == "name" else row.profile.name
                names[row.record.table, field, getattr(row.profile, field)].append(name)
    return (*(Default(*key, tuple(found)) for key, found in names.items()), *others)
