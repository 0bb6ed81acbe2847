"""Questions on unit cards, weapons and the price of a force."""

from dataclasses import replace

from flashpoint_engine.core.problems import Draw, Problem, amounts, citing, one_of
from flashpoint_engine.core.steps import Step
from flashpoint_engine.core.words import counted, inches

from ..combat import fights
from ..combat.firing import aim, is_long_range, why_barred
from ..combat.morale import unit_test
from ..combat.troops import Soldier, Troop
from ..forces.roster import SAMPLE_ROSTER, UnitProfile
from ..rules import WargameRules
from .skirmish import RIFLE, firing, squad


def _strikes(rules: WargameRules, soldiers: tuple[Soldier, ...]) -> int:
    return sum(each.count for each in fights.set_up(rules, Troop(soldiers=soldiers), squad()))


def stats(rules: WargameRules, draw: Draw) -> Problem:
    models, (strikes, skill, attack) = draw.between(3, 6), draw.shuffled((2, 3, 4))
    dice = _strikes(rules, squad(models, strikes=strikes).soldiers)
    return Problem(
        f"How many blows do {models} of these models aim in close combat?",
        {"Strikes": str(strikes), "Attack": str(attack), "Combat Skill": str(skill)},
        amounts(draw, dice, models * attack, models * skill, models),
        (Step("W8", f"Strikes counts the blows: {models} models × {strikes} is {dice}."),),
    )


def ranges(rules: WargameRules, draw: Draw) -> Problem:
    near = draw.pick((6, 9, 12))
    weapon = RIFLE.but(effective_range=near, max_range=2 * near)
    distance = draw.pick((near, near + 1, 2 * near, 2 * near + 1))
    barred = why_barred(rules, firing(weapon, at=distance))
    band = "out" if barred else "long" if is_long_range(weapon, distance) else "effective"
    bands = {"effective": "In effective range", "long": "At long range", "out": "Out of range"}
    text = (
        f"Effective range runs up to and including {inches(near)}, and long range from there to "
        f"{inches(weapon.max_range)}. So {inches(distance)} is {bands[band].lower()}."
    )
    return Problem(
        f"The target is {inches(distance)} away. Where does that put it?",
        {"Effective range": inches(near), "Maximum range": inches(weapon.max_range)},
        one_of(band, bands),
        (Step("W9", text),),
    )


def weapon_types(rules: WargameRules, draw: Draw) -> Problem:
    rifles, shots = draw.between(3, 5), draw.between(2, 4)
    light = RIFLE.but(type=draw.pick(("mobile", "pistol")), name="sidearm")
    groups = firing(light, rifles), firing(RIFLE.but(type="heavy", shots=shots, name="big gun"))
    aims = [aim(rules, replace(group, moved=True)) for group in groups]
    return Problem(
        "The squad moved this turn. How many shots can it fire at close range?",
        {
            f"{rifles} sidearms": f"{light.type.capitalize()}, 1 shot each",
            "1 big gun": f"Heavy, {shots} shots",
        },
        amounts(draw, sum(each.shots for each in aims), rifles + shots, 0, rifles + shots // 2),
        (Step("W10", f"The sidearms fire {counted(aims[0].shots, 'shot')}."), *aims[1].steps),
    )


def solo(rules: WargameRules, draw: Draw) -> Problem:
    low, high, fresh = draw.between(5, 7), draw.between(9, 11), draw.pick((True, False))
    grunt = Soldier(hit_points=1, defence=3, morale=low)
    soldiers = (*(grunt,) * draw.between(4, 8), replace(grunt, morale=high, solo=True))
    test = unit_test(rules, Troop(soldiers=soldiers, solo_just_joined=fresh))
    return Problem(
        "What Morale does the unit test on?",
        {
            "Squad": f"{len(soldiers) - 1} models with Morale {low}",
            "Solo": f"Morale {high}; joined {'this' if fresh else 'last'} turn",
        },
        amounts(draw, test.morale, low, high, (low + high) // 2),
        citing(test.steps, "W11"),
    )


def _squads() -> list[UnitProfile]:
    return [unit for unit in SAMPLE_ROSTER.fielded() if unit.most_models > unit.least_models]


def squad_price(rules: WargameRules, draw: Draw) -> Problem:
    unit = draw.pick(_squads())
    models = draw.between(unit.least_models + 1, unit.most_models)
    price, each = SAMPLE_ROSTER.price(unit, models), unit.extra_model_points
    text = f"The first {unit.least_models} cost {unit.points}, and each of the rest {each}"
    return Problem(
        f"What does a unit of {models} cost, in points?",
        {
            unit.name: f"{unit.points} points for {unit.least_models} models",
            "Each extra model": counted(each, "point"),
        },
        amounts(draw, price, unit.points + models * each, unit.points, unit.points * models),
        (Step("W34", f"{text}: {price} in all."),),
    )


def upgrade_price(rules: WargameRules, draw: Draw) -> Problem:
    unit = draw.pick([unit for unit in SAMPLE_ROSTER.fielded() if unit.upgrades])
    weapon, escort = SAMPLE_ROSTER.weapon(draw.pick(unit.upgrades)), draw.pick(_squads())
    armed = SAMPLE_ROSTER.price(unit, upgrade=weapon.name)
    each = armed + SAMPLE_ROSTER.price(escort)
    budget = each + draw.between(3, 9)
    text = f"The {unit.name} costs {armed} with the weapon, and the squad makes that {each}."
    return Problem(
        f"You have {budget} points, and buy all of this. How many are left?",
        {
            unit.name: counted(unit.points, "point"),
            weapon.name: f"An upgrade for the {unit.name}, at {counted(weapon.points, 'point')}",
            escort.name: f"{escort.points} points for {escort.least_models} models",
        },
        amounts(draw, budget - each, budget - each + weapon.points, budget - each + unit.points),
        (Step("W34", f"{text} That leaves {budget - each}."),),
    )


def leader(rules: WargameRules, draw: Draw) -> Problem:
    unit = draw.pick([unit for unit in _squads() if unit.leader])
    models = draw.between(unit.least_models, unit.most_models)
    soldiers = SAMPLE_ROSTER.soldiers(unit, models)
    rank, head, strikes = soldiers[0], soldiers[-1], _strikes(rules, soldiers)
    alike = models * rank.strikes
    text = f"The {head.profile} is one of the {models}, beside {models - 1} others"
    return Problem(
        f"A {unit.name} platoon has {models} models. How many Strikes does it have in all?",
        {
            rank.profile: counted(rank.strikes, "Strike"),
            head.profile: f"{counted(head.strikes, 'Strike')}; leads the platoon",
        },
        amounts(draw, strikes, alike, alike + head.strikes, models * head.strikes),
        (Step("W34", f"{text}: {strikes} Strikes in all."),),
    )


DRILLS = {
    "wargame-units": (stats, ranges, weapon_types, solo),
    "wargame-forces": (squad_price, upgrade_price, leader),
}
