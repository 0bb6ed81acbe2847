"""The house-rules editor."""

from ..hosts.jupyter.widget import RuleWidget
from .view import SPEC


class RulesEditor(RuleWidget):
    """Edit every switch, number and table. The result is the reader's saved house rules."""

    spec = SPEC


__all__ = ["RulesEditor"]
