"""How one game ended: the little that a player sends back to a designer."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from typing import Annotated, Any, Self

from pydantic import AwareDatetime, Field, StringConstraints, model_validator

from ..core.errors import InvalidInputError
from ..core.files.formats import Format
from ..core.model import Model, Whole, quote
from ..wargame.battle import Event, Record, State
from ..wargame.battle.commands import UnitName
from ..wargame.battle.record import FORMAT as SAVE
from ..wargame.battle.scenario import EDGES, MOST_UNITS
from ..wargame.forces.profiles import Name
from ..wargame.release import Release

FORMAT = Format("results", 1)
MOST_RESULTS = 1000
"""In one file, and in a browser."""
LONGEST_COMMENT = 600
MOST_COMMENTS = 20
MOST_SCORE = 10**9

Comment = Annotated[str, StringConstraints(strip_whitespace=True, max_length=LONGEST_COMMENT)]
Score = Annotated[Whole, Field(ge=0, le=MOST_SCORE)]


class UnitResult(Model):
    unit: UnitName
    """Its profile."""
    points: Score
    lost: bool = False
    destroyed: Score | None = None
    """The points of the enemy units that it finished off, if anyone counted."""


class SideResult(Model):
    name: UnitName
    faction: Name
    score: Score
    computer: bool = False
    units: tuple[UnitResult, ...] = Field((), max_length=MOST_UNITS)


class GameResult(Model):
    id: str = Field(min_length=1, max_length=40)
    """The same for every save and result of one game."""
    edition: Release | None = None
    """An older save does not say."""
    scenario: Name
    date: AwareDatetime | None = None
    miniatures: bool = False
    sides: tuple[SideResult, ...] = Field(min_length=2, max_length=len(EDGES))
    winner: UnitName | None = None
    """A side's name, or None for a draw."""
    comments: tuple[Comment, ...] = Field((), max_length=MOST_COMMENTS)

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        names = [side.name for side in self.sides]
        if len(set(names)) < len(names):
            raise ValueError("sides: each needs a different name")
        if self.winner is not None and self.winner not in names:
            raise ValueError(f"winner: no side is named {quote(self.winner)}")
        return self

    @property
    def release(self) -> str:
        return self.edition.title if self.edition else "Not recorded"

    @property
    def outcome(self) -> str:
        """Such as "Phoenar won (Phoenar 12, Lomarda 7)"."""
        scores = ", ".join(f"{side.name} {side.score}" for side in self.sides)
        return f"{f'{self.winner} won' if self.winner else 'A draw'} ({scores})"

    def commented(self, *comments: str) -> Self:
        every = dict.fromkeys(filter(None, map(str.strip, (*self.comments, *comments))))
        return self.but(comments=[*every][:MOST_COMMENTS])

    @classmethod
    def of_battle(cls, record: Record) -> Self:
        """Raises InvalidInputError if the battle is not over."""
        commands = record.to_data()["commands"]
        return cls.of_state(
            record.state,
            record.events,
            record.computers or (),
            id=digest([record.state.scenario.name, commands]),
            edition=record.edition,
            date=record.date,
        )

    @classmethod
    def of_state(
        cls, state: State, events: Iterable[Event], computers: Iterable[str] = (), **rest: object
    ) -> Self:
        """From a game's last state and all that led to it. `rest` has its `id` and other fields."""
        if not state.result:
            raise InvalidInputError(f"this battle is not over; it stops in turn {state.turn}")
        destroyed, sides = _destroyed(state, events), []
        for player in state.scenario.players:
            force = [unit for unit in state.units if unit.player == player.name]
            spent = Counter[str]()
            for unit in force:
                spent[unit.profile.faction] += unit.points
            units = (
                UnitResult(
                    unit=unit.profile.name,
                    points=unit.points,
                    lost=unit.place == "lost",
                    destroyed=destroyed[unit.name],
                )
                for unit in force
            )
            sides.append(
                SideResult(
                    name=player.name,
                    faction=spent.most_common(1)[0][0],
                    score=state.result.scores[player.name],
                    computer=player.name in computers,
                    units=tuple(units),
                )
            )
        ending = {"scenario": state.scenario.name, "sides": sides, "winner": state.result.winner}
        return cls.read(ending | rest)


def _destroyed(state: State, events: Iterable[Event]) -> Counter[str]:
    """By attacker. A unit that flees the table goes to the last enemy that attacked it."""
    latest: tuple[str, ...] = ()
    attacked: dict[str, tuple[str, ...]] = {}
    blamed: dict[str, tuple[str, ...]] = {}
    for event in events:
        if event.kind in ("shoot", "blast", "fight") and event.unit and event.target:
            attacked[event.target] = latest = (event.unit,)
            if event.kind == "fight":
                attacked[event.unit], latest = (event.target,), (event.unit, event.target)
        elif event.kind == "lost" and event.unit:
            blamed[event.unit] = attacked.get(event.unit, ()) if event.rule == "W28" else latest
    points = Counter[str]()
    for unit in (unit for unit in state.units if unit.place == "lost"):
        for name in blamed.get(unit.name, ()):
            points[name] += unit.points * (state.unit(name).player != unit.player)
    return points


def digest(data: object) -> str:
    """An id for whatever game this JSON data tells of."""
    return sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]


class _Results(Model):
    results: tuple[GameResult, ...] = Field(max_length=MOST_RESULTS)


def to_data(results: Sequence[GameResult]) -> dict[str, Any]:
    rows = [result.model_dump(mode="json", exclude_defaults=True) for result in results]
    return FORMAT.labelled({"results": rows})


def read_results(data: object) -> tuple[GameResult, ...]:
    """From the JSON data of a file of results, or of a finished battle's save."""
    assert SAVE.label
    if isinstance(data, Mapping) and SAVE.label in data.items():
        return (GameResult.of_battle(Record.read(data)),)
    return _Results.read(FORMAT.opened(data)).results


def distinct(results: Iterable[GameResult]) -> tuple[GameResult, ...]:
    """Each game once, with the comments of all its copies."""
    games: dict[str, GameResult] = {}
    for result in results:
        if (first := games.setdefault(result.id, result)) != result:
            known = {"edition": first.edition or result.edition, "date": first.date or result.date}
            games[result.id] = first.but(**known).commented(*result.comments)
    return tuple(games.values())
