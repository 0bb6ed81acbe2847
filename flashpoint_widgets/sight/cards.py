"""Taking the shot's numbers from a unit's card, the reader's own included."""

from typing import Any

from flashpoint_engine.wargame.roster import Roster, UnitProfile

from ..shared import controls
from ..shared.edition import Edition
from .inputs import SightInputs, settle_table
from .sighting import vehicles_of, weapons_of

_STATS = {"viewer_unit": "accuracy", "target_unit": "defence"}


def _cards(path: str, roster: Roster) -> dict[str, UnitProfile]:
    return {u.name: u for u in roster.fielded() if path == "viewer_unit" or u.kind != "vehicle"}


def menu(path: str, label: str, inputs: SightInputs, roster: Roster) -> controls.Control:
    cards, stat = _cards(path, roster), _STATS[path]
    card = cards.get(getattr(inputs, path))
    # Once the slider has moved, or the card has changed, the number is no longer the card's.
    name = card.name if card and getattr(card, stat) == getattr(inputs, stat) else None
    return controls.menu(path, label, name, {None: "Free sliders"} | {n: n for n in cards})


def settle(data: dict[str, Any], path: str, edition: Edition) -> None:
    settle_table(data, path)
    roster = edition.roster
    if path in _STATS and (card := _cards(path, roster).get(data[path])):
        data[_STATS[path]] = getattr(card, _STATS[path])
        if path == "viewer_unit":
            direct = (w.name for w in roster.carried(card) if w.name in weapons_of(roster))
            data["weapon"] = next(direct, data["weapon"])


def releases(inputs: SightInputs, roster: Roster) -> dict[str, object]:
    """A weapon or a vehicle that has gone gives way to the scene's own."""
    known = {"weapon": (None, *weapons_of(roster)), "vehicle": tuple(vehicles_of(roster))}
    gone = (path for path, names in known.items() if getattr(inputs, path) not in names)
    return {path: SightInputs.model_fields[path].default for path in gone}
