"""Markdown as HTML, with anchors on headings and links on rule numbers and terms."""

import re
from collections.abc import Sequence
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup, escape

from .glossary import TermMarker
from .html import with_links
from .parts import badge

_BADGES = {"Ruling": "ruling", "Sample": "sample", "House rule": "house"}
_BADGE = re.compile(rf"\[({'|'.join(_BADGES)})\]")
_BETWEEN_PARTS = re.compile(r"(?<=</span>)(?=<strong>)|(?=<(?:p|li|div|td|th|dt|dd|br)\b)")


def slug(heading: str) -> str:
    """The anchor that JupyterLab gives a heading, so that one link serves both."""
    return re.sub(r"\s+", "-", heading.strip())


def _text(_renderer: Any, tokens: Sequence[Token], index: int, _options: Any, env: Any) -> str:
    def inside(name: str) -> bool:
        return sum(token.nesting for token in tokens[:index] if token.tag == name) > 0

    text, marker = tokens[index].content, env["marker"]
    if inside("a"):
        return str(escape(text))
    if inside("strong"):
        marker.defined_here(text)
    write = with_links if inside("strong") or env["heading"] else marker.marked
    pieces = enumerate(_BADGE.split(text))
    return "".join(badge(piece, _BADGES[piece]) if n % 2 else write(piece) for n, piece in pieces)


def _block(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    content = tokens[index + 1].content
    env["heading"] = tokens[index].type == "heading_open"
    if env["heading"]:
        tokens[index].attrSet("id", slug(content))
    return str(renderer.renderToken(tokens, index, options, env))


def _parser(*, html: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"typographer": True, "html": html})
    parser.add_render_rule("text", _text)
    parser.add_render_rule("heading_open", _block)
    parser.add_render_rule("paragraph_open", _block)
    return parser.enable(["table", "smartquotes"])


_CHAPTER = _parser(html=True)
_WORDING = _parser(html=False).disable("image")


def prose(source: str, marker: TermMarker) -> Markup:
    """A chapter's Markdown, which may have HTML in it."""
    return Markup(_CHAPTER.render(source, {"marker": marker, "heading": False}))


def wording_html(source: str, marker: TermMarker | None = None) -> Markup:
    """A rule's Markdown, in which HTML stays text and nothing is fetched."""
    return Markup(_WORDING.render(source, {"marker": marker or TermMarker(""), "heading": False}))


def plain_wording(source: str) -> str:
    return plain(wording_html(source))


def plain(html: Markup) -> str:
    return Markup(_BETWEEN_PARTS.sub(" ", html)).striptags()
