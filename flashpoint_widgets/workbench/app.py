"""One visitor's workbench. Visitors share the process, so all that is theirs hangs from here."""

import asyncio
import json
from dataclasses import replace
from typing import Any

import panel as pn

from flashpoint_engine.core.files.reading import parse_json
from flashpoint_engine.games import GAMES

from ..components.book.rules_editor.view import SPEC as EDITOR
from ..runtime.messages import refusal_of
from ..runtime.served import served_book
from ..runtime.session import Session
from ..ui import bundle
from ..ui.html import tag
from .alerts import AlertTool
from .battles import BattleTool
from .bench import A, Bench
from .export import ExportTool
from .impact import ImpactTool
from .memory import Memory
from .panel_widget import HERE, RulesEditorWidget
from .pieces import Text, column, field, styled
from .playtests import PlaytestsWidget
from .sweeps import SweepTool
from .tuning import TuningTool
from .units import UnitsTab
from .visit import LinkNotice
from .work import Tool


class Workbench:
    def __init__(self) -> None:
        turn = asyncio.Lock()
        self._bench: Bench | None = None
        self._memory = Memory(self._follow)
        self._tools: dict[str, Tool] = {
            "Impact": ImpactTool(turn, self._memory),
            "Sweeps": SweepTool(turn),
            "Alerts": AlertTool(turn),
            "Tuning": TuningTool(turn, self._memory),
            "Battles": BattleTool(turn),
            "Export": ExportTool(turn),
        }
        self._panels: dict[str, Any] = {name: tool.panel for name, tool in self._tools.items()}
        self._units, self._link = UnitsTab(self._memory), LinkNotice(self._memory)
        self._panels["Units"] = self._units.panel
        self._panels["Playtests"] = column(PlaytestsWidget())
        self._problem = Text()
        assert EDITOR.stored
        book = served_book().published()
        own_key = replace(EDITOR, label="Before", stored=replace(EDITOR.stored, key=A))
        self._a = Session(own_key, edition=book, title="Rules A")
        self._b = Session(replace(EDITOR, label="After"), edition=book, title="Rules B")
        for panel in self._panels.values():
            panel.visible = False
        self._tabs = styled(
            pn.widgets.RadioBoxGroup, options=[*self._panels], inline=True, css_classes=["fp-tabs"]
        )
        self._tabs.param.watch(lambda _: self._refresh(), "value")
        titles = {GAMES[game].title: game for game in book.games}
        self._game = field(pn.widgets.Select, "Game", options={"All games": "", **titles})
        self._game.param.watch(lambda _: self._refresh(), "value")
        self._fields = {"tab": self._tabs, "game": self._game} | {
            f"{name} {n}": widget
            for name, tool in self._tools.items()
            for n, widget in enumerate(tool.fields)
        }
        for widget in self._fields.values():
            widget.param.watch(lambda _: self._keep_set_up(), "value")

    def roots(self) -> dict[str, pn.viewable.Viewable]:
        return {
            "a": RulesEditorWidget(self._a),
            "b": RulesEditorWidget(self._b),
            "tabs": self._tabs,
            # Panel's widgets throw if changed before they are drawn. In this root, the memory
            # cannot speak until they are.
            "tools": column(
                self._problem, self._link.panel, self._game, *self._panels.values(), self._memory
            ),
        }

    def stop(self) -> None:
        for tool in self._tools.values():
            tool.work.drop()

    @pn.io.hold()
    def _follow(self, bench: Bench, set_up: str | None) -> None:
        self._bench = bench
        problems = (tag("p", problem, class_="fp-error") for problem in bench.problems.values())
        self._problem.write(*problems)
        # An editor's link carries its side's units too.
        self._a.follow(replace(bench.a, roster=bench.against_roster))
        self._b.follow(replace(bench.b, roster=bench.roster))
        self._link.follow(bench)
        self._units.follow(bench)
        if set_up:
            # A tool fills its menus as it follows. `_refresh` drops the work of those not on show.
            for tool in self._tools.values():
                tool.follow(bench)
            refusal_of(lambda: self._restore(parse_json(set_up)))
        self._refresh()

    def _keep_set_up(self) -> None:
        self._memory.keep_set_up(json.dumps({k: w.value for k, w in self._fields.items()}))

    def _restore(self, values: dict[str, object]) -> None:
        for key, widget in self._fields.items():
            value = values.get(key)
            if value is not None and value in getattr(widget, "values", [value]):
                widget.value = value

    @pn.io.hold()
    def _refresh(self) -> None:
        if self._bench is None:
            return
        name, games = self._tabs.value, self._bench.b.games
        self._game.visible = len(games) > 1 and name in self._tools and name != "Battles"
        bench = replace(self._bench, game=self._game.value if len(games) > 1 else "")
        for other, panel in self._panels.items():
            panel.visible = other == name
        for other, tool in self._tools.items():
            if other == name:
                tool.follow(bench)
            else:
                tool.work.drop()


def page(chapters: str) -> pn.Template:
    workbench = Workbench()
    template = pn.Template((HERE / "page.html.j2").read_text(encoding="utf-8"))
    template.add_variable("styles", bundle.styles(HERE / "page.css"))
    template.add_variable("script", bundle.script(HERE / "page.js"))
    template.add_variable("chapters", chapters)
    template.add_variable("book", served_book())
    for name, root in workbench.roots().items():
        template.add_panel(name, root)
    pn.state.on_session_destroyed(lambda _: workbench.stop())
    return template
