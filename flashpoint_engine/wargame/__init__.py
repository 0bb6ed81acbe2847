"""Flashpoint, the miniatures wargame: rules W1 to W35."""

from .profiles import Armour, Cover, Order, Side, Stance, Weapon
from .rules import WargameRules

__all__ = ["Armour", "Cover", "Order", "Side", "Stance", "WargameRules", "Weapon"]
