"""What stands beside a rule: its rulings, its sample content, and the reader's changes to it."""

from collections.abc import Iterator

from markupsafe import Markup

from flashpoint_engine.core.catalogue import Ruling
from flashpoint_engine.core.settings import Setting, Value
from flashpoint_engine.core.words import listed
from flashpoint_engine.edition import Edition
from flashpoint_engine.house_rules import value_of
from flashpoint_engine.rules import book_settings, catalogue
from flashpoint_engine.wording import fill
from flashpoint_widgets.runtime.contents import chapters
from flashpoint_widgets.ui import parts
from flashpoint_widgets.ui.html import join, rule_link, setting_list, tag, with_links
from flashpoint_widgets.ui.prose import wording_html

from ..wargame import ruling_pictures

_USUAL_REASON = Ruling.model_fields["reason"].default


def notes(edition: Edition, number: str, *, boxed: bool = False) -> Markup:
    """`boxed` is whether the book's own box stands above, with the rulings that it states.

    A rule that a designer has reworded has no FAQ, as the book's answers may no longer hold.
    """
    rule, reworded = catalogue()[number], number in edition.wording
    return join(
        _call_out(edition, number),
        number in edition.notes and _designers_note(edition, number),
        rule.sample and parts.box("sample", "Sample", "", tag("p", with_links(rule.sample))),
        tag(
            "div",
            _fine_points(edition, number, boxed=boxed and not reworded),
            None if reworded else _questions(edition, number),
            class_="fp-rule-folds",
        ),
    )


def ruling_id(number: str, place: int) -> str:
    return f"{number}-r{place + 1}"


def question_id(number: str, place: int) -> str:
    return f"{number}-q{place + 1}"


def _has_more(ruling: Ruling, number: str) -> bool:
    """Whether there is more to say of one of a rule's rulings than the rule's box says."""
    explained = ruling.reason != _USUAL_REASON or ruling.switch or ruling.picture
    return number not in ruling.in_box or bool(explained)


def _fine_points(edition: Edition, number: str, *, boxed: bool) -> Markup | None:
    items = [
        _ruling(edition, ruling, ruling_id(number, place))
        for place, ruling in enumerate(catalogue()[number].rulings)
        if not boxed or _has_more(ruling, number)
    ]
    if not items:
        return None
    return parts.folded("Fine points", parts.box("ruling", "Our rulings", "", tag("ul", items)))


def _questions(edition: Edition, number: str) -> Markup | None:
    entries = []
    for place, question in enumerate(catalogue()[number].questions):
        said = fill(question.answer, edition.rules)
        entries.append(
            tag(
                "div",
                tag("dt", question.ask),
                tag("dd", with_links(said.text.replace("**", ""))),
                id=question_id(number, place),
                data_settings=setting_list(said.settings),
            )
        )
    return parts.folded("FAQ", tag("dl", entries, class_="fp-faq")) if entries else None


def all_rulings(edition: Edition, game: str) -> Markup:
    numbers = [rule for c in chapters().values() if c.game == game for rule in c.rules]
    rules = [rule for rule in catalogue().values() if rule.number in numbers and rule.rulings]
    entries = (
        tag(
            "div",
            tag("p", rule_link(rule.number), " ", rule.title, class_="fp-box-title"),
            tag("ul", (_ruling(edition, ruling) for ruling in rule.rulings)),
            class_="fp-box fp-ruling",
        )
        for rule in rules
    )
    return tag("div", entries, class_=f"fp-stack fp-game-{game}")


def _ruling(edition: Edition, ruling: Ruling, anchor: str | None = None) -> Markup:
    reason = ruling.reason != _USUAL_REASON
    flipped = ruling.switch in edition.flattened().changes
    said = fill(ruling.text if flipped else f"{ruling.text} {ruling.instead}", edition.rules)
    return tag(
        "li",
        ruling.switch and join(parts.badge("Switch", "switch"), " "),
        ruling.topic and tag("b", f"{ruling.topic}. "),
        with_links(said.text),
        reason and join(" ", tag("span", "Why: ", with_links(ruling.reason), class_="fp-hint")),
        ruling.switch and _readings(edition, book_settings()[ruling.switch]),
        ruling.picture and getattr(ruling_pictures, ruling.picture)(edition),
        id=anchor,
        data_settings=setting_list(said.settings),
    )


def _readings(edition: Edition, switch: Setting) -> Markup:
    chosen, books = (value_of(each.rules, switch.key) for each in (edition, edition.book))
    readings = (
        tag(
            "li",
            words,
            value == books and join(" ", parts.badge("the book", "original")),
            value == chosen != books and join(" ", parts.badge("yours", "house")),
            aria_current="true" if value == chosen else None,
        )
        for value, words in switch.options.items()
    )
    return tag("ul", readings, class_="fp-readings")


def _designers_note(edition: Edition, number: str) -> Markup:
    said = fill(edition.notes[number], edition.rules)
    return parts.box("designers-note", "Designer’s note", "", wording_html(said.text))


def _call_out(edition: Edition, number: str) -> Markup | None:
    changes = edition.changes.items()
    items = [
        change(key, value, edition) for key, value in changes if book_settings()[key].rule == number
    ]
    if not items:
        return None
    return parts.box("house-rule", "House rule", edition.name, (tag("p", i) for i in items))


def changes_in_words(house: Edition) -> list[Markup]:
    settings = [
        join(rule_link(book_settings()[key].rule), " ", change(key, value, house))
        for key, value in house.changes.items()
    ]
    return settings + [words for _, words in additions(house)]


def additions(edition: Edition) -> Iterator[tuple[str, Markup]]:
    """What it changes besides settings and units, each with its place: "wording.W26"."""
    added = edition.additions
    for part, done, undone in (
        ("wording", "reworded", "in the original’s words"),
        ("notes", "with a note", "without its note"),
    ):
        for number, text in added.get(part, {}).items():
            words = f" {catalogue()[number].title}: {done if text else undone}"
            yield f"{part}.{number}", join(rule_link(number), words)
    for rule in edition.new_rules:
        if rule not in edition.book.new_rules:
            words = join("New rule, after ", rule_link(rule.after), ": ", tag("strong", rule.title))
            yield f"new_rules.{rule.anchor}", words
    for trait in edition.traits:
        if trait not in edition.book.traits:
            yield (
                f"traits.{trait.name}",
                join("Trait: ", tag("b", f"{trait.name}."), " ", trait.words),
            )
    for name in added.get("scenarios", ()):
        yield f"scenarios.{name}", join("Scenario: ", tag("strong", edition.scenarios[name].name))
    if "games" in added:
        yield "games", join("Published with only: ", listed(map(game_title, edition.games)))
    if "samples" in added:
        yield "samples", join(f"{'With' if edition.samples else 'Without'} the sample units")


def game_title(game: str) -> str:
    return next(chapter.part for chapter in chapters().values() if chapter.game == game)


def change(key: str, value: Value, edition: Edition) -> Markup:
    """One house rule in words, with the book's value still in view."""
    setting, books = book_settings()[key], value_of(edition.book.rules, key)
    return join(
        f"{setting.title}: ",
        tag("strong", setting.words(value)),
        " ",
        tag("span", f"(the book: {setting.words(books)})", class_="fp-hint"),
    )
