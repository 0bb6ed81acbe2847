"""The draft in the browser's storage, and the finished scenario as a file."""

import re
from collections.abc import Iterator
from typing import Any

from flashpoint_engine.core.files.formats import Format
from flashpoint_engine.core.model import Model
from flashpoint_engine.edition import Edition
from flashpoint_engine.wargame.battle.draft import Draft
from flashpoint_widgets.runtime.files import File
from flashpoint_widgets.runtime.spec import Piece, Stored

from .actions import as_toml, opened, shipped
from .inputs import EMPTY, Inputs

FORMAT = Format("draft", 1)


class _Kept(Model):
    draft: Draft
    replaced: Draft | None = None
    """No longer written: the store keeps every draft that another is opened over."""


def dump(inputs: Inputs) -> dict[str, Any]:
    draft = inputs.draft.model_dump(mode="json", exclude_unset=True, exclude_none=True)
    return FORMAT.labelled({"draft": draft})


def load(data: object, _present: Inputs) -> Inputs:
    return Inputs(draft=_Kept.read(FORMAT.opened(data)).draft)


def _piece(draft: Draft) -> Piece[Inputs]:
    name = f"Scenario “{draft.name}”" if draft.name else "Unnamed scenario"
    return Piece(name, Inputs(draft=draft))


def missing(before: Inputs, after: Inputs) -> Iterator[Piece[Inputs]]:
    if before.draft not in (EMPTY, after.draft, *shipped().values()):
        yield _piece(before.draft)


def retired(data: Any) -> Iterator[Piece[Inputs]]:
    if data.get("replaced"):
        yield _piece(Draft.read(data["replaced"]))


def download(inputs: Inputs, edition: Edition) -> File:
    stem = "-".join(re.findall(r"\w+", inputs.draft.name.lower())) or "scenario"
    return File(f"{stem}.toml", as_toml(inputs, edition).encode())


STORED = Stored[Inputs](
    "draft",
    dump,
    load,
    replacing=("start", "upload", "use_mine"),
    missing=missing,
    merge=lambda ours, theirs: ours if theirs.draft == EMPTY else opened(ours, theirs.draft),
    retired=retired,
)
