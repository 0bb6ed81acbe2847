"""A unit or a weapon stays picked when its designer renames it."""

import json

import pytest

from flashpoint_engine.edition import BOOK_EDITION
from flashpoint_engine.wargame.forces.own_units import stored_units, with_rows
from flashpoint_engine.wargame.forces.roster import SAMPLE_ROSTER
from flashpoint_widgets import ScenarioBuilder, SightSandbox, Wounds
from flashpoint_widgets.components import spec_of
from flashpoint_widgets.components.book.page.reading import read
from flashpoint_widgets.runtime.session import Session

GUN = SAMPLE_ROSTER.weapon("Bejuin rifle").but(name="Long rifle", damage=6, sample=False)
SCOUTS = SAMPLE_ROSTER.unit("Legionaries").but(
    name="Scouts", weapons=["Long rifle"], upgrades=["Long rifle"], accuracy=5, sample=False
)
SKIFF = SAMPLE_ROSTER.unit("Firebird half-track").but(name="Skiff", armour_rear=2, sample=False)
GRUNT = SAMPLE_ROSTER.unit("Grunt").but(defence=8)
FORCE = [{"unit": "Scouts", "upgrade": "Long rifle"}]
PLAYERS = [
    {"name": "Ana", "edge": "south", "force": FORCE},
    {"name": "Ben", "edge": "north", "force": [{"unit": "Skiff"}]},
]
DRAFT = {"draft": {"points_limit": None, "players": PLAYERS}}


class Designer:
    def __init__(self):
        self.editor = Session(spec_of("roster"))
        self.editor.load(json.dumps(stored_units(with_rows([GRUNT, SCOUTS, SKIFF], [GUN]))))

    @property
    def edition(self):
        """As another page reads it from the browser's storage."""
        return read(None, json.dumps(self.editor.view["saved"]["inputs"])).edition

    def edit(self, table, name, value, field="name"):
        row = [each.name for each in getattr(self.editor.state.inputs.rows, table)].index(name)
        self.editor.act("edit", {"table": table, "row": row, "field": field, "value": value})
        return self.edition


def outcome(session):
    return session.view["error"], session.view["summary"], session.view["results"]


PICKS = [
    (Wounds, {"attacker": {"unit": "Scouts", "models": 7}, "target": {"unit": "Grunt"}}),
    (Wounds, {"attacker": {"unit": "Skiff"}, "target": {"unit": "Scouts"}}),
    (Wounds, {"mode": "melee", "attacker": {"unit": "Scouts"}}),
    (
        Wounds,
        {
            "mode": "vehicle",
            "attacker": {"weapon": {"name": "Long rifle", "shots": 3}},
            "vehicle": {"unit": "Skiff"},
        },
    ),
    (SightSandbox, {"scene": "armour", "weapon": "Long rifle", "vehicle": "Skiff"}),
    (ScenarioBuilder, DRAFT),
]


@pytest.mark.parametrize(("kind", "inputs"), PICKS)
def test_a_pick_follows_each_new_name_and_its_undoing(kind, inputs):
    designer = Designer()
    session = Session(spec_of(kind._id), inputs, edition=designer.edition)
    before, opening = outcome(session), session.state.inputs
    renames = [("units", "Scouts", "Rangers"), ("units", "Rangers", "Pathfinders")]
    renames += [("units", "Skiff", "Barge"), ("weapons", "Long rifle", "Jezail")]
    for rename in renames:
        session.follow(designer.edit(*rename))
        assert outcome(session) == before
    for _ in renames:
        designer.editor.act("undo")
        session.follow(designer.edition)
    assert session.state.inputs == opening


def test_a_unit_that_replaced_a_sample_is_followed_and_the_sample_is_not():
    designer = Designer()
    inputs = {"target": {"unit": "Grunt"}}
    open_now = Session(spec_of("wounds"), inputs, edition=designer.edition)
    opened_later = Session(spec_of("wounds"), inputs)
    renamed = designer.edit("units", "Grunt", "Brute")
    for session, name in ((open_now, "Brute"), (opened_later, "Grunt")):
        session.follow(renamed)
        assert session.state.inputs.target.unit == name


@pytest.mark.parametrize("units_first", [True, False])
def test_a_stored_draft_follows_a_unit_that_was_renamed_and_edited_meanwhile(units_first):
    designer = Designer()
    stored = Session(spec_of("muster"), DRAFT, edition=designer.edition).view["saved"]["inputs"]
    designer.edit("units", "Scouts", "Rangers")
    designer.edit("units", "Rangers", "3", "accuracy")
    edition = designer.edit("units", "Rangers", "Pathfinders")
    builder = Session(spec_of("muster"), edition=edition if units_first else BOOK_EDITION)
    builder.load(json.dumps(stored))
    builder.follow(edition)
    assert builder.view["data"]["sides"][0]["cards"][0]["name"] == "Pathfinders"
    assert builder.view["summary"].endswith("It is ready to play.")


def test_the_sandbox_follows_a_cards_name_and_numbers_but_keeps_the_readers():
    designer = Designer()
    session = Session(spec_of("sight"), edition=designer.edition)
    session.set({"viewer_unit": "Scouts", "target_unit": "Scouts", "defence": 9})
    for edit in (("Scouts", "Rangers"), ("Rangers", "2", "accuracy"), ("Rangers", "2", "defence")):
        session.follow(designer.edit("units", *edit))
    inputs = session.state.inputs
    assert (inputs.viewer_unit, inputs.accuracy, inputs.defence) == ("Rangers", 2, 9)


@pytest.mark.parametrize(("kind", "inputs"), PICKS[1:4])
def test_a_deleted_card_leaves_its_numbers_on_the_sliders(kind, inputs):
    session = Session(spec_of(kind._id), inputs, edition=Designer().edition)
    before = outcome(session)
    session.follow(BOOK_EDITION)
    assert outcome(session) == before


@pytest.mark.parametrize(("kind", "inputs"), PICKS[:5])
def test_inputs_saved_before_a_renaming_are_brought_up_to_date(kind, inputs):
    designer = Designer()
    session = Session(spec_of(kind._id), inputs, edition=designer.edition)
    designer.edit("units", "Scouts", "Rangers")
    designer.edit("units", "Skiff", "Barge")
    edition = designer.edit("weapons", "Long rifle", "Jezail")
    now = spec_of(kind._id).with_roster(session.state.inputs, edition.roster, edition.roster)
    assert outcome(Session(spec_of(kind._id), now.model_dump(), edition=edition)) == outcome(
        session
    )
