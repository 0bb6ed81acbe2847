"""How an effect or a condition declares a field, so that menus and checks come from one place."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Literal

from pydantic import Field, SerializerFunctionWrapHandler, model_serializer

from flashpoint_engine.core.model import Model

Control = Literal["one", "several", "whole", "inches", "yes", "faces", "stats", "trait"]
"""One of the options, any of them, a number, a distance, only `true`, faces of a die, a table of
`Stats`, or the name of a trait."""


@dataclass(frozen=True)
class Part:
    """One field, as an editor offers it."""

    key: str
    title: str
    control: Control
    options: Mapping[Any, str] = field(default_factory=dict)
    """Each value, with its words."""
    low: float | None = None
    high: float | None = None


def part(
    title: str,
    control: Control,
    options: Mapping[Any, str] | None = None,
    *,
    low: float | None = None,
    high: float | None = None,
    default: object = None,
) -> Any:
    """Declare a field of a `Sparse` model. `low` and `high` bound a number."""
    declared: Any = Field(default, title=title, ge=low, le=high)
    declared.metadata.append(Part("", title, control, options or {}, low, high))
    return declared


class Sparse(Model):
    """A model that is written without the fields that were left as they are."""

    @model_serializer(mode="wrap")
    def _without_defaults(self, write: SerializerFunctionWrapHandler) -> dict[str, Any]:
        given = self.given()
        return {key: value for key, value in write(self).items() if key in given}

    def given(self) -> dict[str, Any]:
        """The fields that differ from their defaults."""
        fields = type(self).model_fields
        return {key: value for key, value in self if value != fields[key].default}

    @classmethod
    @cache
    def parts(cls) -> dict[str, Part]:
        """The fields that were declared with `part`, by key."""
        return {
            key: replace(each, key=key)
            for key, declared in cls.model_fields.items()
            for each in declared.metadata
            if isinstance(each, Part)
        }
