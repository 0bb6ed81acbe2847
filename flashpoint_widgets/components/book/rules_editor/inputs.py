"""House rules as they are being edited, and what the editor's buttons do to them."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal, Self

from pydantic import Field, field_validator

from flashpoint_engine.core.errors import InvalidInputError, located
from flashpoint_engine.core.files.folders import is_zip
from flashpoint_engine.core.model import Model, quote
from flashpoint_engine.core.words import counted
from flashpoint_engine.edition import FORMAT, LONGEST_NAME, LONGEST_WHY, Edition, count_of, split
from flashpoint_engine.house_rules import flattened
from flashpoint_engine.presets import presets
from flashpoint_engine.rules import book_settings
from flashpoint_engine.wargame.forces.own_units import stored_units
from flashpoint_widgets.runtime.files import File
from flashpoint_widgets.runtime.spec import Piece


class TrialInputs(Model):
    """The attack that a trait is tried in. What is left out is chosen to suit the trait."""

    attack: str = Field("", max_length=LONGEST_NAME)
    bearer: str = Field("", max_length=LONGEST_NAME)
    enemy: str = Field("", max_length=LONGEST_NAME)


class EditorInputs(Model):
    """Only what differs from the book, so that it can lie on any published edition."""

    name: str = Field("", max_length=LONGEST_NAME)
    why: str = Field("", max_length=LONGEST_WHY)
    rules: dict[str, Any] = Field(default_factory=dict)
    """By dotted key."""
    parts: dict[str, Any] = Field(default_factory=dict)
    """All else, as `Edition.to_json` has it."""
    game: Literal["challenge", "mishaps", "wargame"] = "challenge"
    """The one whose settings are on show."""
    brought: str = ""
    """The units of the file that was last opened, for the browser to store in its turn."""
    trait: str = Field("", max_length=LONGEST_NAME)
    """The name of the one that is open."""
    draft: dict[str, Any] = Field(default_factory=dict)
    trial: TrialInputs = TrialInputs()

    @field_validator("rules")
    @classmethod
    def _dotted(cls, rules: dict[str, Any]) -> dict[str, Any]:
        # A control sets its key as nested tables, which come last.
        return dict(flattened(rules))

    @property
    def stored(self) -> dict[str, Any]:
        heading = {"name": self.name.strip(), "why": self.why.strip()}
        return FORMAT.labelled(heading | self.rules | self.parts)

    @property
    def is_blank(self) -> bool:
        return not self.rules and not self.parts

    @property
    def traits(self) -> list[dict[str, Any]]:
        return list(self.parts.get("traits", ()))

    def with_traits(self, rows: Iterable[dict[str, Any]]) -> Self:
        parts = self.parts | {"traits": list(rows)}
        return self.but(parts={key: part for key, part in parts.items() if part != []})

    def opening(self, data: object) -> Self:
        """With stored house rules. Their values are judged by `house`."""
        parts, rules = split(data)
        return self.but(
            name=parts.pop("name", ""), why=parts.pop("why", ""), rules=rules, parts=parts
        )

    def house(self, edition: Edition) -> Edition:
        """These house rules on the book that `edition` lies on, without the reader's units."""
        book = edition.book
        # Apart, so that a setting is refused in the words of its control.
        rest = Edition.read(self.model_copy(update={"rules": {}}).stored, book)
        return rest.with_changes(self.rules)

    def holding(self, house: Edition) -> Self:
        return self.opening(house.without_units().to_json())


def under(inputs: EditorInputs, edition: Edition) -> EditorInputs:
    """Without what is the same as the book, or the words of a preset that has been undone."""
    house = inputs.house(edition)
    inputs = inputs.holding(house).but(name=inputs.name, why=inputs.why)
    for preset in presets().values():
        names = {trait.name for trait in preset.traits} & {trait.name for trait in house.traits}
        if inputs.why == preset.why and not (names or preset.changes.keys() & inputs.rules.keys()):
            inputs = inputs.but(name="" if inputs.name == preset.name else inputs.name, why="")
    return inputs if inputs.game in house.book.games else inputs.but(game=house.book.games[0])


def edits(inputs: EditorInputs, edition: Edition) -> Edition:
    return inputs.house(edition).with_units(edition.own_units)


def use_preset(inputs: EditorInputs, _: Edition, arguments: Mapping[str, Any]) -> EditorInputs:
    preset = presets().get(str(arguments.get("name")))
    if preset is None:
        raise InvalidInputError(f"no preset is called {quote(arguments.get('name'))}")
    # One preset takes the place of another. The reader's own traits, wording and name stay.
    offered = [row for each in presets().values() for row in each.additions.get("traits", ())]
    own = inputs.with_traits([row for row in inputs.traits if row not in offered])
    heading = {} if own.parts else {"name": preset.name, "why": preset.why}
    rows = {row["name"]: row for row in (*preset.additions.get("traits", ()), *own.traits)}
    return own.with_traits(rows.values()).but(
        **heading, rules=preset.changes, game=preset.touched[0]
    )


def upload(inputs: EditorInputs, edition: Edition, arguments: Mapping[str, Any]) -> EditorInputs:
    file = File.uploaded(arguments)
    with located(file.name):
        house = Edition.from_bytes(file.content, edition.book)
    whole = is_zip(file.content) or "units" in house.additions
    return inputs.holding(house).but(brought=units_text(house) if whole else "")


def units_text(house: Edition) -> str:
    """As the browser stores them."""
    return json.dumps(stored_units(house.roster, base=house.without_units().roster))


def revert(inputs: EditorInputs, _: Edition, arguments: Mapping[str, Any]) -> EditorInputs:
    if (key := str(arguments.get("key"))) not in book_settings():
        raise InvalidInputError(f"no rule is called {quote(arguments.get('key'))}")
    return inputs.but(rules={other: value for other, value in inputs.rules.items() if other != key})


def clear(inputs: EditorInputs, _: Edition, __: Mapping[str, Any]) -> EditorInputs:
    return inputs.opening({})


def _within(before: dict[str, Any], after: dict[str, Any]) -> bool:
    """Adding a scenario loses nothing."""
    old, new = before.get("scenarios", {}), after.get("scenarios", {})
    return before | {"scenarios": new | old} == after | {"scenarios": new}


def missing(before: EditorInputs, after: EditorInputs) -> Iterator[Piece[EditorInputs]]:
    if not before.is_blank and not _within(before.stored, after.stored):
        name = f" “{before.name.strip()}”" if before.name.strip() else ""
        count = count_of(before.rules | before.parts)
        yield Piece(f"House rules{name}, with {counted(count, 'change')}", before)


def download(inputs: EditorInputs, edition: Edition) -> File:
    stem = re.sub(r"\W+", "-", inputs.name.lower()).strip("-") or "house-rules"
    return File(f"{stem}.toml", inputs.house(edition).to_toml().encode())
