"""The trait editor: menus made from the engine's own list of effects, and an attack to try."""

import json
from collections.abc import Iterator
from typing import Any

from flashpoint_engine.core.words import inches, signed
from flashpoint_engine.edition import LONGEST_NAME, Edition
from flashpoint_engine.wargame.traits.conditions import When
from flashpoint_engine.wargame.traits.effects import KINDS, Effect, Stats
from flashpoint_engine.wargame.traits.idle import idle_effects
from flashpoint_engine.wargame.traits.parts import Part
from flashpoint_engine.wargame.traits.samples import sample_traits
from flashpoint_engine.wargame.traits.trait import LONGEST_TEXT, MOST_EFFECTS, Trait
from flashpoint_widgets.figures.wargame.traits import carriers, line
from flashpoint_widgets.ui.controls import Control, menu, stepper, text, toggle
from flashpoint_widgets.ui.html import tag

from .inputs import EditorInputs, TrialInputs
from .trait_edits import GIVEN

_DISTANCES = (1, 2, 3, 4, 6, 9, 12, 18, 24)
_AMOUNTS = range(1, 7)


def traits_view(inputs: EditorInputs, house: Edition) -> dict[str, Any]:
    names = {trait.name: trait.name for trait in house.every_trait}
    trait = next((each for each in house.every_trait if each.name == inputs.trait), None)
    return {
        "pick": [menu("trait", "Trait", inputs.trait, names)] if names else [],
        "samples": [sample.name for sample in sample_traits()],
        "open": trait and _open(trait, inputs, house),
    }


def _open(trait: Trait, inputs: EditorInputs, house: Edition) -> dict[str, Any]:
    roster, rules, points = house.roster, house.rules.wargame, Trait.parts()["points"]
    auras = {None: "None"} | {n: inches(n) for n in sorted({*_DISTANCES, trait.aura or 1})}
    rows = {
        "factions": roster.factions,
        "units": [unit.name for unit in roster.units],
        "weapons": [weapon.name for weapon in roster.weapons],
    }
    takers = {
        f"{table}:{name}": f"{table[:-1].capitalize()}: {name}"
        for table in GIVEN
        for name in rows[table]
        if name not in getattr(trait, table)
    }
    kinds = {"": "Choose…"} | {key: kind.title for key, kind in KINDS.items()}
    more = [menu("draft.more", "Add an effect", "", kinds)] * (len(trait.effects) < MOST_EFFECTS)
    low, high = int(points.low or 0), int(points.high or 0)
    return {
        "name": trait.name,
        "own": any(row["name"] == trait.name for row in inputs.traits),
        "in_book": any(each.name == trait.name for each in house.book.traits),
        "about": [text("draft.name", "Trait’s name", trait.name, LONGEST_NAME)],
        "effects": [_effect(f"draft.effects.{n}", e, house) for n, e in enumerate(trait.effects)],
        "more": more,
        "wording": line(trait),
        "idle": idle_effects(rules, roster, trait),
        "give": [menu("draft.give", "Give it to", "", {"": "Choose…"} | takers)],
        "given": [
            {"value": f"{table}:{name}", "name": name}
            for table in GIVEN
            for name in getattr(trait, table)
        ],
        "carriers": carriers(house, trait) or "Nobody carries it yet.",
        "details": [
            text("draft.text", "In your own words", trait.text, LONGEST_TEXT),
            menu("draft.aura", "Aura: friends this near have it too", trait.aura, auras),
            stepper("draft.points", points.title, trait.points, low, high),
        ],
        **_trial(trait, inputs.trial, house),
    }


def _options(part: Part, house: Edition, value: Any = None) -> dict[Any, str]:
    if part.control == "trait":
        return {trait.name: f"the enemy has {trait.name}" for trait in house.every_trait}
    if part.control == "inches":
        return {n: f"within {inches(n)}" for n in sorted({*_DISTANCES, value or 1})}
    if part.control == "whole":
        return {n: str(n) for n in range(int(part.low or 0), int(part.high or 0) + 1)}
    return dict(part.options)


def _effect(path: str, effect: Effect, house: Edition) -> dict[str, Any]:
    """Its controls, in the order of its sentence."""
    when, kind, fields = effect.when.given(), effect.kind, Effect.parts()
    conditions, more = [], {"": "Always" if not when else "Choose…"}
    for key, part in When.parts().items():
        options = _options(part, house, when.get(key))
        if key in when:
            options |= {when[key]: options.get(when[key], str(when[key])), None: "(take this off)"}
            conditions.append(menu(f"{path}.when.{key}", part.title, when[key], options))
        else:
            more |= {json.dumps([key, value]): words for value, words in options.items()}
    kinds = {key: each.title for key, each in KINDS.items()}
    die = kind.die(effect)
    faces = range(1, house.rules.wargame.die(die) + 1) if die else ()
    return {
        "words": effect.words,
        "menus": [
            *conditions,
            menu(f"{path}.condition", "And" if when else "When", "", more),
            menu(f"{path}.kind", "Effect", kind.key, kinds),
            *(
                c
                for key in (kind.key, *kind.needs)
                for c in _field(path, effect, fields[key], house)
            ),
            menu(f"{path}.on", fields["on"].title, effect.on, fields["on"].options),
        ],
        "faces": [toggle(f"{path}.face.{n}", str(n), n in (effect.faces or ())) for n in faces],
    }


def _field(path: str, effect: Effect, part: Part, house: Edition) -> Iterator[Control]:
    value = getattr(effect, part.key)
    if part.control == "stats":
        amounts, stats = value.given(), Stats.parts()
        for stat, amount in amounts.items():
            titles = {key: s.title for key, s in stats.items() if key == stat or key not in amounts}
            yield menu(f"{path}.stat.{stat}", "Stat", stat, titles)
            far = stats[stat].control == "inches"
            sizes = {
                amount,
                *(n * way for n in (_DISTANCES if far else _AMOUNTS) for way in (1, -1)),
            }
            words = {n: signed(n) + "″" * far for n in sorted(sizes, reverse=True)}
            yield menu(f"{path}.{part.key}.{stat}", "By", amount, words)
    elif part.control == "several":
        for place, one in enumerate(value):
            yield menu(f"{path}.{part.key}.{place}", part.title, one, part.options)
    elif part.control != "yes":
        yield menu(f"{path}.{part.key}", part.title, value, _options(part, house))


def _trial(trait: Trait, asked: TrialInputs, house: Edition) -> dict[str, Any]:
    # Every page has this editor, and most never open a trait.
    from flashpoint_engine.comparison.trait_questions import ATTACKS, Trial, attacks_of
    from flashpoint_widgets.figures.wargame.trait_odds import before_and_after

    fitting, units = attacks_of(trait), {unit.name: unit.name for unit in house.roster.units}
    if not (fitting and house.roster.fielded()):
        why = "It changes no attack, so only a battle will show it." if trait.effects else ""
        return {"trial": [], "odds": why and tag("p", why, class_="fp-hint")}
    names = (name if name in units else "" for name in (asked.bearer, asked.enemy))
    attack = next((each for each in ATTACKS if each == asked.attack), fitting[0])
    trial = Trial.of(trait, house.fielded, attack, *names)
    return {
        "trial": [
            menu("trial.bearer", "Try it on", trial.bearer.name, units),
            menu("trial.attack", "Attack", trial.attack, ATTACKS),
            menu("trial.enemy", "Enemy", trial.enemy.name, units),
        ],
        "odds": before_and_after(trial, house.rules),
    }
