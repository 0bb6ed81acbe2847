"""What stands beside a rule: its rulings, its sample content, and the reader's changes to it."""

from markupsafe import Markup

from flashpoint_engine.core.catalogue import Ruling
from flashpoint_engine.core.settings import Setting, Value
from flashpoint_engine.house_rules import value_of
from flashpoint_engine.rules import book_settings, catalogue
from flashpoint_engine.wording import fill
from flashpoint_widgets.runtime.contents import chapters
from flashpoint_widgets.runtime.edition import Edition
from flashpoint_widgets.ui import parts
from flashpoint_widgets.ui.html import join, rule_link, setting_list, tag, with_links

_USUAL_REASON = Ruling.model_fields["reason"].default


def notes(edition: Edition, number: str) -> Markup:
    rule = catalogue()[number]
    items = [_ruling(edition, ruling) for ruling in rule.rulings]
    label = "Rulings" if len(items) > 1 else "Ruling"
    return join(
        _call_out(edition, number),
        parts.box("ruling", label, "", tag("ul", items)) if items else None,
        rule.sample and parts.box("sample", "Sample", "", tag("p", with_links(rule.sample))),
    )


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


def _ruling(edition: Edition, ruling: Ruling) -> Markup:
    reason = ruling.reason != _USUAL_REASON
    flipped = ruling.switch in edition.house.changes
    said = fill(ruling.text if flipped else f"{ruling.text} {ruling.instead}", edition.rules)
    return tag(
        "li",
        ruling.switch and join(parts.badge("Switch", "switch"), " "),
        with_links(said.text),
        reason and join(" ", tag("span", "Why: ", with_links(ruling.reason), class_="fp-hint")),
        ruling.switch and _readings(edition, book_settings()[ruling.switch]),
        data_settings=setting_list(said.settings),
    )


def _readings(edition: Edition, switch: Setting) -> Markup:
    chosen = value_of(edition.rules, switch.key)
    readings = (
        tag(
            "li",
            words,
            value == switch.value and join(" ", parts.badge("the book", "original")),
            value == chosen != switch.value and join(" ", parts.badge("yours", "house")),
            aria_current="true" if value == chosen else None,
        )
        for value, words in switch.options.items()
    )
    return tag("ul", readings, class_="fp-readings")


def _call_out(edition: Edition, number: str) -> Markup | None:
    changes = edition.house.changes.items()
    items = [change(key, value) for key, value in changes if book_settings()[key].rule == number]
    if not items:
        return None
    return parts.box("house-rule", "House rule", edition.house.name, (tag("p", i) for i in items))


def change(key: str, value: Value) -> Markup:
    """One house rule in words, with the book's value still in view."""
    setting = book_settings()[key]
    return join(
        f"{setting.title}: ",
        tag("strong", setting.words(value)),
        " ",
        tag("span", f"(the book: {setting.words(setting.value)})", class_="fp-hint"),
    )
