"""What the search box looks through. The browser does the searching, so it needs no kernel."""

import json
import re
from collections.abc import Iterator
from functools import cache

from markupsafe import Markup
from tornado.web import RequestHandler

from flashpoint_engine.rules import catalogue
from flashpoint_engine.wargame.roster import SAMPLE_ROSTER, STAT_NAMES, VEHICLE_STATS

from ..shared.contents import Chapter, chapters, rule_links
from .glossary import Term, TermMarker, terms
from .prose import prose, slug

INDEX_FILE = "search-index.js"
_RULE_BOX = re.compile(r'<div class="fp-rule" id="(\w+)">(.*?)</div>', re.DOTALL)
_BETWEEN_PARTS = re.compile(r"(?<=</span>)(?=<strong>)|(?=<(?:p|li|div|td|th|dt|dd|br)\b)")
_ABBREVIATION = re.compile(r"\b[A-Z]{2,}\b")
_ALSO_CALLED = re.compile(
    r"(?:also called|other games call(?: it)?) (?:an? )?([a-z ]+?)(?= or | \(|\.)"
)

Entry = dict[str, object]


def _entry(kind: str, title: str, href: str, text: str, keywords: list[str]) -> Entry:
    """`keywords` are other whole names for it, which count nearly as much as its title."""
    return {"kind": kind, "title": title, "href": href, "text": text, "keywords": keywords}


def _plain(markdown: str) -> str:
    return Markup(_BETWEEN_PARTS.sub(" ", prose(markdown, TermMarker("")))).striptags()


def _other_names(term: Term) -> list[str]:
    return [*_ABBREVIATION.findall(term.meaning), *_ALSO_CALLED.findall(term.meaning)]


def _from_chapter(chapter: Chapter) -> Iterator[Entry]:
    cells = json.loads(chapter.path.read_bytes())["cells"]
    source = "\n\n".join("".join(c["source"]) for c in cells if c["cell_type"] == "markdown")
    for number, box in _RULE_BOX.findall(source):
        title = catalogue()[number].title
        about = [term for term in terms() if number in term.rules]
        names = [n for term in about for n in (term.word, *_other_names(term))]
        statement = _plain(re.sub(r"\*\*.+?\*\*", "", box, count=1))
        yield _entry("Rule", f"{number} {title}", rule_links()[number], statement, names)
    opening, *sections = re.split(r"^## (.+)$", _RULE_BOX.sub("", source), flags=re.MULTILINE)
    title = f"{chapter.title} ({chapter.part})" if chapter.game != "book" else chapter.title
    lead = _plain(opening.partition("\n")[2])
    yield _entry("Chapter", title, chapter.href, lead, [chapter.title, *chapter.keywords])
    if chapter.name != "glossary":
        for heading, text in zip(sections[::2], sections[1::2], strict=True):
            href = f"{chapter.href}#{slug(heading)}"
            yield _entry("Section", f"{heading} ({chapter.title})", href, _plain(text), [])


def _units() -> Iterator[Entry]:
    forces = chapters()["wargame-forces"].href
    for unit in SAMPLE_ROSTER.units:
        stats = VEHICLE_STATS if unit.kind == "vehicle" else STAT_NAMES
        card = ", ".join(f"{STAT_NAMES[stat]} {getattr(unit, stat)}" for stat in stats)
        weapons = [*unit.weapons, *unit.upgrades]
        text = f"{unit.faction} {unit.kind}. {card}. {', '.join(weapons)}."
        yield _entry("Unit", unit.name, f"{forces}#{slug(unit.faction)}", text, weapons)


def entries() -> Iterator[Entry]:
    for chapter in chapters().values():
        yield from _from_chapter(chapter)
    for term in terms():
        yield _entry("Term", term.word, term.href, term.meaning, _other_names(term))
    yield from _units()
    for rule in catalogue().values():
        for ruling in rule.rulings:
            title = f"{rule.number} {rule.title}"
            yield _entry("Ruling", title, rule_links()[rule.number], ruling.text, [])


@cache
def index_script() -> str:
    """A script and not JSON, since a page opened from a disk may not fetch."""
    return f"window.fpSearchIndex = {json.dumps(list(entries()), separators=(',', ':'))};"


class IndexHandler(RequestHandler):
    def get(self) -> None:
        self.set_header("Content-Type", "text/javascript")
        self.write(index_script())
