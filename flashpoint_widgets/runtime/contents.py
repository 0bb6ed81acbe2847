"""Where the book is, the order of its chapters, and which chapter teaches which rule."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from flashpoint_engine.edition import BOOK_EDITION, Edition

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
    needs: str = ""
    """The game without which an edition leaves it out, or "news" for an earlier release."""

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


@cache
def _parts() -> list[dict[str, Any]]:
    return list(tomllib.loads((BOOK / "contents.toml").read_text(encoding="utf-8"))["part"])


@cache
def game_cards() -> Mapping[str, GameCard]:
    return {part["game"]: GameCard(**part["card"]) for part in _parts() if "card" in part}


def chapters(book: Edition = BOOK_EDITION) -> Mapping[str, Chapter]:
    """Those of a published edition, by name, in reading order."""
    return _chapters_for(_features(book))


def _features(book: Edition) -> tuple[str, ...]:
    """What a chapter or a cell may need."""
    has = {"samples": book.samples, "original": book == BOOK_EDITION, "news": book.news}
    return (*book.games, *(feature for feature, present in has.items() if present))


@cache
def _chapters_for(features: tuple[str, ...]) -> Mapping[str, Chapter]:
    return {name: c for name, c in every_chapter().items() if c.needs in ("", *features)}


@cache
def every_chapter() -> Mapping[str, Chapter]:
    """With those that only some editions have."""
    return {
        entry["name"]: Chapter(
            name=entry["name"],
            title=entry["title"],
            part=part["title"],
            game=part.get("game", "book"),
            rules=tuple(entry.get("rules", "").split()),
            on_paper=entry.get("on_paper", True),
            keywords=tuple(entry.get("keywords", ())),
            needs=entry.get("needs", part.get("game", "")),
        )
        for part in _parts()
        for entry in part["chapters"]
    }


def is_shown(cell: Mapping[str, Any], book: Edition) -> bool:
    """A cell tagged needs-GAME, needs-samples or needs-original is left out of other editions."""
    has = _features(book)
    tags = cell.get("metadata", {}).get("tags", ())
    return all(tag.removeprefix("needs-") in has for tag in tags if tag.startswith("needs-"))


@cache
def rule_links() -> Mapping[str, str]:
    """Each rule's address, relative to any chapter."""
    return {rule: f"{c.href}#{rule}" for c in chapters().values() for rule in c.rules}
