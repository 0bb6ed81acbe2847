"""Shapes that slide along paths: how far they get, and the way round what stops them.

Shapes may touch. They collide only when they overlap by more than GRAZE.
"""

from collections.abc import Iterable, Sequence
from heapq import heappop, heappush
from itertools import pairwise
from math import dist, hypot, inf, sqrt

from .shapes import Box, Circle, Point, Points, Rectangle, Shape, edges, gap

GRAZE = 1e-6
Slider = Circle | Rectangle
_MOST_TURNINGS = 12
"""Corners that the search for a way round tries before it gives up."""


def bounds(shape: Shape) -> Box:
    if isinstance(shape, Circle):
        x, y, r = shape.x, shape.y, shape.radius
        return x - r, y - r, x + r, y + r
    return shape.box


def length_of(start: Point, path: Points) -> float:
    return sum(dist(a, b) for a, b in pairwise((start, *path)))


def cut(start: Point, path: Points, length: float) -> Points:
    """The first `length` of a path."""
    kept = []
    for a, b in pairwise((start, *path)):
        if length <= 0:
            break
        leg = dist(a, b)
        part = length / leg if leg > length else 1
        kept.append((a[0] + (b[0] - a[0]) * part, a[1] + (b[1] - a[1]) * part))
        length -= leg
    return tuple(kept)


def overlap(shape: Slider, other: Shape) -> bool:
    if isinstance(shape, Circle) and isinstance(other, Circle):
        return hypot(shape.x - other.x, shape.y - other.y) < shape.radius + other.radius - GRAZE
    a, b = bounds(shape), bounds(other)
    if a[0] >= b[2] or b[0] >= a[2] or a[1] >= b[3] or b[1] >= a[3]:
        return False
    return gap(_core(shape, (shape.x, shape.y)), other) == 0


def collision(shape: Slider, path: Points, others: Iterable[Shape]) -> tuple[float, Shape | None]:
    """How far along the path the shape first overlaps another, and which. Else (inf, None)."""
    gone, x0, y0 = 0.0, shape.x, shape.y
    left, top, right, bottom = bounds(shape)
    wide, deep = (right - left) / 2, (bottom - top) / 2
    others = tuple(others)
    for x1, y1 in path:
        if not (leg := hypot(x1 - x0, y1 - y0)):
            continue
        left, right = min(x0, x1) - wide, max(x0, x1) + wide
        top, bottom = min(y0, y1) - deep, max(y0, y1) + deep
        first, met, core = leg, None, None
        for other in others:
            box = bounds(other)
            if box[0] > right or box[2] < left or box[1] > bottom or box[3] < top:
                continue
            core = core or _core(shape, (x0, y0))
            if (run := _slide(core, (x1 - x0) / leg, (y1 - y0) / leg, other)) < first:
                first, met = run, other
        if met:
            return gone + first, met
        gone, x0, y0 = gone + leg, x1, y1
    return inf, None


def way_round(
    shape: Slider, goal: Point, others: Sequence[Shape], table: Box, most: float = inf
) -> Points | None:
    """A short clear path to `goal`, no longer than `most`, by the corners of what is in the way."""
    left, top, right, bottom = bounds(shape)
    wide, deep = (right - left) / 2, (bottom - top) / 2
    start = shape.x, shape.y
    waiting: list[tuple[float, float, Points]] = [(0, 0, ())]
    visited: set[Point] = set()
    while waiting and len(visited) < _MOST_TURNINGS:
        _, gone, path = heappop(waiting)
        here = path[-1] if path else start
        if here in visited:
            continue
        visited.add(here)
        moved = _core(shape, here, 0)
        _, met = collision(moved, (goal,), others)
        if met is None:
            return (*path, goal) if gone + dist(here, goal) <= most else None
        in_the_way = [met]
        for other in in_the_way:
            for x, y in _corners(other, wide, deep):
                length = gone + dist(here, (x, y))
                least = length + dist((x, y), goal)
                inside = table[0] + wide <= x <= table[2] - wide
                inside = inside and table[1] + deep <= y <= table[3] - deep
                if (x, y) in visited or least > most or not inside:
                    continue
                _, met = collision(moved, ((x, y),), others)
                if met is None:
                    heappush(waiting, (least, length, (*path, (x, y))))
                elif met not in in_the_way:
                    in_the_way.append(met)
    return None


def _corners(shape: Shape, wide: float, deep: float) -> Points:
    left, top, right, bottom = bounds(shape)
    wide, deep = wide + 0.05, deep + 0.05
    return tuple((x, y) for x in (left - wide, right + wide) for y in (top - deep, bottom + deep))


def _core(shape: Slider, at: Point, less: float = GRAZE) -> Slider:
    if isinstance(shape, Circle):
        return Circle(*at, shape.radius - less)
    return Rectangle(*at, shape.length - 2 * less, shape.width - 2 * less, shape.facing)


def _slide(shape: Slider, dx: float, dy: float, other: Shape) -> float:
    """How far a shape goes in a unit direction before it touches another."""
    if isinstance(shape, Circle) and isinstance(other, Circle):
        return _to_circle(other.x - shape.x, other.y - shape.y, dx, dy, shape.radius + other.radius)
    if gap(shape, other) == 0:
        return 0
    if isinstance(other, Circle):
        assert not isinstance(shape, Circle)
        return _to_outline((other.x, other.y), other.radius, -dx, -dy, shape.points)
    if isinstance(shape, Circle):
        return _to_outline((shape.x, shape.y), shape.radius, dx, dy, other.points)
    return min(
        *(_to_outline(corner, 0, dx, dy, other.points) for corner in shape.points),
        *(_to_outline(corner, 0, -dx, -dy, shape.points) for corner in other.points),
    )


def _to_circle(x: float, y: float, dx: float, dy: float, radius: float) -> float:
    ahead, aside = x * dx + y * dy, x * dy - y * dx
    if abs(aside) >= radius:
        return inf
    half = sqrt(radius * radius - aside * aside)
    return max(0, ahead - half) if ahead + half > 0 else inf


def _to_outline(centre: Point, radius: float, dx: float, dy: float, outline: Points) -> float:
    (x, y), least = centre, inf
    for (ax, ay), (bx, by) in edges(outline):
        ex, ey, px, py = bx - ax, by - ay, ax - x, ay - y
        if radius:
            least = min(least, _to_circle(px, py, dx, dy, radius))
        if not (size := hypot(ex, ey)):
            continue
        away, closing = (px * ey - py * ex) / size, (dx * ey - dy * ex) / size
        if away * closing > 0 and (run := (abs(away) - radius) / abs(closing)) >= 0:
            along = ((run * dx - px) * ex + (run * dy - py) * ey) / size
            if 0 <= along <= size:
                least = min(least, run)
    return least
