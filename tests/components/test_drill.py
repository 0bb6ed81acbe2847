import json
from pathlib import Path

import pytest

from flashpoint_engine import HouseRules
from flashpoint_engine.drills import TOPICS, problems
from flashpoint_engine.edition import BOOK_EDITION
from flashpoint_engine.rules import BOOK_RULES
from flashpoint_widgets.components import spec_of
from flashpoint_widgets.runtime.files import File
from flashpoint_widgets.runtime.session import Session
from tests.absurd import ABSURD

SAMPLE = Path(__file__).parent.parent / "stored" / "progress-1.json"
TOPIC = "wargame-shooting"


def drill(topic=TOPIC, **options):
    return Session(spec_of("drill"), {"topic": topic}, **options)


def press(session, action, **arguments):
    session.act(action, {"place": session.view["data"]["place"], **arguments})
    return session.view["data"]


def play(session, wrong=(), seed=0):
    asked = problems(session.state.edition.rules, session.state.inputs.topic, seed)
    for index, problem in enumerate(asked):
        option = (problem.choices.right + (index in wrong)) % len(problem.choices.options)
        press(session, "answer", option=option)
        press(session, "next")
    return session


def stored(session):
    return session.view["saved"]["inputs"]


def upload(session, content):
    arguments = File("mine.json", content).to_json()
    return session.receive({"type": "act", "name": "upload", "arguments": arguments})


@pytest.mark.parametrize("edition", [BOOK_EDITION, HouseRules.read(ABSURD)])
@pytest.mark.parametrize("topic", TOPICS)
def test_every_drill_can_be_finished(topic, edition):
    session = play(drill(topic, edition=edition))
    count = len(session.view["data"]["marks"])
    assert session.view["summary"] == f"{count} of {count} right."
    assert stored(session)["drills"][topic]["best"] == {"right": count, "of": count}


def test_the_answer_is_sent_only_after_the_reader_answers():
    session, problem = drill("wargame-sight"), problems(BOOK_RULES, "wargame-sight", 0)[0]
    before = json.dumps(session.view, ensure_ascii=False)
    assert set(session.view["data"]["question"]) == {"text", "facts", "options", "picture"}
    assert "marking" not in session.view["data"]
    wrong = (problem.choices.right + 1) % len(problem.choices.options)
    data = press(session, "answer", option=wrong)
    after = json.dumps(session.view, ensure_ascii=False)
    for secret in ("fp-sight-lane", "The answer is", *(step.text[-20:] for step in problem.steps)):
        assert (secret in before, secret in after) == (False, True)
    assert 'href="wargame-sight.ipynb#W19"' in data["marking"]["steps"]


def test_trying_again_brings_new_questions_and_keeps_the_best_score():
    session = drill()
    first = session.view["data"]["place"]
    assert "#W14" in "".join(play(session, wrong=[2]).view["data"]["score"]["revise"])
    assert press(session, "again")["place"] != first
    play(session, wrong=[0, 1], seed=1)
    assert session.view["data"]["score"]["best"] == "Your best is 3 of 4."


def test_a_second_or_late_tap_changes_nothing():
    session = drill()
    place = session.view["data"]["place"]
    press(session, "answer", option=0)
    press(session, "answer", option=1)
    press(session, "next")
    session.act("answer", {"place": place, "option": 1})
    assert stored(session)["drills"][TOPIC]["answers"] == [0]


def test_progress_cannot_be_set_from_the_browser():
    view = drill().receive({"type": "set", "changes": {"progress.last": TOPIC}})
    assert "only by answering" in view["error"]


def test_a_reload_returns_to_the_same_question_and_keeps_other_drills():
    session = drill()
    session.load(json.dumps(stored(play(drill("challenge-ending")))))
    press(session, "answer", option=1)
    reloaded = drill()
    reloaded.load(json.dumps(stored(session)))
    assert reloaded.view == session.view
    assert set(stored(reloaded)["drills"]) == {"challenge-ending", TOPIC}


def test_house_rules_restart_a_try_and_lose_nothing():
    session = play(drill())
    kept = stored(session)
    session.follow(HouseRules.read(ABSURD))
    assert session.view["data"]["marks"] == [None] * 4
    assert stored(session) == kept
    session.follow(BOOK_EDITION)
    assert session.view["summary"] == "4 of 4 right."


def test_answers_that_do_not_fit_the_questions_restart_the_try():
    session = play(drill())
    data = stored(session)
    data["drills"][TOPIC]["answers"] += [0]
    session.load(json.dumps(data))
    assert session.view["data"]["at"] == 0


def test_an_upload_merges_and_keeps_the_better_score():
    there = play(drill())
    there.set({"topic": "challenge-ending"})
    file = spec_of("drill").downloads["progress"](play(there).state.inputs, BOOK_EDITION)
    here = play(drill(), wrong=[0])
    here.set({"topic": "mishaps-contests"})
    view = upload(play(here), b"\xef\xbb\xbf" + file.content)
    assert view["data"]["uploaded"] == "That added to your progress in 2 drills."
    scores = {topic: each["best"]["right"] for topic, each in stored(here)["drills"].items()}
    assert scores == {TOPIC: 4, "challenge-ending": 3, "mishaps-contests": 3}
    assert upload(here, file.content)["data"]["uploaded"] == "That had nothing new."


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'{"flashpoint": "progress", "ver', "mine.json: "),
        (b'{"flashpoint": "progress", "version": 2}', "newer version"),
        (b'{"flashpoint": "characters", "version": 1}', "not progress"),
        (
            b'{"flashpoint": "progress", "version": 1, "drills": {"a": {"seed": -1}}}',
            "seed: must be a whole number",
        ),
        (None, "limit"),
    ],
)
def test_a_bad_file_is_refused_and_changes_nothing(content, message):
    session = play(drill())
    kept = stored(session)
    view = upload(session, content or b" " * (session.view["largest_file"] + 1))
    assert message in view["error"]
    assert stored(session) == kept


def test_the_stored_sample_opens():
    session = drill(show=["progress"])
    session.load(SAMPLE.read_text())
    assert session.view["summary"].startswith("2 of ")
    assert stored(session) == json.loads(SAMPLE.read_text())


def test_a_link_to_one_drill_gives_away_no_other_score():
    session = drill("wargame-morale")
    session.load(json.dumps(stored(play(drill()))))
    press(session, "answer", option=0)
    assert set(stored(session)["drills"]) == {TOPIC, "wargame-morale"}
    guest = drill("wargame-morale")
    guest.open(session.link().saved, borrowed=True)
    assert set(stored(guest)["drills"]) == {"wargame-morale"}
    assert guest.view["summary"] == session.view["summary"]
