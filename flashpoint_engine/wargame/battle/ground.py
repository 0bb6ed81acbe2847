"""The table as one unit finds it: what stops it, what slows it, and where it may stand (W6)."""

from collections.abc import Iterable, Sequence
from math import dist, inf

from flashpoint_engine.core.geometry.paths import GRAZE, bounds, collision, cut, length_of, overlap
from flashpoint_engine.core.geometry.shapes import Box, Point, Points, Shape

from ...core.steps import Step
from ...core.words import figure
from ..movement import chains, gap
from ..rules import WargameRules
from ..sight.pieces import Footprint
from .scenario import Edge
from .state import State, Unit, stood

OUTWARD: dict[Edge, Point] = {"north": (0, -1), "south": (0, 1), "west": (-1, 0), "east": (1, 0)}
INWARD_FACING: dict[Edge, float] = {"north": 90, "south": 270, "west": 0, "east": 180}
_BACK_STEP = 0.2


def to_edge(table: Box, shape: Footprint, edge: Edge) -> float:
    left, top, right, bottom = bounds(shape)
    return {"north": top, "west": left, "south": table[3] - bottom, "east": table[2] - right}[edge]


class Ground:
    """With `within`, it leaves out whatever is further than that from the unit."""

    def __init__(self, state: State, unit: Unit, within: float = inf) -> None:
        self.table = state.table
        own = unit.shapes
        walls: list[Shape] = [
            o.shape for o in state.obstacles if o.impassable and o.shape is not own[0]
        ]
        friends: list[Shape] = []
        for other in state.on_table:
            if other.name != unit.name and not other.vehicle:
                (friends if other.player == unit.player else walls).extend(other.shapes)
        slow: list[Shape] = [piece.shape for piece in state.terrain if not piece.impassable]
        if within < inf:
            left, top, right, bottom = zip(*map(bounds, own), strict=True)
            box = min(left) - within, min(top) - within, max(right) + within, max(bottom) + within
            walls, friends, slow = _inside(walls, box), _inside(friends, box), _inside(slow, box)
        self.walls, self.friends, self.slow = walls, friends, slow

    def on_table(self, shape: Footprint) -> bool:
        left, top, right, bottom = bounds(shape)
        return min(left, top, self.table[2] - right, self.table[3] - bottom) >= -GRAZE

    def has_room(self, shape: Footprint, others: Iterable[Shape] = ()) -> bool:
        """Whether a model may stand here. `others` are the rest of its own unit."""
        return self.on_table(shape) and not any(
            overlap(shape, other) for each in (others, self.friends, self.walls) for other in each
        )

    def why_no_room(self, shapes: Sequence[Footprint]) -> Step | None:
        for place, shape in enumerate(shapes):
            if not self.on_table(shape):
                return Step("W6", "Every model must stay on the table.")
            if not self.has_room(shape, shapes[:place]):
                return Step("W6", "A model cannot overlap another, a wreck or impassable terrain.")
        return None

    def clear_run(self, shape: Footprint, path: Points) -> float:
        """How far along the path a model meets what it cannot cross: inf if it never does."""
        return collision(shape, path, self.walls)[0]

    def open_run(self, shape: Footprint, path: Points) -> float:
        """How far along the path a model is first in terrain: inf if it never is."""
        return collision(shape, path, self.slow)[0]

    def furthest(
        self, shape: Footprint, path: Points, most: float, others: Sequence[Shape]
    ) -> Points:
        """As much of the path as a model can take, up to `most`, and have room to stop."""
        start = shape.x, shape.y
        # Just short of an obstacle, so that the model is not left grazing it.
        run = min(most, length_of(start, path), self.clear_run(shape, path) - 0.01)
        while run > 0:
            taken = cut(start, path, run)
            if self.has_room(stood(shape, taken[-1]), others):
                return taken
            run -= _BACK_STEP
        return ()


def _inside(shapes: list[Shape], box: Box) -> list[Shape]:
    return [
        shape
        for shape in shapes
        if (b := bounds(shape))[0] <= box[2]
        and b[2] >= box[0]
        and b[1] <= box[3]
        and b[3] >= box[1]
    ]


def why_not_chain(rules: WargameRules, points: Sequence[Point]) -> Step | None:
    if len(chains(rules, points)) == 1:
        return None
    return Step(
        "W6", f"The unit must form one chain, with gaps of {figure(rules.coherency)}″ at most."
    )


def scatter(rules: WargameRules, points: Sequence[Point]) -> float:
    """The inches by which the gaps in a unit's best chain are too wide, added up."""
    chain, loose, excess = [points[0]], list(points[1:]), 0.0
    while loose:
        a, b = min(((a, b) for a in chain for b in loose), key=lambda pair: dist(*pair))
        excess += max(0, gap(rules, a, b) - rules.coherency)
        chain.append(b)
        loose.remove(b)
    return excess
