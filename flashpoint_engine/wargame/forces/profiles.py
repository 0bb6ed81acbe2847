"""The words and numbers on a unit's card: its weapons, its armour and how it stands."""

from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from flashpoint_engine.core.model import Model, Number, Whole

Stance = Literal["standing", "crouching", "prone"]
Order = Literal["blitzkrieg", "mow_em_down", "charge"]
Cover = Literal["none", "light", "heavy"]
Side = Literal["front", "side", "rear", "top", "bottom"]
WeaponType = Literal["mobile", "heavy", "pistol"]

ORDER_NAMES: dict[Order, str] = {
    "blitzkrieg": "Blitzkrieg advance!",
    "mow_em_down": "Mow 'em down",
    "charge": "Charge!",
}

LARGEST_DIE = 20
"""To hit or to wound."""
LONGEST_NAME = 80
MOST_TRAITS = 200
"""In one set of rules, and so on one bearer."""
MOST_SHOTS = 2000
"""In one volley, and the most Strikes that one side makes in a fight."""
MOST_MODELS = 1000

Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_NAME)
]
TraitNames = Annotated[tuple[Name, ...], Field(max_length=MOST_TRAITS)]
Stat = Annotated[Whole, Field(ge=0, le=100)]
HitPoints = Annotated[Whole, Field(ge=1, le=100)]
Models = Annotated[Whole, Field(ge=1, le=MOST_MODELS)]
Inches = Annotated[Number, Field(ge=0, le=10_000)]


class Weapon(Model):
    """A ranged weapon (W9, W10). `shots` is for one weapon, and ranges are in inches.

    It needs `damage`, `effective_range` and `max_range` too. It has a `type`, and may be a
    `grenade` or `indirect`. A bad field raises pydantic's ValidationError, or InvalidInputError
    from `read` and `but`.

    >>> Weapon(shots=1, damage=4, effective_range=18, max_range=30).type
    'mobile'
    """

    shots: Whole = Field(ge=1, le=MOST_SHOTS)
    damage: Stat
    effective_range: Inches
    max_range: Inches
    type: WeaponType = "mobile"
    grenade: bool = False
    indirect: bool = False
    ignores_long_range: bool = False
    name: str = Field("", max_length=LONGEST_NAME)
    traits: TraitNames = ()

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.grenade and self.indirect:
            raise ValueError("a weapon may be a grenade or indirect, but not both")
        if self.max_range < self.effective_range:
            raise ValueError(
                f"max_range must be at least the effective_range of {self.effective_range:g}"
            )
        return self


class Armour(Model):
    """A vehicle's five Armour values (W31).

    They are `front`, `side`, `rear`, `top` and `bottom`. A bad field raises pydantic's
    ValidationError, or InvalidInputError from `read` and `but`.

    >>> Armour(front=6, side=5, rear=4, top=4, bottom=3).rear
    4
    """

    front: Stat
    side: Stat
    rear: Stat
    top: Stat
    bottom: Stat

    def on(self, side: Side) -> int:
        value: int = getattr(self, side)
        return value
