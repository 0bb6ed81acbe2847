"""A report as titled tables of plain text, which the errata sheet and the terminal both lay out."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..core.words import counted, listed
from .probes import GAME_NAMES, Impact
from .report import Report

Row = tuple[str, ...]


@dataclass(frozen=True)
class Section:
    key: str
    title: str
    note: str
    head: Row = ()
    rows: tuple[Row, ...] = ()


def _biggest(impact: Impact) -> Row:
    return (impact.name, impact.biggest.measure.label, *impact.biggest.words)


def _unmoved(report: Report) -> Iterator[Row]:
    for game, name in GAME_NAMES.items():
        still = [impact.name for impact in report.unmoved if impact.game == game]
        if still and len(still) == sum(impact.game == game for impact in report.impacts):
            yield name, f"All {counted(len(still), 'question')}"
        elif still:
            yield name, "; ".join(still)


def sections(report: Report) -> tuple[Section, ...]:
    """The whole report in reading order. A section with nothing to say is left out."""
    odds = ("Question", "Measure", "A", "B", "Change")
    unmeasured = listed(f"“{c.setting.title}” ({c.setting.rule})" for c in report.unmeasured)
    everything = (
        Section(
            "changes",
            "The changes",
            f"No question measures {unmeasured}, so only play will show the effect."
            if unmeasured
            else "",
            ("Rule", "Setting", "A", "B"),
            tuple((c.setting.rule, c.setting.title, *c.words) for c in report.changes),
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
            tuple((a.status, f"{a.title} ({a.rule})", a.detail) for a in report.alerts),
        ),
        Section("unmoved", "What did not move", "", ("Game", "Questions"), (*_unmoved(report),)),
    )
    return tuple(section for section in everything if section.rows)
