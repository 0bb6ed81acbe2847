"""Explanations: every result comes with the steps that led to it."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Step:
    """One sentence of an explanation, and the number of the rule behind it.

    They are its `text` and its `rule`.

    >>> ask(Morale(morale=7)).steps[0].rule
    'W26'
    """

    rule: str
    text: str

    def __str__(self) -> str:
        return f"{self.text} ({self.rule})"


Steps = tuple[Step, ...]
