"""The two units, and how they stand."""

from typing import Literal

from pydantic import Field

from flashpoint_engine.core.model import Model
from flashpoint_engine.wargame.forces.profiles import Cover, Order, Stance


class Party(Model):
    unit: str = Field("", max_length=80)
    """Its name in the roster. With none, it is a squad from the roster."""
    stance: Stance = "standing"
    order: Order | None = None


class Inputs(Model):
    attacker: Party = Party()
    target: Party = Party()
    range: Literal["effective", "long"] = "effective"
    cover: Cover = "none"
    side: Literal["front", "side", "rear"] = "front"
    moved: bool = False
    suppressed: bool = False
