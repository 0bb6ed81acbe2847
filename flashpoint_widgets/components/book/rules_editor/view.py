from itertools import groupby
from typing import Any

from flashpoint_engine.core.settings import Setting
from flashpoint_engine.core.words import counted
from flashpoint_engine.edition import LONGEST_NAME, LONGEST_WHY, Edition
from flashpoint_engine.games import GAMES
from flashpoint_engine.house_rules import value_of
from flashpoint_engine.presets import presets
from flashpoint_engine.rules import book_settings, catalogue
from flashpoint_widgets.figures.book.rulings import additions, change
from flashpoint_widgets.runtime.spec import Show, Spec, Stored, View
from flashpoint_widgets.ui import controls

from . import inputs as actions
from . import trait_edits
from .inputs import EditorInputs
from .trait_view import traits_view

_GAMES = {key: game.title for key, game in GAMES.items()}


def view(inputs: EditorInputs, edition: Edition, show: Show) -> View:
    house = inputs.house(edition)
    changes, games = house.changes, house.book.games
    settings = [s for key, s in book_settings().items() if key.startswith(f"{inputs.game}.")]
    by_rule = {rule: [s for s in settings if s.rule == rule] for rule in catalogue()}
    return View(
        summary=f"{counted(house.count, 'change')} from the book."
        if house.count
        else "No changes yet.",
        controls={
            "about": [
                controls.text("name", "Name", inputs.name, LONGEST_NAME),
                controls.text("why", "Why", inputs.why, LONGEST_WHY),
            ],
            "game": [
                controls.choice("game", "Game", str(inputs.game), {g: _GAMES[g] for g in games})
            ],
        },
        data={
            "brought": inputs.brought,
            "traits": inputs.game == "wargame"
            and traits_view(inputs, actions.edits(inputs, edition)),
            "presets": [
                {"key": k, "name": p.name, "why": p.why}
                for k, p in presets().items()
                if p.touched[0] in games
            ],
            "changes": [
                {
                    "key": key,
                    "title": book_settings()[key].title,
                    "words": change(key, value, house),
                }
                for key, value in changes.items()
            ],
            "added": [words for _, words in additions(house)],
            "rules": [_rule(rule, own, house) for rule, own in by_rule.items() if own],
        },
    )


def _rule(number: str, settings: list[Setting], house: Edition) -> dict[str, Any]:
    rows = groupby(settings, lambda setting: setting.titles[:-1])
    return {
        "number": number,
        "title": catalogue()[number].title,
        "changed": sum(setting.key in house.changes for setting in settings),
        "rows": [
            {
                # The outermost title is the rule's own, or near enough.
                "title": ", ".join(titles[1:] or titles),
                "controls": [_control(s, house) for s in row],
            }
            for titles, row in rows
        ],
    }


def _control(setting: Setting, house: Edition) -> controls.Control:
    value, books = (value_of(each.rules, setting.key) for each in (house, house.book))
    path, label = f"rules.{setting.key}", setting.titles[-1]
    hint = "" if value == books else f"book: {setting.words(books)}"
    if isinstance(value, str):
        return controls.menu(path, label, value, setting.options, hint=hint)
    if isinstance(value, bool):
        return controls.toggle(path, label, value, hint=hint)
    low, high = setting.low or 0, setting.high or 0
    step = 1 if setting.whole else 1.0 if high > 50 else 0.5 if high > 3 else 0.05
    return controls.stepper(path, label, value, low, high, step=step, hint=hint)


SPEC = Spec(
    id="editor",
    label="Edit",
    title="Your house rules",
    game="book",
    inputs=EditorInputs,
    view=view,
    actions={
        "preset": actions.use_preset,
        "upload": actions.upload,
        "revert": actions.revert,
        "clear": actions.clear,
        "add_trait": trait_edits.add,
        "remove_trait": trait_edits.remove,
    },
    settle=trait_edits.settle,
    downloads={"toml": actions.download},
    stored=Stored(
        "house",
        dump=lambda inputs: inputs.stored,
        load=lambda data, inputs: inputs.opening(data),
        replacing=("preset", "upload", "clear", "remove_trait"),
        missing=actions.missing,
        merge=lambda ours, theirs: ours if theirs.is_blank else ours.opening(theirs.stored),
    ),
    edits=actions.edits,
    under=lambda inputs, edition: trait_edits.with_draft(actions.under(inputs, edition), edition),
)
