"""The character sheet of the Challenge System, with its adventure and the GM's tools."""

from flashpoint_widgets.runtime.spec import Spec

from . import keeping, paper
from .actions import ACTIONS
from .inputs import Inputs, settle
from .view import PARTS, view

SPEC = Spec(
    id="sheet",
    title="The character sheet",
    game="mishaps",
    home="mishaps-play",
    label="Play",
    inputs=Inputs,
    view=view,
    parts=PARTS,
    actions=ACTIONS,
    settle=settle,
    downloads={"characters": keeping.download},
    papers={"sheet": paper.sheet},
    stored=keeping.STORED,
    invitation=lambda inputs, _: inputs.but(adventure=None),
)
