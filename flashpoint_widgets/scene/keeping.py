"""Scenes in the browser's storage and in files. No pick is in either before its reveal."""

from collections.abc import Mapping
from typing import Any

from pydantic import Field, field_validator

from flashpoint_engine.challenge.play import Setup
from flashpoint_engine.core.errors import FlashpointError, located
from flashpoint_engine.core.formats import Format
from flashpoint_engine.core.model import Model
from flashpoint_engine.core.words import counted

from ..shared.edition import Edition
from ..shared.files import File
from ..shared.ids import new_id
from ..shared.spec import Show
from .inputs import MOST_SCENES, Kept, Screen, TableInputs

FORMAT = Format("scenes", 1)


class Place(Model):
    """Where the reader was. A download leaves it out."""

    screen: Screen = "home"
    open: str = Field("", max_length=16)
    draft: Setup = Setup()
    coach: bool = False
    real_dice: bool = False


class Shelf(Model):
    scenes: tuple[Kept, ...] = Field(max_length=MOST_SCENES)
    place: Place = Place()

    @field_validator("scenes")
    @classmethod
    def _distinct(cls, scenes: tuple[Kept, ...]) -> tuple[Kept, ...]:
        if len({kept.id for kept in scenes}) < len(scenes):
            raise ValueError("two scenes have the same id")
        return scenes


def dump(table: TableInputs) -> dict[str, Any]:
    place = table.model_dump(mode="json", include=set(Place.model_fields))
    return FORMAT.labelled({**table.model_dump(mode="json", include={"scenes"}), "place": place})


def load(data: object, present: TableInputs) -> TableInputs:
    shelf = Shelf.read(FORMAT.opened(data))
    table = present.but(scenes=shelf.scenes, **({} if present.arrived else dict(shelf.place)))
    if present.kept and table.kept == present.kept:
        # Another tab changed some other scene, so the picking here goes on.
        return table
    try:
        return table.afresh()
    except FlashpointError as error:
        # One scene that is too large to solve must not shut the reader out of the others.
        return table.afresh(screen="home", notice=f"That scene could not be opened: {error}.")


def on_show(table: TableInputs, _: Show) -> TableInputs:
    if table.kept:
        return table.but(scenes=(table.kept,), draft=Setup())
    return table.but(draft=Setup()) if table.screen == "home" else table.but(scenes=())


def download(table: TableInputs, _: Edition) -> File:
    scenes = table.model_dump(mode="json", include={"scenes"})
    return File.of_json("flashpoint-scenes.json", FORMAT.labelled(scenes))


def upload(table: TableInputs, _: Edition, arguments: Mapping[str, Any]) -> TableInputs:
    """Adds the file's scenes. One that has gone differently here is kept beside it."""
    file = File.uploaded(arguments)
    with located(file.name):
        offered = Shelf.read(FORMAT.opened(file.json())).scenes
        ids, plays = {kept.id for kept in table.scenes}, {kept.play for kept in table.scenes}
        added = [
            kept.but(id=new_id()) if kept.id in ids else kept
            for kept in offered
            if kept.play not in plays
        ]
        scenes = table.with_more(*added)
    known = len(offered) - len(added)
    notice = f"Added {counted(len(added), 'scene')}."
    if known:
        notice += f" You already had {known}."
    return table.afresh(scenes=scenes, screen="home", notice=notice)
