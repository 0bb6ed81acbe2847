"""The battle table."""

from ..hosts.jupyter.widget import RuleWidget
from .view import SPEC


class BattleTable(RuleWidget):
    """Play the wargame, against the computer or other people.

    Battles are kept in the reader's browser. `scenario` is the one first offered: tutorial,
    standard or three-way. `guided` offers the guided first battle instead. It has no cut-down form,
    and once made it is changed only by playing, not by `update`.
    """

    spec = SPEC


__all__ = ["BattleTable"]
