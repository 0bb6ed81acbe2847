"""A row for each of the attacker's weapons and for each side of a fight, all from the engine."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import get_args

from flashpoint_engine.core.steps import Step
from flashpoint_engine.core.words import inches
from flashpoint_engine.edition import Edition
from flashpoint_engine.questions import Question
from flashpoint_engine.wargame import Weapon
from flashpoint_engine.wargame.combat.morale import unit_test
from flashpoint_engine.wargame.combat.rolls import Need
from flashpoint_engine.wargame.forces.profiles import ORDER_NAMES, Cover, Stance
from flashpoint_engine.wargame.forces.renaming import RosterChange
from flashpoint_engine.wargame.forces.roster import Roster, UnitProfile
from flashpoint_widgets.figures.wargame import traits
from flashpoint_widgets.runtime.spec import Show, Spec, View
from flashpoint_widgets.ui import controls, parts
from flashpoint_widgets.ui.controls import Control
from flashpoint_widgets.ui.html import join, rule_link, tag, with_links

from ..wounds.inputs import WoundsInputs
from ..wounds.matchup import Matchup, matchup_of
from ..wounds.question import question_of
from .inputs import Inputs, Party


@dataclass(frozen=True)
class Row:
    name: str
    note: str
    cells: tuple[object, object, object]
    """The dice for each model, the roll to hit, and the roll to wound or damage."""
    steps: tuple[Step, ...]


def view(inputs: Inputs, edition: Edition, show: Show) -> View:
    if not edition.roster.units:
        return View("There are no units yet.")
    attacker, target = _cards(inputs, edition.roster)
    rows = list(_shots(inputs, edition, attacker, target))
    summary = f"{attacker.name} against {target.name}."
    if "vehicle" not in (attacker.kind, target.kind):
        rows += _strikes(inputs, edition, attacker, target)
    if target.kind != "vehicle":
        squad = _matchup(inputs, edition, (target, target)).melee().defender.troop()
        test = unit_test(edition.rules.wargame, squad)
        summary += f" The target’s Morale test needs {test.morale} or lower on {test.dice} (W26)."
    last = ("Damage ", "W32") if target.kind == "vehicle" else ("Wound ", "W14")
    table = parts.table(
        "Dice for each model",
        ["", "Dice each", join("Hit ", rule_link("W12")), join(last[0], rule_link(last[1]))],
        [(join(row.name, " ", tag("small", row.note)), *row.cells) for row in rows],
        class_="fp-numbers",
    )
    roster = edition.fielded
    held = roster.in_play(attacker, *roster.carried(attacker), target, *roster.blades(target))
    lines = [tag("p", traits.line(t), class_="fp-hint") for t in edition.traits if t.name in held]
    return View(
        summary,
        steps=list(dict.fromkeys(step for row in rows for step in row.steps)),
        controls=_controls(inputs, edition.roster, attacker, target),
        data={"table": join(table, lines), "summary": with_links(summary)},
    )


def question(inputs: Inputs, edition: Edition) -> Question:
    """That of the table's first row."""
    roster = edition.roster.under(edition.rules.wargame)
    cards = _cards(inputs, roster)
    weapon = next(iter(roster.ranged(cards[0])), None)
    return question_of(_matchup(inputs, edition, cards, weapon), edition)


def _cards(inputs: Inputs, roster: Roster) -> tuple[UnitProfile, UnitProfile]:
    squads = [unit for unit in roster.units if unit.kind == "squad"] or list(roster.units)
    attacker = roster.unit(inputs.attacker.unit) if inputs.attacker.unit else squads[0]
    enemy = next((unit for unit in squads if unit.faction != squads[0].faction), squads[-1])
    return attacker, roster.unit(inputs.target.unit) if inputs.target.unit else enemy


def _matchup(
    inputs: Inputs,
    edition: Edition,
    cards: tuple[UnitProfile, UnitProfile],
    weapon: Weapon | None = None,
) -> Matchup:
    """One weapon's shots, or with no weapon a fight."""
    attacker = {**dict(inputs.attacker), "unit": cards[0].name, "moved": inputs.moved}
    target = {**dict(inputs.target), "unit": cards[1].name, "cover": inputs.cover}
    given: dict[str, object] = {"mode": "melee", "attacker": attacker, "side": inputs.side}
    if weapon:
        attacker["grenade" if weapon.grenade else "weapon"] = {"name": weapon.name}
        given["distance"] = _reach(inputs, weapon)
        given["mode"] = "grenade" if weapon.grenade else "shooting"
    if weapon and cards[1].kind == "vehicle":
        given |= {"mode": "vehicle", "vehicle": target, "throw": weapon.grenade}
    else:
        given["target"] = target | {"suppressed": inputs.suppressed}
    return matchup_of(WoundsInputs.read(given), edition.fielded)


def _reach(inputs: Inputs, weapon: Weapon) -> float:
    return weapon.max_range if inputs.range == "long" else weapon.effective_range


def _shots(
    inputs: Inputs, edition: Edition, attacker: UnitProfile, target: UnitProfile
) -> Iterator[Row]:
    rules, roster = edition.rules.wargame, edition.fielded
    carried = Counter(roster.ranged(attacker))
    upgrades = (roster.weapon(name) for name in attacker.upgrades)
    for weapon in dict.fromkeys([*carried, *(roster.fired(w) for w in upgrades if w.shots)]):
        matchup = _matchup(inputs, edition, (attacker, target), weapon)
        harm: object
        if target.kind == "vehicle":
            at_hull = matchup.vehicle(rules).answer(rules).detail.shots[0]
            aim, steps, impact = at_hull.aim, at_hull.steps, at_hull.impact
            first = f"Wound on {_short(impact.wound)}, then " if impact.wound else ""
            harm = tag("small", first + impact.words) if impact.effects else "never"
        else:
            at_squad = matchup.shooting(rules).answer(rules).detail.shots[0]
            aim, steps, harm = at_squad.aim, at_squad.steps, _short(at_squad.wound)
        note = f"to {inches(_reach(inputs, weapon))}"
        if aim.barred:
            yield Row(weapon.name, note, (0, "cannot fire", rule_link(aim.barred.rule)), steps)
        else:
            dice = aim.shots // aim.group.models * (carried[weapon] or 1)
            yield Row(weapon.name, note, (dice, _short(aim.hit), harm), steps)


def _strikes(
    inputs: Inputs, edition: Edition, attacker: UnitProfile, target: UnitProfile
) -> Iterator[Row]:
    fight = _matchup(inputs, edition, (attacker, target)).melee()
    odds = fight.answer(edition.rules.wargame).detail
    for name, note, side, fighter in (
        ("Close combat", "striking", odds.attacker, fight.attacker),
        ("Close combat", "striking back", odds.defender, fight.defender),
    ):
        for blows in side.strikes:
            cells = (blows.count // fighter.models, _short(blows.hit), _short(blows.wound))
            yield Row(name, note, cells, blows.hit.steps + blows.wound.steps)


def _short(need: Need) -> str:
    if need.ways in (0, need.sides):
        return need.words
    if need.ways == 1:
        return str(need.number)
    return f"1–{need.number}" if need.low_is_good else f"{need.number}+"


def _controls(
    inputs: Inputs, roster: Roster, attacker: UnitProfile, target: UnitProfile
) -> dict[str, list[Control]]:
    units = {unit.name: unit.name for unit in roster.units}
    covers = {cover: cover.capitalize() for cover in get_args(Cover)}
    picks = [
        controls.menu("attacker.unit", "Attacker", attacker.name, units),
        controls.menu("target.unit", "Target", target.name, units),
        controls.menu("range", "Range", inputs.range, {"effective": "Effective", "long": "Long"}),
        controls.menu("cover", "Cover", inputs.cover, covers),
    ]
    more = [
        *_state("attacker", inputs.attacker, attacker),
        *_state("target", inputs.target, target),
        controls.toggle("moved", "Attacker moved", inputs.moved),
    ]
    if target.kind == "vehicle":
        sides = {side: side.capitalize() for side in ("front", "side", "rear")}
        picks.append(controls.menu("side", "Facing its", inputs.side, sides))
    else:
        more.append(controls.toggle("suppressed", "Target suppressed", inputs.suppressed))
    return {"picks": picks, "more": more}


def _state(path: str, party: Party, card: UnitProfile) -> Iterator[Control]:
    whose = f"{path.capitalize()}’s"
    orders: dict[str | None, str] = {None: "None"} | dict(ORDER_NAMES.items())
    yield controls.menu(f"{path}.order", f"{whose} order", party.order, orders)
    if card.kind != "vehicle":
        stances = {stance: stance.capitalize() for stance in get_args(Stance)}
        yield controls.menu(f"{path}.stance", f"{whose} stance", party.stance, stances)


def _with_roster(inputs: Inputs, old: Roster, new: Roster) -> Inputs:
    change = RosterChange(old, new)
    sides = {"attacker": inputs.attacker, "target": inputs.target}
    return inputs.but(
        **{key: p.but(unit=change.name("units", p.unit) or "") for key, p in sides.items()}
    )


SPEC = Spec(
    id="needed",
    title="Dice needed",
    game="wargame",
    home="wargame-lookup",
    label="",
    inputs=Inputs,
    view=view,
    question=question,
    with_roster=_with_roster,
)
