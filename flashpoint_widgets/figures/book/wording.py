"""The rules' own words as the reader has them: in boxes, quick references and the glossary."""

from collections.abc import Iterator

from markupsafe import Markup

from flashpoint_engine.rules import catalogue
from flashpoint_engine.wording import Filled, fill, original, statement
from flashpoint_widgets.runtime.contents import chapters
from flashpoint_widgets.runtime.edition import BOOK_EDITION, Edition
from flashpoint_widgets.ui import parts
from flashpoint_widgets.ui.glossary import TermMarker, terms
from flashpoint_widgets.ui.html import join, rule_link, setting_list, tag, with_links
from flashpoint_widgets.ui.prose import plain_wording, wording_html

from .rulings import notes


def rule(edition: Edition, number: str) -> Markup:
    """A rule's box, with its notes below."""
    said, book = statement(number, edition.rules), original(number, edition.rules)
    changed = said.text != book
    heading = f"**{number} {catalogue()[number].title}.** {'[House rule] ' * changed}"
    game = next(chapter.game for chapter in chapters().values() if number in chapter.rules)
    box = tag(
        "div",
        wording_html(heading + said.text, TermMarker(game, edition)),
        changed and parts.folded("The original rule", wording_html(book)),
        class_="fp-rule fp-changed-rule" if changed else "fp-rule",
        id=number,
        data_settings=setting_list(said.settings),
    )
    return join(tag("div", box, class_="fp-prose"), notes(edition, number))


def paragraphs(edition: Edition, wording: str) -> Markup:
    """Prose that needs a number or a reading from the rules."""
    said = fill(wording, edition.rules)
    body = wording_html(said.text)
    return tag("div", body, class_="fp-prose", data_settings=setting_list(said.settings))


def reference(edition: Edition, *numbers: str) -> Markup:
    """Rules for a quick reference, each with the rulings that every game needs."""
    return tag("div", (_reference_entry(edition, n) for n in numbers), class_="fp-reference")


def _reference_entry(edition: Edition, number: str) -> Markup:
    said = statement(number, edition.rules, for_reference=True)
    changed = statement(number, edition.rules).text != original(number, edition.rules)
    return tag(
        "div",
        rule_link(number),
        " ",
        tag("b", f"{catalogue()[number].title}."),
        " ",
        wording_html("[House rule] " * changed + said.text),
        data_settings=setting_list(said.settings),
    )


def glossary(edition: Edition, game: str) -> Markup:
    entries = (
        tag(
            "p",
            tag("strong", term.word),
            " — ",
            with_links(term.meaning.text),
            term.meaning.text != book.meaning.text
            and join(" ", parts.badge("House rule", "house")),
            id=term.anchor,
            data_settings=setting_list(term.meaning.settings),
        )
        for term, book in zip(terms(edition.rules), terms(BOOK_EDITION.rules), strict=True)
        if term.game == game
    )
    return tag("div", entries, class_="fp-prose fp-glossary")


def passages(edition: Edition) -> Iterator[tuple[str, Filled]]:
    """Each rule, ruling and glossary term, under the id that search and the notes know it by."""
    for number, entry in catalogue().items():
        yield number, statement(number, edition.rules)
        for place, ruling in enumerate(entry.rulings):
            yield f"{number}.{place}", fill(ruling.text, edition.rules)
    for term in terms(edition.rules):
        yield term.anchor, term.meaning


def changed_passages(edition: Edition) -> dict[str, str]:
    """As plain text, for the parts of a page that came with the book's words."""
    book = dict(passages(BOOK_EDITION))
    return {
        key: plain_wording(said.text)
        for key, said in passages(edition)
        if said.text != book[key].text
    }
