"""What polygons hide from a point: exact shares of a line, and outlines to draw."""

from collections.abc import Iterable
from math import hypot

from .shapes import TOLERANCE, Circle, Point, Points, Rectangle, bearing, edges, placed

Span = tuple[float, float]
"""A stretch of a line, as shares of the way from its start to its end."""

_NEAR, _FAR = 1e-10, 1 - 1e-10


def breadth(shape: Circle | Rectangle, eye: Point) -> tuple[Point, Point]:
    """The line across a shape that stands for its width from `eye`.

    It is a circle's diameter square to the view, or joins a rectangle's two outermost corners.
    Either way it lies within the shape, so nothing behind the shape can hide any of it.
    """
    x, y = eye
    if isinstance(shape, Circle):
        dx, dy = shape.x - x, shape.y - y
        scale = shape.radius / (hypot(dx, dy) or 1)
        dx, dy = dx * scale, dy * scale
        return (shape.x + dy, shape.y - dx), (shape.x - dy, shape.y + dx)
    first = last = shape.points[0]
    for corner in shape.points[1:]:
        if _outside(eye, first, corner, -1):
            first = corner
        if _outside(eye, last, corner, 1):
            last = corner
    return first, last


def _outside(eye: Point, best: Point, corner: Point, way: int) -> bool:
    """Whether `corner` is further round than `best`. Of two in line, the nearer wins."""
    ax, ay, bx, by = best[0] - eye[0], best[1] - eye[1], corner[0] - eye[0], corner[1] - eye[1]
    turn, reach = (ax * by - ay * bx) * way, hypot(ax, ay)
    return turn > 0 if abs(turn) > TOLERANCE * reach else hypot(bx, by) < reach


def hidden_spans(eye: Point, start: Point, end: Point, polygon: Points) -> list[Span]:
    """The stretches of start–end that are reached from `eye` only through the polygon's inside.

    They may overlap: see `merged`.
    """
    x, y = eye
    ax, ay, bx, by = start[0] - x, start[1] - y, end[0] - x, end[1] - y
    area = ax * by - ay * bx
    if area == 0:
        return []
    # Each corner becomes (depth, across). Depth is 0 at the eye and 1 on the line, and the ray
    # through a corner meets the line at across / depth.
    dx, dy, ax, ay = (bx - ax) / area, (by - ay) / area, ax / area, ay / area
    corners = [((px - x) * dy - (py - y) * dx, (py - y) * ax - (px - x) * ay) for px, py in polygon]
    spans, crossings = [], []
    d0, a0 = corners[-1]
    for d1, a1 in corners:
        near, near_a, far, far_a = (d0, a0, d1, a1) if d0 < d1 else (d1, a1, d0, a0)
        d0, a0 = d1, a1
        if far <= _NEAR or near >= _FAR:
            continue
        # An edge that points at the eye hides nothing itself.
        edge_on = abs(near * far_a - far * near_a) <= _NEAR * (far - near + abs(far_a - near_a))
        if far >= _FAR:
            far, far_a = _FAR, near_a + (far_a - near_a) * (_FAR - near) / (far - near)
            crossings.append(far_a / _FAR)
        if edge_on:
            continue
        if near < _NEAR:
            near, near_a = _NEAR, near_a + (far_a - near_a) * (_NEAR - near) / (far - near)
        one, other = near_a / near, far_a / far
        if other < one:
            one, other = other, one
        if one < 1 and other > 0:
            spans.append((one, other))
    if crossings:
        # A ray may start and end inside the polygon, and so cross no edge at all.
        crossings.sort()
        spans += zip(crossings[::2], crossings[1::2], strict=True)
    return spans


def merged(spans: Iterable[Span]) -> list[Span]:
    """Spans cut to the line's own length, in order, with overlaps and hairline gaps closed."""
    result: list[Span] = []
    for low, high in sorted(spans):
        low, high = max(low, 0.0), min(high, 1.0)
        if high <= low:
            continue
        if result and low <= result[-1][1] + TOLERANCE:
            result[-1] = result[-1][0], max(high, result[-1][1])
        else:
            result.append((low, high))
    return result


def share(spans: Iterable[Span]) -> float:
    """How much of the line the spans take up, rounded so that exactly half always reads 0.5."""
    return round(sum((high - low for low, high in merged(spans)), 0.0), 7)


def shadow(eye: Point, polygon: Points, reach: float) -> list[Points]:
    """Outlines, all wound one way, that together fill a polygon and its shadow within `reach`."""
    x, y = eye
    if sum(a[0] * b[1] - a[1] * b[0] for a, b in edges(polygon)) < 0:
        polygon = polygon[::-1]
    outlines = [polygon]
    for a, b in edges(polygon):
        if (a[0] - x) * (b[1] - y) - (a[1] - y) * (b[0] - x) > TOLERANCE:
            first = bearing(eye, a)
            angle = (bearing(eye, b) - first) % 360
            outlines.append((b, a, *wedge(eye, first + angle / 2, angle, reach)[1:]))
    return outlines


def strip(origin: Point, facing: float, half_width: float, reach: float) -> Points:
    """The outline of the first `reach` of a strip."""
    corners = (0, -half_width), (reach, -half_width), (reach, half_width), (0, half_width)
    return placed(corners, origin, facing)


def wedge(origin: Point, facing: float, angle: float, reach: float) -> Points:
    """An outline that holds all of a wedge within `reach` of its tip, which comes first."""
    steps = int(angle // 90) + 1
    turns = (facing - angle / 2 + angle * step / steps for step in range(steps + 1))
    return origin, *(placed(((reach * 1.5, 0),), origin, turn)[0] for turn in turns)
