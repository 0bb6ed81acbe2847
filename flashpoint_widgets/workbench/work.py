"""Sums that may be slow: off the event loop, with progress, and dropped once out of date."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import panel as pn

from flashpoint_engine.comparison import Progress

from ..runtime.files import File
from ..runtime.messages import refusal_of
from ..ui.html import tag
from .bench import Bench
from .pieces import Button, Text, column, styled

Result = TypeVar("Result")
_PATIENCE = 0.25
"""Seconds before the bar appears, and between its moves."""


class _DroppedError(Exception):
    pass


@dataclass
class _Job:
    percent: int = -1
    dropped: bool = False
    done: bool = False
    refusal: str | None = None
    waiting: list[Callable[[], None]] = field(default_factory=list)

    def progress(self, done: int, total: int) -> None:
        if self.dropped:
            raise _DroppedError
        self.percent = min(100, 100 * done // max(total, 1))


class Work:
    """Shows `results` only while they answer the latest question; until then they are veiled."""

    def __init__(
        self,
        turn: asyncio.Lock,
        *results: pn.viewable.Viewable,
        on_stop: Callable[[], None] | None = None,
    ) -> None:
        self._turn = turn
        """The visitor's own, so that each takes one thread at most."""
        self._job = _Job(dropped=True)
        self._bar = styled(pn.indicators.Progress, max=100, height=12)
        words = Text(tag("p", "Working it out…", class_="fp-hint", role="status"))
        stop = [Button("Stop", on_stop)] if on_stop else []
        self._status = column(words, self._bar, *stop, classes="fp-status", visible=False)
        self._refusal = Text()
        self._results = column(*results, visible=False)
        self.panel = column(self._status, self._refusal, self._results)

    @property
    def done(self) -> bool:
        return self._job.done

    @property
    def unanswered(self) -> bool:
        """Whether there is no result, and none on the way."""
        return self._job.dropped and not self._job.done

    def when_done(self, action: Callable[[], None]) -> None:
        """Act on the answer to the latest question, as soon as there is one."""
        if not self._job.done:
            self._job.waiting.append(action)
        elif not self._job.refusal:
            self._refusal.complain(refusal_of(action))

    def drop(self) -> None:
        self._job.dropped = True
        self._status.visible = False

    def clear(self) -> None:
        """Drop the job, and take away what the last one showed."""
        self.drop()
        self._refusal.complain(None)
        self._results.visible = False

    def start(self, compute: Callable[[Progress], Result], show: Callable[[Result], None]) -> None:
        waiting = [] if self._job.dropped else self._job.waiting
        self.drop()
        job = self._job = _Job(waiting=waiting)
        self._veil(True)

        async def run() -> None:
            found: list[Result] = []
            async with self._turn:
                if job.dropped:
                    return
                thread = asyncio.ensure_future(
                    asyncio.to_thread(refusal_of, lambda: found.append(compute(job.progress)))
                )
                while (await asyncio.wait([thread], timeout=_PATIENCE))[1]:
                    if not job.dropped:
                        self._bar.value, self._status.visible = job.percent, True
            if not job.dropped:
                with pn.io.hold():
                    job.refusal = thread.result() or refusal_of(lambda: show(found[0]))
                    job.done = True
                    self._finish(job.refusal)
                    while job.waiting:
                        self.when_done(job.waiting.pop(0))

        pn.state.execute(run)

    def _finish(self, refusal: str | None) -> None:
        self._status.visible = False
        self._refusal.complain(refusal)
        self._results.visible = not refusal
        self._veil(False)

    def _veil(self, stale: bool) -> None:
        self._results.css_classes = ["fp-stale"] if stale else []
        for widget in self._results.select(pn.widgets.Widget):
            widget.disabled = stale


class Tool:
    """One tab. It works only while it is on show."""

    panel: pn.Column
    work: Work
    bench = Bench()

    @property
    def fields(self) -> list[Any]:
        """What the reader sets up, as against what belongs to a result."""
        panels: tuple[Any, Any] = self.panel, self.work.panel
        every, results = (panel.select(pn.widgets.Widget) for panel in panels)
        return [widget for widget in every if widget not in results]

    def follow(self, bench: Bench) -> None:
        changed = self.basis(bench) != self.basis(self.bench)
        self.bench = bench
        if changed or self.work.unanswered:
            self.refresh()

    def basis(self, bench: Bench) -> object:
        """What the results rest on. They outlast any other change, such as a new name."""
        sides = (replace(side, name="", why="", release="") for side in (bench.a, bench.b))
        return *sides, bench.units, bench.questions, bench.games

    def download(
        self, label: str, name: str, text: Callable[[], str], *, primary: bool = False
    ) -> Button:
        def save() -> None:
            button.send_file(File(name, text().encode()))

        button = Button(label, lambda: self.work.when_done(save), primary=primary)
        return button

    def refresh(self) -> None:
        raise NotImplementedError
