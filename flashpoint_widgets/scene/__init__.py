"""The challenge table."""

from ..hosts.jupyter.widget import RuleWidget
from .view import SPEC


class ChallengeTable(RuleWidget):
    """Play a Flashpoint challenge, against the computer or another person.

    Scenes are kept in the reader's browser. The inputs are `coach`, `real_dice`, `draft` (the
    form for a new scene) and `aim` (the GM's `percent`, `pcs` and `modifier`). `screen` opens it
    at "home", "setup" or "tuner". It has no cut-down form.
    """

    spec = SPEC


__all__ = ["ChallengeTable"]
