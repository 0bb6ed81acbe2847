"""What the companion's buttons do to a game."""

from collections.abc import Callable, Mapping
from typing import Any

from pydantic import Field

from flashpoint_engine.core.chance.dice import ScriptedDice
from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.model import Model, Whole
from flashpoint_engine.edition import Edition
from flashpoint_engine.wargame.battle import DiceWantedError
from flashpoint_engine.wargame.tabletop import read_command

from ..battle_table.playing import flow
from .attacking import command_of
from .inputs import Attack, Inputs, Throw, packed

Arguments = Mapping[str, Any]
Action = Callable[[Inputs, Edition, Arguments], Inputs]


class _Dice(Model):
    at: str
    successes: Whole | None = Field(None, ge=0)
    face: Whole | None = None


def wanted(inputs: Inputs) -> DiceWantedError | None:
    """The roll that the game is waiting for."""
    try:
        if throw := inputs.throw:
            inputs.record.play(read_command(throw.command), ScriptedDice(throw.faces))
    except DiceWantedError as roll:
        return roll
    return None


def _thrown(inputs: Inputs, throw: Throw) -> Inputs:
    """Play the command if it has all its dice, and otherwise wait for more."""
    dice = ScriptedDice(throw.faces) if inputs.own_dice else flow.screen_dice()
    try:
        record = inputs.record.play(read_command(throw.command), dice)
    except DiceWantedError:
        return inputs.but(throw=throw)
    return inputs.but(game=packed(record), throw=None, attack=None, rolled_here=not inputs.own_dice)


def do(inputs: Inputs, _: Edition, arguments: Arguments) -> Inputs:
    command = read_command(arguments.get("command"))
    return inputs if inputs.throw else _thrown(inputs, Throw(command=command.model_dump()))


def dice(inputs: Inputs, _: Edition, arguments: Arguments) -> Inputs:
    """A count of successes, one die's face, or with neither a roll on the screen."""
    said, roll = _Dice.read(arguments), wanted(inputs)
    if not (roll and inputs.throw):
        return inputs
    if said.successes is not None:
        if not roll.either or said.successes > roll.count:
            raise InvalidInputError("that is not a result of this roll")
        good, bad = roll.either
        faces = (good,) * said.successes + (bad,) * (roll.count - said.successes)
    elif said.face is not None:
        faces = (said.face,)
    else:
        faces = flow.screen_dice().roll(roll.count, roll.sides, roll.purpose)
    return _thrown(inputs, inputs.throw.but(faces=inputs.throw.faces + faces))


def aim(inputs: Inputs, _: Edition, arguments: Arguments) -> Inputs:
    return inputs.but(attack=Attack.read({"unit": arguments.get("unit")}))


def attack(inputs: Inputs, _: Edition, __: Arguments) -> Inputs:
    if inputs.throw or not inputs.attack:
        return inputs
    command = command_of(inputs.record.rules, inputs.record.state, inputs.attack)
    return _thrown(inputs, Throw(command=command.model_dump()))


def undo(inputs: Inputs, _: Edition, __: Arguments) -> Inputs:
    """Drops a roll or an attack that is being made, or else the last command."""
    if inputs.throw:
        return inputs.but(throw=None)
    if inputs.attack:
        return inputs.but(attack=None)
    return inputs.but(game=packed(inputs.record.undo()), rolled_here=False)


def leave_game(inputs: Inputs, _: Edition, __: Arguments) -> Inputs:
    return Inputs(forces=inputs.forces, own_dice=inputs.own_dice)


def settle(data: dict[str, Any], path: str, _: Edition) -> None:
    if path == "own_dice":
        data["throw"] = None


def _timely(action: Action) -> Action:
    def act(inputs: Inputs, edition: Edition, arguments: Arguments) -> Inputs:
        stale = not inputs.game or arguments.get("at") != inputs.moment
        return inputs if stale else action(inputs, edition, arguments)

    return act


ACTIONS = {action.__name__: _timely(action) for action in (do, dice, aim, attack, undo, leave_game)}
