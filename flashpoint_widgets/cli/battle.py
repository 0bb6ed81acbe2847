import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

import click
from rich import box
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table

from flashpoint_engine import Edition
from flashpoint_engine.core.chance.intervals import CONFIDENCE
from flashpoint_engine.core.errors import FlashpointError, InvalidInputError, located
from flashpoint_engine.core.files.reading import read_bytes
from flashpoint_engine.core.words import counted, figure, listed, percent
from flashpoint_engine.core.workers import MOST_WORKERS, cores
from flashpoint_engine.wargame.forces.roster import SAMPLE_ROSTER

from .output import (
    FILE,
    console,
    json_option,
    print_json,
    printable,
    rules_option,
    steps_table,
    units_beside,
)

_INTERRUPTED = 130


@click.group()
def battle() -> None:
    """Simulate and replay battles of the wargame, and report on playtests."""


@contextmanager
def _progress(games: int) -> Iterator[Callable[[int, int], None]]:
    """On stderr: a bar in a terminal, or else a line for each tenth."""
    errors, played = Console(stderr=True), 0
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    bar = Progress(*columns, console=errors, transient=True)
    task = bar.add_task("Simulating", total=games)

    def tell(done: int, total: int) -> None:
        nonlocal played
        played = done
        bar.update(task, completed=done)
        if not errors.is_terminal and 10 * done // total > 10 * (done - 1) // total:
            click.echo(f"Played {done} of {counted(total, 'game')}", err=True)

    try:
        with bar if errors.is_terminal else nullcontext():
            yield tell
    except KeyboardInterrupt:
        click.echo(f"Stopped after {played} of {counted(games, 'game')}.", err=True)
        raise click.exceptions.Exit(_INTERRUPTED) from None


@battle.command()
@click.argument("scenario")
@click.option("--games", default=100, show_default=True, metavar="N", help="10,000 at most.")
@click.option("--seed", default=1, show_default=True, metavar="S", help="Fixes the dice.")
@rules_option
@click.option("--roster", type=FILE, metavar="FILE", help="Your own units, in place of samples.")
@click.option(
    "--workers",
    default=cores,
    type=int,
    metavar="W",
    help=f"Processes, {MOST_WORKERS} at most. One for each core, unless given.",
)
@click.option("--save", type=FILE, metavar="DIR", help="A folder to save every game in.")
@json_option
def simulate(
    scenario: str,
    games: int,
    seed: int,
    rules: Edition,
    roster: Path | None,
    workers: int,
    save: Path | None,
    as_json: bool,
) -> None:
    """Let the computer play every side, and count the wins.

    SCENARIO is tutorial, standard, three-way, one of the edition's, or a TOML file.
    """
    # Here, so that the other commands start without it.
    from flashpoint_engine import simulation
    from flashpoint_engine.wargame.battle.scenario import Outline, Scenario

    simulation.check_run(games, seed, workers)
    units = units_beside(rules, roster)
    whole, path = rules.with_units(units), Path(scenario)
    if scenario.casefold() in whole.outlines() or not (path.suffix or path.exists()):
        chosen = whole.scenario(scenario) if whole.scenarios else Scenario.named(scenario)
    else:
        with located(path):
            outline = Outline.from_toml(read_bytes(path))
            own = whole.roster != SAMPLE_ROSTER
            chosen = outline.fielded(whole.roster) if own else Scenario.read(outline.to_data())
    with _progress(games) as tell:
        found = simulation.simulate(
            chosen, games, seed, rules, roster=units, workers=workers, save=save, progress=tell
        )
    if as_json:
        print_json(found.to_json())
        return
    under = rules.title or ("house rules" if rules.count else "the book's rules")
    table = Table("Result", box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for head in "Games", "Share", f"{percent(CONFIDENCE)} interval", "Mean score":
        table.add_column(head, justify="right")
    for name in *found.players, None:
        wins = found.wins(name)
        label, score = (f"{name} wins", figure(found.mean_score(name), 1)) if name else ("Draw", "")
        cells = str(wins.times), percent(wins.share), wins.interval_words, score
        table.add_row(printable(label), *cells)
    out = console()
    out.print(printable(f"{chosen.name}, under {under}, seed {seed}"), style="bold")
    out.print(printable(found.summary), table, simulation.CAVEAT, sep="\n")
    if save:
        out.print(printable(f"The games are saved in {save}."))


@battle.command()
@click.argument("file", type=FILE)
@json_option
def replay(file: Path, as_json: bool) -> None:
    """Replay a saved battle, checking every command, and print the result."""
    from flashpoint_engine.wargame.battle import Record, standing

    record = Record.load(file)
    state = record.state
    result = standing(record.rules, state)
    left = {unit.name: len(unit.figures) for unit in state.units if unit.place != "joined"}
    computers = None if record.computers is None else sorted(record.computers)
    if as_json:
        print_json(
            {
                "scenario": state.scenario.name,
                "computers": computers,
                "date": record.date and record.date.isoformat(),
                "commands": len(record.entries),
                "turn": state.turn,
                "finished": bool(state.result),
                "winner": result.winner,
                "scores": dict(result.scores),
                "models_left": left,
            }
        )
        return
    if state.result:
        ending = f"{result.winner} won" if result.winner else "The battle was drawn"
        headline = f"{ending} in turn {state.turn}."
    else:
        headline = f"Unfinished, in the {state.round.title()} round of turn {state.turn}."
    scores = listed(f"{name} {score}" for name, score in result.scores.items())
    out = console()
    out.print(
        printable(f"{state.scenario.name}: {counted(len(record.entries), 'command')} replayed"),
        style="bold",
    )
    if computers is not None:
        seats = (
            f"{side.name} by {'the computer' if side.name in computers else 'a person'}"
            for side in state.scenario.players
        )
        date = f" on {record.date.astimezone():%Y-%m-%d}" if record.date else ""
        out.print(printable(f"Played{date}: {listed(seats)}."))
    out.print(printable(f"{headline} {'Scores' if state.result else 'So far'}: {scores}."))
    out.print(steps_table(result.steps))


def _sources(files: Iterable[str]) -> Iterator[tuple[str, bytes] | str]:
    """Each file's name and content, or else why it cannot be read."""
    from flashpoint_engine.wargame.battle.packing import LARGEST_SAVE

    for given in files:
        try:
            if re.search(r"fp=\d+\.", given):
                yield f"{given[:40]}…", given.encode(errors="replace")
            elif Path(given).is_dir():
                yield from _sources(
                    sorted(str(p) for p in Path(given).glob("[!.]*") if p.is_file())
                )
            else:
                yield given, read_bytes(given, LARGEST_SAVE)
        except (FlashpointError, OSError) as error:
            yield f"{given}: {error}"


@battle.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@json_option
def report(files: tuple[str, ...], as_json: bool) -> None:
    """Report on playtests: wins, each unit's record, and the comments.

    Each FILE is a result, a finished battle's save, a text with links to results in it, such a
    link itself, or a folder of these. A game that is given twice counts once.
    """
    from flashpoint_engine.playtests import GameResult, Report, distinct

    from ..components.wargame.playtests.sending import found_in

    found: list[GameResult | str] = []
    for source in _sources(files):
        found += [source] if isinstance(source, str) else found_in(*source)
    results = [each for each in found if isinstance(each, GameResult)]
    unread = [each for each in found if isinstance(each, str)]
    if not results:
        raise InvalidInputError("; ".join(unread) or "there are no results in what was given")
    whole = Report(distinct(results))
    repeats = len(results) - len(whole.games)
    for line in unread:
        click.echo(printable(f"Not read: {line}"), err=True)
    if as_json:
        print_json(whole.to_json() | {"repeats": repeats, "unread": unread})
        return
    out = console()
    skipped = f" Skipped {counted(repeats, 'repeat')}." if repeats else ""
    out.print(whole.summary + skipped, style="bold")
    for title, note, head, rows in whole.tables():
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
        for each in head:
            table.add_column(each, overflow="fold")
        for row in rows:
            table.add_row(*map(printable, row))
        out.print(f"\n{title}", style="bold")
        out.print(*filter(None, [note]), table, sep="\n")
    if comments := [*whole.comments]:
        out.print("\nComments", style="bold")
    for game, text in comments:
        out.print(printable(f"“{text}” {game.scenario}: {game.outcome}. {game.release}."))
