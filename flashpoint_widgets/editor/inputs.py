"""House rules as they are being edited, and what the editor's buttons do to them."""

import re
from collections.abc import Mapping
from typing import Any, Literal

from pydantic import Field

from flashpoint_engine.core.errors import InvalidInputError, located
from flashpoint_engine.core.model import Model, quote
from flashpoint_engine.house_rules import LONGEST_NAME, LONGEST_WHY, HouseRules, changed, tables_in
from flashpoint_engine.presets import presets
from flashpoint_engine.rules import BOOK_RULES, Rules, book_settings

from ..shared.edition import Edition
from ..shared.files import File


class EditorInputs(Model):
    name: str = Field("", max_length=LONGEST_NAME)
    why: str = Field("", max_length=LONGEST_WHY)
    rules: Rules = BOOK_RULES
    game: Literal["challenge", "mishaps", "wargame"] = "challenge"
    """The one whose settings are on show."""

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


def restore(inputs: EditorInputs, _: Edition, arguments: Mapping[str, Any]) -> EditorInputs:
    """The book's own rules, or with `house` those that a preset or a reset replaced."""
    return inputs.holding(HouseRules.read(arguments.get("house", {})))


def download(inputs: EditorInputs, _: Edition) -> File:
    stem = re.sub(r"\W+", "-", inputs.name.lower()).strip("-") or "house-rules"
    return File(f"{stem}.toml", inputs.house.to_toml().encode())
