"""What the commands share in reading options and printing."""

import codecs
import json
import sys
from collections.abc import Iterable
from dataclasses import replace
from io import TextIOWrapper
from pathlib import Path

import click
from rich.console import Console
from rich.table import Table

from flashpoint_engine import Edition, Step
from flashpoint_engine.edition import LONGEST_NAME, MAIN_FILE
from flashpoint_engine.wargame.forces.own_units import without_samples
from flashpoint_engine.wargame.forces.roster import Roster
from flashpoint_engine.wargame.forces.sheets import import_file

FILE = click.Path(path_type=Path)
_JOINERS = "\u200c\u200d"
"""Unseen, but part of Persian and Indic words and of some emoji."""
_PLAINER = {"−": "-", "″": '"', "×": "x"}


def _house_rules(_context: click.Context, _option: click.Parameter, path: Path | None) -> Edition:
    return Edition.load(path) if path else Edition()


def _book(context: click.Context, option: click.Parameter, path: Path | None) -> Edition:
    """A book needs a name, for its cover and to keep its readers' work under."""
    book = _house_rules(context, option, path)
    if book.name or not path:
        return book
    place = path.resolve()
    stem = place.parent.name if place.name.lower() == MAIN_FILE else place.stem
    return replace(book, name=stem[:LONGEST_NAME])


_KINDS = "A house-rules file, or an edition's folder or zip,"
book_option = click.option(
    "--rules",
    type=FILE,
    metavar="EDITION",
    callback=_book,
    help=f"{_KINDS} to publish as the book.",
)
rules_option = click.option(
    "--rules", type=FILE, metavar="EDITION", callback=_house_rules, help=f"{_KINDS} to apply."
)
battles_option = click.option(
    "--battles",
    type=click.IntRange(0, 1000),
    default=0,
    metavar="N",
    help="Simulate N games of each new or changed scenario, under both editions.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def units_beside(edition: Edition, path: Path | None) -> Roster | None:
    """Those of a --roster file, which may name the edition's weapons and leaders."""
    if not path:
        return None
    read = import_file(path, edition.roster, edition.rules.wargame)
    return without_samples(read.roster, base=edition.roster)


def _plainer(error: UnicodeError) -> tuple[str, int]:
    """An old Windows code page has no minus sign, and "?1" is no way to print −1."""
    assert isinstance(error, UnicodeEncodeError)
    return _PLAINER.get(error.object[error.start], "?"), error.start + 1


def console() -> Console:
    """Users' text stays text: Rich's markup is off."""
    if isinstance(sys.stdout, TextIOWrapper):
        codecs.register_error("plainer", _plainer)
        sys.stdout.reconfigure(errors="plainer")
    return Console(markup=False, emoji=False, highlight=False)


def printable(text: str) -> str:
    """Text with no control characters, which could command a terminal."""
    return "".join(c if c.isprintable() or c in _JOINERS else " " for c in text)


def steps_table(steps: Iterable[Step]) -> Table:
    table = Table.grid("Rule", "Step", padding=(0, 2), pad_edge=True)
    for step in steps:
        table.add_row(step.rule, printable(step.text))
    return table


def print_json(data: object) -> None:
    click.echo(json.dumps(data, indent=2, allow_nan=False))
