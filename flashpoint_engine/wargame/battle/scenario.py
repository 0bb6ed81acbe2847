"""A scenario (W33): the table, its terrain and objectives, and each player's force."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import Field, StringConstraints, model_validator

from flashpoint_engine.core.files.formats import Format
from flashpoint_engine.core.files.reading import decode, parse_toml, read_bytes

from ...core.errors import InvalidInputError, located
from ...core.model import Model, Number, Whole, quote
from ...core.words import counted
from ..forces.own_units import with_rows, with_samples
from ..forces.profiles import Name, Stance
from ..forces.roster import MOST_ROWS, Points, Roster, UnitProfile, WeaponProfile
from ..rules import WargameRules
from ..sight.pieces import Coordinate, Facing, Terrain
from ..sight.stock import MOST_TERRAIN, TerrainPiece

FORMAT = Format("scenarios", 1, called="this scenario", label=None, by_hand=True)
SCENARIOS = ("tutorial", "standard", "three-way")
MOST_UNITS = 20
"""In one player's force."""
MOST_IN_UNIT = 30
MOST_DICE = 200
"""The shots of one weapon throughout a unit, and likewise the unit's Strikes."""
MOST_CORNERS_IN_ALL = 2000
MOST_OBJECTIVES = 20
MOST_TURNS = 30
SMALLEST_TABLE, LARGEST_TABLE = 12, 240
LONGEST_NAME, LONGEST_ABOUT = 80, 600

Edge = Literal["north", "south", "west", "east"]
"""North is y = 0, and west is x = 0."""
EDGES: tuple[Edge, ...] = get_args(Edge)
Spot = tuple[Coordinate, Coordinate]
Label = Annotated[str, StringConstraints(strip_whitespace=True, max_length=LONGEST_NAME)]


class TableSize(Model):
    width: Number = Field(ge=SMALLEST_TABLE, le=LARGEST_TABLE)
    depth: Number = Field(ge=SMALLEST_TABLE, le=LARGEST_TABLE)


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
    at: tuple[Spot, ...] = Field((), max_length=MOST_IN_UNIT, title="places")
    """A place for each model, or one point for the unit to form up round."""
    facing: Facing | None = None
    stance: Stance = "standing"

    def price(self, roster: Roster) -> int | None:
        """None if the roster has no such unit, size or upgrade."""
        try:
            return roster.price(roster.unit(self.unit), self.models, self.upgrade)
        except InvalidInputError:
            return None


class Side(Model):
    """A player who may still lack a name or a force."""

    name: Label
    edge: Edge
    force: tuple[Pick, ...] = Field((), max_length=MOST_UNITS, title="units")


class Player(Side):
    name: Name
    force: tuple[Pick, ...] = Field(min_length=1, max_length=MOST_UNITS, title="units")


@dataclass(frozen=True)
class Fault:
    """What keeps a scenario from being played."""

    rule: str
    text: str
    place: str = ""
    """As a file has it, counting from 1: "players.2.force.1"."""

    def __str__(self) -> str:
        return f"{self.place}: {self.text}" if self.place else self.text


class Outline(Model):
    """All that a scenario holds, with each part in bounds but not yet checked against the rest."""

    version: Literal[1] = 1
    name: Label
    about: str = Field("", max_length=LONGEST_ABOUT)
    points_limit: Points | None = None
    turns: Whole | None = Field(None, ge=1, le=MOST_TURNS)
    """In place of the number that the rules give (W1)."""
    table: TableSize
    players: tuple[Side, ...] = Field(min_length=2, max_length=len(EDGES))
    objectives: tuple[Objective, ...] = Field((), max_length=MOST_OBJECTIVES)
    terrain: tuple[TerrainPiece, ...] = Field((), max_length=MOST_TERRAIN)
    polygons: tuple[Terrain, ...] = Field((), max_length=MOST_TERRAIN)
    units: tuple[UnitProfile, ...] = Field((), max_length=MOST_ROWS)
    weapons: tuple[WeaponProfile, ...] = Field((), max_length=MOST_ROWS)

    @model_validator(mode="before")
    @classmethod
    def _opened(cls, data: object) -> object:
        return FORMAT.labelled(FORMAT.opened(data)) if isinstance(data, dict) else data

    @model_validator(mode="after")
    def _sound(self) -> Self:
        for noun, rows in (("profile", self.units), ("weapon", self.weapons)):
            for name in _repeated(row.name.casefold() for row in rows):
                raise ValueError(f"more than one {noun} is named {quote(name)}")
        for edge in _repeated(player.edge for player in self.players):
            raise ValueError(f"more than one player has the edge {quote(edge)}")
        if sum(len(piece.points) for piece in self.polygons) > MOST_CORNERS_IN_ALL:
            raise ValueError(f"polygons: may have {MOST_CORNERS_IN_ALL} corners in all at most")
        return self

    def faults(self, roster: Roster) -> Iterator[Fault]:
        picks = [pick for player in self.players for pick in player.force]
        for noun, named in (("player", self.players), ("unit", picks)):
            for name in _repeated(each.name for each in named if each.name):
                yield Fault("W33", f"more than one {noun} is named {quote(name)}")
        for number, objective in enumerate(self.objectives, 1):
            try:
                self._check_on_table(objective.x, objective.y)
            except InvalidInputError as error:
                yield Fault("W33", str(error), f"objectives.{number}")
        for number, player in enumerate(self.players, 1):
            for place, pick in enumerate(player.force, 1):
                try:
                    self._check_pick(roster, pick)
                except InvalidInputError as error:
                    yield Fault("W34", str(error), f"players.{number}.force.{place}")
            cost = sum(pick.price(roster) or 0 for pick in player.force)
            if self.points_limit is not None and cost > self.points_limit:
                limit = f"and the limit is {self.points_limit}"
                who = player.name or f"player {number}"
                yield Fault("W34", f"{who}'s force costs {counted(cost, 'point')}, {limit}")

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

    def under(self, rules: WargameRules) -> WargameRules:
        """The rules as this scenario is played by them."""
        return rules if self.turns in (None, rules.turns) else rules.but(turns=self.turns)

    @classmethod
    def from_toml(cls, data: str | bytes) -> Self:
        return cls.read_written(
            parse_toml(decode(data.encode() if isinstance(data, str) else data))
        )

    @classmethod
    @cache
    def named(cls, name: str) -> Self:
        """One of the book's own. It never reads a visitor's path."""
        if name not in SCENARIOS:
            known = ", ".join(SCENARIOS)
            raise InvalidInputError(f"no scenario is named {quote(name)}; allowed: {known}")
        return cls.from_toml((files(__package__) / "scenarios" / f"{name}.toml").read_bytes())

    def fielded(self, roster: Roster) -> "Scenario":
        """Fielded from `roster`, or else the samples, wherever it has no profile of its own.

        It loses a points limit that the roster's prices would break.
        """
        whole = with_rows(self.units, self.weapons, with_samples(roster))
        costs = (sum(pick.price(whole) or 0 for pick in side.force) for side in self.players)
        limit = self.points_limit if max(costs) <= (self.points_limit or 0) else None
        players = [dict(side) for side in self.players]
        parts = {"units": whole.units, "weapons": whole.weapons, "players": players}
        return Scenario.read(dict(self) | parts | {"points_limit": limit}).self_contained()

    def to_data(self) -> dict[str, Any]:
        """JSON data that `read` accepts."""
        data = self.model_dump(mode="json", exclude_defaults=True, exclude={"units", "weapons"})
        # What a profile leaves out depends on its other fields, so it is written as it was given.
        own = self.model_dump(
            mode="json", exclude_unset=True, exclude_none=True, include={"units", "weapons"}
        )
        return FORMAT.labelled(data | {key: rows for key, rows in own.items() if rows})

    def to_toml(self) -> str:
        """Laid out as a person would write it, with a line for each piece and each pick."""
        import tomlkit

        def inline(row: dict[str, Any]) -> Any:
            table = tomlkit.inline_table()
            table.update(row)
            return table

        def lines(rows: list[dict[str, Any]]) -> Any:
            array = tomlkit.array()
            array.extend(map(inline, rows))
            return array.multiline(True)

        data = self.to_data()
        data["table"] = inline(data["table"])
        for key in {"objectives", "terrain", "polygons"} & data.keys():
            data[key] = lines(data[key])
        data["players"] = [p | {"force": lines(p.get("force", []))} for p in data["players"]]
        return tomlkit.dumps(data)


class Scenario(Outline):
    """A battle's `table`, `players`, `terrain` and `objectives`.

    Its own `units` and `weapons` stand beside the samples, and replace any of the same name. `load`
    takes a built-in scenario's name or a TOML file's path, and `read` takes that file's data. Both
    raise InvalidInputError for what makes no sense.

    >>> len(Scenario.load("three-way").players)
    3
    """

    name: Name
    players: tuple[Player, ...] = Field(min_length=2, max_length=len(EDGES))

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        for fault in self.faults(self.roster):
            raise ValueError(str(fault))
        return self

    @property
    def roster(self) -> Roster:
        return _roster(self.units, self.weapons)

    def cost(self, player: Player) -> int:
        roster = self.roster
        return sum(pick.price(roster) or 0 for pick in player.force)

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
        # A faction's traits may stand on a row that is not fielded.
        units = [
            unit.but(faction_traits=names)
            if (names := roster.faction_traits(unit.faction))
            else unit
            for unit in units
        ]
        weapons = [roster.weapon(name) for u in units for name in (*u.weapons, *u.upgrades)]
        return self.but(units=tuple(dict.fromkeys(units)), weapons=tuple(dict.fromkeys(weapons)))

    @classmethod
    def load(cls, source: str | Path) -> Self:
        """One of the book's own by name, or else a TOML file."""
        path = Path(source)
        if isinstance(source, str) and (source in SCENARIOS or not (path.suffix or path.exists())):
            return cls.named(source)
        with located(source):
            return cls.from_toml(read_bytes(source))


def _repeated(values: Iterable[str]) -> list[str]:
    return [value for value, count in Counter(values).items() if count > 1]


@lru_cache(maxsize=16)
def _roster(units: tuple[UnitProfile, ...], weapons: tuple[WeaponProfile, ...]) -> Roster:
    # Checked only once merged, as a scenario's units may carry the sample weapons.
    return with_samples(Roster.model_construct(units=units, weapons=weapons))
