"""Switching a trait on or off for either side."""

from dataclasses import replace
from typing import Any

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.edition import Edition
from flashpoint_engine.wargame.traits.samples import sample_traits
from flashpoint_engine.wargame.traits.trait import Trait
from flashpoint_widgets.ui.controls import Control, menu, toggle

from .inputs import WoundsInputs
from .matchup import Matchup

_MENU = "more"


def _offered(edition: Edition) -> list[Trait]:
    taken = {trait.name.casefold() for trait in edition.traits}
    return [*edition.traits, *(t for t in sample_traits() if t.name.casefold() not in taken)]


def with_samples_tried(inputs: WoundsInputs, edition: Edition) -> Edition:
    """With any sample traits that are switched on, which the rules themselves lack."""
    sides = inputs.attacker, getattr(inputs, inputs.target_path)
    if not (tried := {name for side in sides for name, on in side.traits.items() if on}):
        return edition
    traits = tuple(t for t in _offered(edition) if t in edition.traits or t.name in tried)
    wargame = edition.rules.wargame.model_copy(update={"traits": traits})
    return replace(edition, rules=edition.rules.model_copy(update={"wargame": wargame}))


def switches(matchup: Matchup, edition: Edition, role: str) -> list[Control]:
    """A tick for each trait that the side has or had, and a menu of the rest."""
    unit = matchup.attacker if role == "attacker" else matchup.target
    held = {*unit.traits}
    if matchup.inputs.mode == "melee":
        held.update(unit.blades)
    elif role == "attacker":
        held.update(name for each in matchup.weapons for name in each.weapon.traits)
    ticks, more = [], {-1: "Choose…"}
    for place, trait in enumerate(_offered(edition)):
        if trait.name in held or trait.name in unit.given.traits:
            path = f"{role}.traits.{place}"
            ticks.append(toggle(path, trait.name, trait.name in held, hint=trait.words))
        else:
            more[place] = trait.name + " (sample)" * trait.sample
    return [*ticks, menu(f"{role}.traits.{_MENU}", "Try a trait", -1, more)]


def settle(traits: dict[Any, Any], key: str, edition: Edition) -> None:
    """Controls know a trait by its place, since a path cannot hold every name."""
    if key == _MENU:
        place, on = traits.pop(key), True
    elif key.isdecimal():
        place, on = int(key), traits.pop(int(key))
    else:
        return
    names = dict(enumerate(trait.name for trait in _offered(edition)))
    if isinstance(place, int) and place in names:
        traits[names[place]] = on
    elif place != -1:
        raise InvalidInputError("that trait is no longer there")
