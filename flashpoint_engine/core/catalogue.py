"""A game's rules by number: the wording of each, with its rulings and sample content."""

import tomllib
from importlib.resources import files

from .model import Model


class Ruling(Model):
    """A decision of this book's, where the original has a gap or a contradiction."""

    text: str
    """The reading in force, with placeholders as in a rule's text."""
    instead: str = ""
    """A switch's other readings, offered while the book's own is in force."""
    on_reference: bool = False
    """Whether it comes up so often that the quick reference gives it."""
    reason: str = "The original is silent."
    switch: str | None = None
    """The dotted key, when readers can flip it."""


class Rule(Model):
    number: str
    title: str
    text: str
    """Markdown, with a placeholder for each number and reading that house rules can change."""
    rulings: tuple[Ruling, ...] = ()
    sample: str | None = None
    """What under this rule was made up so that the game can be played."""


def read_catalogue(package: str) -> tuple[Rule, ...]:
    """The rules in a game package's `catalogue.toml`, whose tables are named by rule number."""
    tables = tomllib.loads(files(package).joinpath("catalogue.toml").read_text(encoding="utf-8"))
    return tuple(Rule.read({"number": number, **rule}) for number, rule in tables.items())
