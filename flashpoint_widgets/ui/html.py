"""HTML and SVG in which text stays text: only Markup is left unescaped."""

import re
from collections.abc import Iterable

from markupsafe import Markup, escape

from flashpoint_engine.games import GAMES

from ..runtime.contents import rule_links

RULE_NUMBER = re.compile(rf"\b[{''.join(game.letter for game in GAMES.values())}][1-9]\d?\b")
_VOID = frozenset({"br", "hr", "input", "col"})


def tag(name: str, /, *children: object, **attributes: object) -> Markup:
    """An element. Write `class_` for class and `aria_label` for aria-label.

    None and False are left out, as children or as attributes. Iterables are flattened.
    """
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{"" if value is True else escape(value)}"'
        for key, value in attributes.items()
        if value is not None and value is not False
    )
    if name in _VOID:
        return Markup(f"<{name}{written}>")
    return Markup(f"<{name}{written}>{_text(children)}</{name}>")


def join(*children: object) -> Markup:
    """Several children with no element round them."""
    return Markup(_text(children))


def _text(child: object) -> str:
    if child is None or child is False:
        return ""
    if isinstance(child, Markup):
        return child
    if isinstance(child, str) or not isinstance(child, Iterable):
        return escape(child)
    return "".join(map(_text, child))


def rule_link(number: str) -> Markup:
    """A rule's number, linked to where the book teaches it."""
    return tag("a", number, class_="fp-rule-link", href=rule_links()[number])


def setting_list(keys: Iterable[str]) -> str | None:
    """For `data-settings`, which tells a page with no kernel what house rules could change."""
    return " ".join(sorted(keys)) or None


def with_links(text: str) -> Markup:
    """Plain text with each rule number in it made a link."""
    known = rule_links()
    linked = RULE_NUMBER.sub(
        lambda match: rule_link(match[0]) if match[0] in known else match[0], str(escape(text))
    )
    return Markup(linked)
