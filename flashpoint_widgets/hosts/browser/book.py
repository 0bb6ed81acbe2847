"""Every file of the book that plays in the reader's browser."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from flashpoint_engine.edition import Edition
from flashpoint_widgets.publish.pages import Site, site_files
from flashpoint_widgets.publish.stills import Still, still_of
from flashpoint_widgets.runtime.contents import chapters
from flashpoint_widgets.ui import bundle

from ..jupyter.running import run_chapter

_SCRIPT = Path(__file__).with_name("scripts") / "play.js"


@dataclass(frozen=True)
class PlayingBook:
    files: dict[str, bytes]
    """By path."""
    stills: list[Still]
    missing: str | None
    """Why the files hold no Python, if they do not. They are then a book only to read."""
    notes: list[str]
    """One for each cell that does not play."""


def playing_book(
    edition: Edition,
    site: Site,
    *,
    fetch: bool = True,
    report: Callable[[str], None] = lambda _step: None,
) -> PlayingBook:
    """Without `fetch`, Python comes from the user's cache or not at all."""
    stills = []
    for chapter in chapters().values():
        report(f"Drawing {chapter.name}")
        stills.append(still_of(chapter, *run_chapter(chapter, edition), site.live))
    files = site_files(stills, edition, site, bundle.script(_SCRIPT), {})
    return PlayingBook(files, stills, "it has no Python", [])
