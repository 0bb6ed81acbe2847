"""Pieces of a sheet that is written on with a pencil."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup

from .html import tag


def ticks(count: int) -> Markup:
    """A row of boxes to cross off."""
    return tag("span", [tag("i")] * count, class_="fp-ticks")


def ruled(head: Sequence[object], rows: Iterable[Sequence[object]], wordy: int = 0) -> Markup:
    """A table whose first column heads the rows. The last `wordy` columns are set to the left."""

    def cells(first: object, *rest: object) -> Markup:
        kinds = ["fp-wordy" if n >= len(rest) - wordy else None for n in range(len(rest))]
        others = (tag("td", cell, class_=kind) for cell, kind in zip(rest, kinds, strict=True))
        return tag("tr", tag("th", first, scope="row"), others)

    heads = tag("thead", tag("tr", (tag("th", title, scope="col") for title in head)))
    return tag("table", heads, tag("tbody", (cells(*row) for row in rows)), class_="fp-ruled")
