"""The line-of-sight sandbox."""

from ..hosts.jupyter.widget import RuleWidget
from ..runtime.spec import Spec
from .cards import settle, with_roster
from .inputs import ACTIONS, SightInputs
from .view import PARTS, view

SPEC = Spec(
    folder="sight",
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


class SightSandbox(RuleWidget):
    """Drag models and terrain, and see the lane, the cover, the armour side and the odds.

    `scene` picks a table: outpost, lane, corner, mixed, own_wall, grass, behind, seam, slit,
    screen, armour or squads. `show` may name scene, cover, shadows, ranges, odds, tools, roles
    and shot.
    """

    spec = SPEC
