"""Descriptions of controls. `path` is the dotted place of the value in a widget's inputs."""

from collections.abc import Mapping
from typing import Any, TypeVar

Control = dict[str, Any]
Option = TypeVar("Option", bound=str | int | float | None)


def _control(kind: str, path: str, label: str, value: object, **details: object) -> Control:
    given = {name: detail for name, detail in details.items() if detail not in ("", None)}
    return {"kind": kind, "path": path, "label": label, "value": value, **given}


def slider(
    path: str,
    label: str,
    value: float,
    low: float,
    high: float,
    *,
    step: float = 1,
    text: str = "",
    hint: str = "",
) -> Control:
    """`text` replaces the bare number. The track stretches to hold a value from outside it."""
    low, high = min(low, value), max(high, value)
    return _control(
        "slider", path, label, value, min=low, max=high, step=step, text=text, hint=hint
    )


def stepper(
    path: str, label: str, value: float, low: float, high: float, *, step: float = 1, hint: str = ""
) -> Control:
    """A number to type, between a minus and a plus button. Among `int`s, it must be whole."""
    whole = all(isinstance(number, int) for number in (value, low, high, step))
    return _control(
        "stepper", path, label, value, min=low, max=high, step=step, whole=whole, hint=hint
    )


def choice(
    path: str, label: str, value: Option, options: Mapping[Option, str], *, hint: str = ""
) -> Control:
    """A row of two to four short options."""
    return _control("choice", path, label, value, options=_options(options), hint=hint)


def menu(
    path: str, label: str, value: Option, options: Mapping[Option, str], *, hint: str = ""
) -> Control:
    """A drop-down list."""
    return _control("menu", path, label, value, options=_options(options), hint=hint)


def toggle(path: str, label: str, value: bool, *, hint: str = "") -> Control:
    return _control("toggle", path, label, value, hint=hint)


def text(path: str, label: str, value: str, longest: int, *, hint: str = "") -> Control:
    return _control("text", path, label, value, max=longest, hint=hint)


def _options(options: Mapping[Option, str]) -> list[dict[str, object]]:
    return [{"value": value, "label": label} for value, label in options.items()]
