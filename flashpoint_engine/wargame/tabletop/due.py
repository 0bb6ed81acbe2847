"""What the players should not forget now."""

from collections.abc import Iterator

from ...core.steps import Step
from ...core.words import listed
from ..battle import State, Unit, why_not
from ..battle.legality import Action
from ..rules import WargameRules

_ATTACKED = frozenset({"shot", "charged"})


def due(rules: WargameRules, state: State) -> Iterator[Step]:
    if state.result:
        return

    def able(*actions: Action) -> list[Unit]:
        return [u for u in state.units if not all(why_not(rules, state, u, a) for a in actions)]

    running = [unit for unit in state.on_table if unit.retreating]
    paired = [unit for unit in state.on_table if state.engaged(unit)]
    waiting = [unit for unit in state.force(state.player) if unit.suppressed]
    for rule, words, units in (
        ("W4", "Yet to roll for arrival", able("call")),
        ("W7", "Yet to attack", [u for u in able("shoot", "charge") if not u.done & _ATTACKED]),
        ("W16", "Suppressed", waiting),
        ("W28", "Retreating, and lost if they reach their edge", running),
        ("W25", "To fight as the Attack round opens", [] if state.attacks_begun else paired),
    ):
        if units:
            yield Step(rule, f"{words}: {listed(unit.name for unit in units)}.")
    if state.scenario.objectives and state.turn == rules.turns:
        yield Step("W33", "This is the last turn. Say who holds each objective before it ends.")
