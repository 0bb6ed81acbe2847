"""How a rules model declares its numbers, switches and tables, so that tools can list them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import Field
from pydantic_core import PydanticUndefined

from .model import Model

Value = bool | int | float | str


def number(
    title: str, low: float, high: float, *, default: object = PydanticUndefined, rule: str = ""
) -> Any:
    """A bounded number. Inside a table it may leave its default and its rule to the table."""
    extra: dict[str, Any] = {"rule": rule, "low": low, "high": high}
    return Field(default, title=title, ge=low, le=high, json_schema_extra=extra)


def flag(title: str, *, default: object = PydanticUndefined, rule: str = "") -> Any:
    """A yes or no."""
    return Field(default, title=title, json_schema_extra={"rule": rule})


def switch(title: str, options: Mapping[str, str], *, default: str, rule: str) -> Any:
    """A ruling with several fair readings. `options` gives each value a few plain words."""
    extra: dict[str, Any] = {"rule": rule, "options": dict(options)}
    return Field(default, title=title, json_schema_extra=extra)


def table(title: str, *, default: object = PydanticUndefined, rule: str = "") -> Any:
    """A nested model: a table, or one row of it."""
    return Field(default, title=title, json_schema_extra={"rule": rule})


@dataclass(frozen=True)
class Setting:
    """One thing that a house rule can change."""

    key: str
    titles: tuple[str, ...]
    """From the outermost table inward."""
    rule: str
    value: Value
    whole: bool
    low: float | None
    high: float | None
    options: Mapping[str, str]

    @property
    def title(self) -> str:
        first, *rest = self.titles
        return (
            f"{first} ({', '.join(rest)})" if rest and "(" not in first else ", ".join(self.titles)
        )

    def words(self, value: Value) -> str:
        """A value of this setting as a reader would say it."""
        if isinstance(value, bool):
            return "yes" if value else "no"
        return self.options[value] if isinstance(value, str) else f"{value:g}".replace("-", "−")


def settings_of(
    model: Model, prefix: str = "", titles: tuple[str, ...] = (), rule: str = ""
) -> Iterator[Setting]:
    """Every leaf of a rules model, with its dotted key and present value.

    A field that none of this module's functions declared is no setting.
    """
    for name, field in type(model).model_fields.items():
        extra: Any = field.json_schema_extra or {}
        value = getattr(model, name)
        own_titles = (*titles, field.title) if field.title else titles
        own_rule = extra.get("rule") or rule
        if isinstance(value, Model):
            yield from settings_of(value, f"{prefix}{name}.", own_titles, own_rule)
        elif extra:
            yield Setting(
                key=prefix + name,
                titles=own_titles,
                rule=own_rule,
                value=value,
                whole=field.annotation is int,
                low=extra.get("low"),
                high=extra.get("high"),
                options=extra.get("options", {}),
            )
