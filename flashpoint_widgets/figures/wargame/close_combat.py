"""Figures for charges and fights (W22 to W25)."""

from dataclasses import replace

from markupsafe import Markup

from flashpoint_engine.core.chance.dice import ScriptedDice, SeededDice
from flashpoint_engine.core.words import counted, inches, percent
from flashpoint_engine.edition import BOOK_EDITION, Edition
from flashpoint_engine.wargame.combat.fight_odds import fight_odds
from flashpoint_engine.wargame.combat.fights import (
    FightPlayed,
    Toll,
    loser,
    return_step,
    roll_fight,
    set_up,
    strike_wound_need,
    strikes_back,
)
from flashpoint_engine.wargame.combat.rolls import Log, Played
from flashpoint_engine.wargame.combat.troops import Troop, allocate, losses_step
from flashpoint_engine.wargame.forces.profiles import Stance
from flashpoint_engine.wargame.movement import charge_reach
from flashpoint_widgets.ui import parts
from flashpoint_widgets.ui.html import join, tag

from . import combat
from .combat import troop

# The original gives only the totals. These faces are ours, and add up to them.
ORIGINAL_DICE = (
    *(1, 5, 3, 6, 2, 4, 3, 5),
    *(2, 4, 1, 3, 4, 1, 2, 3),
    *(5, 4, 6, 2, 4, 5, 6, 4),
    *(6, 4),
)
_SEED = 6


def charge(
    edition: Edition,
    distance: int,
    order: combat.OrderChoice = "",
    stance: Stance = "standing",
    terrain: bool = False,
) -> Markup:
    mover = combat.mover("Saborai").model_copy(update={"order": order or None, "stance": stance})
    reach = charge_reach(edition.rules.wargame, mover, terrain=terrain)
    if reach.barred:
        result = "The Saborai cannot charge."
    elif distance <= reach.inches:
        result = f"The enemy is {inches(distance)} away, so the charge goes in."
    else:
        result = f"The enemy is {inches(distance - reach.inches)} too far away to charge."
    start, scale = 50, 260 / max(12, distance, reach.inches)
    end, enemy = start + reach.inches * scale, start + distance * scale
    plan = combat.plan(
        f"The charge reaches {inches(reach.inches)}. {result}",
        124,
        combat.shape("rect", "grass", x=8, y=24, width=start + 6, height=76) if terrain else None,
        combat.shape("rect", "far", x=start, y=28, width=end - start, height=68),
        combat.label(start, 15, f"The charge reaches {inches(reach.inches)}", "start"),
        combat.arrow(start, min(end, enemy), 62),
        (combat.base(start - back, y, 10, "ours", "S") for back, y in _WEDGE),
        (combat.base(enemy + back, y, 10, "theirs", "E") for back, y in _WEDGE),
        combat.label(enemy, 111, f"{inches(distance)} away"),
    )
    return join(plan, combat.verdict(result), combat.working(reach.steps))


_WEDGE = ((10, 62), (17, 40), (17, 84))


def charge_example(edition: Edition) -> Markup:
    return parts.example("The Saborai size up the Evtocarni", charge(edition, 7))


def strike_table(edition: Edition) -> Markup:
    """It has three rows under the strict table, and more if the size of the gap matters."""
    needs = {n: strike_wound_need(edition.rules.wargame, 5, 5 + n) for n in range(-1, 5)}
    names = {-1: "above Defence", 0: "equal to it", 1: "below it"}
    if len({needs[n].number for n in range(1, 5)}) > 1:
        names |= {1: "1 below", 2: "2 below", 3: "3 below", 4: "4 or more below"}
    return parts.table(
        "In close combat, the filled faces wound",
        ["Attack is", "The die shows", "Wounds"],
        [(name, combat.six_faces(needs[n]), combat.short(needs[n])) for n, name in names.items()],
        class_="fp-numbers fp-combat-faces",
    )


def strike_example(edition: Edition) -> Markup:
    rules, target, log = edition.rules.wargame, troop("Legionaries"), Log(SeededDice(_SEED))
    (strikes,) = set_up(rules, troop("Saborai"), target, "the Saborai")
    log.steps += strikes.hit.steps
    hits = log.roll(strikes.hit, strikes.count, "To hit", "hit")
    log.steps += strikes.wound.steps
    wounds = log.roll(strikes.wound, hits, "To wound", "wound")
    return parts.example(
        "The Saborai fall on the Legionaries",
        combat.story(Played(rolls=tuple(log.rolls), steps=tuple(log.steps))),
        combat.ranks("Legionaries", target, allocate(rules, target, wounds)),
    )


def strike(edition: Edition, striker: str, target: str, charge: bool) -> Markup:
    unit = replace(troop(striker), order="charge" if charge else None)
    groups = set_up(edition.rules.wargame, unit, troop(target), f"the {striker}")
    mean = sum(group.count * group.mean for group in groups)
    return join(
        combat.verdict(f"{counted(mean, 'wound')} on average."),
        combat.working(step for group in groups for step in group.hit.steps + group.wound.steps),
    )


def strike_back(edition: Edition, wounds: int) -> Markup:
    rules, unit = edition.rules.wargame, troop("Evtocarni")
    wounded = allocate(rules, unit, wounds)
    after = unit.after(wounded)
    groups = set_up(rules, strikes_back(rules, unit, after), troop("Saborai"))
    dead = len(unit.soldiers) - len(after.soldiers)
    losses = [losses_step(wounds, dead, "the Evtocarni")] if wounds else []
    return join(
        combat.ranks("Evtocarni", unit, wounded),
        combat.working([*losses, return_step(rules)]),
        combat.verdict(f"They answer with {counted(sum(g.count for g in groups), 'Strike')}."),
    )


def strike_back_example(edition: Edition) -> Markup:
    return parts.example("A charge blunts the Evtocarni", strike_back(edition, 3))


def who_loses(edition: Edition, saborai: int, legionaries: int) -> Markup:
    """The verdict on a fight in which each unit suffered so many wounds."""
    rules, tolls, rows = edition.rules.wargame, [], []
    for name, wounds in (("Saborai", saborai), ("Legionaries", legionaries)):
        unit = troop(name)
        wounded, size = allocate(rules, unit, wounds), len(unit.soldiers)
        tolls.append(Toll(wounds, size - len(unit.after(wounded).soldiers), size))
        rows.append(combat.ranks(name, unit, wounded))
    if beaten := loser(*tolls):
        why = "they suffered more wounds"
        if saborai == legionaries:
            why = "wounds are level, but they lost the larger share of their models"
        name = "Saborai" if beaten == "attacker" else "Legionaries"
        result = f"The {name} lose, and test Morale: {why}."
    elif any(toll.casualties == toll.models for toll in tolls):
        result = "Nobody tests Morale when a unit is wiped out."
    else:
        result = "The fight is drawn, so the units stay engaged."
    return join(rows, combat.verdict(result))


def original_fight(dice: ScriptedDice) -> FightPlayed:
    rules, names = BOOK_EDITION.rules.wargame, ("the Saborai", "the Evtocarni")
    return roll_fight(rules, troop("Saborai", 4), troop("Evtocarni", 4), dice, names)


def original_example(edition: Edition) -> Markup:
    """The author's own example. It is history, so house rules never touch it."""
    rules = BOOK_EDITION.rules.wargame
    saborai, evtocarni = troop("Saborai", 4), troop("Evtocarni", 4)
    played, odds = (
        original_fight(ScriptedDice(ORIGINAL_DICE)),
        fight_odds(rules, saborai, evtocarni),
    )
    fall_back = inches(combat.retreat_inches(rules, "Saborai"))
    return parts.example(
        "Four Saborai charge four Evtocarni",
        edition.rules.wargame != rules
        and combat.hint("This example keeps to the book's own rules, whatever yours are."),
        combat.story(played, "W15", "W25", "W28"),
        _aftermath(played, ("Saborai", saborai), ("Evtocarni", evtocarni)),
        played.attacker.retreats and combat.verdict(f"The Saborai fall back {fall_back}."),
        combat.hint(
            f"They were unlucky. This charge ends with the Saborai in retreat "
            f"{percent(odds.attacker.retreats)} of the time, and with the Evtocarni in retreat "
            f"{percent(odds.defender.retreats)} of the time."
        ),
    )


def _aftermath(
    played: FightPlayed, attacker: tuple[str, Troop], defender: tuple[str, Troop]
) -> Markup:
    return tag(
        "div",
        combat.ranks(*attacker, played.attacker.wounded),
        combat.ranks(*defender, played.defender.wounded),
        class_="fp-pair",
    )


def rematch(edition: Edition, charger: str, throws: int) -> Markup:
    other = "Evtocarni" if charger == "Saborai" else "Saborai"
    first, second, names = troop(charger), troop(other), (f"the {charger}", f"the {other}")
    played = roll_fight(edition.rules.wargame, first, second, SeededDice(_SEED + throws), names)
    return join(
        _aftermath(played, (charger, first), (other, second)),
        combat.verdict(played.steps[-1].text),
        parts.folded("Blow by blow", combat.story(played)) if throws else None,
    )
