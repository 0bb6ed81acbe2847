from contextlib import ExitStack
from importlib.util import find_spec
from pathlib import Path

import click
from rich.console import Console
from rich.progress import BarColumn, Progress

from flashpoint_engine import Edition, FlashpointError

from .output import FILE, battles_option, book_option, printable
from .site import public_address


@click.command()
@click.argument("folder", metavar="DIR", type=FILE)
@book_option
@click.option(
    "--against",
    type=FILE,
    metavar="EDITION",
    help="The earlier release. Adds a “What’s new” chapter, and marks changed rules and cards.",
)
@battles_option
@click.option(
    "--live-url",
    metavar="URL",
    callback=lambda _context, _option, url: None if url is None else public_address(url),
    help="A server's address or a Binder launch link, for the workbench and for browsers that "
    "cannot play the book.",
)
@click.option(
    "--public-url",
    metavar="URL",
    callback=lambda _context, _option, url: url and public_address(url).rstrip("/") + "/",
    default="",
    help="The address that DIR will have, so that chat apps show a picture with its links.",
)
@click.option("--pdf", is_flag=True, help="Add the whole book as rulebook.pdf. Needs Chromium.")
@click.option(
    "--paper",
    type=click.Choice(["a4", "letter"], case_sensitive=False),
    default="a4",
    show_default=True,
    help="The size of the PDF's pages.",
)
def export(
    folder: Path,
    rules: Edition,
    against: Path | None,
    battles: int,
    live_url: str | None,
    public_url: str,
    pdf: bool,
    paper: str,
) -> None:
    """Write the book as a site that plays in the reader's browser, for any file host.

    DIR is new, empty or an earlier export. No file that an export did not write is ever changed.
    """
    if against and not rules.name:
        raise click.UsageError("--against needs --rules, to say which edition is the new one.")
    if battles and not against:
        raise click.UsageError("--battles needs --against.")
    if pdf and not all(map(find_spec, ("playwright", "pypdf", "fontTools", "brotli"))):
        raise FlashpointError(
            "--pdf needs Playwright and the rest of the pdf extra: "
            "in the book's source folder, run `pip install '.[pdf]'`"
        )
    from ..hosts.browser.book import playing_book
    from ..publish import folder as target
    from ..publish.live import LiveBook
    from ..publish.pages import PDF_FILE, Site
    from ..runtime.contents import chapters

    if against:
        from flashpoint_engine.comparison import with_news

        rules = with_news(rules, Edition.load(against), battles=battles)
    target.check(folder, [*(f"{name}.html" for name in chapters(rules)), *[PDF_FILE] * pdf])
    live = LiveBook(live_url) if live_url else None
    screen = Console(stderr=True, markup=False, highlight=False)
    with ExitStack() as stack:
        if pdf:
            from ..publish.pdf import printer, rulebook

            browser = stack.enter_context(printer())
        columns = BarColumn(), "{task.description}"
        bar = Progress(*columns, console=screen, transient=True, disable=not screen.is_terminal)
        task = stack.enter_context(bar).add_task("", total=None)

        def report(step: str) -> None:
            bar.update(task, description=step)
            if bar.disable:
                screen.print(step)

        book = playing_book(rules, Site(live, pdf, public_url=public_url), report=report)
        files = dict(book.files)
        if pdf:
            files[PDF_FILE] = rulebook(browser, book.stills, report, paper)
    target.write(folder, files)
    for name in ("index.html", *[PDF_FILE] * pdf):
        click.echo(printable(f"Wrote {folder / name}"))
    for note in book.notes:
        click.echo(printable(f"A still picture: {note}"), err=True)
    if book.missing:
        why = f"This copy can be read, but its examples and games do not play: {book.missing}"
        click.echo(printable(why), err=True)
