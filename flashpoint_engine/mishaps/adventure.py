"""The guided adventure, as data: a few challenges and then a Contest."""

import tomllib
from functools import cache
from importlib.resources import files

from ..core.model import Model
from .abilities import Abilities, Character, sample_abilities
from .actor import Actor
from .attempt import Attempt
from .party import Use


class Way(Model):
    """One way to tackle an episode, and a line of story for each outcome."""

    action: str
    ability: str
    """Its name among the sample abilities."""
    against: int
    """The Challenge Score, or in the Contest the rival's Score."""
    advantage: int = 0
    upshifts: int = 0
    downshifts: int = 0
    success: str
    failure: str

    @property
    def position(self) -> int:
        return [one.name for one in sample_abilities().every].index(self.ability)

    def actor(self, hero: Character, abilities: Abilities, earned: int = 0) -> Actor:
        use = Use(
            ability=self.position,
            advantage=self.advantage + earned,
            upshifts=self.upshifts,
            downshifts=self.downshifts,
        )
        return use.by(hero, abilities)

    def attempt(self, hero: Character, abilities: Abilities) -> Attempt:
        return Attempt.read({**dict(self.actor(hero, abilities)), "challenge": self.against})


class Episode(Model):
    title: str
    story: str
    lesson: str
    """Words in braces stand for what house rules can change."""
    ways: tuple[Way, ...]


class Rival(Model):
    name: str
    buys: int
    """The Upshifts that her Grit will stretch to."""
    advantage_per_success: int
    """What each challenge passed is worth against her."""
    stalemate: str


class Endings(Model):
    triumph: str
    scrape: str
    near_miss: str
    shambles: str


class Adventure(Model):
    title: str
    opening: str
    challenges: tuple[Episode, ...]
    contest: Episode
    rival: Rival
    endings: Endings

    @property
    def episodes(self) -> tuple[Episode, ...]:
        return (*self.challenges, self.contest)

    def ending(self, passed: int, won: bool) -> str:
        most = 2 * passed > len(self.challenges)
        if won:
            return self.endings.triumph if most else self.endings.scrape
        return self.endings.near_miss if most else self.endings.shambles


@cache
def adventure() -> Adventure:
    text = files(__package__).joinpath("adventure.toml").read_text(encoding="utf-8")
    return Adventure.read(tomllib.loads(text))
