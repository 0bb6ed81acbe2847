"""The scenario builder: forces, terrain and objectives for a battle of the reader's own."""

from ..hosts.jupyter.widget import RuleWidget
from ..runtime.spec import Spec
from . import keeping
from .actions import ACTIONS
from .inputs import Inputs, with_roster
from .view import view

SPEC = Spec(
    folder="muster",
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


class ScenarioBuilder(RuleWidget):
    """Pick forces against a points limit, lay out the table, and download or play the result.

    It opens on the draft that is kept in the reader's browser, or else on `draft`, which takes
    the keys of a scenario file and by default is an empty table.
    """

    spec = SPEC
