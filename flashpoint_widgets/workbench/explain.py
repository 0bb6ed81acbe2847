"""One question's answers under A and B, as HTML."""

from markupsafe import Markup

from flashpoint_engine.comparison import Impact, Outcome

from ..ui import parts
from ..ui.html import join, tag


def explanation(impact: Impact) -> Markup:
    figures = [(shift.measure.label, *shift.words) for shift in impact.shifts]
    alike = impact.a == impact.b
    sides = {"A and B alike": impact.a} if alike else {"Under A": impact.a, "Under B": impact.b}
    return join(
        tag("div", (_side(*side) for side in sides.items()), class_="fp-pair"),
        bool(figures)
        and parts.table(
            "The figures", ("Measure", "A", "B", "Change"), figures, class_="fp-numbers"
        ),
    )


def _side(title: str, outcome: Outcome) -> Markup:
    return tag(
        "div",
        tag("p", tag("span", title, class_="fp-label"), tag("br"), tag("b", outcome.summary)),
        outcome.answer and parts.steps(outcome.answer.steps),
        class_="fp-stack",
    )
