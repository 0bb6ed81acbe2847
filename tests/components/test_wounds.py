import json
import re
from fractions import Fraction
from inspect import getdoc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.edition import BOOK_EDITION, Edition
from flashpoint_engine.wargame.forces.roster import SAMPLE_ROSTER
from flashpoint_widgets import Wounds
from flashpoint_widgets.components import spec_of
from flashpoint_widgets.components.wargame.wounds.drawings import distribution
from flashpoint_widgets.components.wargame.wounds.panel import MODES
from flashpoint_widgets.runtime.session import Session


def session(show=None, edition=BOOK_EDITION, **inputs):
    return Session(spec_of("wounds"), inputs, show=show, edition=edition)


def results(widget):
    return {result["label"]: result["value"] for result in widget.view["results"]}


def controls(widget):
    groups = [*widget.view["controls"].values(), widget.view["switches"]]
    groups += [extra["basics"] + extra["details"] for extra in widget.view["data"]["extras"]]
    return {control["path"]: control for group in groups for control in group}


def value(widget, path):
    return controls(widget)[path]["value"]


def test_the_opening_volley():
    # Ten shots hit on 3 or lower and wound on 4 or higher.
    assert (
        results(session(target={"models": 10})).items()
        >= {"Hits": "5", "Wounds": "2.5", "Casualties": "2.5"}.items()
    )


def test_a_card_fills_the_sliders_and_a_new_card_replaces_any_changes():
    widget = session(attacker={"unit": "Major", "accuracy": 6})
    assert (value(widget, "attacker.accuracy"), value(widget, "attacker.models")) == (6, 1)
    assert value(widget, "attacker.weapon.name") == "Bejuin rifle"
    assert "changed" in controls(widget)["attacker.unit"]["label"]
    widget.set({"attacker.unit": "Grunt"})
    assert (value(widget, "attacker.accuracy"), value(widget, "attacker.models")) == (2, 5)


def test_an_imported_unit_is_offered_and_its_name_stays_text():
    name = "<b>Militia</b>"
    gun = SAMPLE_ROSTER.weapon("Bejuin rifle").but(name=name)
    unit = SAMPLE_ROSTER.unit("Legionaries").but(name=name, weapons=(name,))
    widget = session(edition=Edition(roster=SAMPLE_ROSTER.but(units=[unit], weapons=[gun])))
    assert name in [option["value"] for option in controls(widget)["attacker.unit"]["options"]]
    widget.set({"attacker.unit": name})
    widget.act("roll")
    drawn = json.dumps([widget.view["data"], widget.view["steps"]])
    assert "&lt;b&gt;Militia" in drawn
    assert name not in drawn


def test_weapons_join_and_leave_a_volley():
    widget = session()
    widget.set({"attacker.weapon_2.models": 2, "attacker.weapon_2.damage": 9})
    assert results(widget)["Wounds"] == "4.5"
    widget.set({"attacker.weapon_2.models": 0})
    assert results(widget) == results(session())


def test_a_vehicle_fires_all_its_weapons():
    widget = session(attacker={"unit": "Firebird half-track"})
    assert value(widget, "attacker.weapon_2.name") == "Rattler machine gun"


def test_swapping_sides_keeps_the_distance_and_twice_changes_nothing():
    widget = session(attacker={"unit": "Legionaries"}, target={"unit": "Grunt", "cover": "heavy"})
    assert controls(widget)["distance"]["label"] == "Distance (follows the weapon)"
    widget.act("swap")
    assert (value(widget, "attacker.unit"), value(widget, "distance")) == ("Grunt", 10)
    before = controls(widget), results(widget)
    widget.act("swap")
    widget.act("swap")
    assert (controls(widget), results(widget)) == before


def test_a_vehicle_shoots_back():
    widget = session(
        mode="vehicle", attacker={"unit": "Lancers"}, vehicle={"unit": "Tunnel crawler"}
    )
    widget.act("swap")
    assert [value(widget, path) for path in ("mode", "attacker.unit", "target.unit")] == [
        "shooting",
        "Tunnel crawler",
        "Lancers",
    ]
    widget.set({"mode": "melee"})
    assert "Vehicles never fight" in widget.view["summary"]


def test_each_side_of_the_diagram_brings_the_fire_that_meets_it():
    widget = session(mode="vehicle")
    for side in ("top", "front", "bottom", "side", "rear"):
        widget.act("aim", {"side": side})
        assert widget.view["data"]["armour"]["met"] == [side]
        assert f"meets the {side} Armour" in widget.view["steps"]
    with pytest.raises(InvalidInputError, match="side"):
        widget.act("aim", {"side": "inside"})


def test_controls_that_contradict_each_other_say_which_counts():
    widget = session(attacker={"moved": True})
    widget.set({"attacker.order": "mow_em_down"})
    assert "Not counted" in controls(widget)["attacker.moved"]["hint"]
    assert results(widget) == results(session(attacker={"order": "mow_em_down"}))
    widget.set({"attacker.weapon.max_range": 5})
    assert (value(widget, "attacker.weapon.effective_range"), value(widget, "distance")) == (5, 12)
    widget.set({"attacker.weapon.effective_range": 40})
    assert controls(widget)["attacker.weapon.effective_range"]["text"] == "40″, cut to 5″"


@pytest.mark.parametrize("mode", MODES)
def test_a_rolled_example_lasts_until_the_situation_changes(mode):
    widget = session(mode=mode)
    widget.act("roll")
    example = widget.view["data"]["example"]
    assert "fp-die" in example
    widget.set({"chart": "at_least"})
    assert widget.view["data"]["example"] == example
    widget.set({"attacker.models": 6})
    assert widget.view["data"]["example"] is None


def test_an_early_form_says_nothing_of_later_rules():
    widget = session(until="hits", seed=1, show=["attacker.accuracy", "needs", "chart", "steps"])
    assert list(controls(widget)) == ["attacker.accuracy", "chart"]
    shown = json.dumps([widget.view[part] for part in ("summary", "results", "steps", "data")])
    assert not re.search("(?i)wound|casualt|morale", shown)


def test_a_switch_moves_the_figures_and_the_books_are_kept_beside_them():
    widget = session(until="hits", distance=20)
    widget.set({"switch:wargame.long_range": "accuracy_only"})
    assert widget.view["results"][0] == {"label": "Shots", "value": "10", "original": "5"}


def test_a_long_distribution_is_pooled_and_still_adds_up():
    rows = re.findall(r'title="([^:]+): ([\d.]+)%"', distribution([1] * 100, "Hits", False))
    assert len(rows) <= 32
    assert (rows[0][0], sum(Fraction(share) for _, share in rows)) == ("0–3", 100)


def test_the_docstrings_examples_draw():
    examples = re.findall(r"^ +(Wounds\(.*\))$", getdoc(Wounds), re.MULTILINE)
    assert len(examples) > 3
    for example in examples:
        assert eval(example).view["results"]


@settings(max_examples=25)
@given(st.sampled_from(list(MODES)), st.data())
def test_no_offered_control_or_button_is_ever_refused(mode, data):
    widget = session(mode=mode)
    for _ in range(12):
        offered = controls(widget)
        path = data.draw(st.sampled_from([*offered, "swap", "roll", "add"]))
        if path in ("swap", "roll"):
            widget.act(path)
        elif path == "add":
            if spare := widget.view["data"]["spare"]:
                widget.set({f"attacker.{spare}.models": 1})
        else:
            control = offered[path]
            values = [option["value"] for option in control.get("options", ())]
            values = values or ([control["min"], control["max"]] if "min" in control else [True])
            widget.set({path: (chosen := data.draw(st.sampled_from(values)))})
            # This menu turns its choice into a tick.
            assert path.endswith("traits.more") or value(widget, path) == chosen


def test_a_blast_shows_how_wounds_can_outnumber_the_grenades_that_hit():
    figures = results(session(mode="grenade", in_blast=3))
    assert (figures["Blast hits"], figures["Wounds"]) == ("7.5", "3.75")
