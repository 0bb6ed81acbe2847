"""Where die faces come from. Play never touches global randomness."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from random import Random
from typing import Protocol

from ..errors import InvalidInputError


class Dice(Protocol):
    def roll(self, count: int, sides: int, purpose: str) -> tuple[int, ...]:
        """The faces of `count` dice. `purpose` tells a person with real dice what they are for."""


class SeededDice:
    """Fair dice that repeat for a seed."""

    def __init__(self, seed: int | str | None = None) -> None:
        self._random = Random(seed)

    def roll(self, count: int, sides: int, purpose: str) -> tuple[int, ...]:
        # Of Random's methods, only random() is promised to repeat across Python versions.
        return tuple(1 + int(self._random.random() * sides) for _ in range(count))


class OutOfDiceError(InvalidInputError):
    """A script ran out. It says what to roll next, so real dice can be asked for."""

    whose: str | None = None
    """The name given to `rolled_for`, if any."""
    either: tuple[int, int] | None = None
    """A face that succeeds and one that fails, where all that matters is how many succeed."""

    def __init__(self, count: int, sides: int, purpose: str) -> None:
        super().__init__(count, sides, purpose)
        self.count, self.sides, self.purpose = count, sides, purpose

    def __str__(self) -> str:
        return f"{self.count} more D{self.sides} needed: {self.purpose}"


@contextmanager
def rolled_for(name: str | None) -> Iterator[None]:
    """Say whose dice these are, so that real dice are asked of the right person."""
    try:
        yield
    except OutOfDiceError as wanted:
        wanted.whose = wanted.whose or name
        raise


class ScriptedDice:
    """Faces given in advance: a worked example, a replay, or real dice typed in."""

    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = tuple(faces)
        self._used = 0

    @property
    def unused(self) -> tuple[int, ...]:
        return self._faces[self._used :]

    def roll(self, count: int, sides: int, purpose: str) -> tuple[int, ...]:
        faces = self._faces[self._used : self._used + count]
        if len(faces) < count:
            raise OutOfDiceError(count - len(faces), sides, purpose)
        for face in faces:
            if not 1 <= face <= sides:
                raise InvalidInputError(f"a D{sides} cannot show {face} ({purpose})")
        self._used += count
        return faces
