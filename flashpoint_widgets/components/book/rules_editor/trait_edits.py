"""What the trait editor's menus and buttons do. Menus set the `draft`, a copy of the open trait."""

import json
from collections.abc import Mapping
from dataclasses import replace
from itertools import count
from typing import Any

from flashpoint_engine.core.errors import InvalidInputError, located
from flashpoint_engine.core.model import quote
from flashpoint_engine.edition import Edition
from flashpoint_engine.wargame.forces.roster import Roster
from flashpoint_engine.wargame.traits.conditions import When
from flashpoint_engine.wargame.traits.effects import KINDS
from flashpoint_engine.wargame.traits.samples import sample_traits
from flashpoint_engine.wargame.traits.trait import Trait

from .inputs import EditorInputs, TrialInputs, edits, units_text

Row = dict[str, Any]
GIVEN = ("factions", "units", "weapons")


def _find(traits: tuple[Trait, ...], name: str) -> Trait | None:
    return next((trait for trait in traits if trait.name.casefold() == name.casefold()), None)


def with_draft(inputs: EditorInputs, edition: Edition) -> EditorInputs:
    traits = edits(inputs, edition).every_trait
    trait = _find(traits, inputs.trait) or next(iter(traits), None)
    draft = trait.model_dump(mode="json") if trait else {}
    return inputs.model_copy(update={"trait": draft.get("name", ""), "draft": draft})


def add(inputs: EditorInputs, edition: Edition, arguments: Mapping[str, Any]) -> EditorInputs:
    """A new trait, or with `sample` a copy of one of the book's."""
    house = edits(inputs, edition)
    blank = Trait.read({"name": "New trait", "effects": [KINDS["reroll"].example]})
    trait = _find(sample_traits(), str(arguments.get("sample"))) or blank
    names = (trait.name if n == 1 else f"{trait.name} {n}" for n in count(1))
    name = next(name for name in names if not _find(house.traits, name))
    row = trait.but(name=name).model_dump(mode="json")
    return inputs.with_traits([*inputs.traits, row]).but(trait=name, trial=TrialInputs())


def remove(inputs: EditorInputs, _: Edition, arguments: Mapping[str, Any]) -> EditorInputs:
    return inputs.with_traits(row for row in inputs.traits if row["name"] != arguments.get("name"))


def settle(data: Row, path: str, edition: Edition) -> None:
    """Put the edited draft among the house rules."""
    if path == "trait":
        data["trial"] = {}
    if not path.startswith("draft."):
        return
    old, row = data["trait"], data["draft"]
    house = edits(EditorInputs.read(data | {"draft": {}}), edition)
    if not (before := _find(house.every_trait, old)):
        raise InvalidInputError("that trait is no longer there")
    try:
        _expand(row, path.split(".")[1:], house)
    except (LookupError, TypeError, ValueError, AttributeError):
        raise InvalidInputError(f"{quote(path)} cannot take that value") from None
    with located(old):
        trait = Trait.read(row)
    if trait.effects != before.effects or trait.name != old:
        trait = trait.but(sample=False)
    rows = {each["name"]: each for each in data["parts"].get("traits", ())}
    rows[old] = trait.model_dump(mode="json")
    # A keyword that only a unit names must be among the rules before a condition can ask for it.
    asked = (_find(house.every_trait, effect.when.enemy_has or "") for effect in trait.effects)
    rows |= {t.name: {"name": t.name} for t in asked if t and t not in house.traits and t != before}
    if path == "draft.name":
        data["brought"] = _rename(rows, house, old, trait.name)
    data["parts"]["traits"], data["trait"] = [*rows.values()], trait.name


def _expand(row: Row, path: list[str], house: Edition) -> None:
    """Turn what a menu has set into the fields that a trait really has."""
    match path:
        case ["give"]:
            table, _, name = row.pop("give").partition(":")
            row[table] = [*dict.fromkeys([*row.get(table, ()), name])]
        case ["take"]:
            table, _, name = row.pop("take").partition(":")
            row[table] = [each for each in row.get(table, ()) if each != name]
        case ["more"]:
            row["effects"] = [*row.get("effects", ()), KINDS[row.pop("more")].example]
        case ["less"]:
            del row["effects"][row.pop("less")]
        case ["effects", place, *rest]:
            effects = row["effects"]
            effects[int(place)] = _effect(effects[int(place)], rest, house)


def _effect(effect: Row, path: list[str], house: Edition) -> Row:
    match path:
        case ["kind"]:
            kept = {key: effect[key] for key in ("on", "when") if key in effect}
            return kept | dict(KINDS[effect["kind"]].example)
        case ["stat", old]:
            new = effect.pop("stat")[old]
            effect["add"] = {new if s == old else s: n for s, n in effect["add"].items()}
        case ["face", face]:
            faces, on = {*effect.pop("faces", ())}, effect.pop("face")[int(face)]
            faces = faces | {int(face)} if on else faces - {int(face)}
            return effect | ({"faces": [*faces]} if faces else {})
        case ["condition"]:
            key, value = json.loads(effect.pop("condition"))
            effect["when"] = effect.get("when", {}) | {When.parts()[key].key: value}
        case ["roll"]:
            # Another roll has another die, or none that is read alone.
            faces = effect.pop("faces", ())
            sides = 0 if effect["roll"] == "morale" else house.rules.wargame.die(effect["roll"])
            return effect | ({"faces": faces} if faces and max(faces) <= sides else {})
    return effect


def _rename(rows: dict[str, Row], house: Edition, old: str, new: str) -> str:
    """Conditions follow it. Gives the reader's units as they must now be stored, if they change."""
    if _find(house.book.every_trait, old):
        raise InvalidInputError(f"{old} is one of this book’s own traits, so it keeps its name.")
    if new.casefold() != old.casefold() and _find(house.traits, new):
        raise InvalidInputError(f"Another trait is already named {quote(new)}.")
    for when in (e.get("when", {}) for row in rows.values() for e in row.get("effects", ())):
        if when.get("enemy_has", "").casefold() == old.casefold():
            when["enemy_has"] = new
    data, before = (house.roster.model_dump(exclude_unset=True) for _ in range(2))
    for profile in (*data.get("units", ()), *data.get("weapons", ())):
        for field in profile.keys() & {"traits", "faction_traits"}:
            names = (new if n.casefold() == old.casefold() else n for n in profile[field])
            profile[field] = (*names,)
    return units_text(replace(house, roster=Roster.read(data))) if data != before else ""
