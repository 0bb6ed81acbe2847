"""Every number, table and switch of the wargame. `WargameRules()` is the book's own rules."""

from typing import Any, Literal, Self

from pydantic import field_validator, model_validator

from ..core.model import Model, Number, Whole
from ..core.settings import flag, number, switch, table
from .forces.profiles import LARGEST_DIE, ORDER_NAMES, Cover, Order, Stance
from .traits.effects import RollName
from .traits.trait import Trait, check_together, read_traits

D6 = 6
NEVER = D6 + 1
"""In a table of rolls needed, 1 means always, and any number above the die means never."""
_HIGHEST = LARGEST_DIE + 1


class OrderEffects(Model):
    """What an order does to the units that it binds."""

    speed: Whole = number("Speed", -12, 12)
    accuracy: Whole = number("Accuracy", -6, 6)
    combat_skill: Whole = number("Combat Skill", -6, 6)
    attack: Whole = number("Attack", -10, 10)
    defence: Whole = number("Defence", -10, 10)
    may_move: bool = flag("May move and charge")
    may_shoot: bool = flag("May shoot")
    binds_vehicles: bool = flag("Applies to vehicles")


_NO_ORDER = OrderEffects.model_construct(
    speed=0,
    accuracy=0,
    combat_skill=0,
    attack=0,
    defence=0,
    may_move=True,
    may_shoot=True,
    binds_vehicles=True,
)


def _order(order: Order, **effects: int) -> Any:
    return table(ORDER_NAMES[order], default=_NO_ORDER.model_copy(update=effects))


class Orders(Model):
    blitzkrieg: OrderEffects = _order("blitzkrieg", speed=1, may_shoot=False)
    mow_em_down: OrderEffects = _order("mow_em_down", accuracy=1, may_move=False)
    charge: OrderEffects = _order(
        "charge", combat_skill=1, attack=1, defence=-1, may_shoot=False, binds_vehicles=False
    )


class StanceEffects(Model):
    speed: Whole = number("Speed", -12, 12)
    cover: Whole = number("Cover", 0, 10)
    accuracy: Whole = number("Accuracy", -6, 6)


def _stance(title: str, *, speed: int = 0, cover: int = 0, accuracy: int = 0) -> Any:
    effects = StanceEffects.model_construct(speed=speed, cover=cover, accuracy=accuracy)
    return table(title, default=effects)


class Stances(Model):
    standing: StanceEffects = _stance("Standing")
    crouching: StanceEffects = _stance("Crouching", speed=-1, cover=1)
    prone: StanceEffects = _stance("Prone", speed=-2, cover=1, accuracy=1)


class WoundTable(Model):
    """The lowest roll that wounds, by Defence plus cover minus Damage."""

    below_zero: Whole = number("Difference below 0", 1, _HIGHEST, default=1)
    zero: Whole = number("Difference 0", 1, _HIGHEST, default=4)
    one: Whole = number("Difference 1", 1, _HIGHEST, default=5)
    two: Whole = number("Difference 2", 1, _HIGHEST, default=5)
    three: Whole = number("Difference 3", 1, _HIGHEST, default=6)
    four_or_more: Whole = number("Difference 4 or more", 1, _HIGHEST, default=NEVER)

    def at(self, difference: int) -> int:
        if difference < 0:
            return self.below_zero
        return (self.zero, self.one, self.two, self.three, self.four_or_more)[min(difference, 4)]


class StrikeTable(Model):
    """The lowest roll that wounds in close combat."""

    above: Whole = number("Attack above Defence", 1, _HIGHEST, default=1)
    equal: Whole = number("Attack equal to Defence", 1, _HIGHEST, default=4)
    below: Whole = number("Attack below Defence", 1, _HIGHEST, default=NEVER)


class CoverRules(Model):
    light_bonus: Whole = number("Bonus for light cover", 0, 10, default=1)
    heavy_bonus: Whole = number("Bonus for heavy cover", 0, 10, default=2)
    light_from: Number = number("Light from this % covered", 0, 100, default=10)
    heavy_from: Number = number("Heavy from this % blocked", 0, 100, default=50)
    hidden_above: Number = number("Out of sight above this % blocked", 0, 100, default=90)

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.heavy_from > self.hidden_above:
            raise ValueError("heavy_from must not be more than hidden_above")
        return self

    def bonus(self, cover: Cover) -> int:
        return {"none": 0, "light": self.light_bonus, "heavy": self.heavy_bonus}[cover]


class VehicleDamage(Model):
    cap: Whole = number("Most that Damage and Armour count as", 1, 100, default=10)
    harmless_gap: Whole = number("A hit this far below Armour does nothing", 1, 100, default=4)
    above_armour: Whole = number("Modifier for Damage above Armour", -6, 6, default=1)
    below_armour: Whole = number("Modifier for Damage below Armour", -6, 6, default=-1)
    crippled_from: Whole = number("A weapon is crippled from", 1, 13, default=1)
    immobilised_from: Whole = number("Immobilised from", 1, 13, default=3)
    wrecked_from: Whole = number("Wrecked from", 1, 13, default=5)

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if not self.crippled_from <= self.immobilised_from <= self.wrecked_from:
            raise ValueError(
                "crippled_from, immobilised_from and wrecked_from must run from low to high"
            )
        return self


class WargameRules(Model):
    """The wargame's rules as data. Distances are in inches."""

    turns: Whole = number("Turns in a game", 1, 30, default=8, rule="W1")
    initiative: Literal["first_each_round", "whole_turn_first", "winner_only"] = switch(
        "What the initiative gives",
        {
            "first_each_round": "acting first in each round",
            "whole_turn_first": "playing the whole turn first",
            "winner_only": "nobody else acts this turn",
        },
        default="first_each_round",
        rule="W2",
    )
    orders: Orders = table("Orders", default=Orders.model_construct(), rule="W3")
    reserves_arrive_on: Whole = number("Reserves arrive on", 1, D6, default=4, rule="W4")
    reserves_depth: Number = number(
        "Reserves arrive within this of their edge", 1, 48, default=6, rule="W4"
    )
    stances: Stances = table("Stances", default=Stances.model_construct(), rule="W5")
    terrain_speed: Number = number("Share of Speed left in terrain", 0, 1, default=0.5, rule="W6")
    coherency: Number = number("Widest gap within a unit", 0.5, 12, default=2, rule="W6")
    solo_reach: Number = number("A Solo joins from within", 0, 24, default=2, rule="W11")

    hit_die: Whole = number("Sides of the die to hit", 2, LARGEST_DIE, default=D6, rule="W12")
    always_hits_from: Whole = number(
        "Accuracy or Combat Skill that always hits", 1, LARGEST_DIE, default=6, rule="W12"
    )
    never_hits_up_to: Whole = number(
        "Accuracy or Combat Skill that never hits", 0, LARGEST_DIE - 1, default=0, rule="W12"
    )
    long_range: Literal["both", "accuracy_only"] = switch(
        "Long range costs",
        {"both": "Accuracy and shots", "accuracy_only": "Accuracy only"},
        default="both",
        rule="W13",
    )
    long_range_accuracy: Whole = number("Accuracy at long range", -6, 6, default=-1, rule="W13")
    long_range_shots: Number = number(
        "Share of shots left at long range", 0, 1, default=0.5, rule="W13"
    )
    long_range_least_shots: Whole = number(
        "Fewest shots a weapon keeps at long range", 0, 10, default=1, rule="W13"
    )
    wound_die: Whole = number("Sides of the die to wound", 2, LARGEST_DIE, default=D6, rule="W14")
    wounds_on: WoundTable = table(
        "Roll to wound (1 always, 7 never on a D6)",
        default=WoundTable.model_construct(),
        rule="W14",
    )
    allocation: Literal["finish_wounded", "spread"] = switch(
        "Wounds go to",
        {"finish_wounded": "one model at a time", "spread": "the healthiest model"},
        default="finish_wounded",
        rule="W15",
    )
    suppression_share: Number = number(
        "Suppression needs more than this share of hits", 0, 1, default=0.5, rule="W16"
    )
    blast_radius: Number = number("A grenade's blast reaches", 0, 12, default=2, rule="W17")

    sight: Literal["lane", "arc"] = switch(
        "A model sees along",
        {"lane": "a straight lane", "arc": "a forward wedge"},
        default="lane",
        rule="W19",
    )
    sight_margin: Number = number(
        "The lane's reach to each side of the base", 0, 100, default=2, rule="W19"
    )
    sight_arc: Number = number("The wedge's width in degrees", 1, 360, default=90, rule="W19")
    cover: CoverRules = table("Cover", default=CoverRules.model_construct(), rule="W21")
    cover_stacking: Literal["stance_adds", "all_add", "best_only"] = switch(
        "Several kinds of cover",
        {
            "stance_adds": "stance adds to the best of the rest",
            "all_add": "all add up",
            "best_only": "only the best counts",
        },
        default="stance_adds",
        rule="W21",
    )

    charge_reach: Number = number("A charge reaches Speed times", 0, 10, default=2, rule="W22")
    melee_wounds: Literal["strict", "shooting_table"] = switch(
        "Close combat wounds by",
        {"strict": "its own strict table", "shooting_table": "the shooting table"},
        default="strict",
        rule="W23",
    )
    strikes_wound_on: StrikeTable = table(
        "Roll to wound in close combat (1 always, 7 never on a D6)",
        default=StrikeTable.model_construct(),
        rule="W23",
    )
    return_strikes: Literal["survivors", "simultaneous"] = switch(
        "Who strikes back",
        {"survivors": "only the survivors", "simultaneous": "everyone, at the same time"},
        default="survivors",
        rule="W24",
    )

    morale_dice: Literal["2d6", "d12"] = switch(
        "Morale is tested on", {"2d6": "two D6", "d12": "one D12"}, default="2d6", rule="W26"
    )
    heavy_losses: Number = number(
        "Share of a squad lost that forces a test", 0.01, 1, default=0.5, rule="W27"
    )
    retreat_speed: Number = number("A retreat covers Speed times", 0, 10, default=1, rule="W28")

    vehicle_damage: VehicleDamage = table(
        "Vehicle damage", default=VehicleDamage.model_construct(), rule="W32"
    )
    vehicle_zero: Literal["crippled", "no_effect"] = switch(
        "A damage roll of 0",
        {"crippled": "cripples a weapon", "no_effect": "does nothing"},
        default="crippled",
        rule="W32",
    )
    vehicle_hits: Literal["direct", "wound_first"] = switch(
        "A hit on a vehicle",
        {"direct": "goes straight to the damage roll", "wound_first": "must wound first"},
        default="direct",
        rule="W32",
    )

    objective_reach: Number = number("An objective is held within", 0, 24, default=3, rule="W33")
    base_size: Number = number("Width of an infantry base", 0.25, 3, default=1, rule="W35")

    traits: tuple[Trait, ...] = ()
    """A designer's special rules. The book has none."""

    _read_traits = field_validator("traits", mode="before")(staticmethod(read_traits))

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.never_hits_up_to >= self.always_hits_from:
            raise ValueError("never_hits_up_to must be less than always_hits_from")
        check_together(self.traits, self.die)
        return self

    def die(self, roll: RollName) -> int:
        """The sides of the die for a roll to hit, to wound or for reserves."""
        return {"hit": self.hit_die, "wound": self.wound_die}.get(roll, D6)

    def following_dice(self, hit_die: int, wound_die: int) -> dict[str, int]:
        """The settings that move with a change of dice, unless they are set too, by dotted key."""
        moved = {"always_hits_from": hit_die} if self.always_hits_from == self.hit_die else {}
        for name in ("wounds_on", "strikes_wound_on"):
            never = (key for key, roll in getattr(self, name) if roll == self.wound_die + 1)
            moved |= {f"{name}.{key}": wound_die + 1 for key in never}
        return moved

    def order(self, order: Order | None, *, vehicle: bool = False) -> OrderEffects:
        """What `order` does to a unit: nothing, if there is none or it passes vehicles by (W3)."""
        effects: OrderEffects = getattr(self.orders, order) if order else _NO_ORDER
        return _NO_ORDER if vehicle and not effects.binds_vehicles else effects

    def stance(self, stance: Stance) -> StanceEffects:
        """What a stance does to infantry (W5)."""
        effects: StanceEffects = getattr(self.stances, stance)
        return effects
