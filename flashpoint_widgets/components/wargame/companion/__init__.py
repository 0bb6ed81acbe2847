"""The companion for a real table: forces to build and print, and a game to track with no board."""

from flashpoint_widgets.runtime.spec import Spec

from ..playtests import sending
from . import actions, forces, keeping
from .inputs import Inputs
from .view import view

SPEC = Spec(
    id="companion",
    title="The table companion",
    game="wargame",
    home="wargame-companion",
    label="Play",
    inputs=Inputs,
    view=view,
    actions=actions.ACTIONS | forces.ACTIONS,
    settle=actions.settle,
    papers={"sheets": forces.sheets, "cards": forces.cards},
    stored=keeping.STORED,
    with_roster=forces.with_roster,
    result=sending.sender(keeping.result),
)
