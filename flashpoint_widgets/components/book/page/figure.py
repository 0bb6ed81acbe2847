"""Live figures: stock ipywidgets whose HTML is redrawn when the reader's rules change."""

from collections.abc import Callable
from typing import Any

import ipywidgets
from markupsafe import Markup

from flashpoint_engine.core.errors import FlashpointError
from flashpoint_engine.core.model import on_screen
from flashpoint_widgets.runtime.edition import Edition
from flashpoint_widgets.runtime.messages import refusal_of
from flashpoint_widgets.ui import parts
from flashpoint_widgets.ui.html import tag


def drawn(draw: Callable[[Edition], Markup], edition: Edition, game: str) -> Markup:
    """A figure in its frame, or the reason why these rules rule it out."""
    try:
        body = draw(edition)
    except FlashpointError as error:
        if edition == Edition():
            raise
        body = parts.box(
            "house-rule", "House rule", "This example no longer works", on_screen(error)
        )
    return tag("div", body, class_=f"fp fp-figure fp-game-{game}")


class Figure(ipywidgets.HTML):  # type: ignore[misc]
    """Its HTML is also stored in the notebook, for the first paint and for nbval."""

    def __init__(self, draw: Callable[[Edition], Markup], edition: Edition, game: str) -> None:
        self._draw, self._edition, self._game = draw, edition, game
        super().__init__(str(drawn(draw, edition, game)), _dom_classes=["fp-holder"])

    def _follow(self, edition: Edition) -> None:
        self._edition = edition
        self.redraw()

    def redraw(self) -> None:
        def draw() -> None:
            self.value = str(drawn(self._draw, self._edition, self._game))

        if refusal_of(draw):
            self.value = tag("p", "This figure could not be drawn.", class_="fp fp-error")

    def set_state(self, sync_data: object) -> None:
        pass

    def _repr_mimebundle_(self, **options: object) -> dict[str, Any]:
        return {**super()._repr_mimebundle_(**options), "text/html": self.value}

    def __repr__(self) -> str:
        return "<Figure>"
