import json
from pathlib import Path

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.geometry.shadows import hidden_spans, share
from flashpoint_engine.core.geometry.shapes import Polygon, gap, placed
from flashpoint_engine.wargame import Armour, WargameRules
from flashpoint_engine.wargame.sight.lines import (
    Firer,
    armour_side,
    in_lane,
    screen,
    sees,
    unit_sight,
)
from flashpoint_engine.wargame.sight.pieces import Base, Hull, Obstacle
from flashpoint_engine.wargame.sight.question import Sight, look, on_one_spot
from flashpoint_engine.wargame.sight.steps import unit_steps
from tests.strategies import house_rules

BOOK = WargameRules()
ARC = BOOK.but(sight="arc")
CASES = json.loads((Path(__file__).parents[2] / "cases/sight.json").read_text())
VIEWER, TARGET = Base(0, 0, 0.5), Base(10, 0, 0.5)


def wall(left, top, right, bottom, heavy=True):
    return Obstacle(Polygon(((left, top), (right, top), (right, bottom), (left, bottom))), heavy)


def moved(thing, origin, turn, mirror):
    def carry(points):
        return placed([(x, y * mirror) for x, y in points], origin, turn)

    if isinstance(thing, Obstacle):
        return Obstacle(Polygon(carry(thing.shape.points)), thing.heavy)
    size = (thing.radius,) if isinstance(thing, Base) else (thing.length, thing.width)
    return type(thing)(*carry([(thing.x, thing.y)])[0], *size, thing.facing * mirror + turn)


places = st.integers(-10, 10).map(lambda n: n / 2)
sizes = st.integers(1, 8).map(lambda n: n / 2)
turns = st.integers(0, 7).map(lambda n: n * 45)
models = st.builds(Base, places, places, st.just(0.5), turns) | st.builds(
    Hull, places, places, sizes, sizes, turns
)
walls = st.builds(
    lambda x, y, w, h, heavy: wall(x, y, x + w, y + h, heavy),
    *(places, places, sizes, sizes, st.booleans()),
)
motions = st.tuples(
    st.tuples(st.floats(-9000, 9000), st.floats(-9000, 9000)),
    st.floats(0, 360),
    st.sampled_from([1, -1]),
)


@pytest.mark.parametrize("case", CASES)
def test_worked_cases(case):
    question = {key: value for key, value in case["question"].items() if key != "kind"}
    changes = {key.partition(".")[2]: value for key, value in question.pop("rules", {}).items()}
    answer = Sight.read(question).answer(BOOK.but(**changes)).to_json()
    assert {key: answer[key] for key in case["answer"]} == pytest.approx(case["answer"], abs=0.003)
    assert ("cover" in answer) == answer["visible"]


@given(house_rules(BOOK, 2), models, models, st.lists(walls, max_size=5), motions)
def test_moving_a_whole_scene_changes_nothing(rules, viewer, target, terrain, motion):
    assume(not on_one_spot(viewer, target))
    here = look(rules, viewer, target, terrain)
    viewer, target, *terrain = (moved(thing, *motion) for thing in (viewer, target, *terrain))
    there = look(rules, viewer, target, terrain)
    assert (there.in_lane, there.cover, there.side) == (here.in_lane, here.cover, here.side)
    assert there.screen.shares == pytest.approx(here.screen.shares, abs=2e-7)
    assert 0 <= there.blocked <= there.covered <= 1
    assert (sees(rules, viewer, target, terrain) is not None) == there.visible


@given(models, models, st.lists(walls, max_size=6))
def test_passing_over_distant_pieces_loses_nothing(viewer, target, terrain):
    assume(not on_one_spot(viewer, target))
    hiding = screen(viewer, target, terrain)
    line = (viewer.x, viewer.y), hiding.start, hiding.end
    spans = [s for t in terrain if t.heavy for s in hidden_spans(*line, t.shape.points)]
    assert hiding.shares.blocked == share(spans)


@given(motions)
@pytest.mark.parametrize(
    ("terrain", "covered", "cover"),
    [
        ([wall(5, 0, 6, 4)], 0.5, "heavy"),
        ([wall(0, 0, 6, 4)], 0.5, "heavy"),
        ([wall(4, -0.2, 5, 4)], 1, None),
        ([wall(5, -0.2, 6, 4)], 0.9, "heavy"),
        ([wall(4, 0.2, 5, 4)], 0.1, "light"),
        ([wall(10.5, -5, 11, 5)], 0, "none"),
        ([wall(10, -5, 11, 5)], 0, "none"),
        ([wall(-1, -5, 0, 5)], 0, "none"),
        ([wall(5, -5, 6, 0), wall(5, 0, 6, 5)], 1, None),
        ([wall(-1, -5, 15, 5)], 1, None),
        ([wall(0.5, -5, 1, 5, heavy=False)], 0, "none"),
        ([wall(0.51, -5, 1, 5, heavy=False)], 1, "light"),
    ],
)
def test_grazing_cases_wherever_they_sit(terrain, covered, cover, motion):
    viewer, target, *terrain = (moved(thing, *motion) for thing in (VIEWER, TARGET, *terrain))
    answer = look(BOOK, viewer, target, terrain)
    assert (answer.covered, answer.cover) == (covered, cover)


def test_a_share_just_short_of_a_band_does_not_read_as_reaching_it():
    answer = look(BOOK, VIEWER, TARGET, [wall(5, 0.0001, 6, 4)])
    assert answer.cover == "light"
    assert "blocks just under 50%" in answer.steps[1].text


def test_the_wedge():
    assert in_lane(ARC, VIEWER, Base(10, 8, 0.5))
    assert not in_lane(BOOK, VIEWER, Base(10, 8, 0.5))
    assert in_lane(ARC, Base(0, 0, 0.5, 45), Base(10, -0.5, 0.5))
    assert not in_lane(ARC, Base(0, 0, 0.5, 45), Base(10, -0.51, 0.5))
    assert in_lane(ARC.but(sight_arc=360), VIEWER, Base(-5, 0, 0.5))


def test_a_hull_sees_a_wider_lane_and_is_seen_by_any_corner():
    assert in_lane(BOOK, Hull(0, 0, 5, 3), Base(10, 4, 0.5))
    assert not in_lane(BOOK, Hull(0, 0, 5, 3), Base(10, 4.01, 0.5))
    assert in_lane(BOOK, VIEWER, Hull(10, 5, 5, 3, 90))
    assert not in_lane(BOOK, VIEWER, Hull(10, 5, 5, 3, 0))


def test_only_other_hulls_hide():
    mine, theirs, between = Hull(0, 0, 4, 2), Hull(20, 0, 4, 2, 30), Hull(10, 0, 4, 2, 90)
    both = [Obstacle.vehicle(mine), Obstacle.vehicle(theirs)]
    assert sees(BOOK, mine, theirs, both) == (0, 0)
    assert sees(BOOK, mine, theirs, [*both, Obstacle.vehicle(between)]) is None


def test_a_wall_along_the_far_side_of_a_slanting_hull_gives_nothing():
    answer = look(BOOK, Base(-8, -8, 0.5, 45), Hull(0, 0, 6, 2), [wall(-9, 1, 9, 2)])
    assert answer.covered == 0


@pytest.mark.parametrize(
    ("x", "y", "side"),
    [(9, 4, "front"), (8, 4, "front"), (7, 4, "side"), (-8, -4, "side"), (-9, 4, "rear")],
)
def test_the_diagonals_divide_the_armour(x, y, side):
    assert armour_side(Hull(0, 0, 4, 2), Base(x, y, 0.5)) == side


def test_a_diagonal_meets_whichever_armour_really_is_stronger():
    armour = Armour(front=5, side=7, rear=9, top=1, bottom=1)
    assert armour_side(Hull(0, 0, 4, 2), Base(8, 4, 0.5), armour) == "side"
    assert armour_side(Hull(0, 0, 4, 2), Base(-8, 4, 0.5), armour) == "rear"


def test_a_unit_has_the_mean_shares_of_the_models_that_are_seen():
    targets = [Base(10, -2, 0.5), TARGET, Base(10, 2, 0.5)]
    viewers = [Base(0, 9, 0.5), VIEWER]
    sight = unit_sight(BOOK, viewers, targets, [wall(5, 0, 6, 4)])
    assert sight.firers == (Firer(model=1, nearest=1, distance=9),)
    assert (sight.pairs, sight.shares, sight.cover) == (2, (0.25, 0.25), "light")
    assert "1 of 2 models" in unit_steps(BOOK, sight, 2)[0].text


def test_range_decides_who_fires_but_not_which_targets_count():
    targets, grass = [TARGET, Base(20, 2, 0.5)], [wall(18, 0, 22, 4, heavy=False)]
    assert unit_sight(BOOK, [VIEWER], targets, grass, 9).shares == (0.5, 0)
    assert unit_sight(BOOK, [VIEWER], targets, grass, [8.9]).firers == ()


@given(*[st.lists(models, max_size=3)] * 2, st.lists(walls, max_size=4), sizes)
def test_units_agree_with_their_pairs(viewers, targets, terrain, reach):
    rows = [[(gap(v, t), sees(ARC, v, t, terrain)) for t in targets] for v in viewers]
    firing = [row for row in rows if any(shares and d <= reach for d, shares in row)]
    covered = [shares.covered for row in firing for _, shares in row if shares]
    sight = unit_sight(ARC, viewers, targets, terrain, reach)
    assert (len(sight.firers), sight.pairs) == (len(firing), len(covered))
    assert sight.shares.covered * sight.pairs == pytest.approx(sum(covered), abs=1e-5)


def question(**changes):
    viewer = {"x": 0, "y": 0, "radius": 0.5, "facing": 0}
    return {"viewer": viewer, "target": {"x": 9, "y": 0, "radius": 0.5}, "terrain": [], **changes}


def pieces(points, count=1):
    return [{"cover": "light", "points": points}] * count


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"target": {"x": 0, "y": 0, "radius": 1}}, "same spot"),
        ({"target": {"x": 1, "y": 0, "hull": {"length": 4, "width": 2}}}, "same spot"),
        ({"target": {"x": 5, "y": 0}}, "target: give a radius"),
        ({"target": {"x": float("nan"), "y": 0, "radius": 1}}, "target.x: must be a number"),
        ({"target": {"x": 5, "y": 0, "radius": -1}}, "target.radius: must be a number from"),
        ({"viewer": {"x": 0, "y": 0, "radius": 1}}, "viewer.facing: is missing"),
        ({"terrain": pieces([[0, 0], [2, 2], [2, 0], [0, 2]])}, "terrain.1.points: .* crosses"),
        ({"terrain": pieces([[0, 0], [2, 2]])}, "terrain.1.points: must be a list of length"),
        ({"terrain": pieces([[0, 0], [2, 2], [2, 0]], 1001)}, "1000 pieces at most"),
        ({"terrain": pieces([[0, 0]] * 400, 200)}, "corners in all"),
    ],
)
def test_refusals(changes, message):
    with pytest.raises(InvalidInputError, match=message):
        Sight.read(question(**changes))


def test_a_crowded_table_and_a_vehicle_target():
    target = {"x": 9, "y": 0, "hull": {"length": 4, "width": 2}}
    terrain = pieces([[4, -9], [5, 0], [4, 9]], 1000)
    answer = Sight.read(question(target=target, terrain=terrain)).answer(BOOK).to_json()
    assert (answer["cover"], answer["side"], answer["distance"]) == ("light", "rear", 6.5)
    assert [step["rule"] for step in answer["steps"]] == ["W19", "W20", "W21", "W31"]
