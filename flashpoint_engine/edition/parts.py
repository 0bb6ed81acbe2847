"""What an edition's file holds besides its settings: its heading, and its words."""

import re
from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import Field, StringConstraints, field_validator, model_validator

from ..core.errors import InvalidInputError, located
from ..core.model import Model, quote, spelt, suggest
from ..rules import BOOK_RULES, Rules, catalogue
from ..wording.placeholders import LONGEST, fill

LONGEST_NAME = 80
LONGEST_WHY = 600
LONGEST_RELEASE = 40
MOST_NEW_RULES = 100
GAMES = tuple(Rules.model_fields)

Text = Annotated[str, StringConstraints(strip_whitespace=True, max_length=LONGEST)]


def slug(text: str) -> str:
    return "-".join(re.findall(r"\w+", text.casefold()))


def _rule_number(written: str) -> str:
    if (number := written.strip().upper()) not in catalogue():
        last = {each[0]: each for each in catalogue()}
        ranges = ", ".join(f"{letter}1 to {end}" for letter, end in last.items())
        raise InvalidInputError(f"no rule has the number {quote(written)}; allowed: {ranges}")
    return number


class NewRule(Model):
    """A rule that the book does not have. It stands after the rule whose number is `after`."""

    after: str
    title: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80)]
    text: Text = Field(min_length=1)

    @field_validator("after")
    @classmethod
    def _numbered(cls, after: str) -> str:
        return _rule_number(after)

    @field_validator("text")
    @classmethod
    def _fillable(cls, text: str) -> str:
        fill(text, BOOK_RULES)
        return text

    @property
    def anchor(self) -> str:
        """Its id in its chapter, such as "rule-night-fighting"."""
        return f"rule-{slug(self.title)}"


class Parts(Model):
    """As one file gives them. What it leaves out is as in the book that it lies on."""

    name: str = Field("", max_length=LONGEST_NAME)
    why: str = Field("", max_length=LONGEST_WHY)
    release: str = Field("", max_length=LONGEST_RELEASE)
    games: tuple[str, ...] = Field(GAMES, min_length=1, max_length=20)
    samples: bool = True
    wording: dict[str, Text] = Field(default_factory=dict)
    notes: dict[str, Text] = Field(default_factory=dict)
    new_rules: tuple[NewRule, ...] = Field((), max_length=MOST_NEW_RULES)

    @field_validator("release", mode="before")
    @classmethod
    def _as_text(cls, release: object) -> object:
        return str(release) if type(release) is int and abs(release) < 10**9 else release

    @field_validator("games", mode="before")
    @classmethod
    def _listed(cls, games: object) -> object:
        return [games] if isinstance(games, str) else games

    @field_validator("games")
    @classmethod
    def _known(cls, written: tuple[str, ...]) -> tuple[str, ...]:
        games = [spelt(game, GAMES) for game in written]
        for game in games:
            if game not in GAMES:
                raise ValueError(f"no game is called {quote(game)}; {suggest(game, GAMES)}")
        return tuple(game for game in GAMES if game in games)

    @field_validator("wording", "notes")
    @classmethod
    def _by_rule(cls, written: Mapping[str, str]) -> dict[str, str]:
        texts: dict[str, str] = {}
        for key, text in written.items():
            if (number := _rule_number(key)) in texts:
                raise ValueError(f"{number} is given twice")
            with located(number):
                fill(text, BOOK_RULES)
            texts[number] = text
        return texts

    @model_validator(mode="after")
    def _distinct(self) -> Self:
        anchors = [rule.anchor for rule in self.new_rules]
        for rule in self.new_rules:
            if anchors.count(rule.anchor) > 1:
                raise ValueError(f"new_rules: more than one has the title {quote(rule.title)}")
        return self
