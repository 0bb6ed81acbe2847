"""The draft in hand, and the ways back from it."""

from pydantic import Field

from flashpoint_engine.core.model import Model
from flashpoint_engine.wargame.battle.draft import Draft
from flashpoint_engine.wargame.forces.renaming import RosterChange
from flashpoint_engine.wargame.forces.roster import Roster

MOST_UNDOS = 50

EMPTY = Draft.read(
    {
        "name": "My battle",
        "points_limit": 30,
        "table": {"width": 36, "depth": 28},
        "players": [{"name": "Player 1", "edge": "south"}, {"name": "Player 2", "edge": "north"}],
    }
)


class Inputs(Model):
    draft: Draft = EMPTY
    earlier: tuple[Draft, ...] = Field((), max_length=MOST_UNDOS)
    doing: str = Field("", max_length=200)
    """What the last change touched. A run of changes to one thing is undone as one."""
    notice: str = ""
    playing: str = ""
    """The scenario's TOML, in the answer to Play alone."""


def with_roster(inputs: Inputs, before: Roster, after: Roster) -> Inputs:
    """The picks follow their units to new names, also in what Undo brings back."""
    change = RosterChange(before, after)
    earlier = [draft.following(change) for draft in inputs.earlier]
    return inputs.but(draft=inputs.draft.following(change), earlier=earlier)
