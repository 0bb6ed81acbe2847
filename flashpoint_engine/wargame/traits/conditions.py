"""When an effect applies. Conditions speak of the trait's bearer."""

from dataclasses import dataclass
from typing import Literal

from flashpoint_engine.core.model import Number
from flashpoint_engine.core.words import inches

from ..forces.profiles import ORDER_NAMES, Name, Order, Stance
from .parts import Sparse, part

Attack = Literal["shooting", "melee"]
Range = Literal["effective", "long"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Bearer:
    """What a condition can ask about a unit. `traits` are names, without those of its weapons."""

    traits: tuple[str, ...] = ()
    weapon: tuple[str, ...] = ()
    """The traits of the weapon that it is using."""
    vehicle: bool = False
    moved: bool = False
    charging: bool = False
    in_cover: bool = False
    stance: Stance = "standing"
    order: Order | None = None


@dataclass(frozen=True, slots=True)
class Moment:
    """The attack that is being made, if any."""

    attack: Attack | None = None
    range: Range | None = None
    distance: float | None = None


class When(Sparse):
    """Conditions, all of which must hold. With none, the effect always applies."""

    attack: Attack | None = part(
        "Kind of attack", "one", {"shooting": "shooting", "melee": "close combat"}
    )
    range: Range | None = part(
        "Range", "one", {"effective": "at effective range", "long": "at long range"}
    )
    within: Number | None = part("Within", "inches", low=0, high=1000)
    moved: bool | None = part(
        "Movement", "one", {True: "it moved this turn", False: "it did not move this turn"}
    )
    charging: bool | None = part("Charge", "one", {True: "it charged", False: "it did not charge"})
    in_cover: bool | None = part(
        "Cover", "one", {True: "it is in cover", False: "it is not in cover"}
    )
    stance: Stance | None = part(
        "Stance",
        "one",
        {"standing": "it is standing", "crouching": "it is crouching", "prone": "it is prone"},
    )
    order: Order | None = part(
        "Order", "one", {order: f"its order is “{name}”" for order, name in ORDER_NAMES.items()}
    )
    enemy_is: Literal["infantry", "vehicle"] | None = part(
        "Kind of enemy",
        "one",
        {"infantry": "the enemy is infantry", "vehicle": "the enemy is a vehicle"},
    )
    enemy_has: Name | None = part("Enemy's trait", "trait")

    def holds(self, moment: Moment, bearer: Bearer, enemy: Bearer | None) -> bool:
        """Whether it holds for `bearer`. Outside an attack or a charge there is no `enemy`."""
        if self.within is not None and (moment.distance is None or moment.distance > self.within):
            return False
        if self.enemy_has and not (
            enemy and self.enemy_has.casefold() in map(str.casefold, enemy.traits)
        ):
            return False
        return (
            self.attack in (None, moment.attack)
            and self.range in (None, moment.range)
            and self.moved in (None, bearer.moved)
            and self.charging in (None, bearer.charging)
            and self.in_cover in (None, bearer.in_cover)
            and self.stance in (None, None if bearer.vehicle else bearer.stance)
            and self.order in (None, bearer.order)
            and self.enemy_is in (None, enemy and ("vehicle" if enemy.vehicle else "infantry"))
        )

    def words(self, attacking: bool | None) -> str:
        """Such as "when shooting at long range, if it moved this turn". Empty for no conditions.

        `attacking` is whether the bearer is the one that attacks, or None if it may be either.
        """
        parts, given = self.parts(), self.given()
        said = {key: parts[key].options.get(value, "") for key, value in given.items()}
        reach = [said.pop("range")] if self.range else []
        if self.within is not None:
            reach.append(f"within {inches(self.within)}")
        if self.enemy_has:
            said["enemy_has"] = f"the enemy has {self.enemy_has}"
        said.pop("attack", "")
        occasion = ""
        if self.attack == "melee":
            occasion = "in close combat"
        elif self.attack or reach:
            roles = {True: "when shooting", False: "when shot", None: "when shooting or shot"}
            occasion = roles[attacking] + ("" if attacking or reach else " at")
        state = " and ".join(filter(None, said.values()))
        clauses = " ".join([occasion, " and ".join(reach)]).strip(), state and f"if {state}"
        return ", ".join(filter(None, clauses))
