"""What stands on the table: bases, hulls and terrain.

`Terrain` is the form that is read from outside. The others are unchecked and quick to make, and
are what the rules of sight work on.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field, field_validator

from flashpoint_engine.core.geometry.shapes import Circle, Points, Polygon, Rectangle, flaw
from flashpoint_engine.core.model import Model, Number

MOST_PIECES = 1000
MOST_CORNERS = 500
"""Of one piece of terrain."""

Coordinate = Annotated[Number, Field(ge=-10_000, le=10_000)]
Facing = Annotated[Number, Field(ge=-36_000, le=36_000)]
Size = Annotated[Number, Field(ge=0.01, le=100)]


@dataclass(frozen=True, slots=True)
class Base(Circle):
    """An infantry model's round base. `facing` is in degrees from +x toward +y."""

    facing: float = 0


@dataclass(frozen=True, slots=True)
class Hull(Rectangle):
    """A vehicle's hull, with its front toward `facing` (W35)."""


Footprint = Base | Hull


@dataclass(frozen=True, slots=True)
class Obstacle:
    """Anything that can hide a model. Make each once, and use it for every question."""

    shape: Polygon | Hull
    heavy: bool
    impassable: bool = False

    @classmethod
    def vehicle(cls, hull: Hull) -> "Obstacle":
        """A vehicle or wreck, which is heavy terrain to everyone else (W6, W20)."""
        return cls(hull, heavy=True, impassable=True)


class Terrain(Model):
    """A piece of terrain: its kind of cover, and its corners in order round the outline."""

    cover: Literal["light", "heavy"]
    points: tuple[tuple[Coordinate, Coordinate], ...] = Field(min_length=3, max_length=MOST_CORNERS)
    impassable: bool = False
    """Models cannot cross it (W6). This makes no difference to sight."""

    @field_validator("points")
    @classmethod
    def _simple(cls, points: Points) -> Points:
        if reason := flaw(points):
            raise ValueError(f"{reason}; list a polygon's corners in order round its outline")
        return points

    def obstacle(self) -> Obstacle:
        return Obstacle(Polygon(self.points), self.cover == "heavy", self.impassable)
