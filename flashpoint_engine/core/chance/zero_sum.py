"""Many 3×3 zero-sum games solved at once.

A batch has the shape (3, 3, n): row, column, game. The row player maximises.

Every corner of the set of best mixes is one of 13 candidates: a single row (3), two rows mixed so
that two columns pay alike (9), or all three mixed so that all columns do (1). Each candidate is a
real mix, and is scored by what it guarantees, so a degenerate game needs no special case.
"""

import sys

from .arrays import Floats, np

TOLERANCE = 1e-13
"""Payoffs count as equal when they differ by less than this share of their game's largest."""

_FIRST, _SECOND = [0, 0, 1], [1, 2, 2]
_NEXT, _PREVIOUS = [1, 2, 0], [2, 0, 1]
_PAIRS = [0, 1, 2]
_SWAPS = ([1, 0, 2], [2, 1, 0], [0, 2, 1])
_TINY = sys.float_info.min


def pure_bounds(games: Floats) -> tuple[Floats, Floats]:
    """The most that one row guarantees, and the least that one column concedes."""
    return games.min(axis=1).max(axis=0), games.max(axis=0).min(axis=0)


def values(games: Floats) -> Floats:
    """Each game's value. It is exact when the game has a saddle point."""
    low, high = pure_bounds(games)
    mixed = np.flatnonzero(low < high)
    if mixed.size:
        scaled, scale = _scaled(games.take(mixed, axis=2))
        best = _candidates(scaled)[1].max(axis=0) * scale
        low[mixed] = np.minimum(np.maximum(best, low[mixed]), high[mixed])
    return low


def best_mixes(games: Floats) -> tuple[Floats, Floats]:
    """A best mix for the row player and one for the column player, each of shape (3, n).

    Where several are best, this is an even mix of the single choices that are best, or failing
    those the mean of the best candidates. Two choices that can trade names, for both players at
    once, get equal weight.
    """
    both = _scaled(np.concatenate([games, -games.transpose(1, 0, 2)], axis=2))[0]
    candidates, guarantees = _candidates(both)
    best = guarantees >= guarantees.max(axis=0) - TOLERANCE
    best[3:] &= ~best[:3].any(axis=0)
    mixes = np.einsum("crn,cn->rn", candidates, best / best.sum(axis=0))
    for swap in _SWAPS:
        mirrored = np.abs(both[swap][:, swap] - both).max(axis=(0, 1)) <= TOLERANCE
        mixes = np.where(mirrored, (mixes + mixes[swap]) / 2, mixes)
    mixes /= mixes.sum(axis=0)
    return mixes[:, : games.shape[2]], mixes[:, games.shape[2] :]


def _scaled(games: Floats) -> tuple[Floats, Floats]:
    scale = np.maximum(np.abs(games).max(axis=(0, 1)), _TINY)
    return games / scale, scale


def _candidates(games: Floats) -> tuple[Floats, Floats]:
    """The row player's candidates (13, 3, n), and their guarantees: −∞ where one does not exist."""
    count = games.shape[2]
    gaps = games[:, _FIRST] - games[:, _SECOND]
    gaps[np.abs(gaps) <= TOLERANCE] = 0

    weights = np.zeros((13, 3, count))
    weights[_PAIRS, _PAIRS] = 1
    first, second = gaps[_FIRST], gaps[_SECOND]
    crossing = first * second < 0
    pairs = weights[3:12].reshape(3, 3, 3, count)
    pairs[_PAIRS, :, _FIRST] = np.abs(second) * crossing
    pairs[_PAIRS, :, _SECOND] = np.abs(first) * crossing

    # The full mix is square to both gaps. Squaring them to each other first keeps it accurate
    # when they are nearly parallel.
    u, v = gaps[:, 0], gaps[:, 1]
    v = v - u * ((u * v).sum(axis=0) / np.maximum((u * u).sum(axis=0), _TINY))
    full = u[_NEXT] * v[_PREVIOUS] - u[_PREVIOUS] * v[_NEXT]
    weights[12] = np.abs(full) * (full.min(axis=0) * full.max(axis=0) > 0)

    totals = weights.sum(axis=1)
    weights /= np.maximum(totals, _TINY)[:, None]
    guarantees = np.einsum("crn,rkn->kcn", weights, games).min(axis=0)
    guarantees[totals == 0] = -np.inf
    return weights, guarantees
