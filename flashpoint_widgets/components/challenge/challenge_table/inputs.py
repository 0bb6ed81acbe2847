"""The reader's scenes, and the one on the table."""

from random import SystemRandom
from typing import Literal, Self

from pydantic import Field

from flashpoint_engine.challenge import Action
from flashpoint_engine.challenge.play.ready import ReadyScene, ready_scenes
from flashpoint_engine.challenge.play.record import MOST_MODIFIER, Play, Setup
from flashpoint_engine.challenge.questions import MOST_CHARACTERS
from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.model import Model, Whole

MOST_SCENES = 50
CHANCE = SystemRandom()
"""It has no seed, and no state that earlier picks could give away."""

Screen = Literal["home", "setup", "tuner", "scene"]
Step = Literal["opening", "pick", "pass", "second", "roll", "critical", "result", "over"]


class SavedScene(Model):
    id: str = Field(pattern=r"^[a-z0-9]{1,16}$")
    play: Play
    ready: str = Field("", max_length=40)
    """The ready scene that it began from."""
    reading: bool = False
    """Whether the opening, or the last round's result, is still on show."""

    @property
    def story(self) -> ReadyScene | None:
        return ready_scenes().get(self.ready)


class Aim(Model):
    percent: Whole = Field(70, ge=1, le=99)
    pcs: Whole = Field(4, ge=1, le=MOST_CHARACTERS)
    modifier: Whole = Field(7, ge=-MOST_MODIFIER, le=MOST_MODIFIER)


class TableInputs(Model):
    scenes: tuple[SavedScene, ...] = Field((), max_length=MOST_SCENES)
    """The newest first."""
    screen: Screen = "home"
    open: str = Field("", max_length=16)
    draft: Setup = Setup()
    coach: bool = False
    real_dice: bool = False

    # Nothing below is stored.
    secret: Action | None = Field(None, repr=False)
    """The pick made first: the computer's, or the party's when two people play."""
    handed_over: bool = False
    aim: Aim = Aim()
    tuned: bool = False
    notice: str = ""
    arrived: bool = False
    """From now on this tab keeps its own place, and takes only scenes from other tabs."""

    @property
    def kept(self) -> SavedScene | None:
        """The scene on the table."""
        found = (kept for kept in self.scenes if kept.id == self.open)
        return next(found, None) if self.screen == "scene" else None

    @property
    def step(self) -> Step | None:
        if self.kept is None:
            return None
        play = self.kept.play
        if self.kept.reading and play.stage in ("pick", "over"):
            return "result" if play.rounds else "opening"
        if play.stage == "pick" and self.secret and not play.setup.against_computer:
            hidden = play.setup.rival == "passing" and not self.handed_over
            return "pass" if hidden else "second"
        return play.stage

    @property
    def moment(self) -> str:
        """What a move quotes, so that one meant for an earlier screen is refused."""
        return f"{self.open} {len(self.kept.play.rounds)} {self.step}" if self.kept else self.screen

    def afresh(self, **changes: object) -> Self:
        """Changed, with the picking started again. The computer commits here, in advance."""
        table = self.but(
            **{"secret": None, "handed_over": False, "notice": "", "arrived": True, **changes}
        )
        if table.kept and table.step == "pick" and table.kept.play.setup.against_computer:
            return table.but(secret=table.kept.play.computer_pick(CHANCE))
        return table

    def playing(self, play: Play, *, reading: bool = False) -> Self:
        """With the scene on the table moved on."""
        scenes = (
            kept.but(play=play, reading=reading) if kept.id == self.open else kept
            for kept in self.scenes
        )
        return self.afresh(scenes=tuple(scenes))

    def with_more(self, *added: SavedScene) -> tuple[SavedScene, ...]:
        if len(added) + len(self.scenes) > MOST_SCENES:
            raise InvalidInputError(
                f"there is room for {MOST_SCENES} scenes; download them, and remove some"
            )
        return (*added, *self.scenes)
