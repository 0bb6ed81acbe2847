"""The ready scenes: sample content, with a line of story for each outcome."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from flashpoint_engine.core.files.reading import parse_toml
from flashpoint_engine.core.model import Model

from ..rules import Action
from ..scene import Cost, Ending
from .record import Setup


class Approach(Model):
    """What an action looks like in this story, and the skill that it calls for."""

    deed: str
    skill: str


class ReadyScene(Model):
    blurb: str
    story: str
    lesson: bool = False
    setup: Setup
    party: dict[Action, Approach]
    opposition: dict[Action, Approach]
    won: dict[Cost, str]
    lost: dict[Cost, str]
    """By what the opposition's win cost it."""
    drawn: str

    def outcome(self, end: Ending) -> str:
        if end.cost is None:
            return self.drawn
        return (self.won if end.result == "party" else self.lost)[end.cost]


@cache
def ready_scenes() -> Mapping[str, ReadyScene]:
    """By a key that saved scenes refer to. The first is the lesson."""
    text = files(__package__).joinpath("ready.toml").read_text(encoding="utf-8")
    return {key: ReadyScene.read(data) for key, data in parse_toml(text).items()}
