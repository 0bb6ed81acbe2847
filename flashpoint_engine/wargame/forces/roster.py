"""The forces (W34): a table of units, and a table of the weapons that they name."""

import tomllib
from collections import Counter
from collections.abc import Iterable
from importlib.resources import files
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import Field, PrivateAttr, model_validator

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.files.formats import Format
from flashpoint_engine.core.model import Model, Number, Whole, quote, suggest

from ..combat.parties import Fighter, Shooter, Squad, Vehicle
from ..combat.troops import Soldier
from ..rules import WargameRules
from ..traits.trait import Trait
from .profiles import (
    MOST_MODELS,
    MOST_SHOTS,
    Armour,
    Inches,
    Models,
    Name,
    Stat,
    TraitNames,
    Weapon,
)

FORMAT = Format("units", 1, called="this roster", label=None, by_hand=True)

UnitKind = Literal["squad", "solo", "vehicle", "leader"]
"""A leader is never fielded alone: it is one of the models of a squad that names it."""

TableName = Literal["units", "weapons"]

STAT_NAMES = {
    "speed": "Speed",
    "hit_points": "Hit Points",
    "strikes": "Strikes",
    "attack": "Attack",
    "defence": "Defence",
    "combat_skill": "Combat Skill",
    "accuracy": "Accuracy",
    "morale": "Morale",
}
VEHICLE_STATS = ("speed", "accuracy")
MOST_OWN_ROWS = 500
MOST_ROWS = 600
"""In each table: a designer's own, and room for the samples."""
MOST_CARRIED = 12
SQUAD_SIZE = 5
"""For a squad whose size is not given."""
MOST_POINTS = 100_000

INFANTRY_STATS = tuple(stat for stat in STAT_NAMES if stat not in VEHICLE_STATS)
ARMOUR_FIELDS = tuple(f"armour_{side}" for side in Armour.model_fields)

Points = Annotated[Whole, Field(ge=0, le=MOST_POINTS)]
HullSize = Annotated[Number, Field(ge=0.5, le=24)]


class WeaponProfile(Model):
    """A row of the weapons table. A close combat weapon has bonuses, not shots and ranges."""

    name: Name
    type: Literal["mobile", "heavy", "pistol", "close_combat"] = "mobile"
    shots: Whole = Field(0, ge=0, le=MOST_SHOTS)
    damage: Stat = 0
    effective_range: Inches = 0
    max_range: Inches = 0
    grenade: bool = False
    indirect: bool = False
    ignores_long_range: bool = False
    attack_bonus: Stat = 0
    strikes_bonus: Stat = 0
    points: Points = 0
    """For each model that takes it as an upgrade."""
    traits: TraitNames = ()
    sample: bool = False

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.type == "close_combat":
            if any(
                getattr(self, f) for f in Weapon.model_fields.keys() - {"name", "type", "traits"}
            ):
                raise ValueError(
                    f"{self.name} is a close combat weapon, which is never fired; "
                    "give it only attack_bonus and strikes_bonus"
                )
        elif self.attack_bonus or self.strikes_bonus:
            raise ValueError(f"{self.name} adds to Attack or Strikes, so its type is close_combat")
        elif not self.ranged().max_range:
            raise ValueError(f"{self.name} needs a max_range above 0")
        return self

    def ranged(self) -> Weapon:
        """As the shooting rules take it. `Roster.fired` adds the traits that it is given."""
        if self.type == "close_combat":
            raise InvalidInputError(f"{self.name} is a close combat weapon, and cannot be fired")
        return Weapon.read({field: getattr(self, field) for field in Weapon.model_fields})


class UnitProfile(Model):
    """A row of the units table. A name and the eight stats of W8 are enough for a squad.

    A vehicle needs Speed, Accuracy and its five Armour values instead; its other stats read 0.
    """

    name: Name
    faction: Name = "Unaligned"
    kind: UnitKind = "squad"
    speed: Stat
    hit_points: Stat
    strikes: Stat
    attack: Stat
    defence: Stat
    combat_skill: Stat
    accuracy: Stat
    morale: Stat
    weapons: tuple[Name, ...] = Field((), max_length=MOST_CARRIED)
    """What every model carries. A vehicle may name a weapon twice."""
    upgrades: tuple[Name, ...] = Field((), max_length=MOST_CARRIED)
    """Weapons that may be bought in place of the first one."""
    leader: Name | None = None
    least_models: Models = 1
    """Counting the leader. When left out, the same as `most_models`, or else 5 for a squad."""
    most_models: Models = 1
    """When left out, the same as `least_models`."""
    points: Points = 0
    """For the least models. When left out, 1 for each."""
    extra_model_points: Points = 1
    armour_front: Stat = 0
    armour_side: Stat = 0
    armour_rear: Stat = 0
    armour_top: Stat = 0
    armour_bottom: Stat = 0
    hull_length: HullSize = 4
    hull_width: HullSize = 2.5
    traits: TraitNames = ()
    faction_traits: TraitNames = ()
    """These belong to every unit of its faction, whichever row names them."""
    flavour: str = Field("", max_length=300)
    sample: bool = False
    """Whether this book made the profile up."""

    @model_validator(mode="before")
    @classmethod
    def _with_defaults(cls, row: object) -> object:
        if not isinstance(row, dict):
            return row
        kind = row.get("kind", "squad")
        if kind == "vehicle":
            if missing := [field for field in ARMOUR_FIELDS if field not in row]:
                raise ValueError(f"a vehicle needs five Armour values; give {', '.join(missing)}")
            row = dict.fromkeys(INFANTRY_STATS, 0) | row
        least = row.get(
            "least_models", row.get("most_models", SQUAD_SIZE) if kind == "squad" else 1
        )
        return {"least_models": least, "most_models": least, "points": least} | row

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.kind == "vehicle":
            if extra := [stat for stat in INFANTRY_STATS if getattr(self, stat)]:
                raise ValueError(f"{self.name} is a vehicle, so it has no {', '.join(extra)} (W30)")
        elif self.hit_points < 1:
            raise ValueError(f"{self.name} needs hit_points of at least 1")
        elif any(getattr(self, field) for field in ARMOUR_FIELDS):
            raise ValueError(f"{self.name} has Armour, so its kind must be vehicle")
        if self.most_models < self.least_models:
            raise ValueError(
                f"{self.name} needs most_models from {self.least_models} up to {MOST_MODELS}"
            )
        if self.kind != "squad" and (self.most_models > 1 or self.leader):
            raise ValueError(f"{self.name} is a {self.kind}, so it is one model with no leader")
        return self

    @property
    def armour(self) -> Armour:
        if self.kind != "vehicle":
            raise InvalidInputError(f"{self.name} is not a vehicle, so it has no Armour")
        return Armour.read({side: getattr(self, f"armour_{side}") for side in Armour.model_fields})

    @property
    def named(self) -> set[str]:
        """The names of its leader, weapons and upgrades, casefolded."""
        return {name.casefold() for name in (*self.weapons, *self.upgrades, self.leader or "")}

    def size(self, models: int | None = None) -> int:
        """`models` if the unit may be fielded at that size; by default, its least."""
        if models is None:
            return self.least_models
        if not self.least_models <= models <= self.most_models:
            raise InvalidInputError(
                f"models: {self.name} is fielded with from {self.least_models} "
                f"up to {self.most_models}, not {models}"
            )
        return models


class Renaming(Model):
    """A row's former name, by which a draft or a calculator may still know it."""

    table: TableName
    old: Name
    new: Name


class Roster(Model):
    """Units and weapons. Names are unique within each table, whatever their letter case."""

    version: Literal[1] = 1
    units: tuple[UnitProfile, ...] = Field((), max_length=MOST_ROWS)
    weapons: tuple[WeaponProfile, ...] = Field((), max_length=MOST_ROWS)
    renamed: tuple[Renaming, ...] = Field((), max_length=MOST_ROWS)
    _traits: tuple[Trait, ...] | None = PrivateAttr(None)

    @model_validator(mode="before")
    @classmethod
    def _opened(cls, data: object) -> object:
        return FORMAT.opened(data) if isinstance(data, dict) else data

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        for noun, rows in (("unit", self.units), ("weapon", self.weapons)):
            counts = Counter(row.name.casefold() for row in rows)
            for row in rows:
                if counts[row.name.casefold()] > 1:
                    raise ValueError(f"more than one {noun} is named {quote(row.name)}")
        for unit in self.units:
            try:
                self.check(unit)
            except InvalidInputError as error:
                raise ValueError(f"{unit.name}: {error}") from None
        return self

    def check(self, unit: UnitProfile) -> None:
        """Refuse a unit whose leader or weapons are not here, or do not go together."""
        if unit.leader and self.unit(unit.leader).kind != "leader":
            raise InvalidInputError(f"{unit.leader} can lead it only if its kind is leader")
        for upgrade in (None, *unit.upgrades):
            types = {weapon.type for weapon in self.carried(unit, upgrade)}
            if "close_combat" in types and unit.kind == "vehicle":
                raise InvalidInputError("a vehicle cannot use a close combat weapon (W22)")
            if {"close_combat", "heavy"} <= types:
                raise InvalidInputError(
                    "a close combat weapon cannot be carried with a Heavy one (W10)"
                )

    def under(self, rules: WargameRules) -> Self:
        """The same rows, whose prices, models and parts of questions follow the rules' traits.

        They gain the traits that the rules give them, and leave out names that the rules lack.
        """
        traits = rules.traits if rules.traits or self.trait_names else None
        if traits == self._traits:
            return self
        roster = self.model_copy()
        roster._traits = traits
        return roster

    def faction_traits(self, faction: str) -> tuple[str, ...]:
        """The traits of all units of a faction."""
        key = faction.casefold()
        rows = (u for u in self.units if u.faction_traits and u.faction.casefold() == key)
        return self._with_given([n for u in rows for n in u.faction_traits], "factions", faction)

    def traits_of(self, row: UnitProfile | WeaponProfile) -> tuple[str, ...]:
        """All that a unit or weapon carries: its own, those it is given, and its faction's."""
        if isinstance(row, WeaponProfile):
            return self._with_given(row.traits, "weapons", row.name)
        names = (*row.traits, *self.faction_traits(row.faction))
        return self._with_given(names, "units", row.name)

    def _with_given(self, names: Iterable[str], table: str, bearer: str) -> tuple[str, ...]:
        found = {name.casefold(): name for name in names}
        for trait in self._traits or ():
            key, given = trait.name.casefold(), map(str.casefold, getattr(trait, table))
            if key in found or bearer.casefold() in given:
                found[key] = trait.name
        return tuple(found.values())

    def in_play(self, *rows: UnitProfile | WeaponProfile) -> tuple[str, ...]:
        """The rows' traits for a question or a battle: without names that the rules lack."""
        names = dict.fromkeys(name for row in rows for name in self.traits_of(row))
        if (traits := self._traits) is None:
            return tuple(names)
        return tuple(trait.name for trait in traits if trait.name in names)

    def defines(self, trait: str) -> bool:
        """Whether the rules that it is under have a trait of this name."""
        return any(each.name.casefold() == trait.casefold() for each in self._traits or ())

    def auras(self, unit: UnitProfile) -> tuple[Trait, ...]:
        """Those of a unit's traits that reach its friends."""
        reaching = (trait for trait in self._traits or () if trait.aura is not None)
        return tuple(trait for trait in reaching if trait.name in self.traits_of(unit))

    def fired(self, weapon: WeaponProfile) -> Weapon:
        """A weapon as the shooting rules take it, with its traits."""
        return weapon.ranged().model_copy(update={"traits": self.in_play(weapon)})

    def blades(self, unit: UnitProfile, upgrade: str | None = None) -> tuple[WeaponProfile, ...]:
        """Each model's close combat weapons."""
        return tuple(w for w in self.carried(unit, upgrade) if w.type == "close_combat")

    @property
    def trait_names(self) -> tuple[str, ...]:
        """Every trait that a row names, whether or not any rules define it."""
        own = [(*u.traits, *u.faction_traits) for u in self.units]
        names = [name for row in (*own, *(w.traits for w in self.weapons)) for name in row]
        return tuple({name.casefold(): name for name in names}.values())

    @property
    def factions(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(unit.faction for unit in self.units))

    def fielded(self, faction: str | None = None) -> tuple[UnitProfile, ...]:
        """The units that a player can pick, which leaves out squad leaders."""
        return tuple(u for u in self.units if u.kind != "leader" and faction in (None, u.faction))

    def unit(self, name: str) -> UnitProfile:
        return _named(name, self.units, "unit")

    def weapon(self, name: str) -> WeaponProfile:
        return _named(name, self.weapons, "weapon")

    def carried(self, unit: UnitProfile, upgrade: str | None = None) -> tuple[WeaponProfile, ...]:
        """Each model's weapons, with `upgrade` in place of the first."""
        if upgrade is None:
            return tuple(map(self.weapon, unit.weapons))
        if self.weapon(upgrade) not in map(self.weapon, unit.upgrades):
            allowed = ", ".join(unit.upgrades) or "none"
            raise InvalidInputError(f"{unit.name} cannot buy {upgrade}; its upgrades: {allowed}")
        return tuple(map(self.weapon, (upgrade, *unit.weapons[1:])))

    def ranged(self, unit: UnitProfile, upgrade: str | None = None) -> tuple[Weapon, ...]:
        """What each model can fire or throw."""
        return tuple(self.fired(w) for w in self.carried(unit, upgrade) if w.type != "close_combat")

    def attack(self, unit: UnitProfile, upgrade: str | None = None) -> int:
        """Attack, with what close combat weapons add (W10)."""
        return unit.attack + sum(weapon.attack_bonus for weapon in self.carried(unit, upgrade))

    def strikes(self, unit: UnitProfile, upgrade: str | None = None) -> int:
        """Strikes, with what close combat weapons add (W10)."""
        return unit.strikes + sum(weapon.strikes_bonus for weapon in self.carried(unit, upgrade))

    def line_up(self, unit: UnitProfile, models: int | None = None) -> tuple[UnitProfile, ...]:
        """The profile of each model in the unit, the leader last."""
        leaders = (self.unit(unit.leader),) if unit.leader else ()
        return (unit,) * (unit.size(models) - len(leaders)) + leaders

    def price(
        self, unit: UnitProfile, models: int | None = None, upgrade: str | None = None
    ) -> int:
        """The points for the unit at that size. A leader is included in its squad's price."""
        size = unit.size(models)
        extras = (size - unit.least_models) * unit.extra_model_points
        upgrades = size * self.carried(unit, upgrade)[0].points if upgrade else 0
        traits = 0
        if priced := [trait for trait in self._traits or () if trait.points]:
            for model, count in Counter(self.line_up(unit, size)).items():
                names = self.in_play(
                    model, *self.carried(model, upgrade if model is unit else None)
                )
                traits += count * sum(trait.points for trait in priced if trait.name in names)
        return max(0, unit.points + extras + upgrades + traits)

    def soldiers(
        self, unit: UnitProfile, models: int | None = None, upgrade: str | None = None
    ) -> tuple[Soldier, ...]:
        """An infantry unit's models for play, each with its own profile."""
        return tuple(
            Soldier(
                **_as_target(model),
                strikes=self.strikes(model, upgrade if model is unit else None),
                attack=self.attack(model, upgrade if model is unit else None),
                combat_skill=model.combat_skill,
                profile=model.name,
                solo=model.kind == "solo",
                traits=self.in_play(model),
                auras=tuple(trait.name for trait in self.auras(model)),
                blades=self.in_play(*self.blades(model, upgrade if model is unit else None)),
            )
            for model in self.line_up(unit, models)
        )

    # The parts of a question have models that are all alike, so a leader counts as one of the rest.

    def shooter(self, unit: UnitProfile, models: int | None = None) -> Shooter:
        return Shooter(
            models=unit.size(models),
            accuracy=unit.accuracy,
            vehicle=unit.kind == "vehicle",
            traits=self.in_play(unit),
        )

    def squad(self, unit: UnitProfile, models: int | None = None) -> Squad:
        return Squad.read(
            {"models": unit.size(models), "traits": self.in_play(unit), **_as_target(unit)}
        )

    def fighter(self, unit: UnitProfile, models: int | None = None) -> Fighter:
        blows = {"strikes": self.strikes(unit), "attack": self.attack(unit)}
        size = {"models": unit.size(models), "combat_skill": unit.combat_skill}
        return Fighter.read(
            _as_target(unit) | blows | size | {"traits": self.in_play(unit, *self.blades(unit))}
        )

    def vehicle(
        self, unit: UnitProfile, side: Literal["front", "side", "rear"] = "front"
    ) -> Vehicle:
        return Vehicle(
            armour=unit.armour, side=side, weapons=len(unit.weapons), traits=self.in_play(unit)
        )


def _as_target(unit: UnitProfile) -> dict[str, Any]:
    if unit.kind == "vehicle":
        raise InvalidInputError(f"{unit.name} is a vehicle, not infantry")
    return {"hit_points": unit.hit_points, "defence": unit.defence, "morale": unit.morale}


_Row = TypeVar("_Row", UnitProfile, WeaponProfile)


def _named(name: str, rows: Iterable[_Row], noun: str) -> _Row:
    wanted, names = name.strip().casefold(), []
    for row in rows:
        if row.name.casefold() == wanted:
            return row
        names.append(row.name)
    hint = suggest(name, names) if names else f"the roster has no {noun}s"
    raise InvalidInputError(f"no {noun} is named {quote(name)}; {hint}")


SAMPLE_ROSTER = Roster.read(
    tomllib.loads(files(__package__).joinpath("roster.toml").read_text(encoding="utf-8"))
)
"""The book's own forces: the author's three Phoenar profiles, and samples for the rest."""
