"""The errors that the engine raises on purpose. Their messages are written for the reader."""

from collections.abc import Iterator
from contextlib import contextmanager


class FlashpointError(ValueError):
    """The base of every refusal."""


class InvalidInputError(FlashpointError):
    """The input makes no sense, or is past a stated limit."""


class IllegalActionError(FlashpointError):
    """The input makes sense, but a rule forbids it now."""

    def __init__(self, rule: str, reason: str) -> None:
        super().__init__(rule, reason)
        self.rule = rule
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.reason} ({self.rule})"


@contextmanager
def located(place: object) -> Iterator[None]:
    """Say where a refusal comes from: a file, a question, a row."""
    try:
        yield
    except FlashpointError as error:
        raise InvalidInputError(f"{place}: {error}") from None
