"""What the search box looks through. The browser does the searching, so it needs no kernel."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache

from flashpoint_engine.edition import BOOK_EDITION, Edition
from flashpoint_engine.rules import catalogue
from flashpoint_engine.wargame.forces.roster import STAT_NAMES, VEHICLE_STATS

from ..figures.book.wording import passages
from ..runtime.contents import Chapter, chapters, is_shown, rule_links
from ..ui.glossary import Term, TermMarker, terms
from ..ui.html import setting_list
from ..ui.prose import plain, plain_wording, prose, slug

INDEX_FILE = "search-index.js"
_RULE_BOX = re.compile(r'<div class="fp-rule" id="(\w+)">(.*?)</div>', re.DOTALL)
_ABBREVIATION = re.compile(r"\b[A-Z]{2,}\b")
_ALSO_CALLED = re.compile(
    r"(?:also called|other games call(?: it)?) (?:an? )?([a-z ]+?)(?= or | \(|\.)"
)

Entry = dict[str, object]


def _entry(kind: str, title: str, href: str, text: str, keywords: list[str]) -> Entry:
    """`keywords` are other whole names for it, which count nearly as much as its title."""
    return {"kind": kind, "title": title, "href": href, "text": text, "keywords": keywords}


def _plain(markdown: str) -> str:
    return plain(prose(markdown, TermMarker("")))


def _other_names(term: Term) -> list[str]:
    return [*_ABBREVIATION.findall(term.meaning.text), *_ALSO_CALLED.findall(term.meaning.text)]


def _source(chapter: Chapter, book: Edition) -> str:
    cells = (c for c in json.loads(chapter.path.read_bytes())["cells"] if is_shown(c, book))
    return "\n\n".join("".join(c["source"]) for c in cells if c["cell_type"] == "markdown")


def _from_chapter(chapter: Chapter, source: str) -> Iterator[Entry]:
    opening, *sections = re.split(r"^## (.+)$", _RULE_BOX.sub("", source), flags=re.MULTILINE)
    title = f"{chapter.title} ({chapter.part})" if chapter.game != "book" else chapter.title
    lead = _plain(opening.partition("\n")[2])
    yield _entry("Chapter", title, chapter.href, lead, [chapter.title, *chapter.keywords])
    if chapter.name != "glossary":
        for heading, text in zip(sections[::2], sections[1::2], strict=True):
            href = f"{chapter.href}#{slug(heading)}"
            yield _entry("Section", f"{heading} ({chapter.title})", href, _plain(text), [])


def _units(edition: Edition) -> Iterator[Entry]:
    forces = chapters()["wargame-forces"].href
    for unit in edition.roster.units if "wargame" in edition.book.games else ():
        stats = VEHICLE_STATS if unit.kind == "vehicle" else STAT_NAMES
        card = ", ".join(f"{STAT_NAMES[stat]} {getattr(unit, stat)}" for stat in stats)
        weapons = [*unit.weapons, *unit.upgrades]
        text = f"{unit.faction} {unit.kind}. {card}. {', '.join(weapons)}."
        yield _entry("Unit", unit.name, f"{forces}#{slug(unit.faction)}", text, weapons)


def _from_rules(edition: Edition, own_boxes: dict[str, str]) -> Iterator[Entry]:
    """`own_boxes` are those that a chapter has written out for itself, by rule number."""
    worded, glossary = (
        dict(passages(edition)),
        [t for t in terms(edition.rules) if t.game in edition.book.games],
    )
    taught = {number for c in chapters(edition.book.games).values() for number in c.rules}

    def passage(key: str, kind: str, title: str, href: str, keywords: list[str]) -> Entry:
        entry = _entry(kind, title, href, plain_wording(worded[key].text), keywords)
        return entry | {"id": key, "settings": setting_list(worded[key].settings) or ""}

    for number, href in rule_links().items():
        if number not in taught:
            continue
        rule = catalogue()[number]
        title = f"{number} {rule.title}"
        about = [term for term in glossary if number in term.rules]
        names = [n for term in about for n in (term.word, *_other_names(term))]
        entry = passage(number, "Rule", title, href, names)
        if number in own_boxes:
            entry["text"] = _plain(re.sub(r"\*\*.+?\*\*", "", own_boxes[number], count=1))
        yield entry
        for place in range(len(rule.rulings)):
            yield passage(f"{number}-r{place + 1}", "Ruling", title, href, [])
        if number in edition.notes:
            yield passage(f"{number}-note", "Note", title, href, [])
        for new in edition.new_rules:
            if new.after == number:
                yield passage(
                    new.anchor, "Rule", new.title, href.replace(f"#{number}", f"#{new.anchor}"), []
                )
    for term in glossary:
        yield passage(term.anchor, "Term", term.word, term.href, _other_names(term))


def entries(edition: Edition = BOOK_EDITION) -> Iterator[Entry]:
    sources = {
        chapter: _source(chapter, edition.book) for chapter in chapters(edition.book.games).values()
    }
    yield from _from_rules(edition, dict(_RULE_BOX.findall("".join(sources.values()))))
    for chapter, source in sources.items():
        yield from _from_chapter(chapter, source)
    yield from _units(edition)


@lru_cache(maxsize=1)
def index_script(edition: Edition = BOOK_EDITION) -> str:
    """A script and not JSON, since a page opened from a disk may not fetch."""
    index = json.dumps(list(entries(edition)), separators=(",", ":"))
    return f"window.fpSearchIndex = {index};"
