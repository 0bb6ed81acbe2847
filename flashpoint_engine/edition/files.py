"""An edition as files: edition.toml, a file of units, and a folder of scenarios."""

import tomllib
from collections.abc import Mapping
from dataclasses import replace
from difflib import get_close_matches
from pathlib import PurePosixPath
from typing import Any

import tomlkit

from ..core.errors import InvalidInputError, located
from ..core.files.folders import Files
from ..core.files.reading import decode, parse_toml
from ..core.model import spelt
from ..core.words import listed
from ..house_rules import value_of
from ..rules import book_settings
from ..wargame.battle.draft import Draft
from ..wargame.battle.scenario import Outline
from ..wargame.forces.own_units import own_rows, with_rows
from ..wargame.forces.renaming import RosterChange
from ..wargame.forces.roster import Roster
from ..wargame.forces.sheets import FORMATS, export_roster, import_roster
from ..wargame.kept_samples import is_books
from .model import FORMAT, MAIN_FILE, MOST_SCENARIOS, Edition, scenario_name

LARGEST_IN_ALL = 8_000_000
"""Bytes, of the files that are read."""
_UNITS = [f"units.{ending}" for ending in FORMATS]
_SCENARIO_FOLDERS = ("scenarios", "scenario")


def tables_in(file: bytes) -> dict[str, Any]:
    """A blank file is a failed save. Taken for the book's rules, it would wipe the reader's."""
    text = decode(file)
    if not text.strip():
        raise InvalidInputError("the file is empty")
    tables = parse_toml(text)
    for key, value in tables.items():
        if spelt(key, ["release"]) == "release" and isinstance(value, float):
            # As a number, release 0.10 would be 0.1.
            tables[key] = tomllib.loads(text, parse_float=str)[key]
    return tables


def from_files(files: Files, book: Edition) -> Edition:
    main = _main_file(files)
    left = LARGEST_IN_ALL

    def content(path: PurePosixPath) -> bytes:
        nonlocal left
        data = files[path]()
        if (left := left - len(data)) < 0:
            limit = f"{LARGEST_IN_ALL / 1e6:g} MB"
            raise InvalidInputError(f"takes the edition past the limit of {limit} in all")
        return data

    with located(main):
        edition = Edition.read(tables_in(content(main)), book)
    if path := _units_file(files, main):
        with located(path):
            read = import_roster(content(path), path.name, edition.roster, edition.rules.wargame)
        edition = replace(edition, roster=read.roster)
    scenarios: dict[str, Outline] = {}
    for path in _scenario_files(files, main):
        with located(path):
            if (name := scenario_name(path.stem)) in scenarios:
                raise InvalidInputError("another scenario's file has the same name")
            scenarios[name] = fitted(Outline.from_toml(content(path)), edition)
    return replace(edition, scenarios={**edition.scenarios, **scenarios})


def _main_file(files: Files) -> PurePosixPath:
    """The nearest edition.toml, which may be inside the folder that was zipped."""
    found = [path for path in files if path.name.lower() == MAIN_FILE]
    if not found:
        # A lone house-rules file may have any name.
        found = [
            path
            for path in files
            if path.suffix.lower() == ".toml"
            and path.name.lower() not in _UNITS
            and path.parent.name.lower() not in _SCENARIO_FOLDERS
        ]
        if len(found) != 1:
            raise InvalidInputError(f"has no {MAIN_FILE}, so it is not an edition")
    depth = min(len(path.parts) for path in found)
    first, *others = (path for path in found if len(path.parts) == depth)
    if others:
        raise InvalidInputError(f"holds more than one edition: {first} and {others[0]}")
    return first


def _units_file(files: Files, main: PurePosixPath) -> PurePosixPath | None:
    beside = [path for path in files if path.parent == main.parent and path != main]
    found = [path for path in beside if path.name.lower() in _UNITS]
    if len(found) > 1:
        raise InvalidInputError(f"has {listed(path.name for path in found)}; keep only one")
    # Passed over in silence, a misnamed file would leave the book without its units.
    for path in () if found else beside:
        stem = path.name.lower().partition(".")[0]
        if get_close_matches(stem, ["units", "roster"], cutoff=0.7) and path.suffix != ".md":
            raise InvalidInputError(f"{path}: to be read, it must be {listed(_UNITS, 'or')}")
    return next(iter(found), None)


def _scenario_files(files: Files, main: PurePosixPath) -> list[PurePosixPath]:
    found = sorted(
        path
        for path in files
        if path.parent.parent == main.parent
        and path.parent != main.parent
        and path.parent.name.lower() in _SCENARIO_FOLDERS
        and ".toml" in map(str.lower, path.suffixes)
        and path.suffix.lower() in (".toml", ".txt")
    )
    if len(found) > MOST_SCENARIOS:
        raise InvalidInputError(f"has more than the limit of {MOST_SCENARIOS} scenarios")
    return found


def fitted(outline: Outline, edition: Edition) -> Outline:
    """Checked, and without the copies of profiles that would hide the edition's own."""
    tables = {}
    for table in "units", "weapons":
        known = {row.name.casefold(): row for row in getattr(edition.roster, table)}
        tables[table] = [
            row
            for row in getattr(outline, table)
            if (twin := known.get(row.name.casefold())) is None
            or not (row == twin or is_books(row))
        ]
    outline = outline.but(**tables)
    for fault in outline.faults(with_rows(outline.units, outline.weapons, edition.roster)):
        raise InvalidInputError(str(fault))
    outline.fielded(edition.roster)
    return outline


def following(outline: Outline, roster: Roster) -> Outline:
    """With its picks under the new names of any units that were renamed."""
    draft = Draft.read(outline.to_data())
    followed = draft.following(RosterChange(roster, roster))
    return outline if followed is draft else Outline.read(followed.to_data())


def to_files(edition: Edition) -> dict[str, bytes]:
    files = {MAIN_FILE: to_toml(replace(edition, scenarios={}).without_units()).encode()}
    units, weapons = own_rows(edition.roster, edition.without_units().roster)
    if units or weapons:
        files["units.csv"] = export_roster(units, weapons, "csv")
    for name, outline in edition.scenarios.items():
        files[f"scenarios/{name}.toml"] = outline.to_toml().encode()
    return files


def to_toml(edition: Edition) -> str:
    data = {k: v for k, v in edition.to_json().items() if k not in edition.changes and v != ""}
    # Plain keys must come before the first table.
    tables = {key: data.pop(key) for key in [*data] if _is_table(data[key])}
    data[FORMAT.version_key] = data.pop(FORMAT.version_key)
    document = tomlkit.document()
    document.update(data)
    for key, value in edition.changes.items():
        game, *path = key.split(".")
        item, books = tomlkit.item(value), tomlkit.item(value_of(edition.book.rules, key))
        item.comment(f"{book_settings()[key].rule}; the book has {books.as_string()}")
        if game not in document:
            document.add(game, tomlkit.table())
        table: Any = document[game]
        table.add(tomlkit.key(path), item)
    if "traits" in tables:
        tables["traits"] = [t.to_toml() for t in edition.traits if t not in edition.book.traits]
    document.update(_without_nulls(tables))
    return tomlkit.dumps(document)


def _is_table(value: object) -> bool:
    return isinstance(value, Mapping) or (isinstance(value, list) and any(map(_is_table, value)))


def _without_nulls(data: Any) -> Any:
    if type(data) is dict:
        return {key: _without_nulls(value) for key, value in data.items() if value is not None}
    return [*map(_without_nulls, data)] if type(data) is list else data
