"""Whether a charge can be made, and where it leaves the chargers (W22, W35)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import dist, inf

from flashpoint_engine.core.geometry.paths import GRAZE, length_of, way_round
from flashpoint_engine.core.geometry.shapes import Point, Points, bearing, gap, placed

from ...core.errors import IllegalActionError
from ...core.steps import Step
from ...core.words import figure, figure_near
from ..movement import Reach, charge_reach
from ..rules import WargameRules
from ..sight.lines import sees
from ..sight.pieces import Footprint
from .events import refuse
from .ground import Ground
from .state import Figure, State, Unit, stood

_TURNS = (0, 30, -30, 60, -60, 90, -90, 135, -135, 180)
"""Places to try round a target's base, in degrees from the nearest."""
_MOST_DETOURS = 4


@dataclass(frozen=True, slots=True)
class ChargePlan:
    unit: Unit
    target: Unit
    leader: Figure
    path: Points
    """The leading model's way into base contact."""
    inches: float
    reach: Reach


def why_not_charge(rules: WargameRules, state: State, unit: Unit) -> Step | None:
    if unit.retreating:
        return Step("W28", "A retreating unit cannot charge until it regroups.")
    if "charged" in unit.done:
        return Step("W7", "The unit has already charged this turn.")
    return charge_reach(rules, state.mover(unit)).barred


def _reaches(rules: WargameRules, state: State, unit: Unit, target: Unit) -> list[Reach]:
    """Over open ground, and through terrain."""
    mover, enemy = state.mover(unit), state.bearer(target) if rules.traits else None
    return [charge_reach(rules, mover, terrain=t, enemy=enemy) for t in (False, True)]


def reaching(
    rules: WargameRules,
    state: State,
    unit: Unit,
    target: Unit,
    inches: float,
    *,
    terrain: bool = False,
) -> Reach:
    """The reach of a charge at a target that is this far off, or a refusal."""
    if target.vehicle:
        refuse("W22", "Vehicles cannot be charged.")
    if {unit.name, target.name} in state.fought:
        refuse("W35", "These two units have already fought each other this turn.")
    reach = _reaches(rules, state, unit, target)[terrain]
    if inches > reach.inches + GRAZE:
        far = figure_near(inches, reach.inches)
        refuse("W22", f"The target is {far}″ away, and the charge reaches {figure(reach.inches)}″.")
    return reach


def plan_charge(
    rules: WargameRules, state: State, unit: Unit, target: Unit, via: Points
) -> ChargePlan:
    reaching(rules, state, unit, target, min(gap(a, b) for a in unit.shapes for b in target.shapes))
    full, slowed = _reaches(rules, state, unit, target)
    if not any(sees(rules, a, b, state.obstacles) for a in unit.shapes for b in target.shapes):
        refuse("W19", "No model in the unit can see the target, so it cannot charge.")

    ground, short = Ground(state, unit, full.inches + 1), False
    for leader, path in _approaches(rules, ground, unit, target, via, full.inches):
        if ground.clear_run(leader.at, path) == inf:
            reach = slowed if ground.open_run(leader.at, path) < inf else full
            if (inches := length_of(leader.point, path)) <= reach.inches + GRAZE:
                return ChargePlan(unit, target, leader, path, inches, reach)
            short = True
    if short:
        refuse("W22", f"Terrain cuts the charge to {figure(slowed.inches)}″, which falls short.")
    raise IllegalActionError(
        "W22", "No model has a clear path into base contact that is short enough."
    )


def _contacts(rules: WargameRules, start: Point, target: Unit) -> list[Point]:
    return [
        placed(((rules.base_size, 0),), enemy.point, bearing(enemy.point, start) + turn)[0]
        for enemy in target.figures
        for turn in _TURNS
    ]


def _approaches(
    rules: WargameRules, ground: Ground, unit: Unit, target: Unit, via: Points, most: float
) -> Iterator[tuple[Figure, Points]]:
    """Paths that end in base contact with room to stand: the straight ones, then ways round."""
    if not all(ground.on_table(stood(unit.figures[0].at, point)) for point in via):
        return
    ways = [
        (length, model.id, spot, model)
        for model in unit.figures
        for spot in _contacts(rules, (model.point, *via)[-1], target)
        if (length := length_of(model.point, (*via, spot))) <= most + GRAZE
    ]
    free = []
    for _, _, spot, model in sorted(ways, key=lambda way: way[:3]):
        if ground.has_room(stood(model.at, spot), (f.at for f in unit.figures if f is not model)):
            free.append((model, spot))
            yield model, (*via, spot)
    for model, spot in [] if via else free[:_MOST_DETOURS]:
        for avoided in (ground.walls, ground.walls + ground.slow):
            if path := way_round(model.at, spot, avoided, ground.table, most):
                yield model, path


def charged(rules: WargameRules, state: State, plan: ChargePlan) -> Unit:
    """The unit once its leading model has made contact and the rest have followed."""
    unit, target = plan.unit, plan.target
    full, slowed = (reach.inches for reach in _reaches(rules, state, unit, target))
    ground, ends = Ground(state, unit, full + 1), {f.id: f.at for f in unit.figures}

    def follow(model: Figure, others: Sequence[Footprint]) -> Point:
        def run(path: Points) -> Point:
            most = max(slowed, min(full, ground.open_run(model.at, path) - 0.01))
            return (model.point, *ground.furthest(model.at, path, most, others))[-1]

        spots = sorted(_contacts(rules, model.point, target), key=lambda s: dist(s, model.point))
        free = [s for s in spots[: len(_TURNS)] if ground.has_room(stood(model.at, s), others)]
        stops = [model.point, run(plan.path), *(run((spot,)) for spot in free[:2])]
        return min(stops, key=lambda stop: dist(stop, foe(stop)))

    def foe(point: Point) -> Point:
        return min((enemy.point for enemy in target.figures), key=lambda p: dist(p, point))

    for model in sorted(
        unit.figures, key=lambda f: (f is not plan.leader, dist(f.point, plan.path[-1]))
    ):
        del ends[model.id]
        stop = plan.path[-1] if model is plan.leader else follow(model, [*ends.values()])
        ends[model.id] = stood(model.at, stop, bearing(stop, foe(stop)))
    return replace(unit.having("charged"), figures=tuple(f.put(ends[f.id]) for f in unit.figures))
