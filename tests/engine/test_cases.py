"""Worked answers, computed from the rules by a separate program."""

import json
from pathlib import Path

import pytest

from flashpoint_engine import HouseRules, Question, ask
from flashpoint_engine.rules import catalogue

TOLERANCES = {"score": 1e-9, "covered": 0.003, "blocked": 0.003}
TRAITS = HouseRules.load(Path(__file__).parent.parent / "cases" / "traits.toml")
CASES = [
    pytest.param(
        case | {"rules": TRAITS if path.stem == "traits" else None}, id=f"{path.stem}-{position}"
    )
    for path in sorted((Path(__file__).parent.parent / "cases").glob("*.json"))
    for position, case in enumerate(json.loads(path.read_text(encoding="utf-8")), 1)
]


def check_answer(case, answer):
    for key, expected in case["answer"].items():
        if key in TOLERANCES:
            expected = pytest.approx(expected, abs=TOLERANCES[key])
        assert answer[key] == expected, key
    assert answer["steps"]
    assert {step["rule"] for step in answer["steps"]} <= set(catalogue())


@pytest.mark.parametrize("case", CASES)
def test_the_answer_matches(case):
    check_answer(case, json.loads(json.dumps(ask(case["question"], case["rules"]).to_json())))


@pytest.mark.parametrize("case", CASES)
def test_the_question_survives_being_written(case):
    question = Question.read(case["question"])
    assert Question.read(json.loads(json.dumps(question.to_json()))) == question
