"""Practice questions for each teaching chapter, answered by the engine under the given rules."""

from collections.abc import Sequence
from importlib import import_module

from .core.errors import FlashpointError, InvalidInputError
from .core.model import quote, suggest
from .core.problems import Draw, Generator, Problem
from .games import GAMES
from .rules import Rules

_MODULES = {
    topic: f"{game.key}.{module}"
    for game in GAMES.values()
    for topic, module in game.drills.items()
}
TOPICS = tuple(_MODULES)
_TRIES = 20


def generators(topic: str) -> Sequence[Generator]:
    """One for each of a topic's questions. Only that topic's module is imported."""
    if topic not in _MODULES:
        raise InvalidInputError(f"no drill is called {quote(topic)}; {suggest(topic, TOPICS)}")
    found: Sequence[Generator] = import_module(f".{_MODULES[topic]}", __package__).DRILLS[topic]
    return found


def problems(rules: Rules, topic: str, seed: int) -> tuple[Problem, ...]:
    """A topic's questions, less any whose situation these rules do not allow."""
    asked = []
    for generator in generators(topic):
        draw = Draw(f"{generator.__name__} {seed}")
        for _ in range(_TRIES):
            try:
                asked.append(generator(getattr(rules, topic.partition("-")[0]), draw))
            except FlashpointError:
                continue
            break
    return tuple(asked)
