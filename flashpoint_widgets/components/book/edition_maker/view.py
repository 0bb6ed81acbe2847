from dataclasses import replace
from typing import Any, cast

from flashpoint_engine.core.words import counted, listed
from flashpoint_engine.edition import LONGEST_NAME, LONGEST_RELEASE, LONGEST_WHY, Edition
from flashpoint_engine.games import GAMES
from flashpoint_engine.house_rules import value_of
from flashpoint_engine.rules import book_settings, catalogue
from flashpoint_engine.wargame.forces.own_units import own_rows
from flashpoint_engine.wording.placeholders import LONGEST
from flashpoint_widgets.figures.book import wording
from flashpoint_widgets.figures.book.rulings import additions, game_title
from flashpoint_widgets.runtime.contents import chapters
from flashpoint_widgets.runtime.spec import Show, Spec, View
from flashpoint_widgets.ui import controls

from ..rules_editor import SPEC as EDITOR
from . import actions
from .actions import MakerInputs


def contents(edition: Edition) -> str:
    """Such as "2 settings, 1 unit and 1 scenario"."""
    added = edition.additions
    units, weapons = own_rows(edition.roster, edition.without_units().roster)
    parts = {
        "setting": edition.changes,
        "trait": added.get("traits", ()),
        "reworded rule": added.get("wording", ()),
        "note": added.get("notes", ()),
        "new rule": added.get("new_rules", ()),
        "unit": units,
        "weapon": weapons,
        "scenario": added.get("scenarios", ()),
    }
    return listed(counted(len(part), noun) for noun, part in parts.items() if part)


def view(inputs: MakerInputs, edition: Edition, _show: Show) -> View:
    house = inputs.house(edition).with_units(edition.own_units)
    taught = {number for c in chapters(house).values() for number in c.rules}
    titles = {n: f"{n} {rule.title}" for n, rule in catalogue().items() if n in taught}
    number = inputs.rule if inputs.rule in titles else next(iter(titles))
    has = contents(house)
    return View(
        summary=f"Your edition has {has}."
        if has
        else "Your edition is still the same as the book.",
        controls={
            "about": [
                controls.text("name", "Name", inputs.name, LONGEST_NAME),
                controls.text("why", "What it is for", inputs.why, LONGEST_WHY),
            ],
            "rule": [controls.menu("rule", "Rule", number, titles)],
        },
        data={
            "brought": inputs.brought,
            "release": house.release,
            "longest": {"release": LONGEST_RELEASE, "title": LONGEST_NAME, "text": LONGEST},
            "included": [
                *({"name": g, "label": game_title(g), "on": g in house.games} for g in GAMES),
                {"name": "samples", "label": "The sample units", "on": house.samples},
            ],
            "rule": _rule(inputs, house, number),
            "wargame": "wargame" in house.games,
            "added": [{"place": p, "words": words} for p, words in additions(house) if "." in p],
        },
    )


def _rule(inputs: MakerInputs, house: Edition, number: str) -> dict[str, Any]:
    settings = (setting for setting in book_settings().values() if setting.rule == number)
    return {
        "number": number,
        "wording": actions.books_wording(house, number),
        "note": house.notes.get(number, ""),
        "new": [
            {"index": index, **rule}
            for index, rule in enumerate(inputs.parts.get("new_rules", ()))
            if rule["after"] == number
        ],
        "settings": [
            {
                "braces": f"{{{s.key.partition('.')[2]}}}",
                "value": s.words(value_of(house.rules, s.key)),
            }
            for s in settings
        ],
        "preview": wording.rule(house, number),
    }


SPEC = replace(
    cast(Spec[MakerInputs], EDITOR),
    id="maker",
    title="Your edition",
    home="designers-edition",
    inputs=MakerInputs,
    view=view,
    actions={
        "upload": cast(Any, EDITOR.actions["upload"]),
        "write": actions.write,
        "add_rule": actions.add_rule,
        "remove": actions.remove,
        "include": actions.include,
        "take_draft": actions.take_draft,
        "upload_scenario": actions.upload_scenario,
    },
    downloads={"zip": actions.download},
    stored=replace(
        cast(Any, EDITOR.stored), replacing=("upload", "remove", "take_draft", "upload_scenario")
    ),
)
