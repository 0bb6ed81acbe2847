"""What stands on a static page for each live part of a chapter."""

import json
from collections.abc import Container, Mapping
from dataclasses import dataclass, replace
from typing import Any

from markupsafe import Markup

from ..components.book.page.session import PageSession, Part
from ..runtime.contents import Chapter
from ..runtime.experiment import KIND, LONGEST_TEXT, ExperimentSession, PlainControl
from ..runtime.figure import FigureSession
from ..runtime.links import Link
from ..runtime.session import Session
from ..ui import controls
from ..ui.html import join, tag
from .layout import Layout, layout
from .live import LiveBook


@dataclass(frozen=True)
class Still:
    """A chapter, with every figure and widget as it opens under an edition."""

    page: Layout
    bar: Markup
    """The page's own view, in a script element."""
    live_url: str | None


def still_of(
    chapter: Chapter,
    page: PageSession,
    shown: Mapping[int, Part],
    live: LiveBook | None,
    fixed: Container[int] = (),
) -> Still:
    """`shown` has each cell's live part, by the cell's position. Those in `fixed` never play."""
    notebook = json.loads(chapter.path.read_bytes())
    whole = Link(chapter.name, page.edition)
    for index, part in shown.items():
        if isinstance(part, FigureSession):
            kind, html = "figure", Markup(part.view["html"])
        else:
            url = live.address(_link_to(part, whole), f"cell-{index}") if live else None
            kind = "widget" if isinstance(part, Session) else KIND
            drawn = _widget(part) if isinstance(part, Session) else _experiment(part, chapter)
            html = join(_caption(url), drawn)
        notebook["cells"][index] |= {
            "outputs": [{"data": {"text/html": str(html)}}],
            "part": None if index in fixed else kind,
        }
    return Still(
        layout(notebook, chapter.name, page.edition),
        _embedded(page.view),
        live.address(whole) if live else None,
    )


def _embedded(data: object) -> Markup:
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    # In JSON this escape changes nothing, and no text can then end the script element.
    return tag("script", Markup(text.replace("<", "\\u003c")), type="application/json")


def _link_to(part: Session[Any] | ExperimentSession, whole: Link) -> Link:
    if isinstance(part, ExperimentSession):
        return replace(whole, widget=KIND, title=part.title, saved=part.saved)
    # A link's inputs would stand in front of the reader's own saved work.
    return whole if part.spec.stored else part.link()


def _widget(widget: Session[Any]) -> Markup:
    """Its own script draws the view over the stand-in, in the visitor's browser."""
    return tag(
        "div",
        widget.still(),
        _embedded(widget.view),
        class_="fp-frozen",
        data_kind=widget.spec.label,
    )


def _experiment(experiment: ExperimentSession, chapter: Chapter) -> Markup:
    title = tag(
        "p", tag("span", "Try it", class_="fp-label"), experiment.title, class_="fp-box-title"
    )
    settings = [
        _setting(control, experiment.saved[name])
        for name, control in experiment.controls.items()
        if control.kind != "button"
    ]
    opening = {
        "title": experiment.title,
        "game": experiment.game,
        "heading": experiment.heading(),
        "controls": [_control(name, control) for name, control in experiment.controls.items()],
        "saved": experiment.saved,
    }
    return tag(
        "div",
        _embedded(opening),
        tag("div", title, class_="fp-head"),
        tag(
            "div",
            bool(settings) and tag("div", settings, class_="fp-controls"),
            Markup(experiment.view["html"]),
            class_="fp-body",
        ),
        class_=f"fp fp-widget fp-game-{chapter.game}",
    )


def _control(name: str, stock: PlainControl) -> controls.Control:
    """The book's own control that does the work of a stock one."""
    label, value = stock.label, stock.opening
    match stock.kind:
        case "slider":
            return controls.slider(name, label, value, stock.low, stock.high, step=stock.step)
        case "menu":
            return controls.menu(name, label, value, {option: option for option in stock.options})
        case "toggle":
            return controls.toggle(name, label, value)
        case "text":
            return controls.text(name, label, value, LONGEST_TEXT)
    return {"kind": "button", "path": name, "label": label}


def _setting(control: PlainControl, value: object) -> Markup:
    words = ("yes" if value else "no") if isinstance(value, bool) else str(value)
    return tag(
        "div",
        tag("span", control.label, class_="fp-caption"),
        tag("span", words, class_="fp-value"),
        class_="fp-control",
    )


def _caption(url: str | None) -> Markup:
    if url:
        way = tag("a", "Try it in the live book", href=url)
    else:
        way = tag("a", "Run the book to try it", href="#run-the-book")
    return tag("p", "A still picture. ", way, class_="fp-frozen-note")
