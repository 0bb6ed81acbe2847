"""Rolling a volley, a charge or a fight, and putting the outcome on the table."""

from dataclasses import replace

from ...core.words import counted, figure, listed
from ..combat.fights import roll_fight
from ..combat.grenades import roll_blast
from ..combat.rolls import Played
from ..combat.vehicles import HullDamage, roll_at_vehicle
from ..combat.volleys import roll_suppression, roll_volley
from .aiming import ShotPlan
from .charging import ChargePlan, charged
from .commands import Shoot
from .events import EventKind, Play
from .losses import damage, retreat, wound


def _toll(wounds: int, casualties: int) -> str:
    if not wounds:
        return "no wounds"
    return f"{counted(wounds, 'wound')}, {counted(casualties, 'model')} lost"


def _harm(harm: HullDamage) -> str:
    return harm.words.removeprefix("The vehicle ").removeprefix("is ").removesuffix(".")


def _damage(play: Play, name: str, harm: HullDamage, shot: Shoot) -> None:
    if crippled := damage(play, name, harm, shot.cripple):
        play.tell("lost", "W32", f"{name}: {listed(crippled)} crippled.", play.state.unit(name))


def shoot(play: Play, plan: ShotPlan, shot: Shoot) -> None:
    rules, state, unit, target = play.rules, play.state, plan.unit, plan.target
    fired = unit.fired.union(gun.place for gun in plan.guns if unit.vehicle)
    play.put(replace(unit.having("shot"), fired=fired))
    weapons = listed(dict.fromkeys(group.weapon.name for group in plan.volley))

    def tell(kind: EventKind, rule: str, verb: str, outcome: str, played: Played) -> None:
        text = f"{unit.name} {verb} {target.name} ({weapons}): {outcome}."
        play.tell(
            kind, rule, text, unit, target, rolls=played.rolls, steps=plan.steps + played.steps
        )

    if shot.suppress:
        fire = roll_suppression(rules, plan.volley, state.troop(target), play.dice)
        tell(
            "suppress",
            "W16",
            "fired to suppress",
            "it worked" if fire.suppressed else "it failed",
            fire,
        )
        if fire.suppressed:
            play.put(replace(target, under_fire=True))
    elif plan.blast:
        squads = [each for each in plan.blast if not each.unit.vehicle]
        vehicles = [each for each in plan.blast if each.unit.vehicle]
        hulls = [state.hull(each.unit, each.cover) for each in vehicles]
        blast = roll_blast(rules, plan.volley, [s.caught(state) for s in squads], play.dice, hulls)
        hurt = [(s.unit.name, t) for s, t in zip(squads, blast.troops, strict=True)]
        hit = [(v.unit.name, h) for v, h in zip(vehicles, blast.hulls, strict=True)]
        outcomes = [f"{name}, {_toll(len(t.wounded), t.casualties)}" for name, t in hurt]
        outcomes += [f"{name}, {_harm(harm)}" for name, harm in hit]
        tell("blast", "W17", "threw at", "; ".join(outcomes), blast)
        for name, harm in hit:
            _damage(play, name, harm, shot)
        left = [(wound(play, name, t.wounded, t.after), t.retreats) for name, t in hurt]
        for name in (name for names, retreats in left if retreats for name in names):
            retreat(play, name)
    elif target.vehicle:
        hits = roll_at_vehicle(rules, plan.volley, state.hull(target, plan.cover), play.dice)
        tell("shoot", "W32", "fired at", _harm(hits.damage), hits)
        _damage(play, target.name, hits.damage, shot)
    else:
        troop = state.troop(target, plan.cover)
        volley = roll_volley(rules, plan.volley, troop, play.dice, target.name)
        tell("shoot", "W12", "fired at", _toll(len(volley.wounded), volley.casualties), volley)
        wound(play, target.name, volley.wounded, volley.after)
        if volley.retreats:
            retreat(play, target.name)


def charge(play: Play, plan: ChargePlan) -> None:
    unit, target = plan.unit, plan.target
    play.put(charged(play.rules, play.state, plan))
    play.state = replace(
        play.state, fights=(*play.state.fights, frozenset((unit.name, target.name)))
    )
    text = f"{unit.name} charged {figure(plan.inches, 1)}″ into {target.name}."
    play.tell("charge", "W22", text, unit, target, steps=plan.reach.steps)
    fight(play, unit.name, target.name)


def fight(play: Play, first: str, second: str) -> None:
    """One fight between two engaged units, of which `first` strikes first."""
    state, names = play.state, (first, second)
    ours, theirs = map(state.unit, names)
    played = roll_fight(play.rules, state.troop(ours), state.troop(theirs), play.dice, names)
    play.state = replace(state, fought=(*state.fought, frozenset(names)))
    play.put(ours.having("fought"), theirs.having("fought"))
    sides = list(zip(names, (played.attacker, played.defender), strict=True))
    tolls = "; ".join(f"{name}, {_toll(len(s.wounded), s.casualties)}" for name, s in sides)
    text = f"{first} fought {second}: {tolls}.{' They stay engaged.' if played.engaged else ''}"
    play.tell("fight", "W25", text, ours, theirs, rolls=played.rolls, steps=played.steps)
    left = [(wound(play, name, side.wounded, side.after), side.retreats) for name, side in sides]
    for name in (name for survivors, retreats in left if retreats for name in survivors):
        retreat(play, name)
