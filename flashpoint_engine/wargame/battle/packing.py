"""A save's data as one short string, for links, the browser's storage and very large files.

Packing loses nothing, and knows no rules: each save still holds all its own rules and profiles.
"""

import base64
import json
import zlib
from functools import cache
from importlib.resources import files
from typing import Any

from flashpoint_engine.core.files.reading import parse_json

from ...core.errors import InvalidInputError

LONGEST_PACKED = 1_500_000
"""Characters. It leaves room for a label within the limit on files."""
LARGEST_SAVE = 16_000_000
"""Bytes of JSON, once unpacked."""
_STAMP = ("player", "turn", "round")
_UNITS = 10_000
"""To the inch. Steering rounds each point to this."""

Row = dict[str, Any]


@cache
def _primer() -> bytes:
    """Text that most saves repeat, which zlib then need not write.

    Never edit it, even when the rules change: zlib refuses a save that was packed with other text.
    """
    return (files(__package__) / "primer-1.txt").read_bytes().strip()


class _Trail:
    """Writes each point as a step from where its model last was, as a squad's steps are alike."""

    def __init__(self) -> None:
        self.last: dict[int, list[int]] = {}
        self.model = 0

    def _of(self, model: int) -> list[int]:
        neighbour, self.model = self.last.get(self.model, [0, 0]), model
        return self.last.setdefault(model, list(neighbour))

    def shortened(self, path: Row) -> list[Any]:
        row = [path["model"] - self.model, path.get("facing")]
        at = self._of(path["model"])
        for point in path.get("points", ()):
            for axis, inches in enumerate(point):
                if (units := round(inches * _UNITS)) / _UNITS == inches:
                    row.append(units - at[axis])
                    at[axis] = units
                else:
                    row.append(inches)
        return row

    def restored(self, row: list[Any]) -> Row:
        skip, facing, *steps = row
        at, numbers = self._of(self.model + skip), []
        for place, step in enumerate(steps):
            if isinstance(step, int):
                at[place % 2] += step
            numbers.append(at[place % 2] / _UNITS if isinstance(step, int) else step)
        path: Row = {"model": self.model}
        if numbers:
            path["points"] = [numbers[place : place + 2] for place in range(0, len(numbers), 2)]
        return path if facing is None else path | {"facing": facing}


def _shortened(commands: list[Row]) -> list[Row]:
    trail, rows = _Trail(), []
    for before, command in zip([{}, *commands], commands, strict=False):
        row = {k: v for k, v in command.items() if k not in _STAMP or v != before.get(k)}
        if "paths" in row:
            row["steps"] = list(map(trail.shortened, row.pop("paths")))
        if "faces" in row:
            row["dice"] = "".join(chr(ord("0") + face) for face in row.pop("faces"))
        rows.append(row)
    return rows


def _restored(rows: list[Row]) -> list[Row]:
    """Commands that were never shortened, as in version 1, pass through as they are."""
    trail, stamp, commands = _Trail(), dict[str, Any](), []
    for row in rows:
        stamp |= {key: row[key] for key in _STAMP if key in row}
        command = stamp | row
        if "steps" in row:
            command["paths"] = list(map(trail.restored, command.pop("steps")))
        if "dice" in row:
            command["faces"] = [ord(face) - ord("0") for face in command.pop("dice")]
        commands.append(command)
    return commands


def pack(save: dict[str, Any]) -> str:
    """It refuses whatever `unpack` would, so that nothing is written that cannot be opened."""
    short = save | {"commands": _shortened(save["commands"])}
    raw = json.dumps(short, ensure_ascii=False, separators=(",", ":")).encode()
    packer = zlib.compressobj(9, zdict=_primer())
    text = base64.b64encode(packer.compress(raw) + packer.flush()).decode()
    if len(raw) > LARGEST_SAVE or len(text) > LONGEST_PACKED:
        raise InvalidInputError("the battle has grown too large to save")
    return text


def unpack(text: str) -> dict[str, Any]:
    unpacker = zlib.decompressobj(zdict=_primer())
    try:
        raw = unpacker.decompress(base64.b64decode(text), LARGEST_SAVE)
        if unpacker.eof:
            save: dict[str, Any] = parse_json(raw.decode())
            return save | {"commands": _restored(save["commands"])}
    except (zlib.error, ValueError, LookupError, TypeError, OverflowError):
        pass
    raise InvalidInputError("its save is damaged")
