"""The `sight` question: can this model see that one, and in what cover?"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from math import hypot
from typing import Self

from pydantic import Field, field_validator, model_validator

from flashpoint_engine.core.answer import IF_SET, PYTHON_ONLY, Answer
from flashpoint_engine.core.geometry.shapes import Circle, gap
from flashpoint_engine.core.model import Model

from ..forces.profiles import Armour, Cover, Side
from ..rules import WargameRules
from .lines import Screen, armour_side, cover_from, in_lane, screen
from .pieces import MOST_PIECES, Base, Coordinate, Facing, Footprint, Hull, Obstacle, Size, Terrain
from .steps import cover_step, cover_words, lane_name, lane_step, screen_steps, side_step

MOST_CORNERS_IN_ALL = 50_000
_ONE_SPOT = 1e-6


class HullSize(Model):
    """A hull's `length` from front to rear, and its `width`, in inches."""

    length: Size
    width: Size


class Placed(Model):
    """A model on the table: a base with a `radius`, or else a vehicle with a `hull`."""

    x: Coordinate
    y: Coordinate
    radius: Size | None = None
    hull: HullSize | None = None
    facing: Facing = 0
    """Degrees from the +x axis toward the +y axis."""

    @model_validator(mode="after")
    def _one_shape(self) -> Self:
        if (self.radius is None) == (self.hull is None):
            raise ValueError("give a radius for a base, or a hull for a vehicle, but not both")
        return self

    def footprint(self) -> Footprint:
        if self.hull:
            return Hull(self.x, self.y, self.hull.length, self.hull.width, self.facing)
        return Base(self.x, self.y, self.radius or 0, self.facing)


class Viewer(Placed):
    """The model that looks, which must say where it faces."""

    facing: Facing


@dataclass(frozen=True, kw_only=True)
class SightAnswer(Answer):
    in_lane: bool
    visible: bool
    covered: float
    blocked: float
    distance: float
    """Between the nearest edges."""
    cover: Cover | None = field(metadata=IF_SET)
    """None unless the target is visible."""
    side: Side | None = field(metadata=IF_SET)
    """The armour that faces the viewer, when the target is a vehicle."""
    screen: Screen = field(metadata=PYTHON_ONLY, repr=False)


class Sight(Model):
    """Whether a viewer sees a target across some terrain, and the cover that it has (W19–W21).

    Other vehicles and wrecks go in `terrain`, as heavy pieces.

    A bad field raises pydantic's ValidationError, or InvalidInputError from `read` and `but`.

    >>> viewer = {"x": 0, "y": 0, "radius": 0.5, "facing": 0}
    >>> target = {"x": 10, "y": 0, "radius": 0.5}
    >>> ask(Sight(viewer=viewer, target=target, terrain=[])).cover
    'none'
    """

    viewer: Viewer
    target: Placed
    terrain: tuple[Terrain, ...] = Field(max_length=MOST_PIECES)

    @field_validator("terrain", mode="before")
    @classmethod
    def _within_limits(cls, terrain: object) -> object:
        # Counted first, because checking each outline is the slow part.
        if isinstance(terrain, list | tuple):
            if len(terrain) > MOST_PIECES:
                raise ValueError(f"must have {MOST_PIECES} pieces at most, not {len(terrain)}")
            if sum(map(_corners, terrain)) > MOST_CORNERS_IN_ALL:
                raise ValueError(f"must have {MOST_CORNERS_IN_ALL} corners in all at most")
        return terrain

    @model_validator(mode="after")
    def _apart(self) -> Self:
        if on_one_spot(self.viewer.footprint(), self.target.footprint()):
            raise ValueError("target: is on the same spot as the viewer; move them apart")
        return self

    def answer(self, rules: WargameRules) -> SightAnswer:
        obstacles = (piece.obstacle() for piece in self.terrain)
        return look(rules, self.viewer.footprint(), self.target.footprint(), obstacles)


def _corners(piece: object) -> int:
    points = piece.get("points") if isinstance(piece, dict) else getattr(piece, "points", None)
    return len(points) if isinstance(points, list | tuple) else 0


def on_one_spot(viewer: Footprint, target: Footprint) -> bool:
    """Whether the viewer's centre is on the target's, or in its hull, leaving no line between."""
    if isinstance(target, Hull):
        return gap(Circle(viewer.x, viewer.y, 0), target) < _ONE_SPOT
    return hypot(viewer.x - target.x, viewer.y - target.y) < _ONE_SPOT


def look(
    rules: WargameRules,
    viewer: Footprint,
    target: Footprint,
    obstacles: Iterable[Obstacle],
    armour: Armour | None = None,
) -> SightAnswer:
    """One model's view of another, with its steps. `armour` is a vehicle target's, if known."""
    inside, hiding = in_lane(rules, viewer, target), screen(viewer, target, obstacles)
    shares = hiding.shares
    cover = cover_from(rules, shares) if inside else None
    steps = [lane_step(rules, viewer, inside)]
    if inside:
        steps += *screen_steps(rules, hiding), cover_step(rules, shares)
    side = None
    if isinstance(target, Hull):
        side = armour_side(target, viewer, armour)
        if cover:
            steps.append(side_step(target, viewer, armour))
    if cover:
        summary = f"The target is in sight, with {cover_words(rules, cover)}."
    else:
        reason = "heavy terrain hides it" if inside else f"it is outside the {lane_name(rules)}"
        summary = f"The target is out of sight: {reason}."
    return SightAnswer(
        summary=summary,
        steps=tuple(steps),
        in_lane=inside,
        visible=cover is not None,
        covered=shares.covered,
        blocked=shares.blocked,
        distance=gap(viewer, target),
        cover=cover,
        side=side,
        screen=hiding,
    )
