"""A calculator's set-up, asked in the workbench."""

import json

import pytest

from flashpoint_engine import ask
from flashpoint_engine.wargame.forces.own_units import stored_units, with_rows
from flashpoint_engine.wargame.forces.roster import SAMPLE_ROSTER
from flashpoint_widgets.components import spec_of
from flashpoint_widgets.components.wargame.sight_sandbox.examples import EXAMPLE_TABLES
from flashpoint_widgets.runtime.session import Session
from flashpoint_widgets.workbench.bench import QUESTIONS, read_bench
from flashpoint_widgets.workbench.impact import report_on

SET_UPS = [
    *(("wounds", {"mode": m}) for m in ("shooting", "grenade", "suppression", "vehicle", "melee")),
    *(("matrix", {"topic": t, "against": "fixed"}) for t in ("exchange", "odds", "plan")),
    *(("ability", {"mode": mode}) for mode in ("attempt", "contest")),
    *(("sight", {"scene": scene}) for scene in EXAMPLE_TABLES),
    ("needed", {}),
]


def added(session, text=None):
    answer = session.receive({"type": "question", "text": text})
    assert answer["error"] is None
    return answer["question"]["text"]


@pytest.mark.parametrize(("widget", "inputs"), SET_UPS)
def test_every_calculator_adds_a_question_that_can_be_answered(widget, inputs):
    session = Session(spec_of(widget), inputs)
    bench = read_bench(None, None, None, added(session))
    [probe] = bench.probes
    answer = ask(probe.pose(bench.b.rules))
    if inputs.get("topic") == "odds":
        assert answer.summary == session.view["summary"]
    if widget == "sight" and session.view["results"][0]["value"] in ("Yes", "No"):
        assert answer.visible == (session.view["results"][0]["value"] == "Yes")
    assert answer.steps


def test_each_side_asks_it_with_its_own_units():
    wounds = Session(
        spec_of("wounds"), {"attacker": {"unit": "Grunt"}, "target": {"unit": "Major"}}
    )
    sharp = stored_units(with_rows([SAMPLE_ROSTER.unit("Grunt").but(accuracy=4)], []))
    bench = read_bench(None, None, json.dumps(sharp), added(wounds))
    [own] = [impact for impact in report_on(bench, lambda *_: None).impacts if impact.own]
    assert own.b.answer.detail.mean_wounds == 2 * own.a.answer.detail.mean_wounds > 0


def test_a_second_press_adds_nothing_and_another_set_up_has_another_name():
    matrix = Session(spec_of("matrix"), {"topic": "odds"})
    text = added(matrix, added(matrix))
    matrix.set({"party_modifier": 1})
    first, second = read_bench(None, None, None, added(matrix, text)).probes
    assert second.name == f"{first.name} (2)"


def test_questions_that_cannot_be_read_are_not_written_over():
    answer = Session(spec_of("matrix")).receive({"type": "question", "text": "{"})
    assert "question" not in answer
    assert "could not be opened" in answer["error"]
    strange = added(Session(spec_of("matrix"))).replace('"matrix"', '"drill"')
    assert "no calculator" in read_bench(None, None, None, strange).problems[QUESTIONS]
