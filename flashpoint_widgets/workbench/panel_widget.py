"""The book's JavaScript components, run in Panel as `hosts.jupyter.widget` runs them in Jupyter."""

import json
from pathlib import Path
from typing import Any

import param
from panel.custom import AnyWidgetComponent

from flashpoint_engine.core.files.reading import parse_json

from ..components.assets import script_of, styles_of
from ..runtime.messages import refusal_of
from ..runtime.session import Session
from ..ui import bundle

HERE = Path(__file__).parent


def in_panel(script: str) -> str:
    """A bundled anywidget module, wrapped so that it runs in Panel."""
    body, _, widget = script.rpartition("export default ")
    wrapper = bundle.script(HERE / "panel_widget.js")
    return f"{wrapper}\nexport default inPanel((() => {{\n{body}\nreturn {widget}}})());"


class PanelWidget(AnyWidgetComponent):
    """Python owns `view`, and never reads it back."""

    view = param.String("{}")

    def __init__(self, view: dict[str, Any], **options: Any) -> None:
        defaults = {"sizing_mode": "stretch_width", "margin": 0}
        super().__init__(view=json.dumps(view), **defaults | options)  # type: ignore[no-untyped-call]

    def draw(self, view: dict[str, Any]) -> None:
        self.view = json.dumps(view)

    def receive(self, message: object) -> None:
        raise NotImplementedError

    def _handle_msg(self, data: Any) -> None:
        refusal_of(lambda: self.receive(parse_json(data)))


class SessionWidget(PanelWidget):
    def __init__(self, session: Session[Any]) -> None:
        super().__init__(session.view, stylesheets=[styles_of(session.spec.id)])
        self._session = session

    def receive(self, message: object) -> None:
        self.draw(self._session.receive(message))


class RulesEditorWidget(SessionWidget):
    _esm = in_panel(script_of("editor"))


class RosterEditorWidget(SessionWidget):
    _esm = in_panel(script_of("roster"))
