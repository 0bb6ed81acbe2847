"""A figure that is driven by a few plain controls, for where a whole widget is not needed."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from markupsafe import Markup

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.edition import BOOK_EDITION, Edition

from ..ui.html import join, tag
from .figure import drawn, redrawn

KIND = "experiment"
"""In a link, in place of a widget's id."""
_MOST_PRESSES = 10**9
LONGEST_TEXT = 1000


@dataclass(frozen=True)
class PlainControl:
    """What a chapter said of a stock control, apart from the toolkit."""

    kind: Literal["slider", "menu", "toggle", "text", "button"]
    label: str
    opening: Any
    """A menu's choice goes by its label, as its value may be any object. A button's is 0."""
    options: Mapping[str, object] = field(default_factory=dict)
    low: float = 0
    high: float = _MOST_PRESSES
    step: float = 1

    def checked(self, value: Any) -> Any:
        """The value, moved within a slider's ends."""
        match self.kind, value:
            case ("menu", str()) if value in self.options:
                return value
            case ("toggle", bool()):
                return value
            case ("text", str()):
                return value[:LONGEST_TEXT]
            case ("slider" | "button", int() | float()):
                return type(self.opening)(max(self.low, min(self.high, value)))
        raise InvalidInputError(f"{self.label} has a value that is not on offer")


class ExperimentSession:
    """The figure takes the controls' values as keywords; a button's is how often it was pressed."""

    def __init__(
        self,
        title: str,
        figure: Callable[..., Markup],
        controls: Mapping[str, PlainControl],
        game: str = "book",
        edition: Edition = BOOK_EDITION,
    ) -> None:
        self.title, self.figure, self.controls, self.game = title, figure, controls, game
        self.edition = edition
        self.opening = self.saved = {name: control.opening for name, control in controls.items()}

    @cached_property
    def view(self) -> dict[str, Any]:
        return {"html": str(drawn(self._draw, self.edition, self.game))}

    def open(self, saved: object) -> None:
        """Move any of the controls."""
        if not isinstance(saved, dict):
            raise InvalidInputError("the saved inputs are damaged")
        moved = {n: c.checked(saved[n]) for n, c in self.controls.items() if n in saved}
        self.saved = self.saved | moved
        self.follow(self.edition)

    def follow(self, edition: Edition) -> None:
        self.edition = edition
        self.view = {"html": redrawn(self._draw, edition, self.game)}

    def heading(self) -> Markup:
        """The page's script works these buttons, which spares each experiment a script."""
        buttons = (
            tag("button", text, type="button", class_="fp-button fp-quiet", data_fp_command=command)
            for command, text in (("link", "Copy link"), ("reset", "Reset"))
        )
        name = tag("p", tag("span", "Try it", class_="fp-label"), self.title, class_="fp-box-title")
        return join(
            tag("div", name, buttons, class_="fp-head", data_fp_title=self.title),
            tag("div", class_="fp-copied", role="status"),
        )

    def _draw(self, edition: Edition) -> Markup:
        values = {
            name: control.options[self.saved[name]] if control.kind == "menu" else self.saved[name]
            for name, control in self.controls.items()
        }
        # From this the page's script remembers the controls for Back and a reload.
        saved = tag("template", data_fp_saved=json.dumps([self.title, self.saved]))
        return join(self.figure(edition, **values), saved)
