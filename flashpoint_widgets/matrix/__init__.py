"""The challenge matrix explorer."""

from ..hosts.jupyter.widget import RuleWidget
from .view import SPEC


class Matrix(RuleWidget):
    """Explore Flashpoint challenges: one exchange, the ending, the odds, or a fixed plan.

    `topic` picks which ("exchange", "ending", "odds", "plan", or "start" for the opening
    Dispositions alone). The other inputs are:

    - the scene: `pcs`, `rating` (a name), `rounds`, `party_modifier`, `opposition_modifier`
    - an exchange: `side`, `party_action`, `opposition_action`, `party_total`, `opposition_total`,
      `bonus`, and the Dispositions `party` and `opposition`
    - a plan: `party_plan`, `against` ("best", "random", "forewarned", "fixed"), `opposition_plan`

    `show` takes inputs' names, switches' keys, "steps", "switches", and these parts:

    - any topic: "topics", "setup", "modifiers"
    - exchange: "sides", "actions", "totals", "roll", "critical", "grid", "standing", "tracks"
    - ending: "standing", "costs"
    - odds: "mix", "costs", "payoffs"
    - plan: "opponent", "party_plan", "opposition_plan", "scores", "costs"
    """

    spec = SPEC


__all__ = ["Matrix"]
