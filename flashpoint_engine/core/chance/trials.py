"""Exact chances for many independent trials, in whole-number weights.

Adding dice one at a time takes time that grows with the square of their number. Here each
weight comes from the one before it, so a thousand dice take milliseconds.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from math import prod

from icepool import Die

Weights = list[int]
"""The relative chances of 0, 1, 2… of something."""


@lru_cache(maxsize=256)
def ratio(share: float) -> Fraction:
    """The fraction that a typed decimal stands for, so that 0.1 of 30 is exactly 3."""
    return Fraction(share).limit_denominator(1_000_000)


def trial_weights(trials: Iterable[tuple[int, int, int]], most: int | None = None) -> Weights:
    """Weights of each number of successes, from (count, ways to fail, ways to succeed).

    Results past `most` count as `most`.
    """
    kinds = [kind for kind in trials if kind[0]]
    total = prod((fail + succeed) ** count for count, fail, succeed in kinds)
    possible = sum(count for count, _, succeed in kinds if succeed)
    last = possible if most is None else min(most, possible)
    certain = sum(count for count, fail, _ in kinds if not fail)
    weight = prod((fail or succeed) ** count for count, fail, succeed in kinds)
    open_kinds = [kind for kind in kinds if kind[1] and kind[2]]

    # The weights are the coefficients of P = Π(fail + succeed·x)^count. Its derivative is
    # Σ count·succeed·P/(fail + succeed·x), and `quotients` follows each of those divisions.
    weights = [0] * min(certain, last)
    quotients = [0] * len(open_kinds)
    for successes in range(1, last - certain + 1):
        weights.append(weight)
        slope = 0
        for index, (count, fail, succeed) in enumerate(open_kinds):
            quotients[index] = (weight - succeed * quotients[index]) // fail
            slope += count * succeed * quotients[index]
        weight = slope // successes
    return [*weights, total - sum(weights)]


def success_weights(trials: Iterable[tuple[int, Fraction]], most: int | None = None) -> Weights:
    """The same, from (count, chance of success)."""
    counts: dict[Fraction, int] = {}
    for count, chance in trials:
        counts[chance] = counts.get(chance, 0) + count
    return trial_weights(
        ((n, p.denominator - p.numerator, p.numerator) for p, n in counts.items()), most
    )


def regrouped(weights: Sequence[int], outcomes: Sequence[int]) -> Weights:
    """The weights of `outcomes[n]`, given those of n."""
    grouped = [0] * (max(outcomes[: len(weights)]) + 1)
    for weight, outcome in zip(weights, outcomes, strict=False):
        grouped[outcome] += weight
    return grouped


def as_die(weights: Sequence[int]) -> Die[int]:
    """The weights as a die, leaving out what cannot happen."""
    return Die({outcome: weight for outcome, weight in enumerate(weights) if weight})


def average(die: Die[int]) -> Fraction:
    return Fraction(sum(outcome * weight for outcome, weight in die.items()), die.denominator())
