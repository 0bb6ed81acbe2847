"""The list of abilities (M1), and characters who have Scores in them (M4)."""

import tomllib
from fractions import Fraction
from functools import cache
from importlib.resources import files
from typing import Annotated, Any, Self

from pydantic import Field, StringConstraints, model_validator

from ..core.errors import InvalidInputError
from ..core.model import Model, quote, suggest
from .actor import Actor, Score
from .rules import MishapsRules
from .scores import derived_score

OF_EACH_KIND = 12

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=40)]
Line = Annotated[str, StringConstraints(strip_whitespace=True, max_length=200)]
Scores = Annotated[tuple[Score, ...], Field(min_length=OF_EACH_KIND, max_length=OF_EACH_KIND)]


class Primary(Model):
    """An ability with a Score of its own. `sample` marks a name that this book made up."""

    name: Name
    covers: Line = ""
    sample: bool = False


class Derived(Model):
    """An ability whose Score comes from the two Primaries that it names."""

    name: Name
    covers: Line = ""
    sample: bool = False
    primaries: tuple[Name, Name]


class Abilities(Model):
    """The abilities on a group's character sheet."""

    primary: tuple[Primary, ...] = Field(min_length=OF_EACH_KIND, max_length=OF_EACH_KIND)
    derived: tuple[Derived, ...] = Field(min_length=OF_EACH_KIND, max_length=OF_EACH_KIND)

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        folded = [ability.name.casefold() for ability in self.every]
        for ability in self.every:
            if folded.count(ability.name.casefold()) > 1:
                raise ValueError(f"two abilities are called {quote(ability.name)}")
        known = [ability.name for ability in self.primary]
        for derived in self.derived:
            if derived.primaries[0] == derived.primaries[1]:
                raise ValueError(f"{derived.name} needs two different Primary Abilities")
            for name in derived.primaries:
                if name not in known:
                    raise ValueError(
                        f"{derived.name}: {quote(name)} is not a Primary Ability; "
                        + suggest(name, known)
                    )
        return self

    @property
    def every(self) -> tuple[Primary | Derived, ...]:
        return (*self.primary, *self.derived)

    def find(self, name: str) -> Primary | Derived:
        """The ability of that name, in any letter case."""
        for ability in self.every:
            if ability.name.casefold() == name.strip().casefold():
                return ability
        hint = suggest(name, (ability.name for ability in self.every))
        raise InvalidInputError(f"no ability is called {quote(name)}; {hint}")

    def sources(self, name: str) -> tuple[int, ...]:
        """The positions of the one or two Primaries that give an ability its Score."""
        ability = self.find(name)
        names = ability.primaries if isinstance(ability, Derived) else (ability.name,)
        known = [primary.name for primary in self.primary]
        return tuple(known.index(source) for source in names)

    def renamed(self, old: str, new: str) -> Self:
        """A copy with one ability renamed. Pairings and characters' Scores follow it."""
        old, data = self.find(old).name, self.model_dump()
        for entry in (*data["primary"], *data["derived"]):
            if entry["name"] == old:
                entry.update(name=new, sample=False)
            if "primaries" in entry:
                entry["primaries"] = [new if name == old else name for name in entry["primaries"]]
        return self.read(data)

    def paired(self, name: str, first: str, second: str) -> Self:
        """A copy in which a Derived Ability comes from two other Primaries."""
        ability = self.find(name)
        if not isinstance(ability, Derived):
            raise InvalidInputError(f"{ability.name} is a Primary Ability, so it has no pairing")
        changed = ability.but(primaries=(self.find(first).name, self.find(second).name))
        return self.but(derived=[changed if one is ability else one for one in self.derived])


class Character(Model):
    """A character. `scores` are the Primary Scores, in the order of the list of abilities."""

    name: Name
    personality: Line = ""
    scores: Scores

    def actor(self, abilities: Abilities, name: str) -> Actor:
        """This character using one ability, before any Advantage, shift or Grit."""
        scores = [self.scores[position] for position in abilities.sources(name)]
        return Actor.read({"score": scores[0]} if len(scores) == 1 else {"primaries": scores})

    def score(self, rules: MishapsRules, abilities: Abilities, name: str) -> Fraction:
        """The Score of any ability, Primary or Derived."""
        scores = [self.scores[position] for position in abilities.sources(name)]
        return Fraction(scores[0]) if len(scores) == 1 else derived_score(rules, *scores)[0]

    def barred(self, rules: MishapsRules, abilities: Abilities) -> tuple[str, ...]:
        """The Primaries whose Scores a player character may not have. A monster may."""
        allowed = rules.player_scores
        return tuple(
            ability.name
            for ability, score in zip(abilities.primary, self.scores, strict=True)
            if not allowed.lowest <= score <= allowed.highest
        )


@cache
def _samples() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("samples.toml").read_text(encoding="utf-8"))


@cache
def sample_abilities() -> Abilities:
    """The original's three abilities, and 21 made up for this book."""
    return Abilities.read(_samples()["abilities"])


@cache
def sample_characters() -> tuple[Character, ...]:
    """Ready characters, for the sample abilities."""
    return tuple(Character.read(character) for character in _samples()["character"])
