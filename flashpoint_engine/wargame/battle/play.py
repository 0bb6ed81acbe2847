"""Carrying out a command."""

from collections.abc import Callable
from dataclasses import replace

from flashpoint_engine.core.chance.dice import Dice, OutOfDiceError

from ...core.words import figure
from ..forces.profiles import ORDER_NAMES
from ..rules import WargameRules
from ..turn import roll_reserves
from .attacks import charge, shoot
from .commands import (
    Arrive,
    CallReserve,
    Charge,
    Command,
    Face,
    FallBack,
    GiveOrder,
    Join,
    Leave,
    Move,
    SetStance,
    Shoot,
)
from .events import DiceWantedError, Event, Play
from .legality import check, squad_of
from .losses import on_its_own, retreat
from .placing import arrival
from .rounds import end_round, settle
from .state import State, Unit


def apply(
    rules: WargameRules, state: State, command: Command, dice: Dice
) -> tuple[State, tuple[Event, ...]]:
    """The battle after a command, and what happened. It changes nothing but the dice.

    A command that a rule forbids raises IllegalActionError before any die is rolled. Dice
    that run out raise DiceWantedError.
    """
    return carried_out(rules, state, dice, lambda play: _obey(rules, play, command))


def carried_out(
    rules: WargameRules, state: State, dice: Dice, obey: Callable[[Play], None]
) -> tuple[State, tuple[Event, ...]]:
    play = Play(state.scenario.under(rules), state, dice)
    try:
        obey(play)
        settle(play)
    except OutOfDiceError as wanted:
        raise DiceWantedError(wanted, play.state) from None
    return play.state, tuple(play.events)


def _obey(rules: WargameRules, play: Play, command: Command) -> None:
    state = play.state
    match command:
        case Move():
            plan = check(rules, state, command)
            play.put(plan.after)
            through = " through terrain" if plan.terrain else ""
            text = f"{command.unit} moved {figure(plan.inches, 1)}″{through}."
            play.tell("move", "W6", text, plan.after, steps=plan.reach.steps)
        case Face():
            play.put(unit := check(rules, state, command))
            play.tell("face", "W6", f"{unit.name} turned on the spot.", unit)
        case SetStance():
            play.put(unit := check(rules, state, command))
            play.tell("stance", "W5", f"{unit.name}: now {unit.stance}.", unit)
        case Arrive():
            _arrive(play, command)
        case Shoot():
            shoot(play, check(rules, state, command), command.cripple)
        case Charge():
            charge(play, check(rules, state, command))
        case _:
            check(rules, state, command)
            _carry_out(play, command)


def _carry_out(play: Play, command: Command) -> None:
    state = play.state
    match command:
        case GiveOrder():
            play.state = replace(state, orders=(*state.orders, (state.player, command.order)))
            play.tell(
                "order", "W3", f"{state.player} gave the order “{ORDER_NAMES[command.order]}”"
            )
            end_round(play)
        case CallReserve():
            _call(play, state.unit(command.unit))
        case FallBack():
            retreat(play, command.unit)
        case Join():
            _join(play, state.unit(command.unit), state.unit(command.squad))
        case Leave():
            _leave(play, state.unit(command.unit))
        case _:
            for unit in state.units:
                if unit.place == "arriving":
                    _place_or_wait(play, unit)
            end_round(play)


def _call(play: Play, unit: Unit) -> None:
    effects = play.state.mover(unit).effects(play.rules)
    rolled = roll_reserves(play.rules, play.dice, unit.name, effects)
    unit = replace(unit.having("called"), place="arriving" if rolled.arrives else "reserve")
    play.put(unit)
    text = f"{unit.name} {'answered the call' if rolled.arrives else 'stayed in reserve'}."
    play.tell("reserves", "W4", text, unit, rolls=rolled.rolls, steps=rolled.steps)
    if rolled.arrives and play.state.measured:
        play.put(replace(unit.having("arrived"), place="table"))
    elif rolled.arrives and not arrival(play.rules, play.state, unit.name):
        _wait(play, unit)


def _place_or_wait(play: Play, unit: Unit) -> None:
    if command := arrival(play.rules, play.state, unit.name):
        _arrive(play, command)
    else:
        _wait(play, unit)


def _wait(play: Play, unit: Unit) -> None:
    play.put(replace(unit, place="reserve"))
    play.tell("reserves", "W35", f"{unit.name} found no room to arrive, and must wait.", unit)


def _arrive(play: Play, command: Arrive) -> None:
    play.put(unit := check(play.rules, play.state, command).having("arrived"))
    play.tell(
        "arrive", "W4", f"{unit.name} arrived by the {play.state.edge(unit.player)} edge.", unit
    )


def _join(play: Play, solo: Unit, squad: Unit) -> None:
    play.put(
        replace(squad.having("reinforced", *solo.done), figures=squad.figures + solo.figures),
        replace(solo.having("switched"), figures=(), place="joined"),
    )
    play.tell("join", "W11", f"{solo.name} joined {squad.name}.", solo, squad)


def _leave(play: Play, solo: Unit) -> None:
    squad = squad_of(play.state, solo)
    model = next(each for each in squad.figures if each.home == solo.name)
    play.put(
        on_its_own(solo, squad, model).having("switched"),
        replace(squad, figures=tuple(each for each in squad.figures if each is not model)),
    )
    play.tell("leave", "W11", f"{solo.name} left {squad.name}.", solo, squad)
