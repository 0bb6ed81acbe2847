"""One seeded game of the computer against itself."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from flashpoint_engine.core.chance.dice import SeededDice

from ..rules import WargameRules
from .commands import Command
from .opponent import choose
from .record import Record
from .scenario import Scenario
from .state import State


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a game ended. A draw has no `winner`."""

    winner: str | None
    scores: Mapping[str, int]
    turns: int


def outcome_of(record: Record) -> Outcome:
    result = record.state.result
    assert result
    return Outcome(result.winner, dict(result.scores), record.state.turn)


def play_game(
    rules: WargameRules,
    scenario: Scenario,
    seed: int,
    number: int,
    watch: Callable[[], None] | None = None,
) -> Record:
    """Each numbered game has its own dice. `watch` is called before every command."""

    def decide(rules: WargameRules, state: State) -> Command:
        if watch:
            watch()
        return choose(rules, state)

    sides = frozenset(player.name for player in scenario.players)
    record = replace(Record.begin(rules, scenario), computers=sides)
    return record.play_out(decide, SeededDice(f"{seed}/{number}"))
