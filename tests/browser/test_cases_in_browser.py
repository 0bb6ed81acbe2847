"""The Python that an export carries gives the answers that this one does."""

import json
import pickle

import pytest

from flashpoint_engine import ask
from flashpoint_widgets.hosts.browser.building import build_runtime
from flashpoint_widgets.hosts.browser.plans import Plan
from flashpoint_widgets.publish.folder import write
from tests.driving import file_host
from tests.engine.test_cases import CASES, check_answer

ASK_ALL = """__import__("types").SimpleNamespace(edition=None, view={
    "platform": __import__("sys").platform,
    "answers": [__import__("flashpoint_engine").ask(*each).to_json() for each in questions],
})"""
OPEN = """() => new Promise((resolve, reject) => {
    const worker = new Worker("python/worker.js", {type: "module"});
    worker.onerror = reject;
    worker.onmessage = ({data}) => {
        if (data.answer) resolve(data.answer);
        else if (data.progress.state === "failed") reject(data.progress.reason);
    };
    worker.postMessage(["open_chapter", "cases"]);
})"""


class Answers:
    """Unpickles as a chapter's page whose view is the answers."""

    def __reduce__(self):
        cases = [param.values[0] for param in CASES]
        return eval, (ASK_ALL, {"questions": [(each["question"], each["rules"]) for each in cases]})


@pytest.mark.usefixtures("exported")  # It fills the cache.
def test_every_worked_case_has_the_same_answer_in_the_browser(visit, tmp_path):
    plan = Plan("cases", pickle.dumps((pickle.dumps(Answers()), {})), {})
    blank = {"index.html": b'<link rel="icon" href="data:,">'}
    write(tmp_path / "book", build_runtime([plan], fetch=False) | blank)
    with file_host(tmp_path / "book") as host:
        page = visit(host.url).page
        page.goto(host.url)
        view = json.loads(page.evaluate(OPEN))["page"]
    assert view["platform"] == "emscripten"
    for param, answer in zip(CASES, view["answers"], strict=True):
        [case] = param.values
        check_answer(case, answer)
        here = json.loads(json.dumps(ask(case["question"], case["rules"]).to_json()))
        assert answer == close_to(here), param.id


def close_to(value):
    """Only a float may differ, and by far less than the cases allow."""
    if isinstance(value, dict):
        return {key: close_to(each) for key, each in value.items()}
    if isinstance(value, list):
        return [close_to(each) for each in value]
    return pytest.approx(value, abs=1e-12) if isinstance(value, float) else value
