"""A battle at this table: its record, who plays each side, and what happens by itself."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from flashpoint_engine.wargame import WargameRules
from flashpoint_engine.wargame.battle import Action, Command, Entry, Pass, Record, State, forced
from flashpoint_engine.wargame.battle.opponent import choose

from ..guide import lessons

_DRAMATIC = frozenset({"shoot", "suppress", "blast", "fight", "regroup", "retreat", "lost"})


_OPENED_BY: dict[str, lessons.Lesson] = {"order": "orders", "deployment": "win"}
"""The rounds that the guided battle leaves out until a lesson."""


def dramatic(entries: Sequence[Entry]) -> bool:
    """Whether the reader should be given time to see these."""
    return any(event.kind in _DRAMATIC for entry in entries for event in entry.events)


# Compared by identity, so that whatever is worked out for one moment can be cached.
@dataclass(frozen=True, eq=False)
class Game:
    id: str
    record: Record
    computers: frozenset[str]
    guided: bool = False
    real_dice: bool = False

    @property
    def rules(self) -> WargameRules:
        return self.record.rules

    @property
    def state(self) -> State:
        return self.record.state

    @property
    def length(self) -> int:
        return len(self.record.entries)

    @cached_property
    def players(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.state.scenario.players)

    @cached_property
    def packed(self) -> str:
        return self.record.packed()

    @property
    def people(self) -> tuple[str, ...]:
        return tuple(name for name in self.players if name not in self.computers)

    def at(self, step: int) -> Self:
        return self if step == self.length else replace(self, record=self.record.at(step))

    def before(self, step: int) -> State:
        """The table on which the command with this place was given."""
        return self.record.entries[step - 1].state if step else self.record.opening

    @cached_property
    def lesson(self) -> lessons.Lesson | None:
        return lessons.reached(self.record) if self.guided else None

    def taught(self, lesson: lessons.Lesson) -> bool:
        """Whether the reader has met a rule yet. Outside the guided battle, all is open."""
        return self.lesson is None or lessons.ORDER.index(self.lesson) >= lessons.ORDER.index(
            lesson
        )

    @cached_property
    def idle(self) -> bool:
        """Whether the player with the move has nothing to decide."""
        state = self.state
        opens = _OPENED_BY.get(state.round)
        if opens and not self.taught(opens):
            return True
        ignored: tuple[Action, ...] = () if self.taught("charge") else ("charge",)
        return forced(self.rules, state, ("join", "leave", *ignored)) is not None

    @property
    def automatic(self) -> bool:
        """Whether the next command needs no person."""
        return not self.state.result and (self.state.player in self.computers or self.idle)

    def next_command(self) -> Command:
        if self.idle:
            return Pass(**self.state.stamp)
        sparring = not self.taught("win") and self.state.player != self.players[0]
        return (lessons.spar if sparring else choose)(self.rules, self.state)

    def chosen(self, step: int) -> bool:
        """Whether a person decided on the command with this place."""
        command = self.record.entries[step].command
        if command.player in self.computers:
            return False
        return not (isinstance(command, Pass) and self.at(step).idle)

    @cached_property
    def last_choice(self) -> int | None:
        """Where Undo goes back to."""
        return next((step for step in reversed(range(self.length)) if self.chosen(step)), None)
