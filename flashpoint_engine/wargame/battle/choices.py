"""What the player with the move can do now. Every answer comes from `legality`."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import get_args

from ...core.errors import IllegalActionError
from ...core.steps import Step
from ..movement import Reach, charge_reach, move_reach
from ..rules import WargameRules
from .aiming import ShotPlan, weapon_names
from .charging import ChargePlan
from .commands import Charge, Command, Join, Pass, Shoot
from .legality import ROUND_OF, Action, check, refusal, why_not
from .state import State, Unit

_ACTIONS: tuple[Action, ...] = get_args(Action)


@dataclass(frozen=True, slots=True)
class Option:
    """One attack. It has a `plan` if it is legal, and otherwise is `barred`."""

    command: Shoot | Charge
    plan: ShotPlan | ChargePlan | None
    barred: Step | None


def reach(
    rules: WargameRules, state: State, unit: str, *, terrain: bool = False, charge: bool = False
) -> Reach:
    """How far the unit moves or charges, under its present order, stance and status."""
    mover = state.mover(state.unit(unit))
    return (charge_reach if charge else move_reach)(rules, mover, terrain=terrain)


def attack_commands(state: State, unit: Unit, target: Unit) -> Iterator[Shoot | Charge]:
    """Each distinct attack that the unit might try on the target, legal or not."""
    thrown = {w.name for figure in unit.figures for w in figure.weapons if w.grenade}
    names = weapon_names(unit)
    guns: list[str | None] = [name for name in names if name not in thrown]
    if unit.vehicle and len(unit.working) - len(unit.fired) > 1 and guns:
        guns.insert(0, None)
    elif not unit.vehicle and all(sum(not w.grenade for w in f.weapons) < 2 for f in unit.figures):
        # No model has a choice of gun, so every name would give the same volley.
        guns = guns[:1]
    stamp = state.stamp
    for suppress in (False,) if target.vehicle else (False, True):
        for gun in guns:
            yield Shoot(**stamp, unit=unit.name, target=target.name, weapon=gun, suppress=suppress)
    for name in (name for name in names if name in thrown):
        for figure in target.figures:
            yield Shoot(**stamp, unit=unit.name, target=target.name, weapon=name, model=figure.id)
    if not unit.vehicle:
        yield Charge(**stamp, unit=unit.name, target=target.name)


def attack_options(
    rules: WargameRules, state: State, unit: str, target: str | None = None
) -> Iterator[Option]:
    """The unit's attacks on one enemy, or on all. Each is worked out only when it is asked for."""
    attacker = state.unit(unit)
    bars = {kind: why_not(rules, state, attacker, kind) for kind in ("shoot", "charge")}
    for enemy in state.enemies(attacker.player) if attacker.place == "table" else ():
        for command in (
            attack_commands(state, attacker, enemy) if target in (None, enemy.name) else ()
        ):
            plan, bar = None, bars[command.kind]
            if not bar:
                try:
                    plan = check(rules, state, command)
                except IllegalActionError as error:
                    bar = Step(error.rule, error.reason)
            yield Option(command, plan, bar)


def joins(rules: WargameRules, state: State, solo: str) -> list[Join]:
    """A command for each squad that the Solo may join now."""
    tries = (Join(**state.stamp, unit=solo, squad=u.name) for u in state.force(state.player))
    return [join for join in tries if not refusal(rules, state, join)]


def _why_idle(rules: WargameRules, state: State, unit: Unit, action: Action) -> Step | None:
    if bar := why_not(rules, state, unit, action):
        return bar
    if action == "join" and not joins(rules, state, unit.name):
        return Step("W11", "There is no squad that the Solo can join from here.")
    if action in ("shoot", "charge"):
        for enemy in state.enemies(unit.player):
            for command in attack_commands(state, unit, enemy):
                if command.kind == action and not refusal(rules, state, command):
                    return None
        if action == "shoot":
            return Step("W12", "The unit has no target in sight and in range.")
        return Step("W22", "The unit has no enemy in sight and in reach of a charge.")
    return None


def _in_round(state: State, unit: Unit) -> Iterator[Action]:
    for action in _ACTIONS:
        if action in ("call", "arrive"):
            fits = unit.place == ("reserve" if action == "call" else "arriving")
        elif action in ("join", "leave"):
            place = "table" if action == "join" else "joined"
            fits = unit.profile.kind == "solo" and unit.place == place
        else:
            fits = unit.place == "table" and (action != "fall_back" or state.engaged(unit))
            fits = fits and not (unit.vehicle and action in ("stance", "charge"))
        if fits and ROUND_OF.get(action, (state.round,))[0] == state.round:
            yield action


def actions(rules: WargameRules, state: State, unit: str) -> dict[Action, Step | None]:
    """The actions that suit this unit and round: None for each that it can take, or why not."""
    acting = state.unit(unit)
    return {action: _why_idle(rules, state, acting, action) for action in _in_round(state, acting)}


def forced(
    rules: WargameRules, state: State, ignore: Collection[Action] = ("join", "leave")
) -> Command | None:
    """The Pass to play when there is nothing to decide, leaving aside the actions to `ignore`."""
    if state.result or state.round == "order":
        return None
    for unit in (unit for unit in state.units if unit.player == state.player):
        for action in _in_round(state, unit):
            if action not in ignore and not _why_idle(rules, state, unit, action):
                return None
    return Pass(**state.stamp)
