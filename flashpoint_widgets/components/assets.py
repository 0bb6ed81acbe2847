"""A widget's script and styles, each as one text."""

from ..runtime.contents import PACKAGE
from ..ui import bundle
from . import FOLDERS


def script_of(widget: str) -> str:
    return bundle.script(PACKAGE / "components" / FOLDERS[widget] / "index.js")


def styles_of(widget: str) -> str:
    # Figures are plain HTML widgets, so the page carries their styles.
    sheets = (PACKAGE / "figures").rglob("*.css") if widget == "page" else ()
    own = PACKAGE / "components" / FOLDERS[widget] / "style.css"
    figures = sorted(sheets, key=lambda sheet: sheet.name)
    return bundle.styles(PACKAGE / "ui/styles/widget.css", own, *figures)


def all_scripts() -> str:
    """Puts every widget's module in the global `fpWidgets`, by id."""
    entries = {id_: PACKAGE / "components" / path / "index.js" for id_, path in FOLDERS.items()}
    return bundle.library("fpWidgets", entries)


def all_styles() -> str:
    """Every widget's but the page's, which a chapter has from the start."""
    own = (PACKAGE / "components" / FOLDERS[id_] / "style.css" for id_ in FOLDERS if id_ != "page")
    return bundle.styles(PACKAGE / "ui/styles/widget.css", *own)
