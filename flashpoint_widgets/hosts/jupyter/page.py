"""A chapter's page, as the notebook's first cell makes it."""

from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, TypeVar, overload

import ipywidgets
from markupsafe import Markup

from flashpoint_engine.edition import Edition
from flashpoint_widgets.components.book.page.session import PageSession
from flashpoint_widgets.figures.book import rulings, wording
from flashpoint_widgets.runtime.experiment import ExperimentSession
from flashpoint_widgets.runtime.figure import FigureSession
from flashpoint_widgets.runtime.served import served_book

from .figures import Experiment, Figure, plain
from .widget import RuleWidget, Viewer

Arguments = ParamSpec("Arguments")
Shown = TypeVar("Shown", bound=RuleWidget)
_Part = TypeVar("_Part", RuleWidget, Figure, Experiment)


class Page(Viewer):
    """Display it first. It is the house-rules bar, and it carries the book's styles.

    `chapter` is a name in contents.toml; any other raises InvalidInputError. Whatever the page
    shows follows the reader's rules and units.

    >>> page = Page("wargame-morale")
    >>> calculator = page.show(Wounds())
    >>> page
    <Page: Morale>
    """

    def __init__(self, chapter: str = "index") -> None:
        self._session = PageSession(chapter, served_book())
        self._parts: list[RuleWidget | Figure | Experiment] = []
        super().__init__("page", self._session.view)

    @overload
    def show(self, part: Shown, /) -> Shown: ...
    @overload
    def show(
        self,
        part: Callable[Concatenate[Edition, Arguments], Markup],
        /,
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Figure: ...
    def show(self, part: Any, /, *args: Any, **kwargs: Any) -> Any:
        """Put a widget on the page, or a figure: a function of the edition and any arguments."""
        if isinstance(part, RuleWidget):
            return self._add(part)
        page = self._session
        return self._add(Figure(FigureSession(part, args, kwargs, page.chapter.game, page.edition)))

    def rule(self, number: str) -> Figure:
        """A rule's box, as the reader's rules word it, with its notes below."""
        return self.show(wording.rule, number)

    def text(self, markdown: str) -> Figure:
        """Prose with placeholders for numbers and readings, as in a rule's wording."""
        return self.show(wording.paragraphs, markdown)

    def aside(self, title: str, figure: Callable[..., Markup], *arguments: object) -> Figure:
        """A figure that is folded away under a title, as `show` would draw it."""
        return self.show(wording.aside, title, figure, *arguments)

    def notes(self, rule: str) -> Figure:
        """The rulings, sample content and house rules under a rule number."""
        return self.show(rulings.notes, rule)

    def interact(
        self, title: str, figure: Callable[..., Markup], /, **controls: ipywidgets.Widget
    ) -> Experiment:
        """A figure driven by stock controls. A button's value is how often it was pressed."""
        page, described = self._session, {name: plain(each) for name, each in controls.items()}
        session = ExperimentSession(title, figure, described, page.chapter.game, page.edition)
        return self._add(Experiment(session, controls))

    def _add(self, part: _Part) -> _Part:
        self._session.add(part._session)
        self._parts.append(part)
        part._redraw()
        return part

    def _receive(self, message: object) -> None:
        before = [part._session.view for part in self._parts]
        view = self._session.receive(message)
        for part, old in zip(self._parts, before, strict=True):
            if part._session.view is not old:
                part._redraw()
        self.view = view

    def _repr_mimebundle_(self, **options: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        hint = "<p><em>Choose Run › Run All Cells to bring this chapter to life.</em></p>"
        return {**data, "text/html": hint}, metadata

    def __repr__(self) -> str:
        return f"<Page: {self._session.chapter.title}>"
