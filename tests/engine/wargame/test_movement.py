import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import cdist

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.wargame import WargameRules
from flashpoint_engine.wargame.movement import (
    Mover,
    chains,
    charge_reach,
    move_reach,
    retreat_reach,
)
from tests.strategies import house_rules

BOOK = WargameRules()


@pytest.mark.parametrize(
    ("mover", "move", "slowed", "charge"),
    [
        ({"speed": 4}, 4, 2, 8),
        ({"speed": 4, "order": "blitzkrieg"}, 5, 2.5, 10),
        ({"speed": 4, "order": "charge"}, 4, 2, 8),
        ({"speed": 4, "stance": "crouching"}, 3, 1.5, 6),
        ({"speed": 4, "stance": "prone", "order": "blitzkrieg"}, 3, 1.5, 6),
        ({"speed": 1, "stance": "prone"}, 0, 0, 0),
        ({"speed": 6, "vehicle": True, "order": "blitzkrieg"}, 7, 3.5, 0),
    ],
)
def test_reach(mover, move, slowed, charge):
    mover = Mover.read(mover)
    assert move_reach(BOOK, mover).inches == move
    assert move_reach(BOOK, mover, terrain=True).inches == slowed
    assert charge_reach(BOOK, mover).inches == charge
    assert charge_reach(BOOK, mover, terrain=True).inches == charge / 2


@pytest.mark.parametrize(
    ("state", "rule"),
    [({"order": "mow_em_down"}, "W3"), ({"suppressed": True}, "W16"), ({"engaged": True}, "W25")],
)
@pytest.mark.parametrize("reach", [move_reach, charge_reach])
def test_a_ban_names_its_rule(reach, state, rule):
    result = reach(BOOK, Mover(speed=4, **state))
    assert (result.inches, result.barred.rule) == (0, rule)


def test_bans_on_vehicles():
    tank = Mover(speed=6, vehicle=True)
    assert move_reach(BOOK, tank).barred is None
    assert charge_reach(BOOK, tank).barred.rule == "W22"
    assert move_reach(BOOK, tank.but(order="mow_em_down")).barred.rule == "W3"
    assert move_reach(BOOK, tank.but(immobilised=True)).barred.rule == "W32"


def test_a_retreat_is_at_full_speed_whatever_holds_the_unit():
    pinned = Mover(speed=4, order="mow_em_down", stance="prone", suppressed=True)
    assert retreat_reach(BOOK, pinned).inches == 4
    assert retreat_reach(BOOK, pinned, terrain=True).inches == 2
    assert retreat_reach(BOOK.but(retreat_speed=2), pinned).inches == 8
    assert retreat_reach(BOOK, Mover(speed=6, vehicle=True)).barred.rule == "W30"


def test_steps_follow_the_sum():
    reach = move_reach(BOOK, Mover(speed=4, order="blitzkrieg", stance="prone"), terrain=True)
    assert [step.rule for step in reach.steps] == ["W8", "W3", "W5", "W6"]
    assert "from 3 to 1.5 inches" in reach.steps[-1].text


def test_house_rules_change_reach():
    stances = BOOK.stances.but(standing=BOOK.stances.standing.but(speed=4))
    rules = BOOK.but(terrain_speed=0.25, charge_reach=3, stances=stances)
    assert move_reach(rules, Mover(speed=4), terrain=True).inches == 2
    assert charge_reach(rules, Mover(speed=4)).inches == 24
    assert move_reach(rules, Mover(speed=4, vehicle=True)).inches == 4


@given(
    house_rules(BOOK),
    st.integers(0, 20),
    st.sampled_from([None, "blitzkrieg", "mow_em_down", "charge"]),
    st.sampled_from(["standing", "crouching", "prone"]),
    st.sampled_from([move_reach, charge_reach]),
)
def test_speed_never_hurts_and_terrain_never_helps(rules, speed, order, stance, reach):
    mover = Mover(speed=speed, order=order, stance=stance)
    slowed, usual = reach(rules, mover, terrain=True), reach(rules, mover)
    assert 0 <= slowed.inches <= usual.inches <= reach(rules, mover.but(speed=speed + 1)).inches


@pytest.mark.parametrize(
    "mover",
    [
        {"speed": -1},
        {"speed": 4, "vehicle": True, "stance": "prone"},
        {"speed": 4, "vehicle": True, "suppressed": True},
        {"speed": 4, "immobilised": True},
    ],
)
def test_contradictions_are_refused(mover):
    with pytest.raises(InvalidInputError, match=r"speed|vehicle"):
        Mover.read(mover)


def test_gaps_are_measured_between_edges_wherever_the_unit_stands():
    for x in (0, 0.1, 1.4, 33.3):
        assert chains(BOOK, [(x, 0), (x + 3, 0), (x + 6, 0)]) == ((0, 1, 2),)
        assert chains(BOOK, [(x, 0), (x + 3.01, 0)]) == ((0,), (1,))


def test_two_close_pairs_are_not_one_chain():
    assert chains(BOOK, [(0, 0), (9, 0), (2, 0), (11, 0)]) == ((0, 2), (1, 3))


@given(
    house_rules(BOOK),
    st.lists(st.tuples(st.integers(0, 15), st.integers(0, 15)), min_size=1, max_size=12),
)
def test_chains_agree_with_scipy(rules, centres):
    near = cdist(centres, centres) <= rules.coherency + rules.base_size + 1e-9
    assert len(chains(rules, centres)) == connected_components(near)[0]
