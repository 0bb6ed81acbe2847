"""The line-of-sight sandbox."""

from flashpoint_widgets.runtime.spec import Spec

from .cards import settle, with_roster
from .inputs import ACTIONS, SightInputs
from .question import question
from .view import PARTS, view

SPEC = Spec(
    id="sight",
    title="The line-of-sight sandbox",
    game="wargame",
    home="wargame-sight",
    inputs=SightInputs,
    view=view,
    question=question,
    parts=PARTS,
    actions=ACTIONS,
    settle=settle,
    with_roster=with_roster,
)
