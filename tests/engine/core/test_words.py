from fractions import Fraction

import pytest

from flashpoint_engine.core.words import exact, figure, percent


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        (Fraction(4095, 4096), ">99.9%"),
        (Fraction(1, 4096), "<0.1%"),
        (1 - Fraction(1, 10**40), ">99.9%"),
        (Fraction(1), "100%"),
        (Fraction(0), "0%"),
        (Fraction(5, 18), "27.8%"),
        (0.5, "50%"),
    ],
)
def test_only_certainty_reads_as_certain(chance, text):
    assert percent(chance) == text


def test_a_fraction_past_the_interpreters_digit_limit_is_written():
    assert exact(Fraction(1, 10**5000)) == "1/1" + "0" * 5000


@pytest.mark.parametrize(("value", "text"), [(100, "100"), (-2.5, "−2.5"), (-0.001, "0")])
def test_figures_have_no_needless_zeros(value, text):
    assert figure(value) == text
