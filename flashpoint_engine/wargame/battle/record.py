"""A battle with its history, and the save that it replays from."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any, ClassVar, Self

from pydantic import AwareDatetime, Field

from flashpoint_engine.core.chance.dice import Dice, OutOfDiceError, ScriptedDice
from flashpoint_engine.core.files.formats import Format
from flashpoint_engine.core.files.reading import (
    LARGEST_FILE,
    decode,
    parse_json,
    read_bytes,
    within_limit,
)

from ...core.errors import InvalidInputError, located
from ...core.model import Model, Whole, quote
from ...core.words import counted
from ..forces.profiles import Name
from ..release import Release
from ..rules import WargameRules
from .commands import Command, read_command
from .events import Event
from .packing import LARGEST_SAVE, pack, unpack
from .placing import start
from .play import apply
from .scenario import Scenario
from .state import State

FORMAT = Format("saved battles", 2, called="this battle", label=("format", "flashpoint-battle"))
MOST_COMMANDS = 10_000


@dataclass(frozen=True, slots=True)
class Entry:
    """One command, the faces that it rolled, what happened, and the state after it."""

    command: Command
    faces: tuple[int, ...]
    events: tuple[Event, ...]
    state: State


class _Save(Model):
    computers: tuple[Name, ...] | None = Field(None, max_length=4)
    date: AwareDatetime | None = None
    edition: Release | None = None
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

    FORMAT: ClassVar[Format] = FORMAT
    # A game on a real table has its own.
    _start: ClassVar[Any] = staticmethod(start)
    _apply: ClassVar[Any] = staticmethod(apply)
    _read_command: ClassVar[Any] = staticmethod(read_command)

    rules: WargameRules
    opening: State
    entries: tuple[Entry, ...] = ()
    computers: frozenset[str] | None = field(default=None, compare=False)
    """The sides that the computer plays, if that is known."""
    date: datetime | None = field(default=None, compare=False)
    """When it was last played. A simulated game has none, so that its seed gives the same file."""
    edition: Release | None = field(default=None, compare=False)
    """The one that it began under, if that is known."""

    @classmethod
    def begin(cls, rules: WargameRules, scenario: Scenario, edition: Release | None = None) -> Self:
        return cls(scenario.under(rules), cls._start(rules, scenario), edition=edition)

    @property
    def state(self) -> State:
        return self.entries[-1].state if self.entries else self.opening

    @property
    def events(self) -> Iterator[Event]:
        return (event for entry in self.entries for event in entry.events)

    def play(self, command: Any, dice: Dice) -> Self:
        """The record with one more command. It raises whatever `apply` does."""
        if len(self.entries) >= MOST_COMMANDS:
            raise InvalidInputError(f"a battle holds {MOST_COMMANDS:,} commands at most")
        watched = _Watched(dice)
        state, events = self._apply(self.rules, self.state, command, watched)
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

    def _heading(self) -> dict[str, Any]:
        computers = None if self.computers is None else sorted(self.computers)
        return self.FORMAT.labelled(
            {"computers": computers, "date": self.date and self.date.isoformat()}
        )

    def _play(self) -> dict[str, Any]:
        edition = self.edition and self.edition.model_dump(exclude_defaults=True)
        return ({} if edition is None else {"edition": edition}) | {
            "rules": self.rules.model_dump(mode="json"),
            "scenario": self.opening.scenario.self_contained().model_dump(mode="json"),
            "commands": [
                {"kind": entry.command.kind}
                | entry.command.model_dump(mode="json", exclude_defaults=True)
                | ({"faces": list(entry.faces)} if entry.faces else {})
                for entry in self.entries
            ],
        }

    def to_data(self) -> dict[str, Any]:
        """The save, as JSON data."""
        return self._heading() | self._play()

    def packed(self) -> str:
        """The rules, scenario and commands as one short string, which `from_packed` opens."""
        return pack(self.FORMAT.labelled(self._play()))

    def to_json(self) -> str:
        """The save as a file: written out if that fits the limit on files, or else packed."""
        text = json.dumps(self.to_data(), ensure_ascii=False, separators=(",", ":"))
        if len(text.encode()) <= LARGEST_FILE:
            return text
        return json.dumps(self._heading() | {"packed": self.packed()})

    @classmethod
    def read(cls, data: object) -> Self:
        """Replay a save's data. Any fault raises InvalidInputError, with the command's position."""
        contents = cls.FORMAT.opened(data)
        if "packed" in contents:
            contents |= cls.FORMAT.opened(unpack(str(contents.pop("packed"))))
        save = _Save.read(contents)
        computers = None if save.computers is None else frozenset(save.computers)
        for name in sorted((computers or set()) - {each.name for each in save.scenario.players}):
            raise InvalidInputError(f"computers: no side is named {quote(name)}")
        record = cls.begin(save.rules, save.scenario, save.edition)
        record = replace(record, computers=computers, date=save.date)
        for position, row in enumerate(save.commands, 1):
            with located(f"command {position}"):
                record = record._replayed(row)
        return record

    def _replayed(self, row: object) -> Self:
        if not isinstance(row, dict):
            raise InvalidInputError("must be a table of keys and values")
        command = self._read_command({key: value for key, value in row.items() if key != "faces"})
        dice = ScriptedDice(_Faces.read({"faces": row.get("faces", ())}).faces)
        try:
            record = self.play(command, dice)
        except OutOfDiceError as error:
            raise InvalidInputError(f"faces are missing; {error}") from None
        if dice.unused:
            raise InvalidInputError(f"has {counted(len(dice.unused), 'face')} too many")
        return record

    @classmethod
    def from_packed(cls, text: str) -> Self:
        return cls.read(unpack(text))

    @classmethod
    def from_json(cls, data: str | bytes) -> Self:
        raw = data.encode() if isinstance(data, str) else data
        if len(within_limit(raw, LARGEST_SAVE)) > LARGEST_FILE:
            # Version 1 wrote every save out in full, in UTF-8, however long it was.
            return cls.read(parse_json(raw.decode(errors="replace")))
        return cls.read(parse_json(decode(raw)))

    @classmethod
    def load(cls, path: str | Path) -> Self:
        with located(path):
            return cls.from_json(read_bytes(path, LARGEST_SAVE))
