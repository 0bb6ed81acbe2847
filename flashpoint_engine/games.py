"""The one list of the games. docs/writing.md says how to add to it."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Literal

from .challenge.game import GAME as CHALLENGE
from .challenge.rules import ChallengeRules
from .core.game import Game
from .core.model import Model
from .mishaps.game import GAME as MISHAPS
from .mishaps.rules import MishapsRules
from .wargame.game import GAME as WARGAME
from .wargame.rules import WargameRules

GAMES: Mapping[str, Game] = {game.key: game for game in (CHALLENGE, MISHAPS, WARGAME)}
"""By key, in the book's order."""


class GameRules(Model):
    """Each game's rules under its key. They are spelt out for the type checker."""

    challenge: ChallengeRules = ChallengeRules()
    mishaps: MishapsRules = MishapsRules()
    wargame: WargameRules = WargameRules()


if TYPE_CHECKING:
    GameKey = str
else:
    GameKey = Literal[tuple(GAMES)]
