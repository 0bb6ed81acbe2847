"""Balance alerts."""

import asyncio
from collections import Counter

from markupsafe import Markup

from flashpoint_engine.comparison import Alert, alerts

from ..ui import parts
from ..ui.html import rule_link, tag
from .pieces import Text
from .work import Tool, Work

_TONES = {"b": "bad", "a": "good", "both": "neutral"}


class AlertTool(Tool):
    def __init__(self, turn: asyncio.Lock) -> None:
        self._list = Text()
        self.work = Work(turn, self._list)
        self.panel = self.work.panel

    def refresh(self) -> None:
        bench = self.bench
        self.work.start(
            lambda progress: alerts(
                bench.a, bench.b, **bench.units, games=bench.games, progress=progress
            ),
            self._show,
        )

    def _show(self, found: tuple[Alert, ...]) -> None:
        count = Counter(alert.holds for alert in found)
        summary = f"{count['b']} new in B, {count['a']} gone in B, and {count['both']} in both."
        note = (
            "The checks look for choices that are never worth making, mirror images, costs out of "
            "reach, units that cannot hurt each other, and bonuses that do nothing."
        )
        self._list.write(
            tag("p", summary if found else "No alerts.", class_="fp-headline", role="status"),
            tag("p", note, class_="fp-hint"),
            map(_alert, found),
        )


def _alert(alert: Alert) -> Markup:
    unnamed = any(case not in alert.title + alert.detail for case in alert.cases)
    return parts.box(
        f"alert fp-tone-{_TONES[alert.holds]}",
        alert.status,
        (alert.title, " ", rule_link(alert.rule)),
        tag("p", alert.detail),
        unnamed and parts.folded("Every case", tag("p", "; ".join(alert.cases))),
    )
