"""Playing commands: a person's, the computer's and the rounds that pass by themselves."""

import re
from dataclasses import replace

from flashpoint_engine.core.chance.dice import Dice, ScriptedDice, SeededDice
from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.model import quote
from flashpoint_engine.core.words import counted
from flashpoint_engine.wargame.battle import CallReserve, Command, DiceWantedError

from ..inputs import PendingRoll, Selection, TableInputs
from ..keeping import shelved
from .choosing import first_selection
from .game import dramatic

_QUIET = ("initiative", "order", "stance", "face")
_LONGEST_RUSH = 60
"""Commands in one answer, so that a battle between computers can still be stopped."""


def screen_dice() -> Dice:
    return SeededDice()


def _rolled(table: TableInputs, command: Command, faces: tuple[int, ...] = ()) -> TableInputs:
    """With the command played, or else waiting for a person's real dice."""
    game = table.playing
    while True:
        dice = ScriptedDice(faces) if game.real_dice and game.people else screen_dice()
        try:
            record = game.record.play(command, dice)
        except DiceWantedError as wanted:
            if wanted.player not in game.computers:
                return table.having(throw=_throw(command, faces, wanted))
            faces += screen_dice().roll(wanted.count, wanted.sides, wanted.purpose)
        else:
            return table.having(game=replace(game, record=record), throw=None)


def _throw(command: Command, faces: tuple[int, ...], wanted: DiceWantedError) -> PendingRoll:
    return PendingRoll(
        command=command,
        faces=faces,
        count=wanted.count,
        sides=wanted.sides,
        purpose=wanted.purpose,
        player=wanted.player,
        unit=wanted.whose,
        turn=wanted.turn,
        round=wanted.round,
    )


def _settled(table: TableInputs, reading: bool = False) -> TableInputs:
    game = table.playing
    reading = reading or (not game.automatic and dramatic(game.record.entries[table.seen :]))
    same_round = game.length and game.before(game.length - 1).stamp == game.state.stamp
    last = table.selection.unit if same_round else None
    selection = table.selection if table.throw else first_selection(game, last)
    return shelved(table.having(selection=selection, reading=reading and not table.throw))


def advance(table: TableInputs, *, rush: bool = False) -> TableInputs:
    """Play what needs no person, as far as the next thing that the computer is seen to do."""
    for _ in range(_LONGEST_RUSH):
        if table.throw or not table.playing.automatic:
            break
        table = _rolled(table.having(selection=Selection()), table.playing.next_command())
        if not rush and not table.throw:
            events = table.playing.record.entries[-1].events
            if any(event.kind not in _QUIET for event in events):
                break
    return _settled(table)


def commit(table: TableInputs, command: Command) -> TableInputs:
    """Play a draft, which rolls no dice, and go no further."""
    return _settled(_rolled(table.having(seen=table.playing.length), command))


def play(table: TableInputs, command: Command) -> TableInputs:
    """A person's command."""
    return _onward(_rolled(table.having(seen=table.playing.length), command))


def _onward(table: TableInputs) -> TableInputs:
    if table.throw:
        return shelved(table)
    last = table.playing.record.entries[-1]
    if dramatic([last]) or isinstance(last.command, CallReserve):
        return _settled(table, reading=True)
    return advance(table)


def _faces(throw: PendingRoll, text: str) -> tuple[int, ...]:
    words = [word for word in re.split(r"[\s,;.+]+", text) if word]
    if throw.sides < 10:
        words = list("".join(words))
    for word in words:
        if word not in map(str, range(1, throw.sides + 1)):
            raise InvalidInputError(f"a D{throw.sides} cannot show {quote(word)}")
    if len(words) != throw.count:
        raise InvalidInputError(
            f"this roll has {counted(throw.count, 'die', 'dice')}, not {len(words)}"
        )
    return tuple(map(int, words))


def typed(table: TableInputs, text: str | None) -> TableInputs:
    """Keep a handful that is part entered."""
    return shelved(table.having(throw=table.throw and table.throw.but(typed=text or "")))


def thrown(table: TableInputs, text: str | None) -> TableInputs:
    """Take a handful of real dice, or with no text roll that handful on the screen."""
    if not (throw := table.throw):
        raise InvalidInputError("no dice are wanted now")
    if text is None:
        faces = screen_dice().roll(throw.count, throw.sides, throw.purpose)
    else:
        faces = _faces(throw, text)
    return _onward(_rolled(table, throw.command, throw.faces + faces))
