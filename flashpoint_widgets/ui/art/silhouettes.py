"""Units seen from the side, facing right. They stand on y = 100, and a trooper is 100 wide."""

from collections.abc import Sequence
from functools import cache
from math import hypot
from typing import NamedTuple

from markupsafe import Markup

from ..html import join, tag
from .looks import Arms, Build, Chassis, Look, Machine, Trooper

Point = tuple[float, float]


class _Body(NamedTuple):
    height: float
    girth: float
    head: str
    """This and `pack` are drawn about the neck."""
    pack: str


class _Pose(NamedTuple):
    neck: Point
    hip: Point
    legs: tuple[tuple[Point, Point], ...]
    """Each knee and ankle."""
    arms: tuple[tuple[Point, Point], ...]
    """Each elbow and hand."""
    angles: tuple[float, ...]
    """Of what each hand holds, in degrees."""


_BODIES: dict[Build, _Body] = {
    "human": _Body(
        1,
        1,
        "M-3 2v-5l-5-2 1-6 3-4 5-1.5 5 1.5 3 5 2.5 1.5-4 1 1 3.5-1.5.5-.5 4-4 .5v2z",
        "M-5 3l-8-1-3 3-3 14 9 4zM-12-2a3.2 3.2 0 1 0 .1 0z",
    ),
    "gaunt": _Body(
        1.06,
        0.76,
        "M-2 2v-6l-4-4-8-9 12 2 6 1.5 3.5 5-6 1 6.5 1-1.5 8-4-1.5v2z",
        "M4 1l-7-2-10-3 4 9 8 3zM-5 5l-6 2-4 16 8-5z",
    ),
    "stocky": _Body(
        0.78,
        1.4,
        "M-6 3l-2-9 3-6 7-2 6 2 1-1.5h4v5.5h-3l2 2-6 .5 6 2 1 6-4 8-3-3-3 2z",
        "M-4-2l-10-2-7 5-2 16 10 5zM-21 3v-13h3.5v11zM-16 0v-8h3.5v7z",
    ),
}

_STRIDE = (((36, 77), (25, 95)), ((57, 75), (59, 95)))
_RUN = (((35, 76), (17, 80)), ((61, 72), (57, 95)))
_KNEEL = (((38, 95), (18, 93)), ((59, 75), (57, 95)))
_STAND = (((41, 76), (34, 95)), ((54, 76), (58, 95)))
_POSES: dict[str, _Pose] = {
    "rifle": _Pose((48, 29), (43, 58), _STRIDE, (((46, 44), (58, 38)), ((62, 45), (73, 36))), (0,)),
    "automatic": _Pose(
        (51, 30), (43, 58), _RUN, (((42, 45), (55, 50)), ((60, 46), (70, 46))), (-10,)
    ),
    "heavy": _Pose((43, 48), (37, 77), _KNEEL, (((46, 65), (57, 59)), ((58, 64), (68, 55))), (0,)),
    "mortar": _Pose(
        (37, 49),
        (27, 77),
        (((26, 95), (7, 93)), ((45, 77), (42, 95))),
        (((49, 57), (59, 46)), ((44, 66), (58, 70))),
        (-32,),
    ),
    "blade": _Pose(
        (52, 32), (44, 59), _STRIDE, (((35, 39), (28, 27)), ((66, 41), (79, 37))), (-62, 0)
    ),
    "shield": _Pose(
        (52, 32), (44, 59), _STRIDE, (((35, 39), (27, 29)), ((62, 47), (73, 45))), (-72, -8)
    ),
    "claws": _Pose(
        (59, 40), (42, 60), _RUN, (((42, 35), (33, 25)), ((69, 53), (80, 47))), (-75, -15)
    ),
    "command": _Pose(
        (48, 27), (46, 57), _STAND, (((34, 43), (27, 33)), ((62, 32), (77, 26))), (-100, -20)
    ),
}

# Each is drawn about the hand that holds it, pointing along +x.
_RIFLE = "M-14-5l10-1h27v1h13v2.2h-13l-2 2.3h-10l1 6h-4l-1-6h-5l-2 4h-3v-3l-11 3zM2-8.5h9v2.6h-9z"
_AUTOMATIC = "M-11-6h7l2-3h12l2 2h12v1.5h7v3h-7l-2 2.5h-9l3 9-4 1.5-4-10.5h-6l-2 4h-3v-4l-8 2z"
_PISTOL = "M-2-5.5h15v3.5h-10l-1 6h-4z"
_HEAVY: dict[Build, str] = {
    "human": "M-36-13l6 2h54l3-2h9v10h-9l-3-2h-22v7h-3v-7h-29l-6 2zM2-16h7v5h-7z",
    "gaunt": "M-32-12l8 2h30l4-3 5 3 28 1.5-28 1.5h-3v1l24 1-26 2h-8v5h-3v-5h-23z",
    "stocky": "M-8-11h22l3-2h4v15h-4l-3-2h-22zM22-12l6 1.7-3 11.5-3 .8zM29.5-9.8l5 1.5"
    "-2 6.5-5.5 2.2zM36-7.8l8 2.3-9.5 3z",
}
_BLADES: dict[Build, str] = {
    "human": "M-5-1.2h8v-3.8h2v3h21l6 2-6 2h-21v3h-2v-3.8h-8z",
    "gaunt": "M-5-1h8l2-4 2 2.5 14-1 13 5.5-14-1-13 .5-2 3-2-3.5h-8z",
    "stocky": "M-8-1.5h27l-1-6-5-8 9 6 3 8v3l-2 9-7 9 3-11v-7h-27z",
}
_MAUL = "M-10-1.7h27v-7l-1.5-4h14l-1.5 4v7h4v3.4h-4v7l1.5 4h-14l1.5-4v-7h-27z"
_CLAWS = "M0-3l9-6 10 1-9 1.5-6 5 9-1.5 8 4-8-1.5-9 1.5 6 2 5 6-7-3.5-8-2z"
_SHELL = "M-2-8l3 2v6l-2 3 2 3h-6l2-3-2-3v-6z"
_MORTAR = "M57 95l20-41-1-1.5 1-2 9 4.5-1 2-2 .5-6 13 12 28h3v1.5h-7l-9.5-26-11.5 23 7 3h-23z"
_SHIELD = "M2-17l8 4 1 14-9 18-7-17v-15z"
_POINTING = "M0-2h8v1.8l-5 .5-1 2.2h-3z"
_CLOAK = "M2-1l-9 1-9 14-10 12-14 9 7 2-5 8 10-1-1 9 9-5 3 7 7-9 7-16z"

_WHEEL = "m-{0} 0a{0} {0} 0 1 0 {1} 0a{0} {0} 0 1 0-{1} 0z"


def _wheels(radius: float, y: float, *xs: float) -> str:
    return "".join(f"M{x} {y}" + _WHEEL.format(radius, 2 * radius) for x in xs)


# A hull, then its guns. A shape inside another is a hole.
_MACHINES: dict[Chassis, tuple[str, str]] = {
    "half_track": (
        "M8 54l5-5h74l3-3h16l9 15 33 4 5 5v12h3v4h-6l-4-9-8-3h-12l-8 4-4 9h-16l-3-10h-81l-6-6z"
        "M93 50v9h16l-5-9zM20 57v2.5h12v-2.5zM40 57v2.5h12v-2.5zM60 57v2.5h12v-2.5z"
        "M136 68v4h2v-4zM141 68.5v4h2v-4zM15 49l-5-34h1l6 34z"
        "M19 79h69l5 8-10 13h-59l-10-13z"
        + _wheels(5.5, 90, 28, 41, 54, 67, 80)
        + _wheels(2, 90, 28, 41, 54, 67, 80)
        + _wheels(12, 88, 132)
        + _wheels(6, 88, 132)
        + _wheels(3, 88, 132),
        "M40 49v-6l-8-2v-8h24l-2-7h4l7 7 42-4v-1.5l9-1 .7 6.5-9 1v-1l-41 6 3 10z",
    ),
    "tank": (
        "M8 66l6-5h104l30 12 2 5h-144zM10 80h136l-14 20h-108z"
        + _wheels(7, 90, 33, 51, 69, 87, 105, 123)
        + _wheels(2.5, 90, 33, 51, 69, 87, 105, 123),
        "M42 59l-10-6v-9l16-3v-5h16v4h22l12 6h48v-1.5h10v7h-10v-1.5h-46l-4 8zM37 44l-5-26h1l6 26z",
    ),
    "grav": (
        "M2 46l24 16 70-2 38 8 24 12-34 4h-96l-18-8 5-6zM40 72l-3 2.5h74l14 2-14-4.5z"
        "M30 88h34l-3 2.5h-28zM84 88h34l-3 2.5h-28zM37 94h20l-2 2h-16zM91 94h20l-2 2h-16z",
        "M44 59l-14-18 30 3 20-1 12 3 62 2-60 2v1.5l48 1-50 2-4 3zM68 47l-1 2h14l-3-2z",
    ),
    "crawler": (
        "M8 76v-24l10-12h2v-14h6v14h4v-10h6v10h50l20 10 6 4v28l-8-6zM84 47v9h16v-2l-13-7z"
        "M22 54v14h3v-14zM30 54v14h3v-14zM38 54v14h3v-14z"
        "M114 50h5v36h-5zM121 52l9 4-5 26.5-4 1.5zM132.5 57l8 3.8-3.5 16.5-9.5 4z"
        "M143 62l14 6-17.5 8zM10 78h94l7 9-8 13h-92l-8-13z"
        + _wheels(7.5, 89, 18, 37.5, 57, 76.5, 96)
        + _wheels(3, 89, 18, 37.5, 57, 76.5, 96),
        "M52 40l3-11h16l3 3h20v-2h6v8h-6v-2h-19l2 4z",
    ),
}


def _limb(joints: Sequence[Point], widths: Sequence[float]) -> Markup:
    """A shape along some joints, with a width at each."""
    left, right = [], []
    for place, ((x, y), width) in enumerate(zip(joints, widths, strict=True)):
        (x0, y0), (x1, y1) = joints[max(place - 1, 0)], joints[min(place + 1, len(joints) - 1)]
        share = width / 2 / hypot(x1 - x0, y1 - y0)
        dx, dy = (y1 - y0) * share, (x0 - x1) * share
        left.append(f"{x + dx:.1f} {y + dy:.1f}")
        right.append(f"{x - dx:.1f} {y - dy:.1f}")
    return tag("path", d=f"M{' '.join([*left, *reversed(right)])}z")


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _at(place: Point, path: str, angle: float = 0, size: float = 1) -> Markup:
    where = f"translate({place[0]:.1f} {place[1]:.1f}) rotate({angle}) scale({size})"
    return tag("path", d=path, transform=where)


def _held(look: Trooper) -> tuple[str, tuple[str, ...]]:
    """The pose, and what each hand holds."""
    blade = _MAUL if look.solo and look.build == "stocky" else _BLADES[look.build]
    held: dict[Arms, tuple[str, ...]] = {
        "rifle": (_RIFLE if look.build != "stocky" else _AUTOMATIC,),
        "automatic": (_AUTOMATIC,),
        "heavy": (_HEAVY[look.build],),
        "mortar": (_SHELL,),
        "blade": (blade, _PISTOL),
        "shield": (blade, _SHIELD),
        "claws": (_CLAWS, _CLAWS),
    }
    if look.solo and look.arms in ("rifle", "automatic"):
        return "command", (_AUTOMATIC, _POINTING)
    return look.arms, held[look.arms]


def _trooper(look: Trooper) -> Markup:
    body, (stance, things) = _BODIES[look.build], _held(look)
    pose = _POSES[stance]

    def fit(point: Point) -> Point:
        return point[0], 100 - (100 - point[1]) * body.height

    def limb(start: Point, middle: Point, end: Point, *widths: float) -> Markup:
        joints = start, _between(start, middle, 0.5), middle, _between(middle, end, 0.4), end
        return _limb([*map(fit, joints)], [width * body.girth for width in widths])

    shoulder, boot = _between(pose.neck, pose.hip, 0.16), round(body.girth**0.6, 2)
    shapes = [
        limb(pose.neck, _between(pose.neck, pose.hip, 0.4), pose.hip, 8, 16, 16, 13, 14),
        _at(fit(pose.neck), body.head),
        _at(fit(pose.neck), _CLOAK, size=body.height)
        if look.solo
        else _at(fit(pose.neck), body.pack),
    ]
    for knee, ankle in pose.legs:
        lifted = ankle[1] < 95
        shapes.append(limb(_between(pose.neck, pose.hip, 0.9), knee, ankle, 12, 11, 8.5, 8, 5))
        shapes.append(_at(fit(ankle), "M-3-3h5.5l1 4 6 2v2h-13z", 70 * lifted, boot))
    shapes += (limb(shoulder, *arm, 8, 7, 6, 5.5, 4) for arm in pose.arms)
    for (_, hand), thing, angle in zip(pose.arms, things, pose.angles, strict=False):
        shapes.append(_at(fit(hand), thing, angle))
    return join(shapes, look.arms == "mortar" and tag("path", d=_MORTAR))


@cache
def silhouette(look: Look) -> Markup:
    """Its shapes, to be put inside an SVG."""
    if isinstance(look, Machine):
        hull, guns = _MACHINES[look.chassis]
        return join(tag("path", d=hull, fill_rule="evenodd"), look.armed and tag("path", d=guns))
    return _trooper(look)


def width_of(look: Look) -> int:
    return 160 if isinstance(look, Machine) else 100


def standing(look: Look, x: float, y: float, size: float = 1, *, leftward: bool = False) -> Markup:
    """A silhouette with the middle of its feet at a place."""
    across = -size if leftward else size
    where = f"translate({x} {y}) scale({across} {size}) translate({-width_of(look) / 2:g} -100)"
    return tag("g", silhouette(look), transform=where)
