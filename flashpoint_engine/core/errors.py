"""The errors that the engine raises on purpose. Their messages are written for the reader."""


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
