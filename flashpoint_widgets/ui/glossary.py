"""The glossary's terms, and finding them in prose."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from markupsafe import Markup

from flashpoint_engine.edition import BOOK_EDITION, Edition
from flashpoint_engine.games import GAMES
from flashpoint_engine.rules import Rules
from flashpoint_engine.wording import Filled, fill, glossary

from ..runtime.contents import chapters
from .html import RULE_NUMBER, join, setting_list, tag, with_links

_SHORTEST_IN_LOWER_CASE = 8
"""A shorter word, such as "take" or "turn", is a term only when it is written as one."""


@dataclass(frozen=True)
class Term:
    word: str
    meaning: Filled
    game: str

    @property
    def rules(self) -> list[str]:
        return RULE_NUMBER.findall(self.meaning.text)

    @property
    def anchor(self) -> str:
        # "Charge" and "Charge!" are two terms.
        return "-".join([self.game, *re.findall(r"\w+", self.word.lower().replace("!", " order"))])

    @property
    def href(self) -> str:
        return f"{chapters()['glossary'].href}#{self.anchor}"


@lru_cache(maxsize=4)
def terms(rules: Rules) -> tuple[Term, ...]:
    return tuple(
        Term(word, fill(meaning, rules), game)
        for game in GAMES
        for word, meaning in glossary(game).items()
    )


class TermMarker:
    """Marks each of a game's terms the first time that a text uses it."""

    def __init__(self, game: str, edition: Edition = BOOK_EDITION) -> None:
        self._unmarked = {t.word.lower(): t for t in terms(edition.rules) if t.game == game}
        words = sorted(self._unmarked, key=len, reverse=True)
        self._pattern = re.compile(rf"\b({'|'.join(map(re.escape, words))})s?(?!\w)", re.IGNORECASE)

    def defined_here(self, bold_text: str) -> None:
        """A term in bold is being explained, so it needs no note in this text."""
        self._unmarked.pop(bold_text.lower(), None)

    def marked(self, text: str) -> Markup:
        return join(self._pieces(text) if self._unmarked else with_links(text))

    def _pieces(self, text: str) -> Iterator[Markup]:
        done = 0
        for match in self._pattern.finditer(text):
            word, before = match[1].lower(), text[: match.start()].rstrip()
            capitalised = match[1][0].isupper() and before[-1:] not in ("", ".", "?", "!", ":")
            if word in self._unmarked and (capitalised or len(word) >= _SHORTEST_IN_LOWER_CASE):
                term = self._unmarked.pop(word)
                yield with_links(text[done : match.start()])
                yield _link(match[0], term)
                done = match.end()
        yield with_links(text[done:])


def _link(text: str, term: Term) -> Markup:
    return tag(
        "a",
        text,
        class_="fp-term",
        href=term.href,
        data_word=term.word,
        data_meaning=term.meaning.text,
        data_depends=setting_list(term.meaning.settings),
    )
