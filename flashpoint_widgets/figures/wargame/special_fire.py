"""Figures for suppression, grenades and indirect fire (W16 to W18)."""

from dataclasses import replace
from typing import get_args

from markupsafe import Markup

from flashpoint_engine.core.chance.dice import SeededDice
from flashpoint_engine.core.chance.trials import average
from flashpoint_engine.core.words import counted, inches, percent, rounded
from flashpoint_engine.edition import Edition
from flashpoint_engine.wargame.combat.firing import to_wound
from flashpoint_engine.wargame.combat.grenades import Caught, blast_odds, is_caught, roll_blast
from flashpoint_engine.wargame.combat.volleys import (
    roll_suppression,
    roll_volley,
    set_up_suppression,
    volley_odds,
)
from flashpoint_engine.wargame.forces.profiles import Cover, Stance
from flashpoint_engine.wargame.movement import charge_reach, gap, move_reach
from flashpoint_engine.wargame.rules import WargameRules
from flashpoint_widgets.ui import charts, parts
from flashpoint_widgets.ui.html import join, tag

from . import combat
from .combat import firing, troop

_COVERS: dict[Cover, str] = {"none": "In the open", "light": "Light cover", "heavy": "Heavy cover"}
_THROW = 4


def suppression_example(edition: Edition) -> Markup:
    group, target = firing("Legionaries", 9), troop("Saborai")
    return parts.example(
        "Keep their heads down",
        tag(
            "p",
            f"The Saborai are {inches(group.distance)} away and closing. The Legionaries' carbines "
            f"have Damage {group.weapon.damage} and the Saborai have Defence "
            f"{target.soldiers[0].defence}, so the Legionaries try to pin them.",
        ),
        combat.story(
            roll_suppression(edition.rules.wargame, [group], target, SeededDice(1)), "W16"
        ),
    )


def suppression_effects(edition: Edition) -> Markup:
    rules, carbine = edition.rules.wargame, firing("Legionaries", 0).weapon
    rows = []
    for name, pinned in (("Free", False), ("Suppressed", True)):
        mover = combat.mover("Saborai").model_copy(update={"suppressed": pinned})
        reaches = move_reach(rules, mover), charge_reach(rules, mover)
        need = to_wound(rules, carbine, replace(troop("Saborai"), suppressed=pinned))
        moves = ("no" if reach.barred else inches(reach.inches) for reach in reaches)
        rows.append((name, *moves, combat.short(need)))
    return parts.table(
        "What being suppressed does to the Saborai",
        ["", "Move", "Charge", "A carbine wounds on"],
        rows,
        class_="fp-numbers",
    )


def suppress(edition: Edition, target: str, models: int) -> Markup:
    group = replace(firing("Grunt", 10), models=models)
    fire = set_up_suppression(edition.rules.wargame, [group], troop(target))
    bar = charts.Bar("Suppressed", fire.chance, percent(fire.chance))
    return join(charts.bars("The chance that it works", [bar], full=1), combat.working(fire.steps))


def _blast(
    rules: WargameRules, models: int, mark: int, spacing: float
) -> tuple[tuple[int, ...], Markup]:
    """Who is caught in a line of models, and a plan of it."""
    places = [n * (rules.base_size + spacing) for n in range(models)]
    caught = tuple(
        n
        for n, place in enumerate(places)
        if is_caught(rules, gap(rules, (place, 0), (places[mark], 0)))
    )
    reach = rules.blast_radius + rules.base_size / 2
    scale = min(22, 290 / (places[-1] + rules.base_size), 58 / reach)
    xs = [(combat.PLAN_WIDTH - places[-1] * scale) / 2 + place * scale for place in places]
    radius = rules.base_size * scale / 2
    return caught, combat.plan(
        f"A line of {models} models. The blast on model {mark + 1} catches {len(caught)}.",
        150,
        combat.shape("circle", "near", cx=xs[mark], cy=68, r=reach * scale),
        (
            combat.base(x, 68, radius, "theirs", caught.index(n) + 1)
            if n in caught
            else combat.base(x, 68, radius, "ghost")
            for n, x in enumerate(xs)
        ),
        combat.shape("circle", "arrow", cx=xs[mark], cy=68, r=radius + 3),
        combat.label(
            combat.PLAN_WIDTH / 2,
            138,
            f"The blast reaches {inches(rules.blast_radius)} from the ringed model's base",
        ),
    )


def blast_example(edition: Edition) -> Markup:
    rules, target = edition.rules.wargame, troop("Evtocarni", 5)
    group = firing("Grunt", _THROW, "Lometiv grenade")
    caught, plan = _blast(rules, len(target.soldiers), 2, 1)
    played = roll_blast(rules, [group], [Caught(target, caught, "the Evtocarni")], SeededDice(15))
    return parts.example(
        "Grenades!",
        tag(
            "p",
            f"A platoon of {group.models} Grunts throws at the middle of a line of Evtocarni, "
            f"{inches(_THROW)} away. The numbered models are in the blast.",
        ),
        plan,
        combat.story(played, "W15"),
        combat.ranks("Evtocarni", target, played.troops[0].wounded),
    )


def blast(edition: Edition, mark: int, spacing: float) -> Markup:
    """`mark` counts from 1, along a line of seven."""
    rules, target = edition.rules.wargame, troop("Legionaries", 7)
    caught, plan = _blast(rules, len(target.soldiers), mark - 1, spacing)
    odds = blast_odds(rules, [firing("Grunt", _THROW, "Lometiv grenade")], target, len(caught))
    dead = counted(float(average(odds.casualties)), "casualty", "casualties")
    return join(
        plan, combat.verdict(f"{counted(len(caught), 'model')} caught, and {dead} on average.")
    )


def mortar_example(edition: Edition) -> Markup:
    group, target = firing("Mortar team", 20), replace(troop("Delvers"), cover="heavy")
    played = roll_volley(edition.rules.wargame, [group], target, SeededDice(26))
    plan = combat.plan(
        "Seen from the side, a mortar shell arcs over a high wall on to the Delvers behind it.",
        120,
        combat.shape("rect", "wall", x=0, y=94, width=combat.PLAN_WIDTH, height=2),
        combat.shape("rect", "wall", x=222, y=52, width=12, height=42),
        tag("path", d="M46 72Q180 -48 280 68m-9 -3l9 3l-1 -9", class_="fp-plan-arrow"),
        combat.base(38, 83, 11, "ours", "M"),
        (combat.base(x, 83, 11, "theirs", "D") for x in (260, 286, 312)),
        combat.label(10, 108, "Mortar team", "start"),
        combat.label(228, 108, "wall"),
        combat.label(286, 108, "Delvers"),
    )
    return parts.example(
        "Over the wall",
        tag("p", f"The Delvers shelter behind a high wall, {inches(group.distance)} away."),
        plan,
        combat.story(played, "W18"),
    )


def mortar_or_rifles(edition: Edition, stance: Stance) -> Markup:
    def chart(title: str, unit: str) -> Markup:
        rows = []
        for cover in get_args(Cover):
            target = replace(troop("Legionaries"), cover=cover, stance=stance)
            mean = volley_odds(edition.rules.wargame, [firing(unit, 10)], target).mean_wounds
            rows.append(charts.Bar(_COVERS[cover], mean, rounded(mean)))
        return charts.bars(title, rows, full=max(1.5, *(float(row.size) for row in rows)))

    return join(
        chart("Average wounds from the Grunts' rifles", "Grunt"),
        chart("Average wounds from the Mortar team", "Mortar team"),
    )
