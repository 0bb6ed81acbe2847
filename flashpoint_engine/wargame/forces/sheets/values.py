"""One cell, as somebody typed it, read as one field."""

import re
import unicodedata
from collections.abc import Mapping
from datetime import date, time, timedelta
from difflib import get_close_matches
from functools import cache
from typing import Annotated, Any, get_args

from pydantic import TypeAdapter, ValidationError

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.files.cells import BrokenCell
from flashpoint_engine.core.model import field_takes, quote

from ..profiles import LONGEST_NAME, MOST_TRAITS
from ..roster import MOST_CARRIED, UnitKind
from .columns import UNITS, WEAPONS, Table, plain_word

TRAITS = ("traits", "faction_traits")
LISTS = ("weapons", "upgrades", *TRAITS)
SEPARATORS = re.compile(r"[,;+|/]")
_TEXT = ("name", "faction", "leader", "flavour", "kind", "type")
_DISTANCES = ("speed", "effective_range", "max_range", "hull_length", "hull_width")
_NOTHING = ("", "-", "--", "–", "—", "n/a", "none")
_FLAGS = dict.fromkeys(("yes", "y", "true", "1", "1.0", "x", "✓", "✔"), True) | dict.fromkeys(
    ("no", "n", "false", "0", "0.0"), False
)
KEYWORDS: Mapping[Table, Mapping[str, tuple[str, object]]] = {
    UNITS: {kind: ("kind", kind) for kind in get_args(UnitKind)}
    | {"infantry": ("kind", "squad"), "squadleader": ("kind", "leader")},
    WEAPONS: {word: ("type", word) for word in ("mobile", "heavy", "pistol")}
    | dict.fromkeys(("closecombat", "melee"), ("type", "close_combat"))
    | {trait: (trait, True) for trait in ("grenade", "indirect")},
}
"""The field and the value that each word of a Kind or a Type gives."""
_BETWEEN = re.compile(rf"({SEPARATORS.pattern}|&| and )", re.IGNORECASE)
_COUNT_FIRST = re.compile(r"(?P<count>[1-9]\d?)(?: ?[x×*] |[x×*]| )(?P<name>.+)", re.IGNORECASE)
_COUNT_LAST = re.compile(
    r"(?P<name>.+?) ?(?:\([x×]?| x ?|× ?)(?P<count>[1-9]\d?)\)?", re.IGNORECASE
)
_INCHES = re.compile(r"""(["”“]|′′|''|’’|in\.?|inch|inches)$""")
_POINTS = re.compile(r"(pts?\.?|points?)$")
_LONGEST_CELL = 2_000


def tidy(value: object) -> str:
    """Text on one line, with nothing invisible round it."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", "" if value is None else str(value))
    text = re.sub("[\u200b\u2060\ufeff\ud800-\udfff\ufffe\uffff]", "", text)
    return " ".join(unicodedata.normalize("NFC", text).split())


def is_blank(field: str, value: object, weapons: Mapping[str, str]) -> bool:
    """Whether a cell is empty, or holds a dash in place of a value."""
    if value is not None and not isinstance(value, str):
        return False
    text = tidy(value)
    if field in LISTS and text.casefold() in weapons:
        return False
    return not text or (field not in ("name", "faction", "flavour") and text.lower() in _NOTHING)


def read_value(table: Table, field: str, value: object, weapons: Mapping[str, str]) -> object:
    """The field's value. `weapons` has the known weapons' names, by their casefolded form."""
    check_cell(value)
    if field in TRAITS:
        return _traits(value)
    if field in LISTS:
        return _weapons(value, weapons)
    if not isinstance(value, str | int | float):
        raise InvalidInputError(f"must be a single value, not {quote(value)}")
    annotation = table.model.model_fields[field].annotation
    if field in _TEXT:
        read: object = tidy(value)
    elif annotation is bool:
        if (read := _FLAGS.get(tidy(value).lower())) is None:
            raise InvalidInputError(f"must be yes or no, not {quote(value)}")
    else:
        read = _number(table, field, value)
    if not _allows(table, field, read):
        raise InvalidInputError(f"must be {field_takes(table.model, field)}, not {quote(value)}")
    return _adapter(table, field).validate_python(read)


def check_cell(value: object) -> None:
    """Refuse what no field takes."""
    if isinstance(value, date | time | timedelta):
        raise InvalidInputError("this has been turned into a date; type it again as text")
    if isinstance(value, BrokenCell):
        if value.is_formula:
            raise InvalidInputError(
                f"the formula {quote(value)} has no saved result; type the value"
            )
        raise InvalidInputError(
            f"{value} is a spreadsheet's error; mend the formula or type the value"
        )
    if _too_long(value):
        raise InvalidInputError(f"a cell holds at most {_LONGEST_CELL:,} characters")


def _too_long(value: object) -> bool:
    try:
        return len(str(value)) > _LONGEST_CELL
    except (ValueError, RecursionError):
        return True


@cache
def _adapter(table: Table, field: str) -> TypeAdapter[Any]:
    info = table.model.model_fields[field]
    bounded: Any = Annotated[info.annotation, *info.metadata, None]
    return TypeAdapter(bounded)


def _allows(table: Table, field: str, value: object) -> bool:
    try:
        _adapter(table, field).validate_python(value)
    except ValidationError:
        return False
    return True


def keywords_in(table: Table, label: object) -> tuple[list[tuple[str, object]], str]:
    """What a label such as "Heavy, indirect" says, by field, and the words that say nothing."""
    known, text = KEYWORDS[table], tidy(label)[:_LONGEST_CELL]
    words, said, unknown = re.findall(r"[^\W_]+", text), [], []
    while words:
        size = 2 if plain_word("".join(words[:2])).removesuffix("s") in known else 1
        word = plain_word("".join(words[:size])).removesuffix("s")
        if word in known:
            said.append(known[word])
        elif word not in ("weapon", "unit"):
            unknown.append(words[0])
        del words[:size]
    return list(dict.fromkeys(said)), " ".join(unknown) if said else text


def _number(table: Table, field: str, value: str | float) -> float | None:
    if not isinstance(value, str):
        return value
    text = unicodedata.normalize("NFKC", tidy(value)).lower().removeprefix("'")
    if field in _DISTANCES:
        text = _INCHES.sub("", text)
    elif field.endswith("points") and field != "hit_points":
        text = _POINTS.sub("", text)
    text = text.strip().removeprefix("+")
    if re.fullmatch(r"[1-9]\d{0,2}[ '’]\d{3}", text):
        text = re.sub(r"\D", "", text)
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", text):
        large, small = re.sub(r"\D", "", text), float(text.replace(",", "."))
        if not _allows(table, field, small):
            text = large
        elif _allows(table, field, int(large)):
            other = int(small) if small.is_integer() else f"{small:.4f}"
            raise InvalidInputError(f"{quote(value)} is ambiguous; write {large} or {other}")
    if not re.fullmatch(r"(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d{1,3})?", text):
        return None
    return float(text.replace(",", "."))


def _traits(value: object) -> tuple[str, ...]:
    """Names in a list or on lines of their own, or else between commas or semicolons."""
    if isinstance(value, list):
        parts = value
    elif "\n" in (text := str(value)):
        parts = text.splitlines()
    else:
        # A comma in brackets is part of a name: "Aura (3, friendly)".
        parts = re.split(r"[,;|](?![^()]*\))", text)
    names = {name.casefold(): name for name in map(tidy, parts) if name.lower() not in _NOTHING}
    if len(names) > MOST_TRAITS:
        raise InvalidInputError(f"names more than the limit of {MOST_TRAITS} traits")
    return tuple(_trait_name(name) for name in names.values())


def _trait_name(text: str) -> str:
    """Sheets often spell a rule out after its name, which must not cost the whole import."""
    if len(text) > LONGEST_NAME:
        text = text.partition(": ")[0]
    return text if len(text) <= LONGEST_NAME else text[: LONGEST_NAME - 1].rstrip() + "…"


def _weapons(value: object, known: Mapping[str, str]) -> tuple[str, ...]:
    names: list[str] = []
    for line in value if isinstance(value, list) else str(value).splitlines():
        # The separators are kept, as a known name may have some in it.
        parts = _BETWEEN.split(tidy(line))
        while parts and len(names) <= MOST_CARRIED:
            ends = reversed(range(1, min(len(parts), LONGEST_NAME) + 1, 2))
            end = next(
                (n for n in ends if _counted("".join(parts[:n]), known)[1].casefold() in known), 1
            )
            count, name = _counted("".join(parts[:end]), known)
            names += [known_name(name, known, "weapon")] * count if name else []
            del parts[: end + 1]
            while parts and not parts[0].strip():
                del parts[:2]
    if len(names) > MOST_CARRIED:
        raise InvalidInputError(f"names more than the limit of {MOST_CARRIED} weapons")
    return tuple(names)


def _counted(text: str, known: Mapping[str, str]) -> tuple[int, str]:
    """How many of which weapon, from such as "2x Rifle", "2 Rifles" or "Rifle (x2)"."""
    text = text.strip()
    found = _COUNT_FIRST.fullmatch(text) or _COUNT_LAST.fullmatch(text)
    if not found or text.casefold() in known:
        return 1, text
    name = found["name"]
    plural = name.casefold() not in known and name.casefold().removesuffix("s") in known
    return int(found["count"]), name[:-1] if plural else name


def known_name(name: str, known: Mapping[str, str], noun: str) -> str:
    """A row's name as its own table spells it."""
    if name.casefold() not in known:
        near = get_close_matches(name[:80].casefold(), known, n=1)
        hint = f"did you mean {known[near[0]]!r}?" if near else f"add that {noun} first"
        raise InvalidInputError(f"no {noun} is named {quote(name)}; {hint}")
    return known[name.casefold()]
