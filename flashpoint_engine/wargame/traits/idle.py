"""Effects that can never fire, such as "sixes explode" in a game where low dice hit."""

from collections.abc import Iterator
from typing import get_args

from flashpoint_engine.core.words import listed

from ..combat.firing import hit_number
from ..combat.rolls import Need
from ..forces.profiles import Order, Stance
from ..forces.roster import Roster, UnitProfile, WeaponProfile
from ..rules import WargameRules
from .effects import Effect
from .trait import Trait, merged, named

_Bearer = tuple[UnitProfile, WeaponProfile | None]
"""A unit, and the weapon that carries the trait if the unit itself does not."""


def idle_effects(rules: WargameRules, roster: Roster, trait: Trait) -> list[str]:
    """A sentence for each effect that can fire for none of the trait's bearers.

    A trait that nobody carries yet is judged as if anyone might.
    """
    rules = rules.model_copy(update={"traits": merged(rules.traits, [trait])})
    roster = roster.under(rules)
    bearers: list[_Bearer] = [(u, None) for u in roster.units if trait.name in roster.traits_of(u)]
    for unit in roster.units:
        weapons = map(roster.weapon, (*unit.weapons, *unit.upgrades))
        bearers += ((unit, w) for w in weapons if trait.name in roster.traits_of(w))
    everyone: list[_Bearer] = [(unit, None) for unit in roster.units]
    found = []
    for effect in trait.effects:
        anyone = not bearers or effect.on == "enemy" or trait.aura is not None
        if why := _why_idle(rules, roster, effect, everyone if anyone else bearers):
            found.append(f"“{effect.words}” This can never happen: {why}.")
    return found


def _why_idle(rules: WargameRules, roster: Roster, effect: Effect, units: list[_Bearer]) -> str:
    able = [(unit, use) for unit, weapon in units for use in _uses(effect, unit, weapon)]
    if not able:
        return "none of its bearers is ever in that position"
    die = effect.kind.die(effect)
    if not (die and effect.faces):
        return ""
    if die == "hit":
        numbers = {n for unit, use in able for n in _hit_numbers(rules, roster, effect, unit, use)}
    elif die == "wound":
        numbers = {roll for table in (rules.wounds_on, rules.strikes_wound_on) for _, roll in table}
    else:
        numbers = {rules.reserves_arrive_on}
    needs = [Need("", number, die == "hit", sides=rules.die(die)) for number in sorted(numbers)]
    wanted = effect.reroll != "failures"
    if any(need.passes(face) == wanted for need in needs for face in effect.faces):
        return ""
    faces, way = listed(map(str, effect.faces), "or"), "low" if die == "hit" else "high"
    return f"{way} dice succeed on this roll, and a {faces} {'never' if wanted else 'always'} does"


def _uses(effect: Effect, unit: UnitProfile, weapon: WeaponProfile | None) -> set[str]:
    uses, when = set[str](effect.uses), effect.when
    if when.attack == "shooting" or when.range or when.within is not None or when.in_cover:
        uses &= {"shoot", "shot at", "morale"}
    if when.attack == "melee" or when.charging:
        uses &= {"strike", "struck", "morale"}
    if weapon:
        uses &= {"strike", "struck", "morale"} if weapon.type == "close_combat" else {"shoot"}
    if unit.kind == "vehicle":
        uses &= set() if effect.save else {"shoot", "shot at", "move", "reserves"}
    return uses


def _hit_numbers(
    rules: WargameRules, roster: Roster, effect: Effect, unit: UnitProfile, use: str
) -> Iterator[int]:
    """The best and the worst that the unit could need, over its orders, stances and traits."""
    stat = "accuracy" if use == "shoot" else "combat_skill"
    orders = [effect.when.order] if effect.when.order else [None, *get_args(Order)]
    choices = [[getattr(rules.order(order), stat) for order in orders]]
    if use == "shoot":
        stances = [effect.when.stance] if effect.when.stance else get_args(Stance)
        choices += [[rules.stance(s).accuracy for s in stances], [0, rules.long_range_accuracy]]
    names = roster.in_play(unit, *map(roster.weapon, (*unit.weapons, *unit.upgrades)))
    own = named(rules.traits, names)
    for trait in rules.traits:
        for each in trait.effects:
            if each.add and (trait in own or trait.aura is not None or each.on == "enemy"):
                choices.append([0, getattr(each.add, stat)])
    for end in (min, max):
        yield hit_number(rules, getattr(unit, stat) + sum(map(end, choices)))
