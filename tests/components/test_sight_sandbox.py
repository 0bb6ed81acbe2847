import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.edition import BOOK_EDITION
from flashpoint_engine.wargame import WargameRules
from flashpoint_widgets.components import spec_of
from flashpoint_widgets.components.wargame.sight_sandbox.examples import EXAMPLE_TABLES
from flashpoint_widgets.figures.wargame import sight as figures
from flashpoint_widgets.runtime.session import Session
from tests.strategies import house_rules


def sandbox(edition=BOOK_EDITION, show=None, **inputs):
    return Session(spec_of("sight"), inputs, edition=edition, show=show)


def results(session):
    return {result["label"]: result["value"] for result in session.view["results"]}


def move(session, index, x, y, facing=0):
    session.act("move_model", {"index": index, "x": x, "y": y, "facing": facing})


@pytest.mark.parametrize(
    ("scene", "expected"),
    [
        ("lane", {"In sight": "Yes", "Cover": "None"}),
        # Two shots that hit on 3 or lower and wound on 5 or higher: 1 − (5/6)².
        ("corner", {"Blocked": "50%", "Cover": "Heavy +2", "Wound chance": "30.6%"}),
        ("mixed", {"Covered": "73.5%", "Blocked": "23.5%", "Cover": "Light +1"}),
        ("own_wall", {"Covered": "0%"}),
        ("grass", {"Covered": "100%", "Blocked": "0%", "In sight": "Yes"}),
        ("behind", {"Covered": "0%"}),
        ("seam", {"In sight": "No", "Blocked": "100%", "Wound chance": "–"}),
        ("slit", {"Cover": "Heavy +2"}),
        ("screen", {"Blocked": "50%"}),
        ("armour", {"Armour": "Front 8", "Wreck chance": "16.7%"}),
        ("squads", {"Can fire": "2 of 3", "Cover": "Light +1"}),
    ],
)
def test_each_scene_shows_its_point(scene, expected):
    assert expected.items() <= results(sandbox(scene=scene)).items()


def test_the_switch_and_the_book_s_figure_beside_it():
    session = sandbox(scene="lane")
    move(session, 1, 12, 8)
    session.set({"switch:wargame.sight": "arc"})
    assert session.view["results"][0] == {"label": "In sight", "value": "Yes", "original": "No"}


def test_range_bands():
    session = sandbox(scene="lane", weapon="Needle pistol")
    move(session, 1, 15, 4.5)
    assert (results(session)["Range"], results(session)["Wound chance"] != "0%") == ("12″", True)
    move(session, 1, 15, 4.6)
    assert (results(session)["Range"], results(session)["Wound chance"]) == ("just over 12″", "0%")


def test_picking_the_target_as_viewer_swaps_them():
    session = sandbox(scene="own_wall")
    session.set({"viewer": "orange"})
    assert results(session)["Cover"] == "Light +1"


def test_a_new_scene_clears_the_table():
    session = sandbox()
    session.act("add_terrain", {"kind": "wreck"})
    session.set({"viewer": "vehicle"})
    session.set({"scene": "corner"})
    assert session.view == sandbox(scene="corner").view | {"identity": session.view["identity"]}


def test_dragging_onto_the_target_is_explained_and_not_refused():
    session = sandbox(scene="armour")
    move(session, 0, 10, 4.5)
    assert "Drag them apart" in session.view["summary"]


def test_a_cut_down_form_leaves_the_rest_out():
    session = sandbox(scene="corner", show=[])
    board = session.view["data"]["board"]
    assert list(results(session)) == ["In sight"]
    assert "shadow" not in board["under"]
    assert not any("remove" in piece["can"] for piece in board["pieces"])


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        ({"scene": "corners"}, "did you mean 'corner'"),
        ({"weapon": "Trench knife"}, "weapon: none here is called"),
        ({"scene": "lane", "target": "vehicle"}, "target: the table has no vehicle"),
        ({"viewer": "orange"}, "must be different"),
    ],
)
def test_refusals(inputs, message):
    with pytest.raises(InvalidInputError, match=message):
        sandbox(**inputs)


@settings(max_examples=30)
@given(house_rules(WargameRules()), st.sampled_from(list(EXAMPLE_TABLES)), st.data())
def test_any_table_is_drawn_under_any_rules(rules, scene, data):
    edition = replace(BOOK_EDITION, rules=BOOK_EDITION.rules.but(wargame=rules))
    session = sandbox(edition, scene=scene)
    session.set({"viewer": data.draw(st.sampled_from(EXAMPLE_TABLES[scene].models)).force})
    move(
        session,
        0,
        *data.draw(st.tuples(st.integers(0, 16), st.integers(0, 9), st.integers(0, 359))),
    )
    assert "nan" not in json.dumps(session.view["data"], allow_nan=False)
    for name in (
        "lane",
        "shares",
        "exceptions",
        "cover_cases",
        "cover_worth",
        "squads",
        "armour_sides",
    ):
        assert "fp-example" in getattr(figures, name)(edition)
