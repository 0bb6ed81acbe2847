"""What the reader has chosen. A stat left as None is read from the unit's or weapon's card."""

from typing import Literal

from pydantic import Field

from flashpoint_engine.core.model import Model, Whole
from flashpoint_engine.wargame.forces.profiles import (
    MOST_MODELS,
    MOST_SHOTS,
    MOST_TRAITS,
    Cover,
    HitPoints,
    Inches,
    Models,
    Name,
    Order,
    Stance,
    Stat,
    WeaponType,
)

Mode = Literal["shooting", "suppression", "grenade", "vehicle", "melee"]
Stage = Literal["hits", "wounds", "casualties", "morale"]

STAGES: tuple[Stage, ...] = ("hits", "wounds", "casualties", "morale")
WEAPON_SLOTS = ("weapon", "weapon_2", "weapon_3", "weapon_4")
FREE = ""
"""The name that stands for free sliders, with no card behind them."""
SEEDS = 2**31


class WeaponInputs(Model):
    name: str | None = Field(None, max_length=80)
    models: Whole | None = Field(None, ge=0, le=MOST_MODELS)
    """How many more models fire an extra weapon, or how many of a weapon a vehicle has."""
    shots: Whole | None = Field(None, ge=1, le=MOST_SHOTS)
    damage: Stat | None = None
    effective_range: Inches | None = None
    max_range: Inches | None = None
    type: WeaponType | None = None
    indirect: bool | None = None
    ignores_long_range: bool | None = None


class ArmourInputs(Model):
    front: Stat | None = None
    side: Stat | None = None
    rear: Stat | None = None
    top: Stat | None = None
    bottom: Stat | None = None


class UnitInputs(Model):
    """A whole unit, whichever end of the attack it is on, so that sides can be swapped."""

    unit: str = Field(FREE, max_length=80)
    is_vehicle: bool = False
    """For free sliders. A card says so itself."""
    models: Models | None = None
    accuracy: Stat | None = None
    combat_skill: Stat | None = None
    strikes: Stat | None = None
    attack: Stat | None = None
    defence: Stat | None = None
    hit_points: HitPoints | None = None
    morale: Stat | None = None
    armour: ArmourInputs = ArmourInputs()
    weapon_count: Stat | None = None
    weapon: WeaponInputs = WeaponInputs()
    weapon_2: WeaponInputs = WeaponInputs()
    weapon_3: WeaponInputs = WeaponInputs()
    weapon_4: WeaponInputs = WeaponInputs()
    grenade: WeaponInputs = WeaponInputs()
    stance: Stance = "standing"
    order: Order | None = None
    cover: Cover = "none"
    moved: bool = False
    suppressed: bool = False
    traits: dict[Name, bool] = Field(default_factory=dict, max_length=MOST_TRAITS)
    """Those switched on or off, whatever the cards say. Off takes it from the weapons too."""


class WoundsInputs(Model):
    mode: Mode = "shooting"
    attacker: UnitInputs = UnitInputs()
    target: UnitInputs = UnitInputs()
    vehicle: UnitInputs = UnitInputs(is_vehicle=True)
    distance: Inches | None = None
    """The weapon's effective range, until it is given."""
    in_blast: Models = 3
    side: Literal["front", "side", "rear", "top"] = "rear"
    """The top asks what the weapons would do to a vehicle if they were fired indirectly."""
    throw: bool = False
    until: Stage = "morale"
    chart: Literal["exactly", "at_least"] = "exactly"
    seed: Whole | None = Field(None, ge=0, le=SEEDS)
    """Of the rolled example, if there is one."""

    def reaches(self, stage: Stage) -> bool:
        return STAGES.index(stage) <= STAGES.index(self.until)

    @property
    def throws(self) -> bool:
        return self.mode == "grenade" or (self.mode == "vehicle" and self.throw)

    @property
    def target_path(self) -> str:
        return "vehicle" if self.mode == "vehicle" else "target"
