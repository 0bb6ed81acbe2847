"""The parts of a question: who attacks, and who is attacked. Units start unhurt."""

from typing import Literal, Self

from pydantic import Field, model_validator

from flashpoint_engine.core.model import Model, Whole

from ..forces.profiles import (
    MOST_SHOTS,
    Armour,
    Cover,
    HitPoints,
    Inches,
    Models,
    Order,
    Stance,
    Stat,
    TraitNames,
    Weapon,
)
from .troops import Hull, Soldier, Troop

MOST_FIGHTERS = 120
MOST_IN_BLAST = 200


class Shooter(Model):
    """The firing unit. Each of its `models` carries the question's weapon.

    `accuracy` is its stat. Its `stance`, its `order`, and whether it has `moved` or is a `vehicle`,
    may change the roll. A bad field raises pydantic's ValidationError, or InvalidInputError from
    `read` and `but`.

    >>> Shooter(models=2, accuracy=3).stance
    'standing'
    """

    models: Models
    accuracy: Stat
    stance: Stance = "standing"
    order: Order | None = None
    moved: bool = False
    vehicle: bool = False
    traits: TraitNames = ()

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.vehicle and self.stance != "standing":
            raise ValueError(f"a vehicle has no stance, so it cannot be {self.stance}")
        return self


class ExtraWeapon(Model):
    """More models in the same volley. Accuracy and distance are the question's unless given."""

    weapon: Weapon
    models: Models = 1
    accuracy: Stat | None = None
    distance: Inches | None = None


class Squad(Model):
    """An infantry target. `in_blast` counts the models a grenade catches, its mark included.

    It needs `models`, `hit_points`, `defence` and `morale`. It may be in `cover` or `suppressed`,
    and have a `stance` and an `order`. A bad field raises pydantic's ValidationError, or
    InvalidInputError from `read` and `but`.

    >>> Squad(models=5, hit_points=1, defence=3, morale=7, cover="heavy").cover
    'heavy'
    """

    models: Models
    hit_points: HitPoints
    defence: Stat
    morale: Stat
    cover: Cover = "none"
    stance: Stance = "standing"
    order: Order | None = None
    suppressed: bool = False
    in_blast: Whole = Field(1, ge=1, le=MOST_IN_BLAST)
    moved: bool = False
    traits: TraitNames = ()

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.in_blast > self.models:
            raise ValueError(f"in_blast must not be more than the squad's {self.models} models")
        return self

    def troop(self) -> Troop:
        soldier = Soldier(
            hit_points=self.hit_points, defence=self.defence, morale=self.morale, traits=self.traits
        )
        return Troop(
            soldiers=(soldier,) * self.models,
            cover=self.cover,
            stance=self.stance,
            order=self.order,
            suppressed=self.suppressed,
            moved=self.moved,
        )


class Vehicle(Model):
    """A vehicle target. `side` faces the shooter, and `weapons` is how many it has.

    `armour` is its `Armour`, and it may be in `cover`. A bad field raises pydantic's
    ValidationError, or InvalidInputError from `read` and `but`.

    >>> armour = Armour(front=6, side=5, rear=4, top=4, bottom=3)
    >>> Vehicle(armour=armour, side="rear", weapons=1).cover
    'none'
    """

    armour: Armour
    side: Literal["front", "side", "rear"]
    weapons: Stat
    cover: Cover = "none"
    order: Order | None = None
    moved: bool = False
    traits: TraitNames = ()

    def hull(self) -> Hull:
        return Hull(
            armour=self.armour,
            weapons=self.weapons,
            cover=self.cover,
            order=self.order,
            moved=self.moved,
            traits=self.traits,
        )


class Fighter(Model):
    """A unit in close combat. `strikes` is for each model.

    It needs `models`, `hit_points`, `defence`, `morale`, `combat_skill` and `attack` too, and may
    have an `order`, a `stance` and `traits`. A bad field raises pydantic's ValidationError, or
    InvalidInputError from `read` and `but`.

    >>> mob = Fighter(
    ...     models=3, hit_points=1, defence=3, morale=7, strikes=1, combat_skill=3, attack=3
    ... )
    >>> mob.but(models=10).models
    10
    """

    models: Whole = Field(ge=1, le=MOST_FIGHTERS)
    hit_points: HitPoints
    defence: Stat
    morale: Stat
    strikes: Whole = Field(ge=0, le=MOST_SHOTS)
    combat_skill: Stat
    attack: Stat
    order: Order | None = None
    stance: Stance = "standing"
    moved: bool = False
    traits: TraitNames = ()
    """With those of its close combat weapon."""

    @model_validator(mode="after")
    def _within_limits(self) -> Self:
        if self.models * self.strikes > MOST_SHOTS:
            raise ValueError(
                f"models times strikes may be up to {MOST_SHOTS:,}, "
                f"not {self.models * self.strikes:,}"
            )
        return self

    def troop(self, *, charging: bool = False) -> Troop:
        soldier = Soldier(
            hit_points=self.hit_points,
            defence=self.defence,
            morale=self.morale,
            strikes=self.strikes,
            combat_skill=self.combat_skill,
            attack=self.attack,
            traits=self.traits,
        )
        return Troop(
            soldiers=(soldier,) * self.models,
            order=self.order,
            stance=self.stance,
            moved=self.moved,
            charging=charging,
        )
