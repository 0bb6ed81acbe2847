"""What the maker's boxes and buttons do to the reader's house rules."""

from collections.abc import Mapping
from itertools import count
from typing import Any, Literal

from pydantic import Field

from flashpoint_engine.core.errors import InvalidInputError, located
from flashpoint_engine.core.files.reading import parse_json
from flashpoint_engine.core.model import Model, Whole
from flashpoint_engine.edition import Edition, NewRule, slug
from flashpoint_engine.edition.files import fitted
from flashpoint_engine.rules import BOOK_RULES, catalogue
from flashpoint_engine.wargame.battle.draft import Draft
from flashpoint_engine.wargame.battle.scenario import Outline
from flashpoint_engine.wording import fill
from flashpoint_widgets.runtime.files import File

from ...wargame.scenario_builder import keeping as builder
from ...wargame.scenario_builder.inputs import Inputs as BuilderInputs
from ..rules_editor.inputs import EditorInputs, edits

Arguments = Mapping[str, Any]


class MakerInputs(EditorInputs):
    rule: str = Field("", max_length=8)
    """The number of the one whose words are on show."""


class _Typed(Model):
    part: Literal["release", "wording", "notes", "title", "text"]
    rule: str = ""
    index: Whole = Field(0, ge=0)
    """Among the reader's new rules."""
    text: str


def books_wording(book: Edition, number: str) -> str:
    return book.wording.get(number) or catalogue()[number].text


def _with(inputs: MakerInputs, **parts: object) -> MakerInputs:
    return inputs.but(parts=inputs.parts | parts)


def write(inputs: MakerInputs, edition: Edition, arguments: Arguments) -> MakerInputs:
    typed = _Typed.read(arguments)
    text = typed.text.strip()
    if typed.part == "release":
        return _with(inputs, release=text)
    if typed.part != "title":
        # Here, so that a mistake is not called by its key in a file.
        fill(text, BOOK_RULES)
    if typed.part in ("title", "text"):
        rules = [*inputs.parts.get("new_rules", ())]
        if typed.index >= len(rules):
            raise InvalidInputError("that rule is no longer there")
        rules[typed.index] = NewRule.read(rules[typed.index] | {typed.part: text}).model_dump()
        return _with(inputs, new_rules=rules)
    texts = {**inputs.parts.get(typed.part, {}), typed.rule: text}
    reworded = typed.part == "wording" and typed.rule in catalogue()
    if reworded and text in ("", books_wording(edition.book, typed.rule).strip()):
        del texts[typed.rule]
    return _with(inputs, **{typed.part: texts})


def add_rule(inputs: MakerInputs, edition: Edition, arguments: Arguments) -> MakerInputs:
    taken = {slug(rule.title) for rule in inputs.house(edition).new_rules}
    title = next(t for n in count(1) if slug(t := f"New rule {n}") not in taken)
    rule = {"after": arguments.get("rule"), "title": title, "text": "Say what happens."}
    return _with(inputs, new_rules=[*inputs.parts.get("new_rules", ()), rule])


def remove(inputs: MakerInputs, _: Edition, arguments: Arguments) -> MakerInputs:
    """By a place that `additions` gives. What has already gone is no fault."""
    part, __, key = str(arguments.get("place")).partition(".")
    held = inputs.parts.get(part)
    if isinstance(held, dict):
        return _with(inputs, **{part: {k: v for k, v in held.items() if k != key}})
    if part == "traits":
        return inputs.with_traits(row for row in inputs.traits if row["name"] != key)
    if part == "new_rules" and held:
        return _with(inputs, new_rules=[r for r in held if NewRule.read(r).anchor != key])
    return inputs


def include(inputs: MakerInputs, edition: Edition, arguments: Arguments) -> MakerInputs:
    """Put a game or the samples in the edition, or leave them out."""
    name, on = arguments.get("name"), bool(arguments.get("on"))
    if name == "samples":
        if not on and not edition.own_units.fielded():
            raise InvalidInputError("Make a unit of your own before you leave out the samples.")
        return _with(inputs, samples=on)
    games = [game for game in inputs.house(edition).games if game != name] + [name] * on
    if not games:
        raise InvalidInputError("An edition needs at least one game.")
    return _with(inputs, games=games)


def _with_scenario(inputs: MakerInputs, edition: Edition, outline: Outline) -> MakerInputs:
    house = edits(inputs, edition)
    Draft.read(outline.to_data()).finished(house.rules.wargame, house.roster)
    same = (key for key, each in house.scenarios.items() if each.name == outline.name)
    stem = slug(outline.name)[:70] or "scenario"
    free = (
        key for n in count(1) if (key := f"{stem}-{n}" if n > 1 else stem) not in house.scenarios
    )
    added = {next(same, None) or next(free): fitted(outline, house).to_data()}
    return _with(inputs, scenarios=inputs.parts.get("scenarios", {}) | added)


def take_draft(inputs: MakerInputs, edition: Edition, arguments: Arguments) -> MakerInputs:
    """From the scenario builder's stored text. It replaces a scenario of the same name."""
    if not arguments.get("text"):
        raise InvalidInputError("The scenario builder is empty. Make a scenario there first.")
    with located("The builder’s scenario is not ready"):
        draft = builder.load(parse_json(str(arguments["text"])), BuilderInputs()).draft
        return _with_scenario(inputs, edition, Outline.read(draft.to_data()))


def upload_scenario(inputs: MakerInputs, edition: Edition, arguments: Arguments) -> MakerInputs:
    file = File.uploaded(arguments)
    with located(file.name):
        return _with_scenario(inputs, edition, Outline.from_toml(file.content))


def as_zip(edition: Edition) -> File:
    """Refused unless it opens again, as a scenario may have lost one of its units."""
    content = edition.to_zip()
    with located("The edition is not ready"):
        Edition.from_bytes(content)
    return File(f"{slug(edition.flattened().title) or 'edition'}.zip", content)


def download(inputs: MakerInputs, edition: Edition) -> File:
    return as_zip(edits(inputs, edition))
