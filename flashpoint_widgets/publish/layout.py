"""What the template needs to lay out one chapter."""

import re
from dataclasses import dataclass
from itertools import groupby
from textwrap import shorten
from typing import Any

from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup

from flashpoint_engine.edition import BOOK_EDITION, Edition

from ..components.assets import styles_of
from ..figures.book.welcome import cover
from ..runtime.contents import PACKAGE, Chapter, chapters, every_chapter, is_shown
from ..ui import bundle
from ..ui.glossary import TermMarker
from ..ui.html import join, tag
from ..ui.prose import prose

ASSETS = PACKAGE / "publish" / "assets"
PREVIEW = "preview.png"
"""The picture for a link's preview, among the static files."""
TEMPLATES = Environment(loader=FileSystemLoader(ASSETS), autoescape=True)


@dataclass(frozen=True)
class Layout:
    chapter: Chapter
    book: Edition
    """The published edition, or the original."""
    parts: list[list[Chapter]]
    previous: Chapter | None
    next: Chapter | None
    bar: Markup
    """The place of the chapter's first code cell, its Page."""
    body: Markup
    styles: Markup
    print_styles: Markup

    @property
    def place(self) -> tuple[int, int]:
        """The chapter's number in its part, and how many the part has."""
        part = next(part for part in self.parts if self.chapter in part)
        return part.index(self.chapter) + 1, len(part)

    @property
    def description(self) -> str:
        """For a link's preview: the first paragraph after the title."""
        lead = re.search(r"</h1>.*?<p>(.*?)</p>", self.body, re.DOTALL)
        return shorten(Markup(lead[1]).striptags(), 200, placeholder="…") if lead else ""


def layout(notebook: Any, name: str, edition: Edition = BOOK_EDITION) -> Layout:
    """The page as stored in the notebook: readable before any kernel has started."""
    book = edition.book
    order = list(chapters(book).values())
    chapter = every_chapter().get(name) or Chapter(name, name, "", "book", ())
    at = order.index(chapter) if chapter in order else 0
    cells = [(n, cell) for n, cell in enumerate(notebook["cells"]) if is_shown(cell, book)]
    # JupyterLab adds empty cells, and one may stand above the Page.
    code = (
        n for n, cell in cells if cell["cell_type"] == "code" and "".join(cell["source"]).strip()
    )
    first = next(code, None)
    marker = TermMarker(chapter.game, edition)
    body = join(
        name == "index" and book != BOOK_EDITION and cover(book),
        (_cell(index, cell, marker) for index, cell in cells if index != first),
    )
    return Layout(
        chapter=chapter,
        book=book,
        parts=[list(part) for _, part in groupby(order, lambda c: c.part)],
        previous=order[at - 1] if at else None,
        next=order[at + 1] if at + 1 < len(order) else None,
        bar=tag("div", id=f"cell-{first}", class_="fp-bar-cell"),
        body=_without_dead_links(body, book),
        styles=Markup(styles_of("page") + bundle.styles(ASSETS / "site.css")),
        print_styles=Markup(bundle.styles(ASSETS / "readouts.css", ASSETS / "print.css")),
    )


def _without_dead_links(body: Markup, book: Edition) -> Markup:
    """A link to a chapter that the edition leaves out becomes its words."""
    gone = "|".join(every_chapter().keys() - chapters(book).keys())
    link = rf'<a [^>]*href="(?:{gone})\.ipynb[^>]*>(.*?)</a>'
    return Markup(re.sub(link, r"\1", body)) if gone else body


def _cell(index: int, cell: Any, marker: TermMarker) -> Markup:
    if cell["cell_type"] == "markdown":
        return tag("div", prose("".join(cell["source"]), marker), class_="fp-prose")
    if not cell.get("outputs"):
        return Markup()
    still = Markup("".join(cell["outputs"][-1].get("data", {}).get("text/html", "")))
    shown = tag("div", still, class_="fp-still")
    return tag("div", shown, id=f"cell-{index}", class_="fp-cell", data_part=cell.get("part"))
