"""The table as field.js draws it: scenery, units, and the marks of what is being done."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from math import atan2, degrees, dist, hypot
from typing import Any

from markupsafe import Markup

from flashpoint_engine.core.geometry.paths import bounds
from flashpoint_engine.core.geometry.shapes import Box, Point, box_of
from flashpoint_engine.wargame import WargameRules
from flashpoint_engine.wargame.battle import (
    Move,
    Shoot,
    ShotPlan,
    State,
    Unit,
    arrival_zone,
    holders,
    reach,
)
from flashpoint_engine.wargame.battle.charging import ChargePlan
from flashpoint_engine.wargame.battle.state import Figure
from flashpoint_engine.wargame.sight.lines import lane_outline
from flashpoint_engine.wargame.sight.pieces import Footprint, Hull
from flashpoint_engine.wargame.sight.stock import TerrainPiece
from flashpoint_widgets.ui.art.looks import look_of
from flashpoint_widgets.ui.board import drawing
from flashpoint_widgets.ui.board.drawing import area, inches, line, within
from flashpoint_widgets.ui.board.terrain import Table
from flashpoint_widgets.ui.html import join, tag

from ..inputs import Selection
from ..playing.choosing import Aim, can
from ..playing.game import Game
from .cards import troubles
from .news import side


def _circle(x: float, y: float, radius: float, class_: str) -> Markup:
    return tag("circle", cx=inches(x), cy=inches(y), r=inches(radius), class_=class_)


def _corners(box: Box) -> tuple[tuple[float, float], ...]:
    left, top, right, bottom = box
    return (left, top), (right, top), (right, bottom), (left, bottom)


def _flags(rules: WargameRules, state: State) -> Iterator[drawing.Piece]:
    for index, objective in enumerate(state.scenario.objectives):
        yield drawing.objective_piece(objective, index, rules.objective_reach)


def _scenery(rules: WargameRules, state: State) -> Iterator[Markup]:
    scenario, (north_west, north_east, south_east, south_west) = (
        state.scenario,
        _corners(state.table),
    )
    edges = {
        "north": (north_west, north_east),
        "east": (north_east, south_east),
        "south": (south_west, south_east),
        "west": (north_west, south_west),
    }
    for place, player in enumerate(scenario.players):
        yield tag("path", d=line(edges[player.edge]), class_=f"fp-home-edge fp-side-{place}")
    for polygon in scenario.polygons:
        yield tag("g", area([polygon.points], "fp-board-body"), class_=f"fp-board-{polygon.cover}")
    wrecks = (
        TerrainPiece(kind="wreck", x=h.x, y=h.y, length=h.length, width=h.width, facing=h.facing)
        for h in (wreck.at for wreck in state.wrecks)
        if isinstance(h, Hull)
    )
    yield from map(drawing.still, drawing.terrain_pieces([*scenario.terrain, *wrecks]))

    for flag, (holder, _) in zip(_flags(rules, state), holders(rules, state), strict=True):
        colour = f"fp-side-{side(state, holder)}" if holder else None
        yield tag("g", drawing.still(flag), class_=colour)


def _auras(state: State) -> Iterator[Markup]:
    for unit in state.on_table:
        if rings := [within(model.at, trait.aura or 0, "") for model, trait in state.auras(unit)]:
            yield tag("g", rings, class_=f"fp-aura fp-side-{side(state, unit.player)}")


def box_round(shapes: Sequence[Footprint], margin: float = 0) -> Box:
    left, top, right, bottom = box_of(c for shape in shapes for c in _corners(bounds(shape)))
    return left - margin, top - margin, right + margin, bottom + margin


def _piece(figure: Figure) -> drawing.Piece:
    look = look_of(figure.profile, figure.weapons)
    return drawing.model_piece(figure.at, figure.id, "", "neutral", look=look)


def field(
    rules: WargameRules, state: State, under: object = None, over: object = None
) -> dict[str, Any]:
    _, _, width, depth = state.table
    arts: dict[Markup, int] = {}

    def model(figure: Figure) -> dict[str, Any]:
        piece, shape = _piece(figure), figure.at
        return {
            "id": figure.id,
            "x": round(shape.x, 3),
            "y": round(shape.y, 3),
            "facing": round(shape.facing, 1),
            "radius": round(max(piece.length, piece.width) / 2, 3),
            "hull": None if piece.round else (piece.length, piece.width),
            "art": arts.setdefault(piece.art, len(arts)),
            "hurt": bool(figure.soldier and figure.soldier.wounds),
            "solo": figure.profile.kind == "solo",
        }

    units = [
        {
            "name": unit.name,
            "side": side(state, unit.player),
            "boxes": [[round(edge, 2) for edge in bounds(shape)] for shape in unit.shapes],
            "note": ", ".join(troubles(state, unit)),
            "models": [model(figure) for figure in unit.figures],
        }
        for unit in state.on_table
    ]
    return {
        "width": width,
        "depth": depth,
        "scenery": join(drawing.ground(Table(width=width, depth=depth)), _scenery(rules, state)),
        "under": join(_auras(state), under),
        "over": join(over),
        "arts": list(arts),
        "units": units,
        "objectives": [{"x": f.x, "y": f.y, "text": f.caption} for f in _flags(rules, state)],
    }


def lanes(rules: WargameRules, state: State, unit: Unit) -> Markup:
    outlines = (lane_outline(rules, shape, hypot(*state.table[2:])) for shape in unit.shapes)
    return area(outlines, "fp-lane")


def _reaches(game: Game, shapes: Sequence[Footprint], unit: str) -> Markup:
    """Over open ground, and the smaller reach of a move that touches terrain."""
    return join(
        tag("g", (within(shape, far, "") for shape in shapes), class_=f"fp-reach fp-reach-{name}")
        for name, terrain in (("open", False), ("slowed", True))
        for far in [reach(game.rules, game.state, unit, terrain=terrain).inches]
    )


def moving(game: Game, selection: Selection, unit: Unit) -> Iterator[Markup]:
    """Where the selected unit may go, and the paths of its draft."""
    if unit.place == "arriving":
        zone = arrival_zone(game.rules, game.state, unit.player)
        yield tag("g", area([_corners(zone)], ""), class_="fp-reach fp-reach-open")
    elif can(game, unit.name, "move"):
        shapes = [f.at for f in unit.figures if selection.model in (None, f.id)]
        yield _reaches(game, shapes, unit.name)
    if isinstance(selection.draft, Move):
        for path in (path for path in selection.draft.paths if path.points):
            model = unit.figure(path.model)
            yield within(model.at, 0, "fp-ghost")
            yield tag("path", d=line((model.point, *path.points)), class_="fp-path")
    for x, y in selection.via:
        yield _circle(x, y, 0.2, "fp-waypoint")


def _rays(shapes: Sequence[Footprint], target: Unit) -> Iterator[tuple[Point, Point]]:
    for start in ((shape.x, shape.y) for shape in shapes):
        yield start, min((f.point for f in target.figures), key=partial(dist, start))


def _fire(shapes: Sequence[Footprint], target: Unit, class_: str) -> Markup:
    return tag("path", d="".join(map(line, _rays(shapes, target))), class_=class_)


def aiming(game: Game, aim: Aim) -> Iterator[Markup]:
    """The chosen attack: its lines of fire, its blast, or the charge's path."""
    if not (option := aim.chosen):
        return
    plan, command = option.plan, option.command
    if isinstance(plan, ChargePlan):
        yield tag("path", d=line((plan.leader.point, *plan.path)), class_="fp-charge")
    elif isinstance(plan, ShotPlan) and isinstance(command, Shoot):
        if command.model is None:
            yield _fire([gun.figure.at for gun in plan.guns], plan.target, "fp-fire")
        else:
            mark = plan.target.figure(command.model).at
            yield join(
                within(mark, game.rules.blast_radius, "fp-blast"), within(mark, 0.1, "fp-charge")
            )


def traces(game: Game, first: int, last: int, *, fire: bool) -> Iterator[Markup]:
    """What some commands did: where models came from, who fired, and who fell."""
    for step in range(first, last):
        entry, before = game.record.entries[step], game.before(step)
        now = {f.id: f for unit in entry.state.on_table for f in unit.figures}
        for unit in before.on_table:
            went = [(f.point, now[f.id].point) for f in unit.figures if f.id in now]
            if trail := "".join(line(ends) for ends in went if ends[0] != ends[1]):
                yield tag("path", d=trail, class_=f"fp-trail fp-side-{side(before, unit.player)}")
            fallen = (f.point for f in unit.figures if fire and f.id not in now)
            if marks := "".join(line([p]) + "m-.35-.35l.7.7m0-.7l-.7.7" for p in fallen):
                yield tag("path", d=marks, class_=f"fp-fallen fp-side-{side(before, unit.player)}")
        if fire and isinstance(shot := entry.command, Shoot):
            shapes, target = before.unit(shot.unit).shapes, before.unit(shot.target)
            yield _fire(shapes, target, f"fp-fire fp-side-{side(before, shot.player)}")


def _shot(place: int, start: Point, end: Point) -> Markup:
    angle = degrees(atan2(end[1] - start[1], end[0] - start[0]))
    style = f"--fp-far:{inches(dist(start, end))}px;--fp-late:{place % 5}"
    where = f"translate({inches(start[0])} {inches(start[1])}) rotate({angle:.1f})"
    return tag("g", tag("path", d="M0 0h-1.2", class_="fp-shot", style=style), transform=where)


def _motions(game: Game, step: int) -> Iterator[Markup]:
    entry, before = game.record.entries[step], game.before(step)
    if isinstance(shot := entry.command, Shoot):
        target = before.unit(shot.target)
        for place, ray in enumerate(_rays(before.unit(shot.unit).shapes, target)):
            yield _shot(place, *ray)
        if shot.model is not None:
            yield _circle(*target.figure(shot.model).point, game.rules.blast_radius, "fp-burst")
    left = {f.id for unit in entry.state.on_table for f in unit.figures}
    for unit in before.on_table:
        for figure in (f for f in unit.figures if f.id not in left):
            piece = _piece(figure)
            falling = tag("g", piece.art, class_=f"fp-falling fp-side-{side(before, unit.player)}")
            yield drawing.still(replace(piece, art=falling))


def motion(game: Game, first: int, last: int) -> Markup | None:
    """The latest shots and falls among some commands. field.css plays them once, as they appear."""
    for step in reversed(range(first, last)):
        if motions := list(_motions(game, step)):
            return tag("g", motions, data_key=f"motion-{step}")
    return None
