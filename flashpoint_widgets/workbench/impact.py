"""The impact report."""

import asyncio
from collections.abc import Iterator, Sequence

from markupsafe import Markup

from flashpoint_engine.comparison import Impact, Progress, Report, Section, compare, sections

from ..figures.book.changes import listing
from ..ui import parts
from ..ui.html import join, tag
from .bench import Bench
from .explain import explanation
from .memory import Memory
from .pieces import Text, column, heading
from .questions import OwnQuestions
from .starters import Starters
from .work import Tool, Work

_UNFOLDED = 10


def report_on(bench: Bench, progress: Progress) -> Report:
    own = [probe for probe in bench.probes if bench.game in ("", probe.game)]
    asked = {"questions": own, "games": bench.games, **bench.units}
    return compare(bench.b, bench.a, **asked, progress=progress)


class ImpactTool(Tool):
    def __init__(self, turn: asyncio.Lock, memory: Memory) -> None:
        self._report = Text()
        self._questions = OwnQuestions(memory)
        self._starters = Starters(memory)
        self.work = Work(turn, self._report)
        self.panel = column(self._starters.panel, self.work.panel, self._questions.panel)

    def refresh(self) -> None:
        bench = self.bench
        self._questions.follow(bench)
        self._starters.follow(bench)
        self.work.start(lambda told: join(_report(bench, told)), self._report.write)


def _report(bench: Bench, progress: Progress) -> Iterator[object]:
    if not (bench.differences or bench.questions):
        return
    report = report_on(bench, progress)
    if bench.differences:
        elsewhere = "A and B differ only in other games."
        summary = report.summary if report.differences else elsewhere
        yield tag("p", summary, class_="fp-headline", role="status")
    if report.differences:
        yield heading(
            "The changes", "Each effect is that of the one change, with the rest in force."
        )
        yield listing(report.differences)
    scale = max((impact.biggest.size for impact in report.moved), default=0) or 1
    for section in sections(report):
        if section.key == "moved":
            yield heading(section.title, f"{section.note} Open one to see why.")
            yield _moves(report.moved[:_UNFOLDED], scale)
            if rest := report.moved[_UNFOLDED:]:
                yield parts.folded(f"{len(rest)} more that moved", _moves(rest, scale))
        elif section.key == "own":
            yield heading("Answers to your own questions")
            yield _moves([i for i in report.impacts if i.own and i.possible], scale)
        elif section.key == "impossible" or (section.key == "unmoved" and report.change_count):
            yield _table(section)


def _table(section: Section) -> Markup:
    return join(
        parts.table(
            section.title, section.head, section.rows, class_=f"fp-section fp-{section.key}"
        ),
        section.note and tag("p", section.note, class_="fp-hint"),
    )


def _moves(impacts: Sequence[Impact], scale: float) -> Markup:
    return tag("div", (_move(impact, scale) for impact in impacts))


def _move(impact: Impact, scale: float) -> Markup:
    shift = impact.biggest
    a, b, change = shift.words
    tone = "theirs" if (shift.difference or 0) < 0 else "ours"
    return tag(
        "details",
        tag(
            "summary",
            tag("b", impact.name),
            tag("strong", change if shift.moved else "no change"),
            tag("span", f"{shift.measure.label}: {a} in A, {b} in B", class_="fp-hint"),
            tag("span", class_="fp-bar", style=f"--fp-size:{shift.size / scale:.1%}"),
        ),
        tag("div", explanation(impact), class_="fp-box fp-example"),
        class_=f"fp-move fp-tone-{tone if shift.moved else 'neutral'}",
    )
