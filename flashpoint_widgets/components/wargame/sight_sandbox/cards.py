"""Taking the shot's numbers from a unit's card, the reader's own included."""

from typing import Any

from flashpoint_engine.edition import Edition
from flashpoint_engine.wargame.forces.renaming import RosterChange
from flashpoint_engine.wargame.forces.roster import Roster, UnitProfile
from flashpoint_widgets.ui import controls
from flashpoint_widgets.ui.marks import changed

from .inputs import SightInputs, settle_table
from .sighting import vehicles_of, weapons_of

_PATHS = ("viewer_unit", "target_unit")


def _gun(card: UnitProfile, roster: Roster) -> str | None:
    return next((weapon.name for weapon in roster.ranged(card) if not weapon.grenade), None)


def _cards(path: str, roster: Roster) -> dict[str, UnitProfile]:
    """A viewer needs something to fire, and a target needs a Defence."""
    if path == "viewer_unit":
        return {unit.name: unit for unit in roster.fielded() if _gun(unit, roster)}
    return {unit.name: unit for unit in roster.fielded() if unit.kind != "vehicle"}


def _printed(path: str, name: object, roster: Roster) -> dict[str, Any]:
    """The inputs that a card fills in, or none if there is no such card."""
    card = _cards(path, roster).get(name) if isinstance(name, str) else None
    if card is None:
        return {}
    if path == "viewer_unit":
        return {"accuracy": card.accuracy, "weapon": _gun(card, roster)}
    return {"defence": card.defence}


def printed(inputs: SightInputs, roster: Roster) -> dict[str, Any]:
    """What the chosen cards say."""
    viewer, target = (_printed(path, getattr(inputs, path), roster) for path in _PATHS)
    return viewer | target


def traits(path: str, inputs: SightInputs, roster: Roster) -> tuple[str, ...]:
    card = _cards(path, roster).get(getattr(inputs, path) or "")
    return roster.in_play(card) if card else ()


def menu(path: str, label: str, inputs: SightInputs, roster: Roster) -> controls.Control:
    name = getattr(inputs, path)
    card = _printed(path, name, roster)
    label = changed(label, any(getattr(inputs, field) != value for field, value in card.items()))
    options = {None: "Free sliders"} | {name: name for name in _cards(path, roster)}
    return controls.menu(path, label, name if card else None, options)


def settle(data: dict[str, Any], path: str, edition: Edition) -> None:
    settle_table(data, path)
    if path in _PATHS:
        data |= _printed(path, data[path], edition.roster)


def with_roster(inputs: SightInputs, before: Roster, after: Roster) -> SightInputs:
    """Cards are followed to their new names, and numbers that were a card's follow its edits."""
    change = RosterChange(before, after)
    weapon = inputs.weapon and change.name("weapons", inputs.weapon)
    vehicle = change.name("units", inputs.vehicle)
    names = {path: getattr(inputs, path) for path in _PATHS}
    followed = inputs.but(
        weapon=weapon if weapon in weapons_of(after) else None,
        vehicle=vehicle if vehicle in vehicles_of(after) else SightInputs().vehicle,
        **{path: name and change.name("units", name) for path, name in names.items()},
    )
    old, new = printed(inputs, before), printed(followed, after)
    return followed.but(**{f: new[f] for f in new if f in old and old[f] == getattr(inputs, f)})
