"""An attack as the players describe it: its command, its controls, and the dice that it needs."""

from collections.abc import Iterator
from typing import Any, get_args

from flashpoint_engine.core.errors import IllegalActionError
from flashpoint_engine.core.steps import Step
from flashpoint_engine.core.words import counted
from flashpoint_engine.wargame import WargameRules
from flashpoint_engine.wargame.battle import State, why_not
from flashpoint_engine.wargame.battle.aiming import weapon_names
from flashpoint_engine.wargame.combat import fights, volleys
from flashpoint_engine.wargame.combat.blows import Blow
from flashpoint_engine.wargame.combat.troops import Hull
from flashpoint_engine.wargame.combat.vehicles import vehicle_odds
from flashpoint_engine.wargame.forces.profiles import Cover
from flashpoint_engine.wargame.tabletop import Assault, Volley, plan_assault, plan_volley
from flashpoint_widgets.ui import parts
from flashpoint_widgets.ui.controls import Control, choice, menu, stepper, toggle
from flashpoint_widgets.ui.html import join, rule_link, tag

from .inputs import Attack

_CHARGE, _SHOOT, _SUPPRESS = "charge", "shoot ", "suppress "
_FARTHEST = 240
Line = tuple[str, str]


def ways(rules: WargameRules, state: State, name: str) -> dict[str, str]:
    """How the unit could attack now."""
    unit, found = state.unit(name), dict[str, str]()
    if not why_not(rules, state, unit, "shoot"):
        names = weapon_names(unit)
        found |= {_SHOOT: "All its guns"} if unit.vehicle and len(names) > 1 else {}
        found |= {_SHOOT + weapon: weapon for weapon in names}
        found |= {_SUPPRESS + weapon: f"Suppress with {weapon}" for weapon in names}
    return found if why_not(rules, state, unit, "charge") else found | {_CHARGE: "Charge"}


def command_of(rules: WargameRules, state: State, attack: Attack) -> Volley | Assault:
    """What has not been chosen takes the first on offer."""
    offered, enemies = ways(rules, state, attack.unit), state.enemies(state.player)
    way = attack.way if attack.way in offered else next(iter(offered), _CHARGE)
    names = [unit.name for unit in enemies]
    target = attack.target if attack.target in names else next(iter(names), attack.unit)
    said = {**state.stamp, "unit": attack.unit, "target": target, "distance": attack.distance}
    if way == _CHARGE:
        return Assault.read(said | {"terrain": attack.terrain})
    others = [unit.name for unit in state.on_table if unit.name != target]
    other = [(attack.other, attack.other_in_blast)] * (attack.other in others)
    return Volley.read(
        said
        | attack.model_dump(include={"cover", "side", "firers"})
        | {
            "weapon": way.partition(" ")[2] or None,
            "suppress": way.startswith(_SUPPRESS),
            "blast": [(target, attack.in_blast), *other],
            "cripple": [attack.cripple] * bool(attack.cripple),
        }
    )


def _controls(rules: WargameRules, state: State, attack: Attack) -> Iterator[Control]:
    command = command_of(rules, state, attack)
    unit, target = state.unit(command.unit), state.unit(command.target)
    way = _CHARGE
    if isinstance(command, Volley):
        way = (_SUPPRESS if command.suppress else _SHOOT) + (command.weapon or "")
    enemies = {each.name: each.name for each in state.enemies(state.player)}
    yield menu("attack.target", "Target", target.name, enemies)
    yield menu("attack.way", "Attack", way, ways(rules, state, unit.name))
    yield stepper("attack.distance", "Distance, inches", attack.distance, 0.0, _FARTHEST)
    if isinstance(command, Assault):
        yield toggle("attack.terrain", "Through terrain", attack.terrain)
        return
    if (size := len(unit.figures)) > 1:
        yield stepper("attack.firers", "Models firing", min(attack.firers or size, size), 1, size)
    covers = {cover: cover.capitalize() for cover in get_args(Cover)}
    yield choice("attack.cover", "Target’s cover", attack.cover, covers)
    if target.vehicle:
        sides = {side: side.capitalize() for side in ("front", "side", "rear")}
        yield choice("attack.side", "Facing its", attack.side, sides)
        guns = {"": "Its heaviest"} | {gun.name: gun.name for gun in target.working.values()}
        first = attack.cripple if attack.cripple in guns else ""
        yield menu("attack.cripple", "Weapon to cripple first", first, guns)
    thrown = {w.name for figure in unit.figures for w in figure.weapons if w.grenade}
    if command.weapon in thrown and not command.suppress:
        others = {"": "Nobody"} | {u.name: u.name for u in state.on_table if u is not target}
        other = attack.other if attack.other in others else ""
        if (most := len(target.figures)) > 1:
            yield stepper("attack.in_blast", "In the blast", min(attack.in_blast, most), 1, most)
        yield menu("attack.other", "Also in the blast", other, others)
        if other and (most := len(state.unit(other).figures)) > 1:
            count = min(attack.other_in_blast, most)
            yield stepper("attack.other_in_blast", "Of its models", count, 1, most)


def _blow(who: str, count: int, blow: Blow) -> Line:
    save = f", saved on {blow.save.words}" if blow.save else ""
    dice = counted(count, "die", "dice")
    return who, f"{dice}: {blow.hit.told('hits')}, {blow.wounding.need.told('wounds')}{save}."


def _fire(rules: WargameRules, state: State, volley: Volley) -> tuple[list[Line], list[Step]]:
    fire = plan_volley(rules, state, volley).fire(state)
    if isinstance(fire.target, Hull):
        lines = []
        for part in vehicle_odds(rules, fire.volley, fire.target).shots:
            hits = f"{counted(part.aim.shots, 'die', 'dice')}: {part.aim.hit.told('hits')}"
            first = f", {part.impact.wound.told('wounds')}" if part.impact.wound else ""
            lines.append((part.aim.group.weapon.name, f"{hits}{first}. Then: {part.impact.words}."))
    elif volley.suppress:
        pinning = volleys.set_up_suppression(rules, fire.volley, fire.target)
        lines = [
            (a.group.weapon.name, f"{counted(a.shots, 'die', 'dice')}: {a.hit.told('hits')}.")
            for a in pinning.aims
        ]
        lines.append(("To suppress", f"{counted(pinning.hits_needed, 'hit')}."))
    else:
        shots = volleys.set_up(rules, fire.volley, fire.target)
        lines = [_blow(each.aim.group.weapon.name, each.aim.shots, each.blow) for each in shots]
    return lines, list(fire.odds(rules).steps)


def _fight(rules: WargameRules, state: State, assault: Assault) -> tuple[list[Line], list[Step]]:
    steps, lines = list(plan_assault(rules, state, assault).steps), []
    ours = state.troop(state.unit(assault.unit), charging=True)
    theirs = state.troop(state.unit(assault.target))
    for name, strikers, struck in (assault.unit, ours, theirs), (assault.target, theirs, ours):
        for group in fights.set_up(rules, strikers, struck, name):
            lines.append(_blow(name, group.count, group.blow))
            steps += group.steps
    return lines, steps


def form(rules: WargameRules, state: State, attack: Attack) -> dict[str, Any]:
    command = command_of(rules, state, attack)
    data: dict[str, Any] = {"unit": attack.unit, "controls": [*_controls(rules, state, attack)]}
    try:
        if isinstance(command, Volley):
            lines, steps = _fire(rules, state, command)
        else:
            lines, steps = _fight(rules, state, command)
    except IllegalActionError as error:
        needed = tag("p", error.reason, " ", rule_link(error.rule), class_="fp-barred")
        return data | {"needed": needed, "allowed": False}
    needed = join(tag("p", tag("b", name), " ", words) for name, words in lines)
    why = parts.folded("Why: step by step", parts.steps(dict.fromkeys(steps)))
    return data | {"needed": join(needed, why), "allowed": True}
