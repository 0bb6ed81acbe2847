"""Any attack with ranged weapons. This is the one place that tells its kinds apart."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from icepool import Die

from flashpoint_engine.core.chance.dice import Dice
from flashpoint_engine.core.chance.trials import as_die
from flashpoint_engine.core.steps import Steps

from ..rules import WargameRules
from .firing import Target, aim, harming
from .grenades import Caught, Losses, blast_odds, deaths, roll_blast
from .rolls import Played, once
from .troops import Hull, Troop
from .vehicles import HullDamage, VehicleOdds, roll_at_vehicle, vehicle_odds
from .volleys import (
    Volley,
    VolleyOdds,
    roll_suppression,
    roll_volley,
    set_up_suppression,
    volley_odds,
)


@dataclass(frozen=True, kw_only=True)
class AttackOdds:
    """Each table is by unit name, and holds every unit at risk, the attacker's own included."""

    steps: Steps
    casualties: Mapping[str, Die[int]] = field(default_factory=dict)
    retreats: Mapping[str, Fraction] = field(default_factory=dict)
    """Not given for a blast."""
    vehicles: Mapping[str, VehicleOdds] = field(default_factory=dict)
    suppressed: Fraction | None = None
    mean_wounds: Fraction | None = None
    """Given only for a volley at infantry."""


@dataclass(frozen=True, kw_only=True)
class FirePlayed(Played):
    """What became of each unit at risk, by its name."""

    kind: Literal["shoot", "suppress", "blast"]
    rule: str
    troops: Mapping[str, Losses] = field(default_factory=dict)
    hulls: Mapping[str, HullDamage] = field(default_factory=dict)
    suppressed: bool | None = None


@dataclass(frozen=True, slots=True)
class Fire:
    """A volley and what it is aimed at. `caught` and `hulls` are for grenades: all in the blast."""

    volley: Volley
    target: Target
    name: str = "the target"
    suppress: bool = False
    caught: tuple[Caught, ...] = ()
    hulls: tuple[tuple[str, Hull], ...] = ()

    @property
    def blasts(self) -> bool:
        return self.volley[0].weapon.grenade and not self.suppress

    def squad_odds(self, rules: WargameRules) -> VolleyOdds:
        """In full, for fire that can wound one squad alone, whose models are all alike."""
        assert isinstance(self.target, Troop)
        if self.blasts:
            return blast_odds(rules, self.volley, self.target, len(self.caught[0].models))
        return volley_odds(rules, self.volley, self.target)

    def odds(self, rules: WargameRules) -> AttackOdds:
        """The exact odds of `roll`."""
        volley, target, name = self.volley, self.target, self.name
        if self.blasts:
            aims = [aim(rules, group, target) for group in volley]
            vehicles = {n: vehicle_odds(rules, volley, hull, target) for n, hull in self.hulls}
            steps = [step for each in aims for step in each.steps]
            for unit in self.caught:
                harms = (harming(rules, each.group, unit.troop) for each in aims if each.shots)
                steps += (step for harm in harms for step in harm.steps)
            steps += (step for harm in vehicles.values() for step in harm.steps)
            casualties = {unit.name: as_die(deaths(rules, aims, unit)) for unit in self.caught}
            return AttackOdds(steps=once(steps), casualties=casualties, vehicles=vehicles)
        if isinstance(target, Hull):
            damage = vehicle_odds(rules, volley, target)
            return AttackOdds(steps=damage.steps, vehicles={name: damage})
        if self.suppress:
            fire = set_up_suppression(rules, volley, target)
            return AttackOdds(steps=fire.steps, suppressed=fire.chance)
        odds = volley_odds(rules, volley, target)
        return AttackOdds(
            steps=odds.steps,
            casualties={name: odds.casualties},
            retreats={name: odds.retreat},
            mean_wounds=odds.mean_wounds,
        )

    def roll(self, rules: WargameRules, dice: Dice) -> FirePlayed:
        volley, target, name = self.volley, self.target, self.name
        if self.blasts:
            blast = roll_blast(rules, volley, self.caught, dice, [h for _, h in self.hulls], target)
            return FirePlayed(
                kind="blast",
                rule="W17",
                rolls=blast.rolls,
                steps=blast.steps,
                troops=dict(zip((unit.name for unit in self.caught), blast.troops, strict=True)),
                hulls=dict(zip((n for n, _ in self.hulls), blast.hulls, strict=True)),
            )
        if isinstance(target, Hull):
            hits = roll_at_vehicle(rules, volley, target, dice)
            return FirePlayed(
                kind="shoot",
                rule="W32",
                rolls=hits.rolls,
                steps=hits.steps,
                hulls={name: hits.damage},
            )
        if self.suppress:
            fire = roll_suppression(rules, volley, target, dice)
            return FirePlayed(
                kind="suppress",
                rule="W16",
                rolls=fire.rolls,
                steps=fire.steps,
                suppressed=fire.suppressed,
            )
        shot = roll_volley(rules, volley, target, dice, name)
        losses = Losses(shot.wounded, shot.after, shot.casualties, shot.retreats)
        return FirePlayed(
            kind="shoot", rule="W12", rolls=shot.rolls, steps=shot.steps, troops={name: losses}
        )
