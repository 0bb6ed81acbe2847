import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flashpoint_engine import IllegalActionError, InvalidInputError
from flashpoint_engine.mishaps import Character, MishapsRules, sample_abilities, sample_characters
from flashpoint_engine.mishaps.adventure import adventure
from flashpoint_engine.mishaps.grit import affordable
from flashpoint_engine.mishaps.playthrough import Playthrough, Run
from flashpoint_engine.mishaps.raising import Raising
from tests.strategies import house_rules

BOOK = MishapsRules()
VESPER = sample_characters()[0]


def run_of(record, rules=BOOK):
    return Run(rules, sample_abilities(), record)


def moves(run):
    """Every record that one legal move leads to."""
    if run.stage == "choose":
        return [run.choose(n) for n in range(len(adventure().episodes[len(run.results)].ways))]
    if run.stage == "outcome":
        return [run.go_on()]
    play = run.results[-1].play
    contest = isinstance(play, Raising)
    return [run.pay(g) for g in ((0, *play.raises) if contest else affordable(run.rules, run.left))]


def most_wins(hero):
    """By trying every move. Of the runs that begin an episode alike, one stands for all."""
    waiting, seen, best = [Playthrough(hero=hero)], set(), 0
    while waiting:
        run = run_of(waiting.pop())
        if run.stage == "end":
            best = max(best, sum(result.success for result in run.results))
            continue
        if run.stage == "choose":
            if (state := (len(run.results), run.left, run.passed)) in seen:
                continue
            seen.add(state)
        waiting += moves(run)
    return best


@pytest.mark.parametrize("hero", sample_characters(), ids=lambda hero: hero.name)
def test_grit_stretches_to_all_but_one_episode(hero):
    record = Playthrough(hero=hero)
    assert run_of(record).best_possible() == 5
    # It is the Grit that runs out: no episode is beyond the character.
    assert run_of(record, BOOK.but(grit={"pool": 12})).best_possible() == 6


@pytest.mark.slow
@pytest.mark.parametrize("hero", sample_characters(), ids=lambda hero: hero.name)
def test_no_sequence_of_moves_beats_the_best_possible(hero):
    assert most_wins(hero) == run_of(Playthrough(hero=hero)).best_possible()


def test_every_episode_offers_a_choice_with_a_story_of_its_own():
    episodes = adventure().episodes
    lines = [line for one in episodes for way in one.ways for line in (way.success, way.failure)]
    assert all(len({way.position for way in one.ways}) > 1 for one in episodes)
    assert len(set(lines)) == len(lines)


@settings(max_examples=20, deadline=None)
@given(house_rules(BOOK), house_rules(BOOK), st.tuples(*[st.integers(1, 15)] * 12), st.data())
def test_anyone_can_finish_under_any_rules_and_they_may_change_midway(rules, later, scores, data):
    run = run_of(Playthrough(hero=Character(name="Anyone", scores=scores)), rules)
    while run.stage != "end":
        record = data.draw(st.sampled_from(moves(run)))
        assert record.undone() == run.record
        assert run_of(record, later).left >= 0
        run = run_of(record, rules)
    assert run.left == rules.grit.pool - sum(result.grit for result in run.results) >= 0
    assert sum(result.success for result in run.results) <= run.best_possible()
    assert None not in [result.success for result in run_of(run.record, later).results]


def test_the_warden_answers_a_raise_until_her_grit_runs_out():
    failed = [{"way": 1, "bids": [0], "done": True}] * 5
    run = run_of(Playthrough.read({"hero": VESPER, "goes": [*failed, {"way": 0}]}))
    for grit in (1, 3, 0):
        run = run_of(run.pay(grit))
    result = run.results[-1]
    assert [bid.grit for bid in result.play.bids] == [1, 1, 3, None, None]
    assert (result.success, result.grit, run.left) == (True, 3, 3)


def test_moves_out_of_turn_or_out_of_pocket_are_refused():
    start = run_of(Playthrough(hero=VESPER), BOOK.but(grit={"pool": 2}))
    with pytest.raises(InvalidInputError, match="not the next step"):
        start.pay(1)
    with pytest.raises(InvalidInputError, match="only 3 ways"):
        start.choose(3)
    with pytest.raises(IllegalActionError, match="only 2 left"):
        run_of(start.choose(0), start.rules).pay(3)
