"""What the wargame's numbers say. Each conclusion is computed, so it holds under house rules."""

from dataclasses import replace
from fractions import Fraction
from itertools import combinations_with_replacement
from typing import NamedTuple

from markupsafe import Markup

from flashpoint_engine.core.words import counted, inches, listed, percent, rounded
from flashpoint_engine.edition import Edition
from flashpoint_engine.wargame.combat import fights
from flashpoint_engine.wargame.combat.morale import morale_test
from flashpoint_engine.wargame.combat.volleys import set_up_suppression, volley_odds
from flashpoint_engine.wargame.forces.profiles import ORDER_NAMES, Order, Stance
from flashpoint_engine.wargame.forces.roster import SAMPLE_ROSTER
from flashpoint_engine.wargame.movement import move_reach
from flashpoint_engine.wargame.rules import WargameRules
from flashpoint_widgets.ui import charts, parts
from flashpoint_widgets.ui.html import join, tag

from . import combat
from .combat import firing, troop
from .morale import MORALES

_SHOTS = range(1, 13)
_FEW, _MANY = 3, 11
"""Both odd, so that comparing them shows the effect of size alone."""


def _suppression(rules: WargameRules, accuracy: int) -> dict[int, Fraction]:
    rifle, target = replace(firing("Grunt", 0), accuracy=accuracy), troop("Grunt")
    return {n: set_up_suppression(rules, [replace(rifle, models=n)], target).chance for n in _SHOTS}


def _size_verdict(chances: dict[int, Fraction], accuracy: int) -> str:
    few, many = chances[_FEW], chances[_MANY]
    often = "less often than" if many < few else "more often than" if many > few else "as often as"
    return f"At Accuracy {accuracy}, {_MANY} shots suppress {often} {_FEW}"


def _suppression_chart(caption: str, chances: dict[int, Fraction], full: float | None) -> Markup:
    rows = [
        charts.Bar(str(n), chance, percent(chance), "accent" if n % 2 else "neutral")
        for n, chance in chances.items()
    ]
    return charts.columns(caption, "Shots in the volley", "Chance to suppress", rows, full=full)


def volley_size(edition: Edition) -> Markup:
    accuracy = SAMPLE_ROSTER.unit("Grunt").accuracy
    chances = _suppression(edition.rules.wargame, accuracy)
    caption = (
        f"{_FEW} Grunts succeed {percent(chances[_FEW])} of the time, "
        f"and {_MANY} Grunts {percent(chances[_MANY])}."
    )
    return parts.finding(
        _size_verdict(chances, accuracy), _suppression_chart(caption, chances, None)
    )


def odd_and_even(edition: Edition) -> Markup:
    rules, rifle, target = edition.rules.wargame, firing("Grunt", 0), troop("Grunt")
    chances = _suppression(rules, rifle.accuracy)
    evens = [n for n in _SHOTS if n % 2 == 0 and n + 1 in chances]
    dips = [n for n in evens if chances[n] < min(chances[n - 1], chances[n + 1])]
    if dips == evens:
        title = "An even number of shots is worse than the odd number on either side"
    elif dips:
        title = f"Only some even volleys are worse than both neighbours: {listed(map(str, dips))}"
    else:
        title = "No even number of shots is worse than both its neighbours"
    sizes = range(3, 8)
    needed = (set_up_suppression(rules, [replace(rifle, models=n)], target) for n in sizes)
    return parts.finding(
        title,
        parts.table(
            f"Grunts firing to suppress, checked from {_SHOTS[0]} to {evens[-1] + 1} shots",
            ["Shots", *sizes],
            [
                ("Hits needed", *(fire.hits_needed for fire in needed)),
                ("Chance", *(percent(chances[n]) for n in sizes)),
            ],
            class_="fp-numbers",
        ),
    )


def suppression_by_accuracy(edition: Edition, accuracy: int) -> Markup:
    chances = _suppression(edition.rules.wargame, accuracy)
    return _suppression_chart(f"{_size_verdict(chances, accuracy)}.", chances, 1)


class _Prospects(NamedTuple):
    """Average wounds for Legionaries against Ashwalkers, and how far they can move."""

    shoots: Fraction
    is_shot: Fraction
    strikes: Fraction
    is_struck: Fraction
    move: float


def _prospects(rules: WargameRules, stance: Stance, order: Order | None) -> _Prospects:
    us, them = replace(troop("Legionaries"), stance=stance, order=order), troop("Ashwalkers")
    fire = replace(firing("Legionaries", 10), stance=stance, order=order)
    mover = combat.mover("Legionaries").model_copy(update={"stance": stance, "order": order})
    return _Prospects(
        volley_odds(rules, [fire], them).mean_wounds,
        volley_odds(rules, [firing("Ashwalkers", 10)], us).mean_wounds,
        sum((s.count * s.mean for s in fights.set_up(rules, us, them)), Fraction(0)),
        sum((s.count * s.mean for s in fights.set_up(rules, them, us)), Fraction(0)),
        move_reach(rules, mover).inches,
    )


def _compared(name: str, plain: _Prospects, chosen: _Prospects) -> Markup:
    rows = ("Deal by shooting", "Suffer from shooting", "Deal in a fight", "Suffer in a fight")
    return parts.table(
        "Average wounds for Legionaries facing Ashwalkers",
        ["", "Standing, no order", name],
        [
            *((row, rounded(plain[n]), rounded(chosen[n])) for n, row in enumerate(rows)),
            ("Can move", inches(plain.move), inches(chosen.move)),
        ],
        class_="fp-numbers",
    )


def digging_in(edition: Edition) -> Markup:
    rules = edition.rules.wargame
    plain, dug = _prospects(rules, "standing", None), _prospects(rules, "prone", "mow_em_down")
    gains = (
        dug.shoots - plain.shoots,
        plain.is_shot - dug.is_shot,
        dug.strikes - plain.strikes,
        plain.is_struck - dug.is_struck,
    )
    if min(gains) < 0:
        title, moral = "has a price even for a unit that stays put", "Digging in is a real choice."
    elif max(gains) > 0:
        title = "costs nothing for a unit that stays put"
        moral = "Only a reason to move, such as an objective, will get these troops up again."
    else:
        title, moral = "changes nothing for a unit that stays put", "There is no reason to dig in."
    name = f"Prone, {ORDER_NAMES['mow_em_down']}"
    return parts.finding(
        f"Lying prone under {ORDER_NAMES['mow_em_down']} {title}",
        _compared(name, plain, dug),
        tag("p", moral),
    )


def posture(edition: Edition, stance: Stance, order: combat.OrderChoice) -> Markup:
    rules = edition.rules.wargame
    plain, chosen = _prospects(rules, "standing", None), _prospects(rules, stance, order or None)
    return _compared("Your choice", plain, chosen)


def _can_hurt(rules: WargameRules, striker: str, target: str, order: Order | None = None) -> bool:
    groups = fights.set_up(rules, replace(troop(striker), order=order), troop(target))
    return any(group.count and group.mean for group in groups)


def stalemates(edition: Edition) -> Markup:
    rules = edition.rules.wargame
    names = [unit.name for unit in SAMPLE_ROSTER.fielded() if unit.kind != "vehicle"]
    pairs = list(combinations_with_replacement(names, 2))
    hurts = {(a, b): _can_hurt(rules, a, b) + _can_hurt(rules, b, a) for a, b in pairs}
    stuck = [pair for pair in pairs if not hurts[pair]]
    kinds = ((2, "Both can wound"), (1, "Only one can"), (0, "Neither can"))
    counts = {name: list(hurts.values()).count(sides) for sides, name in kinds}
    chart = charts.bars(
        f"All {len(pairs)} pairings of the sample infantry, mirror matches included",
        [charts.Bar(name, count, str(count)) for name, count in counts.items()],
        full=len(pairs),
    )
    if not stuck:
        return parts.finding("In every sample pairing, somebody can be hurt", chart)
    freed = sum(
        _can_hurt(rules, a, b, "charge") or _can_hurt(rules, b, a, "charge") for a, b in stuck
    )
    named = [f"{a} against {b}" for a, b in stuck[:4]]
    named += [f"{len(stuck) - len(named)} more"] if len(stuck) > len(named) else []
    return parts.finding(
        f"In {counted(len(stuck), 'pairing')}, neither unit can hurt the other",
        chart,
        tag(
            "p",
            f"The deadlocks: {listed(named)}. The order {ORDER_NAMES['charge']} would break "
            f"{counted(freed, 'deadlock')}, leaving {len(stuck) - freed or 'none'}.",
        ),
    )


def deadlock(edition: Edition, first: str, second: str, shooting_table: bool) -> Markup:
    table = "shooting_table" if shooting_table else "strict"
    rules = edition.with_changes({"wargame.melee_wounds": table}).rules.wargame
    sides = ((first, second), (second, first))
    able = [a for a, b in sides if _can_hurt(rules, a, b)]
    results = ("Neither can wound.", f"Only the {''.join(able)} can wound.", "Both can wound.")
    steps = (
        replace(step, text=f"{a}: {step.text}")
        for a, b in dict.fromkeys(sides)
        for group in fights.set_up(rules, troop(a), troop(b))
        for step in group.wound.steps
    )
    return join(combat.verdict(results[len(able)]), parts.steps(steps))


def morale_dice(edition: Edition) -> Markup:
    both = [edition.with_changes({"wargame.morale_dice": d}).rules.wargame for d in ("2d6", "d12")]
    holds = {m: [morale_test(rules, m).holds for rules in both] for m in MORALES}
    same = [str(morale) for morale, (two, one) in holds.items() if two == one]
    rows = [
        (
            morale,
            combat.shaded(percent(two), float(two)),
            combat.shaded(percent(one), float(one)),
            "2D6" if two > one else "D12" if one > two else tag("strong", "the same"),
        )
        for morale, (two, one) in holds.items()
    ]
    return parts.finding(
        f"2D6 and a D12 agree only at Morale {listed(same)}",
        parts.table(
            "The chance of passing a test",
            ["Morale", "On 2D6", "On a D12", "Kinder"],
            rows,
            class_="fp-numbers fp-combat-grid",
        ),
    )


def steadiness(edition: Edition, unit: str) -> Markup:
    """How often one volley puts a squad to flight, on each kind of Morale dice."""
    rows = []
    for dice in ("2d6", "d12"):
        rules = edition.with_changes({"wargame.morale_dice": dice}).rules.wargame
        chance = volley_odds(rules, [firing("Legionaries", 10)], troop(unit)).retreat
        rows.append(charts.Bar(f"On {morale_test(rules, 0).dice}", chance, percent(chance)))
    morale = SAMPLE_ROSTER.unit(unit).morale
    caption = f"The chance that a Legionary volley makes them retreat (Morale {morale})"
    return charts.bars(caption, rows, full=max(0.4, *(float(row.size) for row in rows)))
