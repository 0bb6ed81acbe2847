"""Questions on vehicles."""

from dataclasses import replace
from math import atan2, degrees

from flashpoint_engine.core.problems import Draw, Problem, amounts, citing, mixed, one_of
from flashpoint_engine.core.steps import Step
from flashpoint_engine.core.words import inches

from ..combat.firing import aim
from ..combat.troops import Hull
from ..combat.vehicles import EFFECT_WORDS, impact
from ..forces.profiles import Armour, Side
from ..rules import D6, WargameRules
from ..sight import pieces as sight_pieces
from ..sight.lines import armour_side
from ..sight.steps import side_step
from .diagram import Diagram
from .skirmish import RIFLE, firing

_ARMOUR = Armour(front=8, side=7, rear=6, top=5, bottom=4)
_FACES: tuple[Side, ...] = "front", "side", "rear"


def on_the_move(rules: WargameRules, draw: Draw) -> Problem:
    heavy, mobile = draw.between(1, 2), draw.between(3, 5)
    weapons = (
        RIFLE.but(name="cannon", type="heavy", shots=heavy),
        RIFLE.but(name="machine gun", shots=mobile),
    )
    aims = [aim(rules, replace(firing(weapon), vehicle=True, moved=True)) for weapon in weapons]
    shots = sum(each.shots for each in aims)
    return Problem(
        "A tank moved this turn. How many shots can it fire at close range?",
        {"Cannon": f"Heavy; shots: {heavy}", "Machine gun": f"Mobile; shots: {mobile}"},
        amounts(draw, shots, mobile, heavy, 0),
        (*citing(aims[0].steps, "W30"), Step("W30", f"All its weapons fire: {shots} shots.")),
    )


def facing(rules: WargameRules, draw: Draw) -> Problem:
    # Between the hull's diagonal and 45°, the shooter looks to be at an end and is not.
    ahead, aside = draw.pick(((5, 1), (5, 2), (4, 3.5), (2, 3.5), (-4, 3.5), (-5, 1), (-5, 2)))
    forward = draw.pick((1, -1))
    hull = sight_pieces.Hull(7, 4.5, 4, 2.5, 0 if forward > 0 else 180)
    x, y = ahead * forward, aside * draw.pick((1, -1))
    shooter = sight_pieces.Base(hull.x + x, hull.y + y, rules.base_size / 2, degrees(atan2(-y, -x)))
    described = (
        f"The hull is {inches(hull.length)} long and {inches(hull.width)} wide. The shooter is "
        f"{inches(abs(ahead))} {'ahead of' if ahead > 0 else 'behind'} its centre, "
        f"and {inches(aside)} aside."
    )
    return Problem(
        "The blue model fires straight at the tank. Which Armour does the shot meet?",
        {"Tank": "Its gun points to its front"},
        one_of(armour_side(hull, shooter, _ARMOUR), {side: side.capitalize() for side in _FACES}),
        (side_step(hull, shooter, _ARMOUR),),
        Diagram(14, 9, shooter, {"": hull}, described),
    )


def odd_angles(rules: WargameRules, draw: Draw) -> Problem:
    grenade, side = draw.pick((True, False)), draw.pick(_FACES)
    weapon = RIFLE.but(grenade=grenade, indirect=not grenade)
    blow = impact(rules, weapon, side, Hull(armour=_ARMOUR, weapons=2))
    attack = "A grenade is thrown" if grenade else "A mortar is fired"
    return Problem(
        f"{attack} at a tank from its {side}. Which Armour does it meet?",
        {"Armour": ", ".join(f"{name} {value}" for name, value in _ARMOUR)},
        mixed(draw, *(name.capitalize() for name in (blow.side, side, "top", "bottom"))),
        citing(blow.steps, "W31"),
    )


def damage(rules: WargameRules, draw: Draw) -> Problem:
    side, face = draw.pick(_FACES), draw.between(1, D6)
    weapon = RIFLE.but(damage=_ARMOUR.on(side) + draw.pick((-4, -2, -1, 0, 1, 2)))
    blow = impact(rules, weapon, side, Hull(armour=_ARMOUR, weapons=2))
    effect = blow.effects[face - 1] if blow.effects else "nothing"
    outcomes = {
        "nothing": "Nothing",
        "crippled": "A weapon is crippled",
        "immobilised": "It is immobilised",
        "wrecked": "It is wrecked",
    }
    facts = {"Hit": f"Damage {weapon.damage}", "Tank": f"{side.title()} Armour {_ARMOUR.on(side)}"}
    if blow.wound:
        facts["To wound"] = "Take that roll as passed"
    return Problem(
        f"The damage die shows a {face}. What happens to the tank?",
        facts,
        one_of(effect, outcomes),
        (*citing(blow.steps, "W32"), Step("W32", f"So this {face} {EFFECT_WORDS[effect]}.")),
    )


DRILLS = {"wargame-vehicles": (on_the_move, facing, odd_angles, damage)}
