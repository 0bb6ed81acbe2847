"""Tables, worked examples and cards: each is a function from an edition to HTML.

A chapter imports any game's module from here: `from flashpoint_widgets.figures import shooting`.
"""

from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType


def __getattr__(name: str) -> ModuleType:
    for game in iter_modules(__path__):
        if any(module.name == name for module in iter_modules([f"{__path__[0]}/{game.name}"])):
            return import_module(f"{__name__}.{game.name}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
