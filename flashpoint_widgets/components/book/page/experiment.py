"""Stock ipywidgets controls above a figure, for where a plain control is all that is needed."""

import json
from collections.abc import Callable, Mapping
from typing import Any

import ipywidgets
from markupsafe import Markup
from traitlets import TraitError

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_widgets.runtime.edition import Edition
from flashpoint_widgets.runtime.messages import refusal_of
from flashpoint_widgets.ui.html import join, tag

from .figure import Figure


class Experiment(ipywidgets.VBox):  # type: ignore[misc]
    """The figure takes the controls' values as keywords."""

    KIND = "experiment"

    def __init__(
        self,
        title: str,
        draw: Callable[..., Markup],
        controls: Mapping[str, ipywidgets.Widget],
        edition: Edition,
        game: str,
    ) -> None:
        self.title = title
        self._valued = {n: c for n, c in controls.items() if not isinstance(c, ipywidgets.Button)}
        self._presses = {name: 0 for name in controls if name not in self._valued}

        def figure(edition: Edition) -> Markup:
            # The page's script keeps these values across a reload, when the kernel is gone.
            saved = tag("template", data_fp_saved=json.dumps([title, self.saved]))
            return join(draw(edition, **self._values()), saved)

        self._figure = Figure(figure, edition, game)
        self.opening = self.saved
        for name, control in controls.items():
            if name in self._valued:
                _guard(control)
                control.observe(lambda _: self._figure.redraw(), "value")
            else:
                control.on_click(lambda _, name=name: self._press(name))
        super().__init__(
            [
                ipywidgets.HTML(_heading(title), _dom_classes=["fp-holder"]),
                ipywidgets.Box(list(controls.values()), _dom_classes=["fp-stock"]),
                self._figure,
            ],
            _dom_classes=["fp", "fp-widget", "fp-experiment", f"fp-game-{game}"],
        )

    @property
    def saved(self) -> dict[str, object]:
        """For a link. A list's choice goes by its label, as its value may be any object."""
        return {n: getattr(c, _trait(c)) for n, c in self._valued.items()} | self._presses

    def _borrow(self, saved: object) -> None:
        if not isinstance(saved, dict):
            raise InvalidInputError("the saved inputs are damaged")
        for name, value in saved.items():
            try:
                if name in self._valued:
                    setattr(self._valued[name], _trait(self._valued[name]), value)
                elif name in self._presses:
                    self._presses[name] = int(value)
            except (TraitError, TypeError, ValueError):
                raise InvalidInputError(f"{name} has a value that is not on offer") from None
        self._figure.redraw()

    def _values(self) -> dict[str, object]:
        return {name: control.value for name, control in self._valued.items()} | self._presses

    def _press(self, name: str) -> None:
        self._presses[name] += 1
        self._figure.redraw()

    def _follow(self, edition: Edition) -> None:
        self._figure._follow(edition)

    def _repr_mimebundle_(self, **options: object) -> dict[str, Any]:
        return {**super()._repr_mimebundle_(**options), "text/html": self._figure.value}

    def __repr__(self) -> str:
        return "<Experiment>"


def _guard(control: ipywidgets.Widget) -> None:
    """A browser may move the control, but not change its bounds or its options."""
    accept = control.set_state

    def set_state(changes: dict[str, object]) -> None:
        moves = {name: value for name, value in changes.items() if name in ("value", "index")}
        refusal_of(lambda: accept(moves))

    control.set_state = set_state


def _trait(control: ipywidgets.Widget) -> str:
    return "label" if control.has_trait("label") else "value"


def _heading(title: str) -> Markup:
    """The page's script works these buttons, which spares each experiment a script of its own."""
    buttons = (
        tag("button", text, type="button", class_="fp-button fp-quiet", data_fp_command=command)
        for command, text in (("link", "Copy link"), ("reset", "Reset"))
    )
    name = tag("p", tag("span", "Try it", class_="fp-label"), title, class_="fp-box-title")
    return join(
        tag("div", name, buttons, class_="fp-head", data_fp_title=title),
        tag("div", class_="fp-copied", role="status"),
    )
