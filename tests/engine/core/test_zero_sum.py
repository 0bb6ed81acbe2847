from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from flashpoint_engine.core.chance import zero_sum
from tests.engine.challenge.reference import lp_value

THIRDS = [1 / 3] * 3


def solve(game):
    batch = np.array(game, float)[:, :, None]
    rows, columns = zero_sum.best_mixes(batch)
    return zero_sum.values(batch)[0], rows[:, 0], columns[:, 0]


def assert_solved(games, within=1e-12):
    """Two mixes that guarantee the same value prove that it is the value."""
    values, (rows, columns) = zero_sum.values(games), zero_sum.best_mixes(games)
    for mixes in (rows, columns):
        assert (mixes >= 0).all()
        np.testing.assert_allclose(mixes.sum(axis=0), 1, rtol=1e-14)
    secured = np.einsum("rn,rcn->cn", rows, games).min(axis=0)
    conceded = np.einsum("cn,rcn->rn", columns, games).max(axis=0)
    np.testing.assert_allclose(secured, values, rtol=0, atol=within)
    np.testing.assert_allclose(conceded, values, rtol=0, atol=within)


@pytest.mark.parametrize(
    ("game", "value", "rows", "columns"),
    [
        ([[0, -1, 1], [1, 0, -1], [-1, 1, 0]], 0, THIRDS, THIRDS),
        ([[7] * 3] * 3, 7, THIRDS, THIRDS),
        ([[0] * 3] * 3, 0, THIRDS, THIRDS),
        ([[3, 4, 5], [2, 9, 9], [1, 0, 0]], 3, [1, 0, 0], [1, 0, 0]),
        ([[1, 0, 2], [0, 1, 2], [1, 0, 2]], 0.5, [0.25, 0.5, 0.25], [0.5, 0.5, 0]),
        ([[1, 0, 0], [0, 2, 0], [0, 0, 2]], 0.5, [0.5, 0.25, 0.25], [0.5, 0.25, 0.25]),
    ],
    ids=["cycle", "all equal", "all zero", "saddle", "duplicate rows", "diagonal"],
)
def test_known_games(game, value, rows, columns):
    found = solve(game)
    assert found[0] == pytest.approx(value)
    assert found[1] == pytest.approx(rows)
    assert found[2] == pytest.approx(columns)


def test_every_game_of_three_payoffs():
    assert_solved(np.array(list(product([-1.0, 0, 1], repeat=9))).T.reshape(3, 3, -1))


@pytest.mark.parametrize("noise", [1, 1e-4, 1e-8, 1e-12, 1e-15])
def test_nearly_degenerate_games(noise):
    random = np.random.default_rng(1)
    assert_solved(random.integers(0, 3, (3, 3, 5000)) + noise * random.random((3, 3, 5000)))


@pytest.mark.parametrize("scale", [1e-200, 1e200])
def test_the_size_of_the_payoffs_does_not_matter(scale):
    assert_solved(np.random.default_rng(2).random((3, 3, 200)) * scale, within=1e-12 * scale)


@given(st.lists(st.integers(-20, 20), min_size=9, max_size=9))
def test_values_agree_with_scipy(payoffs):
    game = np.reshape(payoffs, (3, 3))
    assert solve(game)[0] == pytest.approx(lp_value(game), abs=1e-9)


@pytest.mark.parametrize("swap", [[1, 0, 2], [2, 1, 0], [0, 2, 1]])
def test_mirror_images_get_equal_weight(swap):
    games = np.random.default_rng(3).integers(0, 4, (3, 3, 2000)) / 7
    for mixes in zero_sum.best_mixes(games + games[swap][:, swap]):
        np.testing.assert_allclose(mixes, mixes[swap], rtol=0, atol=1e-15)
