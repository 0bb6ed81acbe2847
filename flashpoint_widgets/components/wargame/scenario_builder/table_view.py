"""The draft on the shared board: edges, terrain, objectives, and units where they will start."""

from collections.abc import Iterator
from typing import Any

from markupsafe import Markup

from flashpoint_engine.core.geometry.shapes import placed
from flashpoint_engine.wargame import WargameRules
from flashpoint_engine.wargame.battle import Pick, Unit, arrival_zone
from flashpoint_engine.wargame.battle.draft import Draft, Review, place_of
from flashpoint_engine.wargame.battle.ground import INWARD_FACING
from flashpoint_engine.wargame.battle.state import stood
from flashpoint_engine.wargame.sight.pieces import Footprint, Terrain
from flashpoint_widgets.ui.art.looks import look_of
from flashpoint_widgets.ui.board.drawing import (
    Piece,
    area,
    board,
    inches,
    model_piece,
    objective_piece,
    terrain_pieces,
)
from flashpoint_widgets.ui.html import tag

from .edits import middle, numbered, table_of
from .forces_view import LETTERS, marker


def _zones(rules: WargameRules, draft: Draft, review: Review) -> Iterator[Markup]:
    for player, side in enumerate(draft.players):
        left, top, right, bottom = arrival_zone(rules, review.state, side.edge)
        corners = (left, top), (right, top), (right, bottom), (left, bottom)
        yield area([corners], f"fp-muster-zone fp-muster-side-{player}")
        # In the corner on the player's left, which no two players share.
        inset = min(draft.table.width, draft.table.depth) / 18
        x = left + inset if side.edge in ("south", "west") else right - inset
        y = top + inset if side.edge in ("north", "west") else bottom - inset
        yield tag(
            "text",
            LETTERS[player],
            x=inches(x),
            y=inches(y),
            dy="0.33em",
            class_=f"fp-board-note fp-muster-side-{player}",
        )


def _polygon(index: int, polygon: Terrain) -> Piece:
    x, y = middle(polygon.points)
    outline = tuple((a - x, b - y) for a, b in polygon.points)
    length, width = (2 * max(column) for column in zip(*outline, strict=True))
    return Piece(
        layer="polygon",
        index=index,
        name=f"Drawn shape, {polygon.cover} terrain",
        x=x,
        y=y,
        facing=0,
        length=length,
        width=width,
        art=tag("g", area([outline], "fp-board-body"), class_=f"fp-board-{polygon.cover}"),
        can=("move", "remove"),
    )


def _models(unit: Unit, pick: Pick, facing: float, stuck: bool) -> list[Footprint]:
    """A unit that cannot start where it was put is still drawn there, so that it can be moved."""
    if not stuck:
        return unit.shapes if unit.place == "table" else []
    return [stood(shape, at, facing) for shape, at in zip(unit.shapes, pick.at, strict=False)]


def _units(draft: Draft, review: Review) -> Iterator[Piece]:
    refused = {fault.place for fault in review.faults}
    for index, (player, place) in enumerate(numbered(draft)):
        side, unit = draft.players[player], review.units.get(place_of(player, place))
        pick, stuck = side.force[place], place_of(player, place) in refused
        facing = INWARD_FACING[side.edge] if pick.facing is None else pick.facing % 360
        if not unit or not (shapes := _models(unit, pick, facing, stuck)):
            continue
        # The piece is the point that the unit forms up round, so it never sticks at a wall.
        x, y = middle(pick.at) if pick.at else (shapes[0].x, shapes[0].y)
        look = look_of(unit.profile, unit.figures[0].weapons)
        model = model_piece(shapes[0], 0, "", "ours", look=look)
        spots = placed(tuple((shape.x - x, shape.y - y) for shape in shapes), (0, 0), -facing)
        ahead, aside = (2 * max(map(abs, column)) for column in zip(*spots, strict=True))
        art = (tag("g", model.art, transform=f"translate({a:.3f} {b:.3f})") for a, b in spots)
        short = marker(player, place)
        yield Piece(
            layer="unit",
            index=index,
            name=f"{short}, {pick.name or pick.unit}" + ", which cannot start here" * stuck,
            x=x,
            y=y,
            facing=facing,
            length=model.length + ahead,
            width=model.width + aside,
            art=tag("g", art, class_=f"fp-muster-side-{player}" + " fp-muster-stuck" * stuck),
            can=("move", "turn", "remove"),
            round=model.round and len(shapes) == 1,
            caption=short + " blocked" * stuck,
            drop=max(shape.y for shape in shapes) - y + model.drop,
        )


def table(rules: WargameRules, draft: Draft, review: Review) -> dict[str, Any]:
    pieces = [
        *terrain_pieces(draft.terrain),
        *(_polygon(index, polygon) for index, polygon in enumerate(draft.polygons)),
        *(objective_piece(o, n, rules.objective_reach) for n, o in enumerate(draft.objectives)),
        *_units(draft, review),
    ]
    return board(table_of(draft), pieces, under=_zones(rules, draft, review))
