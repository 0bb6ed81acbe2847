"""Battles in the browser's storage and in files."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from hashlib import sha256
from typing import Any

from pydantic import Field

from flashpoint_engine.core.errors import FlashpointError, InvalidInputError, located
from flashpoint_engine.core.files.formats import Format
from flashpoint_engine.core.model import Model, on_screen
from flashpoint_engine.edition import Edition
from flashpoint_engine.playtests import GameResult
from flashpoint_engine.wargame.battle import Record, refusal
from flashpoint_engine.wargame.battle.packing import LONGEST_PACKED, unpack
from flashpoint_widgets.runtime.files import File
from flashpoint_widgets.runtime.spec import Piece, Show

from .inputs import MOST_BATTLES, SavedBattle, Selection, TableInputs
from .panels.news import verdict
from .playing.choosing import first_selection
from .playing.game import Game

FORMAT = Format("battles", 2)
LARGEST_SHELF = 2 * LONGEST_PACKED
"""Characters of saves in all. The shelf must come back from the browser in one message."""


class SavedBattles(Model):
    battles: tuple[SavedBattle, ...] = Field(max_length=MOST_BATTLES)
    """The one last played comes first."""


def _find(shelf: Sequence[SavedBattle], id_: str) -> SavedBattle | None:
    return next((kept for kept in shelf if kept.id == id_), None)


def _kept(table: TableInputs) -> SavedBattle:
    game, state = table.playing, table.playing.state
    date = game.record.date
    if former := _find(table.shelf, game.id):
        date = former.date if former.save == game.packed else None
    return SavedBattle(
        id=game.id,
        name=state.scenario.name,
        standing=verdict(state) if state.result else f"Turn {state.turn} of {game.rules.turns}",
        date=date or datetime.now(UTC).replace(microsecond=0),
        computers=tuple(sorted(game.computers)),
        guided=game.guided,
        real_dice=game.real_dice,
        throw=table.throw,
        save=game.packed,
    )


def _fitting(*shelf: SavedBattle) -> tuple[SavedBattle, ...]:
    if len(shelf) > MOST_BATTLES:
        raise InvalidInputError(f"the table keeps {MOST_BATTLES} battles at most; remove one first")
    if sum(len(kept.save) for kept in shelf) > LARGEST_SHELF:
        raise InvalidInputError("your battles have no more room; remove a large one first")
    return shelf


def shelved(table: TableInputs) -> TableInputs:
    """With the open battle saved."""
    others = (kept for kept in table.shelf if kept.id != table.playing.id)
    return table.model_copy(update={"shelf": _fitting(_kept(table), *others)})


def seated(table: TableInputs, game: Game | None) -> TableInputs:
    """The table with nothing half done, at a battle or at the set-up screen."""
    selection = first_selection(game) if game else Selection()
    seen = game.length if game else 0
    return table.having(
        game=game, selection=selection, seen=seen, reading=False, throw=None, replay=None
    )


def opened(table: TableInputs, kept: SavedBattle) -> TableInputs:
    with located(f"“{kept.name}” could not be opened"):
        record = Record.from_packed(kept.save)
    game = Game(kept.id, record, frozenset(kept.computers), kept.guided, kept.real_dice)
    table, throw = seated(table, game), kept.throw
    # Another tab may have played on while these dice were being rolled.
    if throw and throw.player in game.people and not refusal(game.rules, game.state, throw.command):
        return table.having(throw=throw)
    return table


def dump(table: TableInputs) -> dict[str, Any]:
    battles = [kept.model_dump(mode="json", exclude_none=True) for kept in table.shelf]
    return FORMAT.labelled({"battles": battles})


def load(data: object, present: TableInputs) -> TableInputs:
    return _restocked(present, SavedBattles.read(FORMAT.opened(data)).battles)


def _restocked(present: TableInputs, shelf: tuple[SavedBattle, ...]) -> TableInputs:
    table, game = present.having(shelf=shelf), present.game
    if game:
        kept = _find(shelf, game.id)
        if kept in present.shelf:
            # Another tab is playing some other battle, so this one goes on.
            return table
    elif present.arrived:
        return table
    else:
        kept = next((kept for kept in shelf if kept.guided == present.guided), None)
    try:
        return opened(table, kept) if kept else seated(table, None)
    except FlashpointError as error:
        # One damaged battle must not shut the reader out of the others.
        return seated(table, None).having(notice=f"{on_screen(error)}.")


def _covers(later: SavedBattle | None, earlier: SavedBattle) -> bool:
    """Whether one copy of a battle has all the play of another."""
    if not later or later.save == earlier.save:
        return bool(later)
    try:
        longer, shorter = (unpack(kept.save)["commands"] for kept in (later, earlier))
    except FlashpointError:
        return False
    return bool(longer[: len(shorter)] == shorter)


def missing(before: TableInputs, after: TableInputs) -> Iterator[Piece[TableInputs]]:
    for kept in before.shelf:
        if not _covers(_find(after.shelf, kept.id), kept):
            yield Piece(f"{kept.name} ({kept.standing})", TableInputs(shelf=(kept,)))


def merge(ours: TableInputs, theirs: TableInputs) -> TableInputs:
    """A later stage of a battle replaces the earlier. One that went differently joins it."""
    shelf = {kept.id: kept for kept in ours.shelf}
    for kept in theirs.shelf:
        while (held := shelf.get(kept.id)) and not (_covers(held, kept) or _covers(kept, held)):
            # Not at random, so that the same file restored twice adds it once.
            kept = kept.but(id=sha256((kept.id + kept.save).encode()).hexdigest()[:12])
        if not _covers(held, kept):
            shelf[kept.id] = kept
    return _restocked(ours, _fitting(*shelf.values()))


def on_show(table: TableInputs, _: Show) -> TableInputs:
    return table.having(shelf=(_kept(table),) if table.game else ())


def _record(table: TableInputs) -> Record:
    game = table.playing
    return replace(game.record, computers=game.computers, date=_kept(table).date)


def result(table: TableInputs, _: Edition) -> GameResult:
    return GameResult.of_battle(_record(table))


def download(table: TableInputs, _: Edition) -> File:
    return File("flashpoint-battle.json", _record(table).to_json().encode())
