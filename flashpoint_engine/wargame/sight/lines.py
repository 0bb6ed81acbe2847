"""Who sees whom, and through how much cover (W19 to W21), and which armour faces them (W31).

These are the cheap forms, with no words: `sight_steps` explains them.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from flashpoint_engine.core.geometry.shadows import (
    Span,
    breadth,
    hidden_spans,
    merged,
    share,
    strip,
    wedge,
)
from flashpoint_engine.core.geometry.shapes import (
    TOLERANCE,
    Point,
    Points,
    box_of,
    boxes_meet,
    gap,
    meets_strip,
    meets_wedge,
    relative,
    touches,
)

from ..forces.profiles import Armour, Cover, Side
from ..rules import WargameRules
from .pieces import Base, Footprint, Hull, Obstacle


class Shares(NamedTuple):
    """How much of a target is behind any terrain, and how much behind heavy terrain (W20)."""

    covered: float
    blocked: float


class Screen(NamedTuple):
    """The line across a target that cover is measured on, and its hidden stretches (W20)."""

    start: Point
    end: Point
    covered: list[Span]
    blocked: list[Span]
    ignored: int
    """Pieces of light terrain that are in the way, but that the viewer touches."""

    @property
    def shares(self) -> Shares:
        return Shares(share(self.covered), share(self.blocked))


_CLEAR = Shares(0.0, 0.0)


def lane_half_width(rules: WargameRules, viewer: Footprint) -> float:
    """How far the lane reaches to each side of the viewer's centre (W19, W35)."""
    return (viewer.radius if isinstance(viewer, Base) else viewer.width / 2) + rules.sight_margin


def in_lane(rules: WargameRules, viewer: Footprint, target: Footprint) -> bool:
    """Whether the target touches the viewer's lane, or its wedge under that switch (W19)."""
    eye = viewer.x, viewer.y
    if rules.sight == "arc":
        return meets_wedge(target, eye, viewer.facing, rules.sight_arc)
    return meets_strip(target, eye, viewer.facing, lane_half_width(rules, viewer))


def lane_outline(rules: WargameRules, viewer: Footprint, reach: float) -> Points:
    """The lane or wedge to draw, as far as `reach` at least."""
    eye = viewer.x, viewer.y
    if rules.sight == "arc":
        return wedge(eye, viewer.facing, rules.sight_arc, reach)
    return strip(eye, viewer.facing, lane_half_width(rules, viewer), reach)


def overlooked(viewer: Footprint, obstacle: Obstacle) -> bool:
    """Whether the viewer ignores a piece: its own hull, or light terrain that it touches (W20)."""
    return obstacle.shape == viewer if obstacle.heavy else touches(viewer, obstacle.shape)


def screen(viewer: Footprint, target: Footprint, obstacles: Iterable[Obstacle]) -> Screen:
    """What hides the target, whichever way the viewer faces (W20).

    `obstacles` may include the viewer's and the target's own hulls, which are passed over.
    """
    eye = x, y = viewer.x, viewer.y
    start, end = (ax, ay), (bx, by) = breadth(target, eye)
    left, right, top, bottom = min(x, ax, bx), max(x, ax, bx), min(y, ay, by), max(y, ay, by)
    ax, ay, bx, by = ax - x, ay - y, bx - x, by - y
    covered: list[Span] = []
    blocked: list[Span] = []
    ignored = 0
    for obstacle in obstacles:
        shape = obstacle.shape
        x0, y0, x1, y1 = shape.box
        if x0 > right or x1 < left or y0 > bottom or y1 < top:
            continue
        # A slanting line of sight has a large box, so also pass over what lies to either side.
        x0, y0, x1, y1 = x0 - x, y0 - y, x1 - x, y1 - y
        if ax * (y1 if ax > 0 else y0) < ay * (x0 if ay > 0 else x1):
            continue
        if bx * (y0 if bx > 0 else y1) > by * (x1 if by > 0 else x0):
            continue
        spans = hidden_spans(eye, start, end, shape.points)
        if not spans or shape == target:
            continue
        if overlooked(viewer, obstacle):
            ignored += not obstacle.heavy and share(spans) > 0
            continue
        covered += spans
        if obstacle.heavy:
            blocked += spans
    return Screen(start, end, covered and merged(covered), blocked and merged(blocked), ignored)


def cover_from(rules: WargameRules, shares: Shares) -> Cover | None:
    """The cover that these shares give, or None when the target is hidden (W21)."""
    covered, blocked = round(shares.covered * 100, 5), round(shares.blocked * 100, 5)
    if blocked > rules.cover.hidden_above:
        return None
    if blocked >= rules.cover.heavy_from:
        return "heavy"
    return "light" if covered >= rules.cover.light_from else "none"


def sees(
    rules: WargameRules, viewer: Footprint, target: Footprint, obstacles: Iterable[Obstacle]
) -> Shares | None:
    """The target's shares if the viewer sees it, or None if it is out of the lane or hidden."""
    if not in_lane(rules, viewer, target):
        return None
    hiding = screen(viewer, target, obstacles)
    if not hiding.covered:
        return _CLEAR
    shares = hiding.shares
    return None if cover_from(rules, shares) is None else shares


class Firer(NamedTuple):
    """A model that can fire, and the nearest target model that it sees (W35), by their places."""

    model: int
    nearest: int
    distance: float


@dataclass(frozen=True, slots=True)
class UnitSight:
    """What one unit can see of another (W21). With no `firers`, `cover` is "none"."""

    firers: tuple[Firer, ...]
    pairs: int
    """Of a firing model and a target model that it sees."""
    shares: Shares
    """The means over those pairs."""
    cover: Cover


def unit_sight(
    rules: WargameRules,
    viewers: Sequence[Footprint],
    targets: Sequence[Footprint],
    obstacles: Iterable[Obstacle],
    reach: float | Sequence[float] = float("inf"),
) -> UnitSight:
    """Which viewers fire, and the target unit's cover. `reach` is the range: of all, or of each."""
    reaches = [reach] * len(viewers) if isinstance(reach, int | float) else reach
    nearby = _between((*viewers, *targets), obstacles)
    firers, seen = [], []
    for model, (viewer, most) in enumerate(zip(viewers, reaches, strict=True)):
        ranged = sorted((gap(viewer, target), place) for place, target in enumerate(targets))
        firing = False
        for distance, place in ranged:
            if not firing and distance > most:
                break
            if shares := sees(rules, viewer, targets[place], nearby):
                seen.append(shares)
                if not firing:
                    firers.append(Firer(model, place, distance))
                    firing = True
    if not seen:
        return UnitSight((), 0, _CLEAR, "none")
    mean = Shares(*(round(sum(column) / len(seen), 7) for column in zip(*seen, strict=True)))
    return UnitSight(tuple(firers), len(seen), mean, cover_from(rules, mean) or "heavy")


def _between(models: Sequence[Footprint], obstacles: Iterable[Obstacle]) -> list[Obstacle]:
    corners: list[Point] = []
    for m in models:
        if isinstance(m, Base):
            corners += (m.x - m.radius, m.y - m.radius), (m.x + m.radius, m.y + m.radius)
        else:
            corners += m.points
    if not corners:
        return []
    box = box_of(corners)
    return [obstacle for obstacle in obstacles if boxes_meet(box, obstacle.shape.box)]


def sides_facing(hull: Hull, shooter: Footprint) -> tuple[Side, ...]:
    """The side of a hull that the shooter's centre is on, or both if it is on a diagonal (W31)."""
    ((ahead, aside),) = relative(((shooter.x, shooter.y),), (hull.x, hull.y), hull.facing)
    end: Side = "front" if ahead >= 0 else "rear"
    lead = abs(ahead) / hull.length - abs(aside) / hull.width
    if abs(lead) <= TOLERANCE:
        return ("front", "side") if end == "front" else ("side", "rear")
    return (end,) if lead > 0 else ("side",)


def armour_side(hull: Hull, shooter: Footprint, armour: Armour | None = None) -> Side:
    """The side that direct fire meets: on a diagonal, the stronger (W31).

    Without `armour`, the front is taken to be stronger than the side, and the side than the rear.
    """
    sides = sides_facing(hull, shooter)
    return max(sides, key=armour.on) if armour else sides[0]
