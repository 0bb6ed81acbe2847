"""The pile of results, and what the buttons do to it."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from pydantic import Field

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.files.reading import LARGEST_FILE, within_limit
from flashpoint_engine.core.model import Model
from flashpoint_engine.core.words import counted
from flashpoint_engine.edition import Edition
from flashpoint_engine.playtests import GameResult, distinct, read_results, to_data
from flashpoint_engine.playtests.results import MOST_RESULTS
from flashpoint_widgets.runtime.files import File
from flashpoint_widgets.runtime.spec import Piece, Show, Stored

from .sending import found_in

Arguments = Mapping[str, Any]


class Batch(Model):
    """What came of the files that were chosen together."""

    id: str = ""
    added: int = 0
    repeats: int = 0
    unread: tuple[str, ...] = ()


class Inputs(Model):
    results: tuple[GameResult, ...] = Field((), max_length=MOST_RESULTS)
    release: str = Field("", max_length=200)
    """The only one to report on. When blank, all of them."""
    people_only: bool = False
    batch: Batch | None = None

    @property
    def chosen_release(self) -> str:
        return self.release if any(game.release == self.release for game in self.results) else ""

    @property
    def shown(self) -> list[GameResult]:
        release = self.chosen_release
        return [
            game
            for game in self.results
            if release in ("", game.release)
            and not (self.people_only and any(side.computer for side in game.sides))
        ]


def _text(results: Iterable[GameResult]) -> bytes:
    return json.dumps(to_data([*results]), ensure_ascii=False, separators=(",", ":")).encode()


def _with(inputs: Inputs, results: Iterable[GameResult]) -> Inputs:
    every = distinct((*inputs.results, *results))
    if len(every) > MOST_RESULTS or len(_text(every)) > LARGEST_FILE:
        raise InvalidInputError(
            f"a browser keeps {MOST_RESULTS:,} results and {LARGEST_FILE / 1e6:g} MB at most; "
            "download these and remove them, or use “flashpoint battle report”"
        )
    return inputs.but(results=every)


def _added(inputs: Inputs, name: str, content: bytes, batch_id: str) -> Inputs:
    found = [*found_in(name, content)]
    results = [each for each in found if isinstance(each, GameResult)]
    after = _with(inputs, results)
    new = len(after.results) - len(inputs.results)
    so_far = inputs.batch if inputs.batch and batch_id == inputs.batch.id != "" else Batch()
    batch = Batch(
        id=batch_id,
        added=so_far.added + new,
        repeats=so_far.repeats + len(results) - new,
        unread=(*so_far.unread, *(e for e in found if isinstance(e, str)))[:MOST_RESULTS],
    )
    return after.but(batch=batch)


def upload(inputs: Inputs, _: Edition, arguments: Arguments) -> Inputs:
    file = File.uploaded(arguments)
    return _added(inputs, file.name, file.content, str(arguments.get("batch", ""))[:40])


def paste(inputs: Inputs, _: Edition, arguments: Arguments) -> Inputs:
    text = within_limit(str(arguments.get("text")).encode(errors="replace"))
    return _added(inputs, "What you pasted", text, "")


def remove(inputs: Inputs, _: Edition, arguments: Arguments) -> Inputs:
    """One game by its id, or else all that are on show."""
    gone = {str(arguments["id"])} if "id" in arguments else {game.id for game in inputs.shown}
    return inputs.but(results=[g for g in inputs.results if g.id not in gone], batch=None)


def download(inputs: Inputs, _: Edition) -> File:
    return File("flashpoint-results.json", _text(inputs.shown))


def _missing(before: Inputs, after: Inputs) -> Iterator[Piece[Inputs]]:
    kept = {game.id: game.comments for game in after.results}
    lost = [g for g in before.results if g.id not in kept or set(g.comments) - set(kept[g.id])]
    if lost:
        yield Piece(counted(len(lost), "playtest result"), Inputs(results=tuple(lost)))


def _on_show(inputs: Inputs, _: Show) -> Inputs:
    return Inputs(results=tuple(inputs.shown))


STORED = Stored[Inputs](
    "playtests",
    dump=lambda inputs: to_data(inputs.results),
    load=lambda data, inputs: inputs.but(results=distinct(read_results(data))),
    on_show=_on_show,
    replacing=("remove",),
    missing=_missing,
    merge=lambda ours, theirs: _with(ours, theirs.results),
)
