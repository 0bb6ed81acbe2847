"""A designer's own units, which stand beside the samples and replace any of the same name."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.model import quote

from ..kept_samples import is_books, with_books_kept
from .roster import (
    FORMAT,
    MOST_OWN_ROWS,
    SAMPLE_ROSTER,
    Renaming,
    Roster,
    UnitProfile,
    WeaponProfile,
)

_Row = TypeVar("_Row", bound=UnitProfile | WeaponProfile)


def with_samples(own: Roster, samples: Roster = SAMPLE_ROSTER) -> Roster:
    if not own.units and not own.weapons:
        return samples
    return with_rows(own.units, own.weapons, samples, own.renamed)


def with_rows(
    units: Sequence[UnitProfile],
    weapons: Sequence[WeaponProfile],
    base: Roster = SAMPLE_ROSTER,
    renamed: Sequence[Renaming] = (),
) -> Roster:
    """`base` with these rows, which may name its weapons and leaders, or the book's."""
    for noun, rows in (("unit", units), ("weapon", weapons)):
        for name, count in Counter(row.name.casefold() for row in rows).most_common(1):
            if count > 1:
                raise InvalidInputError(f"more than one {noun} is named {quote(name)}")
    merged_units = _merged(base.units, units)
    merged_units += _borrowed(SAMPLE_ROSTER.units, merged_units, [u.leader or "" for u in units])
    merged_weapons = _merged(base.weapons, weapons)
    carried = [name for unit in merged_units for name in (*unit.weapons, *unit.upgrades)]
    merged_weapons += _borrowed(SAMPLE_ROSTER.weapons, merged_weapons, carried)
    draft = Roster.model_construct(units=merged_units, weapons=merged_weapons)
    whole = with_books_kept(draft, {unit.name for unit in units})
    for noun, merged in whole.items():
        if sum(not is_books(row) for row in merged) > MOST_OWN_ROWS:
            raise InvalidInputError(f"that is more than the limit of {MOST_OWN_ROWS} {noun}")
    return Roster.read({**whole, "renamed": renamed or base.renamed})


def own_rows(
    roster: Roster, base: Roster = SAMPLE_ROSTER
) -> tuple[tuple[UnitProfile, ...], tuple[WeaponProfile, ...]]:
    """The units and the weapons that `base` does not account for."""
    return _own(roster.units, base.units), _own(roster.weapons, base.weapons)


def _own(rows: Iterable[_Row], base: Iterable[_Row]) -> tuple[_Row, ...]:
    twins = {row.name.casefold(): row for row in base}

    def given(row: _Row) -> bool:
        if (twin := twins.get(row.name.casefold())) is None:
            return is_books(row) and row not in (*SAMPLE_ROSTER.units, *SAMPLE_ROSTER.weapons)
        return row == twin or (is_books(row) and is_books(twin))

    return tuple(row for row in rows if not given(row))


def read_units(data: object, base: Roster = SAMPLE_ROSTER) -> Roster:
    """`base` with what `stored_units` gave."""
    return with_samples(Roster.read(data), base)


def stored_units(
    roster: Roster,
    wanted: Callable[[str], bool] = lambda name: True,
    base: Roster = SAMPLE_ROSTER,
) -> object:
    """`without_samples` as versioned JSON data, for links and the browser's storage."""
    own = without_samples(roster, wanted, base)
    if renamed := [each for each in roster.renamed if wanted(each.old)]:
        own = own.model_copy(update={"renamed": tuple(renamed)})
    return FORMAT.labelled(own.model_dump(mode="json", exclude_unset=True))


def without_samples(
    roster: Roster,
    wanted: Callable[[str], bool] = lambda name: True,
    base: Roster = SAMPLE_ROSTER,
) -> Roster:
    """The `wanted` rows that are not in `base`, with the leaders and weapons that they name."""
    own_weapons = {w.name for w in roster.weapons if w not in base.weapons}
    replaced = {row.name.casefold() for rows in own_rows(roster, base) for row in rows}
    # A sample unit is no longer the book's when its leader or a weapon has been replaced.
    units = [
        unit
        for unit in roster.units
        if wanted(unit.name) and (unit not in base.units or replaced & unit.named)
    ]
    leaders = [roster.unit(unit.leader) for unit in units if unit.leader]
    needed = _merged(units, leaders)
    weapons = [name for unit in needed for name in (*unit.weapons, *unit.upgrades)]
    weapons += sorted(filter(wanted, own_weapons))
    return Roster.read({"units": needed, "weapons": _merged(map(roster.weapon, weapons), ())})


def _borrowed(samples: Iterable[_Row], rows: Iterable[_Row], names: list[str]) -> tuple[_Row, ...]:
    """An edition that leaves out the samples still has those that its own units name."""
    lacking = {*map(str.casefold, names)} - {row.name.casefold() for row in rows}
    return tuple(row for row in samples if row.name.casefold() in lacking)


def _merged(rows: Iterable[_Row], replacements: Iterable[_Row]) -> tuple[_Row, ...]:
    return tuple({row.name.casefold(): row for row in (*rows, *replacements)}.values())
