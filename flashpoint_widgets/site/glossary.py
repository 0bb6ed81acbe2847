"""The glossary's terms, read from its chapter, and finding them in prose."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from markupsafe import Markup

from ..shared.contents import chapters
from ..shared.html import RULE_NUMBER, join, tag, with_links

ENTRY = re.compile(r"\*\*(.+?)\*\* — (.+)")
_SHORTEST_IN_LOWER_CASE = 8
"""A shorter word, such as "take" or "turn", is a term only when it is written as one."""


@dataclass(frozen=True)
class Term:
    word: str
    meaning: str
    game: str

    @property
    def rules(self) -> list[str]:
        return RULE_NUMBER.findall(self.meaning)

    @property
    def anchor(self) -> str:
        # "Charge" and "Charge!" are two terms.
        return "-".join([self.game, *re.findall(r"\w+", self.word.lower().replace("!", " order"))])

    @property
    def href(self) -> str:
        return f"{chapters()['glossary'].href}#{self.anchor}"


def term_in(paragraph: str) -> Term | None:
    """The term that a paragraph of the glossary defines. Its first rule says whose it is."""
    entry = ENTRY.fullmatch(paragraph)
    rule = entry and RULE_NUMBER.search(entry[2])
    if not (entry and rule):
        return None
    game = next(chapter.game for chapter in chapters().values() if rule[0] in chapter.rules)
    return Term(entry[1], entry[2].replace("*", ""), game)


@cache
def terms() -> tuple[Term, ...]:
    cells = json.loads(chapters()["glossary"].path.read_bytes())["cells"]
    return tuple(filter(None, (term_in(line.strip()) for c in cells for line in c["source"])))


class TermMarker:
    """Marks each of a game's terms the first time that a chapter uses it."""

    def __init__(self, game: str) -> None:
        self._unmarked = {term.word.lower(): term for term in terms() if term.game == game}
        words = sorted(self._unmarked, key=len, reverse=True)
        self._pattern = re.compile(rf"\b({'|'.join(map(re.escape, words))})s?(?!\w)", re.IGNORECASE)

    def defined_here(self, bold_text: str) -> None:
        """A term in bold is being explained, so it needs no note in this chapter."""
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
                meaning = f"{term.word}: {term.meaning}"
                yield tag("a", match[0], class_="fp-term", href=term.href, data_meaning=meaning)
                done = match.end()
        yield with_links(text[done:])
