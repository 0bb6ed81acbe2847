"""A move, a turn or an arrival that a player is trying out, before it is played."""

from dataclasses import replace
from math import dist, inf

from flashpoint_engine.core.errors import IllegalActionError
from flashpoint_engine.core.geometry.paths import GRAZE, collision, cut
from flashpoint_engine.core.geometry.shapes import Point, bearing, placed
from flashpoint_engine.wargame.battle import (
    Arrive,
    Face,
    Move,
    Path,
    State,
    Unit,
    adjusted,
    arrival,
    attack_odds,
    move_toward,
    refusal,
    why_not,
)
from flashpoint_engine.wargame.battle.placing import set_down
from flashpoint_engine.wargame.battle.state import stood

from ..inputs import Draft, Selection
from .choosing import first_shot, futile
from .game import Game

_HAIR = 0.3
_MOST_TRIED = 4


def after(state: State, draft: Draft) -> Unit:
    """The unit as the draft would leave it, legal or not."""
    unit = state.unit(draft.unit)
    if isinstance(draft, Arrive):
        return set_down(unit, draft.at, draft.facing)
    if isinstance(draft, Move):
        paths, unit = {path.model: path for path in draft.paths}, unit.having("moved")
    else:
        paths = {
            f.id: Path(
                model=f.id, facing=bearing(f.point, draft.toward) if draft.toward else draft.facing
            )
            for f in unit.figures
            if f.id in draft.models or not draft.models
        }
    figures = (
        f.put(stood(f.at, (f.point, *p.points)[-1], p.facing)) if (p := paths.get(f.id)) else f
        for f in unit.figures
    )
    return replace(unit, figures=tuple(figures))


def _faced(state: State, move: Move, way: float | Point, model: int | None = None) -> Move:
    """With one model, or all, ending at a facing or else looking at a point."""
    paths = {path.model: path for path in move.paths}
    for figure in after(state, move).figures:
        if model in (None, figure.id):
            facing = bearing(figure.point, way) if isinstance(way, tuple) else way
            path = paths.get(figure.id, Path(model=figure.id))
            paths[figure.id] = path.but(facing=round(facing, 1) % 360)
    return move.but(paths=tuple(paths.values()))


def _sight_point(enemy: Unit) -> Point:
    """A model near the middle, as the middle itself may be bare table."""
    x, y = min((figure.point for figure in enemy.figures), key=lambda p: dist(p, enemy.centre))
    return round(x, 2), round(y, 2)


def _up_to_cover(game: Game, move: Move) -> Move:
    """A model that stops a hair short of light terrain touches it, and so sees past it (W20)."""
    state = game.state
    unit, light = state.unit(move.unit), [o.shape for o in state.terrain if not o.heavy]

    def snug(path: Path) -> Path:
        figure = unit.figure(path.model)
        if not path.points:
            return path
        former, end = (figure.point, *path.points)[-2:]
        further = placed([(_HAIR, 0)], end, bearing(former, end))
        run = collision(stood(figure.at, end), further, light)[0]
        if not GRAZE < run < inf:
            return path
        return path.but(points=(*path.points[:-1], *cut(end, further, run - GRAZE / 2)))

    closer = move.but(paths=tuple(map(snug, move.paths)))
    return move if closer == move or refusal(game.rules, state, closer) else closer


def _watchful(game: Game, move: Move, watch: str | None, *, quick: bool) -> Move:
    """Facing the named enemy, or else the nearest that the unit could then hurt."""
    rules, state = game.rules, game.state
    centre = after(state, move).centre
    enemies = sorted(state.enemies(state.player), key=lambda enemy: dist(centre, enemy.centre))
    tries = []
    for enemy in [state.unit(watch)] if watch else enemies[: 1 if quick else _MOST_TRIED]:
        facing = _faced(state, move, _sight_point(enemy))
        if refusal(rules, state, facing):
            continue  # A hull may have no room to turn.
        tries.append(facing)
        if not (quick or watch):
            later, shot = first_shot(game, after(state, facing), enemy.name)
            legal = shot.command if shot and shot.plan else None
            if legal and not (enemy.vehicle and futile(attack_odds(rules, later, legal))):
                return facing
    return next(iter(tries), move)


def steered(game: Game, selection: Selection, unit: str, point: Point, *, quick: bool) -> Draft:
    """As far toward the point as the rules allow. `quick` is for the middle of a drag."""
    rules, state = game.rules, game.state
    if state.unit(unit).place == "arriving":
        if not (placing := arrival(rules, state, unit, point)):
            raise IllegalActionError("W35", "There is no room for the unit to arrive.")
        return placing if selection.facing is None else placing.but(facing=selection.facing)
    if selection.model is not None:
        draft = selection.draft if isinstance(selection.draft, Move) else None
        move = adjusted(rules, state, unit, selection.model, point, draft=draft, via=selection.via)
        return _up_to_cover(game, move)
    move = move_toward(rules, state, unit, point, via=selection.via, facing=selection.facing)
    move = _up_to_cover(game, move)
    return _watchful(game, move, selection.watch, quick=quick) if selection.facing is None else move


def turned(game: Game, selection: Selection, unit: str, toward: float | str) -> Draft:
    """The draft with a new facing, or looking at the named enemy."""
    state, draft, model = game.state, selection.draft, selection.model
    way = _sight_point(state.unit(toward)) if isinstance(toward, str) else toward
    if isinstance(draft, Arrive):
        return draft.but(facing=round(bearing(draft.at[0], way) if isinstance(way, tuple) else way))
    if bar := why_not(game.rules, state, state.unit(unit), "face"):
        raise IllegalActionError(bar.rule, bar.text)
    if isinstance(draft, Move):
        return _faced(state, draft, way, model)
    face = Face(**state.stamp, unit=unit, models=() if model is None else (model,))
    return face.but(toward=way) if isinstance(way, tuple) else face.but(facing=way)


def draft_of(game: Game, selection: Selection) -> Draft | None:
    """A reserve that has passed its roll starts out with a place."""
    if (
        not selection.draft
        and selection.unit
        and game.state.unit(selection.unit).place == "arriving"
    ):
        return arrival(game.rules, game.state, selection.unit)
    return selection.draft
