"""What the commands share in reading options and printing."""

import codecs
import json
import sys
from collections.abc import Iterable
from io import TextIOWrapper
from pathlib import Path

import click
from rich.console import Console
from rich.table import Table

from flashpoint_engine import Edition, Step

FILE = click.Path(path_type=Path)
_JOINERS = "\u200c\u200d"
"""Unseen, but part of Persian and Indic words and of some emoji."""
_PLAINER = {"−": "-", "″": '"', "×": "x"}


def _house_rules(_context: click.Context, _option: click.Parameter, path: Path | None) -> Edition:
    return Edition.load(path) if path else Edition()


rules_option = click.option(
    "--rules", type=FILE, metavar="HOUSE.toml", callback=_house_rules, help="House rules to apply."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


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
