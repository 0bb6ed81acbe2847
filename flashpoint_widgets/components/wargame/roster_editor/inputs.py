"""The reader's own rows as they are being edited, and the way back through their changes."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Self

from pydantic import Field

from flashpoint_engine.core.model import Model
from flashpoint_engine.edition import Edition
from flashpoint_engine.wargame.forces.own_units import own_rows, with_rows, with_samples
from flashpoint_engine.wargame.forces.roster import (
    SAMPLE_ROSTER,
    Renaming,
    Roster,
    UnitProfile,
    WeaponProfile,
)

MOST_UNDOS = 30


class Rows(Model):
    units: tuple[UnitProfile, ...] = ()
    weapons: tuple[WeaponProfile, ...] = ()
    renamed: tuple[Renaming, ...] = ()
    base: Roster = Field(SAMPLE_ROSTER, exclude=True)
    """The book's units, or a published edition's."""

    @property
    def roster(self) -> Roster:
        """With the book's. Refuses rows that do not fit together."""
        return _roster(self)

    @classmethod
    def of(cls, roster: Roster, base: Roster = SAMPLE_ROSTER) -> Self:
        units, weapons = own_rows(roster, base)
        return cls(units=units, weapons=weapons, renamed=roster.renamed, base=base)


@lru_cache(maxsize=2)
def _roster(rows: Rows) -> Roster:
    return with_rows(rows.units, rows.weapons, rows.base, renamed=rows.renamed)


class Change(Model):
    words: str
    before: Rows
    defaults: tuple[str, ...] = ()
    ignored: tuple[str, ...] = ()
    """These two are an import's account of itself."""


class RosterInputs(Model):
    rows: Rows = Rows()
    changes: tuple[Change, ...] = ()
    """Oldest first. They are not stored, so they last as long as the page."""

    def after(
        self, words: str, rows: Rows, defaults: Iterable[str] = (), ignored: Iterable[str] = ()
    ) -> Self:
        change = Change(words=words, before=self.rows, defaults=(*defaults,), ignored=(*ignored,))
        return self.but(rows=rows, changes=(*self.changes, change)[-MOST_UNDOS:])


def under(inputs: RosterInputs, edition: Edition) -> RosterInputs:
    rows, base = inputs.rows, edition.without_units().roster
    if rows.base == base:
        return inputs
    return inputs.but(rows=Rows.of(with_rows(rows.units, rows.weapons, base, rows.renamed), base))


def load(data: object, inputs: RosterInputs) -> RosterInputs:
    return RosterInputs(rows=Rows.of(with_samples(Roster.read(data))))
