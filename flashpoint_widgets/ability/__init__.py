"""The ability calculator of the Challenge System."""

from ..hosts.jupyter.widget import RuleWidget
from ..runtime.spec import Spec
from .inputs import Inputs, add_advantage, drop_advantage, settle
from .view import PARTS, view

SPEC = Spec(
    folder="ability",
    title="The ability calculator",
    game="mishaps",
    home="mishaps-contests",
    inputs=Inputs,
    view=view,
    parts=PARTS,
    actions={"add_advantage": add_advantage, "drop_advantage": drop_advantage},
    settle=settle,
)


class Ability(RuleWidget):
    """An attempt or a Contest, on a ladder of Levels.

    Inputs are `mode` ("attempt" or "contest"), `challenge`, and the two sides: `actor`, who
    attempts or initiates, and `rival`. A side has `character`, `ability`, `scores` (changes to
    Primaries, by name), `monster`, `advantages`, `upshifts`, `downshifts` and `bought` (Upshifts
    paid for with Grit).

    `show` takes "mode", "character", "sheet", "ability", "score", "monster", "advantages",
    "shifts", "grit", "challenge", "ladder", "verdict" and "cheapest". Without "verdict" it
    reports the actor's total alone.
    """

    spec = SPEC
