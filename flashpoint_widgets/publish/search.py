"""What search looks through, and each rule's card. The browser uses them with no Python."""

import ast
import json
import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from flashpoint_engine.core.catalogue import Rule
from flashpoint_engine.edition import BOOK_EDITION, Edition
from flashpoint_engine.rules import catalogue
from flashpoint_engine.wargame.forces.roster import STAT_NAMES, VEHICLE_STATS
from flashpoint_engine.wording import fill

from ..figures.book.rule_cards import card
from ..figures.book.rulings import question_id, ruling_id
from ..figures.book.wording import passages
from ..figures.wargame import traits
from ..runtime.contents import Chapter, chapters, every_chapter, is_shown, rule_links
from ..ui import bundle
from ..ui.glossary import Term, TermMarker, terms
from ..ui.html import setting_list
from ..ui.prose import plain, plain_wording, prose, slug
from .layout import ASSETS

INDEX_FILE = "search-index.js"
_RULE_BOX = re.compile(r'<div class="fp-rule" id="(\w+)">(.*?)</div>', re.DOTALL)
_LIVE = re.compile(r"<live>(.*?)</live>", re.DOTALL)
_SETTINGS = re.compile(r'data-settings="([^"]*)"')
_ABBREVIATION = re.compile(r"\b[A-Z]{2,}\b")
_ALSO_CALLED = re.compile(
    r"(?:also called|other games call(?: it)?) (?:an? )?([a-z ]+?)(?= or | \(|\.)"
)

Entry = dict[str, object]


def _entry(kind: str, title: str, href: str, text: str, keywords: list[str]) -> Entry:
    """`keywords` are other whole names for it, which count nearly as much as its title."""
    game = every_chapter()[href.partition(".")[0]].game
    return {
        "kind": kind,
        "title": title,
        "href": href,
        "text": text,
        "keywords": keywords,
        "game": game,
    }


def _plain(markdown: str) -> str:
    return plain(prose(markdown, TermMarker("")))


def _other_names(term: Term) -> list[str]:
    return [*_ABBREVIATION.findall(term.meaning.text), *_ALSO_CALLED.findall(term.meaning.text)]


def _source(chapter: Chapter, book: Edition) -> str:
    cells = (c for c in json.loads(chapter.path.read_bytes())["cells"] if is_shown(c, book))
    return "\n\n".join(_prose_of(cell["cell_type"], "".join(cell["source"])) for cell in cells)


def _prose_of(kind: str, source: str) -> str:
    """A cell's Markdown. That of a `page.text` is marked, as it has placeholders to fill."""
    if kind == "markdown":
        return source
    if source.startswith("page.text("):
        with suppress(SyntaxError, ValueError):  # Its text may be computed.
            return f"<live>{ast.literal_eval(source.removeprefix('page.text'))}</live>"
    return ""


def _filled(source: str, edition: Edition) -> Entry:
    said = [fill(wording, edition.rules) for wording in _LIVE.findall(source)]
    texts = (each.text for each in said)
    settings = setting_list({key for each in said for key in each.settings})
    return {"text": _plain(_LIVE.sub(lambda _: next(texts), source)), "settings": settings or ""}


def _from_chapter(chapter: Chapter, source: str, edition: Edition) -> Iterator[Entry]:
    opening, *sections = re.split(r"^## (.+)$", _RULE_BOX.sub("", source), flags=re.MULTILINE)
    title = f"{chapter.title} ({chapter.part})" if chapter.game != "book" else chapter.title
    lead = _filled(opening.strip().partition("\n")[2], edition)
    yield _entry("Chapter", title, chapter.href, "", [chapter.title, *chapter.keywords]) | lead
    if chapter.name != "glossary":
        for heading, text in zip(sections[::2], sections[1::2], strict=True):
            href = f"{chapter.href}#{slug(heading)}"
            section = _entry("Section", f"{heading} ({chapter.title})", href, "", [])
            if text.strip():
                yield section | _filled(text, edition)


def _units(edition: Edition) -> Iterator[Entry]:
    forces = chapters()["wargame-forces"].href
    for unit in edition.roster.units if "wargame" in edition.book.games else ():
        stats = VEHICLE_STATS if unit.kind == "vehicle" else STAT_NAMES
        card = ", ".join(f"{STAT_NAMES[stat]} {getattr(unit, stat)}" for stat in stats)
        weapons = [*unit.weapons, *unit.upgrades]
        text = f"{unit.faction} {unit.kind}. {card}. {', '.join(weapons)}."
        yield _entry("Unit", unit.name, f"{forces}#{slug(unit.faction)}", text, weapons)


def _parts_of(rule: Rule, *, reworded: bool) -> Iterator[tuple[str, str, str]]:
    """The id, kind and title of each thing under a rule that its box, or another, does not say."""
    for place, ruling in enumerate(rule.rulings):
        if reworded or not ruling.in_box:
            yield ruling_id(rule.number, place), "Ruling", ruling.topic or rule.title
    for place, question in enumerate(() if reworded else rule.questions):
        yield question_id(rule.number, place), "Question", question.ask


def _from_rules(edition: Edition, own_boxes: dict[str, str]) -> Iterator[Entry]:
    """`own_boxes` are those that a chapter has written out for itself, by rule number."""
    worded, glossary = (
        dict(passages(edition)),
        [t for t in terms(edition.rules) if t.game in edition.book.games],
    )
    taught = {number for c in chapters(edition.book).values() for number in c.rules}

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
        entry = passage(number, "Rule", title, href, [*names, rule.words])
        if number in own_boxes:
            entry["text"] = _plain(re.sub(r"\*\*.+?\*\*", "", own_boxes[number], count=1))
        yield entry | {"rule": number}
        page = href.partition("#")[0]
        for key, kind, heading in _parts_of(rule, reworded=number in edition.wording):
            yield passage(key, kind, heading, f"{page}#{key}", []) | {"rule": number}
        if number in edition.notes:
            yield passage(f"{number}-note", "Note", title, href, []) | {"rule": number}
        for new in edition.new_rules:
            if new.after == number:
                yield passage(new.anchor, "Rule", new.title, f"{page}#{new.anchor}", [])
    for term in glossary:
        yield passage(term.anchor, "Term", term.word, term.href, _other_names(term)) | {
            "game": term.game
        }


def entries(edition: Edition = BOOK_EDITION) -> Iterator[Entry]:
    sources = {
        chapter: _source(chapter, edition.book) for chapter in chapters(edition.book).values()
    }
    yield from _from_rules(edition, dict(_RULE_BOX.findall("".join(sources.values()))))
    for chapter, source in sources.items():
        yield from _from_chapter(chapter, source, edition)
    yield from _units(edition)
    yield from traits.search_entries(edition)


def _cards(edition: Edition) -> Iterator[tuple[str, Entry]]:
    for chapter in chapters(edition.book).values():
        for number in chapter.rules:
            html = card(edition, number)
            settings = setting_list({*" ".join(_SETTINGS.findall(html)).split()})
            href = rule_links()[number]
            yield (
                number,
                {"html": html, "href": href, "chapter": chapter.title, "settings": settings},
            )


@lru_cache(maxsize=1)
def index_script(edition: Edition = BOOK_EDITION) -> str:
    """A script and not JSON, since a page opened from a disk may not fetch."""
    index = {
        "entries": list(entries(edition)),
        "cards": dict(_cards(edition)),
        "synonyms": tomllib.loads((ASSETS / "synonyms.toml").read_text(encoding="utf-8")),
    }
    data, code = json.dumps(index, separators=(",", ":")), bundle.script(ASSETS / "index_script.js")
    return f'window.fpSearchIndex = {data};\n(() => {{\n"use strict";\n{code}\n}})();\n'
