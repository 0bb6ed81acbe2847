from pathlib import Path

import click
from rich import box
from rich.console import Console
from rich.progress import Progress
from rich.table import Table
from rich.text import Text

from flashpoint_engine import Edition, load_questions
from flashpoint_engine.core.word_diff import WordDiff
from flashpoint_engine.games import GAMES

from .output import FILE, battles_option, console, json_option, print_json, printable, units_beside

_FIGURES = ("A", "B", "Change")


@click.command()
@click.argument("house", type=FILE, metavar="[EDITION]", required=False)
@click.option("--against", type=FILE, metavar="EDITION", help="Rules A, if not the book's.")
@click.option("--questions", type=FILE, metavar="FILE", help="Your own questions, to ask as well.")
@click.option("--roster", type=FILE, metavar="FILE", help="Your own units, which B has.")
@click.option("--against-roster", type=FILE, metavar="FILE", help="A's units, if not the book's.")
@click.option(
    "--game",
    "games",
    type=click.Choice([*GAMES], case_sensitive=False),
    multiple=True,
    help="Report on only this game. It may be repeated.",
)
@battles_option
@json_option
def compare(
    house: Path | None,
    against: Path | None,
    questions: Path | None,
    roster: Path | None,
    against_roster: Path | None,
    games: tuple[str, ...],
    battles: int,
    as_json: bool,
) -> None:
    """Show what house rules, an edition or changed units do to the odds."""
    if not house and not roster:
        raise click.UsageError(
            "Give an EDITION (a file, a folder or a zip), --roster FILE, or both."
        )
    # Here, so that the other commands start without it.
    from flashpoint_engine import comparison

    b, a = (Edition.load(path) if path else Edition() for path in (house, against))
    own = load_questions(questions) if questions else ()
    units, earlier = (units_beside(side, path) for side, path in ((b, roster), (a, against_roster)))
    errors = Console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task("Comparing")
        report = comparison.compare(
            b,
            a,
            questions=own,
            roster=units,
            against_roster=earlier,
            games=games,
            battles=battles,
            progress=lambda done, total: bar.update(task, completed=done, total=total),
        )
    if as_json:
        print_json(report.to_json())
        return
    out = console()
    for letter, name in zip("AB", report.names, strict=True):
        out.print(printable(f"{letter}: {name}"), style="bold")
    out.print(printable(report.summary))
    for section in comparison.sections(report):
        out.print(f"\n{section.title}", style="bold underline")
        if section.note:
            out.print(printable(section.note))
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        for head in section.head:
            figures = head in _FIGURES and "Change" in section.head
            table.add_column(head, justify="right" if figures else "left", overflow="fold")
        for row in section.rows:
            table.add_row(*map(_cell, row))
        out.print(table)


def _cell(words: str) -> Text:
    """A word diff keeps its brackets, for a terminal or a file that has no colour."""
    text = Text(printable(words))
    if isinstance(words, WordDiff):
        text.highlight_regex(r"\[-.*?-\]", "red")
        text.highlight_regex(r"\{\+.*?\+\}", "green")
    return text
