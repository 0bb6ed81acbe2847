"""The three games' rules together, and the catalogue of their rule numbers."""

from collections.abc import Mapping
from functools import cache

from .challenge.rules import ChallengeRules
from .core.catalogue import Rule, read_catalogue
from .core.model import Model
from .core.settings import Setting, settings_of
from .mishaps.rules import MishapsRules
from .wargame.rules import WargameRules


class Rules(Model):
    """Every number, table and switch. With no arguments, the book's own."""

    challenge: ChallengeRules = ChallengeRules()
    mishaps: MishapsRules = MishapsRules()
    wargame: WargameRules = WargameRules()


BOOK_RULES = Rules()


@cache
def book_settings() -> Mapping[str, Setting]:
    """All that a house rule can change, by dotted key, with the book's values."""
    return {setting.key: setting for setting in settings_of(BOOK_RULES)}


@cache
def catalogue() -> Mapping[str, Rule]:
    """Every rule by its number, in the book's order."""
    games = (read_catalogue(f"{__package__}.{game}") for game in Rules.model_fields)
    return {rule.number: rule for game in games for rule in game}
