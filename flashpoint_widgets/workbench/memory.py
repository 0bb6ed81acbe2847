"""The workbench's line to the browser's storage."""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from flashpoint_engine.core.files.reading import within_limit
from flashpoint_engine.edition import Edition
from flashpoint_engine.wargame.forces.own_units import stored_units

from ..runtime.links import Link
from ..ui import bundle
from .bench import KEYS, UNITS, B, Bench, read_bench
from .panel_widget import HERE, PanelWidget, in_panel


def _write(key: str, data: object, name: str) -> dict[str, str]:
    text = json.dumps(data, separators=(",", ":"), ensure_ascii=False)
    within_limit(text.encode())
    return {"key": key, "text": text, "name": name}


class Memory(PanelWidget):
    """The one way in for rules, units and questions, whichever editor or tab changed them."""

    _esm = in_panel(bundle.script(HERE / "memory.js"))

    def __init__(self, on_change: Callable[[Bench, str | None], None]) -> None:
        """`on_change` is also given, the first time, the set-up that this tab had kept."""
        opening: dict[str, Any] = {"keys": KEYS, "visiting": False, "order": {"count": 0}}
        super().__init__(opening)
        self._drawn = opening
        self._on_change = on_change
        self._bench = Bench()

    def write(self, key: str, data: object, name: str) -> None:
        """What it replaces can be brought back from "Your work", under `name`."""
        self._order([_write(key, data, name)])

    def change_b(self, house: Edition, name: str) -> None:
        """A link's rules change only for this tab."""
        if self._bench.own:
            self._order(
                [], link=Link("index", replace(house, roster=self._bench.roster)).fragment()
            )
        else:
            self.write(B, house.to_json(), name)

    def adopt_link(self) -> None:
        bench, writes = self._bench, []
        if bench.own and bench.b != bench.own.without_units():
            writes.append(_write(B, bench.b.to_json(), "House rules, before a link’s"))
        if bench.own and bench.roster != bench.own.roster:
            writes.append(
                _write(
                    UNITS, stored_units(bench.roster, base=bench.b.roster), "Units, before a link’s"
                )
            )
        self._order(writes, link=None)

    def leave_link(self) -> None:
        self._order([], link=None)

    def keep_set_up(self, text: str) -> None:
        self._update(set_up=text)

    def receive(self, message: Any) -> None:
        self._update(ack=message["id"])
        self._bench = read_bench(*message["texts"])
        self._update(visiting=bool(self._bench.own))
        self._on_change(self._bench, message["set_up"])

    def _order(self, writes: list[dict[str, str]], **link: str | None) -> None:
        # By the count, the browser carries out each order once.
        self._update(order={"count": self._drawn["order"]["count"] + 1, "writes": writes, **link})

    def _update(self, **parts: object) -> None:
        self._drawn |= parts
        self.draw(self._drawn)
