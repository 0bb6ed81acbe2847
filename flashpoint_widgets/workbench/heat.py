"""A sweep as three heat maps. Clicking a cell explains it."""

import asyncio
from dataclasses import asdict
from typing import Any

from flashpoint_engine.comparison import Impact, Layer, Sweep

from ..ui import bundle, parts
from .explain import explanation
from .panel_widget import HERE, PanelWidget, in_panel
from .work import Work

_TITLES: dict[Layer, str] = {"difference": "B minus A", "a": "Rules A", "b": "Rules B"}


def _largest(sweep: Sweep, *layers: Layer) -> float:
    return max(abs(value or 0) for layer in layers for row in sweep.grid(layer) for value in row)


def maps_of(sweep: Sweep) -> list[dict[str, Any]]:
    """A and B share one scale, so that their shades can be compared."""
    most, moved = _largest(sweep, "a", "b"), _largest(sweep, "difference")
    unit = "In percentage points. " if sweep.measure.unit == "chance" else ""
    keys = {
        "level": f"The strongest shade is {sweep.measure.words(most)}.",
        "moved": f"{unit}Blue (+) is higher in B, and orange (−) is lower.",
    }

    def heat_map(layer: Layer) -> dict[str, Any]:
        scale, key = (moved, keys["moved"]) if layer == "difference" else (most, keys["level"])
        cells = [
            [(sweep.words(layer, value), round((value or 0) / (scale or 1), 2)) for value in row]
            for row in sweep.grid(layer)
        ]
        return {"layer": layer, "title": _TITLES[layer], "key": key, "cells": cells}

    # The difference is the news, so it leads if there is any.
    order: tuple[Layer, ...] = ("difference", "a", "b") if moved else ("a", "b", "difference")
    return [heat_map(layer) for layer in order]


class HeatMaps(PanelWidget):
    _esm = in_panel(bundle.script(HERE / "heat.js"))

    def __init__(self, turn: asyncio.Lock) -> None:
        super().__init__({"maps": []}, stylesheets=[bundle.styles(HERE / "heat.css")])
        self._work = Work(turn)
        self._sweep: Sweep | None = None
        self._drawn: dict[str, Any] = {"maps": []}

    def status(self) -> Any:
        return self._work.panel

    def plot(self, sweep: Sweep) -> None:
        self._work.drop()
        self._sweep = sweep
        axes = {"rows": asdict(sweep.rows), "columns": asdict(sweep.columns)}
        self._drawn = {**axes, "maps": maps_of(sweep), "picked": None}
        self.draw(self._drawn)

    def receive(self, message: Any) -> None:
        sweep = self._sweep
        if sweep is None or message is None:
            self._work.drop()
            self.draw(self._drawn)
            return
        row, column = message

        def explain(impact: Impact) -> None:
            why = parts.box("example", "Why", impact.name, explanation(impact))
            spoken = f"{impact.name}. A: {impact.a.summary} B: {impact.b.summary}"
            self.draw(self._drawn | {"picked": message, "explanation": why, "spoken": spoken})

        self._work.start(lambda _: sweep.explain(row, column), explain)
