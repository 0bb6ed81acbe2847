"""A multiple-choice question, and the ways to put one together.

A generator asks the engine for the right answer. It gets each wrong one by asking again with a
newcomer's slip, such as leaving out the cover. All go through one wording, so a slip that makes no
difference under the reader's rules merges with the right answer and is never marked wrong.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeVar

from .chance.dice import SeededDice
from .steps import Step, Steps
from .words import figure

MOST_OPTIONS = 4
_Item = TypeVar("_Item")
_Amount = float | Fraction


@dataclass(frozen=True)
class Choices:
    options: tuple[str, ...]
    right: int


@dataclass(frozen=True)
class Problem:
    text: str
    facts: Mapping[str, str]
    """The situation, by label."""
    choices: Choices
    steps: Steps
    diagram: Any = None
    """What stands on the table, in the game's own terms."""


class Draw(SeededDice):
    """Seeded picks."""

    def between(self, low: int, high: int) -> int:
        return low - 1 + self.roll(1, high - low + 1, "a question")[0]

    def pick(self, items: Sequence[_Item]) -> _Item:
        return items[self.between(0, len(items) - 1)]

    def shuffled(self, items: Iterable[_Item]) -> list[_Item]:
        left = list(items)
        return [left.pop(self.between(0, last)) for last in reversed(range(len(left)))]


Generator = Callable[[Any, Draw], Problem]
"""Takes its own game's rules."""


def one_of(right: _Item, options: Mapping[_Item, str]) -> Choices:
    """Every possible result, in a fixed order."""
    return Choices(tuple(options.values()), list(options).index(right))


def mixed(draw: Draw, right: str, *slips: str) -> Choices:
    """The right answer among the first slips that differ from it."""
    options = draw.shuffled(list(dict.fromkeys((right, *slips)))[:MOST_OPTIONS])
    return Choices(tuple(options), options.index(right))


def amounts(
    draw: Draw, right: _Amount, *slips: _Amount, words: Callable[[Any], str] = figure
) -> Choices:
    """Numbers, shuffled: in order, the right one would keep its place among the same slips."""
    near = [*draw.shuffled((right - 1, right + 1, right + 2)), right + 3]
    return mixed(draw, words(right), *(words(slip) for slip in (*slips, *near) if slip >= 0))


def citing(steps: Iterable[Step], *rules: str) -> Steps:
    """The part of a longer explanation that bears on the question."""
    return tuple(step for step in steps if step.rule in rules)
