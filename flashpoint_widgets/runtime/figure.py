"""A table or worked example, drawn again when the reader's rules or units change."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from markupsafe import Markup

from flashpoint_engine.core.errors import FlashpointError
from flashpoint_engine.core.model import on_screen
from flashpoint_engine.edition import BOOK_EDITION, Edition

from ..ui import parts
from ..ui.html import tag
from .messages import refusal_of


def drawn(draw: Callable[[Edition], Markup], edition: Edition, game: str) -> Markup:
    """A figure in its frame, or the reason why these rules rule it out."""
    try:
        body = draw(edition)
    except FlashpointError as error:
        if edition == BOOK_EDITION:
            raise
        title = "This example no longer works"
        body = parts.box("house-rule", "House rule", title, on_screen(error))
    return tag("div", body, class_=f"fp fp-figure fp-game-{game}")


def redrawn(draw: Callable[[Edition], Markup], edition: Edition, game: str) -> str:
    """As `drawn`, for a reader's own change: it never raises."""
    html = [tag("p", "This figure could not be drawn.", class_="fp fp-error")]
    refusal_of(lambda: html.append(drawn(draw, edition, game)))
    return str(html[-1])


@dataclass
class FigureSession:
    """Its `view` has the figure's `html`, and is not drawn until it is asked for."""

    figure: Callable[..., Markup]
    arguments: tuple[object, ...] = ()
    keywords: Mapping[str, object] = field(default_factory=dict)
    game: str = "book"
    edition: Edition = BOOK_EDITION

    @cached_property
    def view(self) -> dict[str, Any]:
        return {"html": str(drawn(self._draw, self.edition, self.game))}

    def follow(self, edition: Edition) -> None:
        self.edition = edition
        self.view = {"html": redrawn(self._draw, edition, self.game)}

    def _draw(self, edition: Edition) -> Markup:
        return self.figure(edition, *self.arguments, **self.keywords)
