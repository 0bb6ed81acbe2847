"""The book's leaders and weapons, kept for the units that cannot use a designer's replacement."""

from collections.abc import Callable, Collection, Iterable
from functools import cache
from typing import Any

from ..core.errors import InvalidInputError
from .forces.roster import SAMPLE_ROSTER, Roster, UnitProfile, WeaponProfile

_ENDING = " (book)"
_BOOKS = frozenset[UnitProfile | WeaponProfile]((*SAMPLE_ROSTER.units, *SAMPLE_ROSTER.weapons))


@cache
def kept_samples() -> Roster:
    """Each under a name that does not clash, such as "Lieutenant (book)"."""

    def kept(rows: Iterable[Any]) -> tuple[Any, ...]:
        return tuple(row.model_copy(update={"name": row.name + _ENDING}) for row in rows)

    leaders = (unit for unit in SAMPLE_ROSTER.units if unit.kind == "leader")
    return Roster.model_construct(units=kept(leaders), weapons=kept(SAMPLE_ROSTER.weapons))


def with_books_kept(draft: Roster, new: Collection[str]) -> dict[str, tuple[Any, ...]]:
    """The tables of an unchecked roster, made to fit together. The `new` units stay as they are."""
    types = {weapon.name.casefold(): weapon.type for weapon in SAMPLE_ROSTER.weapons}
    retyped = {k for w in draft.weapons if types.get(k := w.name.casefold(), w.type) != w.type}
    demoted = _leaders(SAMPLE_ROSTER) - _leaders(draft)

    def fitted(unit: UnitProfile) -> UnitProfile:
        if unit.name in new or not unit.named & (retyped | demoted):
            return unit
        try:
            draft.check(unit.model_copy(update={"leader": None}))
            unusable = demoted
        except InvalidInputError:
            unusable = demoted | retyped
        return _renaming(unit, lambda name: name + _ENDING * (name.casefold() in unusable))

    def copies(table: str) -> list[Any]:
        wanted = {name for unit in units for name in unit.named}
        wanted -= {row.name.casefold() for row in getattr(draft, table)}
        return [row for row in getattr(kept_samples(), table) if row.name.casefold() in wanted]

    units = [*map(fitted, draft.units)]
    units += map(fitted, copies("units"))
    return {"units": tuple(units), "weapons": (*draft.weapons, *copies("weapons"))}


def is_books(row: UnitProfile | WeaponProfile) -> bool:
    """Whether it is a sample, or is what `with_books_kept` makes of one."""
    if isinstance(row, UnitProfile) and any(name.endswith(_ENDING) for name in row.named):
        row = _renaming(row, lambda name: name.removesuffix(_ENDING))
    if row.name.endswith(_ENDING):
        row = row.model_copy(update={"name": row.name.removesuffix(_ENDING)})
    return row in _BOOKS


def _leaders(roster: Roster) -> set[str]:
    return {unit.name.casefold() for unit in roster.units if unit.kind == "leader"}


def _renaming(unit: UnitProfile, rename: Callable[[str], str]) -> UnitProfile:
    """The unit, with new names for its leader and weapons."""
    held = {field: tuple(map(rename, getattr(unit, field))) for field in ("weapons", "upgrades")}
    return unit.model_copy(update={**held, "leader": unit.leader and rename(unit.leader)})
