"""A rule as it opens over another page."""

import json
import re
from collections.abc import Mapping
from importlib import import_module

from markupsafe import Markup

from flashpoint_engine.edition import Edition
from flashpoint_widgets.runtime.contents import chapters
from flashpoint_widgets.runtime.figure import drawn
from flashpoint_widgets.ui.html import join

from ..wargame import traits
from .wording import changed_passages, rule

# The tables that a rule's words send the reader to. Their games are imported only when needed.
_TABLES = {"C7": ("challenge", "matrix"), "W14": ("wargame.shooting", "wound_table")}
_TERM = re.compile(r'<a class="fp-term"[^>]*>(.*?)</a>')
_ID = re.compile(r' id="[^"]*"')


def card(edition: Edition, number: str) -> str:
    """Its box and notes, with no ids to clash with the page's, and no glossary notes."""

    def draw(edition: Edition) -> Markup:
        if number not in _TABLES:
            return rule(edition, number)
        module, name = _TABLES[number]
        table = getattr(import_module(f"..{module}", __package__), name)
        return join(rule(edition, number), table(edition))

    game = next(chapter.game for chapter in chapters().values() if number in chapter.rules)
    return _ID.sub("", _TERM.sub(r"\1", str(drawn(draw, edition, game))))


def changed_wording(edition: Edition) -> Mapping[str, str]:
    """The passages that a reader's rules change, and the cards of the rules that they belong to.

    "traits" is JSON: search's entries for them, if they are not the book's.
    """
    changed = changed_passages(edition)
    if edition.every_trait != edition.book.every_trait:
        changed["traits"] = json.dumps(traits.search_entries(edition))
    numbers = {key.partition("-")[0] for key in changed} | set(edition.additions.get("notes", ()))
    numbers |= {new.after for new in edition.new_rules if new not in edition.book.new_rules}
    taught = (number for chapter in chapters().values() for number in chapter.rules)
    return changed | {f"card-{n}": card(edition, n) for n in taught if n in numbers}
