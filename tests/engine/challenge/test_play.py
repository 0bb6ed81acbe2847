from collections import Counter
from random import Random

import pytest

from flashpoint_engine import HouseRules, IllegalActionError, InvalidInputError
from flashpoint_engine.challenge import ACTIONS, COSTS, ChallengeRules, best_play
from flashpoint_engine.challenge.plans import fixed_odds
from flashpoint_engine.challenge.play import coach as play_coach
from flashpoint_engine.challenge.play import words as play_words
from flashpoint_engine.challenge.play.ready import ready_scenes
from flashpoint_engine.challenge.play.record import Play, Setup
from flashpoint_engine.core.chance.dice import ScriptedDice, SeededDice
from tests.absurd import ABSURD

BOOK = ChallengeRules()


def begin(rules=BOOK, **setup):
    return Play(rules=rules, setup=Setup(**setup))


def rolled(play, *faces):
    return play.roll(ScriptedDice(faces), Random(0))


def assert_agree(endings, odds):
    """Each result and cost comes up within four standard errors of its exact chance."""
    seen = Counter((end.result, end.cost) for end in endings)
    exact = {("draw", None): odds.draw}
    for cost in COSTS:
        exact["party", cost] = odds.party_costs.get(cost, 0)
        exact["opposition", cost] = odds.opposition_costs.get(cost, 0)
    for outcome, chance in exact.items():
        spread = (len(endings) * chance * (1 - chance)) ** 0.5
        assert abs(seen[outcome] - len(endings) * chance) <= 4 * spread + (chance > 0), outcome


@pytest.mark.parametrize(
    "rules", [BOOK, HouseRules.read(ABSURD).rules.challenge], ids=["book", "absurd"]
)
def test_seeded_scenes_against_the_computer_agree_with_best_play(rules):
    start = begin(rules, rounds=2, party_modifier=2, rival="best")
    chance, dice, endings = Random(1), SeededDice(2), []
    for _ in range(1000):
        play = start
        while not play.ending:
            best = best_play(rules, play.scene)
            (ours,) = chance.choices(ACTIONS, list(best.party_mix.values()))
            play = play.reveal(ours, play.computer_pick(chance)).roll(dice, chance)
            if play.stage == "critical":
                turn = play.turns[-1]
                play = play.spend(best.bonus(*turn.round.actions, turn.check))
        endings.append(play.ending)
    assert_agree(endings, best_play(rules, start.scene).odds())


def test_seeded_scenes_with_plans_agree_with_the_exact_fractions():
    rules = BOOK.but(critical_bonus="heal", base_disposition=1)
    start = begin(rules, rounds=3, opposition_modifier=1, rival="table")
    plans = ("advance", "fortify", "subvert"), ("subvert", "advance", "subvert")
    dice, endings = SeededDice(3), []
    for _ in range(1000):
        play = start
        for picks in zip(*plans, strict=True):
            play = play if play.ending else play.reveal(*picks).roll(dice, Random(0))
        endings.append(play.ending)
    assert_agree(endings, fixed_odds(rules, start.scene, *plans))


def test_best_play_keeps_to_its_mix_and_random_play_does_not():
    chance = Random(0)
    assert {begin(rival="random").computer_pick(chance) for _ in range(60)} == set(ACTIONS)
    assert {begin(rival="best").computer_pick(chance) for _ in range(60)} == {"advance", "subvert"}


def test_a_whole_scene_and_its_log():
    play = begin(name="The gate", party_goal="Get in.", rounds=2, rival="passing")
    play = play.reveal("advance", "subvert").using("party", skill="Athletics", modifier=5)
    play = rolled(play, 4, 12).reveal("fortify", "advance")
    assert play.rounds[-1].party.modifier == 5
    play = rolled(play, 15, 10)
    assert play.stage == "critical"
    assert play_words.log(play.spend("heal")).splitlines() == [
        "The gate",
        "The party's goal: Get in.",
        "4 characters, moderate rating, 2 rounds. Disposition 10 against 11.",
        "",
        "Round 1",
        "Party: Advance with Athletics (+5), rolls 4 for 9.",
        "Opposition: Subvert (0), rolls 12 for 12.",
        "The opposition wins the check: the party loses 3 and the opposition is unchanged.",
        "Disposition 7 against 11.",
        "",
        "Round 2",
        "Party: Fortify (+5), rolls 15 for 20.",
        "Opposition: Advance (0), rolls 10 for 10.",
        "The party wins the check with a critical, spent on heal: the party gains 2 and the "
        "opposition loses 1.",
        "Disposition 9 against 10.",
        "",
        "The opposition wins, at a Minor cost. Minor means a hold-up, or some small thing given "
        "away.",
    ]


def test_healing_that_is_cut_short_says_why():
    turn = rolled(begin().reveal("fortify", "fortify"), 5, 4).turns[-1]
    assert "stays at 10, as healing stops" in play_words.result_words(turn)


def test_undo_retraces_each_step():
    steps = [begin(rounds=1, rival="passing")]
    steps.append(steps[-1].reveal("advance", "fortify"))
    steps.append(rolled(steps[-1], 1, 20))
    steps.append(steps[-1].spend("deal"))
    assert [play.stage for play in steps] == ["pick", "roll", "critical", "over"]
    assert [play.undo() for play in steps[1:]] == steps[:-1]
    with pytest.raises(InvalidInputError, match="nothing to undo"):
        steps[0].undo()


@pytest.mark.parametrize("rival", ["best", "random"])
def test_the_computer_spends_its_own_critical_and_undo_passes_over_it(rival):
    revealed = begin(rival=rival).reveal("advance", "fortify")
    play = rolled(revealed, 1, 20)
    assert (play.stage, play.undo()) == ("pick", revealed)
    assert play.rounds[-1].bonus in ("heal", "deal")


def test_moves_out_of_turn_and_impossible_faces_are_refused():
    with pytest.raises(IllegalActionError, match="C5"):
        rolled(begin(), 1, 1)
    revealed = begin(rounds=1).reveal("advance", "advance")
    with pytest.raises(InvalidInputError, match="a D20 cannot show 21"):
        rolled(revealed, 21, 1)
    with pytest.raises(IllegalActionError, match="C11"):
        rolled(revealed, 2, 1).reveal("advance", "advance")


@pytest.mark.parametrize(
    ("rounds", "cause"),
    [
        ([{"faces": [1, 2]}] * 3, "round 3 comes after the scene has ended"),
        ([{}, {}], "round 2 follows a round that is not finished"),
        ([{"faces": [0, 2]}], "cannot show 0"),
        ([{"faces": [1, 2], "bonus": "heal"}], "no choice to make"),
        ([{"bonus": "heal"}], "before the dice"),
    ],
)
def test_a_record_that_could_not_have_happened_is_refused(rounds, cause):
    moves = {"party": {"action": "advance"}, "opposition": {"action": "advance"}}
    with pytest.raises(InvalidInputError, match=cause):
        begin(rounds=2).but(rounds=[moves | played for played in rounds])


@pytest.mark.parametrize(("side", "sign"), [("party", 1), ("opposition", -1)])
def test_the_coach_measures_a_pick_against_the_value_of_the_scene(side, sign):
    scene = begin().scene
    best = best_play(BOOK, scene)
    loss = sign * (best.score - best.action_scores(side)["fortify"])
    assert loss > 0.01
    assert play_coach.given_away(BOOK, scene, side, "fortify") == pytest.approx(loss)
    assert play_coach.given_away(BOOK, scene, side, "advance") == 0


def test_each_ready_scene_has_a_line_of_its_own_for_every_outcome():
    assert [scene.lesson for scene in ready_scenes().values()] == [True, False, False]
    for scene in ready_scenes().values():
        assert set(scene.party) == set(scene.opposition) == set(ACTIONS)
        lines = {scene.drawn, *(told[cost] for told in (scene.won, scene.lost) for cost in COSTS)}
        assert len(lines) == 1 + 2 * len(COSTS)
