"""The base of everything that is read from outside, and its errors in plain words.

A refusal has two wordings. `str` names a field by its key, which is what a program or the writer of
a file needs. `on_screen` names it as the reader sees it.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from .errors import FlashpointError, InvalidInputError, LocatedError, WrittenError, as_written
from .schemas import Path, Schema, allowed, child, find, keywords, schema_of

_MOST_PROBLEMS = 3
_LONGEST_QUOTE = 40
_LEADING_KEY = re.compile(r"([a-z_]+(?:\.\w+)*): (.*)", re.ASCII | re.DOTALL)
_QUOTE_OR_KEY = re.compile(r"(?<!\w)'[^']*'|\b[a-z]+(?:_[a-z]+)+\b")


def _not_a_flag(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("must be a number, not true or false")
    return value


Whole = Annotated[int, BeforeValidator(_not_a_flag)]
Number = Annotated[float, BeforeValidator(_not_a_flag)]


class Model(BaseModel):
    """Immutable and hashable data that refuses unknown keys, NaN and infinity.

    Give a field a `title` where the screen does not call it by its name.
    """

    # Deferred, so that a page builds only the validators that it uses.
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    @classmethod
    def read(cls, data: object) -> Self:
        """Validate `data`, or raise InvalidInputError naming the field and what it allows."""
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            problems = _problems(schema_of(cls), error.errors())
            raise _FieldsError("; ".join(map(_keyed, problems)), cls, problems) from None

    @classmethod
    def read_written(cls, data: object) -> Self:
        """As `read`, for what a person wrote: keys and keywords may be in any letter case."""
        root = schema_of(cls)
        with as_written():
            return cls.read(_respelt(root, find(root, ()), data))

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
    every = f"allowed: {', '.join(words)}"
    return f"did you mean {nearest[0]!r}? ({every})" if nearest else every


def field_takes(model: type[Model], field: str) -> str:
    """What a field takes, such as "a whole number from 0 up to 100"."""
    return allowed(find(schema_of(model), (field,)))


def spelt(word: Any, known: Iterable[str]) -> Any:
    """The known word that differs from this one only in case and spacing, or else this one."""
    if not isinstance(word, str):
        return word
    plain = "_".join(re.findall(r"[^\s_'’-]+", word.lower()))
    plain = plain.replace("defense", "defence").replace("armor", "armour")
    return plain if plain in known else word


def respelt(table: Mapping[str, Any], known: Sequence[str]) -> dict[str, Any]:
    """The table, with each key that is a known word `spelt` as that word."""
    found: dict[str, Any] = {}
    for written, value in table.items():
        if (key := spelt(written, known)) in found:
            raise InvalidInputError(f"{key}: is given twice")
        found[key] = value
    return found


def _respelt(root: Schema, node: Schema, data: object) -> object:
    if isinstance(data, Mapping) and "properties" in node:
        table = respelt(data, [*node["properties"]])
        return {k: _respelt(root, child(root, node, str(k)), v) for k, v in table.items()}
    if isinstance(data, list) and "items" in node:
        item = child(root, node, 0)
        return [_respelt(root, item, each) for each in data]
    return spelt(data, keywords(node)) if isinstance(data, str) else data


@dataclass(frozen=True)
class _Problem:
    path: Path
    reason: str
    kind: str = "value_error"
    """Pydantic's name for it. This one is a reason in a validator's own words."""
    given: object = None


class _FieldsError(InvalidInputError):
    def __init__(
        self, message: str, model: type[Model] = Model, problems: Sequence[_Problem] = ()
    ) -> None:
        super().__init__(message)
        self.model, self.problems = model, problems


def _problems(root: Schema, found: list[ErrorDetails]) -> list[_Problem]:
    # Pydantic leaves a bad item out of its list, and then calls the list too short.
    within = {p["loc"][:depth] for p in found for depth in range(len(p["loc"]))}
    problems: dict[Path, _Problem] = {}
    for each in found:
        if each["type"] != "too_short" or each["loc"] not in within:
            problem = _problem(root, each)
            problems.setdefault(problem.path, problem)
        if len(problems) == _MOST_PROBLEMS:
            break
    return list(problems.values())


def _problem(root: Schema, found: ErrorDetails) -> _Problem:
    path, kind = found["loc"], found["type"]
    if find(root, path[:-1]).get("anyOf"):
        # Pydantic reports each choice of a union apart, under a name of its own.
        path, kind = path[:-1], "union"
    takes = allowed(find(root, path))
    if kind == "extra_forbidden":
        known = find(root, path[:-1]).get("properties", ())
        reason = f"unknown key; {suggest(str(path[-1]), known)}" if known else "unknown key"
    elif kind == "value_error":
        reason = found["msg"].removeprefix("Value error, ")
    elif kind == "missing":
        reason = f"is missing; give {takes}" if takes else "is missing"
    else:
        reason = f"must be {takes}, not {quote(found['input'])}" if takes else found["msg"]
    return _Problem(path, reason, kind, found["input"])


def _keyed(problem: _Problem) -> str:
    key = ".".join(str(p + 1 if isinstance(p, int) else p[:_LONGEST_QUOTE]) for p in problem.path)
    return f"{key}: {problem.reason}" if key else problem.reason


@dataclass(frozen=True)
class Shown:
    """A field as a control shows it."""

    label: str
    low: float | None = None
    high: float | None = None
    options: tuple[str, ...] = ()


def on_screen(
    error: FlashpointError, form: type[Model] = Model, shown: Mapping[str, Shown] | None = None
) -> str:
    """A refusal in the screen's words. `shown` has the controls of `form`, by dotted path from 0.

    What was read `as_written` keeps its keys, as its writer has to find them.
    """
    if isinstance(error, WrittenError):
        return str(error)
    if isinstance(error, LocatedError):
        return f"{error.place}: {on_screen(error.inner, form, shown)}"
    model, problems = form, [_Problem((), str(error))]
    if isinstance(error, _FieldsError):
        model, problems = error.model, list(error.problems)
    controls = shown or {}
    if model is not form:
        # A part of the form was read by itself, so a control is known only by the end of its path.
        ends = Counter(path.rpartition(".")[2] for path in controls)
        controls = {e: c for p, c in controls.items() if ends[e := p.rpartition(".")[2]] == 1}
    return "; ".join(dict.fromkeys(_worded(schema_of(model), p, controls) for p in problems))


def _worded(root: Schema, problem: _Problem, controls: Mapping[str, Shown]) -> str:
    path, reason = problem.path, problem.reason
    if problem.kind == "value_error":
        fields = find(root, path).get("properties", {})
        if keyed := _LEADING_KEY.fullmatch(reason):
            path += tuple(int(p) - 1 if p.isdecimal() else p for p in keyed[1].split("."))
            reason = keyed[2]
        # The keys of the model that refused, which its validator may name.
        titles = {
            key: f"“{n['title']}”" if "title" in n else _words(key) for key, n in fields.items()
        }
        reason = _QUOTE_OR_KEY.sub(lambda found: titles.get(found[0], found[0]), reason)
    control = controls.get(".".join(map(str, path)))
    if problem.kind not in ("value_error", "extra_forbidden"):
        reason = _reason(find(root, path), problem, control or Shown(""))
    label = control.label if control and control.label else _label(root, path)
    return f"{label[0].upper()}{label[1:]}: {reason}" if label else reason


def _reason(node: Schema, problem: _Problem, control: Shown) -> str:
    given = problem.given
    match problem.kind:
        case "missing":
            return "is missing"
        case "string_too_long":
            return f"can have {control.high or node.get('maxLength')} characters at most"
        case "too_long" if "maxItems" in node:
            return f"there can be {node['maxItems']:,} at most"
        case "too_short" if "minItems" in node:
            return f"there must be at least {node['minItems']}"
        case _ if given is None or (isinstance(given, str) and not given.strip()):
            return "cannot be blank"
    if options := control.options or tuple(map(_words, keywords(node))):
        return "must be one of " + ", ".join(f"“{option}”" for option in options)
    if control.low is not None:
        node = {"type": node.get("type"), "minimum": control.low, "maximum": control.high}
    if node.get("type") in ("object", "array") or not allowed(node):
        return "is not understood"
    takes = re.sub(r"(?<= )-(?=\d)", "−", allowed(node))
    if isinstance(given, str):
        return f"must be {takes}, not {quote(given)}"
    if isinstance(given, int | float) and not isinstance(given, bool):
        return f"must be {takes}, not {quote(given).removesuffix('.0').replace('-', '−')}"
    return f"must be {takes}"


def _label(root: Schema, path: Path) -> str:
    """Such as "Character 6, name": the parts that have a title or a number, and the last."""
    parts: list[tuple[str, bool]] = []
    for depth, part in enumerate(path, 1):
        if isinstance(part, int):
            noun = re.sub(r"(?<!s)s$", "", re.sub("ies$", "y", parts.pop()[0])) if parts else "item"
            parts.append((f"{noun} {part + 1}", True))
        else:
            title = find(root, path[:depth]).get("title")
            parts.append((title or _words(part[:_LONGEST_QUOTE]), bool(title)))
    if not any(marked for _, marked in parts):
        return ", ".join(words for words, _ in parts[-2:])
    return ", ".join([*(words for words, marked in parts[:-1] if marked), parts[-1][0]])


def _words(key: str) -> str:
    return key.replace("_", " ")
