"""A widget folder's script and styles, each as one text."""

from ..runtime.contents import PACKAGE
from ..ui import bundle


def script_of(folder: str) -> str:
    return bundle.script(PACKAGE / folder / "index.js")


def styles_of(folder: str) -> str:
    # Figures are plain HTML widgets, so the page carries their styles.
    figures = sorted((PACKAGE / "figures").glob("*.css")) if folder == "page" else []
    return bundle.styles(PACKAGE / "ui/styles/widget.css", PACKAGE / folder / "style.css", *figures)
