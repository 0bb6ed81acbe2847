"""The words of each rule and glossary term, with the numbers and readings in force."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from ..core.catalogue import Ruling
from ..house_rules import value_of
from ..rules import BOOK_RULES, Rules, book_settings, catalogue
from .placeholders import Filled, fill

__all__ = ["Filled", "fill", "glossary", "statement"]

_OURS = "[Ruling] "


def statement(
    number: str,
    rules: Rules,
    worded: str = "",
    beside: Rules = BOOK_RULES,
    *,
    for_reference: bool = False,
) -> Filled:
    """A rule in Markdown: as `worded` by a designer, or else in the book's words.

    The book's words are the author's part, and then the rulings that play needs. Another ruling
    joins them when only it says how `rules` differ from the book's, or from those `beside` them.
    A quick reference has its own choice of rulings, unmarked, and no asides.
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


@cache
def _boxed(number: str) -> tuple[Ruling, ...]:
    """The rule's own come first."""
    rules = sorted(catalogue().values(), key=lambda rule: rule.number != number)
    return tuple(ruling for rule in rules for ruling in rule.rulings if number in ruling.in_box)


def _wording(number: str, rules: Rules, beside: Rules, *, for_reference: bool) -> str:
    rule = catalogue()[number]
    changed = {
        key
        for key in _settings_of(number)
        if {value_of(rules, key), value_of(beside, key)} != {book_settings()[key].value}
    }
    added = [] if for_reference else [ruling.text for ruling in _boxed(number)]
    unsaid = changed.difference(*(fill(text, rules).settings for text in (rule.text, *added)))
    for ruling in rule.rulings:
        says = fill(ruling.text, rules).settings
        if says & unsaid or (for_reference and ruling.on_reference):
            added.append(ruling.text)
            unsaid -= says
    marked = added and not for_reference and not rule.text.startswith(_OURS)
    return f"{rule.text}\n\n{_OURS if marked else ''}{' '.join(added)}"
