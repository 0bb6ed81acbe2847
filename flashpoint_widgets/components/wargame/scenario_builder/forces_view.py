"""Each player's list, and the units that can be added to it."""

from typing import Any, get_args

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.words import counted
from flashpoint_engine.wargame import Stance
from flashpoint_engine.wargame.battle.draft import Draft, Review, place_of
from flashpoint_engine.wargame.battle.scenario import EDGES, LONGEST_NAME, MOST_IN_UNIT, Pick
from flashpoint_engine.wargame.forces.roster import STAT_NAMES, VEHICLE_STATS, Roster, UnitProfile
from flashpoint_widgets.ui import controls

from .edits import numbered

LETTERS = "ABCD"


def marker(player: int, place: int) -> str:
    """What stands for a unit on the board, where names would overlap."""
    return f"{LETTERS[player]}{place + 1}"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + "." * (not text.endswith((".", ")")))


def catalogue(roster: Roster) -> list[dict[str, Any]]:
    factions: dict[str, list[dict[str, str]]] = {}
    for unit in roster.fielded():
        kind = f"squad of {unit.least_models}" if unit.kind == "squad" else unit.kind
        label = f"{unit.name}: {kind}, {counted(unit.points, 'point')}"
        factions.setdefault(unit.faction, []).append({"name": unit.name, "label": label})
    return [{"faction": faction, "units": units} for faction, units in factions.items()]


def _stats(roster: Roster, unit: UnitProfile, upgrade: str | None) -> str:
    vehicle = unit.kind == "vehicle"
    stats = [
        f"{STAT_NAMES[s]} {getattr(unit, s)}" for s in (VEHICLE_STATS if vehicle else STAT_NAMES)
    ]
    if vehicle:
        stats += [f"{side} Armour {value}" for side, value in unit.armour]
    weapons = ", ".join(weapon.name for weapon in roster.carried(unit, upgrade)) or "No weapons"
    return f"{', '.join(stats)}. {weapons}."


def _options(roster: Roster, pick: Pick, path: str) -> dict[str, Any]:
    """A choice that the roster no longer allows keeps its control, so that it can be put right."""
    try:
        unit = roster.unit(pick.unit)
    except InvalidInputError:
        return {"main": [], "more": [], "stats": ""}
    main, size = [], pick.models or unit.least_models
    if not unit.least_models == size == unit.most_models:
        most = min(unit.most_models, MOST_IN_UNIT)
        main.append(controls.stepper(f"{path}.models", "Models", size, unit.least_models, most))
    main.append(controls.toggle(f"{path}.reserve", "In reserve", pick.reserve))

    offered = {weapon.name.casefold(): weapon for weapon in map(roster.weapon, unit.upgrades)}
    taken = offered.get((pick.upgrade or "").casefold())
    upgrades: dict[str | None, str] = {None: unit.weapons[0] if unit.weapons else "None"}
    for weapon in offered.values():
        each = " a model" * (unit.kind == "squad")
        upgrades[weapon.name] = f"{weapon.name}, +{counted(weapon.points, 'point')}{each}"
    if pick.upgrade and not taken:
        upgrades[pick.upgrade] = f"{pick.upgrade} (not allowed)"
    if len(upgrades) > 1:
        chosen = taken.name if taken else pick.upgrade
        main.append(controls.menu(f"{path}.upgrade", "Weapon", chosen, upgrades))

    more = [controls.text(f"{path}.name", "Its own name", pick.name or "", LONGEST_NAME)]
    if unit.kind != "vehicle" or pick.stance != "standing":
        stances = {stance: stance.capitalize() for stance in get_args(Stance)}
        more.append(controls.choice(f"{path}.stance", "Starts", pick.stance, stances))
    return {
        "main": main,
        "more": more,
        "stats": _stats(roster, unit, taken.name if taken else None),
    }


def forces(draft: Draft, review: Review) -> list[dict[str, Any]]:
    order, limit = numbered(draft), draft.points_limit
    faults = {fault.place: sentence(fault.text) for fault in review.faults}

    def card(player: int, place: int, pick: Pick) -> dict[str, Any]:
        price = pick.price(review.roster)
        return {
            "index": order.index((player, place)),
            "marker": marker(player, place),
            "name": pick.name or pick.unit,
            "price": "" if price is None else counted(price, "point"),
            "fault": faults.get(place_of(player, place), ""),
            "placed": bool(pick.at),
            **_options(review.roster, pick, f"players.{player}.force.{place}"),
        }

    sides = []
    for player, side in enumerate(draft.players):
        cost = sum(pick.price(review.roster) or 0 for pick in side.force)
        total, over = counted(cost, "point"), limit is not None and cost > limit
        if limit is not None:
            total = f"{cost} of {limit}, {abs(limit - cost)} {'over' if over else 'to spend'}"
        edges = {edge: edge.capitalize() for edge in EDGES}
        sides.append(
            {
                "letter": LETTERS[player],
                "name": side.name or f"Player {player + 1}",
                "total": total,
                "share": min(cost / limit, 1) if limit else 0,
                "over": over,
                "controls": [
                    controls.text(f"players.{player}.name", "Player", side.name, LONGEST_NAME),
                    controls.menu(f"players.{player}.edge", "Table edge", side.edge, edges),
                ],
                "cards": [card(player, place, pick) for place, pick in enumerate(side.force)],
            }
        )
    return sides
