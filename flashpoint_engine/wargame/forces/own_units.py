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
    """`base` with these rows, which may name its weapons and leaders."""
    for noun, rows in (("unit", units), ("weapon", weapons)):
        for name, count in Counter(row.name.casefold() for row in rows).most_common(1):
            if count > 1:
                raise InvalidInputError(f"more than one {noun} is named {quote(name)}")
    draft = Roster.model_construct(
        units=_merged(base.units, units), weapons=_merged(base.weapons, weapons)
    )
    whole = with_books_kept(draft, {unit.name for unit in units})
    for noun, merged in whole.items():
        if sum(not is_books(row) for row in merged) > MOST_OWN_ROWS:
            raise InvalidInputError(f"that is more than the limit of {MOST_OWN_ROWS} {noun}")
    return Roster.read({**whole, "renamed": renamed or base.renamed})


def own_rows(roster: Roster) -> tuple[tuple[UnitProfile, ...], tuple[WeaponProfile, ...]]:
    """The units and the weapons that are not the book's."""
    units = tuple(unit for unit in roster.units if not is_books(unit))
    return units, tuple(weapon for weapon in roster.weapons if not is_books(weapon))


def stored_units(roster: Roster, wanted: Callable[[str], bool] = lambda name: True) -> object:
    """`without_samples` as versioned JSON data, for links and the browser's storage."""
    own = without_samples(roster, wanted)
    if renamed := [each for each in roster.renamed if wanted(each.old)]:
        own = own.model_copy(update={"renamed": tuple(renamed)})
    return FORMAT.labelled(own.model_dump(mode="json", exclude_unset=True))


def without_samples(roster: Roster, wanted: Callable[[str], bool] = lambda name: True) -> Roster:
    """The `wanted` rows that are not the book's, with the leaders and weapons that they name."""
    own_weapons = {w.name for w in roster.weapons if w not in SAMPLE_ROSTER.weapons}
    replaced = {row.name.casefold() for rows in own_rows(roster) for row in rows}
    # A sample unit is no longer the book's when its leader or a weapon has been replaced.
    units = [
        unit
        for unit in roster.units
        if wanted(unit.name) and (unit not in SAMPLE_ROSTER.units or replaced & unit.named)
    ]
    leaders = [roster.unit(unit.leader) for unit in units if unit.leader]
    needed = _merged(units, leaders)
    weapons = [name for unit in needed for name in (*unit.weapons, *unit.upgrades)]
    weapons += sorted(filter(wanted, own_weapons))
    return Roster.read({"units": needed, "weapons": _merged(map(roster.weapon, weapons), ())})


def _merged(rows: Iterable[_Row], replacements: Iterable[_Row]) -> tuple[_Row, ...]:
    return tuple({row.name.casefold(): row for row in (*rows, *replacements)}.values())
