"""Python's half of the store: what joins, replaces or must be set aside. `storage.js` writes."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Generic

from flashpoint_engine.core.errors import FlashpointError

from .merging import merged
from .spec import Inputs, Piece, Stored


@dataclass(frozen=True)
class Outcome(Generic[Inputs]):
    inputs: Inputs
    aside: tuple[Piece[Inputs], ...] = ()
    """The work that would otherwise be lost."""


def as_text(stored: Stored[Inputs], inputs: Inputs) -> str:
    return json.dumps(stored.dump(inputs), separators=(",", ":"), ensure_ascii=False)


def listed(stored: Stored[Inputs], pieces: Iterable[Piece[Inputs]]) -> list[dict[str, str]]:
    """As `setAside` takes them."""
    return [
        {"key": stored.key, "name": piece.name, "text": as_text(stored, piece.inputs)}
        for piece in pieces
    ]


def loaded(stored: Stored[Inputs], data: object, present: Inputs) -> Outcome[Inputs]:
    return Outcome(stored.load(data, present), tuple(stored.retired(data)))


def joined(stored: Stored[Inputs], ours: Inputs, data: object) -> Outcome[Inputs]:
    """The reader's work with that of a file, or with a piece that is brought back."""
    theirs = loaded(stored, data, type(ours).read({}))
    inputs = stored.merge(ours, theirs.inputs)
    return Outcome(inputs, (*stored.missing(ours, inputs), *theirs.aside))


def reconciled(stored: Stored[Inputs], base: Any, ours: Inputs, data: object) -> Outcome[Inputs]:
    """What another tab stored, with the changes that this one has made since `base`."""
    theirs = loaded(stored, data, ours)
    both, clashed = merged(base, stored.dump(ours), stored.dump(theirs.inputs))
    try:
        inputs = stored.load(both, ours)
    except FlashpointError:
        # Each tab's changes are sound, but they do not fit together.
        inputs, clashed = ours, True
    lost = stored.missing(theirs.inputs, inputs) if clashed else ()
    return Outcome(inputs, (*lost, *theirs.aside))
