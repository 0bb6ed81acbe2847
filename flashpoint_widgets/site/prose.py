"""A chapter's Markdown as HTML, with anchors on headings and links on rule numbers."""

import re
from collections.abc import Sequence
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup, escape

from ..shared.html import with_links


def slug(heading: str) -> str:
    """The anchor that JupyterLab gives a heading, so that one link serves both."""
    return re.sub(r"\s+", "-", heading.strip())


def _text(_renderer: Any, tokens: Sequence[Token], index: int, *_: object) -> str:
    depth = sum(t.nesting for t in tokens[:index] if t.tag == "a")
    return str(escape(tokens[index].content) if depth else with_links(tokens[index].content))


def _heading(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    tokens[index].attrSet("id", slug(tokens[index + 1].content))
    return str(renderer.renderToken(tokens, index, options, env))


_markdown = MarkdownIt("commonmark", {"typographer": True}).enable(["table", "smartquotes"])
_markdown.add_render_rule("text", _text)
_markdown.add_render_rule("heading_open", _heading)


def prose(source: str) -> Markup:
    return Markup(_markdown.render(source))
