"""Explanations: every result comes with the steps that led to it."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Step:
    """One sentence of an explanation, and the number of the rule behind it."""

    rule: str
    text: str

    def __str__(self) -> str:
        return f"{self.text} ({self.rule})"


Steps = tuple[Step, ...]
