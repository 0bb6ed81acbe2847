"""House rules as they are being edited, and what the editor's buttons do to them."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from pydantic import Field, model_validator

from flashpoint_engine.core.errors import InvalidInputError, located
from flashpoint_engine.core.model import Model, quote
from flashpoint_engine.core.words import counted
from flashpoint_engine.games import GameKey
from flashpoint_engine.house_rules import LONGEST_NAME, LONGEST_WHY, HouseRules, changed, tables_in
from flashpoint_engine.presets import presets
from flashpoint_engine.rules import BOOK_RULES, Rules, book_settings
from flashpoint_widgets.runtime.edition import Edition
from flashpoint_widgets.runtime.files import File
from flashpoint_widgets.runtime.spec import Piece


class EditorInputs(Model):
    name: str = Field("", max_length=LONGEST_NAME)
    why: str = Field("", max_length=LONGEST_WHY)
    rules: Rules = BOOK_RULES
    game: GameKey = "challenge"
    """The one whose settings are on show."""

    @model_validator(mode="wrap")
    @classmethod
    def _without_an_undone_presets_words(
        cls, data: object, read: Callable[[object], "EditorInputs"]
    ) -> "EditorInputs":
        inputs = read(data)
        for preset in presets().values():
            if inputs.why == preset.why and not preset.changes.keys() & inputs.house.changes.keys():
                name = "" if inputs.name == preset.name else inputs.name
                return inputs.model_copy(update={"name": name, "why": ""})
        return inputs

    @property
    def house(self) -> HouseRules:
        return HouseRules(self.rules, self.name.strip(), self.why.strip())

    def holding(self, house: HouseRules) -> "EditorInputs":
        return self.but(name=house.name, why=house.why, rules=house.rules)


def use_preset(inputs: EditorInputs, _: Edition, arguments: Mapping[str, Any]) -> EditorInputs:
    preset = presets().get(str(arguments.get("name")))
    if preset is None:
        raise InvalidInputError(f"no preset is called {quote(arguments.get('name'))}")
    return inputs.holding(preset).but(game=next(iter(preset.changes)).partition(".")[0])


def upload(inputs: EditorInputs, _: Edition, arguments: Mapping[str, Any]) -> EditorInputs:
    file = File.uploaded(arguments)
    with located(file.name):
        return inputs.holding(HouseRules.read(tables_in(file.content)))


def revert(inputs: EditorInputs, _: Edition, arguments: Mapping[str, Any]) -> EditorInputs:
    setting = book_settings().get(str(arguments.get("key")))
    if setting is None:
        raise InvalidInputError(f"no rule is called {quote(arguments.get('key'))}")
    return inputs.but(rules=changed(inputs.rules, {setting.key: setting.value}))


def clear(inputs: EditorInputs, _: Edition, __: Mapping[str, Any]) -> EditorInputs:
    return inputs.holding(HouseRules())


def missing(before: EditorInputs, after: EditorInputs) -> Iterator[Piece[EditorInputs]]:
    house = before.house
    if house.changes and house != after.house:
        name = f" “{house.name}”" if house.name else ""
        yield Piece(f"House rules{name}, with {counted(len(house.changes), 'change')}", before)


def download(inputs: EditorInputs, _: Edition) -> File:
    stem = re.sub(r"\W+", "-", inputs.name.lower()).strip("-") or "house-rules"
    return File(f"{stem}.toml", inputs.house.to_toml().encode())
