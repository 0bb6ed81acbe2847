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
    topic: str = ""
    """A heading, where a rule's rulings are about different things."""
    in_box: tuple[str, ...] = ()
    """The rules that cannot be played without it, and so state it in their boxes."""
    picture: str = ""
    """The name of a diagram that explains it."""
    on_reference: bool = False
    """Whether it comes up so often that the quick reference gives it."""
    reason: str = "The original is silent."
    switch: str | None = None
    """The dotted key, when readers can flip it."""


class Question(Model):
    """One that players ask of a rule."""

    ask: str
    answer: str
    """Plain text, with placeholders as in a rule's text."""


class Rule(Model):
    number: str
    title: str
    text: str
    """Markdown, with a placeholder for each number and reading that house rules can change."""
    rulings: tuple[Ruling, ...] = ()
    sample: str | None = None
    """What under this rule was made up so that the game can be played."""
    questions: tuple[Question, ...] = ()
    words: str = ""
    """Others that players may search for it by, with spaces between."""


def read_catalogue(package: str) -> tuple[Rule, ...]:
    """The rules in a game package's `catalogue.toml` and `faq.toml`, by rule number."""
    tables, faq = (
        tomllib.loads(files(package).joinpath(name).read_text(encoding="utf-8"))
        for name in ("catalogue.toml", "faq.toml")
    )
    rules = []
    for number, rule in tables.items():
        asked = faq.get(number, {})
        words = asked.pop("words", "")
        questions = [{"ask": ask, "answer": answer} for ask, answer in asked.items()]
        rules.append(Rule.read({"number": number, **rule, "words": words, "questions": questions}))
    return tuple(rules)
