"""Reading files as people save them."""

import codecs
import json
import tomllib
from pathlib import Path
from typing import Any

from .errors import InvalidInputError
from .model import quote

LARGEST_FILE = 2_000_000
"""Bytes."""


def read_bytes(path: str | Path) -> bytes:
    try:
        with Path(path).open("rb") as file:
            return within_limit(file.read(LARGEST_FILE + 1))
    except OSError as error:
        raise InvalidInputError(f"cannot be read: {error.strerror}") from None


def within_limit(data: bytes) -> bytes:
    if len(data) > LARGEST_FILE:
        raise InvalidInputError(f"the file is larger than the limit of {LARGEST_FILE / 1e6:g} MB")
    return data


def decode(data: bytes) -> str:
    """UTF-8 or UTF-16 with or without a byte-order mark, or else Windows-1252; any line ends."""
    within_limit(data)
    try:
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            text = data.decode("utf-16")
        elif b"\0" in data[:2]:
            text = data.decode("utf-16-be" if data[0] == 0 else "utf-16-le")
        else:
            text = data.decode("utf-8")
    except UnicodeDecodeError:
        text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
    if "\0" in text:
        raise InvalidInputError("this is not a text file")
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
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            # Text that was copied from a web page or a message has no-break spaces in it.
            return tomllib.loads(text.replace("\xa0", " "))
    except (ValueError, RecursionError) as error:
        raise InvalidInputError(f"not valid TOML: {_cause(error)}") from None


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
