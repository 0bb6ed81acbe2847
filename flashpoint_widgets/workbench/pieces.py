"""Panel's panes, layouts and widgets in the book's look."""

from collections.abc import Callable
from typing import Any

import panel as pn
from markupsafe import Markup

from flashpoint_engine.core.files.reading import LARGEST_FILE

from ..runtime.files import File
from ..ui import bundle
from ..ui.html import tag
from .panel_widget import HERE, PanelWidget, in_panel


def styled(kind: Callable[..., Any], *objects: Any, **options: Any) -> Any:
    """Each Panel object has a shadow tree, which the page's styles do not enter."""
    defaults = {"margin": 0, "sizing_mode": "stretch_width"}
    return kind(*objects, stylesheets=[bundle.styles(HERE / "panel.css")], **defaults | options)


def column(*objects: Any, classes: str = "", **options: Any) -> Any:
    return styled(pn.Column, *objects, css_classes=classes.split(), **options)


def row(*objects: Any) -> Any:
    """It wraps on a narrow screen."""
    return styled(pn.Row, *objects, css_classes=["fp-wrap"])


def field(kind: Callable[..., Any], label: str, *, wide: bool = False, **options: Any) -> Any:
    size = "fp-field-wide" if wide else "fp-field-narrow"
    return styled(kind, label=label, css_classes=[size], **options)


def offer(menu: Any, options: dict[str, Any], preferred: object = None) -> None:
    """Fill a menu. It keeps its choice if that is still there."""
    values = [*options.values()]
    value = next((v for v in (menu.value, preferred, *values) if v in values), None)
    menu.param.update(options=options, value=value)


def heading(title: str, note: str = "") -> Markup:
    return tag("div", tag("h2", title), note and tag("p", note, class_="fp-hint"))


class Text(pn.pane.HTML):
    """The book's HTML. Strings in it stay text."""

    priority = None

    def __init__(self, *children: object, size: str = "") -> None:
        super().__init__(  # type: ignore[no-untyped-call]
            margin=0,
            sizing_mode="stretch_width",
            disable_math=True,
            css_classes=size.split(),
            stylesheets=[bundle.styles(HERE / "results.css")],
        )
        self.write(*children)

    def write(self, *children: object) -> None:
        markup = str(tag("div", children, class_="fp fp-figure"))
        self.param.update(object=markup, visible=any(children))

    def complain(self, refusal: str | None) -> None:
        self.write(refusal and tag("p", refusal, class_="fp-error", role="alert"))


class Button(PanelWidget):
    """Panel's own would act before a name or a rule that was just typed had reached the tools."""

    _esm = in_panel(bundle.script(HERE / "button.js"))

    def __init__(
        self, label: str, on_click: Callable[[], None], *, primary: bool = False, name: str = ""
    ) -> None:
        """`name` is for a screen reader, where several buttons have one label."""
        view = {"label": label, "primary": primary, "name": name or None}
        super().__init__(view, stylesheets=[bundle.styles(HERE / "results.css")], sizing_mode=None)
        self._face = view
        self._on_click = on_click
        self._files = 0

    def send_file(self, file: File) -> None:
        # The count makes a repeated file a change of view.
        self._files += 1
        self.draw(self._face | {"file": file.to_json(), "count": self._files})

    def receive(self, message: object) -> None:
        self._on_click()


class Upload(PanelWidget):
    """Panel's own would send a file of any size, and one too large would cut the connection."""

    _esm = in_panel(bundle.script(HERE / "upload.js"))

    def __init__(self, label: str, accept: str, on_message: Callable[[Any], None]) -> None:
        view = {"label": label, "accept": accept, "largest": LARGEST_FILE}
        super().__init__(view, stylesheets=[bundle.styles(HERE / "results.css")])
        self._on_message = on_message

    def receive(self, message: object) -> None:
        self._on_message(message)
