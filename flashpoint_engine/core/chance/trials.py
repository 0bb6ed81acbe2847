"""Exact chances for many independent trials, in whole-number weights.

Adding dice one at a time takes time that grows with the square of their number. Here each
weight comes from the one before it, so a thousand dice take milliseconds.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from math import gcd, prod

from icepool import Die

from ..errors import InvalidInputError

Weights = list[int]
"""The relative chances of 0, 1, 2… of something."""

MOST_WORK = 4_000_000_000
"""For one sum: its outcomes, times those of one trial, times the bits in a weight."""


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


def sum_weights(trials: Iterable[tuple[int, Sequence[int]]], most: int | None = None) -> Weights:
    """Weights of the total of independent trials, from (count, the weights of one trial).

    Totals past `most` count as `most`.

    >>> sum_weights([(2, [1, 0, 1])])
    [1, 0, 2, 0, 1]
    """
    counts: dict[tuple[int, ...], int] = {}
    for count, each in trials:
        if count:
            key = tuple(each)
            counts[key] = counts.get(key, 0) + count
    if all(len(each) <= 2 for each in counts):
        return trial_weights(((n, each[0], sum(each[1:])) for each, n in counts.items()), most)
    if not all(map(any, counts)):
        return [0]
    kinds = [(n, [(k, w) for k, w in enumerate(each) if w]) for each, n in counts.items()]
    least, possible = (sum(n * terms[end][0] for n, terms in kinds) for end in (0, -1))
    last = possible if most is None else min(most, possible)
    sizes = [(n, sum(each).bit_length()) for each, n in counts.items()]
    bits = sum(n * size for n, size in sizes) * (1 + max(size for _, size in sizes) // 64)
    if (last + 1) * sum(len(terms) for _, terms in kinds) * bits > MOST_WORK:
        raise InvalidInputError(
            "there are too many dice with extra hits or wounds to work out exact odds; "
            "use fewer dice, or a target with fewer Hit Points"
        )

    # As in `trial_weights`, with each trial's least result taken out first.
    weights, weight = [0] * min(least, last), prod(terms[0][1] ** n for n, terms in kinds)
    series: list[tuple[int, int, list[tuple[int, int]], Weights]] = [
        (n, terms[0][1], [(k - terms[0][0], w) for k, w in terms[1:]], []) for n, terms in kinds
    ]
    for done in range(last - least):
        weights.append(weight)
        slope = 0
        for count, first, rest, quotient in series:
            known = sum(w * quotient[done - k] for k, w in rest if k <= done)
            quotient.append((weight - known) // first)
            slope += count * sum(k * w * quotient[done + 1 - k] for k, w in rest if k <= done + 1)
        weight = slope // (done + 1)
    return [*weights, prod(sum(each) ** n for each, n in counts.items()) - sum(weights)]


def convolved(one: Sequence[int], other: Sequence[int], size: int | None = None) -> Weights:
    """Weights of the sum of two results: the first `size` of them, or else all."""
    whole = len(one) + len(other) - 1
    weights = [0] * (whole if size is None else min(size, whole))
    for shift, factor in enumerate(other):
        if factor:
            for total, weight in zip(range(shift, len(weights)), one, strict=False):
                weights[total] += weight * factor
    return weights


def compounded(counts: Sequence[int], each: Sequence[int], whole: int | None = None) -> Weights:
    """Weights of the total of a random number of trials. `counts` weighs each number of them.

    `whole` is one trial's full weight, if `each` leaves some of its results out.
    """
    weights, whole = [counts[-1]], sum(each) if whole is None else whole
    for depth, count in enumerate(reversed(counts[:-1]), 1):
        weights = convolved(weights, each)
        weights[0] += count * whole**depth
    return weights


def reduced(weights: Sequence[int]) -> tuple[int, ...]:
    """The same chances in lowest terms, ending at the last result that can happen."""
    divisor, end = gcd(*weights), max(n for n, weight in enumerate(weights) if weight)
    return tuple(weight // divisor for weight in weights[: end + 1])


def mean_of(weights: Sequence[int]) -> Fraction:
    return Fraction(sum(n * weight for n, weight in enumerate(weights)), sum(weights))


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
