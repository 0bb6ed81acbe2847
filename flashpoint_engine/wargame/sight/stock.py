"""The stock pieces of terrain, each named by kind and then placed, turned and sized."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from flashpoint_engine.core.geometry.shapes import Points, Polygon, placed
from flashpoint_engine.core.model import Model, Number

from .pieces import Coordinate, Facing, Obstacle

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
