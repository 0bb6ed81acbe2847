"""What a pile of results says: wins with their intervals, each unit's record, and the comments."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any, NamedTuple, TypeVar

from ..core.chance.intervals import CONFIDENCE
from ..core.words import counted, figure, listed, percent
from ..simulation import Share
from .results import GameResult, SideResult, UnitResult

_Key = TypeVar("_Key", bound=Hashable)
_INTERVAL = f"{percent(CONFIDENCE)} interval"


class Table(NamedTuple):
    """Plain text, which the terminal and the browser both lay out."""

    title: str
    note: str
    head: tuple[str, ...]
    rows: list[tuple[str, ...]]


class Wins(NamedTuple):
    won: Share
    draws: int

    @property
    def cells(self) -> tuple[str, ...]:
        won = self.won
        return f"{won.times} of {won.games}", percent(won.share), won.interval_words

    def to_json(self) -> dict[str, Any]:
        return {"games": self.won.games, "wins": self.won.to_json(), "draws": self.draws}


class UnitRecord(NamedTuple):
    wins: Wins | None
    """None if it was only ever on every side at once."""
    fielded: int
    lost: int
    points: float
    destroyed: float | None

    @property
    def cells(self) -> tuple[str, ...]:
        won = self.wins and self.wins.won
        return (
            str(self.fielded),
            str(self.lost),
            figure(self.points, 1),
            "–" if self.destroyed is None else figure(self.destroyed, 1),
            *((f"{won.times} of {won.games}", won.interval_words) if won else ("–", "–")),
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "fielded": self.fielded,
            "lost": self.lost,
            "mean_points": round(self.points, 3),
            "mean_destroyed": self.destroyed and round(self.destroyed, 3),
            **(self.wins.to_json() if self.wins else {"games": 0, "wins": None, "draws": 0}),
        }


@dataclass(frozen=True)
class Report:
    games: Sequence[GameResult]

    def _wins(self, keys: Callable[[GameResult, SideResult], Iterable[_Key]]) -> dict[_Key, Wins]:
        """A game counts once for a key, and not at all if every side has it: it cannot lose."""
        outcomes: dict[_Key, list[bool | None]] = defaultdict(list)
        for game in self.games:
            sides = {side.name: [*keys(game, side)] for side in game.sides}
            for key in dict.fromkeys(key for own in sides.values() for key in own):
                if not all(key in own for own in sides.values()):
                    outcomes[key].append(key in sides[game.winner] if game.winner else None)
        return {
            key: Wins(Share(each.count(True), len(each)), each.count(None))
            for key, each in sorted(outcomes.items(), key=lambda item: str(item[0]))
        }

    @property
    def by_release(self) -> dict[tuple[str, str], Wins]:
        return self._wins(lambda game, side: [(game.release, side.faction)])

    @property
    def by_faction(self) -> dict[str, Wins]:
        return self._wins(lambda _, side: [side.faction])

    @property
    def by_scenario(self) -> dict[tuple[str, str], Wins]:
        return self._wins(lambda game, side: [(game.scenario, side.faction)])

    @property
    def units(self) -> dict[str, UnitRecord]:
        wins = self._wins(lambda _, side: (unit.unit for unit in side.units))
        fielded: dict[str, list[UnitResult]] = defaultdict(list)
        for unit in (u for game in self.games for side in game.sides for u in side.units):
            fielded[unit.unit].append(unit)
        records = {}
        for name, units in sorted(fielded.items()):
            kills = [unit.destroyed for unit in units if unit.destroyed is not None]
            records[name] = UnitRecord(
                wins.get(name),
                len(units),
                sum(unit.lost for unit in units),
                fmean(unit.points for unit in units),
                fmean(kills) if kills else None,
            )
        return records

    @property
    def comments(self) -> Iterator[tuple[GameResult, str]]:
        return ((game, comment) for game in self.games for comment in game.comments)

    @property
    def summary(self) -> str:
        games = self.games
        computers = [sum(side.computer for side in game.sides) / len(game.sides) for game in games]
        kinds = {
            "with miniatures": sum(game.miniatures for game in games),
            "against the computer": sum(0 < share < 1 for share in computers),
            "by the computer alone": computers.count(1),
            "drawn": sum(game.winner is None for game in games),
        }
        of_them = listed(f"{count} {words}" for words, count in kinds.items() if count)
        return f"{counted(len(games), 'game')}{of_them and f', of which {of_them}'}."

    def tables(self) -> list[Table]:
        """Those that have any rows."""
        wins = "Won", "Share", _INTERVAL
        tables = (
            Table(
                "Wins by faction",
                "The true share is very likely inside the interval. A draw is not a win, and a "
                "game of a faction against itself is left out.",
                ("Faction", *wins),
                [(name, *each.cells) for name, each in self.by_faction.items()],
            ),
            Table(
                "Wins by release",
                "",
                ("Release", "Faction", *wins),
                [(*names, *each.cells) for names, each in self.by_release.items()],
            ),
            Table(
                "Wins by scenario",
                "",
                ("Scenario", "Faction", *wins),
                [(*names, *each.cells) for names, each in self.by_scenario.items()],
            ),
            Table(
                "Each unit's record",
                "Cost and Destroyed are average points: its own, and those of the enemy units "
                "that it finished off.",
                ("Unit", "Fielded", "Lost", "Cost", "Destroyed", "Its side won", _INTERVAL),
                [(name, *record.cells) for name, record in self.units.items()],
            ),
        )
        return [table for table in tables if table.rows]

    def to_json(self) -> dict[str, Any]:
        def grouped(key: str, wins: dict[tuple[str, str], Wins]) -> list[dict[str, Any]]:
            groups: dict[str, list[GameResult]] = defaultdict(list)
            for game in self.games:
                groups[getattr(game, key)].append(game)
            return [
                {
                    "name": name,
                    "games": len(games),
                    "factions": [
                        {"name": faction, **each.to_json()}
                        for (group, faction), each in wins.items()
                        if group == name
                    ],
                }
                for name, games in sorted(groups.items())
            ]

        return {
            "games": len(self.games),
            "confidence": CONFIDENCE,
            "factions": [{"name": n, **each.to_json()} for n, each in self.by_faction.items()],
            "releases": grouped("release", self.by_release),
            "scenarios": grouped("scenario", self.by_scenario),
            "units": [{"name": name, **record.to_json()} for name, record in self.units.items()],
            "comments": [
                {
                    "text": text,
                    "release": game.release,
                    "scenario": game.scenario,
                    "outcome": game.outcome,
                    "date": game.date and game.date.isoformat(),
                }
                for game, text in self.comments
            ],
        }
