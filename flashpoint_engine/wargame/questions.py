"""The wargame's dice questions. Each gives exact odds with `answer`, or one example with `play`."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Self

from icepool import Die
from pydantic import Field, model_validator

from ..core.answer import PYTHON_ONLY, Answer
from ..core.chance.dice import Dice
from ..core.chance.trials import average
from ..core.errors import InvalidInputError
from ..core.model import Model
from ..core.words import percent, rounded
from .combat.fight_odds import FightOdds, fight_odds
from .combat.fights import FightPlayed, roll_fight
from .combat.fire import Fire
from .combat.firing import why_not_together
from .combat.grenades import Caught
from .combat.morale import MoralePlayed, MoraleTest, morale_test, roll_morale
from .combat.parties import ExtraWeapon, Fighter, Shooter, Squad, Vehicle
from .combat.troops import FiringGroup, Troop
from .combat.vehicles import VehicleOdds, VehiclePlayed, roll_at_vehicle, vehicle_odds
from .combat.volleys import (
    SuppressionPlayed,
    SuppressiveFire,
    VolleyOdds,
    VolleyPlayed,
    roll_suppression,
    set_up_suppression,
)
from .forces.profiles import MOST_SHOTS, Inches, Side, Stat, TraitNames, Weapon
from .rules import WargameRules
from .traits.acting import acting
from .traits.conditions import Bearer, Moment
from .traits.trait import named

MOST_EXTRA_WEAPONS = 20
_NO_FIRE = "Nothing happens, as no shot can be fired."


@dataclass(frozen=True, kw_only=True)
class ShootingAnswer(Answer):
    casualties: Die[int]
    retreat: Fraction
    """That the target must test Morale, and fails."""
    detail: VolleyOdds = field(metadata=PYTHON_ONLY, repr=False)


@dataclass(frozen=True, kw_only=True)
class SuppressionAnswer(Answer):
    suppressed: Fraction
    detail: SuppressiveFire = field(metadata=PYTHON_ONLY, repr=False)


@dataclass(frozen=True, kw_only=True)
class VehicleAnswer(Answer):
    wrecked: Fraction
    immobilised: Fraction
    """And not wrecked."""
    crippled: dict[int, Fraction]
    """Weapons lost by a vehicle that is not wrecked, so it sums to 1 − `wrecked`."""
    detail: VehicleOdds = field(metadata=PYTHON_ONLY, repr=False)


@dataclass(frozen=True, kw_only=True)
class MeleeAnswer(Answer):
    attacker_casualties: Die[int]
    defender_casualties: Die[int]
    attacker_retreats: Fraction
    defender_retreats: Fraction
    detail: FightOdds = field(metadata=PYTHON_ONLY, repr=False)


@dataclass(frozen=True, kw_only=True)
class MoraleAnswer(Answer):
    holds: Fraction


def _mean(casualties: Die[int]) -> str:
    return rounded(average(casualties))


class _Firing(Model):
    shooter: Shooter
    weapon: Weapon
    distance: Inches
    target: Squad | Vehicle
    extra_weapons: tuple[ExtraWeapon, ...] = Field((), max_length=MOST_EXTRA_WEAPONS)

    @model_validator(mode="after")
    def _one_volley(self) -> Self:
        shots = self.shooter.models * self.weapon.shots
        shots += sum(extra.models * extra.weapon.shots for extra in self.extra_weapons)
        if shots > MOST_SHOTS:
            raise ValueError(
                f"weapon.shots: models times shots may be up to {MOST_SHOTS:,} in a volley, "
                f"not {shots:,}"
            )
        if step := why_not_together([self.weapon, *(e.weapon for e in self.extra_weapons)]):
            raise ValueError(f"extra_weapons: {step}")
        return self

    def _volley(self, rules: WargameRules, side: Side = "front") -> tuple[FiringGroup, ...]:
        shooter = self.shooter
        if shooter.moved and not rules.order(shooter.order, vehicle=shooter.vehicle).may_move:
            raise InvalidInputError("shooter.moved: nobody may move under that order (W3)")
        weapons = (self.weapon, *(extra.weapon for extra in self.extra_weapons))
        for bearer in (shooter, self.target, *weapons):
            named(rules.traits, bearer.traits)
        main = ExtraWeapon.model_construct(weapon=self.weapon, models=shooter.models)
        return tuple(
            FiringGroup(
                weapon=each.weapon,
                models=each.models,
                accuracy=shooter.accuracy if each.accuracy is None else each.accuracy,
                distance=self.distance if each.distance is None else each.distance,
                stance=shooter.stance,
                order=shooter.order,
                moved=shooter.moved,
                vehicle=shooter.vehicle,
                side=side,
                traits=shooter.traits,
            )
            for each in (main, *self.extra_weapons)
        )


class Shooting(_Firing):
    """One volley at a squad. Grenades are all aimed at one model.

    A `shooter` fires a `weapon`, and any `extra_weapons`, at a `target` that is `distance` inches
    away. A bad field raises pydantic's ValidationError, or InvalidInputError from `read` and `but`.

    >>> rifle = Weapon(shots=1, damage=4, effective_range=18, max_range=30)
    >>> squad = Squad(models=5, hit_points=1, defence=3, morale=7)
    >>> pair = Shooter(models=2, accuracy=3)
    >>> ask(Shooting(shooter=pair, weapon=rifle, distance=12, target=squad)).casualties.mean()
    Fraction(1, 1)
    """

    target: Squad

    def _fire(self, rules: WargameRules) -> Fire:
        target = self.target.troop()
        caught = Caught(target, (*range(self.target.in_blast),))
        return Fire(self._volley(rules), target, caught=(caught,))

    def answer(self, rules: WargameRules) -> ShootingAnswer:
        odds = self._fire(rules).squad_odds(rules)
        summary = (
            f"On average the target loses {_mean(odds.casualties)} of {self.target.models}, "
            f"and its chance of retreating is {percent(odds.retreat)}."
        )
        return ShootingAnswer(
            summary=summary if any(part.aim.shots for part in odds.shots) else _NO_FIRE,
            steps=odds.steps,
            casualties=odds.casualties,
            retreat=odds.retreat,
            detail=odds,
        )

    def play(self, rules: WargameRules, dice: Dice) -> VolleyPlayed:
        played = self._fire(rules).roll(rules, dice)
        (losses,) = played.troops.values()
        return VolleyPlayed(
            rolls=played.rolls,
            steps=played.steps,
            wounded=losses.wounded,
            after=losses.after,
            casualties=losses.casualties,
            retreats=losses.retreats,
        )


class Suppression(_Firing):
    """One volley fired to pin a squad down, and not to wound it.

    Its fields are those of `Shooting`. A bad field raises pydantic's ValidationError, or
    InvalidInputError from `read` and `but`.

    >>> rifle = Weapon(shots=1, damage=4, effective_range=18, max_range=30)
    >>> squad = Squad(models=5, hit_points=1, defence=3, morale=7)
    >>> pair = Shooter(models=2, accuracy=3)
    >>> ask(Suppression(shooter=pair, weapon=rifle, distance=12, target=squad)).suppressed
    Fraction(1, 4)
    """

    target: Squad

    def answer(self, rules: WargameRules) -> SuppressionAnswer:
        fire = set_up_suppression(rules, self._volley(rules), self.target.troop())
        chance = fire.chance
        return SuppressionAnswer(
            summary=f"The chance of suppressing the target is {percent(chance)}.",
            steps=fire.steps,
            suppressed=chance,
            detail=fire,
        )

    def play(self, rules: WargameRules, dice: Dice) -> SuppressionPlayed:
        return roll_suppression(rules, self._volley(rules), self.target.troop(), dice)


class VehicleShooting(_Firing):
    """One volley at a vehicle.

    Its fields are those of `Shooting`, but `target` is a `Vehicle`. A bad field raises pydantic's
    ValidationError, or InvalidInputError from `read` and `but`.

    >>> rifle = Weapon(shots=1, damage=4, effective_range=18, max_range=30)
    >>> pair = Shooter(models=2, accuracy=3)
    >>> armour = Armour(front=6, side=5, rear=4, top=4, bottom=3)
    >>> tank = Vehicle(armour=armour, side="rear", weapons=1)
    >>> ask(VehicleShooting(shooter=pair, weapon=rifle, distance=12, target=tank)).wrecked
    Fraction(11, 36)
    """

    target: Vehicle

    def answer(self, rules: WargameRules) -> VehicleAnswer:
        odds = vehicle_odds(rules, self._volley(rules, self.target.side), self.target.hull())
        summary = (
            f"The vehicle is wrecked {percent(odds.wrecked)} of the time, immobilised "
            f"{percent(odds.immobilised)} and unharmed {percent(odds.unharmed)}."
        )
        return VehicleAnswer(
            summary=summary if any(part.aim.shots for part in odds.shots) else _NO_FIRE,
            steps=odds.steps,
            wrecked=odds.wrecked,
            immobilised=odds.immobilised,
            crippled=odds.crippled,
            detail=odds,
        )

    def play(self, rules: WargameRules, dice: Dice) -> VehiclePlayed:
        volley = self._volley(rules, self.target.side)
        return roll_at_vehicle(rules, volley, self.target.hull(), dice)


class Melee(Model):
    """One fight in close combat. The attacker strikes first.

    `attacker` and `defender` are each a `Fighter`. A bad field raises pydantic's ValidationError,
    or InvalidInputError from `read` and `but`.

    >>> mob = Fighter(
    ...     models=3, hit_points=1, defence=3, morale=7, strikes=1, combat_skill=3, attack=3
    ... )
    >>> ask(Melee(attacker=mob, defender=mob)).steps[0].rule
    'W23'
    """

    attacker: Fighter
    defender: Fighter

    def troops(self, rules: WargameRules) -> tuple[Troop, Troop]:
        """The attacker, which is charging, and the defender."""
        named(rules.traits, self.attacker.traits + self.defender.traits)
        return self.attacker.troop(charging=True), self.defender.troop()

    def answer(self, rules: WargameRules) -> MeleeAnswer:
        odds = fight_odds(rules, *self.troops(rules))
        ours, theirs = odds.attacker, odds.defender
        return MeleeAnswer(
            summary=(
                f"On average the attackers lose {_mean(ours.casualties)} of "
                f"{self.attacker.models} and the defenders {_mean(theirs.casualties)} of "
                f"{self.defender.models}. The attackers retreat {percent(ours.retreats)} of the "
                f"time, and the defenders {percent(theirs.retreats)}."
            ),
            steps=odds.steps,
            attacker_casualties=ours.casualties,
            defender_casualties=theirs.casualties,
            attacker_retreats=ours.retreats,
            defender_retreats=theirs.retreats,
            detail=odds,
        )

    def play(self, rules: WargameRules, dice: Dice) -> FightPlayed:
        return roll_fight(rules, *self.troops(rules), dice)


class Morale(Model):
    """One Morale test.

    `morale` is the unit's stat. A bad field raises pydantic's ValidationError, or InvalidInputError
    from `read` and `but`.

    >>> ask(Morale(morale=7)).holds
    Fraction(7, 12)
    """

    morale: Stat
    traits: TraitNames = ()

    def _test(self, rules: WargameRules) -> MoraleTest:
        effects, _ = acting(rules.traits, Moment(), Bearer(traits=self.traits))
        return morale_test(rules, self.morale, effects)

    def answer(self, rules: WargameRules) -> MoraleAnswer:
        test = self._test(rules)
        summary = f"A unit with Morale {self.morale} holds {percent(test.holds)} of the time."
        return MoraleAnswer(summary=summary, steps=test.steps, holds=test.holds)

    def play(self, rules: WargameRules, dice: Dice) -> MoralePlayed:
        return roll_morale(self._test(rules), dice)
