"""The challenge matrix explorer."""

from ..shared.widget import RuleWidget
from .view import SPEC


class Matrix(RuleWidget):
    """Explore Flashpoint challenges: one exchange, the ending, the odds, or a fixed plan.

    `topic` picks which ("exchange", "ending", "odds", "plan", or "start" for the opening
    Dispositions alone). The other keywords are the fields of `MatrixInputs`.

    `show` takes inputs' names, switches' keys, "steps", "switches", and these parts:

    - any topic: "topics", "setup", "modifiers"
    - exchange: "sides", "actions", "totals", "roll", "critical", "grid", "standing", "tracks"
    - ending: "standing", "costs"
    - odds: "mix", "costs", "payoffs"
    - plan: "opponent", "party_plan", "opposition_plan", "scores", "costs"
    """

    spec = SPEC


__all__ = ["Matrix"]
