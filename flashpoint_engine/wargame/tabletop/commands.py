"""What players say in place of the battle's commands that need a board."""

from typing import Literal, get_args

from pydantic import Field

from ...core.model import Whole
from ..battle.commands import (
    ByUnit,
    CallReserve,
    Dated,
    FallBack,
    GiveOrder,
    Join,
    Leave,
    Pass,
    SetStance,
    UnitName,
    read_one_of,
)
from ..battle.scenario import MOST_OBJECTIVES, MOST_UNITS
from ..forces.profiles import Cover, Inches, Models, Name
from ..forces.roster import MOST_CARRIED


class Moved(ByUnit):
    kind: Literal["moved"] = "moved"


class Volley(ByUnit):
    """As `Shoot`, at the distance and through the cover that the players have measured."""

    kind: Literal["volley"] = "volley"
    target: UnitName
    weapon: Name | None = None
    suppress: bool = False
    distance: Inches
    cover: Cover = "none"
    side: Literal["front", "side", "rear"] = "front"
    firers: Models | None = None
    """How many of an infantry unit's models have the target in sight and in range, if not all."""
    blast: tuple[tuple[UnitName, Models], ...] = Field((), max_length=MOST_UNITS)
    """Each unit that grenades would catch, and how many of its models. The mark is one."""
    cripple: tuple[Name, ...] = Field((), max_length=MOST_CARRIED)


class Assault(ByUnit):
    """As `Charge`."""

    kind: Literal["assault"] = "assault"
    target: UnitName
    distance: Inches
    terrain: bool = False


class Fled(ByUnit):
    """A retreating unit has reached its edge."""

    kind: Literal["fled"] = "fled"


class Hurt(ByUnit):
    """One wound, from a rule that the players apply themselves."""

    kind: Literal["hurt"] = "hurt"


class Aura(ByUnit):
    """Whether the unit now stands within a friend's aura."""

    kind: Literal["aura"] = "aura"
    trait: Name
    within: bool


class Hold(Dated):
    kind: Literal["hold"] = "hold"
    objective: Whole = Field(ge=0, lt=MOST_OBJECTIVES)
    holder: Name | None = None


Shared = Pass | GiveOrder | CallReserve | SetStance | FallBack | Join | Leave
"""The battle's own commands that need no board."""
TableCommand = Shared | Moved | Volley | Assault | Fled | Hurt | Aura | Hold


def read_command(data: object) -> TableCommand:
    command: TableCommand = read_one_of(get_args(TableCommand), data)
    return command
