"""Battles: the computer plays the same seeded games under A and under B."""

import asyncio
import threading
import time
from collections.abc import Iterator
from typing import Any

import panel as pn
from markupsafe import Markup

from flashpoint_engine.comparison import Progress
from flashpoint_engine.comparison.battles import BattleComparison, compare_battles, fielded
from flashpoint_engine.core.chance.intervals import CONFIDENCE
from flashpoint_engine.core.errors import FlashpointError, located
from flashpoint_engine.core.words import counted, listed, percent, rounded, signed
from flashpoint_engine.edition import Edition
from flashpoint_engine.simulation import CAVEAT, Share
from flashpoint_engine.wargame.battle.draft import Draft
from flashpoint_engine.wargame.battle.scenario import Outline

from ..runtime.files import File
from ..runtime.messages import refusal_of
from ..runtime.served import served_book
from ..ui import parts
from ..ui.html import join, tag
from .bench import Bench
from .pieces import Button, Text, Upload, column, field, heading, row
from .work import Tool, Work

_GAMES = (10, 25, 50, 100)
_MOST_SECONDS = 180
"""Of processor time, for one run."""
_TABLES = threading.BoundedSemaphore(2)
"""Runs at once among all visitors, so that threads are left for the other tools."""
_NOTE = (
    "The computer plays every side. Each game is played under A and again under B, from the same "
    "seed, each with its own units. A game takes about a second, and leaving this tab stops "
    "the run."
)


def play(
    scenario: Outline, bench: Bench, games: int, seed: int, progress: Progress
) -> BattleComparison:
    if not _TABLES.acquire(blocking=False):
        raise FlashpointError("Other visitors' battles are being played. Try again in a minute.")
    try:
        deadline = time.thread_time() + _MOST_SECONDS
        return compare_battles(
            scenario,
            bench.a,
            bench.b,
            games,
            seed,
            **bench.units,
            progress=progress,
            out_of_time=lambda: time.thread_time() > deadline,
        )
    finally:
        _TABLES.release()


def _by_label(edition: Edition) -> dict[str, Outline]:
    return {f"{each.name} ({name})": each for name, each in edition.outlines().items()}


class BattleTool(Tool):
    """Unlike the other tools it waits to be asked, as a run is long."""

    def __init__(self, turn: asyncio.Lock) -> None:
        self._samples = _by_label(served_book())
        self._scenarios = self._samples
        names = [*self._scenarios]
        opening = names[[*served_book().outlines()].index(served_book().usual_scenario)]
        self._scenario = field(
            pn.widgets.Select, "Scenario", options=names, value=opening, wide=True
        )
        self._games = field(pn.widgets.Select, "Games", options=[*_GAMES], value=_GAMES[1])
        self._seed = field(pn.widgets.IntInput, "Seed", value=1, start=0)
        for widget in self._scenario, self._games, self._seed:
            widget.param.watch(lambda _: self.refresh(), "value")
        self._refusal, self._report = Text(), Text()
        self.work = Work(turn, self._report, on_stop=self.refresh)
        self.panel = column(
            Text(heading("Simulate whole battles", _NOTE)),
            row(self._scenario, Upload("Use a scenario file", ".toml", self._uploaded)),
            self._refusal,
            row(self._games, self._seed, Button("Play the games", self._play, primary=True)),
            self.work.panel,
        )

    def basis(self, bench: Bench) -> object:
        return bench.a.rules.wargame, bench.b.rules.wargame, bench.units, bench.b.scenarios

    def follow(self, bench: Bench) -> None:
        uploaded = {k: v for k, v in self._scenarios.items() if k not in self._samples}
        self._samples = _by_label(bench.b)
        self._scenarios = self._samples | uploaded
        self._scenario.options = [*self._scenarios]
        super().follow(bench)

    def refresh(self) -> None:
        self.work.clear()

    def _uploaded(self, message: dict[str, Any]) -> None:
        def use() -> None:
            file = File.uploaded(message)
            with located(file.name):
                scenario = Outline.from_toml(file.content)
                fielded(scenario, self.bench.rosters)  # Refuses what cannot be played.
            name = f"{scenario.name} (your file)"
            self._scenarios = self._samples | {name: scenario}
            self._scenario.param.update(options=[*self._scenarios], value=name)
            self.refresh()

        self._refusal.complain(message.get("problem") or refusal_of(use))

    def _play(self) -> None:
        self._refusal.complain(None)
        scenario, bench = self._scenarios[self._scenario.value], self.bench
        games, seed = self._games.value, self._seed.value
        self.work.start(
            lambda progress: join(report(play(scenario, bench, games, seed, progress), bench)),
            self._report.write,
        )


def report(found: BattleComparison, bench: Bench) -> Iterator[object]:
    a, b = found.a, found.b
    yield tag("p", found.summary, class_="fp-headline", role="status")
    if found.games < found.wanted:
        cut = f"Time ran out after {found.games} of {counted(found.wanted, 'game')}."
        yield tag("p", cut, class_="fp-error")
    used = Draft.model_construct(**dict(b.scenario))
    if hidden := [row.name for row in used.clashes(bench.roster)]:
        yield tag("p", f"Both sides use the scenario’s own {listed(hidden)}, in place of yours.")
    rows = []
    for name in *a.players, None:
        before, after = a.wins(name), b.wins(name)
        points = signed(round(100 * (after.share - before.share), 1))
        verdict = name and ("beyond chance" if found.beyond_chance(name) else "within chance")
        change = _over(f"{points} points", verdict) if before != after else "none"
        rows.append((f"{name} wins" if name else "Draw", _share(before), _share(after), change))
    title = f"Simulated wins, with {percent(CONFIDENCE)} intervals"
    yield parts.table(title, ("Result", "A", "B", "Change"), rows, class_="fp-battles")
    scores = ((n, rounded(a.mean_score(n), 1), rounded(b.mean_score(n), 1)) for n in a.players)
    yield parts.table("Mean scores", ("Player", "A", "B"), scores, class_="fp-battles")
    yield tag(
        "p",
        f"{CAVEAT} A change that is within chance may still be real: more games can tell. For "
        "thousands, export B and run ",
        tag("code", "flashpoint battle simulate"),
        ".",
        class_="fp-hint",
    )


def _share(wins: Share) -> Markup:
    return _over(percent(wins.share), wins.interval_words)


def _over(main: str, detail: str | None) -> Markup:
    return join(tag("b", main), detail and join(" ", tag("small", detail)))
