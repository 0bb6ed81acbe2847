"""The braces in a rule's wording, which stand for settings. They are data, and run no code.

    {blast_radius}                           a setting's value, with or without its game's name
    {blast_radius:inches}                    the same, in one of the `STYLES`
    {levels.basic..levels.advanced}          from one number up to just below another
    {orders.charge}                          the numbers of a table's row that are not 0
    {sight? lane: a strip | else: a wedge}   the first phrase whose condition holds, if any

A condition is a value, `<N`, `>N`, `changed` (from the book) or `else`. An aside, which the quick
reference leaves out, goes in [[double square brackets]].
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from ..core.errors import InvalidInputError
from ..core.model import quote, suggest
from ..core.settings import Setting
from ..core.words import counted, figure, listed, signed
from ..games import GAMES
from ..house_rules import value_of
from ..rules import Rules, book_settings

LONGEST = 4000
DEEPEST = 6

_SHARES = {
    "0": "none",
    "1/4": "a quarter",
    "1/3": "a third",
    "1/2": "half",
    "2/3": "two thirds",
    "3/4": "three quarters",
    "1": "all",
}


def _share(share: float) -> str:
    return _SHARES.get(str(Fraction(share).limit_denominator(10_000)), f"{figure(share * 100)}%")


def _wounds(roll: float, rules: Rules) -> str:
    sides = rules.wargame.wound_die
    if roll == 1 or roll > sides:
        return "always wounds" if roll == 1 else "never wounds"
    return f"wounds on a **{sides}**" if roll == sides else f"wounds on **{roll} or higher**"


STYLES: Mapping[str, Callable[[float, Rules], str]] = {
    "signed": lambda value, _: signed(value),
    "unsigned": lambda value, _: figure(abs(value)),
    "inches": lambda value, _: counted(value, "inch", "inches"),
    "points": lambda value, _: counted(value, "point"),
    "share": lambda value, _: _share(value),
    "wounds": _wounds,
}

_OPENING = re.compile(r"\{\s*(\w+(?:\.\w+)*)(?:\.\.([\w.]+)|:\s*(\w+))?\s*([?}])")
_CONDITION = re.compile(r"\s*([<>]?-?[\w.]+):\s*")
_NUMERIC = re.compile(r"([<>]?)(-?[0-9]+(?:\.[0-9]+)?)")
_TEXT = re.compile(r"(?:\\.?|[^{}\\])+", re.DOTALL)
_TEXT_OF_PHRASE = re.compile(r"(?:\\.?|[^{}|\\])+", re.DOTALL)
_ASIDE = re.compile(r"\[\[(.*?)\]\]", re.DOTALL)
# What a phrase leaves behind when no condition holds.
_SPARE_SPACE = re.compile(r"(?<=\S) +(?=[ ,.;\n]|$)")


@dataclass(frozen=True)
class Filled:
    text: str
    settings: frozenset[str]
    """The dotted keys that were read. No other setting can change the text."""


def fill(wording: str, rules: Rules, *, asides: bool = True) -> Filled:
    """`wording` under `rules`. A mistake is refused even in a phrase that these rules pass over."""
    read: set[str] = set()
    text = _ASIDE.sub(r"\1" if asides else "", "".join(_words(_parse(wording), rules, read)))
    return Filled(_SPARE_SPACE.sub("", text).strip(), frozenset(read))


@dataclass(frozen=True)
class _Placeholder:
    settings: tuple[Setting, ...]
    """One, or all those of a table."""
    below: Setting | None = None
    style: str | None = None
    phrases: tuple[tuple[str, "_Parts"], ...] = ()


_Parts = tuple[str | _Placeholder, ...]


@lru_cache(maxsize=1024)
def _parse(wording: str) -> _Parts:
    if len(wording) > LONGEST:
        raise InvalidInputError(f"the wording is longer than {LONGEST} characters")
    parts, end = _parts(wording, 0, 0)
    if end < len(wording):
        raise InvalidInputError(f"no brace opens the one in {quote(wording[: end + 1][-30:])}")
    return parts


def _parts(wording: str, at: int, depth: int) -> tuple[_Parts, int]:
    """Read to the end of the wording or of a phrase, and say where that is."""
    parts: list[str | _Placeholder] = []
    while True:
        if text := (_TEXT_OF_PHRASE if depth else _TEXT).match(wording, at):
            at = text.end()
            parts.append(text[0].rstrip() if wording.startswith(("|", "}"), at) else text[0])
        if not wording.startswith("{", at):
            return tuple(parts), at
        placeholder, at = _placeholder(wording, at, depth)
        parts.append(placeholder)


def _placeholder(wording: str, at: int, depth: int) -> tuple[_Placeholder, int]:
    where = quote(wording[at : at + 30])
    opening = _OPENING.match(wording, at)
    if not opening:
        raise InvalidInputError(f"{where}: put a setting in braces, such as {{blast_radius}}")
    name, upper, style, mark = opening.groups()
    settings, at = _named(name), opening.end()
    below = _named(upper) if upper else ()
    if style and style not in STYLES:
        raise InvalidInputError(f"{quote(style)}: no such style; {suggest(style, STYLES)}")
    if below and len(settings + below) > 2:
        raise InvalidInputError(f"{where}: a range runs between two numbers")
    if (style or below) and (
        mark == "?" or not _numbers(settings) or not _numbers(below or settings)
    ):
        raise InvalidInputError(f"{where}: only a number can have a style or a range")
    if mark == "}":
        return _Placeholder(settings, below[0] if below else None, style), at
    if depth == DEEPEST:
        raise InvalidInputError(f"{where}: braces may be only {DEEPEST} deep")
    phrases = []
    while mark != "}":
        condition = _CONDITION.match(wording, at)
        if not condition:
            raise InvalidInputError(f"{where}: start each phrase with a condition and a colon")
        _check_condition(condition[1], name, settings)
        phrase, at = _parts(wording, condition.end(), depth + 1)
        if at == len(wording):
            raise InvalidInputError(f"{where}: the brace is never closed")
        phrases.append((condition[1], phrase))
        mark, at = wording[at], at + 1
    return _Placeholder(settings, phrases=tuple(phrases)), at


def _named(name: str) -> tuple[Setting, ...]:
    starts = (f"{name}.", *(f"{game}.{name}." for game in GAMES))
    found = tuple(s for key, s in book_settings().items() if f"{key}.".startswith(starts))
    if not found:
        known = [key.partition(".")[2] for key in book_settings()]
        raise InvalidInputError(f"{quote(name)}: no such setting; {suggest(name, known)}")
    return found


def _numbers(settings: tuple[Setting, ...]) -> list[Setting]:
    return [setting for setting in settings if not isinstance(setting.value, bool | str)]


def _check_condition(condition: str, name: str, settings: tuple[Setting, ...]) -> None:
    allowed = ["changed", "else"]
    if len(settings) == 1 and _numbers(settings):
        if _NUMERIC.fullmatch(condition):
            return
        allowed.insert(0, "a number")
    elif len(settings) == 1:
        allowed = [*(settings[0].options or ("yes", "no")), *allowed]
    if condition not in allowed:
        raise InvalidInputError(f"{name}: is never {quote(condition)}; use {listed(allowed, 'or')}")


def _words(parts: _Parts, rules: Rules, read: set[str]) -> Iterator[str]:
    for part in parts:
        if isinstance(part, str):
            yield part
            continue
        read.update(setting.key for setting in (*part.settings, part.below) if setting)
        if part.style == "wounds":
            read.add("wargame.wound_die")
        if part.phrases:
            chosen = (words for when, words in part.phrases if _holds(when, part.settings, rules))
            yield from _words(next(chosen, ()), rules, read)
        elif len(part.settings) > 1:
            yield _row(part, rules)
        else:
            yield _value(part, rules)


def _holds(condition: str, settings: tuple[Setting, ...], rules: Rules) -> bool:
    if condition in ("changed", "else"):
        return condition == "else" or any(value_of(rules, s.key) != s.value for s in settings)
    value = value_of(rules, settings[0].key)
    if isinstance(value, bool | str):
        return condition == {True: "yes", False: "no"}.get(value, value)  # type: ignore[arg-type]
    number = float(condition.lstrip("<>"))
    return {"<": value < number, ">": value > number}.get(condition[0], value == number)


def _value(part: _Placeholder, rules: Rules) -> str:
    value = value_of(rules, part.settings[0].key)
    if part.below:
        low, high = float(value), float(value_of(rules, part.below.key)) - 1
        if high <= low:
            return figure(low) if high == low else "none"
        return f"{figure(low)} {'or' if high == low + 1 else 'to'} {figure(high)}"
    if part.style and not isinstance(value, str):
        return STYLES[part.style](value, rules)
    return part.settings[0].words(value)


def _row(part: _Placeholder, rules: Rules) -> str:
    """Either "deal 2 and take 1" or, with a style, "+1 Attack and −1 Defence"."""
    numbers = ((s.titles[-1], float(value_of(rules, s.key))) for s in _numbers(part.settings))
    words = (
        f"{STYLES[part.style](value, rules)} {title}" if part.style else f"{title} {figure(value)}"
        for title, value in numbers
        if value
    )
    return listed(words) or "no change"
