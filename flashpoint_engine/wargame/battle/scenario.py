"""A scenario (W33): the table, its terrain and objectives, and each player's force."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Literal, Self

from pydantic import Field, model_validator

from ...core.errors import InvalidInputError, located
from ...core.files import decode, parse_toml, read_bytes
from ...core.model import Model, Number, Whole, quote
from ..own_units import with_samples
from ..profiles import Stance
from ..roster import MOST_ROWS, Name, Points, Roster, UnitProfile, WeaponProfile
from ..sight_pieces import Coordinate, Facing, Terrain
from ..stock import MOST_TERRAIN, TerrainPiece

VERSION = 1
SCENARIOS = ("tutorial", "standard", "three-way")
MOST_UNITS = 20
"""In one player's force."""
MOST_IN_UNIT = 30
MOST_DICE = 200
"""The shots of one weapon throughout a unit, and likewise the unit's Strikes."""
MOST_CORNERS_IN_ALL = 2000

Edge = Literal["north", "south", "west", "east"]
"""North is y = 0, and west is x = 0."""
Spot = tuple[Coordinate, Coordinate]


class TableSize(Model):
    width: Number = Field(ge=12, le=240)
    depth: Number = Field(ge=12, le=240)


class Objective(Model):
    name: Name = "Objective"
    x: Coordinate
    y: Coordinate
    points: Points = 5


class Pick(Model):
    """One unit of a force. With no `at` and no `reserve`, it is deployed along its edge."""

    unit: Name
    """Its profile."""
    name: Name | None = None
    models: Whole | None = Field(None, ge=1, le=MOST_IN_UNIT)
    upgrade: Name | None = None
    reserve: bool = False
    at: tuple[Spot, ...] = Field((), max_length=MOST_IN_UNIT)
    """A place for each model, or one point for the unit to form up round."""
    facing: Facing | None = None
    stance: Stance = "standing"


class Player(Model):
    name: Name
    edge: Edge
    force: tuple[Pick, ...] = Field(min_length=1, max_length=MOST_UNITS)


class Scenario(Model):
    """Its own `units` and `weapons` stand beside the samples, and replace any of the same name."""

    version: Literal[1] = 1
    name: Name
    about: str = Field("", max_length=600)
    points_limit: Points | None = None
    table: TableSize
    players: tuple[Player, ...] = Field(min_length=2, max_length=4)
    objectives: tuple[Objective, ...] = Field((), max_length=20)
    terrain: tuple[TerrainPiece, ...] = Field((), max_length=MOST_TERRAIN)
    polygons: tuple[Terrain, ...] = Field((), max_length=MOST_TERRAIN)
    units: tuple[UnitProfile, ...] = Field((), max_length=MOST_ROWS)
    weapons: tuple[WeaponProfile, ...] = Field((), max_length=MOST_ROWS)

    @model_validator(mode="before")
    @classmethod
    def _not_newer(cls, data: object) -> object:
        version = data.get("version") if isinstance(data, dict) else None
        if isinstance(version, int) and version > VERSION:
            raise ValueError("this scenario is from a newer version of the book")
        return data

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        picks = [pick for player in self.players for pick in player.force]
        for what, values in (
            ("player is named", [player.name for player in self.players]),
            ("player has the edge", [player.edge for player in self.players]),
            ("unit is named", [pick.name for pick in picks if pick.name]),
            ("profile is named", [unit.name.casefold() for unit in self.units]),
            ("weapon is named", [weapon.name.casefold() for weapon in self.weapons]),
        ):
            if repeated := [value for value, count in Counter(values).items() if count > 1]:
                raise ValueError(f"more than one {what} {quote(repeated[0])}")
        if sum(len(piece.points) for piece in self.polygons) > MOST_CORNERS_IN_ALL:
            raise ValueError(f"polygons: may have {MOST_CORNERS_IN_ALL} corners in all at most")
        for number, objective in enumerate(self.objectives, 1):
            with located(f"objectives.{number}"):
                self._check_on_table(objective.x, objective.y)
        roster = self.roster
        for number, player in enumerate(self.players, 1):
            for place, pick in enumerate(player.force, 1):
                with located(f"players.{number}.force.{place}"):
                    self._check_pick(roster, pick)
            if self.points_limit is not None and self.cost(player) > self.points_limit:
                raise ValueError(
                    f"{player.name}'s force costs {self.cost(player)} points, "
                    f"and the limit is {self.points_limit}"
                )
        return self

    def _check_on_table(self, x: float, y: float) -> None:
        if not (0 <= x <= self.table.width and 0 <= y <= self.table.depth):
            size = f"{self.table.width:g} by {self.table.depth:g}"
            raise InvalidInputError(f"({x:g}, {y:g}) is off the table, which is {size}")

    def _check_pick(self, roster: Roster, pick: Pick) -> None:
        profile = roster.unit(pick.unit)
        size = profile.size(pick.models)
        if profile.kind == "leader":
            raise InvalidInputError(f"{profile.name} leads a squad, and is never fielded alone")
        if size > MOST_IN_UNIT:
            raise InvalidInputError(f"a unit in a battle has {MOST_IN_UNIT} models at most")
        for model in dict.fromkeys(roster.line_up(profile, size)):
            upgrade = pick.upgrade if model is profile else None
            dice = [weapon.shots for weapon in roster.carried(model, upgrade)]
            if size * max([roster.strikes(model, upgrade), *dice]) > MOST_DICE:
                raise InvalidInputError(f"a unit may have {MOST_DICE} shots or Strikes at most")
        if pick.reserve and pick.at:
            raise InvalidInputError("a unit in reserve has no place on the table; leave out at")
        if len(pick.at) not in (0, 1, size):
            raise InvalidInputError(f"at: give one point, or one for each of the {size} models")
        if profile.kind == "vehicle" and pick.stance != "standing":
            raise InvalidInputError("a vehicle has no stance (W30)")
        for spot in pick.at:
            self._check_on_table(*spot)

    @property
    def roster(self) -> Roster:
        return _roster(self.units, self.weapons)

    def cost(self, player: Player) -> int:
        roster = self.roster
        return sum(roster.price(roster.unit(p.unit), p.models, p.upgrade) for p in player.force)

    def picks(self) -> Iterator[tuple[str, Player, Pick]]:
        """Every unit, with the name that it has in the battle. Repeats are numbered."""
        roster = self.roster
        taken = {pick.name for player in self.players for pick in player.force}
        for player in self.players:
            for pick in player.force:
                name = plain = pick.name or roster.unit(pick.unit).name
                number = 1
                while not pick.name and name in taken:
                    number += 1
                    name = f"{plain} {number}"
                taken.add(name)
                yield name, player, pick

    def self_contained(self) -> Self:
        """With every profile that it uses written in, so that changed samples cannot alter it."""
        roster = self.roster
        units = [roster.unit(pick.unit) for player in self.players for pick in player.force]
        units += [roster.unit(unit.leader) for unit in units if unit.leader]
        weapons = [roster.weapon(name) for u in units for name in (*u.weapons, *u.upgrades)]
        return self.but(units=tuple(dict.fromkeys(units)), weapons=tuple(dict.fromkeys(weapons)))

    @classmethod
    def from_toml(cls, data: str | bytes) -> Self:
        return cls.read(parse_toml(decode(data.encode() if isinstance(data, str) else data)))

    @classmethod
    def named(cls, name: str) -> Self:
        """One of the book's own. It never reads a visitor's path."""
        if name not in SCENARIOS:
            known = ", ".join(SCENARIOS)
            raise InvalidInputError(f"no scenario is named {quote(name)}; allowed: {known}")
        return cls.from_toml((files(__package__) / "scenarios" / f"{name}.toml").read_bytes())

    @classmethod
    def load(cls, source: str | Path) -> Self:
        """One of the book's own by name, or else a TOML file."""
        path = Path(source)
        if isinstance(source, str) and (source in SCENARIOS or not (path.suffix or path.exists())):
            return cls.named(source)
        with located(source):
            return cls.from_toml(read_bytes(source))

    def to_toml(self) -> str:
        import tomlkit

        data = self.model_dump(mode="json", exclude_unset=True, exclude_none=True)
        return tomlkit.dumps({"version": self.version} | {k: v for k, v in data.items() if v != []})


@lru_cache(maxsize=16)
def _roster(units: tuple[UnitProfile, ...], weapons: tuple[WeaponProfile, ...]) -> Roster:
    # Checked only once merged, as a scenario's units may carry the sample weapons.
    return with_samples(Roster.model_construct(units=units, weapons=weapons))
