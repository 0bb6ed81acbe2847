"""A volley at infantry, to wound or to suppress: its exact odds, and rolled play (W12 to W16)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import floor

from icepool import Die

from flashpoint_engine.core.chance.dice import Dice, rolled_for
from flashpoint_engine.core.chance.trials import as_die, ratio, regrouped, sum_weights
from flashpoint_engine.core.steps import Step, Steps
from flashpoint_engine.core.words import counted, percent

from ..rules import WargameRules
from ..traits.acting import together
from .blows import Blow
from .firing import Aim, aim, firing, harming
from .morale import MoraleTest, Pressure, heavy_losses_steps, must_test, roll_for_losses, unit_test
from .rolls import Log, Need, Played, once, plain
from .troops import (
    FiringGroup,
    Troop,
    allocate,
    allocation_step,
    casualty_table,
    defence_of,
    losses_step,
)

Volley = Sequence[FiringGroup]


@dataclass(frozen=True, slots=True)
class Shots:
    """One group's part in a volley: what hits, and what then wounds."""

    aim: Aim
    blow: Blow

    @property
    def wound(self) -> Need:
        return self.blow.wounding.need

    @property
    def mean(self) -> Fraction:
        """The wounds from one shot, after saves."""
        return self.blow.mean

    @property
    def steps(self) -> Steps:
        return self.aim.steps + (self.blow.wounding.steps if self.aim.shots else ())


@dataclass(frozen=True, kw_only=True)
class VolleyOdds:
    shots: tuple[Shots, ...]
    mean_wounds: Fraction
    """Before any are lost on models that are already dead."""
    casualties: Die[int]
    tests: Fraction
    retreat: Fraction
    steps: Steps


@dataclass(frozen=True, kw_only=True)
class VolleyPlayed(Played):
    wounded: tuple[int, ...]
    """The model that took each wound, by its place among the target's soldiers."""
    after: Troop
    casualties: int
    retreats: bool


def set_up(rules: WargameRules, volley: Volley, target: Troop) -> tuple[Shots, ...]:
    aims = (aim(rules, group, target) for group in volley)
    return tuple(Shots(a, Blow(a.hit, harming(rules, a.group, target))) for a in aims)


def under_fire(rules: WargameRules, aims: Sequence[Aim]) -> Pressure:
    """A Morale test that a volley causes feels the effects of every group that fired."""
    return lambda troop: together(firing(rules, a.group, troop).theirs for a in aims if a.shots)


def volley_odds(rules: WargameRules, volley: Volley, target: Troop) -> VolleyOdds:
    """The exact odds of `roll_volley`."""
    parts = set_up(rules, volley, target)
    trials = ((part.aim.shots, part.blow.weights) for part in parts)
    wounds = sum_weights(trials, most=target.hit_points_left)
    table, remains = casualty_table(rules, target, len(wounds) - 1)
    mean = sum((part.aim.shots * part.mean for part in parts), Fraction(0))
    losses = regrouped(wounds, table)
    return odds_of_losses(rules, parts, mean, losses, remains, allocation_step(rules, target))


def odds_of_losses(
    rules: WargameRules,
    parts: tuple[Shots, ...],
    mean_wounds: Fraction,
    losses: Sequence[int],
    remains: Sequence[Troop],
    allocation: Step,
) -> VolleyOdds:
    """Finish a volley's odds, given the weight of each number of casualties and who is left."""
    target, total = remains[0], sum(losses)
    attack = under_fire(rules, [part.aim for part in parts])
    testing: Counter[MoraleTest] = Counter()
    alike, test = target.soldiers.count(target.soldiers[0]) == len(target.soldiers), None
    for weight, after in zip(losses, remains, strict=False):
        if weight and must_test(rules, target, after):
            test = test if test and alike else unit_test(rules, after, attack)
            testing[test] += weight
    steps = once(step for part in parts for step in part.steps)
    if any(part.aim.shots for part in parts):
        steps += (allocation, *heavy_losses_steps(rules, target, attack))
    return VolleyOdds(
        shots=parts,
        mean_wounds=mean_wounds,
        casualties=as_die(losses),
        tests=Fraction(sum(testing.values()), total),
        retreat=sum(((1 - t.holds) * weight for t, weight in testing.items()), Fraction(0)) / total,
        steps=steps,
    )


def roll_volley(
    rules: WargameRules, volley: Volley, target: Troop, dice: Dice, name: str | None = None
) -> VolleyPlayed:
    """Each group rolls to hit and to wound. Then models fall, and Morale is tested if due.

    `name` is the target's. Grenades have `grenades.roll_blast` instead.
    """
    log, wounds = Log(dice), 0
    parts = set_up(rules, volley, target)
    for part in parts:
        if (hits := part.aim.roll(log)).total:
            log.steps += part.blow.wounding.steps
            wounds += part.blow.wounding.roll(log, hits, part.aim.purpose("To wound"), name)
    wounded = allocate(rules, target, wounds)
    after = target.after(wounded)
    casualties = len(target.soldiers) - len(after.soldiers)
    if any(part.aim.shots for part in parts):
        log.steps.append(losses_step(wounds, casualties, "the target"))
    with rolled_for(name):
        morale = roll_for_losses(
            rules, target, after, dice, under_fire(rules, [part.aim for part in parts])
        )
    log.include(morale)
    return VolleyPlayed(
        rolls=tuple(log.rolls),
        steps=tuple(log.steps),
        wounded=wounded,
        after=morale.after,
        casualties=casualties,
        retreats=morale.retreats,
    )


@dataclass(frozen=True, slots=True)
class SuppressiveFire:
    """Each group's aim, with those too weak to join in barred, and the hits needed in all."""

    aims: tuple[Aim, ...]
    hits_needed: int
    defence_steps: Steps
    verdict: Steps

    @property
    def steps(self) -> Steps:
        aiming = (step for each in self.aims for step in each.steps)
        return once((*self.defence_steps, *aiming, *self.verdict))

    def hit_weights(self) -> list[int]:
        return sum_weights((each.shots, each.hit.weights) for each in self.aims)

    @property
    def chance(self) -> Fraction:
        weights = self.hit_weights()
        return Fraction(sum(weights[self.hits_needed :]), sum(weights))


@dataclass(frozen=True, kw_only=True)
class SuppressionPlayed(Played):
    suppressed: bool


def set_up_suppression(rules: WargameRules, volley: Volley, target: Troop) -> SuppressiveFire:
    aims, defence_steps = [], Steps()
    for group in volley:
        each, fired = aim(rules, group, target, suppress=True), firing(rules, group, target)
        defence, steps = defence_of(rules, target, None, fired.theirs)
        defence_steps, weapon = once(defence_steps + steps + fired.damage_steps), fired.weapon
        if not each.barred and (trait := fired.theirs.ignoring("suppression")):
            bar = Step("W16", f"{trait}: the target cannot be suppressed.")
            each = replace(each, shots=0, barred=bar)
        if not each.barred and weapon.damage < defence:
            whose = f"The {weapon.name}'s " if weapon.name else ""
            text = f"{whose}Damage {plain(weapon.damage)} is below Defence {plain(defence)}"
            each = Aim(group, 0, each.hit, Step("W16", f"{text}: too weak to suppress."))
        aims.append(each)
    shots, share = sum(each.shots for each in aims), ratio(rules.suppression_share)
    needed = floor(shots * share) + 1
    text = (
        f"More than {'half' if share * 2 == 1 else percent(share)} of the shots must hit, which "
        f"means at least {needed} of {shots}. Cover does not matter, and nobody is wounded."
    )
    return SuppressiveFire(
        tuple(aims), needed, defence_steps, (Step("W16", text),) if shots else ()
    )


def roll_suppression(
    rules: WargameRules, volley: Volley, target: Troop, dice: Dice
) -> SuppressionPlayed:
    fire, log = set_up_suppression(rules, volley, target), Log(dice)
    log.steps += fire.defence_steps
    hits = sum(each.roll(log).total for each in fire.aims)
    log.steps += fire.verdict
    suppressed = hits >= fire.hits_needed
    outcome = "is suppressed" if suppressed else "is not suppressed"
    log.say("W16", f"With {counted(hits, 'hit')}, the target {outcome}.")
    return SuppressionPlayed(rolls=tuple(log.rolls), steps=tuple(log.steps), suppressed=suppressed)
