"""Figures for hitting, long range, wounding and casualties (W12 to W15)."""

from dataclasses import replace
from itertools import groupby

from markupsafe import Markup

from flashpoint_engine.core.chance.dice import SeededDice
from flashpoint_engine.core.words import counted, figure, inches, percent
from flashpoint_engine.edition import Edition
from flashpoint_engine.wargame.combat.firing import aim, cover_bonus, is_long_range, wound_need
from flashpoint_engine.wargame.combat.rolls import Log, Played
from flashpoint_engine.wargame.combat.troops import (
    FiringGroup,
    Troop,
    allocate,
    allocation_step,
    defence_of,
    losses_step,
)
from flashpoint_engine.wargame.combat.volleys import roll_volley, set_up, volley_odds
from flashpoint_engine.wargame.forces.profiles import Cover
from flashpoint_engine.wargame.forces.roster import SAMPLE_ROSTER
from flashpoint_engine.wargame.rules import WargameRules
from flashpoint_widgets.ui import parts
from flashpoint_widgets.ui.art.looks import look_of
from flashpoint_widgets.ui.art.pictures import firefight
from flashpoint_widgets.ui.html import join, tag

from . import combat
from .combat import firing, troop

_CLOSE, _FAR = 10, 15
_SEED = 22
"""The chapter follows one volley, so its examples share their dice."""
_FRONT_PAGE_SEED = 29
_RULER = 40


def _rolled_to_hit(rules: WargameRules, group: FiringGroup, seed: int, *only: str) -> Markup:
    log = Log(SeededDice(seed))
    aim(rules, group).roll(log)
    return combat.story(Played(rolls=tuple(log.rolls), steps=tuple(log.steps)), *only)


def first_volley(edition: Edition, accuracy: int, volleys: int) -> Markup:
    """For the front page, whose reader knows no rule yet. Nobody fires before the first press."""
    rules, target = edition.rules.wargame, troop("Legionaries")
    group = replace(firing("Ashwalkers", _CLOSE), accuracy=accuracy)
    size = len(target.soldiers)
    mean = figure(float(volley_odds(rules, [group], target).casualties.mean()))
    fallen, dice = 0, None
    words = f"Your squad has {size} enemies in its sights. Expect {mean} to fall."
    if volleys:
        played = roll_volley(rules, [group], target, SeededDice(_FRONT_PAGE_SEED + volleys))
        fallen = size - len(target.after(played.wounded).soldiers)
        words = f"{fallen} of {size} down, where {mean} is the average."
        dice = combat.story(played, "W15")
    ours, theirs = (
        look_of(unit, SAMPLE_ROSTER.ranged(unit))
        for unit in map(SAMPLE_ROSTER.unit, ("Ashwalkers", "Legionaries"))
    )
    picture = firefight(ours, group.models, theirs, [n >= fallen for n in range(size)], words)
    return tag(
        "div",
        picture,
        combat.verdict(words),
        dice,
        class_="fp-first-volley fp-stack fp-game-wargame",
    )


def hit_table(edition: Edition) -> Markup:
    group = firing("Ashwalkers", 0)
    needs = [
        aim(edition.rules.wargame, replace(group, accuracy=n)).hit
        for n in range(edition.rules.wargame.hit_die + 1)
    ]
    return parts.table(
        "The filled faces hit",
        ["Accuracy", "The die shows", "Chance"],
        [(n, combat.six_faces(need), percent(need.chance)) for n, need in enumerate(needs)],
        class_="fp-numbers fp-combat-faces",
    )


def hit_example(edition: Edition) -> Markup:
    group = firing("Ashwalkers", _CLOSE)
    return parts.example(
        "The Ashwalkers open fire",
        tag("p", f"{group.models} Ashwalkers spot a squad of Legionaries {inches(_CLOSE)} away."),
        _rolled_to_hit(edition.rules.wargame, group, _SEED),
    )


def roll_to_hit(edition: Edition, accuracy: int, throws: int) -> Markup:
    """The dice stay as they fell while Accuracy changes, so that the reader sees them turn."""
    group = replace(firing("Ashwalkers", _CLOSE), accuracy=accuracy)
    return _rolled_to_hit(edition.rules.wargame, group, _SEED + 1 + throws, "W13")


def long_range_example(edition: Edition) -> Markup:
    return parts.example(
        "Too eager",
        tag("p", f"Suppose that the Ashwalkers had fired earlier, from {inches(_FAR)}."),
        _rolled_to_hit(edition.rules.wargame, firing("Ashwalkers", _FAR), _SEED, "W13"),
    )


def range_bands(edition: Edition, unit: str, distance: int) -> Markup:
    group = firing(unit, distance)
    shot, weapon = aim(edition.rules.wargame, group), group.weapon
    band = "Long range" if is_long_range(weapon, distance) else "Effective range"
    hits = counted(float(shot.mean_hits), "hit")
    result = "Out of range." if shot.barred else f"{band}: {hits} on average."

    def x(reach: float) -> float:
        return 26 + reach * 7.2

    near, far = x(weapon.effective_range), x(weapon.max_range)
    ruler = combat.plan(
        f"The {weapon.name} is effective to {inches(weapon.effective_range)} and reaches "
        f"{inches(weapon.max_range)}. The target is at {inches(distance)}.",
        88,
        combat.shape("rect", "near", x=x(0), y=26, width=near - x(0), height=36),
        combat.shape("rect", "far", x=near, y=26, width=far - near, height=36),
        combat.label((x(0) + near) / 2, 15, "effective"),
        combat.label((near + far) / 2, 15, "long"),
        combat.label((far + x(_RULER) + 20) / 2, 15, "too far"),
        combat.label(near, 75, inches(weapon.effective_range)),
        combat.label(far, 75, inches(weapon.max_range)),
        combat.arrow(x(0), x(distance), 44),
        combat.base(x(0) - 9, 44, 9, "ours", unit[0]),
        combat.base(x(distance) + 9, 44, 9, "theirs"),
    )
    return join(ruler, combat.verdict(result), combat.working(shot.steps))


def wound_table(edition: Edition) -> Markup:
    """Neighbouring differences that need the same roll share a row."""
    span = range(-2, 7)
    needs = {n: wound_need(edition.rules.wargame, 0, n) for n in span}
    rows = []
    for _, run in groupby(span, key=lambda n: needs[n].number):
        differences = list(run)
        low, high = differences[0], differences[-1]
        if len(differences) == len(span):
            name = "any"
        elif low == span[0]:
            name = f"below {figure(high + 1)}"
        elif high == span[-1]:
            name = f"{low} or more"
        else:
            name = str(low) if low == high else f"{low} to {high}"
        rows.append((name, combat.six_faces(needs[low]), combat.short(needs[low])))
    return parts.table(
        "The wound table: the filled faces wound",
        ["Difference", "The die shows", "Wounds"],
        rows,
        class_="fp-numbers fp-combat-faces",
    )


def wound_grid(edition: Edition) -> Markup:
    rules, damages = edition.rules.wargame, range(3, 8)

    def cell(damage: int, defence: int) -> Markup:
        need = wound_need(rules, damage, defence)
        return combat.shaded(combat.short(need), float(need.chance))

    return parts.table(
        "To wound: Damage across the top, and Defence plus cover down the side",
        ["", *damages],
        [(defence, *(cell(damage, defence) for damage in damages)) for defence in range(3, 10)],
        class_="fp-numbers fp-combat-grid",
    )


def wound_example(edition: Edition) -> Markup:
    rules, target = edition.rules.wargame, replace(troop("Legionaries"), cover="light")
    (shots,) = set_up(rules, [firing("Ashwalkers", _CLOSE)], target)
    dice = SeededDice(_SEED)
    hits, log = shots.aim.roll(Log(dice)), Log(dice)
    log.roll(shots.wound, hits.total, "To wound", "wound")
    return parts.example(
        "Through the hedge",
        tag(
            "p",
            f"Back at {inches(_CLOSE)}, the Ashwalkers scored {counted(hits.total, 'hit')}. "
            "The Legionaries are behind a hedge, which is light cover.",
        ),
        combat.story(Played(rolls=tuple(log.rolls), steps=(*shots.wound.steps, *log.steps))),
    )


def to_wound(edition: Edition, damage: int, defence: int, cover: Cover) -> Markup:
    rules = edition.rules.wargame
    bonus, steps = cover_bonus(rules, cover)
    need = wound_need(rules, damage, defence, bonus, earlier=steps)
    return join(
        tag("div", combat.six_faces(need), class_="fp-dice"),
        combat.verdict(f"{percent(need.chance)} of hits wound."),
        parts.steps(need.steps),
    )


def casualty_example(edition: Edition) -> Markup:
    rules, target, wounds = edition.rules.wargame, troop("Saborai"), 3
    wounded = allocate(rules, target, wounds)
    dead = len(target.soldiers) - len(target.after(wounded).soldiers)
    return parts.example(
        f"{wounds} wounds on the Saborai",
        parts.steps([allocation_step(rules, target), losses_step(wounds, dead, "the Saborai")]),
        combat.ranks("Saborai", target, wounded),
        combat.hint("The squares under a model are its Hit Points. An empty one has been lost."),
    )


def casualties(edition: Edition, wounds: int, jarle: bool) -> Markup:
    """The same wounds under each reading of W15."""
    soldiers = troop("Saborai").soldiers + (troop("Jarle").soldiers if jarle else ())
    target, rules = Troop(soldiers=soldiers), edition.rules.wargame
    ways = []
    for way, name in (("finish_wounded", "One model at a time"), ("spread", "Spread out")):
        wounded = allocate(rules.model_copy(update={"allocation": way}), target, wounds)
        used = join(" ", parts.badge("in use", "original")) if way == rules.allocation else None
        title = tag("p", name, used, class_="fp-box-title")
        ways.append(tag("div", title, combat.ranks("Models", target, wounded), class_="fp-stack"))
    return join(ways, parts.steps(defence_of(rules, target)[1]) if jarle else None)


def volley_example(edition: Edition) -> Markup:
    target = replace(troop("Legionaries"), cover="light")
    played = roll_volley(
        edition.rules.wargame, [firing("Ashwalkers", _CLOSE)], target, SeededDice(_SEED)
    )
    return parts.example(
        "The Ashwalkers' volley, from start to finish",
        combat.story(played, "W15"),
        combat.ranks("Legionaries", target, played.wounded),
    )
