"""The units of A and of B, and how they differ."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from ..core.words import counted
from ..wargame.forces.own_units import with_samples
from ..wargame.forces.roster import SAMPLE_ROSTER, Roster, UnitProfile, WeaponProfile
from ..wargame.forces.sheets.columns import UNITS, WEAPONS

Profile = UnitProfile | WeaponProfile
_NO_EFFECT = {"name", "faction", "flavour", "sample"}
# A question is given where units stand and how large they are, and it asks no price.
_UNMEASURED = {
    "speed",
    "points",
    "extra_model_points",
    "most_models",
    "upgrades",
    "leader",
    "hull_length",
    "hull_width",
    "type",
}


def is_measured_field(field: str) -> bool:
    """Whether any question can show the effect of this field of a unit or a weapon."""
    return field not in _UNMEASURED | _NO_EFFECT


@dataclass(frozen=True)
class UnitChange:
    """A field of a unit or a weapon at which A and B differ."""

    table: str
    """Either "units" or "weapons"."""
    name: str
    field: str
    a: Any
    b: Any

    @property
    def title(self) -> str:
        return f"{self.name}: {(UNITS if self.table == 'units' else WEAPONS).title(self.field)}"

    @property
    def measured(self) -> bool:
        return is_measured_field(self.field)


def _by_name(roster: Roster, table: str) -> dict[str, Profile]:
    return {row.name.casefold(): row for row in getattr(roster, table)}


@dataclass(frozen=True)
class Rosters:
    """Whatever B has, A has something of the same name."""

    a: Roster = SAMPLE_ROSTER
    b: Roster = SAMPLE_ROSTER
    new: tuple[str, ...] = ()
    """The units and weapons that only B was given. A borrows them."""

    @classmethod
    def of(cls, roster: Roster, against: Roster | None = None) -> Self:
        """B has `roster`. A has the same units as they are in `against`, or else in the book."""
        earlier = with_samples(against or Roster())
        unused = {u.name.casefold() for u in earlier.fielded()} - {*_by_name(roster, "units")}
        tables: dict[str, Any] = {}
        new: list[str] = []
        for table in "units", "weapons":
            known, rows = _by_name(earlier, table), _by_name(roster, table)
            new += (row.name for name, row in rows.items() if name not in known)
            left_out = unused if table == "units" else ()
            tables[table] = tuple(r for name, r in (rows | known).items() if name not in left_out)
        # Unchecked, as a borrowed unit may not go with A's weapons. Its questions then say so.
        return cls(Roster.model_construct(**tables), roster, tuple(new))

    @cached_property
    def changes(self) -> tuple[UnitChange, ...]:
        return tuple(self._changes())

    def _changes(self) -> Iterator[UnitChange]:
        for table in "units", "weapons":
            earlier = _by_name(self.a, table)
            for name, row in _by_name(self.b, table).items():
                for field, value in row:
                    before = getattr(earlier[name], field)
                    if field not in _NO_EFFECT and before != value:
                        yield UnitChange(table, row.name, field, before, value)

    @property
    def new_words(self) -> str:
        if not self.new:
            return ""
        return f"B has {counted(len(self.new), 'new profile')}, which A borrows unchanged."
