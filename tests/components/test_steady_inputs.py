"""No input of a calculator changes behind the reader's back."""

import re

import pytest

from flashpoint_engine.wargame.forces.roster import SAMPLE_ROSTER
from flashpoint_widgets import Ability, Matrix, SightSandbox, Wounds
from flashpoint_widgets.components import spec_of
from flashpoint_widgets.components.wargame.wounds.panel import MODES
from flashpoint_widgets.runtime.session import Session

BUSY = {
    "distance": 7,
    "attacker": {
        "unit": "Legionaries",
        "accuracy": 5,
        "moved": True,
        "weapon": {"effective_range": 9, "max_range": 15, "indirect": True},
        "weapon_2": {"models": 1},
    },
    "target": {"unit": "Grunt", "cover": "heavy", "order": "mow_em_down"},
}
GIANT = {"ability": "Heaving", "monster": True, "scores": {"Heaving": 40}, "bought": 1}
SET_UPS = [
    *((Wounds, {**BUSY, "mode": mode}) for mode in MODES),
    (SightSandbox, {"target": "orange", "viewer_unit": "Grunt", "weapon": "Sun lance"}),
    *(
        (Matrix, {"topic": topic, "party": 9, "opposition": 8, "party_plan": ["fortify"] * 10})
        for topic in ("exchange", "ending")
    ),
    (Matrix, {"topic": "plan", "pcs": 1, "rounds": 2, "against": "fixed"}),
    *((Ability, {"mode": mode, "actor": GIANT}) for mode in ("attempt", "contest")),
]
# What a control is for: a card fills in its numbers, and a scene sets out its table.
FILLS = {
    r"(\w+)\.unit": r"{}\.(?!stance|order|cover|moved|suppressed).*",
    r"(attacker\.\w+)\.name": r"{}\.(?!models).*",
    r"(\w+)\.character": r"{}\.scores.*",
    r"(\w+)\.traits\.\w+": r"{}\.traits\..*",
    "viewer_unit": "accuracy|weapon",
    "target_unit": "defence",
    "scene": "models.*|terrain.*|viewer|target",
    "viewer|target": "viewer|target",
    "rounds": r"\w+_plan\.[2-9]",
}


def controls(session):
    groups = [*session.view["controls"].values()]
    groups += [e["basics"] + e["details"] for e in session.view["data"].get("extras", ())]
    return {control["path"]: control for group in groups for control in group}


def results(session):
    return {result["label"]: result["value"] for result in session.view["results"]}


def flat(data, path=""):
    if not isinstance(data, dict | list):
        return {path[1:]: data}
    items = data.items() if isinstance(data, dict) else enumerate(data)
    return {k: v for key, each in items for k, v in flat(each, f"{path}.{key}").items()}


def inputs(session):
    return flat(session.state.inputs.model_dump(mode="json"))


def others(control):
    values = [option["value"] for option in control.get("options", ())]
    values = values or ([control["min"], control["max"]] if "min" in control else [True, False])
    return [value for value in values if value != control["value"]][:4]


@pytest.mark.parametrize(("kind", "opening"), SET_UPS)
def test_setting_one_input_leaves_the_others(kind, opening):
    session = Session(spec_of(kind._id), opening)
    before, shown, start = inputs(session), controls(session), session.state
    for path, control in shown.items():
        filled = [f.format(*m.groups()) for p, f in FILLS.items() if (m := re.fullmatch(p, path))]
        for value in others(control):
            session.state = start
            session.set({path: value})
            after = inputs(session)
            moved = {key for key in {*before, *after} if before.get(key) != after.get(key)} - {path}
            assert not [k for k in moved if not any(re.fullmatch(f, k) for f in filled)], path
            # The menu of traits turns its choice into a tick.
            assert path.endswith("traits.more") or controls(session)[path]["value"] == value
            if not filled:
                session.set({path: control["value"]})
                assert controls(session) == shown, path


@pytest.mark.parametrize("side", ["front", "side", "rear", "top", "bottom"])
def test_the_armour_diagram_sets_only_where_the_attack_comes_from(side):
    session = Session(spec_of("wounds"), {**BUSY, "mode": "vehicle"})
    before = inputs(session)
    session.act("aim", {"side": side})
    assert {k for k, v in inputs(session).items() if before[k] != v} <= {"side", "throw"}


def test_a_mortar_meets_the_top_from_the_front():
    units = {"attacker": {"unit": "Mortar team"}, "vehicle": {"unit": "Dominion grav tank"}}
    session = Session(spec_of("wounds"), {"mode": "vehicle", **units})
    session.act("aim", {"side": "front"})
    assert results(session)["Wrecked"] == "20.4%"
    assert session.view["data"]["armour"]["met"] == ["top"]


def test_rifles_still_meet_cover_after_a_tap_on_the_top():
    opening = {"attacker": {"unit": "Ashwalkers"}, "target": {"cover": "heavy"}}
    session = Session(spec_of("wounds"), {**opening, "mode": "vehicle"})
    session.act("aim", {"side": "top"})
    assert session.view["summary"].startswith("Supposing that this fire were indirect.")
    session.set({"mode": "shooting"})
    assert results(session) == results(Session(spec_of("wounds"), opening))


def test_swapping_sides_in_close_combat_keeps_the_distance():
    session = Session(spec_of("wounds"), {"mode": "melee", "distance": 7, "throw": True})
    session.act("swap")
    assert (session.state.inputs.distance, session.state.inputs.throw) == (7, True)


def test_each_viewer_in_the_sandbox_fires_its_own_gun():
    session = Session(spec_of("sight"), {"scene": "lane"})
    for option in controls(session)["viewer_unit"]["options"][1:]:
        session.set({"viewer_unit": option["value"]})
        assert controls(session)["weapon"]["value"] in SAMPLE_ROSTER.unit(option["value"]).weapons


@pytest.mark.parametrize("scene", ["outpost", "behind", "mixed", "armour", "squads"])
def test_a_mortar_in_the_sandbox_needs_no_sight_and_ignores_cover(scene):
    session = Session(spec_of("sight"), {"scene": scene})
    session.set({"viewer_unit": "Mortar team"})
    walled = results(session)
    viewers = [model.force for model in session.state.inputs.miniatures].count("blue")
    mortars = {"unit": "Mortar team", "models": viewers}
    if scene == "armour":
        target = {"mode": "vehicle", "vehicle": {"unit": "Firebird half-track"}}
        same = results(Session(spec_of("wounds"), {"attacker": mortars, **target}))
        assert (walled["Wreck chance"], walled["Armour"][:3]) == (same["Wrecked"], "Top")
    else:
        models = [
            m.but(facing=m.facing + 180).model_dump() for m in session.state.inputs.miniatures
        ]
        session.set({"terrain": [], "models": models})
        assert walled["Wound chance"] == results(session)["Wound chance"] != "–"


@pytest.mark.parametrize(
    ("kind", "card", "name", "path", "value"),
    [
        (Wounds, "attacker.unit", "Grunt", "attacker.accuracy", 6),
        (Wounds, "attacker.weapon.name", "Bejuin rifle", "attacker.weapon.damage", 9),
        (SightSandbox, "viewer_unit", "Grunt", "accuracy", 6),
        (SightSandbox, "viewer_unit", "Grunt", "weapon", "Sun lance"),
        (SightSandbox, "target_unit", "Grunt", "defence", 9),
        (Ability, "actor.character", "Vesper", "actor.scores.Heaving", 15),
    ],
)
def test_a_profile_is_marked_while_it_differs_from_its_card(kind, card, name, path, value):
    session = Session(
        spec_of(kind._id), {"actor": {"ability": "Heaving"}} if kind is Ability else {}
    )
    session.set({card: name})
    before = controls(session)
    session.set({path: value})
    after = controls(session)
    assert after[card]["value"] == name
    assert after[card]["label"].endswith("(changed from its card)")
    assert after[path]["label"].endswith(f"(card: {before[path]['value']})")
    session.set({path: before[path]["value"]})
    assert controls(session) == before


def test_an_average_that_is_nearly_all_does_not_read_as_all():
    # Twelve shots that always hit, and wound half the time.
    opening = {"attacker": {"models": 6, "accuracy": 6}, "target": {"models": 1}}
    for until in ("casualties", "morale"):
        summary = Session(spec_of("wounds"), {**opening, "until": until}).view["summary"]
        assert "loses just under 1 of 1" in summary
