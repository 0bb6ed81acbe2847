"""What stands on the table in a question. The widget draws it."""

from collections.abc import Mapping
from dataclasses import dataclass

from ..sight.pieces import Base, Footprint, Hull, Obstacle


@dataclass(frozen=True)
class Wall:
    """Terrain that lies across the table, with its length running from top to bottom."""

    x: float
    y: float
    length: float
    width: float
    heavy: bool

    def obstacle(self) -> Obstacle:
        return Obstacle(Hull(self.x, self.y, self.length, self.width, 90), self.heavy)


@dataclass(frozen=True)
class Diagram:
    width: float
    depth: float
    viewer: Base
    targets: Mapping[str, Footprint]
    """By the letter beside each, which may be empty."""
    description: str
    """Enough to answer the question without seeing the picture."""
    walls: tuple[Wall, ...] = ()
