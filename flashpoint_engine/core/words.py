"""Numbers as the book writes them."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from math import isclose

_RARE, _NEAR_CERTAIN = Fraction(1, 1000), Fraction(999, 1000)


def percent(chance: Fraction | float) -> str:
    """A chance to one decimal place. Only exactly 0 and 1 read 0% and 100%."""
    if chance <= 0:
        return "0%"
    if chance >= 1:
        return "100%"
    if chance < _RARE:
        return "<0.1%"
    if chance > _NEAR_CERTAIN:
        return ">99.9%"
    return f"{float(chance) * 100:.1f}".removesuffix(".0") + "%"


def exact(chance: Fraction) -> str:
    """A fraction in full, such as "5/18", however long it is."""
    # Decimal is not held to the interpreter's limit on the digits of an int.
    top, bottom = Decimal(chance.numerator), Decimal(chance.denominator)
    return f"{top:f}" if bottom == 1 else f"{top:f}/{bottom:f}"


def figure(value: Fraction | float, places: int = 2) -> str:
    """A number with no needless zeros and a real minus sign."""
    text = f"{float(value):.{places}f}"
    text = text.rstrip("0").rstrip(".") if places else text
    return "0" if text == "-0" else text.replace("-", "−")


def figure_near(value: Fraction | float, *marks: float, places: int = 2) -> str:
    """A figure that never reads as one of `marks`, such as a limit, unless it is exactly that."""
    text = figure(value, places)
    for mark in marks:
        # Fractions are exact, while a float's last digits are noise.
        same = isclose(value, mark, rel_tol=1e-12) if isinstance(value, float) else value == mark
        if not same and text == figure(mark, places):
            return f"just {'over' if value > mark else 'under'} {text}"
    return text


def rounded(value: Fraction | float, places: int = 2) -> str:
    """A worked-out number, such as an average. Only a whole number reads as one."""
    if 0 < value < (least := Fraction(1, 10**places)):
        return f"under {figure(least, places)}"
    return figure_near(value, round(value), places=places)


def signed(value: Fraction | float) -> str:
    """A modifier: "+1", "−2" or "0"."""
    return f"+{figure(value)}" if value > 0 else figure(value)


def inches(distance: float) -> str:
    return f"{figure(distance)}″"


def counted(count: Fraction | float, noun: str, plural: str = "") -> str:
    """A count with its noun: "1 shot", "2 shots"."""
    return f"{rounded(count)} {noun if figure(count) == '1' else plural or noun + 's'}"


def listed(items: Iterable[str], last: str = "and") -> str:
    """A list in prose: "a, b and c"."""
    words = list(items)
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)
