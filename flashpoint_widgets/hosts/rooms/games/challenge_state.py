"""What a challenge's room holds, and one person's place in it."""

from typing import Self

from pydantic import Field

from flashpoint_engine.challenge import Action, Side
from flashpoint_engine.challenge.play.record import LONGEST_SKILL, MOST_MODIFIER, Play
from flashpoint_engine.core.model import Model, Whole
from flashpoint_widgets.components.challenge.challenge_table.inputs import SavedScene, Step
from flashpoint_widgets.runtime.ids import new_id

from ..limits import LONGEST_NAME, MOST_SEATS
from .base import GM, Seating, Visitor

MOST_SKILLS = 12
LONGEST_SKILL_NAME = LONGEST_SKILL - LONGEST_NAME - len("'s ")
"""The log has room for "Mara's Athletics"."""


def side_of(seat: str) -> Side:
    return "opposition" if seat == GM else "party"


class Skill(Model):
    name: str = Field(max_length=LONGEST_SKILL_NAME, title="A skill's name")
    modifier: Whole = Field(ge=-MOST_MODIFIER, le=MOST_MODIFIER)


class Character(Model):
    name: str = ""
    """Until it is given one, it goes by its player's."""
    skills: tuple[Skill, ...] = ()


class Pick(Model):
    """One side's plan for the round. Any change makes another, which all must agree to afresh."""

    action: Action
    roller: str
    skill: Skill | None = None
    """None for the side's usual modifier."""
    agreed: tuple[str, ...] = ()
    id: str = Field(default_factory=new_id)


class Challenge(Model):
    scenes: tuple[SavedScene, ...]
    """The one in play comes first."""
    cast: dict[str, Character] = Field(default_factory=dict)
    """By seat. Each side sees only its own."""
    picks: dict[Side, Pick] = Field(default_factory=dict, repr=False)
    """Secret until both are settled."""
    roller: str = ""
    """The party's, once the picks are revealed."""
    faces: dict[Side, int] = Field(default_factory=dict)
    """A die that has fallen before the other."""
    step: int = 0
    """Goes up with each reveal, roll, choice and undo."""

    @property
    def play(self) -> Play:
        return self.scenes[0].play

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(map(str, range(1, min(self.play.setup.pcs + 1, MOST_SEATS))))

    @property
    def undoable(self) -> str | None:
        return "roll" if self.faces else self.play.undoable

    def with_play(self, play: Play) -> Self:
        return self.but(scenes=(self.scenes[0].but(play=play), *self.scenes[1:]))

    def playing(self, play: Play) -> Self:
        """At the next step."""
        return self.with_play(play).but(picks={}, faces={}, step=self.step + 1)

    def picking(self, side: Side, pick: Pick) -> Self:
        return self.but(picks={**self.picks, side: pick})

    def seated(self, side: Side, seating: Seating) -> list[str]:
        return [s for s in (GM, *self.players) if s in seating.names and side_of(s) == side]

    def settled(self, side: Side, seating: Seating) -> bool:
        pick, seats = self.picks.get(side), self.seated(side, seating)
        return bool(pick and seats and set(seats) <= set(pick.agreed))

    def name(self, seat: str, seating: Seating) -> str:
        return self.cast.get(seat, Character()).name or seating.names.get(seat, "The party")

    def usual(self, side: Side) -> int:
        return int(getattr(self.play.setup, f"{side}_modifier"))

    def rollers(self, pick: Pick, seating: Seating) -> dict[str, tuple[str, Skill | None]]:
        """Each way in which the pick's side could roll, by its value in a menu."""
        return {
            f"{seat} {skill.modifier} {skill.name}" if skill else seat: (seat, skill)
            for seat in self.seated(side_of(pick.roller), seating)
            for skill in (None, *self.cast.get(seat, Character()).skills)
        }

    def skill(self, pick: Pick, seating: Seating) -> Skill:
        """As the log has it. With none chosen, it is the ready scene's, at the usual modifier."""
        side, story = side_of(pick.roller), self.scenes[0].story
        name = getattr(story, side)[pick.action].skill if story else ""
        name, modifier = (
            (pick.skill.name, pick.skill.modifier) if pick.skill else (name, self.usual(side))
        )
        if side == "party" or self.cast.get(GM, Character()).name:
            name = f"{self.name(pick.roller, seating)}'s {name.strip() or 'skill'}"
        return Skill.model_construct(name=name[:LONGEST_SKILL], modifier=modifier)


class Player(Visitor):
    """`seen` is one more than the latest step whose result they have read."""

    @property
    def game(self) -> Challenge:
        game: Challenge = self.shared
        return game

    @property
    def side(self) -> Side:
        """Of someone with a seat."""
        return side_of(self.seat or "")

    @property
    def character(self) -> Character:
        return self.game.cast.get(self.seat or "", Character())

    @property
    def step(self) -> Step:
        play = self.game.play
        if play.stage in ("pick", "over") and self.seen <= self.game.step:
            return "result" if play.rounds else "opening"
        return play.stage

    @property
    def moment(self) -> str:
        """The other side's die may fall while this one's is on its way."""
        return f"{self.game.step} {self.step}"

    def acts_for(self, side: Side) -> bool:
        """Whether they roll for it. Any player does, if the one who was chosen has left."""
        roller = GM if side == "opposition" else self.game.roller
        own = self.seat is not None and self.side == side
        return own and (self.seat == roller or roller not in self.seating.names)
