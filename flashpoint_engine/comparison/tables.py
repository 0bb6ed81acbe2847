"""A report as titled tables of plain text, which the errata sheet and the terminal both lay out."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..edition.differences import Difference
from .alerts import Alert
from .probes import Impact
from .report import Report
from .standard import HEADINGS

Row = tuple[str, ...]
"""A cell may be a `WordDiff`."""
_MOST_NAMED = 5


@dataclass(frozen=True)
class Section:
    key: str
    title: str
    note: str
    head: Row = ()
    rows: tuple[Row, ...] = ()


def _biggest(impact: Impact) -> Row:
    return (impact.name, impact.biggest.measure.label, *impact.biggest.words)


def _words(difference: Difference) -> str:
    return difference.b if difference.status == "added" else difference.diff


def _topic(impact: Impact) -> str:
    question = impact.a.question or impact.b.question
    return HEADINGS[question.kind] if question else ""


def _unmoved(report: Report) -> Iterator[Row]:
    """By topic, naming only the designer's own questions and the few left in a topic that moved."""
    for topic in HEADINGS.values():
        still = [impact for impact in report.unmoved if _topic(impact) == topic]
        asked = sum(_topic(impact) == topic for impact in report.impacts)
        few = len(still) < min(asked, _MOST_NAMED + 1)
        names = "; ".join(impact.name for impact in still if few or impact.own)
        count = f"{'All' if len(still) == asked else f'{len(still)} of'} {asked}"
        if still:
            yield topic, f"{count}{':' if few else ', including'} {names}" if names else count


def _news(report: Report) -> Iterator[Alert]:
    """An alert that has always held is no news of a game that has not changed."""
    games = {difference.rule[:1] for difference in report.differences}
    return (a for a in report.alerts if a.holds != "both" or a.rule[0] in games or not games)


def sections(report: Report) -> tuple[Section, ...]:
    """The whole report in reading order. A section with nothing to say is left out."""
    odds = ("Question", "Measure", "A", "B", "Change")
    values = (d for d in report.differences if not d.prose)
    texts = (d for d in report.differences if d.prose)
    everything = (
        Section(
            "changes",
            "The changes",
            "Each effect is that of the one change, with all the others in force.",
            ("Rule", "What", "A", "B", "Effect"),
            tuple((d.rule, d.title, d.a, d.b, d.effect) for d in values),
        ),
        Section(
            "texts",
            "What is reworded, new or gone",
            "",
            ("Rule", "What", "Words", "Effect"),
            tuple((d.rule, f"{d.title} ({d.label})", _words(d), d.effect) for d in texts),
        ),
        Section(
            "moved",
            "What moved most",
            "Each question's biggest move, with the odds of an outcome first.",
            odds,
            tuple(map(_biggest, report.moved)),
        ),
        Section(
            "own",
            "Your own questions",
            "",
            odds,
            tuple(
                (impact.name, shift.measure.label, *shift.words)
                for impact in report.impacts
                for shift in impact.shifts
                if impact.own and impact.possible and (shift.moved or shift.measure.headline)
            ),
        ),
        Section(
            "impossible",
            "What cannot be answered",
            "",
            ("Question", "Under A", "Under B"),
            tuple((i.name, i.a.summary, i.b.summary) for i in report.impossible),
        ),
        Section(
            "alerts",
            "Balance alerts",
            "",
            ("Holds", "Alert", "Detail"),
            tuple((a.status, f"{a.title} ({a.rule})", a.detail) for a in _news(report)),
        ),
        Section("unmoved", "What did not move", "", ("Topic", "Questions"), (*_unmoved(report),)),
    )
    return tuple(section for section in everything if section.rows)
