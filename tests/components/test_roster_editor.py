import base64
import json
from itertools import permutations

import pytest

from flashpoint_engine import InvalidInputError
from flashpoint_engine.edition import BOOK_EDITION
from flashpoint_engine.wargame.forces.sheets import template
from flashpoint_widgets import SightSandbox, Wounds
from flashpoint_widgets.components import spec_of
from flashpoint_widgets.components.book.page.reading import read
from flashpoint_widgets.figures.wargame import units
from flashpoint_widgets.runtime.session import Session

STATS = "Name,Speed,HP,Strikes,Attack,Defence,Combat Skill,Accuracy,Morale\n"


def upload(editor, content, name="army.csv"):
    editor.act("upload", {"name": name, "content": base64.b64encode(content).decode()})


@pytest.fixture
def editor():
    session = Session(spec_of("roster"))
    upload(session, template("csv"))
    return session


def edit(editor, table, field, value):
    editor.act("edit", {"table": table, "row": 0, "field": field, "value": value})


def edition(editor):
    """What a page makes of the editor's stored text."""
    reading = read(None, json.dumps(editor.view["saved"]["inputs"]))
    assert not reading.problems
    return reading.edition


def test_edits_are_stored_and_load_again(editor):
    edit(editor, "units", "speed", '7"')
    edit(editor, "weapons", "effective_range", "32,5")
    edit(editor, "weapons", "name", "Jezail")
    roster = edition(editor).roster
    runners = roster.unit("Dune runners")
    assert (runners.speed, runners.weapons[0]) == (7, "Jezail")
    assert roster.weapon("Jezail").max_range == 32.5
    other = Session(spec_of("roster"))
    other.load(json.dumps(editor.view["saved"]["inputs"]))
    assert other.view["data"]["tables"] == editor.view["data"]["tables"]


@pytest.mark.parametrize(
    ("first", "then"), [*permutations(["squad", "solo", "vehicle", "leader"], 2)]
)
def test_a_unit_can_become_any_kind(editor, first, then):
    edit(editor, "units", "kind", first)
    edit(editor, "units", "kind", then)
    assert edition(editor).roster.unit("Dune runners").kind == then


def test_a_weapon_can_change_type_and_back(editor):
    edit(editor, "weapons", "type", "close_combat")
    assert edition(editor).roster.weapon("Long rifle").shots == 0
    edit(editor, "weapons", "type", "pistol")
    assert edition(editor).roster.weapon("Long rifle").ranged().type == "pistol"


def test_copies_take_new_names_and_are_not_samples(editor):
    for _ in range(2):
        editor.act("add", {"table": "units", "name": "Lancers"})
    copy = edition(editor).roster.unit("Lancers copy 2")
    assert copy == BOOK_EDITION.roster.unit("Lancers").but(name=copy.name, sample=False)


def test_deleting_can_be_undone(editor):
    before = edition(editor)
    editor.act("delete", {"table": "weapons", "name": "Long rifle"})
    assert edition(editor).roster.unit("Dune runners").weapons == ("Trench knife",)
    assert "took it from Dune runners" in editor.view["data"]["last"]["words"]
    editor.act("clear")
    assert edition(editor) == BOOK_EDITION
    editor.act("undo")
    editor.act("undo")
    assert edition(editor) == before


def test_refusals_change_nothing(editor):
    before = editor.view
    with pytest.raises(InvalidInputError, match=r"Nothing was imported from army\.csv: row 3"):
        upload(editor, f"{STATS}A,4,1,1,3,3,3,3,7\nB,4,1,1,3,3,3,3,x".encode())
    with pytest.raises(InvalidInputError, match="more than one unit"):
        edit(editor, "units", "name", "sand SKIFF")
    with pytest.raises(InvalidInputError, match="Dune runners, Morale: must be a whole number"):
        edit(editor, "units", "morale", "")
    assert editor.view == before


def test_eight_stats_make_a_unit_that_shoots_and_its_name_stays_text(editor):
    name = "<img src=x>"
    upload(editor, f"{STATS}{name},4,1,1,3,6,3,5,7".encode())
    assert f"Weapons: Bejuin rifle, for {name}" in editor.view["data"]["last"]["defaults"]
    own = edition(editor)
    wounds = Wounds(roster=own.roster, attacker={"unit": name}, target={"unit": name}, seed=1)
    assert wounds.view["controls"]["weapon"][0]["value"] == "Bejuin rifle"
    assert name not in json.dumps([wounds.view["data"], wounds.view["steps"]])
    for cards in (units.other_cards(own), units.own_cards(own)):
        assert "&lt;img src=x&gt;" in cards
        assert name not in cards
    sight = SightSandbox(roster=own.roster)
    sight.update(viewer_unit=name, target_unit=name)
    assert sight.summary == SightSandbox(accuracy=5, defence=6, weapon="Bejuin rifle").summary


def test_widgets_let_go_of_what_is_deleted(editor):
    roster = edition(editor).roster
    armed = {"unit": "Grunt", "weapon": {"name": "Long rifle"}}
    widgets = [
        Wounds(roster=roster, attacker={"unit": "Dune runners"}, target={"unit": "Dune runners"}),
        Wounds(roster=roster, mode="vehicle", attacker=armed, vehicle={"unit": "Sand skiff"}),
        SightSandbox(roster=roster, scene="armour", weapon="Long rifle", vehicle="Sand skiff"),
    ]
    for widget in widgets:
        widget._session.follow(BOOK_EDITION)
        widget._redraw()
        assert widget.view["error"] is None
        assert widget.summary
