"""The line-of-sight sandbox."""

from flashpoint_widgets.runtime.spec import Spec

from .cards import settle, with_roster
from .inputs import ACTIONS, SightInputs
from .view import PARTS, view

SPEC = Spec(
    id="sight",
    title="The line-of-sight sandbox",
    game="wargame",
    home="wargame-sight",
    inputs=SightInputs,
    view=view,
    parts=PARTS,
    actions=ACTIONS,
    settle=settle,
    with_roster=with_roster,
)
