"""Turning "go toward this point" into a move. These only suggest: `check` has the last word."""

from collections.abc import Iterator, Sequence
from math import dist, inf
from statistics import fmean

from flashpoint_engine.core.geometry.paths import bounds, cut, length_of, way_round
from flashpoint_engine.core.geometry.shapes import Point, Points, bearing, placed

from ...core.errors import IllegalActionError
from ..movement import linked, move_reach
from ..rules import WargameRules
from ..sight.pieces import Footprint
from .commands import MOST_WAYPOINTS, Move, Path
from .ground import Ground, why_not_chain
from .legality import acting, check
from .state import Figure, State, Unit, stood

Paths = dict[int, Points]
_SHY = 0.005
"""Short of every limit by this much, so that points can be rounded."""
_NEAR_ENOUGH = 0.1
_LEADS = (1, 0.7, 0.35)
"""Shares of a move for the first model to try, until the rest can link up with it."""
_MOST_VIA = MOST_WAYPOINTS - 1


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
    full, slowed = (move_reach(rules, state.mover(mover), terrain=t).inches for t in (False, True))
    ground, centre = Ground(state, mover, 2 * full + 6), mover.centre
    route = tuple(_on_table(ground, mover.shapes, centre, p) for p in (*via[:_MOST_VIA], point))
    if facing is None:
        facing = bearing((centre, *via)[-1], point)
    modes = (full - _SHY, True), (slowed - _SHY, False)
    whole = not why_not_chain(rules, [f.point for f in mover.figures])
    options = [_as_one(ground, mover, route, *mode) for mode in modes] if whole else []

    def went(paths: Paths) -> float:
        return max((length_of(mover.figure(n).point, p) for n, p in paths.items()), default=0)

    wanted = length_of(centre, route)
    if (
        whole
        and went(options[1]) > min(slowed, wanted) - _NEAR_ENOUGH
        and (
            went(options[0]) > min(full, wanted) - _NEAR_ENOUGH
            or min(ground.open_run(f.at, _beside(f, centre, route)) for f in mover.figures) < full
        )
    ):
        # Nothing but terrain holds the unit back, which is no reason to break ranks.
        options.sort(key=went, reverse=True)
    else:
        course = _Course(ground, mover, route, 2 * full, find_way=not via)
        if len(mover.figures) == 1 and course.route != route:
            options += [_as_one(ground, mover, course.route, *mode) for mode in modes]
        elif len(mover.figures) > 1:
            for most, dry in modes:
                tries = (_reformed(rules, course, mover, most, dry, lead) for lead in _LEADS)
                options.append(next(filter(None, tries), {}))
                for share in () if whole else (*_LEADS, 0):
                    meeting = (centre, *cut(centre, course.route, most * share))[-1]
                    options.append(_closing_up(ground, mover, meeting, most, dry))
        options.sort(key=lambda paths: round(course.left_for(mover, paths), 1))
    refusal = IllegalActionError("W6", "The unit has no room to move that way.")
    for paths in options:
        if went(paths) < _SHY:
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
        _on_table(ground, [figure.at], figure.point, p) for p in (*via[:_MOST_VIA], point)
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


class _Course:
    """The way to a goal, round what is in the way within `ahead`, and how much of it is left."""

    def __init__(
        self, ground: Ground, unit: Unit, route: Points, ahead: float, *, find_way: bool
    ) -> None:
        self.ground, self.route, self.asked = ground, route, route
        if find_way:
            for pilot in sorted(unit.figures, key=lambda f: dist(f.point, unit.centre)):
                if ground.clear_run(pilot.at, route) < ahead:
                    self.route = way_round(pilot.at, route[0], ground.walls, ground.table) or route
                    break

    def onward(self, shape: Footprint) -> Points:
        """The rest of the route, from the last of its points that a model can head straight for."""
        if self.route is not self.asked:
            for place in reversed(range(len(self.route))):
                if self.ground.clear_run(shape, self.route[place : place + 1]) == inf:
                    return self.route[place:]
        return self.route

    def left(self, shape: Footprint) -> float:
        rest = self.route[-1:] if self.route is self.asked else self.onward(shape)
        return length_of((shape.x, shape.y), rest)

    def left_for(self, unit: Unit, paths: Paths) -> float:
        return fmean(
            self.left(stood(f.at, (f.point, *paths.get(f.id, ()))[-1])) for f in unit.figures
        )


def _reformed(
    rules: WargameRules, course: _Course, unit: Unit, most: float, dry: bool, lead: float
) -> Paths:
    """The hindmost model goes first, and each of the rest links to those before it."""
    ground, centre, pitch = course.ground, unit.centre, rules.base_size + 0.2
    ring = [placed(((pitch, 0),), (0, 0), angle)[0] for angle in range(0, 360, 60)]
    waiting = sorted(unit.figures, key=lambda f: -course.left(f.at))
    paths: Paths = {}
    ends: list[Footprint] = []

    def choices(figure: Figure) -> Iterator[Points]:
        runs, onward = [], course.onward(figure.at)
        ways = [onward, _beside(figure, centre, course.asked)]
        if ground.clear_run(figure.at, onward[:1]) < most and course.route is not course.asked:
            start = way_round(figure.at, onward[0], ground.walls, ground.table) or ()
            ways.append((*start, *onward[1:])[:MOST_WAYPOINTS])
        for way in ways:
            way = cut(figure.point, way, most if ends else most * lead)
            limit = min(most, ground.open_run(figure.at, way) - _SHY) if dry else most
            runs.append(ground.furthest(figure.at, way, limit, ends))
        yield from sorted(
            filter(None, runs), key=lambda run: course.left(stood(figure.at, run[-1]))
        )
        spots = [(end.x + dx, end.y + dy) for end in ends for dx, dy in ring]
        spots = [spot for spot in spots if dist(figure.point, spot) <= most]
        for spot in sorted(spots, key=lambda spot: dist(spot, onward[0])):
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


def _closing_up(ground: Ground, unit: Unit, centre: Point, most: float, dry: bool) -> Paths:
    """Every model of a scattered unit heads for its new centre."""
    ends, paths = {f.id: f.at for f in unit.figures}, {}
    for figure in sorted(unit.figures, key=lambda f: dist(f.point, centre)):
        del ends[figure.id]
        limit = min(most, ground.open_run(figure.at, (centre,)) - _SHY) if dry else most
        path = paths[figure.id] = ground.furthest(figure.at, (centre,), limit, [*ends.values()])
        ends[figure.id] = stood(figure.at, (figure.point, *path)[-1])
    return paths
