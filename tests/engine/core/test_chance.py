from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from icepool import Die
from scipy.stats import binom

from flashpoint_engine.core.chance.trials import (
    as_die,
    average,
    ratio,
    regrouped,
    success_weights,
    trial_weights,
)

small = st.integers(0, 5)


def binomial(count, chance):
    return as_die(success_weights([(count, chance)]))


def chances(die):
    return {n: Fraction(weight, die.denominator()) for n, weight in die.items() if weight}


@given(
    st.lists(st.tuples(small, st.fractions(0, 1, max_denominator=36)), max_size=4),
    st.none() | small,
)
def test_successes_match_icepool(trials, most):
    expected = Die([0])
    for count, chance in trials:
        expected += count @ Die({0: chance.denominator - chance.numerator, 1: chance.numerator})
    if most is not None:
        expected = expected.map(lambda n: min(n, most))
    assert chances(as_die(success_weights(trials, most))) == chances(expected)


def test_a_thousand_dice_match_scipy():
    die = binomial(1000, Fraction(5, 18))
    assert average(die) == Fraction(5000, 18)
    for count in (200, 278, 350):
        assert float(chances(die)[count]) == pytest.approx(binom.pmf(count, 1000, 5 / 18))


def test_weights_keep_their_scale():
    assert trial_weights([(2, 3, 1)]) == [9, 6, 1]
    assert trial_weights([(2, 3, 1)], most=1) == [9, 7]
    assert sum(trial_weights([(2, 0, 0), (1, 1, 1)])) == 0


def test_what_cannot_happen_is_left_out():
    assert chances(binomial(3, Fraction(1))) == {3: 1}
    assert list(binomial(3, Fraction(0))) == [0]


def test_regrouping_adds_up_weights():
    assert regrouped([1, 2, 3, 4], [0, 0, 1, 1, 2]) == [3, 7]


def test_a_typed_decimal_is_exact():
    assert ratio(0.1) * 30 == 3
    assert ratio(1 / 3) == Fraction(1, 3)
