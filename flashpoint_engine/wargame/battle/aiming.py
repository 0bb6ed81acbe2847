"""Whether a unit may shoot, who fires, and what they are shooting at (W7, W16 to W21, W35)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import NamedTuple

from flashpoint_engine.core.geometry.shapes import gap

from ...core.model import quote
from ...core.steps import Step, Steps
from ...core.words import counted, percent
from ..combat.fire import Fire
from ..combat.firing import Target, firing, is_long_range, why_barred, why_not_together
from ..combat.grenades import Caught, is_caught
from ..combat.troops import FiringGroup
from ..combat.volleys import set_up_suppression
from ..forces.profiles import Cover, Side, Weapon
from ..rules import WargameRules
from ..sight.lines import Shares, UnitSight, armour_side, cover_from, in_lane, screen, unit_sight
from ..sight.pieces import Footprint, Hull
from ..traits.trait import named
from .commands import Shoot
from .events import refuse, unless
from .state import Figure, State, Unit


class Gun(NamedTuple):
    """One weapon in one model's hands, and its place among that model's weapons."""

    figure: Figure
    place: int
    weapon: Weapon


class InBlast(NamedTuple):
    unit: Unit
    models: tuple[int, ...]
    """By their places in the unit."""
    cover: Cover

    def caught(self, state: State) -> Caught:
        return Caught(state.troop(self.unit, self.cover), self.models, self.unit.name)


@dataclass(frozen=True, slots=True)
class ShotPlan:
    unit: Unit
    target: Unit
    guns: tuple[Gun, ...]
    """Those that fire."""
    volley: tuple[FiringGroup, ...]
    cover: Cover
    blast: tuple[InBlast, ...]
    """Everyone whom grenades would catch. Empty for any other fire."""
    steps: Steps
    suppress: bool

    def fire(self, state: State) -> Fire:
        """The attack as the dice see it."""
        return Fire(
            self.volley,
            state.target(self.target, self.cover),
            self.target.name,
            self.suppress,
            tuple(each.caught(state) for each in self.blast if not each.unit.vehicle),
            tuple(
                (each.unit.name, state.hull(each.unit, each.cover))
                for each in self.blast
                if each.unit.vehicle
            ),
        )


def weapon_names(unit: Unit) -> tuple[str, ...]:
    """What the unit has left to fire this turn."""
    if unit.vehicle:
        names = (w.name for place, w in unit.working.items() if place not in unit.fired)
    else:
        names = (weapon.name for figure in unit.figures for weapon in figure.weapons)
    return tuple(dict.fromkeys(names))


def group_of(
    rules: WargameRules,
    state: State,
    unit: Unit,
    gun: Gun,
    distance: float = 0,
    side: Side = "front",
) -> FiringGroup:
    return FiringGroup(
        weapon=gun.weapon,
        models=1,
        accuracy=gun.figure.profile.accuracy,
        distance=distance,
        stance=unit.stance,
        order=state.order(unit.player),
        moved=unit.moved,
        vehicle=unit.vehicle,
        side=side,
        traits=state.traits(unit, gun.figure) if rules.traits else (),
    )


def _at_best(rules: WargameRules, group: FiringGroup) -> FiringGroup:
    """With no target yet, a group is taken to meet the conditions for firing after a move."""
    traits = named(rules.traits, group.traits + group.weapon.traits)
    free = any("moving" in (effect.ignore or ()) for trait in traits for effect in trait.effects)
    return replace(group, moved=False) if free else group


def _likeness(rules: WargameRules, group: FiringGroup, target: Target) -> object:
    """Equal for groups that roll alike."""
    weapon, ours, theirs, *_ = firing(rules, group, target)
    bands = is_long_range(weapon, group.distance), group.distance > weapon.max_range
    # A blast may catch other units, whose traits ask about other distances.
    limits = (e.when.within for t in rules.traits for e in t.effects) if weapon.grenade else ()
    within = tuple(group.distance <= limit for limit in limits if limit is not None)
    return weapon.name, group.accuracy, group.side, group.traits, bands, within, ours, theirs


def why_not_shoot(rules: WargameRules, state: State, unit: Unit) -> Step | None:
    if state.engaged(unit):
        return Step("W25", "An engaged unit cannot shoot.")
    if unit.retreating:
        return Step("W28", "A retreating unit cannot shoot until it regroups.")
    if "fought" in unit.done:
        return Step("W7", "A unit cannot shoot after close combat.")
    if "shot" in unit.done and not (unit.vehicle and weapon_names(unit)):
        return Step("W7", "The unit has already shot this turn.")
    bar = Step("W32", "Its weapons are all crippled.") if unit.crippled else None
    for figure in unit.figures:
        for place, weapon in enumerate(figure.weapons):
            if place not in unit.crippled and not (
                bar := why_barred(
                    rules, _at_best(rules, group_of(rules, state, unit, Gun(figure, place, weapon)))
                )
            ):
                return None
    return bar or Step("W9", "The unit has nothing to shoot with.")


def guns_of(unit: Unit, name: str | None) -> list[Gun]:
    carried = [Gun(f, place, w) for f in unit.figures for place, w in enumerate(f.weapons)]
    called = [gun for gun in carried if gun.weapon.name == name]
    if name and not called:
        refuse("W9", f"The unit carries no weapon named {quote(name)}.")
    thrown = bool(called) and called[0].weapon.grenade
    alike = [gun for gun in carried if gun.weapon.grenade == thrown]
    if not alike:
        refuse("W17", "The unit has only grenades: choose one, and a model to throw it at.")
    if not unit.vehicle:
        # Later entries win, so each model takes the named weapon, or else its first of that sort.
        return sorted(
            {gun.figure.id: gun for gun in (*reversed(alike), *called)}.values(),
            key=lambda gun: gun.figure.id,
        )
    if not (working := [gun for gun in called or alike if gun.place not in unit.crippled]):
        refuse("W32", "That weapon is crippled.")
    if not (ready := [gun for gun in working if gun.place not in unit.fired]):
        refuse("W7", "That weapon has already fired this turn.")
    unless(why_not_together([ready[0].weapon, *(carried[n].weapon for n in unit.fired)]))
    return ready[:1] if name else ready


def why_not_at(state: State, target: Unit, *, suppress: bool) -> Step | None:
    if state.engaged(target):
        return Step("W25", "Nobody may shoot at an engaged unit.")
    return Step("W30", "Vehicles cannot be suppressed.") if suppress and target.vehicle else None


def merged(
    rules: WargameRules, groups: Iterable[FiringGroup], target: Target
) -> tuple[FiringGroup, ...]:
    """Single models, joined into the groups that roll alike."""
    alike: dict[object, FiringGroup] = {}
    for group in groups:
        known = alike.get(key := _likeness(rules, group, target))
        alike[key] = replace(known, models=known.models + 1) if known else group
    return tuple(alike.values())


def plan_shot(rules: WargameRules, state: State, unit: Unit, target: Unit, shot: Shoot) -> ShotPlan:
    unless(why_not_at(state, target, suppress=shot.suppress))
    guns = guns_of(unit, shot.weapon)
    marks, blast = target.shapes, guns[0].weapon.grenade and not shot.suppress
    if blast:
        if shot.model is None and len(marks) > 1:
            refuse("W17", "Choose the model that the grenades are thrown at.")
        marks = marks if shot.model is None else [target.figure(shot.model).at]

    # Sight is the costly part, so first drop every gun that could not fire even at what is nearest.
    ranges = [min((gap(gun.figure.at, mark), n) for n, mark in enumerate(marks)) for gun in guns]
    able, bars, reach = [], [], {}
    # Cover is not known yet, and a trait may ask about it, so either answer will do for now.
    covers: tuple[Cover, ...] = ("none", "light") if rules.traits else ("none",)
    guesses = [state.target(target, cover) for cover in covers]
    for gun, (distance, place) in zip(guns, ranges, strict=True):
        group = group_of(rules, state, unit, gun, distance)
        reasons = [bar for guess in guesses if (bar := why_barred(rules, group, guess))]
        if len(reasons) == len(guesses):
            bars.append((distance, reasons[0]))
        else:
            able.append((gun, distance, place))
            reach[gun.figure.id, gun.place] = max(
                firing(rules, group, guess).weapon.max_range for guess in guesses
            )
    if not able:
        unless(min(bars, key=lambda each: each[0])[1])
    if shot.suppress:
        trial = [group_of(rules, state, unit, gun, distance) for gun, distance, _ in able]
        tries = [set_up_suppression(rules, trial, state.troop(target, c)).aims for c in covers]
        pairs = zip(able, zip(*tries, strict=True), strict=True)
        if not (able := [each for each, aims in pairs if not all(aim.barred for aim in aims)]):
            unless(tries[0][0].barred)

    direct = [gun for gun, _, _ in able if not gun.weapon.indirect]
    eyes, reaches = (
        [gun.figure.at for gun in direct],
        [reach[gun.figure.id, gun.place] for gun in direct],
    )
    sight = unit_sight(rules, eyes, marks, state.obstacles, reaches)
    firers = [(direct[each.model], each.distance, each.nearest) for each in sight.firers]
    firers += [each for each in able if each[0].weapon.indirect]
    if not firers:
        if any(in_lane(rules, eye, mark) for eye in eyes for mark in marks):
            refuse("W21", "The target is hidden from every model that has it ahead and in range.")
        refuse("W19", f"The target is outside the {rules.sight} of every model in range.")

    fired = tuple(gun for gun, _, _ in firers)
    caught = _blast(rules, state, unit, [g.figure.at for g in fired], marks[0]) if blast else ()
    cover = next((each.cover for each in caught if each.unit is target), sight.cover)
    groups = []
    for gun, distance, place in sorted(firers, key=lambda each: each[1]):
        side: Side = "front"
        if isinstance(mark := marks[place], Hull):
            side = armour_side(mark, gun.figure.at, target.profile.armour)
        groups.append(group_of(rules, state, unit, gun, distance, side))
    volley = merged(rules, groups, state.target(target, cover))
    steps = _sight_steps(unit, fired, sight, cover=not blast)
    return ShotPlan(unit, target, fired, volley, cover, caught, steps, shot.suppress)


def _sight_steps(unit: Unit, fired: Sequence[Gun], sight: UnitSight, *, cover: bool) -> Steps:
    steps = []
    if any(gun.weapon.indirect for gun in fired):
        steps.append(Step("W18", "Indirect fire needs no line of sight."))
    if sight.firers and not unit.vehicle:
        models = f"{len(sight.firers)} of {counted(len(unit.figures), 'model')}"
        steps.append(Step("W19", f"{models} can fire with the target in sight and in range."))
    if cover and sight.shares.covered:
        covered, blocked = map(percent, sight.shares)
        gives = "no" if sight.cover == "none" else sight.cover
        text = f"The target is {covered} covered and {blocked} blocked, which gives {gives} cover."
        steps.append(Step("W20", text))
    return tuple(steps)


def _blast(
    rules: WargameRules, state: State, unit: Unit, throwers: Sequence[Footprint], mark: Footprint
) -> tuple[InBlast, ...]:
    found = []
    for other in state.on_table:
        shapes = other.shapes
        if models := tuple(n for n, s in enumerate(shapes) if is_caught(rules, gap(mark, s))):
            cover: Cover = "none"
            if other is not unit:
                sight = unit_sight(rules, throwers, shapes, state.obstacles)
                cover = sight.cover if sight.pairs else _unseen(rules, state, throwers, shapes)
            found.append(InBlast(other, models, cover))
    return tuple(found)


def _unseen(
    rules: WargameRules, state: State, eyes: Sequence[Footprint], shapes: Sequence[Footprint]
) -> Cover:
    shares = [screen(eye, shape, state.obstacles).shares for eye in eyes for shape in shapes]
    return cover_from(rules, Shares(*map(fmean, zip(*shares, strict=True)))) or "heavy"
