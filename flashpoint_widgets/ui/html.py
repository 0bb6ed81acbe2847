"""HTML and SVG in which text stays text: only Markup is left unescaped."""

import re
from collections.abc import Callable, Iterable
from functools import cache, partial

from markupsafe import Markup, escape

from flashpoint_engine.games import GAMES

from ..runtime.contents import rule_links

RULE_NUMBER = re.compile(rf"\b[{''.join(game.letter for game in GAMES.values())}][1-9]\d?\b")
_VOID = frozenset({"br", "hr", "input", "col"})
_SAFE = frozenset({Markup, int, float})
_SPECIAL = re.compile("[&<>\"']")


def tag(name: str, /, *children: object, **attributes: object) -> Markup:
    """An element. Write `class_` for class and `aria_label` for aria-label.

    None and False are left out, as children or as attributes. Iterables are flattened.
    """
    opening = name
    for key, value in attributes.items():
        if value is not None and value is not False:
            opening += f' {_attribute_name(key)}="{"" if value is True else _escaped(value)}"'
    if name in _VOID:
        return _markup(f"<{opening}>")
    return _markup(f"<{opening}>{_text(children)}</{name}>")


def join(*children: object) -> Markup:
    """Several children with no element round them."""
    return _markup(_text(children))


# A view is hundreds of tags, so these pass by MarkupSafe's checks where there is nothing to check.
_markup: Callable[[str], Markup] = partial(str.__new__, Markup)


@cache
def _attribute_name(key: str) -> str:
    return key.rstrip("_").replace("_", "-")


def _escaped(value: object) -> str:
    if type(value) is str and not _SPECIAL.search(value):
        return value
    return str(value if type(value) in _SAFE else escape(value))


def _text(children: Iterable[object]) -> str:
    texts: list[str] = []
    for child in children:
        if type(child) is Markup:
            texts.append(child)
        elif child is None or child is False:
            continue
        elif isinstance(child, str) or not isinstance(child, Iterable):
            texts.append(_escaped(child))
        else:
            texts.append(_text(child))
    return "".join(texts)


@cache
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
