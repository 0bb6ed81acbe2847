"""The errors that the engine raises on purpose. Their messages are written for the reader."""

from collections.abc import Iterator
from contextlib import contextmanager


class FlashpointError(ValueError):
    """The base of every refusal.

    It is a ValueError, and its text names the cause.

    >>> try:
    ...     ask({"kind": "weather"})
    ... except FlashpointError as error:
    ...     print(type(error).__name__)
    InvalidInputError
    """


class InvalidInputError(FlashpointError):
    """The input makes no sense, or is past a stated limit.

    >>> try:
    ...     Morale.read({"morale": "high"})
    ... except InvalidInputError as error:
    ...     print(error)
    morale: must be a whole number from 0 up to 100, not 'high'
    """


class IllegalActionError(FlashpointError):
    """The input makes sense, but a rule forbids it now.

    `rule` is that rule's number, and `reason` says why.

    >>> IllegalActionError("W10", "the target is out of range").rule
    'W10'
    """

    def __init__(self, rule: str, reason: str) -> None:
        super().__init__(rule, reason)
        self.rule = rule
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.reason} ({self.rule})"


class LocatedError(InvalidInputError):
    """Another refusal, and where it comes from."""

    def __init__(self, place: str, inner: FlashpointError) -> None:
        super().__init__(place, inner)
        self.place = place
        self.inner = inner

    def __str__(self) -> str:
        return f"{self.place}: {self.inner}"


class WrittenError(InvalidInputError):
    """A refusal that names keys as a person wrote them in a file."""


@contextmanager
def as_written() -> Iterator[None]:
    """Keep a refusal's keys even on screen, as the file's writer has to find them."""
    try:
        yield
    except FlashpointError as error:
        raise WrittenError(str(error)) from None


@contextmanager
def located(place: object) -> Iterator[None]:
    """Say where a refusal comes from: a file, a question, a row."""
    try:
        yield
    except FlashpointError as error:
        raise LocatedError(str(place), error) from None
