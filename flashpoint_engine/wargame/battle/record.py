"""A battle with its history, and the save that it replays from."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field

from ...core.dice import Dice, OutOfDiceError, ScriptedDice
from ...core.errors import InvalidInputError, located
from ...core.files import decode, parse_json, read_bytes
from ...core.model import Model, Whole
from ...core.words import counted
from ..rules import WargameRules
from .commands import Command, read_command
from .events import Event
from .placing import start
from .play import apply
from .scenario import Scenario
from .state import State

FORMAT = "flashpoint-battle"
VERSION = 1
MOST_COMMANDS = 10_000


@dataclass(frozen=True, slots=True)
class Entry:
    """One command, the faces that it rolled, what happened, and the state after it."""

    command: Command
    faces: tuple[int, ...]
    events: tuple[Event, ...]
    state: State


class _Save(Model):
    format: Literal["flashpoint-battle"]
    version: Literal[1]
    rules: WargameRules
    scenario: Scenario
    commands: tuple[Any, ...] = Field(max_length=MOST_COMMANDS)


class _Faces(Model):
    faces: tuple[Annotated[Whole, Field(ge=1, le=100)], ...]


class _Watched:
    """Dice that remember their faces."""

    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.faces: list[int] = []

    def roll(self, count: int, sides: int, purpose: str) -> tuple[int, ...]:
        faces = self.dice.roll(count, sides, purpose)
        self.faces += faces
        return faces


@dataclass(frozen=True)
class Record:
    """Immutable, so a refused command or a damaged file never costs the game in hand."""

    rules: WargameRules
    opening: State
    entries: tuple[Entry, ...] = ()

    @classmethod
    def begin(cls, rules: WargameRules, scenario: Scenario) -> Self:
        return cls(scenario.under(rules), start(rules, scenario))

    @property
    def state(self) -> State:
        return self.entries[-1].state if self.entries else self.opening

    @property
    def events(self) -> Iterator[Event]:
        return (event for entry in self.entries for event in entry.events)

    def play(self, command: Command, dice: Dice) -> Self:
        """The record with one more command. It raises whatever `apply` does."""
        if len(self.entries) >= MOST_COMMANDS:
            raise InvalidInputError(f"a battle holds {MOST_COMMANDS:,} commands at most")
        watched = _Watched(dice)
        state, events = apply(self.rules, self.state, command, watched)
        entry = Entry(command, tuple(watched.faces), events, state)
        return replace(self, entries=(*self.entries, entry))

    def play_out(self, choose: Callable[[WargameRules, State], Command], dice: Dice) -> Self:
        """To the end of the battle, with every command from `choose`."""
        record = self
        while not record.state.result:
            record = record.play(choose(self.rules, record.state), dice)
        return record

    def at(self, step: int) -> Self:
        """The record as it stood after this many commands."""
        if not 0 <= step <= len(self.entries):
            raise InvalidInputError(f"step: must be from 0 up to {len(self.entries)}, not {step}")
        return replace(self, entries=self.entries[:step])

    def undo(self) -> Self:
        return replace(self, entries=self.entries[:-1])

    def to_data(self) -> dict[str, Any]:
        """The save, as JSON data."""
        return {
            "format": FORMAT,
            "version": VERSION,
            "rules": self.rules.model_dump(mode="json"),
            "scenario": self.opening.scenario.self_contained().model_dump(mode="json"),
            "commands": [
                {"kind": entry.command.kind}
                | entry.command.model_dump(mode="json", exclude_defaults=True)
                | ({"faces": list(entry.faces)} if entry.faces else {})
                for entry in self.entries
            ],
        }

    def to_json(self) -> str:
        return json.dumps(self.to_data(), ensure_ascii=False, separators=(",", ":"))

    @classmethod
    def read(cls, data: object) -> Self:
        """Replay a save's data. Any fault raises InvalidInputError, with the command's position."""
        if not isinstance(data, dict) or data.get("format") != FORMAT:
            raise InvalidInputError("this is not a saved battle")
        if isinstance(version := data.get("version"), int) and version > VERSION:
            raise InvalidInputError("this battle was saved by a newer version of the book")
        save = _Save.read(data)
        record = cls.begin(save.rules, save.scenario)
        for position, row in enumerate(save.commands, 1):
            with located(f"command {position}"):
                record = record._replayed(row)
        return record

    def _replayed(self, row: object) -> Self:
        if not isinstance(row, dict):
            raise InvalidInputError("must be a table of keys and values")
        command = read_command({key: value for key, value in row.items() if key != "faces"})
        dice = ScriptedDice(_Faces.read({"faces": row.get("faces", ())}).faces)
        try:
            record = self.play(command, dice)
        except OutOfDiceError as error:
            raise InvalidInputError(f"faces are missing; {error}") from None
        if dice.unused:
            raise InvalidInputError(f"has {counted(len(dice.unused), 'face')} too many")
        return record

    @classmethod
    def from_json(cls, data: str | bytes) -> Self:
        return cls.read(parse_json(decode(data.encode() if isinstance(data, str) else data)))

    @classmethod
    def load(cls, path: str | Path) -> Self:
        with located(path):
            return cls.from_json(read_bytes(path))
