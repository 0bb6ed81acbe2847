"""The board's pictures, as SVG in inches. The same art serves live boards and still figures."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

from markupsafe import Markup

from flashpoint_engine.core.geometry.shapes import Point, Points, encloses
from flashpoint_engine.core.words import counted
from flashpoint_engine.wargame.battle.scenario import Objective
from flashpoint_engine.wargame.sight.pieces import Base, Footprint
from flashpoint_engine.wargame.sight.stock import KINDS, LONGEST, THINNEST, KindName, TerrainPiece

from ..art.looks import Look
from ..art.overhead import overhead
from ..html import join, tag
from ..parts import Tone
from .terrain import Table

Ability = Literal["move", "turn", "resize", "remove"]
EDITABLE: tuple[Ability, ...] = ("move", "turn", "resize", "remove")
_FLAG = 2.6
"""Inches across an objective as a piece, which take in its flag."""


@dataclass(frozen=True, kw_only=True)
class Piece:
    """One thing on the board. A drag sends the action "move_" + `layer`, with a `Move`."""

    layer: str
    index: int
    name: str
    x: float
    y: float
    facing: float
    length: float
    width: float
    art: Markup
    """Drawn about the origin, facing along +x."""
    can: tuple[Ability, ...]
    round: bool = False
    caption: str = ""
    drop: float = 0
    """How far below the centre the caption goes."""


def inches(value: float) -> str:
    return f"{round(value, 3) + 0:g}"


def line(points: Iterable[Point]) -> str:
    """Path data through some points."""
    return "M" + " ".join(f"{x:.3f},{y:.3f}" for x, y in points)


def area(outlines: Iterable[Points], class_: str) -> Markup:
    """One even wash over outlines that are all wound the same way."""
    return tag("path", d="".join(line(outline) + "Z" for outline in outlines), class_=class_)


def note(text: str, x: float, y: float) -> Markup:
    return tag("text", text, x=inches(x), y=inches(y), dy="0.33em", class_="fp-board-note")


def _transform(x: float, y: float, facing: float) -> str:
    return f"translate({inches(x)} {inches(y)}) rotate({inches(facing)})"


def _size(model: Footprint) -> tuple[float, float]:
    return (2 * model.radius,) * 2 if isinstance(model, Base) else (model.length, model.width)


def _block(length: float, width: float, corner: float, **attributes: object) -> Markup:
    sizes = {"x": -length / 2, "y": -width / 2, "width": length, "height": width, "rx": corner}
    return tag("rect", **{name: inches(size) for name, size in sizes.items()}, **attributes)


def within(model: Footprint, distance: float, class_: str) -> Markup:
    """All that lies within a distance of a model's edge."""
    length, width = _size(model)
    corner = distance + (model.radius if isinstance(model, Base) else 0)
    where = _transform(model.x, model.y, model.facing)
    return _block(
        length + 2 * distance, width + 2 * distance, corner, transform=where, class_=class_
    )


def model_piece(
    model: Footprint,
    index: int,
    name: str,
    tone: Tone,
    *,
    caption: str = "",
    can: tuple[Ability, ...] = ("move", "turn"),
    look: Look | None = None,
) -> Piece:
    """With no `look` it is any model: an arrow on a base, or a plain hull."""
    length, width = _size(model)
    return Piece(
        layer="model",
        index=index,
        name=name,
        x=model.x,
        y=model.y,
        facing=model.facing,
        length=length,
        width=width,
        art=_model_art(isinstance(model, Base), length, width, tone, look),
        can=can,
        round=isinstance(model, Base),
        caption=caption,
        drop=model.radius if isinstance(model, Base) else model.box[3] - model.y,
    )


@lru_cache(maxsize=64)
def _model_art(is_base: bool, length: float, width: float, tone: Tone, look: Look | None) -> Markup:
    u, v = length / 2, width / 2
    if look:
        body = _block(length, width, u if is_base else 0.1, class_="fp-board-body")
        shapes = join(body, overhead(look, length, width))
    elif is_base:
        arrow = (0.72 * u, 0), (-0.42 * u, 0.5 * u), (-0.16 * u, 0), (-0.42 * u, -0.5 * u)
        shapes = join(
            _block(length, width, u, class_="fp-board-body"), area([arrow], "fp-board-mark")
        )
    else:
        tracks = "".join(line([(-0.88 * u, y), (0.88 * u, y)]) for y in (-0.76 * v, 0.76 * v))
        gun = (0, -0.08 * v), (0.92 * u, -0.08 * v), (0.92 * u, 0.08 * v), (0, 0.08 * v)
        shapes = join(
            _block(length, width, 0.1, class_="fp-board-body"),
            tag("path", d=tracks, class_="fp-board-tracks", stroke_width=inches(0.26 * v)),
            area([gun], "fp-board-mark"),
            _block(0.8 * min(u, v), 0.8 * min(u, v), 0.25 * v, class_="fp-board-mark"),
        )
    return tag("g", shapes, class_=f"fp-board-model fp-tone-{tone}")


def terrain_pieces(
    layout: Sequence[TerrainPiece], can: tuple[Ability, ...] = EDITABLE
) -> list[Piece]:
    return [
        Piece(
            layer="terrain",
            index=index,
            name=f"{KINDS[piece.kind].name}, {KINDS[piece.kind].cover} terrain",
            x=piece.x,
            y=piece.y,
            facing=piece.facing,
            length=piece.length,
            width=piece.width,
            art=_terrain_art(piece.kind, piece.outline),
            can=can,
        )
        for index, piece in enumerate(layout)
    ]


@lru_cache(maxsize=256)
def _terrain_art(kind: KindName, outline: Points) -> Markup:
    u, v = (max(values) for values in zip(*outline, strict=True))
    across, down = min(max(round(u * 2.4), 1), 12), min(max(round(v * 2.4), 1), 8)
    spots = [
        (u * ((2 * i + 1 + (j % 2 - 0.5) * (down > 1)) / across - 1), v * ((2 * j + 1) / down - 1))
        for i in range(across)
        for j in range(down)
    ]
    if kind == "grass":
        inner = tuple((0.88 * x, 0.88 * y) for x, y in outline)
        tufts = (spot for spot in spots if encloses(inner, spot))
        texture = "".join(line([tuft]) + "m-.14-.12l.14.24l.14-.24m-.14.24v-.32" for tuft in tufts)
    elif kind == "hedge":
        texture = "".join(line([spot]) + "m-.2.08a.2.2 0 0 1 .4 0" for spot in spots)
    elif kind == "wreck":
        texture = line([(-0.8 * u, -0.7 * v), (0.8 * u, 0.7 * v)])
        texture += line([(-0.8 * u, 0.7 * v), (0.8 * u, -0.7 * v)])
    elif kind == "ruin":
        texture = line([(0.9 * u, -0.8 * v), (-0.8 * u, -0.8 * v), (-0.8 * u, 0.9 * v)])
    else:
        joints = (u * (2 * i / across - 1) for i in range(1, across))
        texture = "".join(line([(x, -v), (x, v)]) for x in joints)
    return tag(
        "g",
        area([outline], "fp-board-body"),
        tag("path", d=texture, class_="fp-board-texture"),
        class_=f"fp-board-{KINDS[kind].cover}",
    )


def objective_piece(objective: Objective, index: int, reach: float) -> Piece:
    """A flag, in the ring within which it is held. It takes the colour of `--fp-side`, if any."""
    art = join(
        tag("circle", r=inches(reach), class_="fp-board-held"),
        tag("path", d="M0 0v-1.3l1 .35l-1 .35", class_="fp-board-flag"),
    )
    return Piece(
        layer="objective",
        index=index,
        name=f"{objective.name}, an objective",
        x=objective.x,
        y=objective.y,
        facing=0,
        length=_FLAG,
        width=_FLAG,
        art=art,
        can=("move", "remove"),
        round=True,
        caption=f"{objective.name} ({counted(objective.points, 'point')})",
    )


def ground(table: Table) -> Markup:
    grid = "".join(f"M{x} 0v{table.depth:g}" for x in range(1, int(table.width) + 1))
    grid += "".join(f"M0 {y}h{table.width:g}" for y in range(1, int(table.depth) + 1))
    return tag("path", d=grid, class_="fp-board-grid")


def still(piece: Piece) -> Markup:
    """A piece in its place, which cannot be picked up."""
    return tag("g", piece.art, transform=_transform(piece.x, piece.y, piece.facing))


def board(
    table: Table, pieces: Sequence[Piece], under: object = None, over: object = None
) -> dict[str, Any]:
    """What `board` in board.js draws. `under` and `over` are SVG below and above the pieces."""
    return {
        "width": table.width,
        "depth": table.depth,
        "under": join(ground(table), under),
        "over": join(over),
        "pieces": [dict(vars(piece)) for piece in pieces],
        "sizes": [THINNEST, LONGEST],
        "kinds": [{"kind": key, "name": k.name, "cover": k.cover} for key, k in KINDS.items()],
    }


def picture(
    table: Table, pieces: Sequence[Piece], label: str, under: object = None, over: object = None
) -> Markup:
    """A board that stands still, for a figure."""
    return tag(
        "svg",
        ground(table),
        under,
        map(still, pieces),
        over,
        viewBox=f"0 0 {table.width:g} {table.depth:g}",
        class_="fp-board fp-board-still",
        style=f"--fp-inches:{table.width:g}",
        role="img",
        aria_label=label,
    )
