"""Which edition a game was played under, as its save and its result name it."""

from pydantic import Field

from ..core.model import Model
from .forces.profiles import LONGEST_NAME


class Release(Model):
    """With no name, it is the original book."""

    name: str = Field("", max_length=LONGEST_NAME)
    release: str = Field("", max_length=LONGEST_NAME)
    house_rules: bool = False
    """Whether the players had rules or units of their own on top."""

    @property
    def title(self) -> str:
        named = f"{self.name} {self.release}".strip() or "The original book"
        return named + ", with house rules" * self.house_rules
