"""The companion in the browser's storage, and its game as a result."""

from collections.abc import Iterator
from typing import Any

from flashpoint_engine.core.files.formats import Format
from flashpoint_engine.core.words import listed
from flashpoint_engine.edition import Edition
from flashpoint_engine.playtests import GameResult
from flashpoint_widgets.runtime.spec import Piece, Stored

from .inputs import Inputs, unpacked

FORMAT = Format("companion", 1, called="this companion's game")


def dump(inputs: Inputs) -> Any:
    rest = inputs.model_dump(mode="json", exclude={"forces"})
    return FORMAT.labelled({"forces": inputs.forces.to_data(), **rest})


def load(data: Any, _: Inputs) -> Inputs:
    inputs = Inputs.read(FORMAT.opened(data))
    if inputs.game:
        # A damaged game is refused here, while the stored text is still whole.
        unpacked(inputs.game)
    return inputs


def missing(before: Inputs, after: Inputs) -> Iterator[Piece[Inputs]]:
    sides = listed(side.name for side in before.forces.players)
    if before.game and before.record.entries:
        played = [(entry.command, entry.faces) for entry in before.record.entries]
        later = [(e.command, e.faces) for e in after.record.entries] if after.game else []
        if after.began != before.began or later[: len(played)] != played:
            yield Piece(f"A game with miniatures: {sides}, turn {before.record.state.turn}", before)
            return
    if before.has_forces and before.forces != after.forces:
        yield Piece(f"Forces for a real table: {sides}", Inputs(forces=before.forces))


def merge(ours: Inputs, theirs: Inputs) -> Inputs:
    """A later stage of one game stands."""
    further = ours.game and ours.began == theirs.began and not any(missing(theirs, ours))
    return ours if further or not (theirs.game or theirs.has_forces) else theirs


def result(inputs: Inputs, _: Edition) -> GameResult:
    return GameResult.of_battle(inputs.record).but(miniatures=True, date=inputs.began)


STORED = Stored(
    "companion",
    dump=dump,
    load=load,
    replacing=("scenario", "leave_game", "drop_side"),
    missing=missing,
    merge=merge,
)
