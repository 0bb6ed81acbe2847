"""Terrain as a player handles it: a few kinds of piece, each placed, turned and sized."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self

from pydantic import Field

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.geometry import Points, Polygon, Rectangle, placed, touches
from flashpoint_engine.core.model import Model, Number, Whole
from flashpoint_engine.wargame.sight_pieces import Coordinate, Facing, Obstacle, Terrain

MOST_TERRAIN = 200
THINNEST, LONGEST = 0.2, 48

KindName = Literal["wall", "ruin", "wreck", "low_wall", "hedge", "grass"]
Extent = Annotated[Number, Field(ge=THINNEST, le=LONGEST)]

_BLOCK = (-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)
_CORNER = (-0.5, -0.5), (0.5, -0.5), (0.5, -0.3), (-0.3, -0.3), (-0.3, 0.5), (-0.5, 0.5)
_HALF_PATCH = (-0.5, -0.12), (-0.39, -0.37), (-0.12, -0.5), (0.2, -0.46), (0.44, -0.26)
_PATCH = (*_HALF_PATCH, *((-x, -y) for x, y in _HALF_PATCH))


@dataclass(frozen=True)
class Kind:
    name: str
    cover: Literal["light", "heavy"]
    length: float
    width: float
    outline: Points = _BLOCK
    """In a square of side 1 about the origin."""
    impassable: bool = False


KINDS: Mapping[KindName, Kind] = {
    "wall": Kind("High wall", "heavy", 4, 0.6, impassable=True),
    "ruin": Kind("Ruin", "heavy", 3, 3, _CORNER),
    "wreck": Kind("Wreck", "heavy", 3.5, 2, impassable=True),
    "low_wall": Kind("Low wall", "light", 4, 0.4),
    "hedge": Kind("Hedge", "light", 4, 0.8),
    "grass": Kind("Long grass", "light", 4, 3, _PATCH),
}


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


class TerrainPiece(Model):
    """A piece about its centre, with its length along `facing`."""

    kind: KindName
    x: Coordinate
    y: Coordinate
    length: Extent
    width: Extent
    facing: Facing = 0

    @property
    def outline(self) -> Points:
        """Its corners before it is placed."""
        return tuple((x * self.length, y * self.width) for x, y in KINDS[self.kind].outline)

    @property
    def points(self) -> Points:
        return placed(self.outline, (self.x, self.y), self.facing)

    def obstacle(self) -> Obstacle:
        kind = KINDS[self.kind]
        return Obstacle(Polygon(self.points), kind.cover == "heavy", kind.impassable)

    def terrain(self) -> Terrain:
        """The piece as a question or a scenario holds it."""
        kind = KINDS[self.kind]
        return Terrain(cover=kind.cover, points=self.points, impassable=kind.impassable)

    def moved(self, move: Move, table: Table) -> Self:
        asked = {"length": move.length, "width": move.width}
        sizes = {k: min(max(v, THINNEST), LONGEST) for k, v in asked.items() if v is not None}
        return self.but(**move.on(table), **sizes)


Layout = tuple[TerrainPiece, ...]


class _Addition(Model):
    kind: KindName


class _Removal(Model):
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
    return *layout[:index], layout[index].moved(move, table), *layout[index + 1 :]


def remove_terrain(layout: Layout, table: Table, arguments: Mapping[str, Any]) -> Layout:
    index = check_index(layout, _Removal.read(arguments).index)
    return layout[:index] + layout[index + 1 :]


TERRAIN_EDITS = {
    "add_terrain": add_terrain,
    "move_terrain": move_terrain,
    "remove_terrain": remove_terrain,
}
"""By the names of the actions that the board sends."""
