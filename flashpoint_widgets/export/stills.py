"""What stands on a static page for each live part of a chapter."""

import json
from dataclasses import dataclass, replace

import ipywidgets
from markupsafe import Markup

from flashpoint_engine.core.errors import located

from ..components.book.page.experiment import Experiment
from ..components.book.page.figure import Figure
from ..hosts.jupyter.widget import RuleWidget
from ..runtime.contents import Chapter
from ..runtime.edition import Edition
from ..runtime.links import Link
from ..site.layout import Layout, layout
from ..ui.html import join, tag
from .live import LiveBook
from .running import run


@dataclass(frozen=True)
class Still:
    """A chapter, with every figure and widget as it opens under an edition."""

    page: Layout
    widgets: tuple[str, ...]
    """The folders whose scripts and styles it needs."""
    live_url: str | None


def still_of(chapter: Chapter, edition: Edition, live: LiveBook | None) -> Still:
    notebook = json.loads(chapter.path.read_bytes())
    with located(chapter.href):
        _, shown = run(notebook, edition)
    whole = Link(chapter.name, edition)
    for index, part in shown.items():
        if isinstance(part, Figure):
            html = Markup(part.value)
        else:
            url = live.address(_link_to(part, whole), f"cell-{index}") if live else None
            drawn = _widget(part) if isinstance(part, RuleWidget) else _experiment(part, chapter)
            html = join(_caption(url), drawn)
        notebook["cells"][index]["outputs"] = [{"data": {"text/html": str(html)}}]
    folders = {part._session.spec.id for part in shown.values() if isinstance(part, RuleWidget)}
    return Still(
        layout(notebook, chapter.name, edition),
        tuple(sorted(folders)),
        live.address(whole) if live else None,
    )


def _link_to(part: RuleWidget | Experiment, whole: Link) -> Link:
    if isinstance(part, Experiment):
        return replace(whole, widget=Experiment.KIND, title=part.title, saved=part.saved)
    # A link's inputs would stand in front of the reader's own saved work.
    return whole if part._session.spec.stored else part._session.link()


def _widget(widget: RuleWidget) -> Markup:
    """Its own script draws the view over the stand-in, in the visitor's browser."""
    data, _ = widget._repr_mimebundle_()
    view = json.dumps({**widget.view, "storage": None}, ensure_ascii=False, separators=(",", ":"))
    # In JSON this escape changes nothing, and no text can then end the script element.
    safe = Markup(view.replace("<", "\\u003c"))
    return tag(
        "div",
        Markup(data["text/html"]),
        tag("script", safe, type="application/json"),
        class_="fp-frozen",
        data_kind=widget._session.spec.label,
    )


def _experiment(experiment: Experiment, chapter: Chapter) -> Markup:
    title = tag(
        "p", tag("span", "Try it", class_="fp-label"), experiment.title, class_="fp-box-title"
    )
    settings = [_setting(control) for control in experiment._valued.values()]
    return tag(
        "div",
        tag("div", title, class_="fp-head"),
        tag(
            "div",
            bool(settings) and tag("div", settings, class_="fp-controls"),
            Markup(experiment._figure.value),
            class_="fp-body",
        ),
        class_=f"fp fp-widget fp-game-{chapter.game}",
    )


def _setting(control: ipywidgets.Widget) -> Markup:
    value = getattr(control, "label", control.value)
    words = ("yes" if value else "no") if isinstance(value, bool) else str(value)
    return tag(
        "div",
        tag("span", control.description, class_="fp-caption"),
        tag("span", words, class_="fp-value"),
        class_="fp-control",
    )


def _caption(url: str | None) -> Markup:
    if url:
        way = tag("a", "Try it in the live book", href=url)
    else:
        way = tag("a", "Run the book to try it", href="#run-the-book")
    return tag("p", "A still picture. ", way, class_="fp-frozen-note")
