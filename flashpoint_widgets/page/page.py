from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, TypeVar, overload

import ipywidgets
from markupsafe import Markup

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.model import quote, suggest

from ..figures.rulings import notes
from ..shared.contents import chapters
from ..shared.edition import BOOK_EDITION, Edition
from ..shared.widget import RuleWidget, Viewer
from .figure import Experiment, Figure

Arguments = ParamSpec("Arguments")
Shown = TypeVar("Shown", bound=RuleWidget)


class Page(Viewer):
    """Display it first. It carries the book's styles, and says when the kernel is lost."""

    def __init__(self, chapter: str = "index") -> None:
        if chapter not in chapters():
            known = suggest(chapter, chapters())
            raise InvalidInputError(f"no chapter is called {quote(chapter)}; {known}")
        self._chapter = chapters()[chapter]
        self._edition = BOOK_EDITION
        self._followers: list[RuleWidget | Figure | Experiment] = []
        super().__init__("page", {})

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
            shown = part
        else:
            game = self._chapter.game
            shown = Figure(lambda edition: part(edition, *args, **kwargs), self._edition, game)
        self._followers.append(shown)
        return shown

    def notes(self, rule: str) -> Figure:
        """The rulings, sample content and house rules under a rule number."""
        return self.show(notes, rule)

    def interact(
        self, title: str, figure: Callable[..., Markup], /, **controls: ipywidgets.Widget
    ) -> Experiment:
        """A figure driven by stock controls. A button's value is how often it was pressed."""
        shown = Experiment(title, figure, controls, self._edition, self._chapter.game)
        self._followers.append(shown)
        return shown

    def _receive(self, message: object) -> None:
        pass

    def _repr_mimebundle_(self, **options: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        hint = "<p><em>Choose Run › Run All Cells to bring this chapter to life.</em></p>"
        return {**data, "text/html": hint}, metadata

    def __repr__(self) -> str:
        return f"<Page: {self._chapter.title}>"
