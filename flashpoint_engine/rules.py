"""The games' rules together, and the catalogue of their rule numbers."""

from collections.abc import Mapping
from functools import cache

from .core.catalogue import Rule, read_catalogue
from .core.settings import Setting, settings_of
from .games import GAMES, GameRules


class Rules(GameRules):
    """Every number, table and switch. With no arguments, the book's own."""


BOOK_RULES = Rules()


@cache
def book_settings() -> Mapping[str, Setting]:
    """All that a house rule can change, by dotted key, with the book's values."""
    return {setting.key: setting for setting in settings_of(BOOK_RULES)}


@cache
def catalogue() -> Mapping[str, Rule]:
    """Every rule by its number, in the book's order."""
    games = (read_catalogue(f"{__package__}.{game}") for game in GAMES)
    return {rule.number: rule for game in games for rule in game}
