"""The words of each rule and glossary term, with the numbers and readings in force."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from ..house_rules import value_of
from ..rules import BOOK_RULES, Rules, book_settings, catalogue
from .placeholders import Filled, fill

__all__ = ["Filled", "fill", "glossary", "original", "statement"]


def statement(number: str, rules: Rules, *, for_reference: bool = False) -> Filled:
    """A rule in Markdown. A ruling joins it when a house rule changes what only the ruling says.

    For a quick reference, so do the rulings that every game needs, and asides are left out.
    """
    said = fill(
        _wording(number, rules, for_reference=for_reference), rules, asides=not for_reference
    )
    return Filled(said.text, said.settings | _settings_of(number))


def original(number: str, rules: Rules) -> str:
    """What the book says in place of `statement(number, rules)`."""
    return fill(_wording(number, rules, for_reference=False), BOOK_RULES).text


@cache
def glossary(game: str) -> Mapping[str, str]:
    """Each of a game's terms, with its meaning ready for `fill`."""
    source = files(f"flashpoint_engine.{game}").joinpath("glossary.toml")
    return tomllib.loads(source.read_text(encoding="utf-8"))


@cache
def _settings_of(number: str) -> frozenset[str]:
    return frozenset(key for key, setting in book_settings().items() if setting.rule == number)


def _wording(number: str, rules: Rules, *, for_reference: bool) -> str:
    rule = catalogue()[number]
    changed = {k for k in _settings_of(number) if value_of(rules, k) != book_settings()[k].value}
    unsaid = changed - fill(rule.text, rules).settings
    added = []
    for ruling in rule.rulings:
        says = fill(ruling.text, rules).settings
        if says & unsaid or (for_reference and ruling.on_reference):
            added.append(ruling.text)
            unsaid -= says
    return f"{rule.text}\n\n{' '.join(added)}"
