"""A chapter's Markdown as HTML, with anchors on headings and links on rule numbers and terms."""

import re
from collections.abc import Sequence
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup, escape

from ..shared.html import with_links
from .glossary import TermMarker, term_in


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
    return str(with_links(text) if inside("strong") or env["heading"] else marker.marked(text))


def _block(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    content = tokens[index + 1].content
    env["heading"] = tokens[index].type == "heading_open"
    if env["heading"]:
        tokens[index].attrSet("id", slug(content))
    elif term := term_in(content):
        tokens[index].attrSet("id", term.anchor)
    return str(renderer.renderToken(tokens, index, options, env))


_markdown = MarkdownIt("commonmark", {"typographer": True}).enable(["table", "smartquotes"])
_markdown.add_render_rule("text", _text)
_markdown.add_render_rule("heading_open", _block)
_markdown.add_render_rule("paragraph_open", _block)


def prose(source: str, marker: TermMarker) -> Markup:
    return Markup(_markdown.render(source, {"marker": marker, "heading": False}))
