"""Putting units on the table: at the start of a battle (W35), and from reserve (W4)."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from heapq import heappop, heappush
from itertools import count
from math import dist

from flashpoint_engine.core.geometry.shapes import Box, Point, Points

from ...core.errors import InvalidInputError
from ...core.steps import Step
from ...core.words import figure
from ..forces.roster import UnitProfile
from ..rules import WargameRules
from ..sight.pieces import Base, Footprint, Hull
from ..traits.trait import Trait
from .commands import Arrive
from .ground import INWARD_FACING, Ground, to_edge, why_not_chain
from .scenario import Edge, Pick, Player, Scenario
from .state import Figure, State, Unit, stood

_SPACING = 0.4
"""Between bases that form up by themselves. No house rule makes the chain tighter than this."""
_SEARCH = 12
"""How far from its given point a starting unit may be put."""
_MOST_STUCK = 3


def start(rules: WargameRules, scenario: Scenario) -> State:
    """The battle before its first Initiative round."""
    state, stuck = set_out(rules, scenario)
    for reason in stuck.values():
        raise InvalidInputError(reason)
    return state


def mustered(rules: WargameRules, scenario: Scenario) -> State:
    """With every unit in reserve."""
    ids = count()
    return State(
        has_auras=any(trait.aura is not None for trait in rules.traits),
        scenario=scenario,
        terrain=tuple(p.obstacle() for p in scenario.terrain)
        + tuple(p.obstacle() for p in scenario.polygons),
        units=tuple(_unit_of(rules, scenario, *each, ids) for each in scenario.picks()),
        agenda=((scenario.players[0].name, "initiative"),),
    )


def set_out(rules: WargameRules, scenario: Scenario) -> tuple[State, dict[str, str]]:
    """As much of the start as can be set out, and why each other unit could not, by its name."""
    stuck: dict[str, str] = {}
    state, picks = mustered(rules, scenario), scenario.picks()
    # Those with exact places go first, so that the rest find room round them.
    for name, player, pick in sorted(picks, key=lambda each: -len(each[2].at)):
        if not pick.reserve:
            unit = state.unit(name)
            facing = INWARD_FACING[player.edge] if pick.facing is None else pick.facing
            try:
                points = _starting_places(rules, state, unit, player, pick, facing)
            except InvalidInputError as error:
                stuck[name] = str(error)
                # A search that finds no room is the slowest, so a hopeless table is given up.
                if len(stuck) == _MOST_STUCK:
                    break
            else:
                state = state.with_units([set_down(unit, points, facing)])
    return state, stuck


def deployed(rules: WargameRules, scenario: Scenario) -> Scenario:
    """The scenario with a place written in for every model that starts on the table."""
    units = iter(start(rules, scenario).units)

    def fixed(pick: Pick) -> Pick:
        unit = next(units)
        at = () if pick.reserve else tuple(figure.point for figure in unit.figures)
        return Pick.read(pick.model_dump(exclude_unset=True) | ({"at": at} if at else {}))

    players = [player.but(force=tuple(map(fixed, player.force))) for player in scenario.players]
    return scenario.but(players=players)


def _unit_of(
    rules: WargameRules,
    scenario: Scenario,
    name: str,
    player: Player,
    pick: Pick,
    ids: Iterator[int],
) -> Unit:
    roster = scenario.roster.under(rules)
    profile = roster.unit(pick.unit)
    weapons = roster.ranged(profile, pick.upgrade)

    def gifts(model: UnitProfile) -> tuple[tuple[str, ...], tuple[Trait, ...]]:
        return roster.in_play(model), roster.auras(model)

    if profile.kind == "vehicle":
        hull = Hull(0, 0, profile.hull_length, profile.hull_width)
        figures = [Figure(next(ids), name, profile, weapons, None, hull, *gifts(profile))]
    else:
        base = Base(0, 0, rules.base_size / 2)
        soldiers = roster.soldiers(profile, pick.models, pick.upgrade)
        figures = [
            Figure(
                next(ids),
                name,
                m,
                weapons if m is profile else roster.ranged(m),
                soldier,
                base,
                *gifts(m),
            )
            for m, soldier in zip(roster.line_up(profile, pick.models), soldiers, strict=True)
        ]
    return Unit(
        name=name,
        player=player.name,
        profile=profile,
        points=roster.price(profile, pick.models, pick.upgrade),
        figures=tuple(figures),
        place="reserve",
        stance=pick.stance,
    )


def _starting_places(
    rules: WargameRules, state: State, unit: Unit, player: Player, pick: Pick, facing: float
) -> Points:
    if not pick.at:
        starters = [each for each in player.force if not each.reserve]
        place = next(n for n, each in enumerate(starters, 1) if each is pick)
        near = _along(rules, state.table, player.edge, place / (len(starters) + 1))
        found = by_the_edge(rules, state, unit, near, facing)
    else:
        if len(pick.at) == len(unit.figures):
            fault = _why_not_there(rules, state, set_down(unit, pick.at, facing))
            if not fault:
                return pick.at
            # House rules that resize bases or chains may spoil a sound layout: it forms up anew.
            book = WargameRules()
            if (rules.base_size, rules.coherency) == (book.base_size, book.coherency):
                raise InvalidInputError(f"{unit.name} cannot start there: {fault}")
        x, y = (sum(column) / len(pick.at) for column in zip(*pick.at, strict=True))
        area = x - _SEARCH, y - _SEARCH, x + _SEARCH, y + _SEARCH
        found = _form_up(rules, state, unit, (x, y), facing, area, lambda shape: True)
    if not found:
        raise InvalidInputError(f"there is no room on the table for {unit.name}")
    return found


def set_down(unit: Unit, points: Sequence[Point], facing: float) -> Unit:
    figures = (f.put(stood(f.at, p, facing)) for f, p in zip(unit.figures, points, strict=True))
    return replace(unit, figures=tuple(figures), place="table")


def _why_not_there(rules: WargameRules, state: State, unit: Unit) -> Step | None:
    points = [figure.point for figure in unit.figures]
    return Ground(state, unit).why_no_room(unit.shapes) or why_not_chain(rules, points)


def _near_edge(rules: WargameRules, table: Box, shape: Footprint, edge: Edge) -> bool:
    return round(to_edge(table, shape, edge), 6) <= rules.reserves_depth


def why_not_arrive(rules: WargameRules, state: State, placed: Unit) -> Step | None:
    edge = state.edge(placed.player)
    if not all(_near_edge(rules, state.table, shape, edge) for shape in placed.shapes):
        depth = figure(rules.reserves_depth)
        return Step("W4", f"Every model must arrive within {depth}″ of the {edge} edge.")
    return _why_not_there(rules, state, placed)


def arrival_zone(rules: WargameRules, state: State, player: str) -> Box:
    """The strip that each arriving base or hull must at least touch."""
    _, _, width, depth = state.table
    across, down = min(rules.reserves_depth, width), min(rules.reserves_depth, depth)
    zones: dict[Edge, Box] = {
        "north": (0, 0, width, down),
        "south": (0, depth - down, width, depth),
        "west": (0, 0, across, depth),
        "east": (width - across, 0, width, depth),
    }
    return zones[state.edge(player)]


def arrival(
    rules: WargameRules, state: State, unit: str, near: Point | None = None
) -> Arrive | None:
    """A legal placing for a reserve, as close to `near` as may be. None if there is no room."""
    arriving = state.unit(unit)
    edge = state.edge(arriving.player)
    near, facing = near or _along(rules, state.table, edge, 0.5), INWARD_FACING[edge]
    points = by_the_edge(rules, state, arriving, near, facing)
    return Arrive(**state.stamp, unit=unit, at=points, facing=facing) if points else None


def _along(rules: WargameRules, table: Box, edge: Edge, share: float) -> Point:
    _, _, width, depth = table
    inset = min(rules.reserves_depth, min(width, depth) / 3) * 2 / 3
    if edge in ("north", "south"):
        return width * share, inset if edge == "north" else depth - inset
    return inset if edge == "west" else width - inset, depth * share


def by_the_edge(
    rules: WargameRules, state: State, unit: Unit, near: Point, facing: float
) -> Points | None:
    edge, (left, top, right, bottom) = (
        state.edge(unit.player),
        arrival_zone(rules, state, unit.player),
    )
    shape = unit.figures[0].at
    extra = shape.radius if isinstance(shape, Base) else shape.length / 2
    area = left - extra, top - extra, right + extra, bottom + extra
    near = min(max(near[0], left), right), min(max(near[1], top), bottom)
    return _form_up(
        rules, state, unit, near, facing, area, lambda s: _near_edge(rules, state.table, s, edge)
    )


def _form_up(
    rules: WargameRules,
    state: State,
    unit: Unit,
    near: Point,
    facing: float,
    area: Box,
    allowed: Callable[[Footprint], bool],
) -> Points | None:
    """Grow a block of models outward from the free point nearest to `near`."""
    ground, pitch = Ground(state, unit), rules.base_size + _SPACING

    def fits(point: Point) -> bool:
        shape = stood(unit.figures[0].at, point, facing)
        return allowed(shape) and ground.has_room(shape)

    for x, y in _seeds(near, area):
        found: list[Point] = []
        waiting, seen = [(0.0, 0, 0)], {(0, 0)}
        while waiting:
            _, i, j = heappop(waiting)
            if not fits(point := (round(x + i * pitch, 3), round(y + j * pitch, 3))):
                continue
            found.append(point)
            if len(found) == len(unit.figures):
                return tuple(found)
            for cell in {(i - 1, j), (i + 1, j), (i, j - 1), (i, j + 1)} - seen:
                seen.add(cell)
                heappush(waiting, (dist(cell, (0, 0)), *cell))
    return None


def _seeds(near: Point, area: Box) -> Iterator[Point]:
    yield near
    left, top, right, bottom = area
    step = max(0.5, ((right - left) * (bottom - top) / 2000) ** 0.5)
    xs = [left + n * step for n in range(int((right - left) / step) + 1)]
    ys = [top + n * step for n in range(int((bottom - top) / step) + 1)]
    yield from sorted(((x, y) for x in xs for y in ys), key=lambda point: dist(point, near))
