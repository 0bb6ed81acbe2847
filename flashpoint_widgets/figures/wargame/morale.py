"""Figures for Morale tests, heavy losses, retreats and regrouping (W26 to W29)."""

from markupsafe import Markup

from flashpoint_engine.core.chance.dice import SeededDice
from flashpoint_engine.core.words import counted, inches, percent
from flashpoint_engine.edition import Edition
from flashpoint_engine.wargame.combat.morale import (
    heavy_losses_steps,
    morale_test,
    must_test,
    retreat_chance,
    roll_morale,
    unit_test,
)
from flashpoint_engine.wargame.combat.rolls import Log, Played
from flashpoint_engine.wargame.combat.troops import Troop, allocate
from flashpoint_engine.wargame.combat.volleys import roll_volley
from flashpoint_engine.wargame.movement import leaves_table
from flashpoint_engine.wargame.rules import WargameRules
from flashpoint_widgets.ui import charts, parts
from flashpoint_widgets.ui.html import join, tag

from . import combat
from .combat import firing, troop

MORALES = range(2, 13)
_TURNS = 4


def morale_table(edition: Edition) -> Markup:
    tests = [morale_test(edition.rules.wargame, morale) for morale in MORALES]
    return charts.bars(
        f"The chance of passing on {tests[0].dice}",
        [charts.Bar(f"Morale {t.morale}", t.holds, percent(t.holds)) for t in tests],
        full=1,
    )


def nerve_example(edition: Edition) -> Markup:
    """Both units are given the same dice."""
    rules = edition.rules.wargame
    stories = (
        combat.story(roll_morale(unit_test(rules, troop(unit)), SeededDice(1), name))
        for unit, name in (("Grunt", "The Grunts test"), ("Legionaries", "The Legionaries test"))
    )
    return parts.example("The same roll for two squads", stories)


def every_throw(edition: Edition, morale: int) -> Markup:
    test = morale_test(edition.rules.wargame, morale)
    faces = range(1, test.sides + 1)
    if test.count == 1:
        good = [test.passes((face,)) for face in faces]
        throws = parts.dice(faces, "The filled faces pass.", sides=test.sides, good=good)
    else:

        def cell(*thrown: int) -> Markup:
            passes = test.passes(thrown)
            return combat.shaded(f"{sum(thrown)}{' ✓' if passes else ''}", passes)

        throws = parts.table(
            "Every way that the dice can fall. A tick passes",
            ["", *map(parts.die, faces)],
            [(parts.die(first), *(cell(first, second) for second in faces)) for first in faces],
            class_="fp-numbers fp-combat-grid fp-combat-faces",
        )
    return join(combat.verdict(f"Morale {morale} passes {percent(test.holds)} of tests."), throws)


def _after(rules: WargameRules, unit: Troop, wounds: int) -> Troop:
    return unit.after(allocate(rules, unit, wounds))


def losses_table(edition: Edition) -> Markup:
    rules, sizes = edition.rules.wargame, range(5, 11)

    def breaking_point(size: int) -> object:
        unit = troop("Legionaries", size)
        due = (n for n in range(size + 1) if must_test(rules, unit, _after(rules, unit, n)))
        return next(due, "never")

    return parts.table(
        "When a squad tests",
        ["Models at the start", *sizes],
        [("Tests on losing", *map(breaking_point, sizes))],
        class_="fp-numbers",
    )


def losses_example(edition: Edition) -> Markup:
    group, target = firing("Legionaries", 8), troop("Grunt", 8)
    played = roll_volley(edition.rules.wargame, [group], target, SeededDice(10))
    return parts.example(
        "Caught in the open",
        tag("p", f"{group.models} Legionaries fire on a platoon of {len(target.soldiers)} Grunts."),
        combat.story(played, "W15", "W27", "W28"),
        combat.ranks("Grunts", target, played.wounded),
    )


def losses(edition: Edition, models: int, wounds: int) -> Markup:
    rules, unit = edition.rules.wargame, troop("Legionaries", models)
    after = _after(rules, unit, wounds)
    if must_test(rules, unit, after):
        fails = percent(retreat_chance(rules, unit, after))
        result = f"The squad must test, and retreats {fails} of the time."
    else:
        result = "No test is needed." if after.soldiers else "Nobody is left to test."
    return join(
        combat.ranks("Legionaries", unit, allocate(rules, unit, wounds)),
        combat.verdict(result),
        combat.working(heavy_losses_steps(rules, unit)),
    )


def retreat(edition: Edition, unit: str, distance: int) -> Markup:
    """A unit falls back from `distance` inches inside its own edge."""
    run = combat.retreat_inches(edition.rules.wargame, unit)
    if leaves_table(run, distance):
        result = f"The {unit} fall back {inches(run)}, leave the table, and are lost."
    else:
        left = f"{inches(distance - run)} from" if run < distance else "at the very brink of"
        result = f"The {unit} fall back {inches(run)}, and stop {left} their edge."
    edge, scale, radius = 96, min(18, 88 / max(run, 1)), 9
    start = edge + distance * scale + radius
    end = start - run * scale
    rows = (38, 62, 86)
    plan = combat.plan(
        result,
        124,
        combat.shape("rect", "grass", x=edge, y=0, width=combat.PLAN_WIDTH - edge, height=124),
        combat.shape("rect", "wall", x=edge - 3, y=0, width=3, height=124),
        combat.label(edge - 10, 13, "off the table", "end"),
        combat.label(edge + 8, 13, "their own edge", "start"),
        combat.label(combat.PLAN_WIDTH - 8, 13, "enemy this way →", "end"),
        (combat.base(start, y, radius, "ghost") for y in rows),
        (combat.arrow(start - radius - 2, end + radius + 2, y) for y in rows if run * scale > 22),
        (combat.base(end, y, radius, "ours", unit[0]) for y in rows),
        combat.label((start + end) / 2, 110, inches(run)),
    )
    return join(plan, combat.verdict(result))


def retreat_example(edition: Edition) -> Markup:
    return parts.example("The Legionaries give ground", retreat(edition, "Legionaries", 10))


def regroup_example(edition: Edition) -> Markup:
    rules, log = edition.rules.wargame, Log(SeededDice(6))
    test = unit_test(rules, troop("Legionaries"))
    run = inches(combat.retreat_inches(rules, "Legionaries"))
    for turn in ("Next turn", "The turn after", "A turn later still"):
        played = roll_morale(test, log.dice, turn)
        log.include(played)
        if played.holds:
            log.say("W29", "The Legionaries regroup, and may move, shoot and charge this turn.")
            break
        log.say("W29", f"They fall back another {run}, and cannot shoot or charge.")
    return parts.example(
        "Will they stop?", combat.story(Played(rolls=tuple(log.rolls), steps=tuple(log.steps)))
    )


def regroup(edition: Edition, morale: int) -> Markup:
    fails = 1 - morale_test(edition.rules.wargame, morale).holds
    chances = {tests: 1 - fails**tests for tests in range(1, _TURNS + 1)}
    return charts.bars(
        "The chance of having regrouped, if there is room to run",
        [charts.Bar(f"After {counted(n, 'test')}", p, percent(p)) for n, p in chances.items()],
        full=1,
    )
