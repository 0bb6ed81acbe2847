"""What every answer has, and how it is shown and written as JSON."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, is_dataclass
from fractions import Fraction
from html import escape
from typing import Any

from icepool import Die

from .steps import Steps
from .words import exact

IF_SET: Mapping[str, str] = {"json": "if set"}
"""Field metadata: leave the key out of the JSON when the value is None."""
PYTHON_ONLY: Mapping[str, str] = {"json": "never"}
"""Field metadata: detail for the widgets, which is no part of the JSON format."""


@dataclass(frozen=True, kw_only=True)
class Answer:
    """A result in one sentence, and the steps to it. Each kind adds its own figures.

    `ask` makes it. `to_json()` gives the summary, the steps and each figure as plain data.

    >>> answer = ask(Morale(morale=7))
    >>> answer.holds, answer.to_json()["holds"]
    (Fraction(7, 12), '7/12')
    """

    summary: str
    steps: Steps

    def to_json(self) -> dict[str, Any]:
        """Plain data, with exact chances as strings such as "5/18"."""
        return _record(self)

    def __str__(self) -> str:
        return "\n".join([self.summary, *(f"  {s.rule:>3}  {s.text}" for s in self.steps)])

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        steps = "".join(f"<li>{escape(str(step))}</li>" for step in self.steps)
        return f"<p><strong>{escape(self.summary)}</strong></p><ol>{steps}</ol>"


def _record(record: Any) -> dict[str, Any]:
    data = {}
    for field in fields(record):
        value, written = getattr(record, field.name), field.metadata.get("json")
        if written is None or (written == IF_SET["json"] and value is not None):
            data[field.name] = _plain(value)
    return data


def _plain(value: Any) -> Any:
    if isinstance(value, Fraction):
        return exact(value)
    if isinstance(value, Die):
        total = value.denominator()
        value = {outcome: Fraction(weight, total) for outcome, weight in value.items()}
    if isinstance(value, Mapping):
        return {str(k): _plain(v) for k, v in value.items() if not (v == 0 and type(v) is Fraction)}
    if is_dataclass(value):
        return _record(value)
    if isinstance(value, tuple | list):
        return [_plain(item) for item in value]
    return value
