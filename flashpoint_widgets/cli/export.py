from contextlib import ExitStack
from importlib.util import find_spec
from pathlib import Path

import click
from rich.console import Console
from rich.progress import BarColumn, Progress

from flashpoint_engine import FlashpointError, HouseRules

from .output import FILE, printable, rules_option
from .site import public_address


@click.command()
@click.argument("folder", metavar="DIR", type=FILE)
@rules_option
@click.option(
    "--live-url",
    metavar="URL",
    callback=lambda _context, _option, url: None if url is None else public_address(url),
    help="The live book's address, or its Binder launch link, for each widget to link to.",
)
@click.option("--pdf", is_flag=True, help="Add the whole book as rulebook.pdf. Needs Chromium.")
def export(folder: Path, rules: HouseRules, live_url: str | None, pdf: bool) -> None:
    """Write the book as a static site, for any file host.

    DIR is new, empty or an earlier export. No file that an export did not write is ever changed.
    """
    if pdf and not all(map(find_spec, ("playwright", "pypdf", "fontTools", "brotli"))):
        raise FlashpointError(
            "--pdf needs Playwright and the rest of the pdf extra: "
            "in the book's source folder, run `pip install '.[pdf]'`"
        )
    from ..hosts.jupyter.running import run_chapter
    from ..publish import folder as target
    from ..publish.live import LiveBook
    from ..publish.pages import PDF_FILE, site_files
    from ..publish.stills import still_of
    from ..runtime.contents import chapters
    from ..runtime.edition import Edition

    target.check(folder, [*(f"{name}.html" for name in chapters()), *[PDF_FILE] * pdf])
    live = LiveBook(live_url) if live_url else None
    screen = Console(stderr=True, markup=False, highlight=False)
    with ExitStack() as stack:
        if pdf:
            from ..publish.pdf import printer, rulebook

            browser = stack.enter_context(printer())
        columns = BarColumn(), "{task.description}"
        bar = Progress(*columns, console=screen, transient=True, disable=not screen.is_terminal)
        task = stack.enter_context(bar).add_task("", total=len(chapters()) + 2 * pdf + 1)

        def report(step: str) -> None:
            bar.update(task, advance=1, description=step)
            if bar.disable:
                screen.print(step)

        stills = []
        for chapter in chapters().values():
            report(f"Drawing {chapter.name}")
            edition = Edition(rules)
            stills.append(still_of(chapter, run_chapter(chapter, edition), edition, live))
        files = site_files(stills, rules, live, pdf=pdf)
        if pdf:
            files[PDF_FILE] = rulebook(browser, stills, rules, files, report)
    target.write(folder, files)
    for name in ("index.html", *[PDF_FILE] * pdf):
        click.echo(printable(f"Wrote {folder / name}"))
