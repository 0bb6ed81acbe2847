"""Carrying out what the players say."""

from dataclasses import replace

from ...core.chance.dice import Dice
from ...core.errors import InvalidInputError
from ...core.model import quote
from ..battle import aiming, attacks, charging, legality, losses
from ..battle import play as battle
from ..battle.aiming import InBlast, ShotPlan
from ..battle.events import Event, Play, refuse, unless
from ..battle.placing import mustered
from ..battle.scenario import Scenario
from ..battle.state import Measured, State, Unit
from ..combat.firing import why_barred
from ..combat.troops import allocate
from ..combat.volleys import set_up_suppression
from ..movement import Reach
from ..rules import WargameRules
from .commands import Assault, Aura, Fled, Hold, Hurt, Moved, TableCommand, Volley


def start(rules: WargameRules, scenario: Scenario) -> State:
    state = mustered(rules, scenario)
    starters = (state.unit(name) for name, _, pick in scenario.picks() if not pick.reserve)
    state = state.with_units(replace(unit, place="table") for unit in starters)
    return replace(state, measured=Measured((None,) * len(scenario.objectives)))


def apply(
    rules: WargameRules, state: State, command: TableCommand, dice: Dice
) -> tuple[State, tuple[Event, ...]]:
    """As `battle.apply`."""
    if not isinstance(command, Moved | Volley | Assault | Fled | Hurt | Aura | Hold):
        return battle.apply(rules, state, command, dice)
    legality.check_date(state, command)
    return battle.carried_out(rules, state, dice, lambda play: _obey(play, command))


def _obey(play: Play, command: TableCommand) -> None:
    rules, state = play.rules, play.state
    assert state.measured
    match command:
        case Moved():
            play.put(unit := legality.acting(rules, state, command.unit, "move").having("moved"))
            play.tell("move", "W6", f"{unit.name} moved.", unit)
        case Volley():
            attacks.shoot(play, plan_volley(rules, state, command), command.cripple)
        case Assault():
            reach = plan_assault(rules, state, command)
            unit, target = state.unit(command.unit).having("charged"), state.unit(command.target)
            attacks.engage(play, unit, target, command.distance, reach)
        case Fled():
            if not (unit := legality.present(state, command.unit)).retreating:
                refuse("W28", "Only a retreating unit leaves the table.")
            losses.flee(play, unit)
        case Hurt():
            _hurt(play, legality.present(state, command.unit))
        case Aura():
            pair, lent = (state.unit(command.unit).name, command.trait), state.measured.lent
            lent = lent | {pair} if command.within else lent - {pair}
            play.state = replace(state, measured=replace(state.measured, lent=lent))
        case Hold():
            holders = list(state.measured.holders)
            if command.objective >= len(holders):
                raise InvalidInputError("objective: this battle has no such objective")
            if command.holder not in (None, *state.players_left):
                raise InvalidInputError(f"holder: {quote(command.holder)} has no unit left")
            holders[command.objective] = command.holder
            play.state = replace(state, measured=replace(state.measured, holders=(*holders,)))


def _hurt(play: Play, unit: Unit) -> None:
    if unit.vehicle:
        refuse("W30", "A vehicle has no Hit Points.")
    troop = play.state.troop(unit)
    wounded = allocate(play.rules, troop, 1)
    play.tell("wound", "W15", f"{unit.name} took a wound.", unit)
    losses.wound(play, unit.name, wounded, troop.after(wounded))


def plan_volley(rules: WargameRules, state: State, volley: Volley) -> ShotPlan:
    """Who fires and who is caught, or IllegalActionError naming the rule."""
    unit = legality.acting(rules, state, volley.unit, "shoot")
    target = legality.enemy(state, volley.target)
    unless(aiming.why_not_at(state, target, suppress=volley.suppress))
    guns = aiming.guns_of(unit, volley.weapon)[: None if unit.vehicle else volley.firers]
    enemy = state.target(target, volley.cover)
    groups = [aiming.group_of(rules, state, unit, g, volley.distance, volley.side) for g in guns]
    bars = [why_barred(rules, group, enemy) for group in groups]
    if volley.suppress:
        troop = state.troop(target, volley.cover)
        bars = [aim.barred for aim in set_up_suppression(rules, groups, troop).aims]
    able = [(gun, group) for gun, group, bar in zip(guns, groups, bars, strict=True) if not bar]
    if not able:
        unless(bars[0])
    caught: list[InBlast] = []
    if guns[0].weapon.grenade and not volley.suppress:
        for name, count in ({target.name: 1} | dict(volley.blast)).items():
            other = legality.present(state, name)
            cover = volley.cover if other.player == target.player else "none"
            caught.append(InBlast(other, (*range(min(count, len(other.figures))),), cover))
    fired, volleyed = zip(*able, strict=True)
    merged = aiming.merged(rules, volleyed, enemy)
    return ShotPlan(unit, target, fired, merged, volley.cover, (*caught,), (), volley.suppress)


def plan_assault(rules: WargameRules, state: State, assault: Assault) -> Reach:
    """The charge's reach, or IllegalActionError naming the rule."""
    unit = legality.acting(rules, state, assault.unit, "charge")
    target = legality.enemy(state, assault.target)
    return charging.reaching(rules, state, unit, target, assault.distance, terrain=assault.terrain)
