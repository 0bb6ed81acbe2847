"""The exact odds of an attack on the table, before it is made."""

from dataclasses import replace

from ..combat.fight_odds import fight_odds
from ..combat.fire import AttackOdds
from ..rules import WargameRules
from .charging import charged
from .commands import Charge, Shoot
from .legality import check
from .state import State


def attack_odds(rules: WargameRules, state: State, command: Shoot | Charge) -> AttackOdds:
    """The odds of what `apply` would roll. An illegal attack is refused in the same words."""
    if isinstance(command, Shoot):
        plan = check(rules, state, command)
        odds = plan.fire(state).odds(rules)
        return replace(odds, steps=plan.steps + odds.steps)
    charge = check(rules, state, command)
    unit = charge.unit
    if state.has_auras:
        # The charge may carry the unit into an aura, or out of one.
        state = state.with_units([unit := charged(rules, state, charge)])
    fight = fight_odds(rules, state.troop(unit, charging=True), state.troop(charge.target))
    sides = {command.unit: fight.attacker, command.target: fight.defender}
    return AttackOdds(
        steps=charge.reach.steps + fight.steps,
        casualties={name: side.casualties for name, side in sides.items()},
        retreats={name: side.retreats for name, side in sides.items()},
    )
