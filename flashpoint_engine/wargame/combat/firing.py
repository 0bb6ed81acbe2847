"""Setting up a shot: whether it may be fired, and what hits and wounds (W10 to W21)."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from flashpoint_engine.core.chance.trials import mean_of, ratio
from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.steps import Step, Steps
from flashpoint_engine.core.words import counted, figure, figure_near, listed, signed

from ..forces.profiles import MOST_SHOTS, ORDER_NAMES, Cover, Stance, Weapon
from ..rules import WargameRules
from ..traits.acting import NOTHING, Acting, acting
from ..traits.conditions import Bearer, Moment
from .blows import Wounding, hitting, wounding
from .rolls import Log, Modifier, Need, Score, modified, plain
from .troops import FiringGroup, Hull, Soldier, Troop, defence_of

Target = Troop | Hull
_NO_HIT = Need("W12", 0, low_is_good=True)


class Firing(NamedTuple):
    """A group's weapon as traits leave it, and the effects that work for each unit."""

    weapon: Weapon
    ours: Acting = NOTHING
    theirs: Acting = NOTHING
    steps: Steps = ()
    """Those of its ranges and shots."""
    damage_steps: Steps = ()


def firing(
    rules: WargameRules,
    group: FiringGroup,
    target: Target | None = None,
    soldier: Soldier | None = None,
) -> Firing:
    """What traits do when this group fires at a unit, or catches one `soldier` in a blast."""
    weapon, distance = group.weapon, group.distance
    if not rules.traits:
        return Firing(weapon)
    enemy: Bearer | None
    if isinstance(target, Troop):
        enemy = target.bearer(soldier, indirect=weapon.indirect)
    else:
        enemy = target.bearer(indirect=weapon.indirect) if target else None
    shooter = group.bearer()

    def at(effective_range: float) -> tuple[Acting, Acting]:
        moment = Moment("shooting", "long" if distance > effective_range else "effective", distance)
        return acting(rules.traits, moment, shooter, enemy)

    # No change to a range may ask which range the shot is at, but other effects may.
    ours, theirs = at(weapon.effective_range)
    near, near_steps = ours.stat("effective_range", weapon.effective_range, "W13", least=0)
    far, far_steps = ours.stat("max_range", weapon.max_range, "W12", least=0)
    if near_steps:
        ours, theirs = at(near)
    shots, shot_steps = ours.stat("shots", weapon.shots, "W12", least=0)
    damage, damage_steps = ours.stat("damage", weapon.damage, "W14")
    if (steps := near_steps + far_steps + shot_steps) or damage_steps:
        changes = {"effective_range": near, "max_range": far, "shots": shots, "damage": damage}
        weapon = weapon.model_copy(update=changes)
    return Firing(weapon, ours, theirs, steps, damage_steps)


@dataclass(frozen=True, slots=True)
class Aim:
    """A group's shots and what each needs to hit. A barred group has no shots."""

    group: FiringGroup
    shots: int
    hit: Need
    barred: Step | None = None

    @property
    def steps(self) -> Steps:
        return (self.barred,) if self.barred else self.hit.steps

    @property
    def mean_hits(self) -> Fraction:
        return self.shots * mean_of(self.hit.weights)

    def purpose(self, roll: str) -> str:
        """Such as "To hit", with the weapon's name if it has one."""
        name = self.group.weapon.name
        return f"{roll}, {name}" if name else roll

    def roll(self, log: Log) -> Score:
        """Roll to hit, and return the hits."""
        log.steps += self.steps
        return log.throw(self.hit, self.shots, self.purpose("To hit"), lambda n: counted(n, "hit"))


def _called(weapon: Weapon) -> str:
    return weapon.name or ("grenade" if weapon.grenade else "weapon")


def why_barred(
    rules: WargameRules, group: FiringGroup, target: Target | None = None
) -> Step | None:
    """The reason that a group cannot fire, if there is one."""
    return _why_barred(rules, group, firing(rules, group, target))


def _why_barred(rules: WargameRules, group: FiringGroup, fired: Firing) -> Step | None:
    weapon = fired.weapon
    if group.order and not rules.order(group.order, vehicle=group.vehicle).may_shoot:
        return Step("W3", f"Nobody may shoot under the order {ORDER_NAMES[group.order]}")
    if (
        weapon.type == "heavy"
        and group.moved
        and not (group.vehicle or fired.ours.ignoring("moving"))
    ):
        return Step("W10", f"The {_called(weapon)} is Heavy, so it cannot fire after a move.")
    if group.distance > weapon.max_range:
        return Step(
            "W12",
            f"At {figure_near(group.distance, weapon.max_range)}″ the target is beyond the "
            f"{_called(weapon)}'s maximum range of {figure(weapon.max_range)}″.",
        )
    return None


def is_long_range(weapon: Weapon, distance: float) -> bool:
    return weapon.effective_range < distance <= weapon.max_range


def hit_number(rules: WargameRules, skill: int) -> int:
    """The highest face that hits, for a modified Accuracy or Combat Skill (W12)."""
    if skill >= rules.always_hits_from:
        return rules.hit_die
    return 0 if skill <= rules.never_hits_up_to else min(skill, rules.hit_die)


def aim(
    rules: WargameRules, group: FiringGroup, target: Target | None = None, *, suppress: bool = False
) -> Aim:
    """How many shots a group fires, and what they need to hit. Only traits ask about `target`."""
    fired = firing(rules, group, target)
    if barred := _why_barred(rules, group, fired):
        return Aim(group, 0, _NO_HIT, barred)
    weapon, each, steps = fired.weapon, fired.weapon.shots, [*fired.steps]
    modifiers: list[Modifier] = []
    if group.moved and weapon.type == "heavy":
        if group.vehicle:
            steps.append(Step("W30", "A vehicle may fire Heavy weapons even after moving."))
        else:
            text = f"{fired.ours.ignoring('moving')} lets a Heavy weapon fire after a move."
            steps.append(Step("W10", text))
    if not group.vehicle:
        modifiers.append((rules.stance(group.stance).accuracy, f"Firing {group.stance}", "W5"))
    if group.order:
        change = rules.order(group.order, vehicle=group.vehicle).accuracy
        modifiers.append((change, ORDER_NAMES[group.order], "W3"))
    if is_long_range(weapon, group.distance):
        text = (
            f"{figure_near(group.distance, weapon.effective_range).capitalize()}″ is beyond the "
            f"{_called(weapon)}'s effective range of "
            f"{figure(weapon.effective_range)}″, so this is long range"
        )
        if weapon.ignores_long_range:
            text += ", but its equipment cancels the penalties"
        elif trait := fired.ours.ignoring("long_range"):
            text += f", but {trait} cancels the penalties"
        else:
            modifiers.append((rules.long_range_accuracy, "Long range", "W13"))
            each = _long_range_shots(rules, each)
            if each != weapon.shots:
                text += f": each fires {counted(each, 'shot')} in place of {weapon.shots}"
        steps.append(Step("W13", text + "."))

    accuracy, gifts = fired.ours.stat("accuracy", group.accuracy, "W12")
    accuracy, changes = modified("Accuracy", accuracy, modifiers)
    number, shots = hit_number(rules, accuracy), each * group.models
    if fired.steps and shots > MOST_SHOTS:
        raise InvalidInputError(f"traits: they make {shots:,} shots, of {MOST_SHOTS:,} at most")
    count = counted(shots, "grenade" if weapon.grenade else "shot")
    source = f" from the {weapon.name}" if weapon.name and not weapon.grenade else ""
    sum_ = f" ({group.models} models × {each})" if group.models > 1 else ""
    told = Need("W12", number, True, (), rules.hit_die).told("hits")
    last = Step("W12", f"{count}{source}{sum_}. With Accuracy {plain(accuracy)}, each {told}.")
    need = Need("W12", number, True, (*steps, *gifts, *changes, last), rules.hit_die)
    # A grenade that is thrown at a vehicle may catch infantry too.
    wounds = not suppress and (weapon.grenade or not isinstance(target, Hull))
    return Aim(group, shots, hitting(need, fired.ours, extra=not suppress, automatic=wounds))


def _long_range_shots(rules: WargameRules, shots: int) -> int:
    if rules.long_range == "accuracy_only":
        return shots
    share = ratio(rules.long_range_shots)
    kept = shots * share.numerator // share.denominator
    return max(kept, min(shots, rules.long_range_least_shots))


def cover_bonus(
    rules: WargameRules,
    cover: Cover,
    stance: Stance | None = None,
    *,
    suppressed: bool = False,
    indirect: bool = False,
    shooter: Acting = NOTHING,
) -> tuple[int, Steps]:
    """What terrain, stance and being suppressed add against a shot. A vehicle has no stance."""
    steps = []
    if indirect and cover != "none":
        steps.append(Step("W18", f"Indirect fire ignores the {cover} cover from terrain."))
    terrain = 0 if indirect else rules.cover.bonus(cover)
    pinned = rules.cover.light_bonus if suppressed else 0
    posture = rules.stance(stance).cover if stance else 0
    if rules.cover_stacking == "stance_adds":
        bonus = max(terrain, pinned) + posture
    elif rules.cover_stacking == "all_add":
        bonus = terrain + pinned + posture
    else:
        bonus = max(terrain, pinned, posture)

    if bonus and (trait := shooter.ignoring("cover")):
        return 0, (Step("W21", f"{trait} ignores the target's cover of {signed(bonus)}."),)

    sources = [
        (terrain, f"{cover} cover"),
        (pinned, "being suppressed"),
        (posture, "lying prone" if stance == "prone" else str(stance)),
    ]
    parts = [f"{signed(amount)} for {cause}" for amount, cause in sources if amount]
    if parts:
        text = f"The target has {listed(parts)}"
        if bonus < terrain + pinned + posture:
            text += f". They do not all add up, so its cover is {signed(bonus)}"
        elif len(parts) > 1:
            text += f", making {signed(bonus)}"
        steps.append(
            Step("W21" if terrain or len(parts) > 1 else "W16" if pinned else "W5", text + ".")
        )
    return bonus, tuple(steps)


def wound_need(
    rules: WargameRules,
    damage: int,
    defence: int,
    cover: int = 0,
    *,
    earlier: Steps = (),
    stats: tuple[str, str] = ("Damage", "Defence"),
) -> Need:
    """Read the wound table (W14). `stats` names the two numbers, and `earlier` steps come first."""
    difference = defence + cover - damage
    number = rules.wounds_on.at(difference)
    shield = f"{stats[1]} {plain(defence)}" + (f" plus cover {cover}" if cover else "")
    text = (
        f"{shield} minus {stats[0]} {plain(damage)} is {plain(difference)}, "
        f"so a hit {Need('W14', number, False, (), rules.wound_die).told('wounds')}."
    )
    return Need("W14", number, False, (*earlier, Step("W14", text)), rules.wound_die)


def to_wound(
    rules: WargameRules, weapon: Weapon, target: Troop, soldier: Soldier | None = None
) -> Need:
    """What a hit from a weapon in plain hands, at no distance, needs to wound."""
    group = FiringGroup(weapon=weapon, models=1, accuracy=0, distance=0)
    return harming(rules, group, target, soldier).need


def harming(
    rules: WargameRules, group: FiringGroup, target: Troop, soldier: Soldier | None = None
) -> Wounding:
    """What a group's hits do to the unit, or to one model of it that a blast has caught."""
    weapon, ours, theirs, _, earlier = firing(rules, group, target, soldier)
    defence, steps = defence_of(rules, target, soldier, theirs)
    cover, more = cover_bonus(
        rules,
        target.cover,
        target.stance,
        suppressed=target.suppressed,
        indirect=weapon.indirect,
        shooter=ours,
    )
    need = wound_need(rules, weapon.damage, defence, cover, earlier=earlier + steps + more)
    return wounding(need, ours, theirs)


def why_not_together(weapons: Sequence[Weapon]) -> Step | None:
    """The reason that these weapons cannot share a volley, if there is one."""
    if len({weapon.grenade for weapon in weapons}) > 1:
        return Step("W17", "Grenades are thrown in place of other weapons, never with them.")
    return None
