"""The rules' own words as the reader has them: in boxes, quick references and the glossary."""

from collections.abc import Callable, Iterator
from string import punctuation

from markupsafe import Markup

from flashpoint_engine.edition import Edition, NewRule
from flashpoint_engine.rules import catalogue
from flashpoint_engine.wording import Filled, fill
from flashpoint_widgets.runtime.contents import chapters
from flashpoint_widgets.ui import parts
from flashpoint_widgets.ui.glossary import TermMarker, terms
from flashpoint_widgets.ui.html import join, rule_link, setting_list, tag, with_links
from flashpoint_widgets.ui.prose import plain_wording, wording_html

from ..wargame import traits
from .changes import rule_mark
from .rulings import notes, question_id, ruling_id


def rule(edition: Edition, number: str) -> Markup:
    """A rule's box, with its notes below."""
    said, book = edition.statement(number), edition.original(number)
    changed = said.text != book
    heading = f"**{number} {catalogue()[number].title}.** {'[House rule] ' * changed}"
    game = next(chapter.game for chapter in chapters().values() if number in chapter.rules)
    box = tag(
        "div",
        rule_mark(edition, number),
        wording_html(heading + said.text, TermMarker(game, edition)),
        changed and parts.folded("The original rule", wording_html(book)),
        class_="fp-rule fp-changed-rule" if changed else "fp-rule",
        id=number,
        data_settings=setting_list(said.settings),
    )
    added = (_new_rule(edition, new, game) for new in edition.new_rules if new.after == number)
    return join(tag("div", box, class_="fp-prose"), notes(edition, number, boxed=True), added)


def _new_rule(edition: Edition, new: NewRule, game: str) -> Markup:
    said, own = fill(new.text, edition.rules), new not in edition.book.new_rules
    text = f"**{_literal(new.title)}.** {'[House rule] ' * own}{said.text}"
    box = tag(
        "div",
        rule_mark(edition, new.anchor),
        wording_html(text, TermMarker(game, edition)),
        class_="fp-rule fp-changed-rule" if own else "fp-rule",
        id=new.anchor,
        data_settings=setting_list(said.settings),
    )
    return tag("div", box, class_="fp-prose")


def _literal(text: str) -> str:
    """As Markdown that says just this."""
    return "".join(f"\\{c}" if c in punctuation else c for c in " ".join(text.split()))


def paragraphs(edition: Edition, wording: str) -> Markup:
    """Prose that needs a number or a reading from the rules."""
    said = fill(wording, edition.rules)
    body = wording_html(said.text)
    return tag("div", body, class_="fp-prose", data_settings=setting_list(said.settings))


def aside(
    edition: Edition, title: str, figure: Callable[..., Markup], *arguments: object
) -> Markup:
    """Another figure, folded away."""
    return parts.folded(title, tag("div", figure(edition, *arguments), class_="fp-aside fp-stack"))


def reference(edition: Edition, *numbers: str) -> Markup:
    """Rules for a quick reference, each with the rulings that every game needs."""
    entries = []
    for number in numbers:
        entries.append(_reference_entry(edition, number))
        for new in edition.new_rules:
            if new.after == number:
                said = wording_html(fill(new.text, edition.rules, asides=False).text)
                mark = rule_mark(edition, new.anchor)
                entries.append(tag("div", mark, tag("b", f"{new.title}."), " ", said))
    return tag("div", entries, class_="fp-reference")


def _reference_entry(edition: Edition, number: str) -> Markup:
    said = edition.statement(number, for_reference=True)
    changed = edition.statement(number).text != edition.original(number)
    return tag(
        "div",
        rule_mark(edition, number),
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
        for term, book in zip(terms(edition.rules), terms(edition.book.rules), strict=True)
        if term.game == game
    )
    special = game == "wargame" and edition.every_trait
    more = special and (tag("h3", "Traits"), traits.entries(edition))
    return tag("div", entries, more or None, class_="fp-prose fp-glossary")


def passages(edition: Edition) -> Iterator[tuple[str, Filled]]:
    """Each rule, ruling, answer and term, under the id that search and the notes know it by."""
    for number, entry in catalogue().items():
        yield number, edition.statement(number)
        for place, ruling in enumerate(entry.rulings):
            yield ruling_id(number, place), fill(ruling.text, edition.rules)
        for place, question in enumerate(entry.questions):
            answer = edition.wording.get(number, question.answer)
            yield question_id(number, place), fill(answer, edition.rules)
    for number, note in edition.notes.items():
        yield f"{number}-note", fill(note, edition.rules)
    for new in edition.new_rules:
        yield new.anchor, fill(new.text, edition.rules)
    for term in terms(edition.rules):
        yield term.anchor, term.meaning


def changed_passages(edition: Edition) -> dict[str, str]:
    """As plain text, for the parts of a page that came with the book's words."""
    book = dict(passages(edition.book))
    return {
        key: plain_wording(said.text)
        for key, said in passages(edition)
        if key in book and said.text != book[key].text
    }
