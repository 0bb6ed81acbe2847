"""The one judge of what may be done. Play, previews and the opponent all ask it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal, overload

from flashpoint_engine.core.geometry.shapes import gap

from ...core.errors import IllegalActionError, InvalidInputError
from ...core.steps import Step
from ...core.words import figure, figure_near
from ..rules import WargameRules
from ..turn import Round
from .aiming import ShotPlan, plan_shot, why_not_shoot
from .charging import ChargePlan, plan_charge, why_not_charge
from .commands import (
    Arrive,
    Charge,
    Command,
    Dated,
    Face,
    GiveOrder,
    Join,
    Move,
    Pass,
    SetStance,
    Shoot,
)
from .events import refuse, unless
from .moving import MovePlan, plan_face, plan_move, why_not_face, why_not_move
from .placing import set_down, why_not_arrive
from .state import State, Unit

Action = Literal[
    "call", "arrive", "stance", "move", "face", "fall_back", "shoot", "charge", "join", "leave"
]
"""What a unit can do. Each is the `kind` of a command."""
Plan = MovePlan | ShotPlan | ChargePlan | Unit | None

ROUND_OF: Mapping[Action, tuple[Round, str]] = {
    "call": ("deployment", "W4"),
    "arrive": ("deployment", "W4"),
    "stance": ("deployment", "W5"),
    "move": ("movement", "W6"),
    "face": ("movement", "W6"),
    "fall_back": ("movement", "W25"),
    "shoot": ("attack", "W7"),
    "charge": ("attack", "W7"),
}
"""With the rule that says so. Solos join and leave in any round after Initiative."""
_ABSENT = {
    "reserve": Step("W4", "That unit is still in reserve."),
    "arriving": Step("W4", "That unit has yet to be placed on the table."),
    "joined": Step("W11", "That Solo has joined a squad, and is part of it."),
    "lost": Step("W15", "That unit has been lost."),
}
_OVER = Step("W1", "The battle is over.")


def why_not(rules: WargameRules, state: State, unit: Unit, action: Action) -> Step | None:
    """The rule that stops this unit from doing this now, whatever its target or path."""
    if state.result:
        return _OVER
    if unit.player != state.player:
        return Step("W2", f"That unit is {unit.player}'s, and it is {state.player}'s move.")
    if action in ROUND_OF and ROUND_OF[action][0] != state.round:
        round_, rule = ROUND_OF[action]
        return Step(rule, f"That is done in the {round_.title()} round.")
    if state.round == "initiative":
        return Step("W2", "Nobody has the move until the initiative is rolled.")
    if action == "call":
        if unit.place != "reserve":
            return Step("W4", "That unit is not in reserve.")
        return Step("W4", "It must wait for the next turn.") if "called" in unit.done else None
    if action == "arrive":
        return None if unit.place == "arriving" else Step("W4", "It has not rolled to arrive.")
    if action == "leave":
        if unit.place != "joined":
            return Step("W11", "Only a Solo that has joined a squad can leave one.")
        return _why_not_switch(state, unit, squad_of(state, unit))
    if unit.place != "table":
        return _ABSENT[unit.place]
    match action:
        case "stance":
            return Step("W30", "A vehicle has no stance.") if unit.vehicle else None
        case "move":
            return why_not_move(rules, state, unit)
        case "face":
            return why_not_face(unit)
        case "fall_back":
            return None if state.engaged(unit) else Step("W25", "The unit has no fight to leave.")
        case "shoot":
            return why_not_shoot(rules, state, unit)
        case "charge":
            return why_not_charge(rules, state, unit)
        case "join":
            if unit.profile.kind != "solo":
                return Step("W11", "Only a Solo can join a squad.")
            return _why_not_switch(state, unit, unit)


def _why_not_switch(state: State, solo: Unit, within: Unit) -> Step | None:
    if "switched" in solo.done:
        return Step("W11", "A Solo joins or leaves a squad only once a turn.")
    return Step("W35", "An engaged Solo cannot join or leave.") if state.engaged(within) else None


def squad_of(state: State, solo: Unit) -> Unit:
    """The unit that a Solo's model is in."""
    return next(u for u in state.on_table if any(f.home == solo.name for f in u.figures))


def acting(rules: WargameRules, state: State, name: str, action: Action) -> Unit:
    """The named unit, or a refusal if it may not do this now."""
    unit = state.unit(name)
    unless(why_not(rules, state, unit, action))
    return unit


@overload
def check(rules: WargameRules, state: State, command: Move) -> MovePlan: ...
@overload
def check(rules: WargameRules, state: State, command: Shoot) -> ShotPlan: ...
@overload
def check(rules: WargameRules, state: State, command: Charge) -> ChargePlan: ...
@overload
def check(rules: WargameRules, state: State, command: Arrive | Face | SetStance) -> Unit: ...
@overload
def check(rules: WargameRules, state: State, command: Command) -> Plan: ...
def check(rules: WargameRules, state: State, command: Command) -> Plan:
    """What the command would do before any dice, or IllegalActionError naming the rule.

    A unit or model that does not exist raises InvalidInputError.
    """
    check_date(state, command)
    if isinstance(command, GiveOrder) and state.round != "order":
        refuse("W3", "Orders are given in the Order round.")
    if isinstance(command, Pass | GiveOrder):
        return None
    unit = acting(rules, state, command.unit, command.kind)
    match command:
        case Arrive():
            if len(command.at) != len(unit.figures):
                raise InvalidInputError(f"at: give a point for each of {len(unit.figures)} models")
            placed = set_down(unit, command.at, command.facing)
            unless(why_not_arrive(rules, state, placed))
            return placed
        case SetStance():
            return replace(unit, stance=command.stance)
        case Move():
            return plan_move(rules, state, unit, command)
        case Face():
            return plan_face(state, unit, command)
        case Join():
            _check_join(rules, state, unit, state.unit(command.squad))
        case Shoot():
            return plan_shot(rules, state, unit, enemy(state, command.target), command)
        case Charge():
            return plan_charge(rules, state, unit, enemy(state, command.target), command.via)
    return None


def check_date(state: State, command: Dated) -> None:
    unless(_OVER if state.result else None)
    if (command.turn, command.round) != (state.turn, state.round):
        now = f"the {state.round.title()} round of turn {state.turn}"
        refuse("W1", f"That was meant for another round. This is {now}.")
    if command.player != state.player:
        refuse("W2", f"It is {state.player}'s move.")


def refusal(rules: WargameRules, state: State, command: Command) -> Step | None:
    """`check`, as a question: the rule against the command, or None if it is legal."""
    try:
        check(rules, state, command)
    except IllegalActionError as error:
        return Step(error.rule, error.reason)
    return None


def present(state: State, name: str) -> Unit:
    unless(_ABSENT.get(state.unit(name).place))
    return state.unit(name)


def enemy(state: State, name: str) -> Unit:
    if state.unit(name).player == state.player:
        refuse("W7", "A unit can attack only an enemy.")
    return present(state, name)


def _check_join(rules: WargameRules, state: State, solo: Unit, squad: Unit) -> None:
    if squad.player != solo.player or squad.profile.kind != "squad":
        refuse("W11", "A Solo can join only a friendly squad.")
    unless(_ABSENT.get(squad.place))
    if state.engaged(squad):
        refuse("W35", "A Solo cannot join a squad that is engaged.")
    if (inches := min(gap(solo.shapes[0], shape) for shape in squad.shapes)) > rules.solo_reach:
        far, most = figure_near(inches, rules.solo_reach), figure(rules.solo_reach)
        refuse("W11", f"The Solo is {far}″ from the squad, and must be within {most}″.")
