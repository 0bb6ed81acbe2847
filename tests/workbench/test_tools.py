import asyncio
import json
import threading

import panel as pn
import pytest

from flashpoint_engine import HouseRules
from flashpoint_engine.comparison import damage_sweep
from flashpoint_engine.questions import Question
from flashpoint_widgets.runtime.questions import stored_questions
from flashpoint_widgets.workbench.bench import QUESTIONS, A, read_bench
from flashpoint_widgets.workbench.heat import maps_of
from flashpoint_widgets.workbench.pieces import field
from flashpoint_widgets.workbench.work import Work


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.01)


def test_slow_work_shows_progress_and_gives_way_to_a_newer_question():
    shown, stopped = [], threading.Event()

    def endless(progress):
        try:
            while not stopped.wait(0.01):
                progress(2, 5)
        finally:
            stopped.set()

    async def visit():
        action = field(pn.widgets.Select, "Value")
        work = Work(asyncio.Lock(), action)
        [bar] = work.panel.select(pn.indicators.Progress)
        work.start(endless, shown.append)
        await until(lambda: bar.value == 40)
        assert action.disabled
        work.start(lambda _: "newer", shown.append)
        await until(lambda: work.done)
        assert stopped.is_set()
        assert not action.disabled

    try:
        asyncio.run(visit())
    finally:
        stopped.set()
    assert shown == ["newer"]


def test_a_fault_shows_no_detail():
    def broken(_):
        raise OSError("/srv/book/engine.py")

    async def visit():
        work = Work(asyncio.Lock())
        work.start(broken, print)
        await until(lambda: work.done)
        return "".join(pane.object for pane in work.panel.select(pn.pane.HTML))

    text = asyncio.run(visit())
    assert "That did not work" in text
    assert "/srv" not in text


def test_questions_come_back_as_they_were_stored():
    question = Question.read({"kind": "morale", "morale": 7, "name": "Steady"})
    bench = read_bench(None, None, None, json.dumps(stored_questions([question])))
    assert bench.questions == (question,)


@pytest.mark.parametrize(
    "text", ["{", "[]", '{"flashpoint": "questions", "version": 3, "questions": []}']
)
def test_what_cannot_be_read_is_reported_and_the_rest_is_used(text):
    bench = read_bench(text, '{"challenge.base_disposition": 9}', None, text)
    assert set(bench.problems) == {A, QUESTIONS}
    assert bench.b.changes == {"challenge.base_disposition": 9}


def test_with_no_difference_a_and_b_lead_on_one_scale():
    a, b, difference = maps_of(damage_sweep(HouseRules(), HouseRules()))
    assert a["cells"] == b["cells"]
    assert max(shade for row in a["cells"] for _, shade in row) == 1
    assert {cell for row in difference["cells"] for cell in row} == {("0", 0)}
