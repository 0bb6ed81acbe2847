from collections.abc import Sequence
from pathlib import Path

import click
from rich.padding import Padding
from rich.text import Text

from flashpoint_engine.core.errors import InvalidInputError, located
from flashpoint_engine.core.words import counted
from flashpoint_engine.edition import Edition
from flashpoint_engine.wargame.forces import sheets
from flashpoint_engine.wargame.forces.sheets.columns import UNITS, WEAPONS, Table
from flashpoint_engine.wargame.forces.sheets.writing import Profile, cell_text, fields_of
from flashpoint_engine.wargame.prices import pricer
from flashpoint_engine.wargame.traits.trait import undefined

from .output import FILE, console, json_option, print_json, printable, rules_option


@click.group()
def roster() -> None:
    """Check or price a file of your own units, or start one."""


@roster.command()
@click.argument("file", type=FILE)
@rules_option
@json_option
def show(file: Path, rules: Edition, as_json: bool) -> None:
    """Print what is read from a CSV, XLSX or TOML file, and which defaults it takes."""
    read = sheets.import_file(file, rules.roster, rules.rules.wargame)
    if as_json:
        defaults = [
            {"table": f"{d.table.noun}s", "field": d.field, "value": d.value, "names": d.names}
            for d in read.defaults
        ]
        units = [unit.model_dump(mode="json") for unit in read.units]
        weapons = [weapon.model_dump(mode="json") for weapon in read.weapons]
        notes = {"defaults": defaults, "ignored": read.ignored}
        notes["undefined_traits"] = [
            t.name for t in undefined(rules.traits, read.roster.trait_names)
        ]
        print_json({"version": read.roster.version, "units": units, "weapons": weapons} | notes)
        return
    _print_rows(UNITS, read.units)
    _print_rows(WEAPONS, read.weapons)
    used = [*read.defaults, *read.keywords(rules.traits)]
    for title, lines in (("Defaults used", used), ("Ignored", read.ignored)):
        if lines:
            console().print(title, style="bold")
            for line in lines:
                console().print(printable(f"  {line}"), soft_wrap=True)


@roster.command()
@click.argument("file", type=FILE)
@rules_option
@json_option
def price(file: Path, rules: Edition, as_json: bool) -> None:
    """Suggest a price for each unit in a CSV, XLSX or TOML file, and say why."""
    read = sheets.import_file(file, rules.roster, rules.rules.wargame)
    suggest = pricer(rules.rules.wargame).suggest
    priced = [(unit, suggest(read.roster, unit)) for unit in read.units if unit.kind != "leader"]
    if as_json:
        units = [
            {
                "name": unit.name,
                "points": unit.points,
                "suggested": fair.points,
                "extra_model_points": unit.extra_model_points,
                "suggested_extra_model_points": fair.extra_model_points,
                "far_off": fair.far_from(unit.points),
                "reasons": fair.reasons,
            }
            for unit, fair in priced
        ]
        print_json({"units": units})
        return
    out = console()
    for unit, fair in priced:
        verdict = f"{unit.name}: {unit.points} listed, {fair.points} suggested"
        out.print(printable(verdict + ", far off" * fair.far_from(unit.points)), style="bold")
        out.print(Padding.indent(Text(" ".join(fair.reasons)), 2))
    if not priced:
        out.print("The file has no units to price.")


def _print_rows(table: Table, rows: Sequence[Profile]) -> None:
    out = console()
    out.print(counted(len(rows), table.noun), style="bold")
    for row in rows:
        values = {table.title(field): getattr(row, field) for field in fields_of(row)[1:]}
        words = (
            f"{title} {text}"
            for title, value in values.items()
            if value is not False and (text := cell_text(value))
        )
        out.print(printable(f"  {row.name}"), style="bold", soft_wrap=True)
        out.print(Padding.indent(Text(printable("; ".join(words))), 4))
    out.print()


@roster.command()
@click.argument("file", type=FILE)
def template(file: Path) -> None:
    """Write a roster to start from. FILE ends in .csv, .xlsx or .toml, and must be new."""
    with located(file):
        content = sheets.template(file.suffix.lower().removeprefix("."))
        try:
            with file.open("xb") as out:
                out.write(content)
        except OSError as error:
            raise InvalidInputError(f"cannot be written: {error.strerror}") from None
    click.echo(printable(f"Wrote {file}"))
