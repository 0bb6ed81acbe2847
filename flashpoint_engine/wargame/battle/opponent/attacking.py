"""Choosing among a unit's legal attacks, by their exact odds."""

from collections.abc import Iterator
from math import dist

from flashpoint_engine.core.geometry.paths import cut
from flashpoint_engine.core.geometry.shapes import gap
from flashpoint_engine.wargame.sight.lines import in_lane

from ....core.errors import FlashpointError
from ...combat.fire import AttackOdds
from ...estimates import AT_EASE
from ..choices import attack_commands
from ..commands import Charge, Command, Shoot
from ..legality import why_not
from ..odds import attack_odds
from .goals import goals, turns_to
from .marching import in_turn
from .outlook import Outlook
from .pieces import Piece, share_lost

_ROUT = 0.12
_HALT = 0.15
_DISARM = 0.15
"""Shares of a unit's stake: for making it retreat, immobilising it, and crippling every gun."""
_WOUNDS = 0.7
"""The weight of wounds beside casualties, so that a tough model is worth wearing down."""
_DELAY = 0.08
"""The share of a charge or an objective that is saved by pinning the enemy for one turn."""
_MARGIN = 1.5
"""How far an attack's exact worth may pass the rough guess that decides whether to ask for it."""


def next_attack(outlook: Outlook) -> Command | None:
    """Everyone shoots before anyone charges, as a unit in close combat cannot be shot at (W25)."""
    rules, state = outlook.rules, outlook.state
    charging = any("charged" in unit.done for unit in state.force(state.player))
    for unit in () if charging else in_turn(outlook, "shot"):
        if not why_not(rules, state, unit, "shoot") and (
            shot := _best_shot(outlook, outlook.piece(unit.name))
        ):
            return shot
    for unit in in_turn(outlook, "charged"):
        if not why_not(rules, state, unit, "charge") and (
            charge := _best_charge(outlook, outlook.piece(unit.name))
        ):
            return charge
    return None


def _gap(piece: Piece, enemy: Piece) -> float:
    nearest = min(enemy.unit.figures, key=lambda f: dist(f.point, piece.centre)).at
    return min(gap(shape, nearest) for shape in piece.unit.shapes)


def _best_shot(outlook: Outlook, piece: Piece) -> Shoot | None:
    unit = piece.unit
    indirect = any(weapon.indirect for figure in unit.figures for weapon in figure.weapons)
    targets = [
        enemy
        for enemy in outlook.enemies
        if not enemy.engaged
        and (
            indirect
            or any(in_lane(outlook.rules, a, b) for a in unit.shapes for b in enemy.unit.shapes)
        )
    ]
    guesses = [each for enemy in targets for each in _shots(outlook, piece, enemy)]
    if unit.vehicle and len(targets) > 1:
        # Each gun then picks its own target.
        guesses = [(guess, shot) for guess, shot in guesses if shot.weapon]
    elif unit.vehicle and any(shot.weapon is None for _, shot in guesses):
        guesses = [
            (guess, shot) for guess, shot in guesses if not shot.weapon or shot.model is not None
        ]
    best, chosen = 0.0, None
    for guess, shot in sorted(guesses, key=lambda each: -each[0]):
        if guess > best and (value := _value(outlook, shot)) > best:
            best, chosen = value, shot
    return chosen


def _shots(outlook: Outlook, piece: Piece, enemy: Piece) -> Iterator[tuple[float, Shoot]]:
    """The volleys that are worth asking the rules about, each with the most that it might gain."""
    unit, figures, exchange = piece.unit, enemy.unit.figures, outlook.exchange(piece, enemy)
    if (inches := _gap(piece, enemy) - piece.radius) > exchange.range:
        return
    wounds = exchange.fire(piece.posture, enemy.posture, inches, "none", unit.moved, "rear")
    guess = _MARGIN * outlook.stake(enemy).harm(wounds) + 0.01
    weapons = {weapon.name: weapon for figure in unit.figures for weapon in figure.weapons}
    # A blast does most in the thick of a squad, but the nearest model may be the one in range.
    marks = {min(figures, key=lambda f: dist(f.point, p)).id for p in (enemy.centre, unit.centre)}
    for command in attack_commands(outlook.state, unit, enemy.unit):
        if isinstance(command, Charge):
            continue
        if command.suppress:
            yield _pinning(outlook, enemy), command
        elif command.model is None:
            yield guess, command
        elif command.model in marks:
            mark, traits = enemy.unit.figure(command.model).at, piece.build.traits
            weapon = weapons[command.weapon or ""]
            farthest = outlook.estimates.bands(weapon, traits + enemy.build.traits)[-1]
            if min(gap(shape, mark) for shape in unit.shapes) <= farthest:
                yield guess, command


def _best_charge(outlook: Outlook, piece: Piece) -> Charge | None:
    best, chosen = 0.0, None
    # A trait may lengthen a charge at some enemies, so the rules have the last word on reach.
    reach = _MARGIN * outlook.strides(piece, piece.posture).charge
    for enemy in outlook.enemies:
        if enemy.unit.vehicle or _gap(piece, enemy) > reach:
            continue
        # A charge is also a move, which may take or leave an objective.
        goal = goals(outlook)[piece.unit.name]
        inches = dist(piece.centre, enemy.centre) - enemy.spread - piece.spread
        end = (piece.centre, *cut(piece.centre, (enemy.centre,), inches))[-1]
        ground = goal.cost(piece.centre) - goal.cost(end)
        if outlook.fight(piece, piece.posture, enemy, enemy.posture) + ground <= best - 1:
            continue
        charge = Charge(**outlook.state.stamp, unit=piece.unit.name, target=enemy.unit.name)
        if (value := _value(outlook, charge) + ground) > best:
            best, chosen = value, charge
    return chosen


def _value(outlook: Outlook, command: Shoot | Charge) -> float:
    """The points that an attack gains on average."""
    try:
        odds = attack_odds(outlook.rules, outlook.state, command)
    except FlashpointError:
        return float("-inf")
    target = outlook.piece(command.target)
    if odds.suppressed is not None:
        return float(odds.suppressed) * _pinning(outlook, target)
    wounds = {target: float(odds.mean_wounds or 0)}
    if isinstance(command, Charge):
        piece = outlook.piece(command.unit)
        wounds[target] = outlook.exchange(piece, target).blows(
            piece.posture.order, target.posture.order, 1
        )
    total = 0.0
    for piece in map(outlook.piece, (*odds.casualties, *odds.vehicles)):
        loss = _loss(outlook, piece, odds, wounds.get(piece, 0))
        total += -loss if piece.unit.player == outlook.state.player else loss
    return total


def _loss(outlook: Outlook, piece: Piece, odds: AttackOdds, wounds: float) -> float:
    unit, stake = piece.unit, outlook.stake(piece)
    if harm := odds.vehicles.get(unit.name):
        guns = float(sum(count * chance for count, chance in harm.crippled.items()))
        guns /= max(1, len(unit.working))
        halted = 0 if unit.immobilised else float(harm.immobilised)
        share = float(harm.wrecked) + _HALT * halted + _DISARM * guns
        return stake.of(share, float(harm.wrecked)) + stake.future * guns
    die, models = odds.casualties[unit.name], len(unit.figures)
    fallen = sum(count * ways for count, ways in die.items()) / die.denominator() / models
    destroyed = die.quantity(models) / die.denominator()
    share = fallen + _WOUNDS * max(0, share_lost(wounds, stake.toughness) - fallen)
    routed = 0 if unit.retreating else float(odds.retreats.get(unit.name, 0))
    return stake.of(share, destroyed) + routed * (_ROUT * stake.of(1, 1) + outlook.holding(piece))


def _pinning(outlook: Outlook, enemy: Piece) -> float:
    """The points saved if this enemy cannot make its next move or charge (W16)."""
    state, unit = outlook.state, enemy.unit
    moves = outlook.turns_left - 1 + outlook.awaits(enemy, "movement")
    if not moves or unit.under_fire or unit.retreating:
        return 0
    pace = outlook.pace(enemy)
    charges = (
        max(0, outlook.fight(enemy, AT_EASE, piece, AT_EASE))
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
