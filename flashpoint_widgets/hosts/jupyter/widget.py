"""A session in an anywidget."""

from collections.abc import Iterable
from typing import Any, ClassVar

import anywidget
import traitlets

from flashpoint_engine.edition import Edition, as_edition
from flashpoint_engine.wargame.forces.roster import Roster
from flashpoint_widgets.components import spec_of
from flashpoint_widgets.components.assets import script_of, styles_of
from flashpoint_widgets.runtime.session import Session


class Viewer(anywidget.AnyWidget):
    """Python owns `view`. The browser sends messages, and can set no trait."""

    view = traitlets.Dict().tag(sync=True)

    def __init__(self, widget: str, view: dict[str, Any]) -> None:
        self._esm, self._css = script_of(widget), styles_of(widget)
        super().__init__(view=view)
        self.on_msg(lambda _widget, message, _buffers: self._receive(message))

    def _receive(self, message: object) -> None:
        raise NotImplementedError

    def set_state(self, sync_data: object) -> None:
        pass


class RuleWidget(Viewer):
    """The base of the book's widgets.

    Keywords set the opening inputs, and a nested one may be given in part. `show` cuts the widget
    down to the named parts, `rules` puts it under house rules, and `roster` adds your own units.
    """

    _id: ClassVar[str]

    def __init__(
        self,
        *,
        show: Iterable[str] | None = None,
        title: str | None = None,
        rules: Edition | None = None,
        roster: Roster | None = None,
        **inputs: object,
    ) -> None:
        edition = as_edition(rules).with_units(roster)
        show = [show] if isinstance(show, str) else show
        self._session = Session(spec_of(self._id), inputs, edition=edition, show=show, title=title)
        super().__init__(self._id, self._session.view)

    @property
    def summary(self) -> str:
        """The present result, in a sentence."""
        return str(self._session.view["summary"])

    def update(self, **inputs: object) -> None:
        """Change inputs from Python."""
        self._session.set(inputs)
        self.view = self._session.view

    def _redraw(self) -> None:
        self.view = self._session.view

    def _receive(self, message: object) -> None:
        self.view = self._session.receive(message)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """With a still form, for where there is no kernel."""
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        return {**data, "text/html": str(self._session.still())}, metadata

    def __repr__(self) -> str:
        results = (f"{result['label']}: {result['value']}" for result in self.view["results"])
        return f"<{type(self).__name__}: {' | '.join([self.summary, *results])}>"
