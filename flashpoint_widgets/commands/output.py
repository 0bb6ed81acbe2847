"""What the commands share in reading options and printing."""

import json
import sys
from collections.abc import Iterable
from io import TextIOWrapper
from pathlib import Path

import click
from rich.console import Console
from rich.table import Table

from flashpoint_engine import HouseRules, Step

FILE = click.Path(path_type=Path)


def _house_rules(
    _context: click.Context, _option: click.Parameter, path: Path | None
) -> HouseRules:
    return HouseRules.load(path) if path else HouseRules()


rules_option = click.option(
    "--rules", type=FILE, metavar="HOUSE.toml", callback=_house_rules, help="House rules to apply."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def console() -> Console:
    """Users' text stays text: Rich's markup is off."""
    if isinstance(sys.stdout, TextIOWrapper):
        # An old Windows code page has no minus sign.
        sys.stdout.reconfigure(errors="replace")
    return Console(markup=False, emoji=False, highlight=False)


def printable(text: str) -> str:
    """Text with no control characters, which could command a terminal."""
    return "".join(c if c.isprintable() else " " for c in text)


def steps_table(steps: Iterable[Step]) -> Table:
    table = Table.grid("Rule", "Step", padding=(0, 2), pad_edge=True)
    for step in steps:
        table.add_row(step.rule, printable(step.text))
    return table


def print_json(data: object) -> None:
    click.echo(json.dumps(data, indent=2, allow_nan=False))
