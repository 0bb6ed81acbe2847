import pytest

from flashpoint_engine import HouseRules, Scenario, compare, simulate
from flashpoint_engine.comparison import Rosters, errata_markdown, impact_of, unit_sweep
from flashpoint_engine.comparison.battles import compare_battles, fielded
from flashpoint_engine.comparison.unit_questions import unit_questions
from flashpoint_engine.core.errors import FlashpointError
from flashpoint_engine.wargame.forces.own_units import with_rows
from flashpoint_engine.wargame.forces.roster import ARMOUR_FIELDS, SAMPLE_ROSTER

BOOK = HouseRules()
GRUNT = SAMPLE_ROSTER.unit("Grunt")
TUTORIAL = Scenario.load("tutorial")


def grunts(**changes):
    return with_rows([GRUNT.but(**changes)], [])


def test_a_changed_unit_is_a_difference_with_its_own_questions():
    report = compare(BOOK, roster=grunts(accuracy=4, speed=5))
    assert report.summary.startswith("2 changes moved")
    assert all("Grunt uses" in impact.name for impact in report.moved)
    rifle = next(impact for impact in report.moved if "Bejuin rifle" in impact.name)
    assert rifle.b.answer.detail.mean_wounds == 2 * rifle.a.answer.detail.mean_wounds
    sheet = errata_markdown(report)
    assert "| W34 | Grunt: Accuracy | 2 | 4 |" in sheet
    assert "| W34 | Grunt: Speed | 4 | 5 | No question measures this" in sheet


def test_a_designers_own_unit_is_set_beside_its_earlier_self():
    before, after = grunts(name="Wolf"), grunts(name="Wolf", defence=20, attack=1)
    assert compare(BOOK, roster=after).summary == (
        "No rule differs. B has 1 new profile, which A borrows unchanged."
    )
    report = compare(BOOK, roster=after, against_roster=before)
    assert [c.title for c in report.unit_changes] == ["Wolf: Attack", "Wolf: Defence"]
    assert any("Wolf against Wolf" in a.cases for a in report.alerts if a.holds == "b")


@pytest.mark.parametrize("table", ["units", "weapons"])
def test_each_measured_number_of_each_sample_moves_a_question(table):
    still = []
    for row in getattr(SAMPLE_ROSTER, table):
        for field, value in row:
            idle = field == "effective_range" and row.ignores_long_range
            if idle or not isinstance(value, int | float):
                continue
            try:
                other = [row.but(**{field: not value if isinstance(value, bool) else value - 1})]
                rosters = Rosters.of(with_rows(*((other, []) if table == "units" else ([], other))))
            except FlashpointError:
                continue
            impacts = (impact_of(probe, BOOK, BOOK) for probe in unit_questions(rosters))
            if any(c.measured for c in rosters.changes) and not any(i.moved for i in impacts):
                still.append((row.name, field, value))
    assert still == []


def test_the_unit_sweep_gives_each_side_its_own_profiles_and_prices():
    sweep = unit_sweep(BOOK, BOOK, grunts(points=10), units=["Grunt", "Major"], per_point=True)
    assert sweep.b[0][1] == pytest.approx(sweep.a[0][1] / 2)
    sweep = unit_sweep(BOOK, BOOK, grunts(accuracy=4), units=["Grunt", "Major"])
    assert sweep.a == unit_sweep(BOOK, BOOK, units=["Grunt", "Major"]).a
    assert sweep.difference[0][0] > 0 == sweep.difference[1][0]


def test_a_unit_that_becomes_a_vehicle_still_compares():
    row = {"name": "Major", "kind": "vehicle", "speed": 4, "accuracy": 4}
    roster = with_rows([GRUNT.read(row | dict.fromkeys(ARMOUR_FIELDS, 5))], [])
    assert compare(BOOK, roster=roster).impossible
    assert unit_sweep(BOOK, BOOK, roster, units=["Grunt", "Major"]).a[0][1] is None


def test_battles_field_each_sides_units_whatever_they_cost():
    tough = grunts(hit_points=3, defence=8, points=5000)
    found = compare_battles(TUTORIAL, BOOK, BOOK, 2, 1, roster=tough)
    assert found.a.outcomes == simulate(TUTORIAL, 2).outcomes != found.b.outcomes
    assert found.b.outcomes == simulate(TUTORIAL, 2, roster=tough).outcomes
    assert "the same" not in found.summary


def test_a_files_copy_of_a_profile_follows_the_roster_and_its_own_profile_does_not():
    rosters = Rosters.of(grunts(defence=8))
    own = TUTORIAL.but(units=[*TUTORIAL.units, GRUNT.but(defence=5)])
    for scenario, defences in (TUTORIAL.self_contained(), [3, 8]), (own, [5, 5]):
        assert [s.roster.unit("Grunt").defence for s in fielded(scenario, rosters)] == defences
