"""All that a player can do. Each command is dated, so that a stale one is refused."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal, get_args

from pydantic import Field

from ...core.errors import InvalidInputError
from ...core.model import Model, Whole, quote
from ..forces.profiles import Name, Order, Stance
from ..forces.roster import MOST_CARRIED
from ..sight.pieces import Facing
from ..turn import Round
from .scenario import MOST_IN_UNIT, MOST_UNITS, Spot

MOST_WAYPOINTS = 16
_MOST_MODELS = MOST_IN_UNIT + MOST_UNITS

UnitName = Annotated[str, Field(min_length=1, max_length=90)]
ModelId = Annotated[Whole, Field(ge=0, le=100_000)]


class Dated(Model):
    player: Name
    turn: Whole = Field(ge=1, le=1000)
    round: Round


class ByUnit(Dated):
    unit: UnitName


class Pass(Dated):
    """End the player's part in this round. In the Initiative round, it rolls for everyone."""

    kind: Literal["pass"] = "pass"


class GiveOrder(Dated):
    """Give the force its order (W3), which ends the player's Order round."""

    kind: Literal["order"] = "order"
    order: Order


class CallReserve(ByUnit):
    """Roll for a unit in reserve (W4)."""

    kind: Literal["call"] = "call"


class Arrive(ByUnit):
    """Place a reserve that has passed its roll, with a point for each model."""

    kind: Literal["arrive"] = "arrive"
    at: tuple[Spot, ...] = Field(min_length=1, max_length=MOST_IN_UNIT)
    facing: Facing


class SetStance(ByUnit):
    kind: Literal["stance"] = "stance"
    stance: Stance


class Path(Model):
    """One model's waypoints, the last being where it stops, and how it then faces."""

    model: ModelId
    points: tuple[Spot, ...] = Field((), max_length=MOST_WAYPOINTS + 1)
    facing: Facing | None = None


class Move(ByUnit):
    """A unit's one move of the turn (W6). Models with no path stay put."""

    kind: Literal["move"] = "move"
    paths: tuple[Path, ...] = Field(min_length=1, max_length=_MOST_MODELS)


class Face(ByUnit):
    """Turn on the spot, to a facing or else toward a point: the listed models, or all."""

    kind: Literal["face"] = "face"
    facing: Facing = 0
    toward: Spot | None = None
    models: tuple[ModelId, ...] = Field((), max_length=_MOST_MODELS)


class FallBack(ByUnit):
    """Leave a fight by choosing to retreat (W35)."""

    kind: Literal["fall_back"] = "fall_back"


class Join(ByUnit):
    kind: Literal["join"] = "join"
    squad: UnitName


class Leave(ByUnit):
    """`unit` is the Solo."""

    kind: Literal["leave"] = "leave"


class Shoot(ByUnit):
    """With no `weapon`, each model fires its first gun, and a vehicle all the guns that can."""

    kind: Literal["shoot"] = "shoot"
    target: UnitName
    weapon: Name | None = None
    suppress: bool = False
    model: ModelId | None = None
    """The target model that grenades are thrown at."""
    cripple: tuple[Name, ...] = Field((), max_length=MOST_CARRIED)
    """The weapons to cripple first. After those, the highest Damage goes first."""


class Charge(ByUnit):
    """The leading model goes by way of `via`, or else finds its own way."""

    kind: Literal["charge"] = "charge"
    target: UnitName
    via: tuple[Spot, ...] = Field((), max_length=MOST_WAYPOINTS)


Command = (
    Pass
    | GiveOrder
    | CallReserve
    | Arrive
    | SetStance
    | Move
    | Face
    | FallBack
    | Join
    | Leave
    | Shoot
    | Charge
)


def read_command(data: object) -> Command:
    """A command from the data that its `model_dump(mode="json")` gives."""
    command: Command = read_one_of(get_args(Command), data)
    return command


def read_one_of(commands: Iterable[type[Dated]], data: object) -> Any:
    kinds = {each.model_fields["kind"].default: each for each in commands}
    kind = data.get("kind") if isinstance(data, Mapping) else None
    if not isinstance(kind, str) or kind not in kinds:
        raise InvalidInputError(f"kind: must be one of {', '.join(kinds)}, not {quote(kind)}")
    return kinds[kind].read(data)
