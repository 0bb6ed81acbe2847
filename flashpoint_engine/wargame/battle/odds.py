"""The exact odds of an attack on the table, before it is made."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product
from math import lcm, prod

from icepool import Die

from flashpoint_engine.core.chance.trials import as_die, success_weights

from ...core.errors import InvalidInputError
from ...core.steps import Steps
from ..combat.fight_odds import fight_odds
from ..combat.firing import aim, to_wound
from ..combat.grenades import MOST_BLAST_WORK, Caught
from ..combat.rolls import once
from ..combat.troops import FiringGroup
from ..combat.vehicles import VehicleOdds, vehicle_odds
from ..combat.volleys import set_up, set_up_suppression, volley_odds
from ..rules import WargameRules
from .aiming import ShotPlan
from .commands import Charge, Shoot
from .legality import check
from .state import State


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


def attack_odds(rules: WargameRules, state: State, command: Shoot | Charge) -> AttackOdds:
    """The odds of what `apply` would roll. An illegal attack is refused in the same words."""
    if isinstance(command, Charge):
        charge = check(rules, state, command)
        fight = fight_odds(rules, state.troop(charge.unit), state.troop(charge.target))
        sides = {command.unit: fight.attacker, command.target: fight.defender}
        return AttackOdds(
            steps=charge.reach.steps + fight.steps,
            casualties={name: side.casualties for name, side in sides.items()},
            retreats={name: side.retreats for name, side in sides.items()},
        )
    plan, name = check(rules, state, command), command.target
    if command.suppress:
        fire = set_up_suppression(rules, plan.volley, state.troop(plan.target))
        return AttackOdds(steps=plan.steps + fire.steps, suppressed=fire.chance)
    if plan.blast:
        return _blast_odds(rules, state, plan)
    if plan.target.vehicle:
        harm = vehicle_odds(rules, plan.volley, state.hull(plan.target, plan.cover))
        return AttackOdds(steps=plan.steps + harm.steps, vehicles={name: harm})
    odds = volley_odds(rules, plan.volley, state.troop(plan.target, plan.cover))
    return AttackOdds(
        steps=plan.steps + odds.steps,
        casualties={name: odds.casualties},
        retreats={name: odds.retreat},
        mean_wounds=odds.mean_wounds,
    )


def _blast_odds(rules: WargameRules, state: State, plan: ShotPlan) -> AttackOdds:
    casualties, vehicles, steps = {}, {}, plan.steps
    for each in plan.blast:
        name = each.unit.name
        if each.unit.vehicle:
            vehicles[name] = vehicle_odds(rules, plan.volley, state.hull(each.unit, each.cover))
            steps += vehicles[name].steps
        else:
            caught = each.caught(state)
            casualties[name] = _blast_casualties(rules, plan.volley, caught)
            steps += tuple(
                s for part in set_up(rules, plan.volley, caught.troop) for s in part.steps
            )
    return AttackOdds(steps=once(steps), casualties=casualties, vehicles=vehicles)


def _blast_casualties(
    rules: WargameRules, volley: Sequence[FiringGroup], caught: Caught
) -> Die[int]:
    """Unlike `grenades.blast_odds`, this allows for wounded and mixed models."""
    weapons = list(dict.fromkeys(group.weapon for group in volley))
    aims = [aim(rules, group) for group in volley]
    hits = [
        success_weights((a.shots, a.hit.chance) for a in aims if a.group.weapon == weapon)
        for weapon in weapons
    ]
    if prod(map(len, hits)) * len(caught.models) > MOST_BLAST_WORK:
        raise InvalidInputError("there are too many grenades in this blast to work out exact odds")
    models = Counter(
        (soldier.left, tuple(to_wound(rules, w, caught.troop, soldier).chance for w in weapons))
        for soldier in (caught.troop.soldiers[place] for place in caught.models)
    )
    # Once the hits are known, each model's fate is its own.
    totals = [Fraction(0)] * (len(caught.models) + 1)
    for landed in product(*(range(len(weights)) for weights in hits)):
        weight = prod(weights[count] for weights, count in zip(hits, landed, strict=True))
        fates = []
        for (left, chances), count in models.items():
            wounds = success_weights(zip(landed, chances, strict=True), most=left)
            fates.append((count, Fraction(sum(wounds[left:]), sum(wounds))))
        deaths = success_weights(fates)
        whole = sum(deaths)
        for dead, ways in enumerate(deaths):
            totals[dead] += Fraction(weight * ways, whole)
    scale = lcm(*(total.denominator for total in totals))
    return as_die([int(total * scale) for total in totals])
