"""The changes that a reader can make to a draft. Their arguments come from the browser."""

from collections.abc import Callable, Mapping, Sequence
from itertools import count
from typing import Any, TypeVar

from pydantic import Field

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.geometry.shapes import Point, Points
from flashpoint_engine.core.model import Model, Whole, quote
from flashpoint_engine.wargame.battle.draft import Draft
from flashpoint_engine.wargame.battle.scenario import (
    EDGES,
    MOST_OBJECTIVES,
    MOST_UNITS,
    Objective,
    Pick,
    Side,
    TableSize,
)
from flashpoint_engine.wargame.forces.profiles import Name
from flashpoint_widgets.ui.board.terrain import (
    TERRAIN_EDITS,
    Layout,
    Move,
    Removal,
    Table,
    check_index,
)

Arguments = Mapping[str, Any]
Edit = Callable[[Draft, Arguments], Draft]
_Item = TypeVar("_Item")


class _Setting(Model):
    path: str = Field(max_length=60)
    value: Any


class _Recruit(Model):
    player: Whole = Field(ge=0)
    unit: Name


def table_of(draft: Draft) -> Table:
    return Table(width=draft.table.width, depth=draft.table.depth)


def middle(points: Sequence[Point]) -> Point:
    x, y = (round((min(column) + max(column)) / 2, 3) for column in zip(*points, strict=True))
    return x, y


def numbered(draft: Draft) -> list[tuple[int, int]]:
    """Each pick's player and place in the force, in the order in which the board counts them."""
    return [(p, n) for p, side in enumerate(draft.players) for n in range(len(side.force))]


def _swapped(items: Sequence[_Item], index: int, *new: _Item) -> tuple[_Item, ...]:
    return *items[: check_index(items, index)], *new, *items[index + 1 :]


def _at(items: Sequence[_Item], index: int | str) -> _Item:
    return items[check_index(items, int(index))]


def _with_side(draft: Draft, player: int, **changes: object) -> Draft:
    side = _at(draft.players, player).but(**changes)
    return draft.but(players=_swapped(draft.players, player, side))


def _with_pick(draft: Draft, player: int, place: int, **changes: object) -> Draft:
    force = _at(draft.players, player).force
    return _with_side(draft, player, force=_swapped(force, place, _at(force, place).but(**changes)))


def _shifted(points: Points, to: Point) -> Points:
    x, y = middle(points)
    return tuple((round(a - x + to[0], 3), round(b - y + to[1], 3)) for a, b in points)


def _resized(draft: Draft, table: TableSize) -> Draft:
    """Everything keeps its size, and its share of the way across and down."""

    def spot(x: float, y: float) -> Point:
        across, down = table.width / draft.table.width, table.depth / draft.table.depth
        return round(x * across, 3), round(y * down, 3)

    def spread(points: Points) -> Points:
        return points and _shifted(points, spot(*middle(points)))

    def place(x: float, y: float) -> dict[str, float]:
        return dict(zip("xy", spot(x, y), strict=True))

    return draft.but(
        table=table,
        terrain=[piece.but(**place(piece.x, piece.y)) for piece in draft.terrain],
        objectives=[each.but(**place(each.x, each.y)) for each in draft.objectives],
        polygons=[each.but(points=spread(each.points)) for each in draft.polygons],
        players=[s.but(force=[p.but(at=spread(p.at)) for p in s.force]) for s in draft.players],
    )


def _reseated(draft: Draft, player: int, edge: object) -> Draft:
    """Whoever had the edge takes the one that is left, and both forces deploy afresh."""
    old = _at(draft.players, player).edge

    def seated(side: Side) -> Side:
        if old == edge or side.edge not in (old, edge):
            return side
        force = [pick.but(at=(), facing=None) for pick in side.force]
        return side.but(edge=edge if side.edge == old else old, force=force)

    return draft.but(players=[seated(side) for side in draft.players])


def _set_pick(draft: Draft, player: int, place: int, key: str, value: object) -> Draft:
    pick = _at(_at(draft.players, player).force, place)
    changes = {key: value}
    if key == "name" and isinstance(value, str) and not value.strip():
        changes = {key: None}
    elif key == "models" and pick.at:
        changes["at"] = [middle(pick.at)]
    elif key == "reserve":
        changes |= {"at": (), "facing": None}
    return _with_pick(draft, player, place, **changes)


def set_value(draft: Draft, arguments: Arguments) -> Draft:
    """What a control does."""
    setting = _Setting.read(arguments)
    value = setting.value
    match [int(part) if part.isdecimal() else part for part in setting.path.split(".")]:
        case ["name" | "about" | "turns" as key]:
            return draft.but(**{str(key): value})
        case ["points_limit"]:
            return draft.but(points_limit=value or None)
        case ["table", str(key)]:
            return _resized(draft, draft.table.but(**{key: value}))
        case ["objectives", int(index), str(key)]:
            objective = _at(draft.objectives, index).but(**{key: value})
            return draft.but(objectives=_swapped(draft.objectives, index, objective))
        case ["players", int(player), "name"]:
            return _with_side(draft, player, name=value)
        case ["players", int(player), "edge"]:
            return _reseated(draft, player, value)
        case ["players", int(player), "force", int(place), str(key)]:
            return _set_pick(draft, player, place, key, value)
    raise InvalidInputError(f"no input is called {quote(setting.path)}")


def _unused(noun: str, first: int, taken: Sequence[Side | Objective]) -> str:
    names = {each.name for each in taken}
    return next(name for n in count(first) if (name := f"{noun} {n}") not in names)


def _add_player(draft: Draft, _: Arguments) -> Draft:
    free = [edge for edge in EDGES if all(side.edge != edge for side in draft.players)]
    if not free:
        raise InvalidInputError("each player needs a table edge, and all four are taken (W35)")
    side = Side(name=_unused("Player", len(draft.players) + 1, draft.players), edge=free[0])
    return draft.but(players=(*draft.players, side))


def _remove_player(draft: Draft, arguments: Arguments) -> Draft:
    return draft.but(players=_swapped(draft.players, Removal.read(arguments).index))


def _add_unit(draft: Draft, arguments: Arguments) -> Draft:
    recruit = _Recruit.read(arguments)
    force = _at(draft.players, recruit.player).force
    if len(force) >= MOST_UNITS:
        raise InvalidInputError(f"a force has {MOST_UNITS} units at most")
    return _with_side(draft, recruit.player, force=(*force, Pick(unit=recruit.unit)))


def _move_unit(draft: Draft, arguments: Arguments) -> Draft:
    move = Move.read(arguments)
    to = move.on(table_of(draft))
    player, place = _at(numbered(draft), move.index)
    at = [(to["x"], to["y"])]
    return _with_pick(draft, player, place, at=at, facing=to["facing"], reserve=False)


def _redeploy_unit(draft: Draft, arguments: Arguments) -> Draft:
    player, place = _at(numbered(draft), Removal.read(arguments).index)
    return _with_pick(draft, player, place, at=(), facing=None)


def _remove_unit(draft: Draft, arguments: Arguments) -> Draft:
    player, place = _at(numbered(draft), Removal.read(arguments).index)
    return _with_side(draft, player, force=_swapped(draft.players[player].force, place))


def _add_objective(draft: Draft, _: Arguments) -> Draft:
    """On the first free spot, working out from the middle."""
    if len(draft.objectives) >= MOST_OBJECTIVES:
        raise InvalidInputError(f"the table holds {MOST_OBJECTIVES} objectives at most")
    taken = {(each.x, each.y) for each in draft.objectives}
    spots = (
        (round(draft.table.width * across, 1), round(draft.table.depth * down, 1))
        for down in (0.5, 0.35, 0.65, 0.2, 0.8)
        for across in (0.5, 0.2, 0.8, 0.35, 0.65)
    )
    x, y = next(spot for spot in spots if spot not in taken)
    name = _unused("Objective", 1, draft.objectives)
    return draft.but(objectives=(*draft.objectives, Objective(name=name, x=x, y=y)))


def _move_objective(draft: Draft, arguments: Arguments) -> Draft:
    move = Move.read(arguments)
    to = move.on(table_of(draft))
    objective = _at(draft.objectives, move.index).but(x=to["x"], y=to["y"])
    return draft.but(objectives=_swapped(draft.objectives, move.index, objective))


def _remove_objective(draft: Draft, arguments: Arguments) -> Draft:
    return draft.but(objectives=_swapped(draft.objectives, Removal.read(arguments).index))


def _move_polygon(draft: Draft, arguments: Arguments) -> Draft:
    move = Move.read(arguments)
    to, polygon = move.on(table_of(draft)), _at(draft.polygons, move.index)
    polygon = polygon.but(points=_shifted(polygon.points, (to["x"], to["y"])))
    return draft.but(polygons=_swapped(draft.polygons, move.index, polygon))


def _remove_polygon(draft: Draft, arguments: Arguments) -> Draft:
    return draft.but(polygons=_swapped(draft.polygons, Removal.read(arguments).index))


def _on_terrain(edit: Callable[[Layout, Table, Arguments], Layout]) -> Edit:
    return lambda draft, arguments: draft.but(
        terrain=edit(draft.terrain, table_of(draft), arguments)
    )


EDITS: Mapping[str, Edit] = {
    "set": set_value,
    "add_player": _add_player,
    "remove_player": _remove_player,
    "add_unit": _add_unit,
    "move_unit": _move_unit,
    "redeploy_unit": _redeploy_unit,
    "remove_unit": _remove_unit,
    "add_objective": _add_objective,
    "move_objective": _move_objective,
    "remove_objective": _remove_objective,
    "move_polygon": _move_polygon,
    "remove_polygon": _remove_polygon,
    **{name: _on_terrain(edit) for name, edit in TERRAIN_EDITS.items()},
}
