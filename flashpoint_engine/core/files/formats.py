"""What stored data holds and in which version of its format: one check for every format."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any

from ..errors import InvalidInputError
from ..model import quote

Upgrade = Callable[[dict[str, Any]], dict[str, Any]]


@dataclass(frozen=True)
class Format:
    """Data is labelled `{"flashpoint": holds, "version": version}`, unless other keys are named.

    A format that keeps its version outside the data, as a link does, uses `checked` and `upgraded`.
    """

    holds: str
    """Such as "characters"."""
    version: int
    _: KW_ONLY
    upgrades: tuple[Upgrade, ...] = ()
    """The first turns version 1 into 2, and so on. With none, older data reads as it stands."""
    called: str = "this file"
    """What a refusal calls it."""
    label: tuple[str, str] | None = ("flashpoint", "")
    """The key that says what it holds, and its value if that is not `holds`."""
    version_key: str = "version"
    by_hand: bool = False
    """People write it, so they may leave the version out, which means 1, or put it in quotes."""

    def labelled(self, data: Mapping[str, Any]) -> dict[str, Any]:
        label = {self.label[0]: self.label[1] or self.holds} if self.label else {}
        return {**label, self.version_key: self.version, **data}

    def opened(self, data: object) -> dict[str, Any]:
        """The data without its label, brought up to the present version."""
        if not isinstance(data, Mapping) or (self.label and self.label[0] not in data):
            raise InvalidInputError(f"this is not a file of Flashpoint {self.holds}")
        contents = dict(data)
        if self.label and (holds := contents.pop(self.label[0])) != (self.label[1] or self.holds):
            raise InvalidInputError(f"{self.called} holds {quote(holds)}, not {self.holds}")
        version = self.checked(contents.pop(self.version_key, None))
        return self.upgraded(contents, version)

    def checked(self, version: object) -> int:
        """The version, if this book can open it."""
        if self.by_hand and version is None:
            return 1
        if self.by_hand and isinstance(version, str) and version.isdecimal():
            version = int(version[:9])
        if type(version) is not int or version < 1:
            raise InvalidInputError(
                f"{self.version_key}: must be {self.version}, not {quote(version)}"
                if self.by_hand
                else f"{self.called}'s version is missing or damaged"
            )
        if version > self.version:
            raise InvalidInputError(f"{self.called} is from a newer version of the book")
        return version

    def upgraded(self, contents: dict[str, Any], version: int) -> dict[str, Any]:
        for upgrade in self.upgrades[version - 1 :]:
            contents = upgrade(contents)
        return contents
