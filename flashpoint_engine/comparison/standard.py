"""What each game's `standard.py` says of the impact report, gathered."""

from collections.abc import Mapping
from fnmatch import fnmatchcase
from importlib import import_module

from ..core.errors import InvalidInputError
from ..core.game import Standard
from ..core.measures import Measure
from ..core.model import quote, suggest
from ..games import GAMES

STANDARDS: tuple[Standard, ...] = tuple(
    import_module(f"flashpoint_engine.{game}.standard").STANDARD for game in GAMES
)
HEADINGS = {kind: words for game in STANDARDS for kind, words in game.headings.items()}
MEASURES: Mapping[str, tuple[Measure, ...]] = {
    kind: measures for game in STANDARDS for kind, measures in game.measures.items()
}


def is_measured(key: str) -> bool:
    """Whether any question can show the effect of this setting."""
    return not any(fnmatchcase(key, pattern) for game in STANDARDS for pattern in game.unmeasured)


def measure_of(kind: str, key: str) -> Measure:
    known = {measure.key: measure for measure in MEASURES[kind]}
    if key not in known:
        raise InvalidInputError(
            f"measure: a {kind} question has no {quote(key)}; {suggest(key, known)}"
        )
    return known[key]
