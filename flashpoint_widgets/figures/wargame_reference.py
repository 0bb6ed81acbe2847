"""The whole wargame on one sheet, under the reader's rules."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import get_args

from markupsafe import Markup

from flashpoint_engine.core.words import counted, figure, percent, signed
from flashpoint_engine.wargame import Stance, WargameRules
from flashpoint_engine.wargame.fights import return_step, strike_wound_need
from flashpoint_engine.wargame.firing import wound_need
from flashpoint_engine.wargame.morale import morale_test
from flashpoint_engine.wargame.profiles import ORDER_NAMES
from flashpoint_engine.wargame.rolls import Need
from flashpoint_engine.wargame.rules import D6
from flashpoint_engine.wargame.turn import ROUNDS, order_of_play
from flashpoint_engine.wargame.vehicles import damage_effect

from ..shared.edition import Edition
from ..shared.html import rule_link, tag
from ..shared.parts import table
from .turn import effects

_ALLOCATION = {
    "finish_wounded": "Finish one model before the next.",
    "spread": "Each goes to the model with most Hit Points left.",
}
_STACKING = {
    "stance_adds": "Take the better of terrain and suppression, then add stance.",
    "all_add": "Terrain, suppression and stance all add up.",
    "best_only": "Only the best of terrain, suppression and stance counts.",
}


def sheet(edition: Edition) -> Markup:
    rules = edition.rules.wargame
    sections = {
        "The turn": _turn,
        "Winning": _winning,
        "Units": _units,
        "Shooting": _shooting,
        "Sight and cover": _sight,
        "Close combat": _close_combat,
        "Morale": _morale,
        "Vehicles": _vehicles,
    }
    return tag(
        "div",
        (tag("section", tag("h2", title), lines(rules)) for title, lines in sections.items()),
        class_="fp-war-sheet fp-wide",
    )


def _line(rule: str, name: str, text: str) -> Markup:
    return tag("p", rule_link(rule), " ", tag("b", name), " ", text)


def _pairs(pairs: Iterable[tuple[str, str]]) -> Markup:
    return tag("dl", ((tag("dt", name), tag("dd", text)) for name, text in pairs))


def _strip(caption: str, top: str, bottom: str, cells: Sequence[tuple[object, str]]) -> Markup:
    heads, values = zip(*cells, strict=True)
    return table(caption, [top, *heads], [[bottom, *values]], class_="fp-numbers")


def _high(need: Need) -> str:
    return need.words if need.ways in (0, D6) else f"{need.number}{'+' * (need.number < D6)}"


def _share(share: float) -> str:
    return "half" if share == 0.5 else f"{percent(share)} of"


def _turn(rules: WargameRules) -> Iterable[Markup]:
    rounds = ", ".join(name.capitalize() for name in ROUNDS)
    yield _line("W1", f"{counted(rules.turns, 'turn')}:", f"{rounds}. You may always pass.")
    play = order_of_play(rules, ["the winner", "the next player"]).steps[0].text
    yield _line("W2", "Initiative.", f"Highest D6; roll ties again. {play[0].upper()}{play[1:]}")
    yield _line("W3", "Orders.", "At most one, for the whole force.")
    yield _pairs((name, effects(rules.order(order))) for order, name in ORDER_NAMES.items())
    yield _line(
        "W4",
        "Reserves",
        f"arrive on {rules.reserves_arrive_on}+, within {figure(rules.reserves_depth)}″ of your "
        "edge, and count as moved.",
    )
    yield _line("W5", "Stance.", "Infantry may change in Deployment.")
    yield _pairs((name.capitalize(), effects(rules.stance(name))) for name in get_args(Stance))
    yield _line(
        "W6",
        "Move",
        f"up to Speed, or {_share(rules.terrain_speed)} that if any of it is in terrain. End as "
        f"one chain, with gaps of {figure(rules.coherency)}″ at most. Measure edge to edge.",
    )
    yield _line("W7", "Attack", "in any order. A unit may shoot once, then charge once.")


def _units(rules: WargameRules) -> Iterable[Markup]:
    yield _line(
        "W10",
        "Weapons.",
        "Heavy cannot fire after moving; Mobile and Pistol can. A close combat weapon adds its "
        "bonus to Attack or Strikes.",
    )
    yield _line(
        "W11",
        "Solos",
        f"join within {figure(rules.solo_reach)}″. Use the Solo's Morale that turn, and the most "
        "common after.",
    )


def _shooting(rules: WargameRules) -> Iterable[Markup]:
    ends = f"{rules.always_hits_from} or more always hits; {rules.never_hits_up_to} or less never."
    yield _line("W12", "Hit:", f"a D6 a shot, Accuracy or lower. Accuracy {ends}")
    rounding = f"round down; at least {rules.long_range_least_shots}"
    fewer = f", and {_share(rules.long_range_shots)} the shots ({rounding})"
    penalty = f"{signed(rules.long_range_accuracy)} Accuracy{fewer * (rules.long_range == 'both')}"
    yield _line("W13", "Long range", f"(past effective, up to maximum): {penalty}.")
    yield _line("W14", "Wound:", "a D6 a hit. High is good.")
    gaps = {"<0": -1, "0": 0, "1": 1, "2": 2, "3": 3, "≥4": 4}
    cells = [(label, _high(wound_need(rules, 0, gap))) for label, gap in gaps.items()]
    yield _strip("Defence + cover − Damage", "Gap", "Roll", cells)
    yield _line("W15", "Wounds", f"cost a Hit Point each. {_ALLOCATION[rules.allocation]}")
    yield _line(
        "W16",
        "Suppress:",
        f"Damage must at least match Defence, and more than {_share(rules.suppression_share)} the "
        "shots must hit. No wounds. The target gains light cover, and loses its next move and "
        "charge.",
    )
    yield _line(
        "W17",
        "Grenades",
        f"replace other fire. A hit also hits every model within {figure(rules.blast_radius)}″.",
    )
    yield _line("W18", "Indirect fire", "needs no sight, and ignores cover from terrain.")


def _sight(rules: WargameRules) -> Iterable[Markup]:
    cover = rules.cover
    view = {
        "lane": f"a lane straight ahead, {figure(rules.sight_margin)}″ to each side of the base.",
        "arc": f"a wedge of {figure(rules.sight_arc)}° straight ahead.",
    }
    yield _line("W19", "Sight:", view[rules.sight])
    yield _line("W20", "Hidden share:", "covered by any terrain; blocked by heavy terrain.")
    yield _pairs(
        [
            (f"Over {figure(cover.hidden_above)}% blocked", "out of sight"),
            (f"From {figure(cover.heavy_from)}% blocked", f"heavy, {signed(cover.heavy_bonus)}"),
            (f"From {figure(cover.light_from)}% covered", f"light, {signed(cover.light_bonus)}"),
        ]
    )
    stacking = _STACKING[rules.cover_stacking]
    yield _line("W21", "Cover", f"adds to Defence or Armour against shots. {stacking}")


def _close_combat(rules: WargameRules) -> Iterable[Markup]:
    reach = f"{figure(rules.charge_reach)} × Speed"
    yield _line("W22", "Charge", f"infantry in sight, within {reach}.")
    yield _line("W23", "Strike:", "a D6 a Strike, Combat Skill or lower. Then roll high to wound.")
    if rules.melee_wounds == "strict":
        gaps = {"higher": 1, "equal": 0, "lower": -1}
        cells = [(label, _high(strike_wound_need(rules, gap, 0))) for label, gap in gaps.items()]
        yield _strip("Attack against Defence", "Attack is", "Roll", cells)
    else:
        yield tag("p", "Use the shooting table, with Attack for Damage and no cover.")
    yield _line("W24", "Reply.", return_step(rules).text)
    yield _line(
        "W25",
        "The loser",
        "took more wounds (if level, lost the larger share of models) and tests Morale. On a "
        "pass or a draw, both stay engaged: no moving, shooting or being shot.",
    )


def _morale(rules: WargameRules) -> Iterable[Markup]:
    yield _line("W26", "Test:", f"Morale or lower on {morale_test(rules, 0).dice}.")
    cells = [(morale, percent(morale_test(rules, morale).holds)) for morale in (6, 7, 8, 10)]
    yield _strip("Chance to pass", "Morale", "Holds", cells)
    losses = f"test once, when shooting has cost a squad {_share(rules.heavy_losses)} its models."
    yield _line("W27", "Heavy losses:", losses)
    run = "full Speed" if rules.retreat_speed == 1 else f"{figure(rules.retreat_speed)} × Speed"
    yield _line("W28", "Retreat", f"{run} toward your edge. No shooting or charging.")
    yield _line("W29", "Regroup:", "test as your Movement starts. Fail, and retreat again.")


def _vehicles(rules: WargameRules) -> Iterable[Markup]:
    damage = rules.vehicle_damage
    yield _line("W30", "Vehicles", "move and fire everything. Never suppressed or charged.")
    yield _line("W31", "Armour:", "the facing side; top for indirect fire; bottom for grenades.")
    first = "Roll to wound first, then" if rules.vehicle_hits == "wound_first" else "Otherwise"
    yield _line(
        "W32",
        "Damage",
        f"and Armour count as {damage.cap} at most. A hit {damage.harmless_gap} or more below "
        f"Armour does nothing. {first} roll a D6: {signed(damage.above_armour)} if above Armour, "
        f"{signed(damage.below_armour)} if below.",
    )
    modifiers = (0, damage.above_armour, damage.below_armour)
    totals = range(1 + min(modifiers), D6 + max(modifiers) + 1)
    bands = []
    for effect, run_ in groupby(totals, lambda total: damage_effect(rules, total)):
        low, *rest = run_
        span = f"{figure(low)} to {figure(rest[-1])}" if rest else figure(low)
        bands.append((span, "one weapon crippled" if effect == "crippled" else effect))
    yield _pairs(bands)


def _winning(rules: WargameRules) -> Iterable[Markup]:
    yield _line(
        "W33",
        "Score",
        "(sample) enemy units destroyed, and objectives with only your non-retreating models "
        f"within {figure(rules.objective_reach)}″. The last player with units wins at once.",
    )
