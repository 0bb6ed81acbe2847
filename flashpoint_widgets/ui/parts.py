"""Pieces of a page that widgets and figures share: steps, dice, tables and boxes."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal

from markupsafe import Markup

from flashpoint_engine.core.steps import Step

from .html import rule_link, tag

Tone = Literal["accent", "good", "bad", "neutral", "ours", "theirs"]

_PIPS = {1: (4,), 2: (2, 6), 3: (2, 4, 6), 4: (0, 2, 6, 8), 5: (0, 2, 4, 6, 8)}
_PIPS[6] = (0, 2, 3, 5, 6, 8)


def steps(explanation: Iterable[Step]) -> Markup:
    return tag(
        "ol",
        (tag("li", rule_link(step.rule), tag("span", step.text)) for step in explanation),
        class_="fp-steps",
    )


@lru_cache(maxsize=256)
def die(face: int, sides: int = 6, good: bool | None = None) -> Markup:
    """One die. A success is solid and a failure is a dashed outline, so colour is not needed."""
    state = {True: "success", False: "failure", None: "plain"}[good]
    pips = "".join(f"M{6 + 6 * (p % 3)} {6 + 6 * (p // 3)}h0" for p in _PIPS.get(face, ()))
    return tag(
        "span",
        tag("svg", tag("path", d=pips), viewBox="0 0 24 24") if sides == len(_PIPS) else face,
        class_=f"fp-die fp-d{sides} fp-{state}",
        role="img",
        aria_label=face if good is None else f"{face}, a {state}",
    )


def dice(
    faces: Sequence[int], note: object, *, sides: int = 6, good: Sequence[bool] | None = None
) -> Markup:
    """A row of dice. `note` says what they are for, and whether low or high is good."""
    row = (die(face, sides, None if good is None else good[i]) for i, face in enumerate(faces))
    return tag("div", tag("span", row, class_="fp-dice-row"), tag("span", note), class_="fp-dice")


def table(
    caption: str, head: Sequence[object], rows: Iterable[Sequence[object]], *, class_: str = ""
) -> Markup:
    """A table whose first column heads the rows. It scrolls sideways if it must."""
    body = (
        tag("tr", tag("th", first, scope="row"), (tag("td", cell) for cell in rest))
        for first, *rest in rows
    )
    heads = (tag("th", cell, scope="col") if cell != "" else tag("td") for cell in head)
    grid = tag(
        "table",
        tag("caption", caption),
        tag("thead", tag("tr", heads)),
        tag("tbody", body),
        class_=f"fp-table {class_}".strip(),
    )
    return tag("div", grid, class_="fp-scroll", tabindex=0, role="group", aria_label=caption)


def box(kind: str, label: str, title: object, *body: object) -> Markup:
    """A labelled box: an example, a finding, a ruling, a sample or a house rule."""
    heading = tag("p", tag("span", label, class_="fp-label"), " ", title, class_="fp-box-title")
    return tag("div", heading, body, class_=f"fp-box fp-{kind}")


def example(title: str, *body: object) -> Markup:
    return box("example", "Example", title, body)


def finding(title: str, *body: object) -> Markup:
    """Something that the numbers say. The title states the result, so it too is computed."""
    return box("finding", "The numbers", title, body)


def badge(text: str, kind: str = "sample") -> Markup:
    return tag("span", text, class_=f"fp-badge fp-badge-{kind}")


def folded(title: str, *body: object, open_: bool = False) -> Markup:
    return tag("details", tag("summary", title), body, class_="fp-fold", open=open_)
