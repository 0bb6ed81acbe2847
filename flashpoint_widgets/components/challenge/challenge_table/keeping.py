"""Scenes in the browser's storage and in files. No pick is in either before its reveal."""

from collections.abc import Iterator
from typing import Any

from pydantic import Field, field_validator

from flashpoint_engine.challenge.play import words as play_words
from flashpoint_engine.challenge.play.record import Play, Setup
from flashpoint_engine.core.errors import FlashpointError
from flashpoint_engine.core.files.formats import Format
from flashpoint_engine.core.model import Model, on_screen
from flashpoint_engine.core.words import counted
from flashpoint_engine.edition import Edition
from flashpoint_widgets.runtime.files import File
from flashpoint_widgets.runtime.ids import new_id
from flashpoint_widgets.runtime.spec import Piece, Show, Stored

from .inputs import MOST_SCENES, SavedScene, Screen, TableInputs

FORMAT = Format("scenes", 1)


class Place(Model):
    """Where the reader was. A download leaves it out."""

    screen: Screen = "home"
    open: str = Field("", max_length=16)
    draft: Setup = Setup()
    coach: bool = False
    real_dice: bool = False


class SavedScenes(Model):
    scenes: tuple[SavedScene, ...] = Field(max_length=MOST_SCENES)
    place: Place = Place()

    @field_validator("scenes")
    @classmethod
    def _distinct(cls, scenes: tuple[SavedScene, ...]) -> tuple[SavedScene, ...]:
        if len({kept.id for kept in scenes}) < len(scenes):
            raise ValueError("two scenes have the same id")
        return scenes


def dump(table: TableInputs) -> dict[str, Any]:
    place = table.model_dump(mode="json", include=set(Place.model_fields))
    return FORMAT.labelled({**table.model_dump(mode="json", include={"scenes"}), "place": place})


def load(data: object, present: TableInputs) -> TableInputs:
    shelf = SavedScenes.read(FORMAT.opened(data))
    place = {} if present.arrived else dict(shelf.place)
    if shelf.place.screen == "home":
        # With nothing under way, the table opens where its chapter says.
        place.pop("screen", None)
    table = present.but(scenes=shelf.scenes, **place)
    if present.kept and table.kept == present.kept:
        # Another tab changed some other scene, so the picking here goes on.
        return table
    try:
        return table.afresh()
    except FlashpointError as error:
        # One scene that is too large to solve must not shut the reader out of the others.
        return table.afresh(
            screen="home", notice=f"That scene could not be opened: {on_screen(error)}."
        )


def on_show(table: TableInputs, _: Show) -> TableInputs:
    if table.kept:
        return table.but(scenes=(table.kept,), draft=Setup())
    return table.but(draft=Setup()) if table.screen == "home" else table.but(scenes=())


def download(table: TableInputs, _: Edition) -> File:
    scenes = table.model_dump(mode="json", include={"scenes"})
    return File.of_json("flashpoint-scenes.json", FORMAT.labelled(scenes))


def _leads_to(earlier: Play, later: Play) -> bool:
    while later.rounds and later != earlier and len(later.rounds) >= len(earlier.rounds):
        later = later.undo()
    return later == earlier


def missing(before: TableInputs, after: TableInputs) -> Iterator[Piece[TableInputs]]:
    now = {kept.id: kept.play for kept in after.scenes}
    for kept in before.scenes:
        if kept.id not in now or not _leads_to(kept.play, now[kept.id]):
            name = f"Scene “{play_words.title(kept.play.setup)}”"
            yield Piece(name, TableInputs(scenes=(kept,)))


def merge(ours: TableInputs, theirs: TableInputs) -> TableInputs:
    """A scene that was played on replaces ours. One that has gone differently is kept beside it."""
    scenes, added, updated = {kept.id: kept for kept in ours.scenes}, [], 0
    for kept in theirs.scenes:
        own = scenes.get(kept.id)
        if own is None:
            added.append(kept)
        elif _leads_to(kept.play, own.play):
            continue
        elif _leads_to(own.play, kept.play):
            scenes[kept.id], updated = kept, updated + 1
        elif all(kept.play != other.play for other in ours.scenes):
            added.append(kept.but(id=new_id()))
    notice = f"Added {counted(len(added), 'scene')}."
    if updated:
        notice += f" Brought {updated} up to date."
    if known := len(theirs.scenes) - len(added) - updated:
        notice += f" You already had {known}."
    every = ours.but(scenes=tuple(scenes.values())).with_more(*added)
    return ours.afresh(scenes=every, screen="home", notice=notice)


STORED = Stored("scenes", dump, load, on_show, ("remove",), missing, merge)
