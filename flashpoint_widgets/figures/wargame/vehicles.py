"""Figures for vehicles, their Armour and their damage (W30 to W32)."""

from dataclasses import replace
from math import cos, radians, sin
from typing import Literal, get_args

from markupsafe import Markup

from flashpoint_engine.core.chance.dice import SeededDice
from flashpoint_engine.core.words import counted, inches, percent
from flashpoint_engine.edition import Edition
from flashpoint_engine.wargame.combat.firing import aim
from flashpoint_engine.wargame.combat.troops import Hull
from flashpoint_engine.wargame.combat.vehicles import Effect, impact, roll_at_vehicle, vehicle_odds
from flashpoint_engine.wargame.forces.profiles import Armour, Side, Weapon
from flashpoint_engine.wargame.forces.roster import SAMPLE_ROSTER
from flashpoint_engine.wargame.sight import pieces as sight_pieces
from flashpoint_engine.wargame.sight.lines import armour_side
from flashpoint_widgets.ui import charts, parts
from flashpoint_widgets.ui.html import join, tag

from . import combat
from .combat import firing

_TANK = SAMPLE_ROSTER.unit("Dominion grav tank")
_TARGET = Hull(armour=_TANK.armour, weapons=len(_TANK.weapons))


def moving_example(edition: Edition) -> Markup:
    rules = edition.rules.wargame

    def advance(unit: str) -> Markup:
        return parts.steps(aim(rules, replace(firing(unit, 15), moved=True)).steps)

    return parts.example(
        "One gun, two ways to carry it",
        tag("p", "The Lancers walk forward with their Sun lances."),
        advance("Lancers"),
        tag("p", "A Dominion grav tank glides up beside them, with a Sun lance of its own."),
        advance(_TANK.name),
    )


def broadside(edition: Edition, distance: int, order: combat.OrderChoice) -> Markup:
    """Each of the half-track's weapons, under an order."""
    unit, rows = SAMPLE_ROSTER.unit("Firebird half-track"), []
    for weapon in unit.weapons:
        group = replace(firing(unit.name, distance, weapon), order=order or None)
        shot = aim(edition.rules.wargame, group)
        rows.append((weapon, shot.shots, shot.barred.text if shot.barred else shot.hit.words))
    return parts.table(f"The {unit.name} fires", ["Weapon", "Shots", "Hits on"], rows)


def armour_table(edition: Edition) -> Markup:
    sides = get_args(Side)
    units = (unit for unit in SAMPLE_ROSTER.units if unit.kind == "vehicle")
    return parts.table(
        "The Armour of the sample vehicles",
        ["", *(side.capitalize() for side in sides)],
        [(unit.name, *map(unit.armour.on, sides)) for unit in units],
        class_="fp-numbers",
    )


def armour_example(edition: Edition) -> Markup:
    attacks = (
        ("The half-track's cannon fires at the tank's nose.", "Talon cannon"),
        ("A mortar fires from the same direction.", "Kiln mortar"),
        ("So does a Grunt with a grenade.", "Rigapo grenade"),
    )
    told = []
    for text, name in attacks:
        blow = impact(edition.rules.wargame, SAMPLE_ROSTER.weapon(name).ranged(), "front", _TARGET)
        told.append(join(tag("p", text), parts.steps(blow.steps[:1])))
    return parts.example("Three ways into a grav tank", told)


def flank(edition: Edition, bearing: int) -> Markup:
    """A shooter `bearing` degrees round from the tank's nose."""
    rules, orbit, scale, middle = edition.rules.wargame, 5, 18, (combat.PLAN_WIDTH / 2, 108)
    x, y = orbit * cos(radians(bearing)), -orbit * sin(radians(bearing))
    hull = sight_pieces.Hull(0, 0, _TANK.hull_length, _TANK.hull_width, 0)
    side = armour_side(hull, sight_pieces.Base(x, y, rules.base_size / 2), _TANK.armour)
    cannon = replace(firing("Firebird half-track", orbit), side=side)
    wrecked = percent(vehicle_odds(rules, [cannon], _TARGET).wrecked)
    result = (
        f"The shot meets the {side} Armour, {_TANK.armour.on(side)}. "
        f"One {cannon.weapon.name} shot wrecks the tank {wrecked} of the time."
    )
    long, wide = _TANK.hull_length * scale / 2, _TANK.hull_width * scale / 2
    far_x, far_y = long * 5, wide * 5
    wedges: tuple[tuple[Side, str, float, float], ...] = (
        ("front", f"{far_x},{-far_y} {far_x},{far_y}", 136, 0),
        ("rear", f"{-far_x},{-far_y} {-far_x},{far_y}", -136, 0),
        ("side", f"{-far_x},{-far_y} {far_x},{-far_y}", 0, -56),
        ("side", f"{-far_x},{far_y} {far_x},{far_y}", 0, 56),
    )
    drawing = tag(
        "g",
        (
            tag("polygon", points=f"0,0 {corners}", class_=_wedge(name == side and y * at_y >= 0))
            for name, corners, _, at_y in wedges
        ),
        combat.shape("rect", "theirs", x=-long, y=-wide, width=2 * long, height=2 * wide),
        combat.label(0, 0, "tank →", kind="letter"),
        (
            combat.label(at_x, at_y, f"{name} {_TANK.armour.on(name)}")
            for name, _, at_x, at_y in wedges
        ),
        combat.base(x * scale, y * scale, 10, "ours", "F"),
        transform=f"translate({middle[0]:g} {middle[1]})",
    )
    return join(combat.plan(result, 216, drawing), combat.verdict(result))


def _wedge(lit: bool) -> str:
    return "fp-plan-near" if lit else "fp-plan-ghost"


def _even_hull(armour: int) -> Hull:
    return Hull(armour=Armour.read(dict.fromkeys(get_args(Side), armour)), weapons=1)


def _gun(damage: int) -> Weapon:
    return Weapon(shots=1, damage=damage, effective_range=1, max_range=1)


def damage_table(edition: Edition) -> Markup:
    """The faces of the die itself, with the modifier already counted."""
    rules = edition.rules.wargame
    cap, harmless = rules.vehicle_damage.cap, rules.vehicle_damage.harmless_gap
    # Each row's Damage and Armour are kept within the cap, which would otherwise close the gap.
    cases = [("above Armour", cap, cap - 1), ("equal to it", cap, cap)]
    if harmless > 1:
        below = f"1 to {harmless - 1} below" if harmless > 2 else "1 below"
        cases.append((below, cap - 1, cap))
    if harmless <= cap:
        cases.append((f"{harmless} or more below", cap - harmless, cap))
    blows = {name: impact(rules, _gun(d), "front", _even_hull(a)) for name, d, a in cases}
    effects: list[Effect] = ["crippled", "immobilised", "wrecked"]
    if any("nothing" in blow.effects for blow in blows.values()):
        effects.insert(0, "nothing")

    def faces(results: tuple[Effect, ...], effect: Effect) -> object:
        dice = [parts.die(face) for face, result in enumerate(results, 1) if result == effect]
        return tag("span", dice, class_="fp-dice-row") if dice else "—"

    return join(
        parts.table(
            "The damage die, with its modifier counted in",
            ["Damage is", *(effect.capitalize() for effect in effects)],
            [(name, *(faces(b.effects, e) for e in effects)) for name, b in blows.items()],
            class_="fp-numbers fp-combat-faces",
        ),
        any(blow.wound for blow in blows.values())
        and combat.hint("Under your rules, a hit must wound before it rolls this die."),
    )


def damage_example(edition: Edition) -> Markup:
    group = replace(firing("Seam breakers", 10), side="side")
    return parts.example(
        "A thin sort of rock",
        tag(
            "p",
            f"{counted(group.models, 'Seam breaker')} lie in wait as the grav tank passes "
            f"{inches(group.distance)} away, showing its side.",
        ),
        combat.story(
            roll_at_vehicle(edition.rules.wargame, [group], _TARGET, SeededDice(3)), "W31", "W32"
        ),
    )


def damage(edition: Edition, unit: str, side: Literal["front", "side", "rear"]) -> Markup:
    odds = vehicle_odds(edition.rules.wargame, [replace(firing(unit, 10), side=side)], _TARGET)
    outcomes: tuple[tuple[str, float, parts.Tone], ...] = (
        ("Wrecked", float(odds.wrecked), "good"),
        ("Damaged", float(1 - odds.wrecked - odds.unharmed), "accent"),
        ("Unharmed", float(odds.unharmed), "neutral"),
    )
    rows = [charts.Bar(name, chance, percent(chance), tone) for name, chance, tone in outcomes]
    return join(charts.bars("The tank after one volley", rows, full=1), combat.working(odds.steps))
