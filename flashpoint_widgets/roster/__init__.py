"""The editor of a designer's own units and weapons."""

from ..hosts.jupyter.widget import RuleWidget
from .view import SPEC


class RosterEditor(RuleWidget):
    """Edit, import and export units and weapons. The result is the reader's saved roster."""

    spec = SPEC


__all__ = ["RosterEditor"]
