"""The scenario builder: forces, terrain and objectives for a battle of the reader's own."""

from flashpoint_widgets.runtime.spec import Spec

from . import keeping
from .actions import ACTIONS
from .inputs import Inputs, with_roster
from .view import view

SPEC = Spec(
    id="muster",
    title="The scenario builder",
    game="wargame",
    home="wargame-table",
    label="Make",
    inputs=Inputs,
    view=view,
    actions=ACTIONS,
    with_roster=with_roster,
    downloads={"scenario": keeping.download},
    stored=keeping.STORED,
)
