from fractions import Fraction

import pytest

from flashpoint_engine.core.words import counted, exact, figure, figure_near, percent, rounded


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


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (Fraction(4095, 4096), "just under 1"),
        (3 - Fraction(1, 10**40), "just under 3"),
        (2.001, "just over 2"),
        (Fraction(1, 4096), "under 0.01"),
        (Fraction(4, 3), "1.33"),
        (Fraction(0), "0"),
        (sum([0.1] * 30), "3"),
    ],
)
def test_only_a_whole_number_reads_as_one(value, text):
    assert rounded(value) == text


def test_a_near_thing_is_counted_and_measured_as_near():
    assert counted(Fraction(4095, 4096), "wound") == "just under 1 wound"
    assert [figure_near(far, 4.5) for far in (4.501, 4.5, 4.001)] == ["just over 4.5", "4.5", "4"]
