"""Orders, reserves, stances and moves: each is whatever leads to the best spots."""

from collections.abc import Iterator
from itertools import product
from math import dist, inf
from typing import get_args

from flashpoint_engine.core.geometry.paths import collision, cut
from flashpoint_engine.core.geometry.shapes import Point, bearing, placed
from flashpoint_engine.wargame.forces.profiles import Order, Stance

from ....core.errors import IllegalActionError
from ...movement import retreat_reach
from ..choices import joins
from ..commands import Arrive, CallReserve, Command, Face, FallBack, GiveOrder, Move, SetStance
from ..ground import Ground, to_edge
from ..legality import check, refusal, why_not
from ..placing import arrival, arrival_zone
from ..state import Unit, stood
from ..steering import move_toward
from .estimates import Posture
from .goals import Goal, goals
from .outlook import Outlook
from .pieces import Piece, piece_of, worth

_ORDERS: tuple[Order | None, ...] = (None, *get_args(Order))
_STANCES: tuple[Stance, ...] = get_args(Stance)
_TURNS = (45, -45, 90, -90, 180)
"""Other ways to try, in degrees from the way to the goal."""
_SHELTERS = 2
_TRIES = 2
_SQUARE = 3
"""Degrees. A model that faces this near to its target is not worth turning."""
_LURE = 0.15
"""Points for each inch that a reserve arrives nearer to where it is needed."""
_BOTHER = 0.02
"""Points. Less than this is not worth a move or a change of stance."""


def _score(
    outlook: Outlook, piece: Piece, posture: Posture, goal: Goal, point: Point, least: float = -inf
) -> float:
    """What a spot is worth. One that cannot beat `least` is not worked out to the end."""
    moved = point != piece.centre
    shape = stood(piece.shape, point) if moved else piece.shape
    moved = moved or "arrived" in piece.unit.done
    gain = max(outlook.attacks(piece, posture, shape, moved=moved), default=0)
    gain -= goal.cost(point) + _BOTHER * moved
    return gain if gain <= least else gain - outlook.danger(piece, posture, shape)


def _toward(piece: Piece, goal: Goal, most: float) -> Point:
    inches = min(most, dist(piece.centre, goal.point) - goal.near_enough / 2)
    return (piece.centre, *cut(piece.centre, (goal.point,), inches))[-1]


def _prospect(outlook: Outlook, piece: Piece, posture: Posture, goal: Goal) -> float:
    """The better of standing still and making for the goal."""
    full, slowed, _ = outlook.strides(piece, posture)
    slow = (each.shape for each in outlook.state.terrain if not each.impassable)
    # Some model of a squad meets terrain before its centre would.
    clear = collision(piece.shape, (_toward(piece, goal, full),), slow)[0] - piece.spread / 2
    best = -inf
    for spot in dict.fromkeys((_toward(piece, goal, min(full, max(slowed, clear))), piece.centre)):
        best = max(best, _score(outlook, piece, posture, goal, spot, best))
    return best


def next_order(outlook: Outlook) -> Command | None:
    aims = goals(outlook)

    def value(order: Order | None) -> float:
        return sum(
            _prospect(outlook, piece, Posture(order, "standing"), aims[piece.unit.name])
            for piece in outlook.friends
        ) - _BOTHER * bool(order)

    order = max(_ORDERS, key=value)
    return GiveOrder(**outlook.state.stamp, order=order) if order else None


def next_deployment(outlook: Outlook) -> Command | None:
    rules, state = outlook.rules, outlook.state
    for unit in (unit for unit in state.units if unit.player == state.player):
        if unit.place == "arriving" and (placing := _best_arrival(outlook, unit.name)):
            return placing
        if not why_not(rules, state, unit, "call"):
            return CallReserve(**state.stamp, unit=unit.name)
    aims = goals(outlook)
    for piece in outlook.friends:
        if piece.troop and (stance := _best_stance(outlook, piece, aims)) != piece.unit.stance:
            return SetStance(**state.stamp, unit=piece.unit.name, stance=stance)
    return None


def _best_stance(outlook: Outlook, piece: Piece, aims: dict[str, Goal]) -> Stance:
    order, goal = piece.posture.order, aims[piece.unit.name]
    return max(
        _STANCES,
        key=lambda stance: (
            _prospect(outlook, piece, Posture(order, stance), goal)
            - _BOTHER * (stance != "standing")
        ),
    )


def _best_arrival(outlook: Outlook, name: str) -> Arrive | None:
    """Near the objective that most needs a friend, unless a corner of the edge is much safer."""
    rules, state = outlook.rules, outlook.state
    needs = (
        (o.points * min((dist(p.centre, (o.x, o.y)) for p in outlook.friends), default=1), o.x, o.y)
        for o in state.scenario.objectives
    )
    left, top, right, bottom = arrival_zone(rules, state, state.player)
    _, x, y = max(needs, default=(0, state.table[2] / 2, state.table[3] / 2))

    def value(placing: Arrive) -> float:
        piece = piece_of(state, check(rules, state, placing).having("arrived"))
        goal = Goal((x, y), 0, _LURE)
        return _score(outlook, piece, piece.posture, goal, piece.centre)

    nears = (x, y), *product((left, right), (top, bottom))
    placings = (arrival(rules, state, name, near) for near in nears)
    return max(filter(None, placings), key=value, default=None)


def next_move(outlook: Outlook) -> Command | None:
    rules, state, aims = outlook.rules, outlook.state, goals(outlook)
    for unit in in_turn(outlook, "moved"):
        piece = outlook.piece(unit.name)
        if piece.engaged:
            if _is_hopeless(outlook, piece):
                return FallBack(**state.stamp, unit=unit.name)
        elif join := _shelter_in_squad(outlook, piece):
            return join
        elif not why_not(rules, state, unit, "move") and (
            move := _move(outlook, piece, aims[unit.name])
        ):
            return move
    return next(filter(None, (_face(outlook, piece) for piece in outlook.friends)), None)


def in_turn(outlook: Outlook, *deeds: str) -> list[Unit]:
    """The player's units from the last that acted, so that idle ones are not asked each time."""
    force = outlook.state.force(outlook.state.player)
    last = max((n for n, unit in enumerate(force) if not unit.done.isdisjoint(deeds)), default=0)
    return force[last:] + force[:last]


def _is_hopeless(outlook: Outlook, piece: Piece) -> bool:
    """Whether a fight is all loss, and there is room to run from it."""
    state, unit = outlook.state, piece.unit
    foes = [e for e in outlook.enemies if {unit.name, e.unit.name} in state.fights]
    if sum(outlook.fight(piece, piece.posture, foe) for foe in foes) > -worth(unit) / 3:
        return False
    room = min(to_edge(state.table, shape, state.edge(unit.player)) for shape in unit.shapes)
    return room > 2 * retreat_reach(outlook.rules, state.mover(unit)).inches


def _shelter_in_squad(outlook: Outlook, piece: Piece) -> Command | None:
    """A Solo that is down to its last Hit Point lets a squad take the wounds (W15)."""
    soldier = piece.unit.figures[0].soldier
    if piece.unit.profile.kind != "solo" or not soldier or not soldier.wounds or soldier.left > 1:
        return None
    options = joins(outlook.rules, outlook.state, piece.unit.name)
    return next((j for j in options if not outlook.state.unit(j.squad).retreating), None)


def _spots(outlook: Outlook, piece: Piece, goal: Goal) -> Iterator[tuple[Point, Point]]:
    """Points to head for, each with where the move would end."""
    full, slowed, _ = outlook.strides(piece, piece.posture)
    centre, ground = piece.centre, Ground(outlook.state, piece.unit, full + 1)
    ahead = bearing(centre, goal.point)
    onward = _toward(piece, goal, inf)
    others = [placed(((full, 0),), centre, ahead + turn)[0] for turn in _TURNS]
    if outlook.enemies:
        nearest = min(outlook.enemies, key=lambda enemy: dist(enemy.centre, centre)).centre
        others += [nearest, *_shelters(outlook, piece, nearest, full)]
    for point in dict.fromkeys((onward, *others)):
        clear = ground.clear_run(piece.shape, (point,))
        # `move_toward` finds the way round what stands before the goal.
        most = full if point is onward else min(full, clear - piece.spread / 2)
        most = min(most, max(slowed, ground.open_run(piece.shape, (point,))))
        end = (centre, *cut(centre, (point,), most))[-1]
        if end != centre and ground.on_table(stood(piece.shape, end)):
            yield point if point is onward else end, end


def _shelters(outlook: Outlook, piece: Piece, threat: Point, reach: float) -> list[Point]:
    """The nearest spots that have a piece of terrain between them and a threat."""
    found = []
    for obstacle in outlook.state.terrain:
        left, top, right, bottom = obstacle.shape.box
        middle = (left + right) / 2, (top + bottom) / 2
        back = min(right - left, bottom - top) / 2 + piece.spread / 2
        (spot,) = placed(((back, 0),), middle, bearing(threat, middle))
        if (inches := dist(spot, piece.centre)) <= reach:
            found.append((inches, spot))
    return [spot for _, spot in sorted(found)[:_SHELTERS]]


def _move(outlook: Outlook, piece: Piece, goal: Goal) -> Move | None:
    rules, state, name = outlook.rules, outlook.state, piece.unit.name
    staying = _score(outlook, piece, piece.posture, goal, piece.centre)
    spots = [
        (_score(outlook, piece, piece.posture, goal, end, staying), point, end)
        for point, end in _spots(outlook, piece, goal)
    ]
    for score, point, end in sorted(spots, reverse=True)[:_TRIES]:
        if score <= staying:
            break
        target = _target(outlook, piece, end, moved=True)
        try:
            return move_toward(rules, state, name, point, facing=target and bearing(end, target))
        except IllegalActionError:
            continue
    return None


def _target(outlook: Outlook, piece: Piece, point: Point, *, moved: bool) -> Point | None:
    """The enemy to face: the best to attack, or else the nearest."""
    gains = outlook.attacks(piece, piece.posture, stood(piece.shape, point, 0), moved=moved)
    ranked = (
        (gain, -dist(point, enemy.centre), enemy.centre)
        for gain, enemy in zip(gains, outlook.enemies, strict=True)
    )
    return max(ranked)[2] if gains else None


def _face(outlook: Outlook, piece: Piece) -> Face | None:
    unit = piece.unit
    if piece.engaged or unit.retreating or unit.immobilised:
        return None
    moved = not unit.done.isdisjoint(("moved", "arrived"))
    if not (target := _target(outlook, piece, piece.centre, moved=moved)):
        return None
    errors = ((f.at.facing - bearing(f.point, target) + 180) % 360 - 180 for f in unit.figures)
    if max(map(abs, errors)) <= _SQUARE:
        return None
    face = Face(**outlook.state.stamp, unit=unit.name, toward=target)
    return None if refusal(outlook.rules, outlook.state, face) else face
