"""The forces, the game so far, and the attack or the roll that is being made."""

from typing import Any, Literal

from pydantic import AwareDatetime, Field

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.model import Model, Whole
from flashpoint_engine.wargame.battle.scenario import Outline
from flashpoint_engine.wargame.forces.profiles import Cover, Inches, Models
from flashpoint_engine.wargame.tabletop import TableRecord

_KEPT = 4
_records: dict[str, TableRecord] = {}
"""By their packed text, so that a message plays only its own command."""
_BLANK = Outline.read(
    {
        "name": "Our own battle",
        "points_limit": 35,
        "table": {"width": 48, "depth": 48},
        "players": [{"name": "Red", "edge": "south"}, {"name": "Blue", "edge": "north"}],
    }
)


def _keep(text: str, record: TableRecord) -> None:
    _records[text] = record
    for old in [*_records][:-_KEPT]:
        del _records[old]


def packed(record: TableRecord) -> str:
    _keep(text := record.packed(), record)
    return text


def unpacked(text: str) -> TableRecord:
    if text not in _records:
        _keep(text, TableRecord.from_packed(text))
    return _records[text]


class Attack(Model):
    unit: str = Field(max_length=90)
    target: str = Field("", max_length=90)
    way: str = Field("", max_length=100)
    """A key of `attacking.ways`."""
    distance: Inches = 12
    cover: Cover = "none"
    side: Literal["front", "side", "rear"] = "front"
    terrain: bool = False
    firers: Models | None = None
    in_blast: Models = 1
    other: str = Field("", max_length=90)
    """Another unit in the blast."""
    other_in_blast: Models = 1
    cripple: str = Field("", max_length=90)


class Throw(Model):
    """A command that is waiting for the players' dice."""

    command: dict[str, Any]
    faces: tuple[Whole, ...] = Field((), max_length=20_000)


class Inputs(Model):
    forces: Outline = _BLANK
    game: str = ""
    """A packed `TableRecord`, once one has begun."""
    began: AwareDatetime | None = None
    own_dice: bool = True
    attack: Attack | None = None
    throw: Throw | None = None
    rolled_here: bool = False
    """Whether the last command's faces are real: a count of hits is stored as stand-in faces."""

    @property
    def record(self) -> TableRecord:
        if not self.game:
            raise InvalidInputError("no game has begun")
        return unpacked(self.game)

    @property
    def moment(self) -> str:
        """Changes with each step, so that a press meant for an earlier one does nothing."""
        return f"{len(self.record.entries)} {self.throw and len(self.throw.faces)}"

    @property
    def has_forces(self) -> bool:
        return any(side.force for side in self.forces.players)
