"""The character sheet of the Challenge System, with its adventure and the GM's tools."""

from ..hosts.jupyter.widget import RuleWidget
from ..runtime.spec import Spec
from . import keeping
from .actions import ACTIONS
from .inputs import Inputs, settle
from .view import PARTS, view

SPEC = Spec(
    folder="sheet",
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
    stored=keeping.STORED,
)


class CharacterSheet(RuleWidget):
    """Characters and their Grit, a guided adventure, the party's check and Contests.

    Inputs are `tab` ("adventure", "characters", "check" or "contest") and `task`, which is what
    the party is checked against: `challenge`, `ability` (its place on the sheet, from 0),
    `advantage`, `upshifts` and `downshifts`. All else is the reader's, and is kept in their
    browser.

    `show` takes the names of the tabs, and "files" for download and upload.
    """

    spec = SPEC
