"""What a room asks of a game."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, Generic, Self, TypeVar

from pydantic import Field

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.model import Model
from flashpoint_engine.edition import Edition
from flashpoint_engine.rules import Rules
from flashpoint_widgets.runtime.spec import Spec

Shared = TypeVar("Shared")
GM = "gm"
MOVED_ON = "the game has moved on, so that was not done"
NOTHING_TO_UNDO = "you have nothing to undo"


class Seating(Model):
    """Who sits where, and with which dice. Everyone in the room may know all of it."""

    names: dict[str, str] = Field(default_factory=dict)
    """Of the people, by seat."""
    computers: tuple[str, ...] = ()
    real_dice: bool = False


class Visitor(Model):
    """The inputs of one person's Session. An action plays by returning another `shared`."""

    shared: Any = Field(None, exclude=True, repr=False)
    """The one true game, secrets and all. Only what a view draws from it leaves the server."""
    seating: Seating = Seating()
    seat: str | None = None
    """None for a watcher."""
    seen: int = 0
    """How much of the game is no longer news to them. The room keeps it for a seat."""

    def changed(self, **changes: object) -> Self:
        return self.model_copy(update=changes)

    def require(self, allowed: object, whose: str) -> None:
        if not self.seat:
            raise InvalidInputError("you are watching; take a seat to play")
        if not allowed:
            raise InvalidInputError(f"only {whose} can do that")


@dataclass(frozen=True)
class Undo(Generic[Shared]):
    what: str
    """Such as "the roll". Everyone reads it."""
    after: Shared
    others: tuple[str, ...]
    """The seats on the other side. Each that a person holds must agree."""


class RoomGame(ABC, Generic[Shared]):
    """`Shared` is immutable. A control's "set" reaches `spec` as an action of that name."""

    spec: Spec[Any]
    """Its inputs are a Visitor, and its id is the inviting widget's. "undo" quotes `data["at"]`."""
    has_dice = True
    has_computer = False

    @abstractmethod
    def begin(self, inputs: Any) -> tuple[Shared, Seating]:
        """From the inputs of the widget that invites."""

    @abstractmethod
    def dump(self, shared: Shared) -> Any:
        """As JSON data, for the database alone."""

    @abstractmethod
    def load(self, data: Any) -> Shared: ...

    @abstractmethod
    def title(self, shared: Shared) -> str: ...

    @abstractmethod
    def seats(self, shared: Shared) -> dict[str, str]:
        """What each is called, by its id."""

    @abstractmethod
    def moment(self, shared: Shared) -> str:
        """Changes with each step of play that everyone sees, and with nothing secret."""

    @abstractmethod
    def undo(self, shared: Shared, seat: str, edition: Edition) -> Undo[Shared]:
        """Raises InvalidInputError if that seat has nothing to take back."""

    def rules(self, shared: Shared, hosts: Rules) -> Rules:
        """Those in force. A game that has begun keeps the ones that it began under."""
        return hosts

    def cancels(self, visitor: Any) -> bool:
        """Whether "undo" would only drop something of the visitor's that nobody else has seen."""
        return False

    def following(self, visitor: Any, *, arriving: bool) -> Any:
        """The visitor, brought up to date with the `shared` and `seating` just given to them."""
        return visitor

    def reseated(self, shared: Shared, before: Seating, after: Seating) -> Shared:
        return shared

    def pause(self, shared: Shared, seating: Seating) -> float | None:
        """Seconds until `play_on`, or None if the game waits for a person."""
        return None

    def play_on(self, shared: Shared) -> Shared:
        """The next thing that needs no person."""
        return shared
