"""A move, a turn or an arrival that a player is trying out, before it is played."""

from dataclasses import replace
from math import dist

from flashpoint_engine.core.errors import IllegalActionError
from flashpoint_engine.core.geometry import Point, bearing
from flashpoint_engine.wargame.battle import (
    Arrive,
    Face,
    Move,
    Path,
    State,
    Unit,
    adjusted,
    arrival,
    move_toward,
    refusal,
    why_not,
)
from flashpoint_engine.wargame.battle.placing import set_down
from flashpoint_engine.wargame.battle.state import stood

from .game import Game
from .inputs import Draft, Hand
from .lessons import nearest_enemy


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


def steered(game: Game, hand: Hand, unit: str, point: Point) -> Draft:
    """As far toward the point as the rules allow. Left alone, it faces the nearest enemy."""
    rules, state = game.rules, game.state
    if state.unit(unit).place == "arriving":
        if not (placing := arrival(rules, state, unit, point)):
            raise IllegalActionError("W35", "There is no room for the unit to arrive.")
        return placing if hand.facing is None else placing.but(facing=hand.facing)
    if hand.single and hand.model is not None:
        draft = hand.draft if isinstance(hand.draft, Move) else None
        return adjusted(rules, state, unit, hand.model, point, draft=draft, via=hand.via)
    move = move_toward(rules, state, unit, point, via=hand.via, facing=hand.facing)
    enemy = nearest_enemy(state, state.player, after(state, move).centre)
    if hand.facing is None and enemy:
        facing = _faced(state, move, _sight_point(state.unit(hand.watch or enemy.name)))
        # A hull may have no room to turn.
        return move if refusal(rules, state, facing) else facing
    return move


def turned(game: Game, hand: Hand, unit: str, toward: float | str) -> Draft:
    """The draft with a new facing, or looking at the named enemy."""
    state, draft, model = game.state, hand.draft, hand.model if hand.single else None
    way = _sight_point(state.unit(toward)) if isinstance(toward, str) else toward
    if isinstance(draft, Arrive):
        return draft.but(facing=round(bearing(draft.at[0], way) if isinstance(way, tuple) else way))
    if bar := why_not(game.rules, state, state.unit(unit), "face"):
        raise IllegalActionError(bar.rule, bar.text)
    if isinstance(draft, Move):
        return _faced(state, draft, way, model)
    face = Face(**state.stamp, unit=unit, models=() if model is None else (model,))
    return face.but(toward=way) if isinstance(way, tuple) else face.but(facing=way)


def draft_of(game: Game, hand: Hand) -> Draft | None:
    """A reserve that has passed its roll starts out with a place."""
    if not hand.draft and hand.unit and game.state.unit(hand.unit).place == "arriving":
        return arrival(game.rules, game.state, hand.unit)
    return hand.draft
