import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flashpoint_engine.challenge import Challenge, ChallengeRules
from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.settings import settings_of
from flashpoint_engine.core.words import percent
from flashpoint_engine.edition import BOOK_EDITION
from flashpoint_widgets.components import spec_of
from flashpoint_widgets.components.challenge.matrix.drawings import cost_spans
from flashpoint_widgets.figures import challenge
from flashpoint_widgets.figures.challenge import challenge_findings, challenge_story
from flashpoint_widgets.runtime.session import Session
from tests.strategies import house_rules

BOOK = ChallengeRules()
TOPICS = ["start", "exchange", "ending", "odds", "plan"]
FIGURES = [
    *(
        (getattr(challenge, name),)
        for name in (
            "party_sizes",
            "ratings",
            "matrix",
            "critical_matrix",
            "ties",
            "costs",
        )
    ),
    *(
        (getattr(challenge_findings, name),)
        for name in ("stakes", "bluff", "fortify", "party_size", "difficulty", "reachable_costs")
    ),
    *((challenge_story.ferry_round, number) for number in range(1, 5)),
    (challenge_story.ferry_opening, "C4"),
    (challenge_story.ferry_ending, "C11"),
    (challenge_story.ferry_ending, "C12"),
    *((challenge_story.tellings, scene) for scene in challenge_story.GOALS),
    (challenge_story.limits,),
    (challenge_story.length, 3),
    (challenge_story.check, 7, 6, 0),
]


def edition(changes):
    return BOOK_EDITION.with_changes({f"challenge.{key}": value for key, value in changes.items()})


def session(**inputs):
    return Session(spec_of("matrix"), inputs)


def results(session):
    return [result["value"] for result in session.view["results"]]


def controls(session):
    return {c["path"]: c["value"] for group in session.view["controls"].values() for c in group}


def lit(session):
    rows = session.view["data"]["grid"]["rows"]
    return [
        (r, c, cell["yours"], cell["theirs"])
        for r, row in enumerate(rows)
        for c, cell in enumerate(row)
        if cell["lit"]
    ]


def test_an_exchange_is_told_from_the_readers_side():
    matrix = session(party_action="fortify", opposition_action="subvert", party_total=9)
    assert matrix.view["summary"] == "They win the check. You lose 2 and they lose nothing."
    assert lit(matrix) == [(1, 2, "−2", "0")]
    assert "10 → <b>8</b>" in matrix.view["data"]["tracks"]
    matrix.set({"side": "opposition"})
    assert matrix.view["summary"] == "You win the check. You lose nothing and they lose 2."
    assert lit(matrix) == [(2, 1, "0", "−2")]


@pytest.mark.parametrize("side", ["party", "opposition"])
def test_pressing_a_cell_lights_it(side):
    matrix = session(side=side)
    matrix.act("pick", matrix.view["data"]["grid"]["rows"][1][0]["pick"])
    assert lit(matrix)[0][:2] == (1, 0)


def test_the_critical_is_offered_only_when_there_is_a_choice():
    matrix = session(party_action="fortify", party_total=22, party=5)
    assert "bonus" not in controls(matrix)
    matrix.set({"party_total": 23, "bonus": "heal"})
    assert (controls(matrix)["bonus"], results(matrix)) == ("heal", ["+2", "−1"])
    matrix.set({"switch:challenge.critical_bonus": "deal"})
    assert ("bonus" in controls(matrix), results(matrix)) == (False, ["+1", "−2"])


def test_wasted_healing_is_not_called_a_gain():
    matrix = session(party_action="fortify", opposition_action="fortify")
    assert "The party stays at 10, as healing stops" in matrix.view["summary"]


def test_only_a_side_at_zero_ends_the_scene():
    assert "ends the scene" not in session(rounds=1).view["summary"]
    assert "ends the scene" in session(opposition=3).view["summary"]


def test_rolled_totals_follow_the_modifiers_until_one_is_set_by_hand():
    matrix = session()
    matrix.act("roll")
    rolled = controls(matrix)
    assert 1 <= rolled["party_total"] - rolled["party_modifier"] <= 20
    matrix.set({"opposition_modifier": rolled["opposition_modifier"] + 3})
    matrix.set({"party_total": 2})
    assert controls(matrix)["party_total"] == 2
    assert controls(matrix)["opposition_total"] == rolled["opposition_total"] + 3
    assert matrix.view["data"]["dice"] == ""


def test_the_ending_and_its_cost():
    matrix = session(topic="ending", party=7, opposition=7)
    assert results(matrix) == ["Nobody", "None"]
    matrix.set({"switch:challenge.level_finish": "opposition"})
    assert results(matrix) == ["Opposition", "Moderate"]
    assert list(cost_spans(BOOK, 10).values()) == ["8–10", "5–7", "3–4", "1–2"]
    assert list(cost_spans(BOOK.but(healing="uncapped"), 2).values()) == ["2+", "1", "–", "–"]


def test_odds_and_plans_are_the_engines():
    scene = {"pcs": 3, "rounds": 2, "party_modifier": 1, "opposition_modifier": 4}
    plans = {"party_plan": ["fortify", "advance"], "opposition_plan": ["subvert", "fortify"]}
    for shown, asked in (({"topic": "odds"}, {}), ({"topic": "plan", "against": "fixed"}, plans)):
        answer = Challenge(rating=2, **scene, **asked).answer(BOOK)
        matrix = session(rating="severe", **scene, **shown, **asked)
        assert results(matrix) == [percent(p) for p in (answer.win, answer.draw, answer.loss)]


def test_a_plan_survives_a_change_of_length():
    matrix = session(topic="plan")
    for change in ({"party_plan.2": "fortify"}, {"rounds": 1}, {"rounds": 4}):
        matrix.set(change)
    plan = [value for path, value in controls(matrix).items() if path.startswith("party_plan")]
    assert plan == ["advance", "advance", "fortify", "fortify"]


def test_a_cut_down_form_has_only_its_own_parts():
    matrix = Session(spec_of("matrix"), show=["totals"])
    assert list(controls(matrix)) == ["party_total", "opposition_total"]
    assert not any(matrix.view["data"][part] for part in ("grid", "tracks"))


@pytest.mark.parametrize(
    ("message", "named"),
    [
        ({"type": "set", "changes": {"rounds": 99}}, "Rounds: must"),
        ({"type": "set", "changes": {"party_total": "lots"}}, " total: must"),
        ({"type": "set", "changes": {"party_plan": []}}, " plan: there must"),
        ({"type": "act", "name": "pick", "arguments": {"party": "flee"}}, " action: must"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(message, named):
    matrix = session()
    before = matrix.state
    assert named in matrix.receive(message)["error"]
    assert matrix.state == before


@settings(max_examples=20)
@given(house_rules(BOOK), st.sampled_from(["best", "random", "forewarned", "fixed"]))
def test_everything_is_drawn_or_refused_under_house_rules(rules, against):
    house = edition({setting.key: setting.value for setting in settings_of(rules)})

    def widget(topic):
        inputs = {"topic": topic, "against": against, "party": 40, "seed": 1}
        return json.dumps(Session(spec_of("matrix"), inputs, edition=house).view, allow_nan=False)

    drawings = [(widget, topic) for topic in TOPICS]
    for draw, *arguments in drawings + [(figure, house, *rest) for figure, *rest in FIGURES]:
        try:
            drawn = draw(*arguments)
        except InvalidInputError as refusal:
            drawn = str(refusal)
        assert drawn
        assert "None" not in drawn.replace('"None"', "")


@pytest.mark.parametrize(
    ("finding", "book", "changes", "changed"),
    [
        (
            "stakes",
            "No action beats another",
            {"matrix.fortify.advance.deal": 2},
            "Fortify has the edge over Advance",
        ),
        (
            "bluff",
            "wants to mismatch",
            {"matrix.advance.advance.deal": 9, "matrix.advance.subvert.deal": 1},
            "wants to match",
        ),
        ("bluff", "are mirror images:", {"matrix.advance.fortify.deal": 3}, "No two actions"),
        (
            "fortify",
            "never a best opening",
            {
                "matrix.fortify.advance.deal": 9,
                "matrix.fortify.subvert.deal": 9,
                "matrix.fortify.fortify.deal": 3,
            },
            "always a best opening",
        ),
        ("party_size", "barely changes", {"base_disposition": 0}, "size changes"),
        ("difficulty", "worth about 1.", {"check_die": 100}, "worth about 5."),
        (
            "reachable_costs",
            "Major or Severe cost",
            {"costs.minor": 1, "costs.moderate": 0.9, "costs.major": 0.8},
            "Every cost",
        ),
    ],
)
def test_findings_follow_the_rules(finding, book, changes, changed):
    draw = getattr(challenge_findings, finding)
    assert book in draw(BOOK_EDITION)
    assert changed in draw(edition(changes))


def test_the_chase_shows_what_the_chapters_say_it_does():
    assert "wins the check, 22 against 10" in challenge_story.ferry_round(BOOK_EDITION, 2)
    assert "chooses to add 1 to deal" in challenge_story.ferry_round(BOOK_EDITION, 3)
    assert "the check is tied" in challenge_story.ferry_round(BOOK_EDITION, 4)
    assert "The party wins its goal, 6 to 5" in challenge_story.ferry_ending(BOOK_EDITION, "C11")
