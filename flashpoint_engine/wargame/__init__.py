"""Flashpoint, the miniatures wargame: rules W1 to W35."""

from .combat.parties import ExtraWeapon, Fighter, Shooter, Squad, Vehicle
from .forces.profiles import Armour, Cover, Order, Side, Stance, Weapon
from .questions import (
    Melee,
    MeleeAnswer,
    Morale,
    MoraleAnswer,
    Shooting,
    ShootingAnswer,
    Suppression,
    SuppressionAnswer,
    VehicleAnswer,
    VehicleShooting,
)
from .rules import WargameRules

__all__ = [
    "Armour",
    "Cover",
    "ExtraWeapon",
    "Fighter",
    "Melee",
    "MeleeAnswer",
    "Morale",
    "MoraleAnswer",
    "Order",
    "Shooter",
    "Shooting",
    "ShootingAnswer",
    "Side",
    "Squad",
    "Stance",
    "Suppression",
    "SuppressionAnswer",
    "Vehicle",
    "VehicleAnswer",
    "VehicleShooting",
    "WargameRules",
    "Weapon",
]
