"""Flat shapes and the questions asked of them, in plain floats so that each is cheap.

Angles are degrees from the +x axis toward the +y axis. Lengths within TOLERANCE are equal, so
an answer does not depend on where a scene sits or which way it is turned.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from math import atan2, cos, degrees, dist, hypot, inf, radians, sin

Point = tuple[float, float]
Points = tuple[Point, ...]
Box = tuple[float, float, float, float]
"""Least x, least y, greatest x, greatest y."""

TOLERANCE = 1e-9


@dataclass(frozen=True, slots=True)
class Circle:
    x: float
    y: float
    radius: float


@dataclass(frozen=True, slots=True)
class Polygon:
    """A simple polygon, wound either way."""

    points: Points
    box: Box = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "box", box_of(self.points))


@dataclass(frozen=True, slots=True)
class Rectangle:
    """A rectangle about its centre, with its length along `facing`."""

    x: float
    y: float
    length: float
    width: float
    facing: float = 0
    points: Points = field(init=False, repr=False, compare=False)
    box: Box = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        u, v = self.length / 2, self.width / 2
        corners = placed(((u, -v), (u, v), (-u, v), (-u, -v)), (self.x, self.y), self.facing)
        object.__setattr__(self, "points", corners)
        object.__setattr__(self, "box", box_of(corners))


Shape = Circle | Polygon | Rectangle


def box_of(points: Iterable[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def edges(points: Sequence[Point]) -> Iterator[tuple[Point, Point]]:
    return zip((points[-1], *points), points, strict=False)


def placed(points: Iterable[Point], origin: Point, facing: float) -> Points:
    """Points given as (ahead, aside) of `origin`, in the plane's own coordinates."""
    (x, y), c, s = origin, cos(radians(facing)), sin(radians(facing))
    return tuple((x + u * c - v * s, y + u * s + v * c) for u, v in points)


def relative(points: Iterable[Point], origin: Point, facing: float) -> list[Point]:
    """The reverse of `placed`: how far each point is ahead and aside of `origin`."""
    (x, y), c, s = origin, cos(radians(facing)), sin(radians(facing))
    return [((px - x) * c + (py - y) * s, (py - y) * c - (px - x) * s) for px, py in points]


def bearing(start: Point, end: Point) -> float:
    """The facing that points from `start` to `end`, from 0 up to 360."""
    return degrees(atan2(end[1] - start[1], end[0] - start[0])) % 360


def flaw(points: Sequence[Point]) -> str | None:
    """Why these corners are not a simple polygon, or None if they are one."""
    corners = [end for start, end in edges(points) if start != end] if points else []
    if len(corners) < 3 or _in_line(corners):
        return "the corners enclose no area"
    sides = list(edges(corners))
    boxes = [box_of(side) for side in sides]
    # From left to right, so that each side is tried against few others.
    order = sorted(range(len(sides)), key=boxes.__getitem__)
    for at, i in enumerate(order):
        for j in order[at + 1 :]:
            if boxes[j][0] > boxes[i][2] + TOLERANCE:
                break
            if boxes_meet(boxes[i], boxes[j]) and _sides_meet(sides, i, j):
                return "the outline crosses or touches itself"
    return None


def _sides_meet(sides: Sequence[tuple[Point, Point]], i: int, j: int) -> bool:
    """Anywhere but at the corner that neighbours share."""
    for one, other in ((i, j), (j, i)):
        start, end = sides[one]
        ends = [start] * ((other + 1) % len(sides) != one) + [end] * (
            (one + 1) % len(sides) != other
        )
        if any(distance_to_outline(sides[other], point) <= TOLERANCE for point in ends):
            return True
    return _straddles(*sides[i], *sides[j]) and _straddles(*sides[j], *sides[i])


def _in_line(points: Sequence[Point]) -> bool:
    start = points[0]
    end = max(points, key=lambda point: dist(start, point))
    return all(abs(aside) <= TOLERANCE for _, aside in relative(points, start, bearing(start, end)))


def encloses(points: Sequence[Point], point: Point) -> bool:
    """Whether a point is inside a polygon. On the outline itself, either answer may come."""
    (x, y), (ax, ay), inside = point, points[-1], False
    for bx, by in points:
        if (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay):
            inside = not inside
        ax, ay = bx, by
    return inside


def distance_to_outline(points: Sequence[Point], point: Point) -> float:
    (x, y), (ax, ay), least = point, points[-1], inf
    for bx, by in points:
        dx, dy, px, py = bx - ax, by - ay, x - ax, y - ay
        along, length = px * dx + py * dy, dx * dx + dy * dy
        t = 0.0 if along <= 0 else 1.0 if along >= length else along / length
        least = min(least, hypot(px - t * dx, py - t * dy))
        ax, ay = bx, by
    return least


def gap(first: Shape, second: Shape) -> float:
    """The distance between the nearest edges of two shapes: 0 if they touch or overlap.

    It is rounded to TOLERANCE, so it can be compared with a limit directly.
    """
    if isinstance(first, Circle):
        distance = _distance_to(second, (first.x, first.y)) - first.radius
    elif isinstance(second, Circle):
        distance = _distance_to(first, (second.x, second.y)) - second.radius
    elif _outlines_cross(first.points, second.points):
        return 0.0
    else:
        distance = min(
            *(_distance_to(second, point) for point in first.points),
            *(_distance_to(first, point) for point in second.points),
        )
    return round(distance, 9) if distance > TOLERANCE else 0.0


def touches(first: Shape, second: Polygon | Rectangle) -> bool:
    """Whether two shapes touch or overlap. Quick when they are far apart."""
    if isinstance(first, Circle):
        x, y, r = first.x, first.y, first.radius
        box = x - r, y - r, x + r, y + r
    else:
        box = first.box
    return boxes_meet(box, second.box) and gap(first, second) == 0


def boxes_meet(a: Box, b: Box) -> bool:
    return max(a[0] - b[2], b[0] - a[2], a[1] - b[3], b[1] - a[3]) <= TOLERANCE


def meets_strip(shape: Circle | Rectangle, origin: Point, facing: float, half_width: float) -> bool:
    """Whether a shape touches the strip that runs from `origin` along `facing` without end."""
    if isinstance(shape, Circle):
        ((ahead, aside),) = relative(((shape.x, shape.y),), origin, facing)
        return hypot(min(ahead, 0), max(abs(aside) - half_width, 0)) <= shape.radius + TOLERANCE
    asides = []
    for (au, av), (bu, bv) in edges(relative(shape.points, origin, facing)):
        if bu >= -TOLERANCE:
            asides.append(bv)
        if (au >= -TOLERANCE) != (bu >= -TOLERANCE):
            asides.append(av + (bv - av) * (-TOLERANCE - au) / (bu - au))
    reach = half_width + TOLERANCE
    return bool(asides) and min(asides) <= reach and max(asides) >= -reach


def meets_wedge(shape: Circle | Rectangle, origin: Point, facing: float, angle: float) -> bool:
    """Whether a shape touches the endless wedge, `angle` wide, with its tip at `origin`."""
    turn = (bearing(origin, (shape.x, shape.y)) - facing + 180) % 360 - 180
    return (
        abs(turn) <= angle / 2
        or meets_strip(shape, origin, facing - angle / 2, 0)
        or meets_strip(shape, origin, facing + angle / 2, 0)
    )


def _distance_to(shape: Shape, point: Point) -> float:
    if isinstance(shape, Circle):
        return hypot(point[0] - shape.x, point[1] - shape.y) - shape.radius
    return 0.0 if encloses(shape.points, point) else distance_to_outline(shape.points, point)


def _outlines_cross(first: Points, second: Points) -> bool:
    # Edges that merely touch are left to the distances, which allow for rounding.
    return any(
        _straddles(a, b, c, d) and _straddles(c, d, a, b)
        for a, b in edges(first)
        for c, d in edges(second)
    )


def _straddles(a: Point, b: Point, c: Point, d: Point) -> bool:
    dx, dy = b[0] - a[0], b[1] - a[1]
    one = dx * (c[1] - a[1]) - dy * (c[0] - a[0])
    other = dx * (d[1] - a[1]) - dy * (d[0] - a[0])
    return min(one, other) < -TOLERANCE and max(one, other) > TOLERANCE
