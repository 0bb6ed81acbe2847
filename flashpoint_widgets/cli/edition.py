from pathlib import Path

import click

from flashpoint_engine import InvalidInputError
from flashpoint_engine.edition import EXAMPLE

from .output import FILE, printable


@click.group()
def edition() -> None:
    """Make an edition: your own rules, wording, units and scenarios."""


@edition.command()
@click.argument("folder", metavar="DIR", type=FILE)
def new(folder: Path) -> None:
    """Write a small working edition in DIR, to change into yours."""
    sources = sorted(path for path in EXAMPLE.rglob("*") if path.is_file())
    targets = {folder / path.relative_to(EXAMPLE): path for path in sources}
    # A units.xlsx would clash with the example's units.csv.
    for taken in (*filter(Path.exists, targets), *folder.glob("units.*")):
        raise InvalidInputError(f"{taken} is already there; give a new or an empty folder")
    for target, source in targets.items():
        target.parent.mkdir(parents=True, exist_ok=True)
        with target.open("xb") as file:
            file.write(source.read_bytes())
        click.echo(printable(f"Wrote {target}"))
    click.echo(printable(f'Read it with: flashpoint serve --rules "{folder}"'))
