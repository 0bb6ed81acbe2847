"""The book's widgets. They are imported on first use, as only they need Jupyter."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .hosts.jupyter.page import Page
    from .hosts.jupyter.widgets import (
        Ability,
        BattleTable,
        ChallengeTable,
        CharacterSheet,
        Companion,
        DiceNeeded,
        Drill,
        EditionMaker,
        Matrix,
        Playtests,
        ResultForm,
        RosterEditor,
        ScenarioBuilder,
        SightSandbox,
        TraitEditor,
        Versions,
        Wounds,
    )

__all__ = [
    "Ability",
    "BattleTable",
    "ChallengeTable",
    "CharacterSheet",
    "Companion",
    "DiceNeeded",
    "Drill",
    "EditionMaker",
    "Matrix",
    "Page",
    "Playtests",
    "ResultForm",
    "RosterEditor",
    "ScenarioBuilder",
    "SightSandbox",
    "TraitEditor",
    "Versions",
    "Wounds",
]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(
        import_module(
            ".hosts.jupyter.page" if name == "Page" else ".hosts.jupyter.widgets", __name__
        ),
        name,
    )


def __dir__() -> list[str]:
    return __all__
