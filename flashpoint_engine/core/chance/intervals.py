"""How sure a figure from a sample is."""

from math import comb, sqrt
from statistics import NormalDist

CONFIDENCE = 0.95
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """The Wilson score interval for a share. It is sound for few trials, and at 0 and 1."""
    middle = successes + _Z**2 / 2
    half = _Z * sqrt(successes * (trials - successes) / trials + _Z**2 / 4)
    low, high = ((middle + side * half) / (trials + _Z**2) for side in (-1, 1))
    return low if successes else 0.0, high if successes < trials else 1.0


def sign_test(ups: int, downs: int) -> float:
    """The chance of a split at least this uneven, if each pair is as likely to go either way."""
    pairs = ups + downs
    tail = sum(comb(pairs, count) for count in range(min(ups, downs) + 1))
    return min(1.0, 2 * tail / (1 << pairs))
