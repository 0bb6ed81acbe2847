"""The label on stored JSON, which says what it holds and in which version of the format."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from .errors import InvalidInputError
from .model import quote


@dataclass(frozen=True)
class Format:
    holds: str
    """Such as "characters"."""
    version: int

    def labelled(self, data: Mapping[str, Any]) -> dict[str, Any]:
        return {"flashpoint": self.holds, "version": self.version, **data}

    def opened(self, data: object) -> dict[str, Any]:
        """The data without its label. A second version must add its migration at the caller."""
        if not isinstance(data, Mapping) or "flashpoint" not in data:
            raise InvalidInputError(f"this is not a file of Flashpoint {self.holds}")
        contents = dict(data)
        holds, version = contents.pop("flashpoint"), contents.pop("version", None)
        if holds != self.holds:
            raise InvalidInputError(f"this file holds {quote(holds)}, not {self.holds}")
        if type(version) is not int or version < 1:
            raise InvalidInputError("the file's version is missing or damaged")
        if version > self.version:
            raise InvalidInputError("this file is from a newer version of the book")
        return contents
