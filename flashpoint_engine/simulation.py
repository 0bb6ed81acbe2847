"""Many battles of the computer against itself, and what they suggest."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from .core.chance.intervals import CONFIDENCE, wilson
from .core.errors import InvalidInputError, located
from .core.words import counted, listed, percent
from .core.workers import MOST_WORKERS, in_order
from .edition import Edition
from .wargame.battle import Scenario, start
from .wargame.battle.games import Outcome, outcome_of, play_game
from .wargame.battle.scenario import Outline
from .wargame.forces.roster import SAMPLE_ROSTER, Roster
from .wargame.release import Release
from .wargame.rules import WargameRules

MOST_GAMES = 10_000
MOST_SEED = 2**53 - 1
"""The largest whole number that every JSON reader keeps exactly."""
CAVEAT = "Simulated: the computer played every side, and people play differently."


class Share(NamedTuple):
    """How often something happened in a number of games."""

    times: int
    games: int

    @property
    def share(self) -> float:
        return self.times / self.games

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.times, self.games)

    @property
    def interval_words(self) -> str:
        return " to ".join(map(percent, self.interval))

    def to_json(self) -> dict[str, Any]:
        interval = [round(end, 6) for end in self.interval]
        return {"count": self.times, "share": round(self.share, 6), "interval": interval}


@dataclass(frozen=True)
class Simulation:
    """The games that `simulate` played: one of `outcomes` for each, a `summary`, and `to_json()`.

    >>> played = simulate(Scenario.load("tutorial"), games=1, seed=7)
    >>> played.seed, len(played.outcomes)
    (7, 1)
    """

    scenario: Scenario
    rules: Edition
    seed: int
    outcomes: tuple[Outcome, ...]

    @property
    def players(self) -> list[str]:
        return [player.name for player in self.scenario.players]

    def wins(self, player: str | None) -> Share:
        """With None, the draws."""
        return Share(sum(game.winner == player for game in self.outcomes), len(self.outcomes))

    def mean_score(self, player: str) -> float:
        return fmean(game.scores[player] for game in self.outcomes)

    @property
    def summary(self) -> str:
        wins = listed(f"{name} won {percent(self.wins(name).share)}" for name in self.players)
        return f"In {counted(len(self.outcomes), 'simulated game')}, {wins}."

    def to_json(self) -> dict[str, Any]:
        return {
            "simulated": True,
            "scenario": self.scenario.name,
            "changes": self.rules.changes,
            "games": len(self.outcomes),
            "seed": self.seed,
            "confidence": CONFIDENCE,
            "wins": {name: self.wins(name).to_json() for name in self.players},
            "draws": self.wins(None).to_json(),
            "mean_scores": {name: round(self.mean_score(name), 3) for name in self.players},
            "mean_turns": round(fmean(game.turns for game in self.outcomes), 3),
        }


def check_run(games: object, seed: object, workers: object = 1) -> None:
    limits = {
        "games": (games, 1, MOST_GAMES),
        "seed": (seed, 0, MOST_SEED),
        "workers": (workers, 1, MOST_WORKERS),
    }
    for name, (value, least, most) in limits.items():
        if isinstance(value, bool) or not isinstance(value, int) or not least <= value <= most:
            raise InvalidInputError(f"{name}: must be a whole number from {least} up to {most:,}")


def with_units(scenario: Outline, roster: Roster) -> Scenario:
    """The scenario, fielded from `roster` wherever it has no profile of its own.

    It loses its points limit, so that a changed price cannot forbid the forces under test.
    """
    return scenario.but(points_limit=None).fielded(roster)


def simulate(
    scenario: Scenario,
    games: int = 100,
    seed: int = 1,
    rules: Edition | None = None,
    *,
    roster: Roster | None = None,
    workers: int = 1,
    save: str | Path | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Simulation:
    """Play the games. A seed gives the same result whatever the number of `workers`.

    `roster` joins the units of `rules`, and replaces those of the same name.
    `save` is a folder for each game's save, and `progress` is called with games done and wanted.

    Raises InvalidInputError for a number past its limit, or a scenario that cannot be played.

    >>> len(simulate(Scenario.load("tutorial"), games=2).outcomes)
    2
    """
    check_run(games, seed, workers)
    rules = rules or Edition()
    if (units := rules.with_units(roster).roster) != SAMPLE_ROSTER or roster:
        scenario = with_units(scenario, units)
    wargame, outcomes = rules.rules.wargame, []
    start(wargame, scenario)  # Refuses a table with no room, before any worker starts.
    numbers = range(1, games + 1)
    play = partial(_play, wargame, scenario, seed, None if save is None else rules.as_played)
    with closing(in_order(play, numbers, workers)) as played:
        for number, (outcome, text) in zip(numbers, played, strict=True):
            if save is not None:
                _keep(Path(save) / f"seed-{seed}-game-{number:05}.json", text.encode())
            outcomes.append(outcome)
            if progress:
                progress(number, games)
    return Simulation(scenario, rules, seed, tuple(outcomes))


def _play(
    rules: WargameRules, scenario: Scenario, seed: int, saved_as: Release | None, number: int
) -> tuple[Outcome, str]:
    with located(f"game {number}"):
        record = play_game(rules, scenario, seed, number)
    return outcome_of(record), replace(record, edition=saved_as).to_json() if saved_as else ""


def _keep(path: Path, content: bytes) -> None:
    """Write a whole file or none, and never over a different one."""
    partly = path.with_suffix(".part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.read_bytes() != content:
            raise InvalidInputError(f"{path}: holds a different game; choose another folder")
        try:
            partly.write_bytes(content)
            partly.replace(path)
        finally:
            partly.unlink(missing_ok=True)
    except OSError as error:
        raise InvalidInputError(f"{path.parent}: cannot be saved in: {error.strerror}") from None
