"""The ability calculator of the Challenge System."""

from flashpoint_widgets.runtime.spec import Spec

from .inputs import Inputs, add_advantage, drop_advantage, settle
from .view import PARTS, question, view

SPEC = Spec(
    id="ability",
    title="The ability calculator",
    game="mishaps",
    home="mishaps-contests",
    inputs=Inputs,
    view=view,
    question=question,
    parts=PARTS,
    actions={"add_advantage": add_advantage, "drop_advantage": drop_advantage},
    settle=settle,
)
