"""The whole book as one document, printed by Chromium."""

import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from io import BytesIO
from itertools import groupby, pairwise
from pathlib import Path

from markupsafe import Markup
from playwright.sync_api import Browser, Error, Page, sync_playwright
from pypdf import PdfReader, PdfWriter
from pypdf.generic import IndirectObject

from flashpoint_engine.core.errors import FlashpointError
from flashpoint_engine.rules import catalogue

from ..components.assets import all_scripts, all_styles
from ..ui import bundle
from .chromium import launch
from .fonts import FACES, fixed_fonts
from .layout import ASSETS, Layout
from .pages import Site, rendered, scoped, static_files
from .stills import Still

_TEXT_WIDTHS = {"a4": 642, "letter": 665}
"""Pixels between the margins, for the widgets that measure themselves."""
Outline = list[tuple[str, str, "Outline"]]
"""Each bookmark's title, its target's id, and those under it."""


@contextmanager
def printer() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        try:
            browser = launch(playwright)
        except Error as error:
            raise FlashpointError(
                "--pdf needs Chromium or Chrome: install one, name it in FLASHPOINT_CHROMIUM, or "
                f"run `playwright install chromium` ({error.message.splitlines()[0]})"
            ) from None
        yield browser


def rulebook(
    browser: Browser,
    stills: Sequence[Still],
    report: Callable[[str], None],
    paper: str = "a4",
) -> bytes:
    """Drafts come first, to show on which page everything falls."""
    report("Finding the page numbers")
    stills = [still for still in stills if still.page.chapter.on_paper]
    files = static_files() | dict(fixed_fonts())
    files["widgets.js"] = scoped(all_scripts()).encode()
    files["whole.html"] = _document(stills, paper).encode()
    with tempfile.TemporaryDirectory() as folder:
        for name, data in files.items():
            Path(folder, name).parent.mkdir(exist_ok=True)
            Path(folder, name).write_bytes(data)
        page = browser.new_page(viewport={"width": _TEXT_WIDTHS[paper], "height": 1000})
        try:
            page.emulate_media(media="print")
            page.goto(Path(folder, "whole.html").as_uri(), timeout=0)
            outline = page.evaluate("fpBook.bind()")
            _save_pages(page, _runs(stills))
            pages = _pages(page)
            report("Printing")
            page.evaluate("(pages) => fpBook.number(pages)", pages)
            final = _printed(page, tagged=True)
        except Error as error:
            raise FlashpointError(f"printing failed: {error.message.splitlines()[0]}") from None
        finally:
            page.close()
    return _with_bookmarks(final, outline, pages)


def _runs(stills: Sequence[Still]) -> dict[str, list[Layout]]:
    """The chapters that run on from each one that starts a page. A reference has its own sheet."""
    grouped = groupby(
        (still.page for still in stills),
        lambda page: (page.chapter.part, page.chapter.name.endswith("-reference")),
    )
    return {run[0].chapter.name: run for run in (list(pages) for _, pages in grouped)}


def _document(stills: Sequence[Still], paper: str) -> str:
    return rendered(
        "book.html.j2",
        Site(),
        parts=[
            [s.page for s in part] for _, part in groupby(stills, lambda s: s.page.chapter.part)
        ],
        book_styles=Markup(bundle.styles(ASSETS / "book.css")),
        script=Markup(scoped(bundle.script(ASSETS / "book.js"))),
        book=stills[0].page.book,
        faces=FACES,
        paper=paper,
        runs=_runs(stills),
        widget_styles=Markup(all_styles() + bundle.styles(ASSETS / "frozen.css")),
        rules=catalogue(),
        live_url=stills[0].live_url,
    )


def _printed(page: Page, *, tagged: bool = False) -> bytes:
    return page.pdf(prefer_css_page_size=True, print_background=True, tagged=tagged)


def _save_pages(page: Page, runs: Mapping[str, Sequence[Layout]]) -> None:
    """Tighten each run that is then a page shorter, so that few end on a nearly blank one."""

    def lengths() -> list[int]:
        pages = _pages(page)
        starts = [*(pages[f"chapter-{first}"] for first in runs), pages["rule-index"]]
        return [b - a for a, b in pairwise(starts)]

    def tighten(chosen: Iterable[Sequence[Layout]]) -> None:
        ids = [f"chapter-{each.chapter.name}" for run in chosen for each in run]
        page.evaluate("(ids) => fpBook.tighten(ids)", ids)

    usual = lengths()
    tighten(runs.values())
    tighten(run for run, a, b in zip(runs.values(), lengths(), usual, strict=True) if a < b)


def _pages(page: Page) -> dict[str, int]:
    """The page of each id that a link leads to, counted from 1."""
    reader = PdfReader(BytesIO(_printed(page)))
    return {
        name.lstrip("/"): (reader.get_destination_page_number(place) or 0) + 1
        for name, place in reader.named_destinations.items()
    }


def _with_bookmarks(pdf: bytes, outline: Outline, pages: Mapping[str, int]) -> bytes:
    writer = PdfWriter(BytesIO(pdf), incremental=True)
    writer.page_mode = "/UseOutlines"

    def add(entries: Outline, parent: IndirectObject | None = None) -> None:
        for title, target, children in entries:
            item = writer.add_outline_item(
                title=title, page_number=pages[target] - 1, parent=parent, is_open=parent is None
            )
            add(children, item)

    add(outline)
    result = BytesIO()
    writer.write(result)
    return result.getvalue()
