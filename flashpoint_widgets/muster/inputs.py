"""The draft in hand, and the ways back from it."""

from pydantic import Field

from flashpoint_engine.core.model import Model
from flashpoint_engine.wargame.battle.draft import Draft

MOST_UNDOS = 50

EMPTY = Draft.read(
    {
        "name": "My battle",
        "points_limit": 30,
        "table": {"width": 36, "depth": 28},
        "players": [{"name": "Player 1", "edge": "south"}, {"name": "Player 2", "edge": "north"}],
    }
)


class Work(Model):
    """What the browser keeps."""

    draft: Draft
    replaced: Draft | None = None
    """The reader's last draft that another was opened over."""


class Inputs(Work):
    draft: Draft = EMPTY
    earlier: tuple[Work, ...] = Field((), max_length=MOST_UNDOS)
    doing: str = Field("", max_length=200)
    """What the last change touched. A run of changes to one thing is undone as one."""
    notice: str = ""
    playing: str = ""
    """The scenario's TOML, in the answer to Play alone."""
