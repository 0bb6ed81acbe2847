"""Charts in plain HTML, so that their text stays readable on a phone."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from markupsafe import Markup

from .html import tag
from .parts import Tone, folded, table

_MOST_LABELS = 11
_MOST_VALUES = 8


@dataclass(frozen=True)
class Bar:
    label: str
    size: float | Fraction
    text: str
    """The size in words, such as "62%"."""
    tone: Tone = "accent"


def _share(bar: Bar, full: float) -> str:
    return f"--fp-size:{100 * float(bar.size) / full if full else 0:.1f}%"


def bars(caption: str, rows: Sequence[Bar], *, full: float | None = None) -> Markup:
    """Horizontal bars, each with its label and value. It is a table to a screen reader."""
    longest = full or max((float(bar.size) for bar in rows), default=0)
    body = (
        tag(
            "tr",
            tag("th", bar.label, scope="row"),
            tag("td", tag("span", class_=f"fp-bar fp-tone-{bar.tone}", style=_share(bar, longest))),
            tag("td", bar.text),
        )
        for bar in rows
    )
    return tag("table", tag("caption", caption), tag("tbody", body), class_="fp-bars")


def columns(
    caption: str, x_axis: str, y_axis: str, rows: Sequence[Bar], *, full: float | None = None
) -> Markup:
    """A column chart with its table folded underneath. `caption` states the result."""
    tallest = max(rows, key=lambda bar: bar.size)
    every = ceil(len(rows) / _MOST_LABELS)
    drawn = (
        tag(
            "div",
            tag(
                "span",
                tag("b", bar.text if len(rows) <= _MOST_VALUES or bar is tallest else ""),
                class_=f"fp-column fp-tone-{bar.tone}",
                style=_share(bar, full or float(tallest.size)),
            ),
            tag("i", bar.label if position % every == 0 else ""),
            title=f"{bar.label}: {bar.text}",
        )
        for position, bar in enumerate(rows)
    )
    plot = tag(
        "div",
        tag("span", y_axis, class_="fp-axis-y"),
        tag("div", drawn, class_="fp-columns"),
        tag("span", x_axis, class_="fp-axis-x"),
        class_="fp-plot",
        aria_hidden="true",
    )
    figures = table(y_axis, [x_axis, y_axis], [(bar.label, bar.text) for bar in rows])
    return tag(
        "figure", tag("figcaption", caption), plot, folded("As a table", figures), class_="fp-chart"
    )
