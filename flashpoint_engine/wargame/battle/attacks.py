"""Rolling a volley, a charge or a fight, and putting the outcome on the table."""

from collections.abc import Sequence
from dataclasses import replace

from ...core.words import counted, figure, listed
from ..combat.fights import roll_fight
from ..combat.vehicles import HullDamage
from ..movement import Reach
from .aiming import ShotPlan
from .charging import ChargePlan, charged
from .events import Play
from .losses import damage, retreat, wound
from .state import Unit


def _toll(wounds: int, casualties: int) -> str:
    if not wounds:
        return "no wounds"
    return f"{counted(wounds, 'wound')}, {counted(casualties, 'model')} lost"


def _harm(harm: HullDamage) -> str:
    return harm.words.removeprefix("The vehicle ").removeprefix("is ").removesuffix(".")


def _damage(play: Play, name: str, harm: HullDamage, cripple: Sequence[str]) -> None:
    if crippled := damage(play, name, harm, cripple):
        play.tell("lost", "W32", f"{name}: {listed(crippled)} crippled.", play.state.unit(name))


def shoot(play: Play, plan: ShotPlan, cripple: Sequence[str]) -> None:
    rules, state, unit, target = play.rules, play.state, plan.unit, plan.target
    fired = unit.fired.union(gun.place for gun in plan.guns if unit.vehicle)
    play.put(replace(unit.having("shot"), fired=fired))
    weapons = listed(dict.fromkeys(group.weapon.name for group in plan.volley))

    played = plan.fire(state).roll(rules, play.dice)
    outcomes = {name: _toll(len(t.wounded), t.casualties) for name, t in played.troops.items()}
    outcomes |= {name: _harm(harm) for name, harm in played.hulls.items()}
    verb, outcome = {
        "shoot": ("fired at", "".join(outcomes.values())),
        "blast": ("threw at", "; ".join(map(", ".join, outcomes.items()))),
        "suppress": ("fired to suppress", "it worked" if played.suppressed else "it failed"),
    }[played.kind]
    text, steps = (
        f"{unit.name} {verb} {target.name} ({weapons}): {outcome}.",
        plan.steps + played.steps,
    )
    play.tell(played.kind, played.rule, text, unit, target, rolls=played.rolls, steps=steps)
    if played.suppressed:
        play.put(replace(target, under_fire=True))
    for name, harm in played.hulls.items():
        _damage(play, name, harm, cripple)
    left = [(wound(play, n, t.wounded, t.after), t.retreats) for n, t in played.troops.items()]
    for name in (name for names, retreats in left if retreats for name in names):
        retreat(play, name)


def charge(play: Play, plan: ChargePlan) -> None:
    engage(play, charged(play.rules, play.state, plan), plan.target, plan.inches, plan.reach)


def engage(play: Play, unit: Unit, target: Unit, inches: float, reach: Reach) -> None:
    """`unit` is as its charge has left it."""
    play.put(unit)
    play.state = replace(
        play.state, fights=(*play.state.fights, frozenset((unit.name, target.name)))
    )
    text = f"{unit.name} charged {figure(inches, 1)}″ into {target.name}."
    play.tell("charge", "W22", text, unit, target, steps=reach.steps)
    fight(play, unit.name, target.name, charging=True)


def fight(play: Play, first: str, second: str, *, charging: bool = False) -> None:
    """One fight between two engaged units, of which `first` strikes first."""
    state, names = play.state, (first, second)
    ours, theirs = map(state.unit, names)
    troops = state.troop(ours, charging=charging), state.troop(theirs)
    played = roll_fight(play.rules, *troops, play.dice, names)
    play.state = replace(state, fought=(*state.fought, frozenset(names)))
    play.put(ours.having("fought"), theirs.having("fought"))
    sides = list(zip(names, (played.attacker, played.defender), strict=True))
    tolls = "; ".join(f"{name}, {_toll(len(s.wounded), s.casualties)}" for name, s in sides)
    text = f"{first} fought {second}: {tolls}.{' They stay engaged.' if played.engaged else ''}"
    play.tell("fight", "W25", text, ours, theirs, rolls=played.rolls, steps=played.steps)
    left = [(wound(play, name, side.wounded, side.after), side.retreats) for name, side in sides]
    for name in (name for survivors, retreats in left if retreats for name in survivors):
        retreat(play, name)
