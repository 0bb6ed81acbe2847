"""Sweeps: one measure over a grid of questions, under A and under B."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any, Literal

from ..challenge.rules import Ratings
from ..challenge.standard import PARTY, ROUNDS, scene
from ..core.game import StandardQuestion, posed
from ..core.measures import Measure, Reading, difference
from ..core.words import counted, signed
from ..mishaps import AttemptAnswer
from ..wargame.standard import volley
from .probes import AnyRules, Impact, Outcome, Probe, Progress, impact_of, tracked
from .standard import measure_of

Grid = tuple[tuple[float | None, ...], ...]
"""By row and then column. None is a cell with no answer, and `Sweep.explain` says why."""
Layer = Literal["a", "b", "difference"]

_MODIFIERS = range(-5, 6)
_STATS = range(1, 11)
_SCORES = range(1, 16)
_CHALLENGES = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64)


@dataclass(frozen=True)
class Axis:
    title: str
    labels: tuple[str, ...]


@dataclass(frozen=True)
class Sweep:
    title: str
    note: str
    """What stays the same in every cell."""
    measure: Measure
    rows: Axis
    columns: Axis
    a: Grid
    b: Grid
    explain: Callable[[int, int], Impact] = field(repr=False, compare=False)
    """A cell's question, with its answer and steps under A and B, by row and column from 0."""

    @property
    def difference(self) -> Grid:
        """B minus A."""
        return tuple(tuple(map(difference, a, b)) for a, b in zip(self.a, self.b, strict=True))

    def grid(self, layer: Layer) -> Grid:
        return self.a if layer == "a" else self.b if layer == "b" else self.difference

    def words(self, layer: Layer, value: float | None) -> str:
        """A cell's text."""
        if layer == "difference":
            return self.measure.difference_words(value).partition(" ")[0]
        return self.measure.words(value)


def sweep(
    a: AnyRules,
    b: AnyRules,
    *,
    title: str,
    note: str,
    measure: Measure,
    rows: Axis,
    columns: Axis,
    cell: Callable[[int, int], Probe | StandardQuestion],
    read: Callable[[Outcome, Layer, int, int], Reading | None] | None = None,
    progress: Progress | None = None,
) -> Sweep:
    """Ask `cell(row, column)` everywhere. `read` is for a figure that one answer cannot give."""

    def explain(row: int, column: int) -> Impact:
        return impact_of(cell(row, column), a, b)

    sides: tuple[Layer, ...] = ("a", "b")
    grids: list[list[list[float | None]]] = [[[] for _ in rows.labels] for _ in sides]
    places = list(product(range(len(rows.labels)), range(len(columns.labels))))
    for row, column in tracked(places, progress):
        impact = explain(row, column)
        for side, grid, outcome in zip(sides, grids, (impact.a, impact.b), strict=True):
            value = read(outcome, side, row, column) if read else outcome.read(measure)
            grid[row].append(value if isinstance(value, float) else None)
    first, second = (tuple(map(tuple, grid)) for grid in grids)
    return Sweep(title, note, measure, rows, columns, first, second, explain)


def _axis(title: str, values: Sequence[Any], words: Callable[[Any], str] = str) -> Axis:
    return Axis(title, tuple(map(words, values)))


def rating_sweep(
    a: AnyRules,
    b: AnyRules,
    *,
    pcs: int = PARTY,
    rounds: int = ROUNDS,
    modifiers: Sequence[int] = _MODIFIERS,
    measure: str = "win",
    progress: Progress | None = None,
) -> Sweep:
    """Challenge Rating by the party's modifier, under best play."""
    ratings = list(Ratings.model_fields)

    def cell(row: int, column: int) -> StandardQuestion:
        rating, modifier = ratings[row], modifiers[column]
        name = f"{rating.title()} scene, party's modifier {signed(modifier)}"
        return scene(name, rating, pcs=pcs, rounds=rounds, party_modifier=modifier)

    return sweep(
        a,
        b,
        title="Rating × modifier",
        note=f"{counted(pcs, 'character')} and {counted(rounds, 'round')}, under best play.",
        measure=measure_of("challenge", measure),
        rows=_axis("Rating", ratings, str.title),
        columns=_axis("Party's modifier", modifiers, signed),
        cell=cell,
        progress=progress,
    )


def damage_sweep(
    a: AnyRules,
    b: AnyRules,
    *,
    accuracy: int = 3,
    cover: str = "none",
    measure: str = "casualties",
    progress: Progress | None = None,
) -> Sweep:
    """A weapon's Damage by the target's Defence, for one volley."""

    def cell(row: int, column: int) -> StandardQuestion:
        damage, defence = _STATS[row], _STATS[column]
        return volley(
            f"Damage {damage} against Defence {defence}",
            shooter={"accuracy": accuracy},
            weapon={"damage": damage},
            models=10,
            defence=defence,
            cover=cover,
        )

    where = "the open" if cover == "none" else f"{cover} cover"
    return sweep(
        a,
        b,
        title="Damage × Defence",
        note=f"10 shots at Accuracy {accuracy}, against 10 models with 1 Hit Point in {where}.",
        measure=measure_of("shooting", measure),
        rows=_axis("Damage", _STATS),
        columns=_axis("Defence", _STATS),
        cell=cell,
        progress=progress,
    )


def _least_grit(answer: AttemptAnswer) -> int | None:
    return answer.cheapest_grit


def score_sweep(
    a: AnyRules,
    b: AnyRules,
    *,
    advantages: Sequence[int] = (),
    upshifts: int = 0,
    downshifts: int = 0,
    measure: Literal["cheapest_grit", "success"] = "cheapest_grit",
    progress: Progress | None = None,
) -> Sweep:
    """Ability Score by Challenge Score: the Grit that success costs, or success with none paid."""

    def cell(row: int, column: int) -> StandardQuestion:
        score, challenge = _SCORES[row], _CHALLENGES[column]
        shifts = {"upshifts": upshifts, "downshifts": downshifts, "advantages": advantages}
        name = f"Score {score} against Challenge {challenge}"
        return posed(name, "attempt", score=score, challenge=challenge, **shifts)

    read = measure_of("attempt", measure)
    note = ", ".join(
        counted(count, noun)
        for count, noun in (
            (len(advantages), "Advantage"),
            (upshifts, "free Upshift"),
            (downshifts, "Downshift"),
        )
    )
    if measure == "cheapest_grit":
        read = replace(read, unit="number", get=_least_grit)
        note += ". A dash is out of reach at any price"
    elif measure == "success":
        read = replace(read, unit="chance")
    return sweep(
        a,
        b,
        title="Score × Challenge",
        note=f"{note}.",
        measure=read,
        rows=_axis("Score", _SCORES),
        columns=_axis("Challenge Score", _CHALLENGES),
        cell=cell,
        progress=progress,
    )
