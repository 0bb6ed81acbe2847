"""The Units tab: the reader's units, which are B's, and what A has in their place."""

from dataclasses import replace

from flashpoint_engine.core.words import counted
from flashpoint_engine.wargame.forces.own_units import stored_units
from flashpoint_engine.wargame.forces.roster import Roster

from ..components.wargame.roster_editor.view import SPEC as ROSTER
from ..runtime.session import Session
from ..ui.html import tag
from .bench import UNITS_A, Bench
from .memory import Memory
from .panel_widget import RosterEditorWidget
from .pieces import Button, Text, column, row


class UnitsTab:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._bench = Bench()
        self._words = Text()
        choices = row(
            Button("Copy B’s units to A", lambda: self._give_a(self._bench.roster)),
            Button("Give A the book’s units", lambda: self._give_a(self._bench.a.roster)),
        )
        self._editor = Session(ROSTER)
        self.panel = column(self._words, choices, RosterEditorWidget(self._editor))

    def follow(self, bench: Bench) -> None:
        self._bench = bench
        self._editor.follow(replace(bench.b, roster=bench.roster))
        copied = bench.against_roster != bench.a.roster
        self._words.write(
            tag(
                "p",
                f"B has your units{', with the link’s on top' if bench.own else ''}, and A has "
                f"{'the copy that you made' if copied else 'the book’s'}: "
                f"{counted(len(bench.rosters.changes), 'difference')}. {bench.rosters.new_words}",
                class_="fp-headline",
                role="status",
            ),
            tag("p", "To test a unit of your own, copy it to A, then change it.", class_="fp-hint"),
        )

    def _give_a(self, roster: Roster) -> None:
        self._memory.write(
            UNITS_A, stored_units(roster, base=self._bench.a.roster), "The workbench’s units A"
        )
