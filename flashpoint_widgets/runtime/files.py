"""Files on their way to and from the browser."""

import base64
import binascii
import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.files.reading import decode, parse_json, within_limit


@dataclass(frozen=True)
class File:
    name: str
    content: bytes

    @classmethod
    def uploaded(cls, arguments: Mapping[str, Any]) -> Self:
        """From the arguments that `ui.upload` gives its action."""
        try:
            content = base64.b64decode(str(arguments["content"]), validate=True)
            return cls(str(arguments["name"])[:120], within_limit(content))
        except (KeyError, binascii.Error):
            raise InvalidInputError("the file did not arrive whole") from None

    @classmethod
    def of_json(cls, name: str, data: object) -> Self:
        return cls(name, json.dumps(data, indent=1, ensure_ascii=False).encode())

    def json(self) -> Any:
        return parse_json(decode(self.content))

    def to_json(self) -> dict[str, str]:
        return {"name": self.name, "content": base64.b64encode(self.content).decode()}
