"""Building each side's force against the points limit, and printing it."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from markupsafe import Markup
from pydantic import Field

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.model import Model, Whole
from flashpoint_engine.core.words import counted
from flashpoint_engine.edition import Edition
from flashpoint_engine.wargame.battle.scenario import (
    EDGES,
    LONGEST_NAME,
    MOST_IN_UNIT,
    Outline,
    Pick,
    Side,
)
from flashpoint_engine.wargame.forces.own_units import with_rows, with_samples
from flashpoint_engine.wargame.forces.renaming import RosterChange
from flashpoint_engine.wargame.forces.roster import MOST_POINTS, Roster
from flashpoint_engine.wargame.tabletop import TableRecord
from flashpoint_widgets.figures.wargame import force_sheet, units
from flashpoint_widgets.runtime.spec import View
from flashpoint_widgets.ui import controls
from flashpoint_widgets.ui.html import join

from .inputs import Inputs, packed

Arguments = Mapping[str, Any]
_COLOURS = ("Red", "Blue", "Green", "Gold")


class _Asked(Model):
    side: Whole = Field(0, ge=0)
    place: Whole = Field(0, ge=0)
    name: str = ""


def _roster(forces: Outline, edition: Edition) -> Roster:
    whole = with_rows(forces.units, forces.weapons, with_samples(edition.roster))
    return whole.under(edition.rules.wargame)


def _faults(forces: Outline, roster: Roster) -> list[str]:
    lacking = (f"{s.name or 'a side'} has no units" for s in forces.players if not s.force)
    unnamed = ("each side needs a name" for side in forces.players if not side.name)
    found = dict.fromkeys([*lacking, *unnamed, *(fault.text for fault in forces.faults(roster))])
    return [f"{text[0].upper()}{text[1:]}." for text in found]


def _pick(path: str, pick: Pick, roster: Roster) -> dict[str, Any]:
    fields = [controls.toggle(f"{path}.reserve", "In reserve", pick.reserve)]
    for unit in (unit for unit in roster.units if unit.name.casefold() == pick.unit.casefold()):
        if unit.upgrades:
            weapons: dict[str | None, str] = {None: unit.weapons[0] if unit.weapons else "None"}
            weapons.update((name, name) for name in unit.upgrades)
            fields.insert(0, controls.menu(f"{path}.upgrade", "Weapon", pick.upgrade, weapons))
        least, most = unit.least_models, min(unit.most_models, MOST_IN_UNIT)
        if most > least or pick.models not in (None, least):
            size = controls.stepper(f"{path}.models", "Models", pick.models or least, least, most)
            fields.insert(0, size)
    price = pick.price(roster)
    cost = "not allowed" if price is None else counted(price, "point")
    return {"name": pick.name or pick.unit, "cost": cost, "controls": fields}


def _side(number: int, side: Side, forces: Outline, roster: Roster) -> dict[str, Any]:
    path, cost = f"forces.players.{number}", sum(p.price(roster) or 0 for p in side.force)
    limit = cost if forces.points_limit is None else forces.points_limit
    left = f"{cost - limit} over" if cost > limit else f"{limit - cost} to spare"
    return {
        "name": [controls.text(f"{path}.name", f"Side {number + 1}", side.name, LONGEST_NAME)],
        "total": f"{cost} of {counted(limit, 'point')}: {left}",
        "over": cost > limit,
        "picks": [_pick(f"{path}.force.{n}", pick, roster) for n, pick in enumerate(side.force)],
    }


def view(inputs: Inputs, edition: Edition) -> View:
    forces, roster = inputs.forces, _roster(inputs.forces, edition)
    faults, limit = _faults(forces, roster), forces.points_limit or 0
    objectives = [
        controls.stepper(f"forces.objectives.{n}.points", each.name, each.points, 0, MOST_POINTS)
        for n, each in enumerate(forces.objectives)
    ]
    return View(
        " ".join(faults) or f"{forces.name} is ready to play.",
        controls={
            "limit": [
                controls.stepper("forces.points_limit", "Points limit", limit, 0, MOST_POINTS)
            ],
            "objectives": objectives,
        },
        data={
            "stage": "forces",
            "scenarios": {each.name: key for key, each in edition.outlines().items()},
            "units": {
                f"{unit.name} ({unit.faction}, {roster.price(unit)})": unit.name
                for unit in edition.roster.fielded()
            },
            "sides": [_side(n, side, forces, roster) for n, side in enumerate(forces.players)],
            "most_sides": len(EDGES),
            "printable": inputs.has_forces,
            "ready": not faults,
        },
    )


def _with(inputs: Inputs, **changes: object) -> Inputs:
    return inputs.but(forces=inputs.forces.but(**changes))


def _with_force(inputs: Inputs, asked: _Asked, *added: Pick, less: int | None = None) -> Inputs:
    sides = list(inputs.forces.players)
    if asked.side >= len(sides):
        raise InvalidInputError("that side is no longer there")
    kept = [pick for place, pick in enumerate(sides[asked.side].force) if place != less]
    sides[asked.side] = sides[asked.side].but(force=[*kept, *added])
    return _with(inputs, players=sides)


def scenario(inputs: Inputs, edition: Edition, arguments: Arguments) -> Inputs:
    """Its forces and objectives. Where they stand is the players' business."""
    outline = edition.outline(_Asked.read(arguments).name)
    sides = [
        {**dict(side), "force": [pick.but(at=()) for pick in side.force]}
        for side in outline.players
    ]
    forces = Outline.read(outline.to_data() | {"players": sides, "terrain": (), "polygons": ()})
    roster = _roster(forces, edition)
    costs = (sum(pick.price(roster) or 0 for pick in side.force) for side in forces.players)
    return inputs.but(forces=forces.but(points_limit=max(forces.points_limit or 0, *costs)))


def add_unit(inputs: Inputs, _: Edition, arguments: Arguments) -> Inputs:
    asked = _Asked.read(arguments)
    return _with_force(inputs, asked, Pick(unit=asked.name))


def drop_unit(inputs: Inputs, _: Edition, arguments: Arguments) -> Inputs:
    asked = _Asked.read(arguments)
    return _with_force(inputs, asked, less=asked.place)


def add_side(inputs: Inputs, _: Edition, __: Arguments) -> Inputs:
    sides = inputs.forces.players
    edges = (edge for edge in EDGES if edge not in [side.edge for side in sides])
    names = (name for name in _COLOURS if name not in [side.name for side in sides])
    more = [Side(name=name, edge=edge) for name, edge in zip(names, edges, strict=False)]
    return _with(inputs, players=[*sides, *more[:1]])


def drop_side(inputs: Inputs, _: Edition, __: Arguments) -> Inputs:
    return _with(inputs, players=inputs.forces.players[:-1])


def add_objective(inputs: Inputs, _: Edition, __: Arguments) -> Inputs:
    held = inputs.forces.objectives
    return _with(inputs, objectives=[*held, {"name": f"Objective {len(held) + 1}", "x": 0, "y": 0}])


def drop_objective(inputs: Inputs, _: Edition, __: Arguments) -> Inputs:
    return _with(inputs, objectives=inputs.forces.objectives[:-1])


def begin(inputs: Inputs, edition: Edition, _: Arguments) -> Inputs:
    if inputs.game:
        return inputs
    if faults := _faults(inputs.forces, _roster(inputs.forces, edition)):
        raise InvalidInputError(" ".join(faults))
    battle = inputs.forces.fielded(edition.roster)
    record = TableRecord.begin(edition.rules.wargame, battle, edition.as_played)
    return inputs.but(game=packed(record), began=datetime.now(UTC))


def with_roster(inputs: Inputs, before: Roster, after: Roster) -> Inputs:
    name = RosterChange(before, after).name

    def followed(pick: Pick) -> Pick:
        upgrade = pick.upgrade and (name("weapons", pick.upgrade) or pick.upgrade)
        return pick.but(unit=name("units", pick.unit) or pick.unit, upgrade=upgrade)

    sides = [side.but(force=[*map(followed, side.force)]) for side in inputs.forces.players]
    return _with(inputs, players=sides)


def sheets(inputs: Inputs, edition: Edition) -> Markup:
    forces, roster = inputs.forces, _roster(inputs.forces, edition)
    sides = (side for side in forces.players if side.force)
    return join(force_sheet.sheet(edition, roster, side, forces.points_limit) for side in sides)


def cards(inputs: Inputs, edition: Edition) -> Markup:
    names = dict.fromkeys(pick.unit for side in inputs.forces.players for pick in side.force)
    return units.cards(edition, _roster(inputs.forces, edition), names)


ACTIONS = {
    action.__name__: action
    for action in (
        *(scenario, add_unit, drop_unit, add_side, drop_side),
        *(add_objective, drop_objective, begin),
    )
}
