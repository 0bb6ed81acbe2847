import json
from dataclasses import replace

import pytest

from flashpoint_engine import Edition, compare
from flashpoint_engine.comparison.probes import impact_of
from flashpoint_engine.comparison.trait_questions import Trial, attacks_of, without_effects
from flashpoint_engine.presets import presets
from flashpoint_engine.wargame.forces.own_units import read_units
from flashpoint_engine.wargame.forces.roster import SAMPLE_ROSTER, Renaming
from flashpoint_engine.wargame.traits.effects import KINDS
from flashpoint_engine.wargame.traits.samples import sample_traits
from flashpoint_widgets.components import spec_of
from flashpoint_widgets.figures import units, wargame_reference, wording
from flashpoint_widgets.runtime.files import File
from flashpoint_widgets.runtime.session import Session

SHREDDING = {"name": "Shredding", "effects": [{"roll": "wound", "reroll": "failures"}]}


def editor(edition=None):
    session = Session(spec_of("traits"), edition=edition or Edition())
    session.act("add_trait")
    return session


def shown(session):
    return session.view["data"]["traits"]["open"]


def stored(session):
    return session.view["saved"]["inputs"].get("traits", [])


def with_scouts(*traits, rules=None):
    scouts = SAMPLE_ROSTER.unit("Grunt").but(name="Scouts", traits=traits, sample=False)
    roster = SAMPLE_ROSTER.but(units=[*SAMPLE_ROSTER.units, scouts])
    return replace(Edition.read(rules or {}), roster=roster)


def test_menus_build_a_sentence():
    session = editor()
    session.set({"draft.name": "Marksman"})
    session.set({"draft.effects.0.condition": json.dumps(["range", "long"])})
    session.set({"draft.give": "units:Grunt"})
    assert "When shooting at long range, re-roll failed hits." in shown(session)["wording"]
    effect = {"roll": "hit", "reroll": "failures", "when": {"range": "long"}}
    assert stored(session) == [{"name": "Marksman", "effects": [effect], "units": ["Grunt"]}]
    assert "Grunt shooting" in shown(session)["odds"]
    assert "changes nothing" not in shown(session)["odds"]


@pytest.mark.parametrize("kind", KINDS)
def test_every_option_of_every_menu_is_taken(kind):
    session = editor()
    session.set({"draft.effects.0.kind": kind})
    start, (effect,) = session.state, shown(session)["effects"]
    for menu in effect["menus"]:
        for option in menu["options"]:
            if option["value"] != menu["value"]:
                session.state = start
                session.set({menu["path"]: option["value"]})
                assert stored(session) != start.inputs.traits


def test_sixes_that_cannot_explode_are_pointed_out():
    session = editor()
    session.set({"draft.effects.0.kind": "extra_hits", "draft.give": "units:Grunt"})
    assert shown(session)["idle"] == []
    session.set({"draft.effects.0.face.6": True})
    session.set({"draft.effects.0.face.1": False})
    assert "low dice succeed on this roll, and a 6 never does" in shown(session)["idle"][0]
    report = compare(Edition.read(session.view["saved"]["inputs"]))
    assert [a.holds for a in report.alerts if "can never act" in a.title] == ["b"]


def test_a_new_name_reaches_units_and_conditions_and_takes_no_other_traits_place():
    hunter = {"name": "Hunter", "effects": [{"extra_hits": 1, "when": {"enemy_has": "Shredding"}}]}
    session = Session(spec_of("traits"), edition=with_scouts("shredding"))
    session.load(json.dumps({"format": 2, "traits": [SHREDDING, hunter]}))
    refused = session.receive({"type": "set", "changes": {"draft.name": "hunter"}})
    assert "already named" in refused["error"]
    session.set({"draft.name": "Tumbling"})
    assert stored(session)[1]["effects"][0]["when"] == {"enemy_has": "Tumbling"}
    roster = read_units(json.loads(session.view["data"]["brought"]))
    assert roster.unit("Scouts").traits == ("Tumbling",)


def test_a_trait_follows_a_unit_to_its_new_name():
    house = Edition.read({"traits": [SHREDDING | {"units": ["Pickets"]}]})
    renamed = [Renaming(table="units", old="Pickets", new="Scouts")]
    roster = house.with_units(with_scouts().own_units.but(renamed=renamed)).fielded
    assert roster.in_play(roster.unit("Scouts")) == ("Shredding",)


def test_a_deleted_trait_is_set_aside():
    session = editor()
    session.act("remove_trait", {"name": "New trait"})
    assert stored(session) == []
    assert "New trait" in session.aside[0]["text"]


@pytest.mark.parametrize("trait", sample_traits(), ids=lambda trait: trait.name)
def test_each_sample_opens_on_an_attack_that_it_changes(trait):
    edition = Edition.read({"traits": [trait]})
    if trait.name == "Pathfinder":
        assert attacks_of(trait) == []
        return
    probe = Trial.of(trait, edition.fielded, attacks_of(trait)[0]).probe(lend=True)
    impact = impact_of(probe, without_effects(edition.rules, trait), edition)
    assert impact.possible
    assert impact.moved


def test_the_report_measures_each_trait_and_a_change_of_bearer():
    preset = presets()["faction-character"]
    report = compare(preset, games=["wargame"])
    assert len(report.differences) == len(preset.traits)
    assert all("goes from" in each.effect for each in report.differences)
    before, after = ({"traits": [SHREDDING | {"units": u}]} for u in ([], ["Grunt"]))
    (moved,) = compare(Edition.read(after), Edition.read(before), games=["wargame"]).differences
    assert moved.effect.startswith("Shredding: Grunt ")


def test_a_name_with_no_definition_is_listed_printed_and_breaks_nothing():
    table = Session(spec_of("roster"))
    sheet = "Name,Speed,HP,Strikes,Attack,Defence,Combat Skill,Accuracy,Morale,Special rules\n"
    sheet += "Scouts,6,1,1,3,3,2,4,7,<b>Infiltrate"
    table.act("upload", File("army.csv", sheet.encode()).to_json())
    assert table.view["data"]["last"]["defaults"][-1].endswith("define them: <b>Infiltrate")
    edition = with_scouts("<b>Infiltrate")
    for html in units.own_cards(edition), wording.glossary(edition, "wargame"):
        assert "&lt;b&gt;Infiltrate" in html
        assert "not counted in the odds" in html
    assert compare(edition).impossible == ()
    for widget, inputs in (
        ("wounds", {"attacker": {"unit": "Scouts"}}),
        ("needed", {"attacker": {"unit": "Scouts"}}),
        ("sight", {"viewer_unit": "Scouts"}),
    ):
        assert Session(spec_of(widget), inputs, edition=edition).view["summary"]


def test_calculators_and_cards_follow_a_trait_that_the_rules_give():
    keen = {"name": "Keen", "points": 2, "effects": [{"add": {"accuracy": 2}}], "units": ["Grunt"]}
    edition, grunt = Edition.read({"traits": [keen]}), {"attacker": {"unit": "Grunt"}}
    for widget, inputs in (("wounds", grunt), ("needed", grunt), ("sight", {})):
        sessions = [Session(spec_of(widget), inputs, edition=e) for e in (Edition(), edition)]
        if widget == "sight":
            for session in sessions:
                session.set({"viewer_unit": "Grunt"})
        assert ["Keen gives +2 Accuracy" in s.view["steps"] for s in sessions] == [False, True]
    # Five points, and two for each model but the Lieutenant.
    assert "<b>13</b> points" in units.card(edition, "Grunt")
    assert "It has +2 Accuracy." in wargame_reference.sheet(edition)


def test_any_trait_is_switched_on_or_off_for_either_side():
    edition = Edition.read({"traits": [SHREDDING | {"weapons": ["Bejuin rifle"]}]})
    sides = {"attacker": {"unit": "Grunt"}, "target": {"defence": 5}}
    plain, session = (Session(spec_of("wounds"), sides, edition=e) for e in (Edition(), edition))
    assert session.view["summary"] != plain.view["summary"]
    tick, _ = session.view["controls"]["attacker_traits"]
    session.set({tick["path"]: False})
    assert session.view["summary"] == plain.view["summary"]
    (menu,) = session.view["controls"]["target_traits"]
    shielded = next(o["value"] for o in menu["options"] if o["label"] == "Shielded (sample)")
    session.set({menu["path"]: shielded})
    assert session.state.inputs.target.traits == {"Shielded": True}
    assert "To save" in str(session.view["data"]["needs"])
