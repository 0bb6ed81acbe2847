from itertools import count, product

import pytest

from flashpoint_engine import Challenge, InvalidInputError, Morale, ask
from flashpoint_engine.challenge.standard import scene
from flashpoint_engine.comparison import dials, movers, tune
from flashpoint_engine.wargame.standard import volley

SCENE = Challenge(pcs=4, rating=0, rounds=3)


def test_a_setting_is_tuned_through_a_question_that_names_it():
    tuning = tune(scene("", "severe"), "win", 0.6, "challenge.ratings.severe")
    wins = {rating: ask(SCENE.but(rating=rating)).win for rating in range(-9, 21)}
    best = min(wins, key=lambda rating: abs(wins[rating] - 0.6))
    assert tuning.best.values == {"challenge.ratings.severe": best}
    assert tuning.best.rules.challenge.ratings.severe == best
    assert tuning.refused == len(range(-18, -9))


def test_a_grid_of_fields_is_ranked_by_its_miss():
    grid = {"rating": (0, 2), "party_modifier": (0, 3, 6), "rounds": (2, 3)}
    tuning = tune(SCENE, "win", 0.7, grid)
    questions = (SCENE.but(**dict(zip(grid, v, strict=True))) for v in product(*grid.values()))
    expected = sorted(questions, key=lambda question: abs(ask(question).win - 0.7))
    assert [trial.question.situation for trial in tuning.trials] == expected


def test_nested_fields_and_switches_can_be_varied_together():
    vary = {"shooter.accuracy": None, "wargame.long_range": None}
    best = tune(volley("", distance=20, defence=3, models=10), "casualties", 10, vary).best
    assert best.values == {"shooter.accuracy": 7, "wargame.long_range": "accuracy_only"}
    assert best.miss == 0


def test_it_says_when_the_target_is_out_of_reach_or_the_number_is_idle():
    question = Morale(morale=7)
    assert "only reach from 8.3% to 16.7%" in tune(question, "holds", 1, {"morale": (3, 4)}).summary
    idle = tune(question, "holds", 0.9, "wargame.turns")
    assert idle.summary.startswith("This makes no difference")
    assert idle.best.values == {"wargame.turns": 8}


def test_the_dials_are_the_questions_numbers_and_its_own_games_settings():
    found = dials(SCENE)
    assert {"pcs", "rounds", "opposition_modifier", "challenge.healing"} <= set(found)
    assert "wargame.turns" not in found


@pytest.mark.parametrize(
    ("measure", "target", "vary", "message"),
    [
        ("wins", 0.5, "rating", "did you mean 'win'"),
        ("win", 60, "rating", "a chance from 0 to 1, not 60"),
        ("win", 0.5, "ratng", "did you mean 'rating'"),
        ("win", 0.5, {}, "combinations of values, not 0"),
        ("win", 0.5, {"rating": count()}, "from 1 to 2,000 combinations"),
        ("win", 0.5, {"rounds": [0]}, "none of the values can be used: rounds"),
    ],
)
def test_refusals_name_their_cause(measure, target, vary, message):
    with pytest.raises(InvalidInputError, match=message):
        tune(SCENE, measure, target, vary)


@pytest.mark.parametrize(
    ("question", "measure"), [(volley(""), "casualties"), (Morale(morale=6), "holds")]
)
def test_only_what_can_move_the_measure_is_offered(question, measure):
    def moves(key):
        return len({trial.result for trial in tune(question, measure, 0.5, key).trials}) > 1

    offered = movers(question, measure)
    assert set(offered) == set(filter(moves, dials(question)))
    assert "wargame.turns" in dials(question).keys() - offered.keys()
