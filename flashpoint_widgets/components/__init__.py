"""One folder a widget, by game. None of them knows a toolkit."""

from importlib import import_module
from typing import Any

from ..runtime.spec import Spec

FOLDERS = {
    "drill": "book/drill",
    "maker": "book/edition_maker",
    "page": "book/page",
    "editor": "book/rules_editor",
    "traits": "book/trait_editor",
    "versions": "book/versions",
    "scene": "challenge/challenge_table",
    "matrix": "challenge/matrix",
    "ability": "mishaps/ability",
    "sheet": "mishaps/character_sheet",
    "battle": "wargame/battle_table",
    "companion": "wargame/companion",
    "needed": "wargame/dice_needed",
    "playtests": "wargame/playtests",
    "result": "wargame/result_form",
    "roster": "wargame/roster_editor",
    "muster": "wargame/scenario_builder",
    "sight": "wargame/sight_sandbox",
    "wounds": "wargame/wounds",
}
"""By id. An id is in links, in storage and in CSS classes, so it never changes."""


def spec_of(widget: str) -> Spec[Any]:
    """Only that widget's code is imported."""
    spec: Spec[Any] = import_module(f".{FOLDERS[widget].replace('/', '.')}", __name__).SPEC
    return spec
