"""Share links. All that they hold is in the fragment, which no server sees."""

import base64
import json
import os
import re
import zlib
from dataclasses import dataclass
from typing import Any, Self

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.files import LARGEST_FILE, parse_json
from flashpoint_engine.house_rules import HouseRules
from flashpoint_engine.wargame.own_units import stored_units, with_samples
from flashpoint_engine.wargame.roster import Roster

from .edition import Edition

VERSION = 1
PUBLIC_URL = "FLASHPOINT_PUBLIC_URL"
"""The environment variable through which `--public-url` reaches each kernel."""
_FRAGMENT = re.compile(r"fp=(\d{1,6})\.([\w-]+)\.([\w-]*)", re.ASCII)
_DAMAGED = "this link is cut off or damaged; ask for it to be sent again"


@dataclass(frozen=True)
class Link:
    chapter: str
    edition: Edition
    widget: str = ""
    """Its folder. A link without one carries only rules and units."""
    title: str = ""
    saved: Any = None

    def fragment(self) -> str:
        inputs = json.dumps(self.saved, ensure_ascii=False).casefold()
        units = stored_units(
            self.edition.roster,
            lambda name: (
                not self.widget or json.dumps(name.casefold(), ensure_ascii=False) in inputs
            ),
        )
        data = {
            "house": self.edition.house.to_json(),
            "units": units,
            "widget": self.widget,
            "title": self.title,
            "saved": self.saved,
        }
        packed = zlib.compress(json.dumps(data, separators=(",", ":")).encode(), 9)
        return (
            f"fp={VERSION}.{self.chapter}.{base64.urlsafe_b64encode(packed).decode().rstrip('=')}"
        )

    def to_json(self) -> dict[str, str]:
        """With no public address, the browser puts its own in front."""
        base = os.environ.get(PUBLIC_URL) or f"{self.chapter}.ipynb"
        return {"base": base, "fragment": self.fragment()}

    @classmethod
    def read(cls, text: str) -> Self:
        """From a whole link, whatever its host, or from its fragment alone."""
        found = _FRAGMENT.search("".join(text.split()))
        if not found:
            raise InvalidInputError(_DAMAGED)
        if int(found[1]) > VERSION:
            raise InvalidInputError("this link is from a newer version of the book")
        data = _unpacked(found[3])
        try:
            edition = Edition(
                HouseRules.read(data["house"]), with_samples(Roster.read(data["units"]))
            )
            return cls(found[2], edition, str(data["widget"]), str(data["title"]), data["saved"])
        except (KeyError, TypeError):
            raise InvalidInputError(_DAMAGED) from None


def _unpacked(payload: str) -> Any:
    unpacker = zlib.decompressobj()
    try:
        raw = unpacker.decompress(base64.urlsafe_b64decode(payload + "=="), LARGEST_FILE)
        if unpacker.eof:
            return parse_json(raw.decode())
    except (zlib.error, ValueError):
        pass
    raise InvalidInputError(_DAMAGED)
