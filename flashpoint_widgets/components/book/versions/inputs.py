"""The kept versions, and what the buttons do to them."""

import json
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from itertools import count
from typing import Any

from pydantic import Field

from flashpoint_engine.core.errors import InvalidInputError, located
from flashpoint_engine.core.files.formats import Format
from flashpoint_engine.core.model import Model
from flashpoint_engine.edition import LONGEST_NAME, Edition
from flashpoint_widgets.runtime.ids import new_id
from flashpoint_widgets.runtime.spec import Piece, Stored

from ..rules_editor.inputs import units_text

FORMAT = Format("versions", 1)
MOST_VERSIONS = 100
NOW, BOOK = "now", "book"
"""What can be compared besides the kept versions, which go by their ids."""

Arguments = Mapping[str, Any]


class Version(Model):
    id: str = Field(max_length=40)
    name: str = Field(min_length=1, max_length=LONGEST_NAME + 10)
    date: str = Field(max_length=40)
    edition: dict[str, Any]
    """As `Edition.to_json` has it, with its units."""

    def opened(self, book: Edition) -> Edition:
        with located(self.name):
            return Edition.read(self.edition, book)


class _Kept(Model):
    versions: tuple[Version, ...] = Field((), max_length=MOST_VERSIONS)
    """Oldest first."""


class Inputs(_Kept):
    before: str = ""
    after: str = NOW
    comparing: bool = False
    restoring: dict[str, str] = Field(default_factory=dict)
    """By key, what the browser is to store, in the answer to Restore."""
    notice: str = ""

    def named(self, key: object) -> Version:
        for version in self.versions:
            if version.id == key:
                return version
        raise InvalidInputError("that version is no longer here")

    def side(self, key: str, edition: Edition) -> Edition:
        if key in (NOW, BOOK):
            return edition if key == NOW else edition.book.published()
        return self.named(key).opened(edition.book)


def keep(inputs: Inputs, edition: Edition, arguments: Arguments) -> Inputs:
    """Under the name given, or else its release. A name in use gains a number."""
    if len(inputs.versions) == MOST_VERSIONS:
        raise InvalidInputError(f"{MOST_VERSIONS} versions are the limit; delete one first")
    wanted = str(arguments.get("name") or "").strip() or edition.title or "Version"
    taken, stem = {version.name for version in inputs.versions}, wanted[:LONGEST_NAME]
    name = next(name for n in count(1) if (name := f"{stem} ({n})" if n > 1 else stem) not in taken)
    date = datetime.now(UTC).isoformat(timespec="seconds")
    version = Version.read(
        {"id": new_id(), "name": name, "date": date, "edition": edition.to_json()}
    )
    return inputs.but(versions=(*inputs.versions, version), notice=f"Kept “{name}”.", restoring={})


def restore(inputs: Inputs, edition: Edition, arguments: Arguments) -> Inputs:
    version = inputs.named(arguments.get("id"))
    opened = version.opened(edition.book)
    texts = {"house": json.dumps(opened.without_units().to_json()), "units": units_text(opened)}
    notice = f"Restored “{version.name}”. What it replaced is in Your work."
    return inputs.but(restoring=texts, notice=notice)


def delete(inputs: Inputs, _: Edition, arguments: Arguments) -> Inputs:
    left = [version for version in inputs.versions if version.id != arguments.get("id")]
    return inputs.but(versions=left, notice="", restoring={}, comparing=False)


def compare(inputs: Inputs, _: Edition, arguments: Arguments) -> Inputs:
    return inputs.but(comparing=bool(arguments.get("on")), notice="", restoring={})


def _missing(before: Inputs, after: Inputs) -> Iterator[Piece[Inputs]]:
    for version in before.versions:
        if version not in after.versions:
            yield Piece(f"Version “{version.name}”", Inputs(versions=(version,)))


def _merge(ours: Inputs, theirs: Inputs) -> Inputs:
    both = {version.id: version for version in (*ours.versions, *theirs.versions)}
    return ours.but(versions=sorted(both.values(), key=lambda version: version.date))


STORED = Stored[Inputs](
    "versions",
    dump=lambda inputs: FORMAT.labelled(inputs.model_dump(mode="json", include={"versions"})),
    load=lambda data, inputs: inputs.but(versions=_Kept.read(FORMAT.opened(data)).versions),
    replacing=("delete",),
    missing=_missing,
    merge=_merge,
)
