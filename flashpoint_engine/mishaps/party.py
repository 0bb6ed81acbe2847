"""A group's characters, and who among them can pass a task (M5, M8)."""

from dataclasses import dataclass
from itertools import count
from typing import Annotated, Self

from pydantic import Field, model_validator

from ..core.errors import InvalidInputError
from ..core.model import Model, Whole, quote
from .abilities import OF_EACH_KIND, Abilities, Character, sample_abilities, sample_characters
from .actor import Actor, Shifts
from .attempt import MOST_CHALLENGE, Attempt, AttemptAnswer
from .grit import Pool
from .rules import MOST_SCORE, MishapsRules

MOST_MEMBERS = 24
MOST_DELETED = 10
_STEM = 35

Key = Annotated[Whole, Field(ge=1, le=1_000_000)]


class Use(Model):
    """An ability, by its place on the sheet so that it can be renamed, and the circumstances."""

    ability: Annotated[Whole, Field(ge=0, lt=2 * OF_EACH_KIND)] = 0
    advantage: Annotated[Whole, Field(ge=0, le=MOST_SCORE)] = 0
    upshifts: Shifts = 0
    downshifts: Shifts = 0

    def by(self, character: Character, abilities: Abilities) -> Actor:
        return self.applied(character.actor(abilities, abilities.every[self.ability].name))

    def applied(self, actor: Actor) -> Actor:
        advantages = (self.advantage,) if self.advantage else ()
        return actor.but(advantages=advantages, upshifts=self.upshifts, downshifts=self.downshifts)


class Task(Use):
    challenge: Annotated[Whole, Field(ge=1, le=MOST_CHALLENGE)] = 8

    def attempt(self, character: Character, abilities: Abilities) -> Attempt:
        return Attempt.read({**dict(self.by(character, abilities)), "challenge": self.challenge})


class Member(Model):
    """`key` stays the same through a change of name. A `monster` is no player's character."""

    key: Key
    character: Character
    grit: Pool = Pool()
    monster: bool = False


@dataclass(frozen=True)
class Prospect:
    """What a task would take from one character."""

    member: Member
    answer: AttemptAnswer
    can_pay: bool

    @property
    def price(self) -> int | None:
        """The least Grit that passes, whether or not they have it. None if no payment does."""
        return self.answer.cheapest_grit


def _ready() -> tuple[Member, ...]:
    return tuple(Member(key=n, character=one) for n, one in enumerate(sample_characters(), 1))


class Party(Model):
    """Characters who share one list of abilities. The latest `deleted` can be brought back."""

    abilities: Abilities = Field(default_factory=sample_abilities)
    members: tuple[Member, ...] = Field(
        default_factory=_ready, max_length=MOST_MEMBERS, title="characters"
    )
    deleted: tuple[Member, ...] = Field((), max_length=MOST_DELETED)

    @model_validator(mode="after")
    def _distinct(self) -> Self:
        names = [member.character.name.casefold() for member in self.members]
        for member in self.members:
            if names.count(member.character.name.casefold()) > 1:
                raise ValueError(f"two characters are called {quote(member.character.name)}")
        keys = [member.key for member in (*self.members, *self.deleted)]
        if len(set(keys)) < len(keys):
            raise ValueError("two characters have the same key")
        return self

    def get(self, key: int | None) -> Member | None:
        return next((member for member in self.members if member.key == key), None)

    def find(self, key: int) -> Member:
        if member := self.get(key):
            return member
        raise InvalidInputError("that character is no longer here")

    def with_grit(self, key: int, grit: Pool) -> Self:
        changed = self.find(key).but(grit=grit)
        return self.but(members=[changed if one.key == key else one for one in self.members])

    def adding(self, member: Member) -> Self:
        """With one more character, last, under a name and a key that are not taken."""
        if len(self.members) == MOST_MEMBERS:
            raise InvalidInputError(f"there is room for {MOST_MEMBERS} characters, and no more")
        name = member.character.name
        taken = {one.character.name.casefold() for one in self.members}
        if name.casefold() in taken:
            numbered = (f"{name[:_STEM]} {n}" for n in count(2))
            name = next(other for other in numbered if other.casefold() not in taken)
        keys = {one.key for one in (*self.members, *self.deleted)}
        key = next(n for n in count(member.key) if n not in keys)
        member = member.but(key=key, character=member.character.but(name=name))
        return self.but(members=(*self.members, member))

    def deleting(self, key: int) -> Self:
        return self.but(
            members=[member for member in self.members if member.key != key],
            deleted=(*self.deleted, self.find(key))[-MOST_DELETED:],
        )

    def restoring(self, key: int) -> Self:
        for member in self.deleted:
            if member.key == key:
                rest = [other for other in self.deleted if other is not member]
                return self.but(deleted=rest).adding(member)
        raise InvalidInputError("that character is not among the deleted")

    def check(self, rules: MishapsRules, task: Task) -> tuple[Prospect, ...]:
        """How each player character would fare."""
        prospects = []
        for member in (one for one in self.members if not one.monster):
            answer = task.attempt(member.character, self.abilities).answer(rules)
            price = answer.cheapest_grit
            can_pay = price is not None and price <= member.grit.left(rules)
            prospects.append(Prospect(member, answer, can_pay))
        return tuple(prospects)
