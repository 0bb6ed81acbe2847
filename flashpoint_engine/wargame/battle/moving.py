"""Whether a move or a turn on the spot is legal, and where it leaves the unit (W6)."""

from dataclasses import dataclass, replace
from math import inf

from flashpoint_engine.core.geometry.paths import GRAZE, length_of
from flashpoint_engine.core.geometry.shapes import bearing

from ...core.errors import InvalidInputError
from ...core.steps import Step
from ...core.words import figure, figure_near
from ..movement import Reach, move_reach
from ..rules import WargameRules
from .commands import Face, Move
from .events import refuse, unless
from .ground import Ground, scatter, why_not_chain
from .state import State, Unit, stood


@dataclass(frozen=True, slots=True)
class MovePlan:
    after: Unit
    inches: float
    """The longest of the models' paths."""
    terrain: bool
    reach: Reach


def why_not_move(rules: WargameRules, state: State, unit: Unit) -> Step | None:
    if unit.retreating:
        return Step("W29", "A retreating unit makes no move of its own until it regroups.")
    if "moved" in unit.done:
        return Step("W6", "The unit has already moved this turn.")
    reach = move_reach(rules, state.mover(unit))
    if not reach.barred and not reach.inches:
        return Step("W6", "With its Speed down to 0, the unit cannot move.")
    return reach.barred


def why_not_face(unit: Unit) -> Step | None:
    return Step("W35", "An immobilised vehicle cannot turn.") if unit.immobilised else None


def plan_move(rules: WargameRules, state: State, unit: Unit, move: Move) -> MovePlan:
    paths = {unit.figure(path.model).id: path for path in move.paths}
    if len(paths) < len(move.paths):
        raise InvalidInputError("paths: a model may have only one")
    inches = max(length_of(unit.figure(p.model).point, p.points) for p in move.paths)
    if not inches:
        refuse("W6", "No model goes anywhere. Turning on the spot is not a move.")
    # A hull that turns at the end may reach further than it did.
    ground = Ground(state, unit, inf if unit.vehicle else inches + 1)
    terrain, figures = False, []
    for model in unit.figures:
        if not (path := paths.get(model.id)):
            figures.append(model)
            continue
        if not all(ground.on_table(stood(model.at, point)) for point in path.points):
            refuse("W6", "Every model must stay on the table.")
        if ground.clear_run(model.at, path.points) < inf:
            refuse("W6", "No model may cross an enemy, a vehicle, a wreck or impassable terrain.")
        terrain = terrain or ground.open_run(model.at, path.points) < inf
        figures.append(model.put(stood(model.at, (model.point, *path.points)[-1], path.facing)))
    reach = move_reach(rules, state.mover(unit), terrain=terrain)
    if inches > reach.inches + GRAZE:
        where = " through terrain" if terrain else ""
        far = figure_near(inches, reach.inches)
        refuse("W6", f"That is {far}″, and the unit can go {figure(reach.inches)}″{where}.")
    after = replace(unit, figures=tuple(figures), done=unit.done | {"moved"})
    unless(ground.why_no_room(after.shapes))
    points = [model.point for model in figures]
    if broken := why_not_chain(rules, points):
        before = scatter(rules, [model.point for model in unit.figures])
        if before <= reach.inches or scatter(rules, points) >= before - GRAZE:
            unless(broken)
    return MovePlan(after, inches, terrain, reach)


def plan_face(state: State, unit: Unit, face: Face) -> Unit:
    turning = {unit.figure(model).id for model in face.models}
    figures = tuple(
        f.put(stood(f.at, f.point, bearing(f.point, face.toward) if face.toward else face.facing))
        if f.id in turning or not turning
        else f
        for f in unit.figures
    )
    if unit.vehicle and not Ground(state, unit).has_room(figures[0].at):
        refuse("W6", "The vehicle has no room to face that way.")
    return replace(unit, figures=figures)
