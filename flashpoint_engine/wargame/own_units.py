"""A designer's own units, which stand beside the samples and replace any of the same name."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from .roster import SAMPLE_ROSTER, Roster, UnitProfile, WeaponProfile

_Row = TypeVar("_Row", bound=UnitProfile | WeaponProfile)


def with_samples(own: Roster, samples: Roster = SAMPLE_ROSTER) -> Roster:
    if not own.units and not own.weapons:
        return samples
    units = _merged(samples.units, own.units)
    return Roster.read({"units": units, "weapons": _merged(samples.weapons, own.weapons)})


def stored_units(roster: Roster, wanted: Callable[[str], bool] = lambda name: True) -> object:
    """`without_samples` as versioned JSON data, for links and the browser's storage."""
    own = without_samples(roster, wanted)
    return {**own.model_dump(mode="json", exclude_unset=True), "version": own.version}


def without_samples(roster: Roster, wanted: Callable[[str], bool] = lambda name: True) -> Roster:
    """The `wanted` rows that are not the book's, with the leaders and weapons that they name."""
    own_weapons = {w.name for w in roster.weapons if w not in SAMPLE_ROSTER.weapons}
    # A sample unit is no longer the book's when one of its weapons has been replaced.
    units = [
        unit
        for unit in roster.units
        if wanted(unit.name)
        and (unit not in SAMPLE_ROSTER.units or own_weapons & {*unit.weapons, *unit.upgrades})
    ]
    leaders = [roster.unit(unit.leader) for unit in units if unit.leader]
    needed = _merged(units, leaders)
    weapons = [name for unit in needed for name in (*unit.weapons, *unit.upgrades)]
    weapons += sorted(filter(wanted, own_weapons))
    return Roster.read({"units": needed, "weapons": _merged(map(roster.weapon, weapons), ())})


def _merged(rows: Iterable[_Row], replacements: Iterable[_Row]) -> tuple[_Row, ...]:
    return tuple({row.name.casefold(): row for row in (*rows, *replacements)}.values())
