"""What the combat chapters' figures share: their cast, rolled dice, and plans of the table.

The prose names sample units, so the cast is always the sample roster. The rules are the reader's.
"""

from collections.abc import Iterable, Sequence
from typing import Literal, get_args

from markupsafe import Markup

from flashpoint_engine.core.steps import Step
from flashpoint_engine.core.words import counted
from flashpoint_engine.wargame.combat.rolls import Need, Played, Roll
from flashpoint_engine.wargame.combat.troops import FiringGroup, Soldier, Troop
from flashpoint_engine.wargame.forces.profiles import ORDER_NAMES, Order, Stance
from flashpoint_engine.wargame.forces.roster import SAMPLE_ROSTER
from flashpoint_engine.wargame.movement import Mover, retreat_reach
from flashpoint_engine.wargame.rules import D6, WargameRules
from flashpoint_widgets.ui import parts
from flashpoint_widgets.ui.html import rule_link, tag

FACES = range(1, D6 + 1)
PLAN_WIDTH = 340

# Options for a chapter's drop-down lists, in which a value of None would show as a blank.
OrderChoice = Order | Literal[""]
ORDERS = (("No order", ""), *((name, order) for order, name in ORDER_NAMES.items()))
STANCES = tuple((stance.capitalize(), stance) for stance in get_args(Stance))


def troop(name: str, models: int | None = None) -> Troop:
    """A sample unit, unhurt and in the open."""
    soldiers = (
        Soldier(
            hit_points=profile.hit_points,
            defence=profile.defence,
            morale=profile.morale,
            strikes=SAMPLE_ROSTER.strikes(profile),
            combat_skill=profile.combat_skill,
            attack=SAMPLE_ROSTER.attack(profile),
            profile=profile.name,
            solo=profile.kind == "solo",
        )
        for profile in SAMPLE_ROSTER.line_up(SAMPLE_ROSTER.unit(name), models)
    )
    return Troop(soldiers=tuple(soldiers))


def firing(name: str, distance: float, weapon: str | None = None) -> FiringGroup:
    """A sample unit at its smallest size, firing its first weapon unless another is named."""
    unit = SAMPLE_ROSTER.unit(name)
    return FiringGroup(
        weapon=SAMPLE_ROSTER.weapon(weapon or unit.weapons[0]).ranged(),
        models=unit.size(),
        accuracy=unit.accuracy,
        distance=distance,
        vehicle=unit.kind == "vehicle",
    )


def mover(name: str) -> Mover:
    unit = SAMPLE_ROSTER.unit(name)
    return Mover(speed=unit.speed, vehicle=unit.kind == "vehicle")


def retreat_inches(rules: WargameRules, name: str) -> float:
    """How far a sample unit falls back, standing and over open ground."""
    return retreat_reach(rules, mover(name)).inches


def verdict(*words: object) -> Markup:
    """The one sentence to take away from a figure."""
    return tag("p", words, class_="fp-combat-verdict")


def hint(*words: object) -> Markup:
    return tag("p", words, class_="fp-hint")


def working(steps: Iterable[Step]) -> Markup:
    """The steps behind a verdict, for a reader who asks."""
    return parts.folded("Why", parts.steps(steps))


def six_faces(need: Need) -> Markup:
    """Every face of the die, with those that succeed filled in."""
    return tag(
        "span",
        (parts.die(f, sides=need.sides, good=need.passes(f)) for f in need.faces),
        class_="fp-dice-row",
    )


def short(need: Need) -> str:
    """A roll to wound, as small as a table's cell: "4+", "6", "always" or "never"."""
    if need.certain:
        return need.words
    return str(need.number) if need.ways == 1 else f"{need.number}+"


def shaded(text: str, share: float) -> Markup:
    """A table cell that is darker for a larger share."""
    return tag("span", text, class_="fp-combat-cell", style=f"--fp-share:{share:.0%}")


def story(played: Played, *only: str) -> Markup:
    """The steps of some play, with each roll drawn as dice.

    Given `only` some rule numbers, it keeps the rolls and leaves out other rules' working.
    """
    rolls = {roll.step: roll for roll in played.rolls}
    rows = (
        tag(
            "li",
            rule_link(step.rule),
            _thrown(rolls[step]) if step in rolls else tag("span", step.text),
        )
        for step in played.steps
        if not only or step in rolls or step.rule in only
    )
    return tag("ol", rows, class_="fp-steps")


def _thrown(roll: Roll) -> Markup:
    if not roll.faces:
        return tag("span", roll.step.text)
    note = tag("strong", f"{roll.result}.")
    return tag(
        "div",
        tag("span", f"{roll.purpose} ({roll.needs}):"),
        parts.dice(roll.faces, note, sides=roll.sides, good=roll.passed),
        class_="fp-combat-throw",
    )


def ranks(name: str, unit: Troop, wounded: Sequence[int]) -> Markup:
    """A unit's models with their Hit Points, once each listed model has taken a wound."""
    models = []
    for place, soldier in enumerate(unit.soldiers):
        left = max(0, soldier.left - wounded.count(place))
        pips = (
            tag("i", class_="fp-combat-left" if n < left else None)
            for n in range(soldier.hit_points)
        )
        models.append(
            tag(
                "span",
                tag("b", soldier.profile[:1] if left else "×"),
                tag("span", pips),
                class_="fp-combat-model" + ("" if left else " fp-fallen"),
                role="img",
                aria_label=f"{soldier.profile}, {counted(left, 'Hit Point')} left",
            )
        )
    standing = len(unit.after(wounded).soldiers)
    note = tag("span", f"{name}: {standing} of {len(unit.soldiers)} left")
    return tag("div", models, note, class_="fp-combat-ranks")


def plan(description: str, height: float, *shapes: object) -> Markup:
    """A small view of the table from above."""
    return tag(
        "svg",
        shapes,
        viewBox=f"0 0 {PLAN_WIDTH} {height:g}",
        class_="fp-combat-plan",
        role="img",
        aria_label=description,
    )


def shape(name: str, kind: str, **places: float) -> Markup:
    rounded = {key: f"{value:.1f}" for key, value in places.items()}
    return tag(name, class_=f"fp-plan-{kind}", **rounded)


def label(x: float, y: float, text: object, anchor: str = "middle", kind: str = "label") -> Markup:
    return tag(
        "text", text, x=f"{x:.1f}", y=f"{y:.1f}", text_anchor=anchor, class_=f"fp-plan-{kind}"
    )


def base(x: float, y: float, radius: float, kind: str, letter: object = "") -> Markup:
    """A model. `kind` is ours, theirs or ghost."""
    mark = label(x, y, letter, kind="letter") if letter else None
    return tag("g", shape("circle", kind, cx=x, cy=y, r=radius), mark)


def arrow(start: float, end: float, y: float) -> Markup | None:
    """A level arrow, or nothing if it is too short to draw."""
    if abs(end - start) < 6:
        return None
    back = -6 if end > start else 6
    path = f"M{start:.1f} {y:g}H{end:.1f}m{back} -5l{-back} 5l{back} 5"
    return tag("path", d=path, class_="fp-plan-arrow")
