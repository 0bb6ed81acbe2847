"""A battle at one moment. Nothing here ever changes: play makes new values."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, TypedDict

from flashpoint_engine.core.geometry.shapes import Box, Point, gap

from ...core.errors import InvalidInputError
from ...core.model import quote
from ..combat import troops
from ..combat.troops import Soldier, Troop
from ..forces.profiles import Cover, Order, Stance, Weapon
from ..forces.roster import UnitProfile
from ..movement import Mover
from ..sight.pieces import Base, Footprint, Hull, Obstacle
from ..traits.conditions import Bearer
from ..traits.trait import Trait
from ..turn import Result, Round
from .scenario import Edge, Scenario

Place = Literal["table", "reserve", "arriving", "joined", "lost"]
Pair = frozenset[str]


def stood(shape: Footprint, point: Point, facing: float | None = None) -> Footprint:
    """The same base or hull somewhere else."""
    facing = shape.facing if facing is None else facing % 360
    if isinstance(shape, Base):
        return Base(point[0], point[1], shape.radius, facing)
    return Hull(point[0], point[1], shape.length, shape.width, facing)


@dataclass(frozen=True, slots=True)
class Figure:
    """One model. Its `id` is its own for the whole battle."""

    id: int
    home: str
    """The unit that it was bought as, which a Solo keeps on joining a squad."""
    profile: UnitProfile
    weapons: tuple[Weapon, ...]
    soldier: Soldier | None
    """Its fighting stats and wounds. A vehicle has none."""
    at: Footprint
    """The position means nothing until the unit is on the table."""
    traits: tuple[str, ...] = ()
    auras: tuple[Trait, ...] = ()
    """Those of its traits that reach its friends."""

    @property
    def point(self) -> Point:
        return self.at.x, self.at.y

    def put(self, at: Footprint) -> "Figure":
        return Figure(
            self.id,
            self.home,
            self.profile,
            self.weapons,
            self.soldier,
            at,
            self.traits,
            self.auras,
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class Unit:
    """A unit and its living models. A joined Solo's model is among its squad's."""

    name: str
    player: str
    profile: UnitProfile
    points: int
    figures: tuple[Figure, ...]
    place: Place
    stance: Stance = "standing"
    retreating: bool = False
    under_fire: bool = False
    """Suppressed, and waiting for the Movement round that this will cost it."""
    pinned: bool = False
    """Suppressed, from that Movement round to the end of the Attack round after it."""
    models_lost: int = 0
    tested_for_losses: bool = False
    immobilised: bool = False
    crippled: frozenset[int] = frozenset()
    """A vehicle's lost weapons, by their places among its weapons."""
    done: frozenset[str] = frozenset()
    """This turn: called, arrived, moved, shot, charged, fought, reinforced or switched."""
    fired: frozenset[int] = frozenset()
    """The weapons that a vehicle has fired this turn."""

    @property
    def vehicle(self) -> bool:
        return self.profile.kind == "vehicle"

    @property
    def suppressed(self) -> bool:
        return self.under_fire or self.pinned

    @property
    def moved(self) -> bool:
        """This turn. Arriving from reserve counts (W4)."""
        return "moved" in self.done or "arrived" in self.done

    @property
    def shapes(self) -> list[Footprint]:
        return [figure.at for figure in self.figures]

    @property
    def centre(self) -> Point:
        count = len(self.figures)
        xs, ys = sum(f.at.x for f in self.figures), sum(f.at.y for f in self.figures)
        return xs / count, ys / count

    @property
    def working(self) -> dict[int, Weapon]:
        """A vehicle's weapons that are not crippled, by their places."""
        return {n: w for n, w in enumerate(self.figures[0].weapons) if n not in self.crippled}

    def figure(self, model: int) -> Figure:
        for figure in self.figures:
            if figure.id == model:
                return figure
        raise InvalidInputError(f"there is no model {model} in {self.name}")

    def having(self, *deeds: str) -> "Unit":
        return replace(self, done=self.done.union(deeds))


@dataclass(frozen=True)
class Measured:
    """What the players say of a real table, where no model has a known position."""

    holders: tuple[str | None, ...]
    """Of each objective."""
    lent: frozenset[tuple[str, str]] = frozenset()
    """Each unit that stands in a friend's aura, with the trait."""


class Stamp(TypedDict):
    player: str
    turn: int
    round: Round


@dataclass(frozen=True, kw_only=True)
class State:
    scenario: Scenario = field(repr=False, compare=False)
    terrain: tuple[Obstacle, ...] = field(repr=False)
    """The scenario's stock pieces, and then its polygons."""
    units: tuple[Unit, ...]
    turn: int = 1
    agenda: tuple[tuple[str, Round], ...]
    """Who acts in which round, from now to the end of the turn."""
    initiative: tuple[str, ...] = ()
    orders: tuple[tuple[str, Order], ...] = ()
    fights: tuple[Pair, ...] = ()
    fought: tuple[Pair, ...] = ()
    """The pairs that have fought this turn."""
    attacks_begun: bool = False
    has_auras: bool = False
    """Whether any trait has one. Most battles are spared the search."""
    wrecks: tuple[Figure, ...] = ()
    measured: Measured | None = None
    """Only on a real table."""
    result: Result | None = None
    """Set once the battle is over."""

    @property
    def player(self) -> str:
        """Whose move it is."""
        return self.agenda[0][0]

    @property
    def round(self) -> Round:
        return self.agenda[0][1]

    @property
    def stamp(self) -> Stamp:
        """What dates a command to this round, as in `Pass(**state.stamp)`."""
        return {"player": self.player, "turn": self.turn, "round": self.round}

    @property
    def table(self) -> Box:
        return 0, 0, self.scenario.table.width, self.scenario.table.depth

    @cached_property
    def on_table(self) -> tuple[Unit, ...]:
        return tuple(unit for unit in self.units if unit.place == "table")

    @cached_property
    def obstacles(self) -> tuple[Obstacle, ...]:
        """All that can hide a model: terrain, wrecks and vehicles."""
        figures = (*self.wrecks, *(unit.figures[0] for unit in self.on_table))
        hulls = (Obstacle.vehicle(f.at) for f in figures if isinstance(f.at, Hull))
        return (*self.terrain, *hulls)

    @property
    def players_left(self) -> tuple[str, ...]:
        left = {unit.player for unit in self.units if unit.place != "lost"}
        return tuple(player.name for player in self.scenario.players if player.name in left)

    def unit(self, name: str) -> Unit:
        for unit in self.units:
            if unit.name == name:
                return unit
        raise InvalidInputError(f"no unit in this battle is named {quote(name)}")

    def force(self, player: str) -> list[Unit]:
        """The player's units on the table."""
        return [unit for unit in self.on_table if unit.player == player]

    def enemies(self, player: str) -> list[Unit]:
        """Everyone else's units on the table."""
        return [unit for unit in self.on_table if unit.player != player]

    def edge(self, player: str) -> Edge:
        return next(each.edge for each in self.scenario.players if each.name == player)

    def order(self, player: str) -> Order | None:
        return dict(self.orders).get(player)

    def engaged(self, unit: Unit) -> bool:
        return any(unit.name in pair for pair in self.fights)

    def auras(self, unit: Unit) -> list[tuple[Figure, Trait]]:
        """The auras that a unit's living models give. Each reaches from its model's edge."""
        return [(figure, trait) for figure in unit.figures for trait in figure.auras]

    @cached_property
    def _auras(self) -> list[tuple[Unit, Figure, Trait]]:
        return [(unit, *aura) for unit in self.on_table for aura in self.auras(unit)]

    def lent(self, unit: Unit) -> tuple[str, ...]:
        """The traits that a unit has from the auras of other friendly units."""
        if not self.has_auras or unit.place != "table":
            return ()
        names: list[str] = []
        for friend, figure, trait in self._auras:
            if (
                friend.player == unit.player
                and friend.name != unit.name
                and trait.name not in names
            ):
                gaps = (round(gap(figure.at, each.at), 6) for each in unit.figures)
                if (
                    (unit.name, trait.name) in self.measured.lent
                    if self.measured
                    else any(inches <= (trait.aura or 0) for inches in gaps)
                ):
                    names.append(trait.name)
        return tuple(names)

    def traits(self, unit: Unit, figure: Figure | None = None) -> tuple[str, ...]:
        """The traits in force on a unit, or on one model of it, without those of its weapons."""
        if not (self.has_auras or any(each.traits for each in unit.figures)) or not unit.figures:
            return ()
        if unit.vehicle:
            return tuple(dict.fromkeys(unit.figures[0].traits + self.lent(unit)))
        return self.troop(unit).bearer(figure.soldier if figure else None).traits

    def bearer(self, unit: Unit) -> Bearer:
        """A unit as traits see it, outside an attack."""
        return self.target(unit).bearer()

    def mover(self, unit: Unit) -> Mover:
        return Mover(
            speed=min(figure.profile.speed for figure in unit.figures),
            order=self.order(unit.player),
            stance=unit.stance,
            vehicle=unit.vehicle,
            suppressed=unit.pinned,
            engaged=self.engaged(unit),
            immobilised=unit.immobilised,
            moved=unit.moved,
            traits=self.traits(unit),
        )

    def troop(self, unit: Unit, cover: Cover = "none", *, charging: bool = False) -> Troop:
        """Infantry as the dice see them."""
        return Troop(
            soldiers=tuple(figure.soldier for figure in unit.figures if figure.soldier),
            cover=cover,
            stance=unit.stance,
            order=self.order(unit.player),
            suppressed=unit.suppressed,
            models_lost=unit.models_lost,
            tested_for_losses=unit.tested_for_losses,
            solo_just_joined="reinforced" in unit.done,
            moved=unit.moved,
            charging=charging,
            lent=self.lent(unit),
        )

    def hull(self, unit: Unit, cover: Cover = "none") -> troops.Hull:
        """A vehicle as the dice see it."""
        order, weapons = self.order(unit.player), len(unit.working)
        return troops.Hull(
            armour=unit.profile.armour,
            weapons=weapons,
            cover=cover,
            order=order,
            moved=unit.moved,
            traits=self.traits(unit),
        )

    def target(self, unit: Unit, cover: Cover = "none") -> Troop | troops.Hull:
        return self.hull(unit, cover) if unit.vehicle else self.troop(unit, cover)

    def with_units(self, changed: Iterable[Unit]) -> "State":
        by_name = {unit.name: unit for unit in changed}
        return replace(self, units=tuple(by_name.get(unit.name, unit) for unit in self.units))
