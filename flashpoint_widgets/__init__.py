"""The book's widgets. Each is imported on first use, so that a chapter loads only its own."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .ability import Ability
    from .battle import BattleTable
    from .drill import Drill
    from .matrix import Matrix
    from .muster import ScenarioBuilder
    from .page import Page
    from .roster import RosterEditor
    from .scene import ChallengeTable
    from .sheet import CharacterSheet
    from .sight import SightSandbox
    from .wounds import Wounds

__all__ = [
    "Ability",
    "BattleTable",
    "ChallengeTable",
    "CharacterSheet",
    "Drill",
    "Matrix",
    "Page",
    "RosterEditor",
    "ScenarioBuilder",
    "SightSandbox",
    "Wounds",
]

_FOLDERS = {
    "Ability": "ability",
    "BattleTable": "battle",
    "ChallengeTable": "scene",
    "CharacterSheet": "sheet",
    "Drill": "drill",
    "Matrix": "matrix",
    "Page": "page",
    "RosterEditor": "roster",
    "ScenarioBuilder": "muster",
    "SightSandbox": "sight",
    "Wounds": "wounds",
}


def __getattr__(name: str) -> object:
    if name not in _FOLDERS:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_FOLDERS[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
