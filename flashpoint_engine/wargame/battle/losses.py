"""What the dice leave behind: wounds, wrecks, retreats, and Solos on their own again."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from ...core.words import figure
from ..combat.troops import Troop
from ..combat.vehicles import HullDamage
from ..movement import leaves_table, retreat_reach
from .events import Play
from .ground import OUTWARD, Ground, to_edge
from .state import Figure, Pair, Unit, stood


def wound(play: Play, name: str, wounded: Sequence[int], after: Troop) -> list[str]:
    """Take off the fallen. Returns what is left: the unit, or the Solos that outlived it."""
    unit, taken, survivors = play.state.unit(name), Counter(wounded), iter(after.soldiers)
    living = tuple(
        replace(model, soldier=next(survivors))
        for place, model in enumerate(unit.figures)
        if model.soldier and taken[place] < model.soldier.left
    )
    fallen = {model.home for model in unit.figures} - {model.home for model in living}
    unit = replace(
        unit,
        figures=living,
        models_lost=after.models_lost,
        tested_for_losses=after.tested_for_losses,
    )
    play.put(unit)
    left = [name]
    if name in fallen:
        left = [model.home for model in living]
        play.put(*(on_its_own(play.state.unit(model.home), unit, model) for model in living))
        fights, fought = (_handed_on(p, name, left) for p in (play.state.fights, play.state.fought))
        play.state = replace(play.state, fights=fights, fought=fought)
    for home in sorted(fallen):
        _lose(play, home, "W15", "wiped out" if home == name and unit.models_lost else "killed")
    return left


def _handed_on(pairs: tuple[Pair, ...], old: str, heirs: Sequence[str]) -> tuple[Pair, ...]:
    kept = (pair for pair in pairs if old not in pair)
    return (*kept, *(pair - {old} | {heir} for pair in pairs if old in pair for heir in heirs))


def on_its_own(solo: Unit, squad: Unit, model: Figure) -> Unit:
    """A Solo out of its squad. It keeps the squad's stance and status, and what it has done."""
    return replace(
        solo,
        figures=(model,),
        place="table",
        stance=squad.stance,
        retreating=squad.retreating,
        under_fire=squad.under_fire,
        pinned=squad.pinned,
        done=solo.done | (squad.done - {"reinforced"}),
    )


def damage(play: Play, name: str, harm: HullDamage, first: Sequence[str]) -> list[str]:
    """Mark a vehicle's damage, and return the weapons crippled: those in `first` before others."""
    unit = play.state.unit(name)
    if harm.wrecked:
        play.state = replace(play.state, wrecks=(*play.state.wrecks, *unit.figures))
        _lose(play, name, "W32", "wrecked")
        return []
    working = unit.working

    def rank(place: int) -> tuple[int, int]:
        weapon = working[place]
        return first.index(weapon.name) if weapon.name in first else len(first), -weapon.damage

    lost = sorted(working, key=rank)[: harm.crippled]
    stuck = unit.immobilised or harm.immobilised
    play.put(replace(unit, immobilised=stuck, crippled=unit.crippled.union(lost)))
    return [working[place].name for place in lost]


def _disengage(play: Play, name: str) -> None:
    play.state = replace(play.state, fights=tuple(p for p in play.state.fights if name not in p))


def _lose(play: Play, name: str, rule: str, how: str) -> None:
    unit = play.state.unit(name)
    play.put(replace(unit, figures=(), place="lost"))
    _disengage(play, name)
    play.tell("lost", rule, f"{name}: {how}.", unit)


def flee(play: Play, unit: Unit) -> None:
    for home in dict.fromkeys(f.home for f in unit.figures):
        _lose(play, home, "W28", "fled the table")


def retreat(play: Play, name: str) -> None:
    """Run the unit straight for its own edge (W28, W35)."""
    _disengage(play, name)
    state, unit = play.state, play.state.unit(name)
    edge, mover = state.edge(unit.player), state.mover(unit)
    reach, (dx, dy) = retreat_reach(play.rules, mover), OUTWARD[edge]
    if state.measured:
        slowed = figure(retreat_reach(play.rules, mover, terrain=True).inches)
        text = f"{name} must retreat {figure(reach.inches)}″, or {slowed}″ through terrain."
        play.put(replace(unit, retreating=True))
        play.tell("retreat", "W28", text, unit, steps=reach.steps)
        return
    ground = Ground(state, unit, reach.inches + 1)
    paths = {
        f.id: ((f.at.x + dx * reach.inches, f.at.y + dy * reach.inches),) for f in unit.figures
    }
    clear = {f.id: ground.clear_run(f.at, paths[f.id]) for f in unit.figures}
    if any(ground.open_run(f.at, paths[f.id]) < clear[f.id] for f in unit.figures):
        reach = retreat_reach(play.rules, mover, terrain=True)

    ends, furthest = {f.id: f.at for f in unit.figures}, 0.0
    for model in sorted(unit.figures, key=lambda f: to_edge(state.table, f.at, edge)):
        if leaves_table(min(reach.inches, clear[model.id]), to_edge(state.table, model.at, edge)):
            play.tell("retreat", "W28", f"{name} ran for the {edge} edge.", unit, steps=reach.steps)
            flee(play, unit)
            return
        del ends[model.id]
        path = ground.furthest(model.at, paths[model.id], reach.inches, [*ends.values()])
        end = ends[model.id] = stood(model.at, (model.point, *path)[-1])
        furthest = max(furthest, abs(end.x - model.at.x) + abs(end.y - model.at.y))
    figures = tuple(f.put(ends[f.id]) for f in unit.figures)
    play.put(replace(unit, figures=figures, retreating=True))
    text = f"{name} retreated {figure(furthest, 1)}″ toward the {edge} edge."
    play.tell("retreat", "W28", text, unit, steps=reach.steps)
