"""What the Mishaps party's room holds, and one person's place in it."""

from pydantic import Field

from flashpoint_engine.core.model import Model
from flashpoint_engine.mishaps import MishapsRules
from flashpoint_engine.mishaps.contest import SIDES, Side
from flashpoint_engine.mishaps.party import Member, Task
from flashpoint_widgets.components.mishaps.character_sheet.inputs import Inputs
from flashpoint_widgets.components.mishaps.character_sheet.pieces import standing

from .base import GM, Seating, Visitor


class Call(Model):
    """A task that the GM has put to the party."""

    name: str
    task: Task
    paid: dict[int, int] = Field(default_factory=dict)
    """The Grit of each character who has made the attempt, by their key."""


class Table(Model):
    sheet: Inputs
    """The GM's. Its task, prepared tasks, monsters and unstarted Contest are secret."""
    call: Call | None = None
    news: str = ""
    step: int = 0
    """Goes up with each task, turn of a Contest and refill."""

    @property
    def players(self) -> list[Member]:
        return [member for member in self.sheet.party.members if not member.monster]

    @property
    def in_contest(self) -> bool:
        return self.sheet.duel.bids is not None

    @property
    def names(self) -> dict[Side, str]:
        members = {side: self.sheet.party.get(self.sheet.duel.corner(side).who) for side in SIDES}
        return {s: one.character.name if one else f"The {s}" for s, one in members.items()}

    def standing(self, rules: MishapsRules) -> str:
        return standing(self.sheet.raising(rules), self.names)

    def owner(self, side: Side) -> str:
        member = self.sheet.party.get(self.sheet.duel.corner(side).who)
        return str(member.key) if member and not member.monster else GM

    def seat_of(self, side: Side, seating: Seating) -> str:
        """Who raises for a side. The GM does for a character whom nobody plays."""
        return owner if (owner := self.owner(side)) in seating.names else GM


class Player(Visitor):
    @property
    def table(self) -> Table:
        table: Table = self.shared
        return table

    @property
    def member(self) -> Member | None:
        return next((one for one in self.table.players if str(one.key) == self.seat), None)
