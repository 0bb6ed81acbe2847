"""Unit cards, and each side's score."""

from collections.abc import Iterator
from typing import Any

from markupsafe import Markup

from flashpoint_engine.core.words import counted, figure
from flashpoint_engine.wargame import WargameRules, Weapon
from flashpoint_engine.wargame.battle import State, Unit, standing
from flashpoint_engine.wargame.forces.profiles import ORDER_NAMES
from flashpoint_widgets.figures.wargame import traits
from flashpoint_widgets.ui.art.looks import look_of
from flashpoint_widgets.ui.art.pictures import icon
from flashpoint_widgets.ui.html import join, tag

_PLACES = {
    "reserve": "in reserve",
    "arriving": "arriving",
    "joined": "with a squad",
    "lost": "lost",
}
_MOST_PIPS = 6


def troubles(state: State, unit: Unit) -> list[str]:
    """What holds a unit back."""
    found = {
        unit.stance: unit.stance != "standing",
        "engaged": state.engaged(unit),
        "retreating": unit.retreating,
        "suppressed": unit.suppressed,
        "immobilised": unit.immobilised,
    }
    return [name for name, holds in found.items() if holds]


def _status(state: State, unit: Unit) -> Iterator[Markup]:
    if unit.place != "table":
        yield tag("span", _PLACES[unit.place], class_="fp-badge")
        return
    for trouble in troubles(state, unit):
        yield tag("span", trouble, class_="fp-badge fp-badge-ruling")
    solos = (f"with {model.home}" for model in unit.figures if model.home != unit.name)
    deeds = (deed for deed in ("arrived", "moved", "shot", "charged") if deed in unit.done)
    for text in (*solos, *deeds):
        yield tag("span", text, class_="fp-badge")


def _strength(unit: Unit) -> Markup | None:
    """A pip for each Hit Point, hollow once it is lost."""
    soldiers = [model.soldier for model in unit.figures if model.soldier]
    if not soldiers:
        return None
    living = (
        tag(
            "span",
            f"{each.left}/{each.hit_points}"
            if each.hit_points > _MOST_PIPS
            else "●" * each.left + "○" * each.wounds,
        )
        for each in soldiers
    )
    pips = tag("span", living, tag("s", "×" * unit.models_lost), aria_hidden="true")
    words = [counted(len(soldiers), "model")]
    words += [f"{unit.models_lost} lost"] if unit.models_lost else []
    words += [counted(hurt, "wound")] if (hurt := sum(each.wounds for each in soldiers)) else []
    return tag("span", pips, " ", ", ".join(words), class_="fp-strength")


def _stats(unit: Unit) -> str:
    p = unit.profile
    stats = [f"Speed {p.speed}", f"Accuracy {p.accuracy}"]
    if unit.vehicle:
        stats += [f"{name.title()} {value}" for name, value in p.armour]
    else:
        soldier = unit.figures[0].soldier if len(unit.figures) == 1 else None
        soldier = soldier or next((f.soldier for f in unit.figures if f.profile == p), None)
        fighter = soldier or p
        stats += [f"Defence {p.defence}", f"Morale {p.morale}", f"Combat Skill {p.combat_skill}"]
        stats += [f"Attack {fighter.attack}", f"Strikes {fighter.strikes}"]
    return " · ".join(stat.replace(" ", "\N{NO-BREAK SPACE}") for stat in stats)


def _weapon(weapon: Weapon, crippled: bool) -> Markup:
    ranges = f"{figure(weapon.effective_range)}/{figure(weapon.max_range)}″"
    text = f"{weapon.name}: {counted(weapon.shots, 'shot')}, Damage {weapon.damage}, {ranges}"
    text += ", Heavy" * (weapon.type == "heavy") + ", indirect" * weapon.indirect
    text += "".join(f", {name}" for name in weapon.traits)
    return tag("small", join(tag("s", text), " crippled") if crippled else text)


def _traits(rules: WargameRules, state: State, unit: Unit) -> Iterator[Markup]:
    lent, figures = state.lent(unit), unit.figures
    own = {name for figure in figures for name in figure.traits}
    own |= {name for figure in figures if figure.soldier for name in figure.soldier.blades}
    fired = {name for figure in figures for weapon in figure.weapons for name in weapon.traits}
    for trait in rules.traits:
        if trait.name in {*own, *fired, *lent}:
            whose = "" if trait.name in own | fired else "from an aura"
            yield tag("small", traits.line(trait, whose))


def heading(state: State, unit: Unit) -> Markup:
    name = tag("span", tag("b", unit.name), " ", _status(state, unit), class_="fp-card-name")
    return join(name, _strength(unit))


def details(rules: WargameRules, state: State, unit: Unit) -> Markup:
    if not unit.figures:
        return tag("small", counted(unit.points, "point"))
    weapons = dict.fromkeys(
        (weapon, place in unit.crippled)
        for model in unit.figures
        for place, weapon in enumerate(model.weapons)
    )
    arms = (_weapon(*each) for each in weapons)
    return join(tag("small", _stats(unit)), arms, _traits(rules, state, unit))


def _card(rules: WargameRules, state: State, unit: Unit) -> dict[str, Any]:
    picture = unit.figures and icon(look_of(unit.profile, unit.figures[0].weapons))
    return {
        "name": unit.name,
        "gone": unit.place == "lost",
        "html": join(picture, heading(state, unit), details(rules, state, unit)),
    }


def forces(rules: WargameRules, state: State) -> list[dict[str, Any]]:
    scores = standing(rules, state).scores
    return [
        {
            "name": player.name,
            "score": scores[player.name],
            "order": ORDER_NAMES[order] if (order := state.order(player.name)) else "",
            "cards": [
                _card(rules, state, unit) for unit in state.units if unit.player == player.name
            ],
        }
        for player in state.scenario.players
    ]
