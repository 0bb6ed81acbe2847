"""Figures and experiments, as stock ipywidgets."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import ipywidgets

from flashpoint_widgets.runtime.experiment import ExperimentSession, PlainControl
from flashpoint_widgets.runtime.figure import FigureSession
from flashpoint_widgets.runtime.messages import refusal_of


class Figure(ipywidgets.HTML):  # type: ignore[misc]
    """Its HTML is also stored in the notebook, for the first paint and for nbval."""

    def __init__(self, session: FigureSession | ExperimentSession) -> None:
        self._session = session
        super().__init__(session.view["html"], _dom_classes=["fp-holder"])

    def _redraw(self) -> None:
        self.value = self._session.view["html"]

    def set_state(self, sync_data: object) -> None:
        pass

    def _repr_mimebundle_(self, **options: object) -> dict[str, Any]:
        return {**super()._repr_mimebundle_(**options), "text/html": self.value}

    def __repr__(self) -> str:
        return "<Figure>"


class Experiment(ipywidgets.VBox):  # type: ignore[misc]
    """Stock controls above a figure."""

    def __init__(
        self, session: ExperimentSession, controls: Mapping[str, ipywidgets.Widget]
    ) -> None:
        self._session, self._controls = session, controls
        self._figure = Figure(session)
        for name, control in controls.items():
            if isinstance(control, ipywidgets.Button):
                control.on_click(partial(self._pressed, name))
            else:
                _guard(control)
                control.observe(partial(self._moved, name), _trait(control))
        super().__init__(
            [
                ipywidgets.HTML(session.heading(), _dom_classes=["fp-holder"]),
                ipywidgets.Box(list(controls.values()), _dom_classes=["fp-stock"]),
                self._figure,
            ],
            _dom_classes=["fp", "fp-widget", "fp-experiment", f"fp-game-{session.game}"],
        )

    def _pressed(self, name: str, _button: object) -> None:
        self._session.open({name: self._session.saved[name] + 1})
        self._figure._redraw()

    def _moved(self, name: str, change: Mapping[str, object]) -> None:
        # ipywidgets blanks a menu's label just after an option that stands for None is picked.
        if change["new"] not in (None, self._session.saved[name]):
            self._session.open({name: change["new"]})
            self._figure._redraw()

    def _redraw(self) -> None:
        for name, control in self._controls.items():
            if not isinstance(control, ipywidgets.Button):
                setattr(control, _trait(control), self._session.saved[name])
        self._figure._redraw()

    def _repr_mimebundle_(self, **options: object) -> dict[str, Any]:
        return {**super()._repr_mimebundle_(**options), "text/html": self._figure.value}

    def __repr__(self) -> str:
        return "<Experiment>"


def plain(control: ipywidgets.Widget) -> PlainControl:
    label = control.description
    if isinstance(control, ipywidgets.Button):
        return PlainControl("button", label, 0)
    if control.has_trait("label"):
        # ipywidgets gives no label to an option that stands for None.
        options = _options(control)
        return PlainControl("menu", label, [*options][control.index or 0], options)
    if control.has_trait("max"):
        return PlainControl(
            "slider", label, control.value, {}, control.min, control.max, control.step
        )
    return PlainControl(
        "toggle" if isinstance(control.value, bool) else "text", label, control.value
    )


def _trait(control: ipywidgets.Widget) -> str:
    return "label" if control.has_trait("label") else "value"


def _options(menu: ipywidgets.Widget) -> dict[str, object]:
    """ipywidgets takes them as a mapping, as pairs or as bare values."""
    options = list(menu.options.items() if isinstance(menu.options, Mapping) else menu.options)
    paired = all(isinstance(option, list | tuple) and len(option) == 2 for option in options)
    return {
        str(label): value
        for label, value in (options if paired else zip(options, options, strict=True))
    }


def _guard(control: ipywidgets.Widget) -> None:
    """A browser may move the control, but not change its bounds or its options."""
    accept = control.set_state

    def set_state(changes: dict[str, object]) -> None:
        moves = {name: value for name, value in changes.items() if name in ("value", "index")}
        refusal_of(lambda: accept(moves))

    control.set_state = set_state
