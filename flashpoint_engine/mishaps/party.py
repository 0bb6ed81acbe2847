"""A group's characters, and who among them can pass a task (M5, M8)."""

import hashlib
from dataclasses import dataclass
from itertools import chain, count
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from ..core.errors import InvalidInputError
from ..core.model import Model, Whole, quote
from .abilities import OF_EACH_KIND, Abilities, Character, sample_abilities, sample_characters
from .actor import Actor, Shifts
from .attempt import MOST_CHALLENGE, Attempt, AttemptAnswer
from .grit import Pool
from .rules import MOST_SCORE, MishapsRules

MOST_MEMBERS = 24
SHARED_ID = 8
"""The length of an id that is made from a key and a name, and so is the same on every device."""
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


def _shared_id(member: dict[str, Any]) -> str:
    name = getattr(member.get("character"), "name", "")
    return hashlib.sha256(f"{member.get('key')} {name}".encode()).hexdigest()[:SHARED_ID]


class Member(Model):
    """`key` stays the same through a change of name. A `monster` is no player's character."""

    key: Key
    character: Character
    grit: Pool = Pool()
    monster: bool = False
    id: str = Field(default_factory=_shared_id, pattern=r"^[a-f0-9]{8,40}$")
    """Tells them from others on any device. An id that extends another is a later version's."""
    changed: float = Field(0, ge=0)
    """When, in seconds since 1970."""

    @property
    def touched(self) -> bool:
        """Whether this is more than a ready character, as the book has them."""
        return bool(self.grit.earlier or self.monster) or self.character not in sample_characters()

    def is_newer_than(self, other: Self) -> bool:
        """Characters from version 1 have no date, but their Grit has a history."""
        ours, theirs = ((m.changed, len(m.grit.earlier), m.touched) for m in (self, other))
        return ours > theirs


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
    """Characters who share one list of abilities."""

    abilities: Abilities = Field(default_factory=sample_abilities)
    members: tuple[Member, ...] = Field(
        default_factory=_ready, max_length=MOST_MEMBERS, title="characters"
    )

    @model_validator(mode="after")
    def _distinct(self) -> Self:
        names = [member.character.name.casefold() for member in self.members]
        for member in self.members:
            if names.count(member.character.name.casefold()) > 1:
                raise ValueError(f"two characters are called {quote(member.character.name)}")
        keys = [member.key for member in self.members]
        if len(set(keys)) < len(keys):
            raise ValueError("two characters have the same key")
        return self

    def get(self, key: int | None) -> Member | None:
        return next((member for member in self.members if member.key == key), None)

    def find(self, key: int) -> Member:
        if member := self.get(key):
            return member
        raise InvalidInputError("that character is no longer here")

    def version_of(self, member: Member) -> Member | None:
        """The same character, earlier or later, in this party."""
        for one in self.members:
            if one.id.startswith(member.id) or member.id.startswith(one.id):
                return one
        return None

    def with_grit(self, key: int, grit: Pool, when: float = 0) -> Self:
        member = self.find(key)
        changed = member if grit == member.grit else member.but(grit=grit, changed=when)
        return self.updating(key, changed)

    def adding(self, member: Member) -> Self:
        """With one more character, last, under a name and a key that are not taken."""
        if len(self.members) == MOST_MEMBERS:
            raise InvalidInputError(f"there is room for {MOST_MEMBERS} characters, and no more")
        key = next(n for n in count(member.key) if not self.get(n))
        return self.but(members=(*self.members, self._named_apart(member.but(key=key))))

    def updating(self, key: int, member: Member) -> Self:
        """With `member` in the place of the character who has that key."""
        member = self._named_apart(member.but(key=key))
        return self.but(members=[member if one.key == key else one for one in self.members])

    def deleting(self, key: int) -> Self:
        return self.but(members=[one for one in self.members if one != self.find(key)])

    def _named_apart(self, member: Member) -> Member:
        name = member.character.name
        taken = {one.character.name.casefold() for one in self.members if one.key != member.key}
        names = chain([name], (f"{name[:_STEM]} {n}" for n in count(2)))
        free = next(other for other in names if other.casefold() not in taken)
        return member.but(character=member.character.but(name=free))

    def check(self, rules: MishapsRules, task: Task) -> tuple[Prospect, ...]:
        """How each player character would fare."""
        prospects = []
        for member in (one for one in self.members if not one.monster):
            answer = task.attempt(member.character, self.abilities).answer(rules)
            price = answer.cheapest_grit
            can_pay = price is not None and price <= member.grit.left(rules)
            prospects.append(Prospect(member, answer, can_pay))
        return tuple(prospects)
