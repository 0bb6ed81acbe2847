"""Questions on shooting, suppression, grenades and indirect fire."""

from dataclasses import replace

from flashpoint_engine.core.problems import Draw, Problem, amounts, citing, mixed
from flashpoint_engine.core.steps import Step
from flashpoint_engine.core.words import counted, inches, listed

from ..combat.firing import aim, to_wound, wound_need
from ..combat.grenades import Caught, roll_blast
from ..combat.troops import allocation_step, casualty_table, losses_step
from ..combat.volleys import set_up_suppression
from ..forces.profiles import ORDER_NAMES, Cover, Stance
from ..rules import WargameRules
from .skirmish import RIFLE, firing, rolls, squad

_COVERS: tuple[Cover, ...] = "light", "heavy"


def hitting(rules: WargameRules, draw: Draw) -> Problem:
    stances: tuple[Stance, ...] = "standing", "prone"
    plain = firing(RIFLE, accuracy=draw.between(2, 3))
    group = replace(plain, stance=draw.pick(stances), order=draw.pick((None, "mow_em_down")))
    if aim(rules, group).barred:
        group = replace(group, order=None)
    need = aim(rules, group).hit
    return Problem(
        "The target is in effective range. What does a shot need to hit?",
        {
            "Firer": f"Accuracy {group.accuracy}, {group.stance}",
            "Order": ORDER_NAMES[group.order] if group.order else "None",
        },
        rolls(draw, "hits", need, aim(rules, plain).hit),
        need.steps,
    )


def long_range(rules: WargameRules, draw: Draw) -> Problem:
    weapon, models = RIFLE.but(shots=draw.pick((1, 2, 3, 3))), draw.between(4, 7)
    group = firing(weapon, models, at=draw.between(13, 24))
    aimed, close = aim(rules, group), aim(rules, firing(weapon, models)).shots
    each = counted(aimed.shots // models, "shot")
    kept = Step("W13", f"Shots are worked out weapon by weapon, and each still has {each}.")
    return Problem(
        f"The target is {inches(group.distance)} away. How many shots does the squad fire?",
        {
            "Squad": f"{models} models, with {counted(weapon.shots, 'shot')} each",
            "Range": f"Effective {inches(weapon.effective_range)}, "
            f"maximum {inches(weapon.max_range)}",
        },
        amounts(draw, aimed.shots, close, close // 2, 0),
        (*aimed.steps, kept) if aimed.shots == close else aimed.steps,
    )


def wounding(rules: WargameRules, draw: Draw) -> Problem:
    defence, cover = draw.between(3, 6), draw.pick(_COVERS)
    weapon = RIFLE.but(damage=defence + draw.between(-2, 2))
    target = replace(squad(defence=defence), cover=cover)
    need = to_wound(rules, weapon, target)
    slips = wound_need(rules, weapon.damage, defence), wound_need(rules, defence, weapon.damage)
    return Problem(
        "A shot hits. What does it need to wound?",
        {
            "Weapon": f"Damage {weapon.damage}",
            "Target": f"Defence {defence}, standing in {cover} cover",
        },
        rolls(draw, "wounds", need, *slips),
        need.steps,
    )


def casualties(rules: WargameRules, draw: Draw) -> Problem:
    models, hit_points = draw.between(4, 6), draw.between(2, 3)
    target, wounds = squad(models, hit_points=hit_points), draw.pick((5, 7))
    lost = casualty_table(rules, target, wounds)[0][-1]
    slips = min(wounds, models), -(-wounds // hit_points), wounds // hit_points, 0
    return Problem(
        f"The squad takes {wounds} wounds. How many models are removed?",
        {"Squad": f"{models} unhurt models, with {hit_points} Hit Points each"},
        amounts(draw, lost, *slips),
        (allocation_step(rules, target), losses_step(wounds, lost, "the squad")),
    )


def suppression(rules: WargameRules, draw: Draw) -> Problem:
    shots, defence, cover = draw.between(5, 10), draw.between(3, 5), draw.pick(_COVERS)
    weapon = RIFLE.but(damage=defence + draw.pick((-1, 0, 0, 1)))
    target = replace(squad(defence=defence), cover=cover)
    fire = set_up_suppression(rules, [firing(weapon, shots)], target)
    never = "No number of hits is enough"
    possible = fire.hits_needed <= fire.aims[0].shots
    slips = (counted(hits, "hit") for hits in (shots // 2, shots // 2 + 1, 1))
    return Problem(
        "What is the least that will suppress the target?",
        {
            "Volley": f"{shots} shots with Damage {weapon.damage}",
            "Target": f"Defence {defence}, in {cover} cover",
        },
        mixed(draw, counted(fire.hits_needed, "hit") if possible else never, never, *slips),
        citing(fire.steps, "W16"),
    )


def blast(rules: WargameRules, draw: Draw) -> Problem:
    caught, target = tuple(range(draw.between(3, 4))), squad(8, hit_points=2)
    # Accurate enough for every grenade to hit, whatever the modifiers.
    volley = [firing(RIFLE.but(grenade=True), 3, accuracy=2 * rules.hit_die)]
    # Look for a throw in which sharing out the wounds would give the wrong answer.
    for _ in range(6):
        played = roll_blast(rules, volley, [Caught(target, caught)], draw)
        losses = played.troops[0]
        wounds = [losses.wounded.count(model) for model in caught]
        pooled = casualty_table(rules, target, sum(wounds))[0][-1]
        if pooled != losses.casualties:
            break
    return Problem(
        "How many models are removed?",
        {
            "Squad": "8 unhurt models, with 2 Hit Points each",
            "Grenades": f"3 hit, and the blast catches {len(caught)} models",
            "Wounds on each": listed(map(str, wounds)),
        },
        amounts(draw, losses.casualties, pooled, sum(map(bool, wounds)), sum(wounds)),
        citing(played.steps, "W17", "W15"),
    )


def indirect(rules: WargameRules, draw: Draw) -> Problem:
    defence, cover = draw.between(3, 5), draw.pick(_COVERS)
    stances: tuple[Stance, ...] = "standing", "crouching"
    mortar = RIFLE.but(damage=defence + draw.between(0, 1), indirect=True)
    target = replace(squad(defence=defence), cover=cover, stance=draw.pick(stances))
    need = to_wound(rules, mortar, target)
    slips = (
        to_wound(rules, mortar.but(indirect=False), target),
        to_wound(rules, mortar, replace(target, stance="standing")),
    )
    return Problem(
        "A mortar shell hits. What does it need to wound?",
        {
            "Mortar": f"Damage {mortar.damage}, indirect",
            "Target": f"Defence {defence}, {target.stance} in {cover} cover",
        },
        rolls(draw, "wounds", need, *slips),
        need.steps,
    )


DRILLS = {
    "wargame-shooting": (hitting, long_range, wounding, casualties),
    "wargame-special-fire": (suppression, blast, indirect),
}
