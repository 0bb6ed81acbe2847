"""Units seen from above, as they stand on the table. They face along +x, and span -10 to 10."""

from functools import cache

from markupsafe import Markup

from ..html import join, tag
from .looks import Arms, Build, Chassis, Look, Machine

# Shoulders and arms make an arrowhead, so that the facing is clear when a base is a few pixels.
_REACH = "M-1-6.4l5.8 5.4v2l-5.8 5.4v-2.8l3.8-3.6-3.8-3.6z"
_SHOULDERS: dict[Build, str] = {
    "human": "M-6.8-2.6h1.6l.4-3.2 1.8-1.4 2.6.8.8 3v6.8l-.8 3-2.6.8-1.8-1.4-.4-3.2h-1.6z",
    "gaunt": "M-5 0l.8-3-1.8-4.4 5.6 1.4.6 3v6l-.6 3-5.6 1.4 1.8-4.4z",
    "stocky": "M-7.8-3.6h2v-2.4l1.6-1.9h3.4l1.8 3.4v9l-1.8 3.4h-3.4l-1.6-1.9v-2.4h-2z",
}
_ARMS: dict[Arms, str] = {
    "rifle": "M3-.8h6.7v1.6h-6.7z",
    "automatic": "M3-1.3h4.5v.6h2v1.4h-2v.6h-4.5z",
    "heavy": "M3-1.4h4v-.9h2.4v4.6h-2.4v-.9h-4z",
    "mortar": "M6.3-2.9a2.9 2.9 0 1 0 .01 0zM6.3-1.4a1.4 1.4 0 1 1-.01 0z",
    "blade": "M1.5 5.4l5-1.7 3.2-3.5-4 1.7-5 1.9zM2-3.7h5v1.7h-5z",
    "shield": "M1.5 5.4l5-1.7 3.2-3.5-4 1.7-5 1.9zM3-7l3.5 2.5 1.5 4.5-2 .5-1.5-4z",
    "claws": "M1-5.2l5 .4 3.3 3.6-3.7-1.9-3.6-.1zM1 5.2l5-.4 3.3-3.6-3.7 1.9-3.6.1z",
}
_TRACKS = "".join(f"M{x} -9.2h1.2v3h-1.2zM{x} 6.2h1.2v3h-1.2z" for x in range(-9, 9, 2))
_REAR_TRACKS = _TRACKS[: _TRACKS.index("M3 ")]
_HULLS: dict[Chassis, str] = {
    "half_track": _REAR_TRACKS + "M4.5-9.2h3.7v3h-3.7zM4.5 6.2h3.7v3h-3.7z"
    "M-9-5.3h12l6.3 1.8v7l-6.3 1.8h-12z",
    "tank": _TRACKS + "M-9-5.3h16.5l1.8 2v6.6l-1.8 2h-16.5z",
    "grav": "M-9.3-9l5.3 2 7 1 6.5 4.5v3l-6.5 4.5-7 1-5.3 2 2-6v-6z",
    "crawler": _REAR_TRACKS + "M-9-5.3h11.5v10.6h-11.5zM3-7l1.6 1.7-.8 11.4-.8.9z"
    "M5.2-4.7l1.6 1.7-.7 6.7-1.6 1.7zM7.4-2.4l2.3 2.4-2.9 3z",
}
_TURRET = "M-6-2l1-1.6h3l1.2 1.6v1.1h7v1.8h-7v1.1l-1.2 1.6h-3l-1-1.6z"


@cache
def overhead(look: Look, length: float, width: float) -> Markup:
    """The marks on a base or a hull of this size, in inches."""
    if isinstance(look, Machine):
        shape = _HULLS[look.chassis]
        detail = look.armed and tag("path", d=_TURRET, class_="fp-board-detail")
    else:
        shape = _SHOULDERS[look.build]
        detail = join(
            tag("path", d=_REACH, class_="fp-board-mark"),
            tag("path", d=_ARMS[look.arms], class_="fp-board-mark", fill_rule="evenodd"),
            tag("circle", cx=-1.8, r=3, class_="fp-board-detail"),
            tag("circle", cx=-1.8, r=2.4, class_="fp-board-mark"),
        )
    size = f"scale({length / 20:g} {width / 20:g})"
    return tag("g", tag("path", d=shape, class_="fp-board-mark"), detail, transform=size)
