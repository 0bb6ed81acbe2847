"""What the table holds. Only the shelf of battles is stored."""

from typing import Annotated, Self

from pydantic import AwareDatetime, Field, InstanceOf
from pydantic.json_schema import SkipJsonSchema

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.geometry.shapes import Point
from flashpoint_engine.core.model import Model
from flashpoint_engine.wargame.battle import Arrive, Command, Face, Move, Scenario
from flashpoint_engine.wargame.forces.profiles import Name
from flashpoint_engine.wargame.turn import Round

from .playing.game import Game

MOST_BATTLES = 10
LONGEST_TYPED = 10_000
Draft = Move | Face | Arrive


class PendingRoll(Model):
    """A command that is waiting for real dice, and the handful that it needs next."""

    command: Command
    faces: tuple[int, ...]
    count: int
    sides: int = Field(le=100)
    purpose: str = Field(min_length=1)
    player: Name
    """Who rolls. It need not be who gave the command, nor in that command's round."""
    unit: str | None = None
    turn: int
    round: Round
    typed: str = Field("", max_length=LONGEST_TYPED)
    """As much of the handful as has been entered."""


class SavedBattle(Model):
    """A battle on the shelf. It is replayed only when it is opened."""

    id: str = Field(min_length=1, max_length=16)
    name: Name
    standing: str = Field(max_length=400)
    date: AwareDatetime | None = None
    """When it was last played. Version 1 did not say."""
    computers: tuple[Name, ...] = Field(max_length=4)
    guided: bool
    real_dice: bool
    throw: PendingRoll | None = None
    save: str
    """The engine's save, packed: every view carries the whole shelf."""


class Selection(Model):
    """The unit that a player has picked up, and what they are thinking of doing with it."""

    unit: str | None = None
    draft: Draft | None = None
    facing: float | None = None
    watch: str | None = None
    """The enemy to face. With neither this nor `facing`, it is the nearest."""
    model: int | None = None
    """The one that is selected, when models move singly."""
    via: tuple[Point, ...] = ()
    dragging: bool = False
    target: str | None = None
    attack: int | None = None
    mark: int | None = None
    """The model that grenades are thrown at."""
    cripple: str | None = None


class TableInputs(Model):
    scenario: str = Field("", max_length=80)
    """One of the edition's. When blank, its usual one."""
    guided: bool = False
    own: Scenario | None = None
    """From a file, or from the scenario builder."""
    own_chosen: bool = False
    computers: tuple[bool, bool, bool, bool] = (False, True, True, True)
    real_dice: bool = False
    shelf: tuple[SavedBattle, ...] = Field((), max_length=MOST_BATTLES)
    arrived: bool = False
    """Whether the reader has been here, so that another tab's saves do not move them."""
    notice: str = ""

    game: Annotated[SkipJsonSchema[InstanceOf[Game] | None], Field(exclude=True)] = None
    selection: Selection = Selection()
    refusal: tuple[str, str] | None = None
    """The rule, and why."""
    seen: int = 0
    """How many commands are no longer news."""
    reading: bool = False
    throw: PendingRoll | None = None
    replay: int | None = None

    @property
    def playing(self) -> Game:
        if self.game is None:
            raise InvalidInputError("no battle is open")
        return self.game

    @property
    def stage(self) -> str:
        """The round in which a person must decide, or else what the table is doing."""
        if self.game is None:
            return "setup"
        stages = {
            "replay": self.replay is not None,
            "dice": self.throw,
            "report": self.reading,
            "over": self.game.state.result,
            "watching": self.game.automatic,
        }
        return next((name for name, holds in stages.items() if holds), self.game.state.round)

    def having(self, **changes: object) -> Self:
        """A copy with changes that the table itself made, which need no checking."""
        return self.model_copy(update={"notice": "", "refusal": None, "arrived": True, **changes})

    def selecting(self, **changes: object) -> Self:
        return self.having(selection=self.selection.model_copy(update=changes))
