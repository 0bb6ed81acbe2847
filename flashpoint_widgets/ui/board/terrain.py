"""Terrain as a player handles it: the edits that add, move and remove the stock pieces."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import Field

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.geometry.shapes import Rectangle, touches
from flashpoint_engine.core.model import Model, Number, Whole
from flashpoint_engine.wargame.sight.pieces import Coordinate, Facing
from flashpoint_engine.wargame.sight.stock import (
    KINDS,
    LONGEST,
    MOST_TERRAIN,
    THINNEST,
    KindName,
    TerrainPiece,
)


class Table(Model):
    """The playing area, in inches."""

    width: Number = Field(gt=0, le=240)
    depth: Number = Field(gt=0, le=240)


class Move(Model):
    """Where the board asks to put one of its layer's pieces."""

    index: Whole = Field(ge=0)
    x: Coordinate
    y: Coordinate
    facing: Facing
    length: Number | None = None
    width: Number | None = None

    def on(self, table: Table) -> dict[str, float]:
        """The place and facing, with the centre kept on the table."""
        x, y = min(max(self.x, 0), table.width), min(max(self.y, 0), table.depth)
        return {"x": x, "y": y, "facing": self.facing % 360}


Layout = tuple[TerrainPiece, ...]


class _Addition(Model):
    kind: KindName


class Removal(Model):
    index: Whole = Field(ge=0)


def check_index(pieces: Sequence[object], index: int) -> int:
    if index >= len(pieces):
        raise InvalidInputError("that piece is no longer on the table")
    return index


def add_terrain(layout: Layout, table: Table, arguments: Mapping[str, Any]) -> Layout:
    """A new piece, last in the layout, on the clear ground nearest the middle."""
    name = _Addition.read(arguments).kind
    if len(layout) >= MOST_TERRAIN:
        raise InvalidInputError(f"the table holds {MOST_TERRAIN} pieces of terrain at most")
    kind, shapes = KINDS[name], [piece.obstacle().shape for piece in layout]
    steps = sorted(
        ((i, j) for i in range(-3, 4) for j in range(-2, 3)), key=lambda s: abs(s[0]) + abs(s[1])
    )
    spots = [
        (round(table.width * (4 + i) / 8, 1), round(table.depth * (3 + j) / 6, 1)) for i, j in steps
    ]

    def is_clear(x: float, y: float) -> bool:
        room = Rectangle(x, y, kind.length, kind.width, 90)
        return not any(touches(room, shape) for shape in shapes)

    x, y = next((spot for spot in spots if is_clear(*spot)), spots[len(layout) % len(spots)])
    return *layout, TerrainPiece(
        kind=name, x=x, y=y, length=kind.length, width=kind.width, facing=90
    )


def move_terrain(layout: Layout, table: Table, arguments: Mapping[str, Any]) -> Layout:
    """One piece moved, turned or resized."""
    move = Move.read(arguments)
    index = check_index(layout, move.index)
    asked = {"length": move.length, "width": move.width}
    sizes = {k: min(max(v, THINNEST), LONGEST) for k, v in asked.items() if v is not None}
    return *layout[:index], layout[index].but(**move.on(table), **sizes), *layout[index + 1 :]


def remove_terrain(layout: Layout, table: Table, arguments: Mapping[str, Any]) -> Layout:
    index = check_index(layout, Removal.read(arguments).index)
    return layout[:index] + layout[index + 1 :]


TERRAIN_EDITS = {
    "add_terrain": add_terrain,
    "move_terrain": move_terrain,
    "remove_terrain": remove_terrain,
}
"""By the names of the actions that the board sends."""
