"""Every file of the book that plays in the reader's browser."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from flashpoint_engine.edition import Edition
from flashpoint_widgets.publish.pages import Site, site_files
from flashpoint_widgets.publish.stills import Still, still_of
from flashpoint_widgets.runtime.contents import chapters
from flashpoint_widgets.ui import bundle

from ..jupyter.running import run_chapter
from .building import RuntimeUnavailableError, build_runtime
from .plans import plan_of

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
    edition = edition.published()
    stills, plans, notes = [], [], []
    for chapter in chapters(edition.book).values():
        report(f"Drawing {chapter.name}")
        page, parts = run_chapter(chapter, edition)
        plan = plan_of(page, parts, json.loads(chapter.path.read_bytes()))
        plans.append(plan)
        stills.append(still_of(chapter, page, parts, site.live, plan.stills))
        notes += [f"{chapter.href}: cell {at + 1}: {why}" for at, why in plan.stills.items()]
    try:
        runtime, missing = build_runtime(plans, report, fetch=fetch), None
    except RuntimeUnavailableError as error:
        runtime, missing = {}, str(error)
    files = site_files(stills, edition, site, bundle.script(_SCRIPT), runtime)
    return PlayingBook(files, stills, missing, notes)
