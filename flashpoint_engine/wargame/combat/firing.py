"""Setting up a shot: whether it may be fired, and what hits and wounds (W10 to W21)."""

from collections.abc import Sequence
from dataclasses import dataclass

from flashpoint_engine.core.chance.trials import ratio
from flashpoint_engine.core.steps import Step, Steps
from flashpoint_engine.core.words import counted, figure, figure_near, listed, signed

from ..forces.profiles import ORDER_NAMES, Cover, Stance, Weapon
from ..rules import D6, WargameRules
from .rolls import Log, Modifier, Need, modified, plain
from .troops import FiringGroup, Soldier, Troop, defence_of

_NO_HIT = Need("W12", 0, low_is_good=True)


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

    def purpose(self, roll: str) -> str:
        """Such as "To hit", with the weapon's name if it has one."""
        name = self.group.weapon.name
        return f"{roll}, {name}" if name else roll

    def roll(self, log: Log) -> int:
        """Roll to hit, and return the hits."""
        log.steps += self.steps
        return log.roll(self.hit, self.shots, self.purpose("To hit"), "hit")


def _called(weapon: Weapon) -> str:
    return weapon.name or ("grenade" if weapon.grenade else "weapon")


def why_barred(rules: WargameRules, group: FiringGroup) -> Step | None:
    """The reason that a group cannot fire, if there is one."""
    weapon = group.weapon
    if group.order and not rules.order(group.order, vehicle=group.vehicle).may_shoot:
        return Step("W3", f"Nobody may shoot under the order {ORDER_NAMES[group.order]}")
    if weapon.type == "heavy" and group.moved and not group.vehicle:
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
        return D6
    return 0 if skill <= rules.never_hits_up_to else skill


def aim(rules: WargameRules, group: FiringGroup) -> Aim:
    """How many shots a group fires, and what they need to hit."""
    if barred := why_barred(rules, group):
        return Aim(group, 0, _NO_HIT, barred)
    weapon, each, steps = group.weapon, group.weapon.shots, []
    modifiers: list[Modifier] = []
    if group.vehicle and group.moved and weapon.type == "heavy":
        steps.append(Step("W30", "A vehicle may fire Heavy weapons even after moving."))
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
        else:
            modifiers.append((rules.long_range_accuracy, "Long range", "W13"))
            each = _long_range_shots(rules, each)
            if each != weapon.shots:
                text += f": each fires {counted(each, 'shot')} in place of {weapon.shots}"
        steps.append(Step("W13", text + "."))

    accuracy, changes = modified("Accuracy", group.accuracy, modifiers)
    number, shots = hit_number(rules, accuracy), each * group.models
    fired = counted(shots, "grenade" if weapon.grenade else "shot")
    source = f" from the {weapon.name}" if weapon.name and not weapon.grenade else ""
    sum_ = f" ({group.models} models × {each})" if group.models > 1 else ""
    told = Need("W12", number, True).told("hits")
    last = Step("W12", f"{fired}{source}{sum_}. With Accuracy {plain(accuracy)}, each {told}.")
    return Aim(group, shots, Need("W12", number, True, (*steps, *changes, last)))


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
        f"so a hit {Need('W14', number, False).told('wounds')}."
    )
    return Need("W14", number, False, (*earlier, Step("W14", text)))


def to_wound(
    rules: WargameRules, weapon: Weapon, target: Troop, soldier: Soldier | None = None
) -> Need:
    """What a hit needs to wound the unit, or one model of it that a blast has caught."""
    defence, steps = defence_of(rules, target, soldier)
    cover, more = cover_bonus(
        rules, target.cover, target.stance, suppressed=target.suppressed, indirect=weapon.indirect
    )
    return wound_need(rules, weapon.damage, defence, cover, earlier=steps + more)


def why_not_together(weapons: Sequence[Weapon]) -> Step | None:
    """The reason that these weapons cannot share a volley, if there is one."""
    if len({weapon.grenade for weapon in weapons}) > 1:
        return Step("W17", "Grenades are thrown in place of other weapons, never with them.")
    return None
