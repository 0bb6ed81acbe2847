"""The errata sheet and the tables, as files."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from flashpoint_engine.comparison import (
    Report,
    alerts_csv,
    errata_html,
    errata_markdown,
    report_csv,
)

from ..ui.html import tag
from .impact import report_on
from .pieces import Text, heading, row
from .work import Tool, Work


class ExportTool(Tool):
    _report: Report

    def __init__(self, turn: asyncio.Lock) -> None:
        def file(label: str, name: str, write: Callable[[Report], str], **options: Any) -> Any:
            return self.download(label, name, lambda: write(self._named()), **options)

        sheet = (
            "For your playtest group: each change, what it does to the odds, and the alerts. "
            "It takes its title and its reason from the name and the “Why” of Rules B."
        )
        tables = "For a spreadsheet. Each sweep and each tuning has a download in its own tab."
        self._summary = Text()
        self.work = Work(
            turn,
            self._summary,
            Text(heading("The errata sheet", sheet)),
            row(
                file("Errata as a web page", "errata.html", errata_html, primary=True),
                file("Errata as Markdown", "errata.md", errata_markdown),
            ),
            Text(heading("The tables", tables)),
            row(
                file("Impact as CSV", "impact.csv", report_csv),
                file("Alerts as CSV", "alerts.csv", alerts_csv),
            ),
        )
        self.panel = self.work.panel

    def refresh(self) -> None:
        bench = self.bench
        self.work.start(lambda progress: report_on(bench, progress), self._show)

    def _named(self) -> Report:
        """With the name and the reason as they are now."""
        report, bench = self._report, self.bench
        a, b = replace(bench.a, roster=report.a.roster), replace(bench.b, roster=report.b.roster)
        return replace(report, a=a, b=b)

    def _show(self, report: Report) -> None:
        self._report = report
        self._summary.write(tag("p", report.summary, class_="fp-headline", role="status"))
