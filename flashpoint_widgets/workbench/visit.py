"""The notice that B comes from a link."""

from flashpoint_engine.comparison import Rosters
from flashpoint_engine.core.words import listed

from ..figures.book.rulings import changes_in_words
from ..ui import parts
from ..ui.html import tag
from .bench import Bench
from .memory import Memory
from .pieces import Button, Text, column, row


class LinkNotice:
    def __init__(self, memory: Memory) -> None:
        self._words = Text()
        choices = row(
            Button("Make them mine", memory.adopt_link), Button("Back to mine", memory.leave_link)
        )
        self.panel = column(self._words, choices, visible=False)

    def follow(self, bench: Bench) -> None:
        self.panel.visible = bool(bench.own)
        if not bench.own:
            return
        rosters = Rosters.of(bench.roster, bench.own.roster)
        units = [*dict.fromkeys(change.name for change in rosters.changes), *rosters.new]
        items = [*changes_in_words(bench.b), *([f"Profiles: {listed(units)}"] if units else [])]
        self._words.write(
            parts.box(
                "house-rule",
                "B comes from a link",
                bench.b.name or ("House rules" if bench.b.changes else "The book’s rules"),
                bench.b.why and tag("p", bench.b.why),
                bool(items) and tag("ul", (tag("li", item) for item in items)),
                tag("p", "They last for this tab, and your own are untouched.", class_="fp-hint"),
            )
        )
