"""Numbers as the book writes them."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction


def percent(chance: Fraction | float) -> str:
    """A chance to one decimal place. Only exactly 0 and 1 read 0% and 100%."""
    if chance <= 0:
        return "0%"
    if chance >= 1:
        return "100%"
    if chance < Fraction(1, 1000):
        return "<0.1%"
    if chance > Fraction(999, 1000):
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


def signed(value: Fraction | float) -> str:
    """A modifier: "+1", "−2" or "0"."""
    return f"+{figure(value)}" if value > 0 else figure(value)


def inches(distance: float) -> str:
    return f"{figure(distance)}″"


def counted(count: float, noun: str, plural: str = "") -> str:
    """A count with its noun: "1 shot", "2 shots"."""
    return f"{figure(count)} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], last: str = "and") -> str:
    """A list in prose: "a, b and c"."""
    words = list(items)
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)
