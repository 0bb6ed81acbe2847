"""Tuning: the values of one number that come closest to a target."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import panel as pn

from flashpoint_engine.comparison import (
    MEASURES,
    Dial,
    Probe,
    Progress,
    Tuning,
    dials,
    movers,
    standard_questions,
    tune,
    tuning_csv,
)
from flashpoint_engine.core.errors import FlashpointError, InvalidInputError
from flashpoint_engine.house_rules import changed

from ..ui import parts
from ..ui.html import join, tag
from .memory import Memory
from .pieces import Button, Text, column, field, offer, row
from .work import Tool, Work

_CLOSEST = 7
_OPENING_DIAL = "challenge.ratings.severe"


def _dial_name(dial: Dial) -> str:
    return f"{dial.setting.rule} {dial.title}" if dial.setting else f"In the question: {dial.title}"


class TuningTool(Tool):
    _shown: Tuning

    def __init__(self, turn: asyncio.Lock, memory: Memory) -> None:
        self._memory = memory
        self._offering = False
        self._movers: tuple[object, dict[str, Dial]] = None, {}
        """The dials that can move the measure, after all that they were found for."""
        self._question = field(pn.widgets.Select, "Situation", wide=True)
        self._measure = field(pn.widgets.Select, "Aim for", wide=True)
        self._target = field(pn.widgets.FloatInput, "Target", value=60, step=1)
        self._dial = field(pn.widgets.Select, "By changing", wide=True)
        for widget in self._question, self._measure, self._target, self._dial:
            widget.param.watch(lambda _: self._offering or self.refresh(), "value")
        self._table = Text()
        self._value = field(pn.widgets.Select, "Value")
        apply = Button("Apply to B", lambda: self.work.when_done(self._apply), primary=True)
        self._applying = row(self._value, apply)
        csv = self.download("Download as CSV", "tuning.csv", lambda: tuning_csv(self._shown))
        self.work = Work(turn, self._table, self._applying, csv)
        self.panel = column(
            row(self._question),
            row(self._measure, self._target),
            row(self._dial),
            self.work.panel,
        )

    @contextmanager
    def _filling_menus(self) -> Iterator[None]:
        self._offering = True
        try:
            yield
        finally:
            self._offering = False

    def _subject(self) -> object:
        return self._question.value, self._measure.value, self.basis(self.bench)

    @pn.io.hold()
    def refresh(self) -> None:
        with self._filling_menus():
            probe, is_chance = self._offer_choices()
        rules, measure, dial = self.bench.b, self._measure.value, self._dial.value
        target, subject = self._target.value, self._subject()

        def compute(progress: Progress) -> Tuning:
            probe.pose(rules.rules)  # Says why, if B rules this situation out.
            if measure is None:
                raise InvalidInputError("this situation has no figure to aim for")
            if target is None or (is_chance and not 0 <= target <= 100):
                raise InvalidInputError(f"give a target{' from 0 to 100' if is_chance else ''}")
            if self._movers[0] != subject:
                self._movers = subject, movers(probe, measure, rules, progress=progress)
            if not (useful := self._movers[1]):
                raise InvalidInputError("no one number moves this figure; aim for another")
            settings = (key for key, each in useful.items() if each.setting)
            key = next(k for k in (dial, _OPENING_DIAL, *settings, *useful) if k in useful)
            aim = target / 100 if is_chance else target
            return tune(probe, measure, aim, key, rules, progress=progress)

        self.work.start(compute, self._show)

    def _offer_dials(self, known: dict[str, Dial], chosen: str) -> None:
        offer(self._dial, {_dial_name(dial): key for key, dial in known.items()}, chosen)

    def _offer_choices(self) -> tuple[Probe, bool]:
        """Fill the menus. Returns the question, and whether its measure is a chance."""
        probes = {f"{n}. {probe.name}": probe for n, probe in enumerate(self.bench.probes, 1)}
        probes |= {probe.name: probe for probe in standard_questions()}
        probes = {name: probe for name, probe in probes.items() if probe.game in self.bench.games}
        severe = next((name for name in probes if "severe" in name.lower()), None)
        offer(self._question, {name: name for name in probes}, severe)
        probe = probes[self._question.value]
        try:
            kind, known = probe.pose(self.bench.b.rules).kind, dials(probe, self.bench.b)
        except FlashpointError:
            return probe, False
        measures = [measure for measure in MEASURES[kind] if measure.unit != "word"]
        offer(self._measure, {measure.label: measure.key for measure in measures})
        # Until the job has found those that move it, a choice kept from before must have its place.
        found = self._movers[0] == self._subject()
        self._offer_dials(self._movers[1] if found else known, _OPENING_DIAL)
        is_chance = any(m.key == self._measure.value and m.unit == "chance" for m in measures)
        self._target.label = "Target, in %" if is_chance else "Target"
        return probe, is_chance

    def _show(self, tuning: Tuning) -> None:
        self._shown = tuning
        [dial], measure = tuning.dials, tuning.measure
        with self._filling_menus():
            self._offer_dials(self._movers[1], dial.key)
        closest = {trial.values[dial.key]: trial for trial in tuning.trials[:_CLOSEST]}
        now = join(" ", parts.badge("now in B" if dial.setting else "now", "house"))
        rows = (
            (
                join(dial.words(value), value == dial.present and now),
                measure.words(trial.result),
                measure.difference_words(trial.miss),
            )
            for value, trial in closest.items()
        )
        note = "This number belongs to the situation, so there is no rule to change in B."
        self._table.write(
            tag("p", tuning.summary, class_="fp-headline", role="status"),
            parts.table("The closest values", (dial.title, measure.label, "Off by"), rows),
            not dial.setting and tag("p", note, class_="fp-hint"),
        )
        options = {dial.words(value): value for value in closest}
        self._value.param.update(options=options, value=next(iter(closest)))
        self._applying.visible = bool(dial.setting)

    def _apply(self) -> None:
        house, [dial] = self.bench.b, self._shown.dials
        if dial.setting:
            rules = changed(house.rules, {dial.key: self._value.value})
            self._memory.change_b(replace(house, rules=rules), "House rules, before a tuning")
