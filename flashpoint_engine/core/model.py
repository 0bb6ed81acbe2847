"""The base of everything that is read from outside, and its errors in plain words."""

from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from .errors import InvalidInputError

Schema = dict[str, Any]
_MOST_PROBLEMS = 3
_LONGEST_QUOTE = 40


def _not_a_flag(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("must be a number, not true or false")
    return value


Whole = Annotated[int, BeforeValidator(_not_a_flag)]
Number = Annotated[float, BeforeValidator(_not_a_flag)]


class Model(BaseModel):
    """Immutable and hashable data that refuses unknown keys, NaN and infinity."""

    # Deferred, so that a page builds only the validators that it uses.
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    @classmethod
    def read(cls, data: object) -> Self:
        """Validate `data`, or raise InvalidInputError naming the field and what it allows."""
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            found = error.errors()
            # Pydantic leaves a bad item out of its list, and then calls the list too short.
            within = {p["loc"][:depth] for p in found for depth in range(len(p["loc"]))}
            causes = (p for p in found if p["type"] != "too_short" or p["loc"] not in within)
            problems = [_describe(problem, _schema(cls)) for problem in causes]
            raise InvalidInputError("; ".join(problems[:_MOST_PROBLEMS])) from None

    def but(self, **changes: object) -> Self:
        """A validated copy with some fields changed."""
        return self.read({**dict(self), **changes})


def quote(value: object) -> str:
    """A user's value, short enough for a message."""
    try:
        text = repr(value)
    except (ValueError, RecursionError):
        return "a value too large to show"
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…"


def suggest(word: str, known: Iterable[str]) -> str:
    """The nearest known word as a question, or else all of them."""
    words = list(known)
    nearest = get_close_matches(word[:_LONGEST_QUOTE].lower(), words, n=1)
    allowed = f"allowed: {', '.join(words)}"
    return f"did you mean {nearest[0]!r}? ({allowed})" if nearest else allowed


def field_takes(model: type[Model], field: str) -> str:
    """What a field takes, such as "a whole number from 0 up to 100"."""
    return _allowed(_find(_schema(model), (field,)))


@cache
def _schema(model: type[Model]) -> Schema:
    return model.model_json_schema()


def _describe(problem: ErrorDetails, root: Schema) -> str:
    path, kind = problem["loc"], problem["type"]
    field = ".".join(str(p + 1 if isinstance(p, int) else p[:_LONGEST_QUOTE]) for p in path)
    allowed = _allowed(_find(root, path))
    if kind == "extra_forbidden":
        known = _find(root, path[:-1]).get("properties", ())
        reason = f"unknown key; {suggest(str(path[-1]), known)}" if known else "unknown key"
    elif kind == "value_error":
        reason = problem["msg"].removeprefix("Value error, ")
    elif kind == "missing":
        reason = f"is missing; give {allowed}" if allowed else "is missing"
    elif allowed:
        reason = f"must be {allowed}, not {quote(problem['input'])}"
    else:
        reason = problem["msg"]
    return f"{field}: {reason}" if field else reason


def _find(root: Schema, path: tuple[int | str, ...]) -> Schema:
    node = _resolve(root, root)
    for part in path:
        if isinstance(part, str):
            child = node.get("properties", {}).get(part, {})
        else:
            fixed = node.get("prefixItems", ())
            child = fixed[part] if part < len(fixed) else node.get("items", {})
        node = _resolve(root, child)
    return node


def _resolve(root: Schema, node: Schema) -> Schema:
    options = [option for option in node.get("anyOf", ()) if option.get("type") != "null"]
    if len(options) == 1:
        node = {**node, **options[0]}
    if "$ref" in node:
        node = {**root["$defs"][node["$ref"].rpartition("/")[2]], **node}
    return node


def _allowed(node: Schema) -> str:
    if "const" in node:
        return quote(node["const"])
    if "enum" in node:
        return "one of " + ", ".join(map(str, node["enum"]))
    match node.get("type"):
        case "integer" | "number" as kind:
            # Pydantic keeps its own names for bounds that follow a validator.
            low, high = node.get("minimum", node.get("ge")), node.get("maximum", node.get("le"))
            above = node.get("exclusiveMinimum", node.get("gt"))
            noun = "a whole number" if kind == "integer" else "a number"
            return noun + (f" above {above}" if above is not None else "") + _span(low, high)
        case "boolean":
            return "true or false"
        case "string":
            span = _span(node.get("minLength"), node.get("maxLength"))
            return f"text of length{span}" if span else "text"
        case "array":
            span = _span(node.get("minItems"), node.get("maxItems"))
            return f"a list of length{span}" if span else "a list"
        case "object" if "properties" in node:
            return "a table with the keys " + ", ".join(node["properties"])
    return ""


def _span(low: float | None, high: float | None) -> str:
    if low is not None and low == high:
        return f" {low}"
    return (f" from {low}" if low is not None else "") + (
        f" up to {high}" if high is not None else ""
    )
