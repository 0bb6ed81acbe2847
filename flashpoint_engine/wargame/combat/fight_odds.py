"""The exact odds of one fight between two units (W23 to W25)."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, pairwise
from math import lcm

from icepool import Die

from flashpoint_engine.core.chance.trials import Weights, as_die, regrouped, sum_weights
from flashpoint_engine.core.steps import Step, Steps

from ..rules import WargameRules
from .fights import (
    ROLE_NAMES,
    Role,
    Strikes,
    Toll,
    fighting,
    loser,
    return_step,
    set_up,
    strikes_back,
)
from .morale import unit_test
from .rolls import once
from .troops import Troop, allocation_step, casualty_table


@dataclass(frozen=True, kw_only=True)
class SideOdds:
    """One unit's prospects. `strikes` are those it would make at full strength."""

    strikes: tuple[Strikes, ...]
    mean_strikes: Fraction
    casualties: Die[int]
    loses: Fraction
    retreats: Fraction


@dataclass(frozen=True, kw_only=True)
class FightOdds:
    attacker: SideOdds
    defender: SideOdds
    steps: Steps


def _wound_weights(strikes: tuple[Strikes, ...], target: Troop) -> Weights:
    return sum_weights(((s.count, s.blow.weights) for s in strikes), most=target.hit_points_left)


def _failures(rules: WargameRules, remains: list[Troop], enemy: Troop) -> list[Fraction]:
    """The chance of failing a test, after each number of casualties."""
    attack = fighting(rules, enemy)
    return [1 - unit_test(rules, t, attack).holds if t.soldiers else Fraction(0) for t in remains]


def fight_odds(rules: WargameRules, attacker: Troop, defender: Troop) -> FightOdds:
    """The exact odds of `roll_fight`."""
    first, second = (
        set_up(rules, attacker, defender, ROLE_NAMES[0]),
        set_up(rules, defender, attacker, ROLE_NAMES[1]),
    )
    dealt = _wound_weights(first, defender)
    their_table, their_remains = casualty_table(rules, defender, len(dealt) - 1)
    our_size, their_size = len(attacker.soldiers), len(defender.soldiers)
    their_losses = regrouped(dealt, their_table)

    # The return Strikes, for each number of defenders lost, over one common denominator.
    returning = [set_up(rules, strikes_back(rules, defender, t), attacker) for t in their_remains]
    replies = [_wound_weights(strikes, attacker) for strikes in returning]
    our_table, our_remains = casualty_table(rules, attacker, max(map(len, replies)) - 1)
    our_fails = _failures(rules, our_remains, defender)
    their_fails = _failures(rules, their_remains, attacker)
    whole = lcm(*map(sum, replies))
    scales = [whole // sum(reply) for reply in replies]
    below = [[0, *accumulate(reply)] for reply in replies]
    our_losses = [0] * len(our_remains)
    for weight, reply, scale in zip(their_losses, replies, scales, strict=True):
        scaled = weight * scale
        for casualties, ways in enumerate(regrouped(reply, our_table)):
            our_losses[casualties] += scaled * ways

    # As the wounds taken rise, the verdict changes only where they draw level with the wounds
    # dealt, or where deaths change the unit's Morale or wipe it out. Each stretch is judged once.
    turns = {
        wounds
        for wounds, (was, now) in enumerate(pairwise(our_table), 1)
        if now == our_size or our_fails[was] != our_fails[now]
    }
    lost: dict[Role, Counter[Fraction]] = {"attacker": Counter(), "defender": Counter()}
    for wounds, weight in enumerate(dealt):
        dead = their_table[wounds]
        end, scaled = len(replies[dead]), weight * scales[dead]
        cuts = sorted({0, end, *(cut for cut in (wounds, wounds + 1, *turns) if cut < end)})
        for low, high in pairwise(cuts):
            if beaten := loser(Toll(low, our_table[low], our_size), Toll(wounds, dead, their_size)):
                fails = our_fails[our_table[low]] if beaten == "attacker" else their_fails[dead]
                lost[beaten][fails] += scaled * (below[dead][high] - below[dead][low])

    def side(role: Role, strikes: tuple[Strikes, ...], mean: Fraction, losses: Weights) -> SideOdds:
        total = sum(dealt) * whole
        return SideOdds(
            strikes=strikes,
            mean_strikes=mean,
            casualties=as_die(losses),
            loses=Fraction(lost[role].total(), total),
            retreats=sum((p * weight for p, weight in lost[role].items()), Fraction(0)) / total,
        )

    made = sum(w * s.count for w, group in zip(their_losses, returning, strict=True) for s in group)
    return FightOdds(
        attacker=side("attacker", first, Fraction(sum(s.count for s in first)), our_losses),
        defender=side("defender", second, Fraction(made, sum(dealt)), their_losses),
        steps=_odds_steps(rules, attacker, defender, first, second),
    )


def _odds_steps(
    rules: WargameRules,
    attacker: Troop,
    defender: Troop,
    first: tuple[Strikes, ...],
    second: tuple[Strikes, ...],
) -> Steps:
    verdict = (
        "The unit that suffers more wounds loses and tests Morale. On equal wounds, the loser is "
        "the one that lost the larger share of its models. Nobody tests if a unit is wiped out."
    )
    tests = [
        unit_test(rules, troop, fighting(rules, enemy))
        for troop, enemy in ((attacker, defender), (defender, attacker))
    ]
    needs = [test.words for test in tests]
    return (
        *once(step for group in first for step in group.steps),
        allocation_step(rules, defender),
        return_step(rules),
        *once(step for group in second for step in group.steps),
        *{allocation_step(rules, attacker)} - {allocation_step(rules, defender)},
        Step("W25", verdict),
        *once(step for test in tests for step in test.reasons if step.rule == "W26"),
        Step("W26", f"To hold, the attackers would need {needs[0]}, and the defenders {needs[1]}."),
    )
