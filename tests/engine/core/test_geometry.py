"""The plain-float geometry, against Shapely as a slow and obvious reference."""

import subprocess
import sys
from math import cos, radians, sin

import pytest
import shapely
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from flashpoint_engine.core.geometry.shadows import (
    hidden_spans,
    merged,
    shadow,
    share,
    strip,
    wedge,
)
from flashpoint_engine.core.geometry.shapes import (
    Circle,
    Polygon,
    Rectangle,
    flaw,
    gap,
    meets_strip,
    meets_wedge,
    touches,
)

# A coarse grid makes touching, abutting and in-line cases common.
places = st.integers(-12, 12).map(lambda n: n / 2)
points = st.tuples(places, places)
sizes = st.integers(1, 10).map(lambda n: n / 2)
turns = st.integers(0, 23).map(lambda n: n * 15)
circles = st.builds(Circle, places, places, sizes)
rectangles = st.builds(Rectangle, places, places, sizes, sizes, turns)


@st.composite
def outlines(draw):
    corners = shapely.multipoints(draw(st.lists(points, min_size=3, max_size=8, unique=True)))
    hull = shapely.concave_hull(corners, 0.1)
    assume(hull.area > 0 and hull.is_valid)
    return tuple(hull.exterior.coords[:-1])[:: draw(st.sampled_from([1, -1]))]


shapes = circles | rectangles | outlines().map(Polygon)


def reference(shape):
    if isinstance(shape, Circle):
        return shapely.Point(shape.x, shape.y), shape.radius
    return shapely.Polygon(shape.points), 0


@given(shapes, shapes)
def test_gap_is_between_nearest_edges(first, second):
    (a, r), (b, s) = reference(first), reference(second)
    assert gap(first, second) == pytest.approx(max(a.distance(b) - r - s, 0), abs=1e-8)


@given(shapes, rectangles)
def test_touching_is_a_gap_of_nothing(first, second):
    assert touches(first, second) == (gap(first, second) == 0)


@given(circles | rectangles, points, turns, sizes)
def test_strip(shape, origin, facing, half_width):
    body, radius = reference(shape)
    distance = body.distance(shapely.Polygon(strip(origin, facing, half_width, 100)))
    assert meets_strip(shape, origin, facing, half_width) == (distance <= radius + 1e-9)


@given(circles | rectangles, points, turns, st.sampled_from([1, 30, 90, 180, 270, 359]))
def test_wedge(shape, origin, facing, angle):
    body, radius = reference(shape)
    distance = body.distance(shapely.Polygon(wedge(origin, facing, angle, 100)))
    assert meets_wedge(shape, origin, facing, angle) == (distance <= radius + 1e-9)


@given(points, points, points, outlines())
def test_hidden_spans_agree_with_casting_rays(eye, start, end, outline):
    assume(shapely.Polygon([eye, start, end]).area > 0)
    spans = merged(hidden_spans(eye, start, end, outline))
    inside = shapely.Polygon(outline).buffer(-1e-9)
    for ray in range(20):
        t = (ray + 0.3183) / 20
        aim = [a + (b - a) * t for a, b in zip(start, end, strict=True)]
        hidden = any(low < t < high for low, high in spans)
        assert hidden == shapely.LineString([eye, aim]).intersects(inside)


@given(points, outlines())
def test_a_drawn_shadow_is_what_rays_cannot_reach(eye, outline):
    parts = [shapely.Polygon(part) for part in shadow(eye, outline, 30)]
    assert all(part.exterior.is_ccw for part in parts)
    inside = shapely.Polygon(outline).buffer(-1e-9)
    for step in range(20):
        turn, reach = radians(step * 18.1 + 0.7), 0.77 + step
        spot = eye[0] + reach * cos(turn), eye[1] + reach * sin(turn)
        shaded = any(part.contains(shapely.Point(spot)) for part in parts)
        assert shaded == shapely.LineString([eye, spot]).intersects(inside)


def test_overlapping_spans_count_once():
    assert share([(-1, 0.2), (0.1, 0.3), (0.8, 4), (2, 3)]) == 0.5


@pytest.mark.parametrize(
    ("corners", "reason"),
    [
        ([(0, 0), (2, 2), (2, 0), (0, 2)], "the outline crosses or touches itself"),
        ([(0, 0), (1, 1), (2, 2)], "the corners enclose no area"),
        ([(1, 1), (1, 1), (1, 1)], "the corners enclose no area"),
        ([(0, 0), (2, 0), (2, 0), (2, 2), (0, 0)], None),
    ],
)
def test_flaws(corners, reason):
    assert flaw(corners) == reason


@settings(max_examples=600)
@given(st.lists(st.tuples(st.integers(-3, 3), st.integers(-3, 3)), min_size=3, max_size=7))
def test_flaws_agree_with_shapely(corners):
    expected = None
    if shapely.multipoints(corners).convex_hull.area == 0:
        expected = "the corners enclose no area"
    elif not shapely.Polygon(corners).is_valid:
        expected = "the outline crosses or touches itself"
    assert flaw(corners) == expected
    c, s = cos(radians(37)), sin(radians(37))
    assert flaw([(31.7 + x * c - y * s, x * s + y * c - 8.3) for x, y in corners]) == expected


def test_numpy_is_not_loaded_until_it_is_needed():
    code = "import sys, flashpoint_engine.comparison; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
