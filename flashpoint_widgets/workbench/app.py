"""One visitor's workbench."""

from dataclasses import replace

import panel as pn

from ..editor.view import SPEC as EDITOR
from ..shared import bundle
from ..shared.session import Session
from .twin import HERE, RulesTwin


def page(chapters: str) -> pn.Template:
    template = pn.Template((HERE / "page.html.j2").read_text(encoding="utf-8"))
    template.add_variable("styles", bundle.styles(HERE / "page.css"))
    template.add_variable("chapters", chapters)
    assert EDITOR.stored
    a = replace(EDITOR, stored=replace(EDITOR.stored, key="workbench.a"))
    template.add_panel("a", RulesTwin(Session(a, title="Rules A")))
    template.add_panel("b", RulesTwin(Session(EDITOR, title="Rules B")))
    for name in ("memory", "tabs", "tools"):
        template.add_panel(name, pn.Column())
    return template
