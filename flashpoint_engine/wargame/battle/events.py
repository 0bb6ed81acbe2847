"""What a command brought about, in words and dice, for the log."""

from dataclasses import dataclass
from typing import Literal, NoReturn

from flashpoint_engine.core.chance.dice import Dice, OutOfDiceError

from ...core.errors import IllegalActionError
from ...core.steps import Step, Steps
from ..combat.rolls import Roll
from ..rules import WargameRules
from ..turn import Round
from .state import State, Unit

EventKind = Literal[
    "initiative",
    "order",
    "reserves",
    "arrive",
    "stance",
    "move",
    "face",
    "join",
    "leave",
    "shoot",
    "suppress",
    "blast",
    "charge",
    "fight",
    "wound",
    "retreat",
    "regroup",
    "lost",
    "result",
]


@dataclass(frozen=True, slots=True, kw_only=True)
class Event:
    kind: EventKind
    rule: str
    text: str
    turn: int
    round: Round
    mover: str
    """Whose move it was. One command may run on into another player's round."""
    player: str
    """The owner of `unit`, or else whoever has the move."""
    unit: str | None
    target: str | None
    rolls: tuple[Roll, ...]
    steps: Steps


class DiceWantedError(OutOfDiceError):
    """The dice ran out in a battle. It says who must roll, and how far play had come."""

    def __init__(self, wanted: OutOfDiceError, state: State) -> None:
        super().__init__(wanted.count, wanted.sides, wanted.purpose)
        self.turn, self.round, self.whose = state.turn, state.round, wanted.whose
        self.player, self.either = wanted.whose or state.player, wanted.either
        if wanted.whose and state.round != "initiative":
            self.player = state.unit(wanted.whose).player


class Play:
    """The working copy while one command is carried out."""

    def __init__(self, rules: WargameRules, state: State, dice: Dice) -> None:
        self.rules, self.state, self.dice = rules, state, dice
        self.events: list[Event] = []

    def put(self, *units: Unit) -> None:
        self.state = self.state.with_units(units)

    def tell(
        self,
        kind: EventKind,
        rule: str,
        text: str,
        unit: Unit | None = None,
        target: Unit | None = None,
        *,
        rolls: tuple[Roll, ...] = (),
        steps: Steps = (),
    ) -> None:
        self.events.append(
            Event(
                kind=kind,
                rule=rule,
                text=text,
                turn=self.state.turn,
                round=self.state.round,
                mover=self.state.player,
                player=unit.player if unit else self.state.player,
                unit=unit.name if unit else None,
                target=target.name if target else None,
                rolls=rolls,
                steps=steps,
            )
        )


def refuse(rule: str, reason: str) -> NoReturn:
    raise IllegalActionError(rule, reason)


def unless(bar: Step | None) -> None:
    """Refuse, if there is a rule against it."""
    if bar:
        refuse(bar.rule, bar.text)
