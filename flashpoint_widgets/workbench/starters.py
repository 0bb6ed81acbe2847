"""Changes to try with one press, for as long as A and B are the same."""

from dataclasses import replace
from functools import partial

from flashpoint_engine.edition import Edition
from flashpoint_engine.edition.differences import differences
from flashpoint_engine.presets import presets

from ..ui.html import tag
from .bench import Bench
from .memory import Memory
from .pieces import Button, Text, column, row

_NOTE = (
    "Or change any number in Rules B, or a unit under Units. To compare two releases, load the "
    "earlier one’s zip in Rules A."
)


def _with(house: Edition, preset: Edition) -> Edition:
    traits = {"traits": preset.traits} if preset.traits else {}
    return house.with_changes(preset.changes | traits)


class Starters:
    def __init__(self, memory: Memory) -> None:
        self._memory, self._bench = memory, Bench()
        self._rows = {
            key: row(
                Text(tag("p", tag("b", preset.name), tag("br"), preset.why), size="fp-field-wide"),
                Button("Try it", partial(self._try, preset), name=f"Try it: {preset.name}"),
            )
            for key, preset in presets().items()
        }
        opening = tag("p", "Try a change, and see what it moves.", class_="fp-headline")
        closing = Text(tag("p", _NOTE, class_="fp-hint"))
        self.panel = column(Text(opening), *self._rows.values(), closing, visible=False)

    def follow(self, bench: Bench) -> None:
        self._bench = bench
        self.panel.visible = not bench.differences
        for key, preset in presets().items():
            game = differences(Edition(), preset)[0].game
            self._rows[key].visible = game in bench.games

    def _try(self, preset: Edition) -> None:
        house = _with(self._bench.b, preset)
        if not self._bench.b.count:
            house = replace(house, name=preset.name, why=preset.why)
        self._memory.change_b(house, f"House rules, before “{preset.name}”")
