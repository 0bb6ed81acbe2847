"""Share links. All that they hold is in the fragment, which no server sees."""

import base64
import json
import os
import re
import zlib
from dataclasses import dataclass, replace
from typing import Any, Self
from urllib.parse import unquote

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.files.formats import Format
from flashpoint_engine.core.files.reading import LARGEST_FILE, parse_json
from flashpoint_engine.edition import Edition
from flashpoint_engine.wargame.forces.own_units import stored_units
from flashpoint_engine.wargame.forces.roster import Roster

from ..ui.launch import link_from

FORMAT = Format("links", 1, called="this link")
LONGEST_IN_CHAT = 2000
"""Characters in a message, in the chat apps that allow fewest."""
PUBLIC_URL = "FLASHPOINT_PUBLIC_URL"
"""The environment variable through which `--public-url` reaches each kernel."""
_FRAGMENT = re.compile(r"fp=(\d{1,6})\.([\w-]+)\.([\w-]*)", re.ASCII)
_DAMAGED = "this link is cut off or damaged; ask for it to be sent again"


@dataclass(frozen=True)
class Link:
    chapter: str
    edition: Edition
    widget: str = ""
    """Its id. A link without one carries only rules and units."""
    title: str = ""
    saved: Any = None
    download: str = ""
    """The widget's download, to offer if the link is too long to send. It is not in the link."""

    def fragment(self) -> str:
        inputs = json.dumps(self.saved, ensure_ascii=False).casefold()
        house = self.edition.without_units()
        if self.widget:
            # A widget's inputs hold any scenario that it needs.
            house = replace(house, scenarios=house.book.scenarios)
        units = stored_units(
            self.edition.roster,
            lambda name: (
                not self.widget or json.dumps(name.casefold(), ensure_ascii=False) in inputs
            ),
            house.roster,
        )
        data = {
            "house": house.to_json(),
            "units": units,
            "widget": self.widget,
            "title": self.title,
            "saved": self.saved,
        }
        raw = json.dumps(data, separators=(",", ":")).encode()
        if len(raw) > LARGEST_FILE:
            raise InvalidInputError("this is too much for a link; download it, and send the file")
        packed = base64.urlsafe_b64encode(zlib.compress(raw, 9)).decode().rstrip("=")
        return f"fp={FORMAT.version}.{self.chapter}.{packed}"

    def to_json(self) -> dict[str, Any]:
        """With no public address, the browser puts its own in front."""
        base = os.environ.get(PUBLIC_URL) or f"{self.chapter}.ipynb"
        offer = {"longest": LONGEST_IN_CHAT, "download": self.download}
        fragment = self.fragment()
        return {"address": link_from(base, self.chapter, fragment), "fragment": fragment, **offer}

    @classmethod
    def read(cls, text: str, book: Edition | None = None) -> Self:
        """From a whole link, whatever its host, or from its fragment alone, on any `book`."""
        found = _FRAGMENT.search(unquote("".join(text.split())))
        if not found:
            raise InvalidInputError(_DAMAGED)
        FORMAT.checked(int(found[1]))
        data = _unpacked(found[3])
        try:
            edition = Edition.read(data["house"], book).with_units(Roster.read(data["units"]))
            return cls(found[2], edition, str(data["widget"]), str(data["title"]), data["saved"])
        except (KeyError, TypeError):
            raise InvalidInputError(_DAMAGED) from None


def _unpacked(payload: str) -> Any:
    unpacker = zlib.decompressobj()
    try:
        # Words that follow a pasted link run on into it, at any length. zlib stops before them.
        padded = payload + "A" * (-len(payload) % 4)
        raw = unpacker.decompress(base64.urlsafe_b64decode(padded), LARGEST_FILE)
        if unpacker.eof:
            return parse_json(raw.decode())
    except (zlib.error, ValueError):
        pass
    raise InvalidInputError(_DAMAGED)
