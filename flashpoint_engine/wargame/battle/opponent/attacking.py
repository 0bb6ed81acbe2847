"""Choosing among a unit's legal attacks, by their exact odds."""

from collections.abc import Iterator
from math import dist

from icepool import Die

from flashpoint_engine.core.geometry.shapes import gap
from flashpoint_engine.wargame.sight.lines import in_lane

from ....core.errors import FlashpointError
from ...combat.fire import AttackOdds
from ..choices import attack_commands
from ..commands import Charge, Command, Shoot
from ..legality import why_not
from ..odds import attack_odds
from ..state import Unit
from .goals import turns_to
from .marching import in_turn
from .outlook import Outlook
from .pieces import Piece, worth

_ROUT = 0.3
_HALT = 0.15
_DISARM = 0.4
"""Shares of a unit's points: for making it retreat, immobilising it, and crippling every gun."""
_WOUNDS = 0.3
"""The weight of wounds beside casualties, so that a tough model is worth wearing down."""
_DELAY = 0.5
"""The share of a charge or an objective that is saved by pinning the enemy for one turn."""


def next_attack(outlook: Outlook) -> Command | None:
    rules, state = outlook.rules, outlook.state
    for unit in in_turn(outlook, "shot", "charged"):
        # Shooting comes first, as a unit cannot shoot after close combat (W7).
        for kind in ("shoot", "charge"):
            if not why_not(rules, state, unit, kind):
                valued = ((_value(outlook, c), c) for c in _candidates(outlook, unit, kind))
                value, command = max(valued, key=lambda each: each[0], default=(0, None))
                if value > 0:
                    return command
    return None


def _candidates(outlook: Outlook, unit: Unit, kind: str) -> Iterator[Shoot | Charge]:
    """The attacks that are worth asking the rules about."""
    weapons = {weapon.name: weapon for figure in unit.figures for weapon in figure.weapons}
    indirect = kind == "shoot" and any(weapon.indirect for weapon in weapons.values())
    for enemy in outlook.enemies:
        figures = enemy.unit.figures
        pairs = [(ours, theirs.at) for ours in unit.shapes for theirs in figures]
        if not (indirect or any(in_lane(outlook.rules, *pair) for pair in pairs)):
            continue
        # A blast does most in the thick of a squad, but the nearest model may be the one in range.
        marks = {
            min(figures, key=lambda f: dist(f.point, p)).id for p in (enemy.centre, unit.centre)
        }
        for command in attack_commands(outlook.state, unit, enemy.unit):
            if command.kind != kind:
                continue
            if isinstance(command, Charge):
                yield command
            elif command.suppress:
                if _pinning(outlook, enemy) > 0:
                    yield command
            elif command.model is None:
                yield command
            elif command.model in marks:
                mark = enemy.unit.figure(command.model).at
                weapon, traits = weapons[command.weapon or ""], outlook.piece(unit.name).traits
                farthest = outlook.estimates.bands(weapon, traits + enemy.traits)[-1]
                if min(gap(s, mark) for s in unit.shapes) <= farthest:
                    yield command


def _value(outlook: Outlook, command: Shoot | Charge) -> float:
    """The points that an attack gains on average. An illegal one gains none."""
    try:
        odds = attack_odds(outlook.rules, outlook.state, command)
    except FlashpointError:
        return 0
    if odds.suppressed is not None:
        return float(odds.suppressed) * _pinning(outlook, outlook.piece(command.target))
    target = outlook.piece(command.target)
    if isinstance(command, Charge):
        piece = outlook.piece(command.unit)
        total = _WOUNDS * outlook.fight(piece, piece.posture, target)
    else:
        total = _WOUNDS * target.harm(float(odds.mean_wounds or 0))
    for name in (*odds.casualties, *odds.vehicles):
        unit = outlook.state.unit(name)
        total += _loss(unit, odds) * (-1 if unit.player == outlook.state.player else 1)
    return total


def _loss(unit: Unit, odds: AttackOdds) -> float:
    if harm := odds.vehicles.get(unit.name):
        guns = sum(count * chance for count, chance in harm.crippled.items())
        halted = 0 if unit.immobilised else harm.immobilised
        share = harm.wrecked + _HALT * halted + _DISARM * guns / max(1, len(unit.working))
        return worth(unit) * float(share)
    routed = 0 if unit.retreating else odds.retreats.get(unit.name, 0)
    fallen = _mean(odds.casualties[unit.name]) / len(unit.figures)
    return worth(unit) * ((1 - _WOUNDS) * fallen + _ROUT * float(routed))


def _mean(die: Die[int]) -> float:
    return float(sum(count * ways for count, ways in die.items()) / die.denominator())


def _pinning(outlook: Outlook, enemy: Piece) -> float:
    """The points saved if this enemy cannot make its next move or charge (W16)."""
    state, unit = outlook.state, enemy.unit
    moves = outlook.turns_left - 1 + ((unit.player, "movement") in state.agenda)
    if not moves or unit.under_fire or unit.retreating:
        return 0
    pace = outlook.pace(enemy)
    charges = (
        outlook.charged_by(enemy, piece, piece.posture)
        for piece in outlook.friends
        if dist(piece.centre, enemy.centre) - piece.spread - enemy.spread <= pace.move + pace.charge
    )
    # A unit with no move to spare loses its objective outright.
    objectives = (
        objective.points * (1 if turns > moves - 1 else _DELAY / moves)
        for objective in state.scenario.objectives
        if 0 < (turns := turns_to(outlook, enemy, objective)) <= moves
    )
    return _DELAY * (max(charges, default=0) + max(objectives, default=0))
