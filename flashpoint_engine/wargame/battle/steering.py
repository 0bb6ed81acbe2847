"""Turning "go toward this point" into a move. These only suggest: `check` has the last word."""

from collections.abc import Iterator, Sequence
from math import dist, inf

from ...core.errors import IllegalActionError
from ...core.geometry import Point, Points, bearing, placed
from ...core.paths import bounds, cut, length_of, way_round
from ..movement import linked, move_reach
from ..rules import WargameRules
from ..sight_pieces import Footprint
from .commands import MOST_WAYPOINTS, Move, Path
from .ground import Ground, why_not_chain
from .legality import acting, check
from .state import Figure, State, Unit, stood

Paths = dict[int, Points]
_SHY = 0.005
"""Short of every limit by this much, so that points can be rounded."""
_NEAR_ENOUGH = 0.1


def move_toward(
    rules: WargameRules,
    state: State,
    unit: str,
    point: Point,
    *,
    via: Sequence[Point] = (),
    facing: float | None = None,
) -> Move:
    """The legal move that takes the unit's centre furthest toward `point`.

    The unit keeps its shape if it can, and otherwise re-forms, going round what it cannot cross.
    It ends facing the way it went, unless given a `facing`. If it cannot move that way at all,
    this raises IllegalActionError.
    """
    mover = acting(rules, state, unit, "move")
    route = (*via[:MOST_WAYPOINTS], point)
    full, slowed = (move_reach(rules, state.mover(mover), terrain=t).inches for t in (False, True))
    ground, centre = Ground(state, mover, 2 * full + 6), mover.centre
    if facing is None:
        facing = bearing((centre, *route)[-2], point)
    if not via:
        pilot = stood(mover.figures[0].at, centre)
        goal = _on_table(ground, [pilot], centre, point)
        if ground.clear_run(pilot, (goal,)) < 2 * full:
            route = way_round(pilot, goal, ground.walls, ground.table) or route
    ideal = (centre, *cut(centre, route, full))[-1]

    def shortfall(paths: Paths) -> float:
        ends = [(f.point, *paths.get(f.id, ()))[-1] for f in mover.figures]
        return dist(
            (sum(x for x, _ in ends) / len(ends), sum(y for _, y in ends) / len(ends)), ideal
        )

    modes = (full - _SHY, True), (slowed - _SHY, False)
    whole = not why_not_chain(rules, [f.point for f in mover.figures])
    options = [_as_one(ground, mover, route, *mode) for mode in modes] if whole else []
    if not whole or (len(mover.figures) > 1 and min(map(shortfall, options)) > _NEAR_ENOUGH):
        # Terrain alone gives a squad in it no reason to re-form.
        hindered = not whole or length_of(centre, cut(centre, route, slowed)) - _NEAR_ENOUGH > max(
            (length_of(mover.figure(n).point, path) for n, path in options[1].items()), default=0
        )
        in_terrain = any(
            ground.open_run(f.at, ((f.at.x + _SHY, f.at.y),)) == 0 for f in mover.figures
        )
        if not in_terrain:
            options.append(_reformed(rules, ground, mover, route, *modes[0]))
        if hindered:
            options.append(_reformed(rules, ground, mover, route, *modes[1]))
    options.sort(key=shortfall)
    if not whole:
        options += [_closing_up(ground, mover, *mode) for mode in modes]
    refusal = IllegalActionError("W6", "The unit has no room to move that way.")
    for paths in options:
        if not any(paths.values()):
            continue
        for turn in (facing, None) if mover.vehicle else (facing,):
            each = tuple(_path(f.id, paths.get(f.id, ()), turn) for f in mover.figures)
            move = Move(**state.stamp, unit=unit, paths=each)
            try:
                check(rules, state, move)
            except IllegalActionError as error:
                refusal = error
            else:
                return move
    raise refusal


def adjusted(
    rules: WargameRules,
    state: State,
    unit: str,
    model: int,
    point: Point,
    *,
    draft: Move | None = None,
    via: Sequence[Point] = (),
    facing: float | None = None,
) -> Move:
    """A draft move with one model sent as far toward `point` as it can go.

    The draft may still be illegal as a whole, as when it breaks the chain: ask `refusal`.
    """
    mover = acting(rules, state, unit, "move")
    figure, ground = mover.figure(model), Ground(state, mover)
    paths = {path.model: path for path in (draft.paths if draft else ())}
    former = paths.pop(model, None)
    rest = [
        (f, paths[f.id].points if f.id in paths else ()) for f in mover.figures if f is not figure
    ]
    others = [stood(f.at, (f.point, *path)[-1]) for f, path in rest]
    route = tuple(
        _on_table(ground, [figure.at], figure.point, p) for p in (*via[:MOST_WAYPOINTS], point)
    )
    full, slowed = (move_reach(rules, state.mover(mover), terrain=t).inches for t in (False, True))
    most = max(slowed, min(full, ground.open_run(figure.at, route)))
    if any(ground.open_run(f.at, path) < inf for f, path in rest):
        most = slowed
    if facing is None and former:
        facing = former.facing
    path = _path(model, ground.furthest(figure.at, route, most - _SHY, others), facing)
    return Move(**state.stamp, unit=unit, paths=(*paths.values(), path))


def _path(model: int, points: Points, facing: float | None) -> Path:
    rounded = tuple((round(x, 4), round(y, 4)) for x, y in points)
    return Path(model=model, points=rounded, facing=None if facing is None else round(facing, 2))


def _on_table(ground: Ground, shapes: Sequence[Footprint], centre: Point, point: Point) -> Point:
    """The nearest point to which `centre` can take these shapes and keep them on the table."""
    left, top, right, bottom = zip(*map(bounds, shapes), strict=True)
    dx = min(max(point[0] - centre[0], _SHY - min(left)), ground.table[2] - _SHY - max(right))
    dy = min(max(point[1] - centre[1], _SHY - min(top)), ground.table[3] - _SHY - max(bottom))
    return centre[0] + dx, centre[1] + dy


def _beside(figure: Figure, centre: Point, route: Points) -> Points:
    dx, dy = figure.at.x - centre[0], figure.at.y - centre[1]
    return tuple((x + dx, y + dy) for x, y in route)


def _as_one(ground: Ground, unit: Unit, route: Points, most: float, dry: bool) -> Paths:
    """Every model moves alike. A `dry` move keeps out of terrain."""
    centre = unit.centre
    route = cut(centre, tuple(_on_table(ground, unit.shapes, centre, p) for p in route), most)
    run = length_of(centre, route)
    for figure in unit.figures:
        path = _beside(figure, centre, route)
        run = min(run, ground.clear_run(figure.at, path) - _SHY)
        if dry:
            run = min(run, ground.open_run(figure.at, path) - _SHY)
    while run > _SHY:
        paths = {f.id: _beside(f, centre, cut(centre, route, run)) for f in unit.figures}
        if all(ground.has_room(stood(f.at, paths[f.id][-1])) for f in unit.figures):
            return paths
        run -= 0.25
    return {}


def _reformed(
    rules: WargameRules, ground: Ground, unit: Unit, route: Points, most: float, dry: bool
) -> Paths:
    """The hindmost model goes as far as it can, and each of the rest links to those before it."""
    centre, pitch = unit.centre, rules.base_size + 0.2
    ideal = (centre, *cut(centre, route, most))[-1]
    ring = [placed(((pitch, 0),), (0, 0), angle)[0] for angle in range(0, 360, 60)]
    waiting = sorted(unit.figures, key=lambda f: -dist(f.point, route[0]))
    paths: Paths = {}
    ends: list[Footprint] = []

    def choices(figure: Figure) -> Iterator[Points]:
        for way in (_beside(figure, centre, route), route):
            way = cut(figure.point, way, most)
            limit = min(most, ground.open_run(figure.at, way) - _SHY) if dry else most
            yield ground.furthest(figure.at, way, limit, ends)
        spots = [(end.x + dx, end.y + dy) for end in ends for dx, dy in ring]
        spots = [spot for spot in spots if dist(figure.point, spot) <= most]
        for spot in sorted(spots, key=lambda spot: dist(spot, ideal)):
            if ground.has_room(stood(figure.at, spot), ends):
                blocked = ground.clear_run(figure.at, (spot,)) < inf
                if not blocked and not (dry and ground.open_run(figure.at, (spot,)) < inf):
                    yield (spot,)
        yield ()

    while waiting:
        figure = waiting.pop(0)
        for path in choices(figure):
            end = stood(figure.at, (figure.point, *path)[-1])
            joins = not ends or any(linked(rules, (end.x, end.y), (e.x, e.y)) for e in ends)
            if joins and ground.has_room(end, ends):
                paths[figure.id] = path
                ends.append(end)
                break
        else:
            return {}
        waiting.sort(key=lambda f: min(dist(f.point, (e.x, e.y)) for e in ends))
    return paths


def _closing_up(ground: Ground, unit: Unit, most: float, dry: bool) -> Paths:
    """Every model heads for the middle of a scattered unit."""
    centre, ends, paths = unit.centre, {f.id: f.at for f in unit.figures}, {}
    for figure in sorted(unit.figures, key=lambda f: dist(f.point, centre)):
        del ends[figure.id]
        limit = min(most, ground.open_run(figure.at, (centre,)) - _SHY) if dry else most
        path = paths[figure.id] = ground.furthest(figure.at, (centre,), limit, [*ends.values()])
        ends[figure.id] = stood(figure.at, (figure.point, *path)[-1])
    return paths
