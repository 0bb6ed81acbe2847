"""What sight looks like on the table: lanes, shadows, range bands and the hidden part."""

from collections.abc import Sequence
from math import hypot

from markupsafe import Markup

from flashpoint_engine.core.geometry.shadows import Span, shadow
from flashpoint_engine.core.geometry.shapes import Point, bearing, placed
from flashpoint_engine.core.words import figure
from flashpoint_engine.wargame import WargameRules, Weapon
from flashpoint_engine.wargame.sight.lines import Screen, lane_outline, overlooked
from flashpoint_engine.wargame.sight.pieces import Base, Footprint, Hull, Obstacle
from flashpoint_widgets.ui.board.drawing import area, line, note, within
from flashpoint_widgets.ui.board.terrain import Table
from flashpoint_widgets.ui.html import join, tag


def _reach(table: Table) -> float:
    return hypot(table.width, table.depth)


def lanes(rules: WargameRules, table: Table, viewers: Sequence[Footprint]) -> Markup:
    outlines = (lane_outline(rules, viewer, _reach(table)) for viewer in viewers)
    return area(outlines, "fp-sight-lane")


def shadows(table: Table, viewer: Footprint, obstacles: Sequence[Obstacle]) -> Markup:
    eye, reach = (viewer.x, viewer.y), _reach(table)
    counted = [obstacle for obstacle in obstacles if not overlooked(viewer, obstacle)]
    return join(
        area(
            (
                part
                for o in counted
                if o.heavy == heavy
                for part in shadow(eye, o.shape.points, reach)
            ),
            f"fp-sight-shadow fp-sight-{name}",
        )
        for heavy, name in ((False, "covered"), (True, "blocked"))
    )


def range_bands(table: Table, viewer: Footprint, weapon: Weapon) -> Markup:
    bands = {weapon.effective_range: "effective", weapon.max_range: "maximum"}
    return join(
        (
            within(viewer, distance, f"fp-sight-range fp-sight-{name}"),
            _band_label(table, viewer, distance, f"{name} {figure(distance)}″"),
        )
        for distance, name in bands.items()
    )


def _band_label(table: Table, viewer: Footprint, distance: float, text: str) -> Markup | None:
    """A label on the band where it is on the table, and out of the line of fire if it can be."""
    for turn in (-28, 28, -14, 14, -50, 50, 0, -90, 90, -135, 135, 180):
        if isinstance(viewer, Base):
            edge: Point = viewer.x, viewer.y
            out = distance + viewer.radius
        else:
            edge = viewer.points[
                (0 if turn >= -90 else 3) if turn < 0 else (1 if turn <= 90 else 2)
            ]
            out = distance
        ((x, y),) = placed([(out, 0)], edge, viewer.facing + turn)
        if 0.12 < x / table.width < 0.88 and 0.04 < y / table.depth < 0.96:
            return note(text, x, y)
    return None


def _stretches(hiding: Screen, spans: Sequence[Span]) -> list[tuple[Point, Point]]:
    (x, y), (far_x, far_y) = hiding.start, hiding.end

    def at(share: float) -> Point:
        return x + (far_x - x) * share, y + (far_y - y) * share

    return [(at(low), at(high)) for low, high in spans]


def fan(viewer: Footprint, hiding: Screen) -> Markup:
    """The lines of sight from the viewer's centre to each end of the target's width."""
    return area([((viewer.x, viewer.y), hiding.start, hiding.end)], "fp-sight-fan")


def hidden_part(hiding: Screen) -> Markup:
    """The line across the target, marked where it is covered and where it is blocked."""
    whole = [(0.0, 1.0)]
    layers = (
        ("edge", whole),
        ("clear", whole),
        ("covered", hiding.covered),
        ("blocked", hiding.blocked),
    )
    return join(
        tag(
            "path",
            d="".join(map(line, _stretches(hiding, spans))),
            class_=f"fp-sight-width fp-sight-{name}",
        )
        for name, spans in layers
    )


def sight_line(viewer: Footprint, target: Footprint, covered: bool) -> Markup:
    ends = (viewer.x, viewer.y), (target.x, target.y)
    return tag("path", d=line(ends), class_="fp-sight-line" + " fp-sight-broken" * covered)


def diagonals(table: Table, hull: Hull) -> Markup:
    """The hull's diagonals carried outward, with the name of each side between them."""
    centre = hull.x, hull.y
    ends = (placed([(_reach(table), 0)], centre, bearing(centre, c))[0] for c in hull.points)
    u, v = hull.length / 2 + table.width / 14, hull.width / 2 + table.width / 20
    spots = placed([(u, 0), (0, v), (-u, 0), (0, -v)], centre, hull.facing)
    return join(
        tag("path", d="".join(line([centre, end]) for end in ends), class_="fp-sight-diagonal"),
        (
            note(name, *spot)
            for name, spot in zip(("front", "side", "rear", "side"), spots, strict=True)
        ),
    )


def gauge(hiding: Screen) -> Markup:
    """The target's width, enlarged, from the viewer's left to its right."""
    stretches = (
        tag("span", class_=f"fp-sight-{name}", style=f"left:{low:.2%};width:{high - low:.2%}")
        for name, spans in (("covered", hiding.covered), ("blocked", hiding.blocked))
        for low, high in spans
    )
    return tag("div", stretches, class_="fp-sight-gauge", aria_hidden="true")


def key() -> Markup:
    names = {"clear": "clear", "covered": "light terrain", "blocked": "heavy terrain"}
    return tag(
        "p",
        (tag("span", tag("i", class_=f"fp-sight-{name}"), text) for name, text in names.items()),
        class_="fp-sight-key fp-hint",
    )
