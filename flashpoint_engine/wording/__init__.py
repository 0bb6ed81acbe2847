"""The words of each rule and glossary term, with the numbers and readings in force."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from ..house_rules import value_of
from ..rules import BOOK_RULES, Rules, book_settings, catalogue
from .placeholders import Filled, fill

__all__ = ["Filled", "fill", "glossary", "statement"]


def statement(
    number: str,
    rules: Rules,
    worded: str = "",
    beside: Rules = BOOK_RULES,
    *,
    for_reference: bool = False,
) -> Filled:
    """A rule in Markdown: as `worded` by a designer, or else in the book's words.

    A ruling joins the book's words when only it says how `rules` differ from the book's, or from
    those `beside` them. For a quick reference, so do the rulings that every game needs, and asides
    are left out.
    """
    wording = worded or _wording(number, rules, beside, for_reference=for_reference)
    said = fill(wording, rules, asides=not for_reference)
    return Filled(said.text, said.settings | _settings_of(number))


@cache
def glossary(game: str) -> Mapping[str, str]:
    """Each of a game's terms, with its meaning ready for `fill`."""
    source = files(f"flashpoint_engine.{game}").joinpath("glossary.toml")
    return tomllib.loads(source.read_text(encoding="utf-8"))


@cache
def _settings_of(number: str) -> frozenset[str]:
    return frozenset(key for key, setting in book_settings().items() if setting.rule == number)


def _wording(number: str, rules: Rules, beside: Rules, *, for_reference: bool) -> str:
    rule = catalogue()[number]
    changed = {
        key
        for key in _settings_of(number)
        if {value_of(rules, key), value_of(beside, key)} != {book_settings()[key].value}
    }
    unsaid = changed - fill(rule.text, rules).settings
    added = []
    for ruling in rule.rulings:
        says = fill(ruling.text, rules).settings
        if says & unsaid or (for_reference and ruling.on_reference):
            added.append(ruling.text)
            unsaid -= says
    return f"{rule.text}\n\n{' '.join(added)}"
