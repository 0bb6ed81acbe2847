"""What the reader can set, and how it becomes the engine's questions."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import Field, field_validator

from flashpoint_engine.core.model import Model, Whole, quote, suggest
from flashpoint_engine.edition import Edition
from flashpoint_engine.mishaps import (
    Actor,
    Attempt,
    Character,
    Contest,
    MishapsRules,
    sample_abilities,
    sample_characters,
)
from flashpoint_engine.mishaps.abilities import Name
from flashpoint_engine.mishaps.actor import MOST_ADVANTAGES, Score, Shifts
from flashpoint_engine.mishaps.attempt import MOST_CHALLENGE

Seat = Literal["actor", "rival"]


def _known(name: str, known: list[str], what: str) -> str:
    if name not in known:
        raise ValueError(f"no {what} is called {quote(name)}; {suggest(name, known)}")
    return name


class Side(Model):
    character: Name = "Vesper"
    ability: Name = "Bullshitting"
    scores: dict[Name, Score] = Field(default_factory=dict)
    """Primary Scores that differ from the ready character's."""
    monster: bool = False
    advantages: tuple[Score, ...] = Field((), max_length=MOST_ADVANTAGES)
    upshifts: Shifts = 0
    downshifts: Shifts = 0
    bought: Annotated[Whole, Field(ge=0, le=2)] = 0
    """Upshifts and not points, so that the choice stays valid when house rules change prices."""

    @field_validator("character")
    @classmethod
    def _ready_character(cls, name: str) -> str:
        return _known(name, [character.name for character in sample_characters()], "character")

    @field_validator("ability")
    @classmethod
    def _listed_ability(cls, name: str) -> str:
        return sample_abilities().find(name).name

    @field_validator("scores")
    @classmethod
    def _primaries(cls, scores: dict[str, int]) -> dict[str, int]:
        for name in scores:
            _known(name, [ability.name for ability in sample_abilities().primary], "Primary")
        return scores

    @property
    def who(self) -> Character:
        """The ready character, with the reader's changes."""
        ready = next(one for one in sample_characters() if one.name == self.character)
        pairs = zip(sample_abilities().primary, ready.scores, strict=True)
        return ready.but(scores=[self.scores.get(ability.name, own) for ability, own in pairs])

    def as_actor(self, rules: MishapsRules) -> Actor:
        return self.who.actor(sample_abilities(), self.ability).but(
            advantages=self.advantages,
            upshifts=self.upshifts,
            downshifts=self.downshifts,
            grit=rules.grit.payments[self.bought],
        )


class Inputs(Model):
    mode: Literal["attempt", "contest"] = "attempt"
    actor: Side = Side()
    rival: Side = Side(character="Mrs Amenhotep", ability="Mindgames")
    challenge: Annotated[Whole, Field(ge=1, le=MOST_CHALLENGE)] = 12

    @property
    def sides(self) -> dict[Seat, Side]:
        """Those who take part."""
        if self.mode == "contest":
            return {"actor": self.actor, "rival": self.rival}
        return {"actor": self.actor}

    def attempt(self, rules: MishapsRules) -> Attempt:
        return Attempt(**dict(self.actor.as_actor(rules)), challenge=self.challenge)

    def contest(self, rules: MishapsRules) -> Contest:
        return Contest(initiator=self.actor.as_actor(rules), defender=self.rival.as_actor(rules))


def settle(data: dict[str, Any], path: str, edition: Edition) -> None:
    """A newly picked character comes with their own Scores."""
    seat, _, field = path.partition(".")
    if field == "character":
        data[seat]["scores"] = {}


class _Advantage(Model):
    seat: Seat
    size: Score


def add_advantage(inputs: Inputs, edition: Edition, arguments: Mapping[str, Any]) -> Inputs:
    chosen = _Advantage.read(arguments)
    side: Side = getattr(inputs, chosen.seat)
    return inputs.but(**{chosen.seat: side.but(advantages=(*side.advantages, chosen.size))})


def drop_advantage(inputs: Inputs, edition: Edition, arguments: Mapping[str, Any]) -> Inputs:
    """By size, so that a double tap cannot remove the neighbour that moved into its place."""
    chosen = _Advantage.read(arguments)
    side: Side = getattr(inputs, chosen.seat)
    kept = list(side.advantages)
    if chosen.size in kept:
        kept.remove(chosen.size)
    return inputs.but(**{chosen.seat: side.but(advantages=kept)})
