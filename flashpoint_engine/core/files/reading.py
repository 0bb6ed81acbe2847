"""Reading files as people save them."""

import json
import math
import tomllib
from pathlib import Path
from typing import Any

from ..errors import InvalidInputError
from ..model import quote

LARGEST_FILE = 2_000_000
"""Bytes."""


def read_bytes(path: str | Path, largest: int = LARGEST_FILE) -> bytes:
    try:
        with Path(path).open("rb") as file:
            return within_limit(file.read(largest + 1), largest)
    except OSError as error:
        raise InvalidInputError(f"cannot be read: {error.strerror}") from None


def within_limit(data: bytes, largest: int = LARGEST_FILE) -> bytes:
    if len(data) > largest:
        raise InvalidInputError(f"the file is larger than the limit of {largest / 1e6:g} MB")
    return data


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark, and any line ends."""
    from charset_normalizer import from_bytes

    # Only UTF-16 has zero bytes. Odd text is still text, so none is dropped for looking untidy.
    found = from_bytes(
        within_limit(data),
        cp_isolation=[
            "utf_16",
            *(("utf_16_le", "utf_16_be") if 0 in data else ("utf_8", "cp1252")),
        ],
        threshold=math.inf,
        preemptive_behaviour=False,
    )
    # Valid UTF-8 is never an accident, however the library ranks it.
    best = min(
        found, key=lambda reading: "utf_8" not in reading.could_be_from_charset, default=None
    )
    if best is None or "\0" in (text := str(best)):
        raise InvalidInputError("this is not a text file; save it as UTF-8")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")


def parse_json(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except InvalidInputError:
        raise
    except (ValueError, RecursionError) as error:
        raise InvalidInputError(f"not valid JSON: {_cause(error)}") from None


def parse_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        # Text that was copied from a web page has them, and they cannot be seen.
        hint = "; it has no-break spaces, which TOML allows only in quotes" * ("\xa0" in text)
        raise InvalidInputError(f"not valid TOML: {_cause(error)}{hint}") from None


def _cause(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        if not error.doc.strip():
            return "it is empty"
        found = error.doc[error.pos :].partition("\n")[0]
        place = f"line {error.lineno}, column {error.colno}"
        return f"{error.msg}: {place}, where it {f'has {quote(found)}' if found else 'ends'}"
    if isinstance(error, tomllib.TOMLDecodeError):
        return str(error)
    return (
        "it is nested too deeply" if isinstance(error, RecursionError) else "a number is too long"
    )


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise InvalidInputError(f"the key {quote(key)} is given twice")
        table[key] = value
    return table
