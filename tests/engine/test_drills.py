import subprocess
import sys

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from flashpoint_engine import HouseRules, InvalidInputError
from flashpoint_engine.drills import TOPICS, generators, problems
from flashpoint_engine.rules import BOOK_RULES, catalogue
from tests.absurd import ABSURD
from tests.strategies import house_rules

each_topic = pytest.mark.parametrize("topic", TOPICS)


def right(problem):
    return problem.choices.options[problem.choices.right]


def assert_fair(problem):
    options = problem.choices.options
    assert 2 <= len(options) == len(set(options)) <= 4, problem
    assert problem.steps
    assert {step.rule for step in problem.steps} <= set(catalogue())


@each_topic
def test_questions_repeat_for_a_seed_and_change_with_it(topic):
    papers = [problems(BOOK_RULES, topic, seed) for seed in range(30)]
    assert papers[0] == problems(BOOK_RULES, topic, 0)
    assert 3 <= len(generators(topic)) <= 5
    for versions in zip(*papers, strict=True):
        assert len({problem.choices.right for problem in versions}) > 1, versions[0]
        for problem in versions:
            assert_fair(problem)


@each_topic
def test_no_question_is_dropped_under_the_book_or_absurd_rules(topic):
    for rules in (BOOK_RULES, HouseRules.read(ABSURD).rules):
        assert {len(problems(rules, topic, n)) for n in range(10)} == {len(generators(topic))}


@settings(max_examples=25, deadline=None, suppress_health_check=list(HealthCheck))
@given(house_rules(BOOK_RULES, most_numbers=25), st.integers(0, 999_999))
def test_any_house_rules_give_fair_questions(rules, seed):
    for topic in TOPICS:
        asked = problems(rules, topic, seed)
        # Only a scene's opening can be impossible: a side may have no Disposition.
        assert len(asked) == len(generators(topic)) or (topic == "challenge-scene" and asked)
        for problem in asked:
            assert_fair(problem)


def test_a_question_that_the_rules_make_impossible_is_left_out():
    nothing = {"challenge.base_disposition": 0, "challenge.disposition_per_character": 0}
    assert len(problems(HouseRules.read(nothing).rules, "challenge-scene", 0)) == 1


def numbers(text):
    return [int(word) for word in text.replace(",", " ").split() if word.isdecimal()]


def test_wounding_agrees_with_the_printed_table_and_offers_the_forgotten_cover():
    def table(difference):
        rows = {0: "4 or higher", 1: "5 or higher", 2: "5 or higher", 3: "A 6"}
        return rows.get(difference, "It always wounds" if difference < 0 else "It never wounds")

    for seed in range(60):
        problem = problems(BOOK_RULES, "wargame-shooting", seed)[2]
        bare = numbers(problem.facts["Target"])[0] - numbers(problem.facts["Weapon"])[0]
        assert right(problem) == table(bare + (2 if "heavy" in problem.facts["Target"] else 1))
        assert table(bare) in problem.choices.options


@pytest.mark.parametrize(
    ("change", "topic", "index", "answer"),
    [
        ({"challenge.ties": dict.fromkeys(dict(BOOK_RULES.challenge.ties), 5)},
         "challenge-exchange", 3, "Party gains 5, opposition gains 5"),
        ({"mishaps.upshift_multiplier": 1}, "mishaps-contests", 2, "No payment is enough"),
        ({"wargame.allocation": "spread", "wargame.charge_reach": 0},
         "wargame-close-combat", 0, "0″"),
        ({"wargame.sight": "arc", "wargame.sight_arc": 360}, "wargame-sight", 0, "All three"),
        ({"wargame.heavy_losses": 1}, "wargame-morale", 1, "It never tests"),
    ],
)  # fmt: skip
def test_the_right_answer_follows_a_house_rule(change, topic, index, answer):
    rules = HouseRules.read(change).rules
    assert {right(problems(rules, topic, seed)[index]) for seed in range(10)} == {answer}


def test_an_unknown_topic_is_refused():
    with pytest.raises(InvalidInputError, match="did you mean 'wargame-sight'"):
        problems(BOOK_RULES, "wargame-site", 0)


def test_a_drill_imports_only_its_own_generators():
    code = (
        "import sys; from flashpoint_engine.drills import generators;"
        "generators('mishaps-contests');"
        "print(*sorted(m.split('.')[1] for m in sys.modules if '.drills' in m))"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert loaded.split() == ["drills", "mishaps"]
