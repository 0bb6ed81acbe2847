"""Battles in the browser's storage and in files."""

import base64
import zlib
from typing import Any

from pydantic import Field

from flashpoint_engine.core.errors import FlashpointError, InvalidInputError, located
from flashpoint_engine.core.files import LARGEST_FILE
from flashpoint_engine.core.formats import Format
from flashpoint_engine.core.model import Model
from flashpoint_engine.wargame.battle import Record

from ..shared.edition import Edition
from ..shared.files import File
from ..shared.spec import Show
from .choosing import first_hand
from .game import Game
from .inputs import MOST_BATTLES, Hand, Kept, TableInputs
from .news import verdict

FORMAT = Format("battles", 1)


class Shelf(Model):
    battles: tuple[Kept, ...] = Field(max_length=MOST_BATTLES)
    """The one last played comes first."""


def _kept(game: Game) -> Kept:
    state = game.state
    return Kept(
        id=game.id,
        name=state.scenario.name,
        standing=verdict(state) if state.result else f"Turn {state.turn} of {game.rules.turns}",
        computers=tuple(sorted(game.computers)),
        guided=game.guided,
        real_dice=game.real_dice,
        save=base64.b64encode(zlib.compress(game.record.to_json().encode())).decode(),
    )


def _save_of(kept: Kept) -> bytes:
    unpacker = zlib.decompressobj()
    try:
        save = unpacker.decompress(base64.b64decode(kept.save), LARGEST_FILE)
        if unpacker.eof:
            return save
    except (zlib.error, ValueError):
        pass
    raise InvalidInputError("its save is damaged")


def shelved(table: TableInputs) -> TableInputs:
    """With the open battle saved."""
    game = table.playing
    others = [kept for kept in table.shelf if kept.id != game.id]
    if len(others) >= MOST_BATTLES:
        raise InvalidInputError(f"the table keeps {MOST_BATTLES} battles at most; remove one first")
    return table.model_copy(update={"shelf": (_kept(game), *others)})


def seated(table: TableInputs, game: Game | None) -> TableInputs:
    """The table with nothing half done, at a battle or at the set-up screen."""
    hand = first_hand(game) if game else Hand()
    seen = game.length if game else 0
    return table.having(game=game, hand=hand, seen=seen, reading=False, throw=None, replay=None)


def opened(table: TableInputs, kept: Kept) -> TableInputs:
    with located(f"“{kept.name}” could not be opened"):
        record = Record.from_json(_save_of(kept))
    return seated(
        table, Game(kept.id, record, frozenset(kept.computers), kept.guided, kept.real_dice)
    )


def dump(table: TableInputs) -> dict[str, Any]:
    return FORMAT.labelled({"battles": [kept.model_dump(mode="json") for kept in table.shelf]})


def load(data: object, present: TableInputs) -> TableInputs:
    shelf = Shelf.read(FORMAT.opened(data)).battles
    table, game = present.having(shelf=shelf), present.game
    if game:
        kept = next((kept for kept in shelf if kept.id == game.id), None)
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
        return seated(table, None).having(notice=f"{error}.")


def on_show(table: TableInputs, _: Show) -> TableInputs:
    shelf = tuple(kept for kept in table.shelf if table.game and kept.id == table.game.id)
    return table.having(shelf=shelf)


def download(table: TableInputs, _: Edition) -> File:
    return File("flashpoint-battle.json", table.playing.record.to_json().encode())
