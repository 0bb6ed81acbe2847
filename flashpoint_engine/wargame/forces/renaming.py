"""Following a designer's unit or weapon to its new name."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from .roster import MOST_ROWS, SAMPLE_ROSTER, Renaming, Roster, TableName


def noted(renamed: Sequence[Renaming], latest: Renaming) -> tuple[Renaming, ...]:
    """With one more, so that each of a row's former names leads straight to its present one."""
    old, new = latest.old.casefold(), latest.new.casefold()
    kept = []
    for each in renamed:
        if each.table != latest.table:
            kept.append(each)
        elif each.old.casefold() not in (old, new):
            kept.append(each.but(new=latest.new) if each.new.casefold() == old else each)
    return (*kept, latest)[-MOST_ROWS:]


@dataclass(frozen=True)
class RosterChange:
    before: Roster
    after: Roster
    _found: dict[tuple[TableName, str], str | None] = field(default_factory=dict, init=False)

    def name(self, table: TableName, name: str) -> str | None:
        """What a row is called afterward, or None if it has gone."""
        if (table, name) not in self._found:
            self._found[table, name] = self._find(table, name)
        return self._found[table, name]

    def _find(self, table: TableName, name: str) -> str | None:
        key = name.casefold()
        present: dict[str, str] = {r.name.casefold(): r.name for r in getattr(self.after, table)}
        earlier = [each for each in self.before.renamed if each.table == table]
        onward = [r for r in self.after.renamed if r.table == table and r.old.casefold() == key]
        if key in present:
            # A sample takes its name back when the row that replaced it is renamed.
            row = next((r for r in getattr(self.before, table) if r.name.casefold() == key), None)
            own = row is not None and row not in getattr(SAMPLE_ROSTER, table)
            names = [*(each.new for each in onward if own and each not in earlier), name]
        else:
            undone = (each.old for each in reversed(earlier) if each.new.casefold() == key)
            known = {row.name.casefold() for row in getattr(self.before, table)}
            names = [each.new for each in onward]
            names += (old for old in undone if old.casefold() not in known)
        return next((present[n.casefold()] for n in names if n.casefold() in present), None)
