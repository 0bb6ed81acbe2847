"""The sweeps, and the controls of each."""

import asyncio
from collections.abc import Callable
from typing import Any

import panel as pn

from flashpoint_engine import comparison
from flashpoint_engine.challenge.standard import PARTY, ROUNDS
from flashpoint_engine.comparison import MEASURES, Progress, Sweep
from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.model import quote

from .bench import Bench
from .heat import HeatMaps
from .pieces import Text, column, field, heading, offer, row
from .work import Tool, Work

_GAMES = {
    "Rating × modifier": "challenge",
    "Damage × Defence": "wargame",
    "Score × Challenge": "mishaps",
    "Unit × unit": "wargame",
}


def _menu(label: str, options: object, **more: Any) -> Any:
    return field(pn.widgets.Select, label, options=options, **more)


def _measures(kind: str) -> Any:
    return _menu("Show", {measure.label: measure.key for measure in MEASURES[kind]})


def _controls() -> dict[str, dict[str, Any]]:
    """By sweep, and then by the keyword that each control sets."""
    return {
        "Rating × modifier": {
            "measure": _measures("challenge"),
            "pcs": _menu("Characters", [*range(1, 7)], value=PARTY),
            "rounds": _menu("Rounds", [*range(1, 7)], value=ROUNDS),
        },
        "Damage × Defence": {
            "measure": _measures("shooting"),
            "accuracy": _menu("Accuracy", [*range(1, 7)], value=3),
            "cover": _menu("Cover", {"None": "none", "Light": "light", "Heavy": "heavy"}),
        },
        "Score × Challenge": {
            "measure": _menu("Show", {"Least Grit": "cheapest_grit", "Success": "success"}),
            "upshifts": _menu("Upshifts", [*range(4)]),
            "downshifts": _menu("Downshifts", [*range(4)]),
        },
        "Unit × unit": {
            "attack": _menu("Attack", {"Shooting": "shooting", "Close combat": "melee"}),
            "per_point": _menu("Show", {"Share destroyed": False, "Per point of cost": True}),
            "distance": _menu("Range in inches", [3, 6, 12, 18, 24, 36, 48], value=12),
            "names": field(
                pn.widgets.TextInput,
                "Only these units",
                placeholder="Parts of names, with commas between",
                max_length=2000,
                wide=True,
            ),
        },
    }


def _named(bench: Bench, names: str) -> list[str] | None:
    words = [word.strip().casefold() for word in names.split(",") if word.strip()]
    units = [u.name for u in bench.roster.fielded() if any(w in u.name.casefold() for w in words)]
    if words and not units:
        raise InvalidInputError(f"no unit's name contains {quote(names)}")
    return units or None


def _sweep(name: str, bench: Bench, options: dict[str, Any], progress: Progress) -> Sweep:
    sweeps: dict[str, Callable[..., Sweep]] = {
        "Rating × modifier": comparison.rating_sweep,
        "Damage × Defence": comparison.damage_sweep,
        "Score × Challenge": comparison.score_sweep,
        "Unit × unit": comparison.unit_sweep,
    }
    if "names" in options:
        options.update(bench.units, units=_named(bench, options.pop("names")))
    return sweeps[name](bench.a, bench.b, **options, progress=progress)


class SweepTool(Tool):
    _shown: Sweep

    def __init__(self, turn: asyncio.Lock) -> None:
        self._controls = _controls()
        self._kind = _menu("Sweep", [*self._controls], wide=True)
        self._title, self._maps = Text(), HeatMaps(turn)
        csv = self.download(
            "Download as CSV", "sweep.csv", lambda: comparison.sweep_csv(self._shown)
        )
        self.work = Work(turn, self._title, self._maps, self._maps.status(), csv)
        widgets = [self._kind, *(w for own in self._controls.values() for w in own.values())]
        for widget in widgets:
            widget.param.watch(lambda _: self.refresh(), "value")
        self.panel = column(row(*widgets), self.work.panel)

    @pn.io.hold()
    def refresh(self) -> None:
        offer(self._kind, {name: name for name, game in _GAMES.items() if game in self.bench.games})
        bench, name = self.bench, self._kind.value
        for kind, widgets in self._controls.items():
            for widget in widgets.values():
                widget.visible = kind == name
        options = {key: widget.value for key, widget in self._controls[name].items()}
        self._controls["Unit × unit"]["distance"].visible = options.get("attack") == "shooting"
        self.work.start(lambda progress: _sweep(name, bench, options, progress), self._show)

    def _show(self, sweep: Sweep) -> None:
        self._shown = sweep
        self._title.write(heading(sweep.measure.label, f"{sweep.note} Pick a cell to see why."))
        self._maps.plot(sweep)
