"""Where the book is, the order of its chapters, and which chapter teaches which rule."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the book inside the package; a checkout keeps it beside the package.
INSTALLED = (PACKAGE / "book").is_dir()
BOOK = (PACKAGE if INSTALLED else PACKAGE.parent) / "book"


@dataclass(frozen=True)
class Chapter:
    name: str
    title: str
    part: str
    game: str
    rules: tuple[str, ...]
    on_paper: bool = True
    keywords: tuple[str, ...] = ()

    @property
    def href(self) -> str:
        return f"{self.name}.ipynb"

    @property
    def path(self) -> Path:
        return BOOK / self.href


@dataclass(frozen=True)
class GameCard:
    """How the front page offers a game."""

    lesson: str
    """The chapter that "Learn by playing" opens."""
    label: str
    pitch: str
    emblem: str
    """An SVG path, 124 wide and 42 high."""


@cache
def _parts() -> list[dict[str, Any]]:
    return list(tomllib.loads((BOOK / "contents.toml").read_text(encoding="utf-8"))["part"])


@cache
def game_cards() -> Mapping[str, GameCard]:
    return {part["game"]: GameCard(**part["card"]) for part in _parts() if "card" in part}


@cache
def chapters() -> Mapping[str, Chapter]:
    """By name, in reading order."""
    return {
        entry["name"]: Chapter(
            name=entry["name"],
            title=entry["title"],
            part=part["title"],
            game=part.get("game", "book"),
            rules=tuple(entry.get("rules", "").split()),
            on_paper=entry.get("on_paper", True),
            keywords=tuple(entry.get("keywords", ())),
        )
        for part in _parts()
        for entry in part["chapters"]
    }


@cache
def rule_links() -> Mapping[str, str]:
    """Each rule's address, relative to any chapter."""
    return {rule: f"{c.href}#{rule}" for c in chapters().values() for rule in c.rules}
