"""What differs between two editions, as a list, and as marks on a new release's rules and cards."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from markupsafe import Markup

from flashpoint_engine.core.words import counted
from flashpoint_engine.edition import Edition, slug
from flashpoint_engine.wargame.forces.roster import UnitProfile
from flashpoint_widgets.runtime.contents import every_chapter, rule_links
from flashpoint_widgets.ui import parts
from flashpoint_widgets.ui.html import join, rule_link, tag

# Every chapter has marks to look for, and few have a list to draw.
if TYPE_CHECKING:
    from flashpoint_engine.edition.differences import Difference

_TAGS = {"same": "span", "removed": "del", "added": "ins"}
_BADGES = {"added": "New", "changed": "Changed", "removed": "Removed"}
_OF_RULES = ("setting", "wording", "note")


def whats_new(edition: Edition) -> Markup:
    """A published edition's changes since its earlier release."""
    book = edition.book
    if not book.news:
        return tag("p", "This book has no earlier release to be set beside.", class_="fp-hint")
    found, since = book.news.differences, book.news.since
    if not found:
        return tag("div", tag("p", f"Nothing has changed since {since}."), class_="fp-prose")
    opening = f"{book.title} has {counted(len(found), 'change')} since {since}."
    return join(tag("div", tag("p", opening), class_="fp-prose"), listing(found, anchors=True))


def listing(found: Sequence["Difference"], *, anchors: bool = False) -> Markup:
    """Under a heading for each kind. With `anchors`, marks can link to each."""
    from flashpoint_engine.edition.differences import HEADINGS

    groups = (
        tag(
            "section",
            tag("p", HEADINGS[kind], class_="fp-label"),
            tag("ul", (_entry(each, anchors=anchors) for each in group)),
            aria_label=HEADINGS[kind],
        )
        for kind, group in groupby(found, lambda each: each.kind)
    )
    return tag("div", groups, class_="fp-differences")


def _entry(difference: "Difference", *, anchors: bool) -> Markup:
    status, title = difference.status, tag("b", difference.title)
    if difference.kind == "new_rule" and status != "removed":
        page = rule_links()[difference.rule].partition("#")[0]
        title = tag("a", title, href=f"{page}#{difference.key}")
    if not difference.prose:
        words = join(tag("del", difference.a), " → ", tag("ins", difference.b))
    elif status == "added":
        words = join(difference.b)
    else:
        words = join((tag(_TAGS[mark], text), " ") for mark, text in difference.diff.pieces)
    return tag(
        "li",
        tag(
            "p",
            difference.kind in _OF_RULES and join(rule_link(difference.rule), " "),
            title,
            " ",
            status != "changed" and parts.badge(_BADGES[status], status),
            not difference.prose and tag("span", words, class_="fp-values"),
        ),
        difference.prose and tag("p", words),
        difference.effect and tag("p", difference.effect, class_="fp-hint"),
        id=_anchor(difference) if anchors else None,
    )


def _anchor(difference: "Difference") -> str:
    return slug(f"{difference.kind} {difference.key} {difference.field}")


def rule_mark(edition: Edition, key: str) -> Markup | None:
    """For the rule with this number, or the designer's own with this anchor."""
    return _mark(
        edition,
        lambda d: key == (d.rule if d.kind in _OF_RULES else d.kind == "new_rule" and d.key),
        new=lambda d: d.kind == "new_rule",
    )


def card_mark(edition: Edition, unit: UnitProfile) -> Markup | None:
    """A card changes with its unit, and with the leader, weapons and traits that it has."""
    if not edition.book.news:
        return None
    roster = edition.roster.under(edition.rules.wargame)
    weapons = [w for w in roster.weapons if w.name.casefold() in unit.named]
    names: dict[str, Iterable[str]] = {
        "units": (unit.name, unit.leader or ""),
        "weapons": [weapon.name for weapon in weapons],
        "trait": roster.in_play(unit, *weapons),
    }

    def shown(difference: "Difference") -> bool:
        own = names.get(difference.table or difference.kind, ())
        return difference.key.casefold() in map(str.casefold, own)

    return _mark(edition, shown, new=lambda d: d.kind == "unit" and d.key == unit.name)


def _mark(
    edition: Edition, shown: Callable[["Difference"], bool], new: Callable[["Difference"], bool]
) -> Markup | None:
    """`new` tells the thing itself from a part of it, which may be new to an old thing."""
    book = edition.book
    found = [each for each in book.news.differences if shown(each)] if book.news else []
    if not found:
        return None
    added = next((each for each in found if each.status == "added" and new(each)), None)
    return tag(
        "a",
        "New" if added else "Changed",
        book.release and f" in {book.release}",
        href=f"{every_chapter()['whats-new'].href}#{_anchor(added or found[0])}",
        class_="fp-badge fp-news-mark",
    )
