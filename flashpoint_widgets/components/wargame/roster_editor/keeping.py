"""The reader's units in the browser's storage."""

from collections.abc import Iterator

from flashpoint_engine.core.words import counted, listed
from flashpoint_engine.wargame.forces.own_units import (
    stored_units,
    with_rows,
    with_samples,
    without_samples,
)
from flashpoint_widgets.runtime.spec import Piece, Stored

from .inputs import RosterInputs, Rows, load

_MOST_NAMED = 3


def missing(before: RosterInputs, after: RosterInputs) -> Iterator[Piece[RosterInputs]]:
    left = {*after.rows.units, *after.rows.weapons}
    units = [unit.name for unit in before.rows.units if unit not in left]
    weapons = [weapon.name for weapon in before.rows.weapons if weapon not in left]
    if names := units + weapons:
        base = before.rows.base
        gone = without_samples(before.rows.roster, set(names).__contains__, base)
        rows = Rows.of(with_samples(gone, base), base)
        counts = listed(
            counted(len(those), noun)
            for noun, those in (("unit", units), ("weapon", weapons))
            if those
        )
        name = f"{counts}: {listed(names)}" if len(names) <= _MOST_NAMED else counts
        yield Piece(name, RosterInputs(rows=rows))


def merge(ours: RosterInputs, theirs: RosterInputs) -> RosterInputs:
    """A row takes the place of one with its name."""
    renamed = ours.rows.renamed or theirs.rows.renamed
    roster = with_rows(theirs.rows.units, theirs.rows.weapons, ours.rows.roster, renamed=renamed)
    return ours.after("Brought them back.", Rows.of(roster, ours.rows.base))


STORED = Stored(
    "units",
    dump=lambda inputs: stored_units(inputs.rows.roster, base=inputs.rows.base),
    load=load,
    replacing=("delete", "clear", "upload"),
    missing=missing,
    merge=merge,
)
