"""Orders, reserves, stances and moves: each is whatever leads to the best spots."""

from dataclasses import replace
from itertools import product
from math import dist, inf
from statistics import fmean
from typing import get_args

from flashpoint_engine.core.geometry.shapes import Point, bearing
from flashpoint_engine.wargame.forces.profiles import Order, Stance

from ....core.errors import IllegalActionError
from ...estimates import Posture
from ...movement import retreat_reach
from ..choices import joins
from ..commands import Arrive, CallReserve, Command, Face, FallBack, GiveOrder, Move, SetStance
from ..ground import to_edge
from ..legality import check, refusal, why_not
from ..placing import arrival, arrival_zone
from ..state import Unit
from ..steering import move_toward
from .goals import goals
from .outlook import Outlook
from .pieces import Piece
from .routes import BOTHER, Routes, behind
from .spots import Spot

_ORDERS: tuple[Order | None, ...] = (None, *get_args(Order))
_STANCES: tuple[Stance, ...] = get_args(Stance)
_TRIES = 3
_SQUARE = 3
"""Degrees. A model that faces this near to its target is not worth turning."""
_ENTRIES = 3
"""The objectives, and the pieces of terrain, that a reserve thinks of arriving by."""
_LURE = 1.4
"""The share of an objective's points that a reserve earns by being the one to go for it."""


def _routes(outlook: Outlook) -> dict[str, Routes]:
    aims = goals(outlook)
    return {p.unit.name: Routes(outlook, p, aims[p.unit.name]) for p in outlook.friends}


def _best_stance(routes: Routes, order: Order | None) -> tuple[float, Stance]:
    best, chosen = -inf, _STANCES[0]
    for stance in _STANCES[:1] if routes.piece.unit.vehicle else _STANCES:
        if (value := routes.prospect(Posture(order, stance), best)) > best + BOTHER:
            best, chosen = value, stance
    return best, chosen


def next_order(outlook: Outlook) -> Command | None:
    force = _routes(outlook).values()

    def value(order: Order | None) -> float:
        return sum(_best_stance(routes, order)[0] for routes in force) - BOTHER * bool(order)

    order = max(_ORDERS, key=value)
    return GiveOrder(**outlook.state.stamp, order=order) if order else None


def next_deployment(outlook: Outlook) -> Command | None:
    rules, state = outlook.rules, outlook.state
    for unit in (unit for unit in state.units if unit.player == state.player):
        if unit.place == "arriving" and (placing := _best_arrival(outlook, unit.name)):
            return placing
        if not why_not(rules, state, unit, "call"):
            return CallReserve(**state.stamp, unit=unit.name)
    for name, routes in _routes(outlook).items():
        if not (unit := routes.piece.unit).vehicle:
            _, stance = _best_stance(routes, routes.piece.posture.order)
            if stance != unit.stance:
                return SetStance(**state.stamp, unit=name, stance=stance)
    return None


def _best_arrival(outlook: Outlook, name: str) -> Arrive | None:
    """Before an objective, behind terrain or in a corner, whichever is best with its goal."""
    rules, state = outlook.rules, outlook.state
    left, top, right, bottom = arrival_zone(rules, state, state.player)
    nears = [(o.x, o.y) for o in state.scenario.objectives][:_ENTRIES] or [
        (state.table[2] / 2, state.table[3] / 2)
    ]
    nears += product((left, right), (top, bottom))
    if outlook.enemies:
        xs, ys = zip(*(enemy.centre for enemy in outlook.enemies), strict=True)
        spots = (behind(o, outlook.piece(name), (fmean(xs), fmean(ys))) for o in state.terrain)
        inside = [(x, y, min(max(x, left), right), min(max(y, top), bottom)) for x, y in spots]
        nears += [s[2:] for s in sorted(inside, key=lambda s: dist(s[:2], s[2:]))[:_ENTRIES]]

    def value(placing: Arrive) -> float:
        unit = replace(check(rules, state, placing), place="table").having("arrived")
        after = Outlook(rules, state.with_units([unit]))
        routes = _routes(after)[name]
        return _best_stance(routes, state.order(state.player))[0] + _LURE * routes.goal.points

    placings = (arrival(rules, state, name, near) for near in dict.fromkeys(nears))
    return max(filter(None, placings), key=value, default=None)


def next_move(outlook: Outlook) -> Command | None:
    rules, state, force = outlook.rules, outlook.state, _routes(outlook)
    for unit in in_turn(outlook, "moved"):
        piece = force[unit.name].piece
        if piece.engaged:
            if _is_hopeless(outlook, piece):
                return FallBack(**state.stamp, unit=unit.name)
        elif join := _shelter_in_squad(outlook, piece):
            return join
        elif not why_not(rules, state, unit, "move") and (move := _move(force[unit.name])):
            return move
    return next(filter(None, (_face(r.spot(r.piece.centre)) for r in force.values())), None)


def in_turn(outlook: Outlook, *deeds: str) -> list[Unit]:
    """The player's units from the last that acted, so that idle ones are not asked each time."""
    force = outlook.state.force(outlook.state.player)
    last = max((n for n, unit in enumerate(force) if not unit.done.isdisjoint(deeds)), default=0)
    return force[last:]


def _is_hopeless(outlook: Outlook, piece: Piece) -> bool:
    """Whether a fight is all loss, and there is room to run from it."""
    state, unit = outlook.state, piece.unit
    foes = [e for e in outlook.enemies if {unit.name, e.unit.name} in state.fights]
    gain = sum(outlook.fight(piece, piece.posture, foe, foe.posture) for foe in foes)
    if gain > -outlook.stake(piece).of(1, 1) / 3:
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


def _move(routes: Routes) -> Move | None:
    """The likeliest moves are steered, and then judged again by where the models really stop."""
    outlook, piece, posture = routes.outlook, routes.piece, routes.piece.posture
    best, chosen = routes.score(posture, piece.centre), None
    guesses = [
        (routes.toward(posture, heading, end, best), heading, end)
        for heading in dict.fromkeys(routes.every())
        if (end := routes.end(posture, heading))
    ]
    for guess, heading, end in sorted(guesses, reverse=True)[:_TRIES]:
        if guess <= best + BOTHER:
            break
        mark, point = routes.spot(end).mark(posture), heading.point if heading.steered else end
        try:
            move = move_toward(
                outlook.rules,
                outlook.state,
                piece.unit.name,
                point,
                facing=mark and bearing(end, mark),
            )
        except IllegalActionError:
            continue
        stop = _centre_after(piece.unit, move)
        # A detour may end no nearer the goal, and is still the way there.
        if dist(stop, end) > outlook.rules.base_size / 2 and not (
            heading.steered and heading.barred
        ):
            guess = routes.toward(posture, heading, stop)
        if guess > best:
            best, chosen = guess, move
    return chosen


def _centre_after(unit: Unit, move: Move) -> Point:
    ends = {path.model: path.points[-1] for path in move.paths if path.points}
    xs, ys = zip(*(ends.get(figure.id, figure.point) for figure in unit.figures), strict=True)
    return fmean(xs), fmean(ys)


def _face(spot: Spot) -> Face | None:
    outlook, piece, unit = spot.outlook, spot.piece, spot.piece.unit
    if piece.engaged or unit.retreating or unit.immobilised:
        return None
    if not (target := spot.mark(piece.posture)):
        return None
    errors = ((f.at.facing - bearing(f.point, target) + 180) % 360 - 180 for f in unit.figures)
    if max(map(abs, errors)) <= _SQUARE:
        return None
    face = Face(**outlook.state.stamp, unit=unit.name, toward=target)
    return None if refusal(outlook.rules, outlook.state, face) else face
