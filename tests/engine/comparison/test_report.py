import subprocess
import sys
from fractions import Fraction

import pytest

from flashpoint_engine import FlashpointError, HouseRules, InvalidInputError, Morale, compare
from flashpoint_engine.comparison import MEASURES, Impact, impact_of, standard_questions
from flashpoint_engine.comparison.probes import outcome_of
from flashpoint_engine.comparison.standard import is_measured
from flashpoint_engine.games import GAMES
from flashpoint_engine.house_rules import changed
from flashpoint_engine.questions import KINDS
from flashpoint_engine.rules import BOOK_RULES, book_settings

D12 = HouseRules.read({"wargame.morale_dice": "d12"})
# These settings matter only once another has been changed.
UNLOCKED_BY = {
    "wargame.orders.blitzkrieg.accuracy": {"wargame.orders.blitzkrieg.may_shoot": True},
    "wargame.orders.charge.accuracy": {"wargame.orders.charge.may_shoot": True},
    "challenge.opposition_base": {"challenge.opposition_starts": "apart"},
    "challenge.opposition_per_character": {"challenge.opposition_starts": "apart"},
    "wargame.sight_arc": {"wargame.sight": "arc"},
}


def test_the_standard_questions_cover_every_kind_and_can_all_be_answered():
    report = compare(HouseRules())
    assert {impact.a.question.kind for impact in report.impacts} == set(KINDS) == set(MEASURES)
    assert len({impact.name for impact in report.unmoved}) == len(standard_questions())
    assert report.summary == "The two sets of rules are the same."


def nearby(setting):
    value = setting.value
    if setting.options or isinstance(value, bool):
        return [other for other in setting.options or (True, False) if other != value]
    steps = [1] if setting.whole else [value / 10, value / 2]
    return [value + sign * step for step in steps for sign in (-1, 1)]


@pytest.mark.parametrize("game", GAMES)
def test_a_setting_moves_some_question_exactly_when_it_is_said_to_be_measured(game):
    probes = [probe for probe in reversed(standard_questions()) if probe.game == game]
    book = {probe: outcome_of(probe, BOOK_RULES) for probe in probes}

    def moves(key, value):
        base = changed(BOOK_RULES, UNLOCKED_BY.get(key, {}))
        try:
            rules = changed(base, {key: value})
        except FlashpointError:
            return None
        before = (book[p] if base is BOOK_RULES else outcome_of(p, base) for p in probes)
        pairs = zip(before, probes, strict=True)
        return any(Impact("", "", a, outcome_of(p, rules)).moved for a, p in pairs)

    settings = {key: s for key, s in book_settings().items() if key.startswith(game)}
    found = {key: {moves(key, v) for v in nearby(s)} - {None} for key, s in settings.items()}
    assert {key for key in settings if True in found[key]} == set(filter(is_measured, settings))
    # A share can move too little to pass any sample. Every other step, either way, must show,
    # but for a penalty of 2, as no winner takes more than 1, and a step off the die.
    stepped = {key for key, s in settings.items() if s.whole or isinstance(s.value, str | bool)}
    assert {key for key in stepped if len(found[key]) > 1} <= {
        "challenge.critical_penalty",
        "wargame.always_hits_from",
        "wargame.wounds_on.four_or_more",
        "wargame.strikes_wound_on.below",
    }


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("morale_dice", "d12"),
        ("allocation", "spread"),
        ("always_hits_from", 5),
        ("never_hits_up_to", 1),
    ],
)
def test_a_rule_that_shooting_and_close_combat_share_moves_both(key, value):
    rules = changed(BOOK_RULES, {f"wargame.{key}": value})
    for kind in "shooting", "melee":
        probes = (p for p in standard_questions() if p.pose(BOOK_RULES).kind == kind)
        assert any(impact_of(probe, BOOK_RULES, rules).moved for probe in probes), kind


def test_what_moved_most_comes_first_and_the_rest_is_accounted_for():
    report = compare(D12, questions=[Morale(morale=3), {"kind": "morale", "morale": 12}])
    shift = next(impact for impact in report.moved if impact.own).biggest
    assert (shift.a, shift.b) == pytest.approx((3 / 36, 3 / 12))
    assert shift.words == ("8.3%", "25%", "+16.7 points")
    sizes = [impact.biggest.size for impact in report.moved]
    assert sizes == sorted(sizes, reverse=True)
    assert sizes[0] == pytest.approx(1 / 6)
    assert {impact.game for impact in report.moved} == {"wargame"}
    assert {"Morale test at 7", "Your question 2 (morale)"} <= {i.name for i in report.unmoved}
    assert len(report.moved) + len(report.unmoved) == len(report.impacts)


def test_a_change_that_no_question_measures_is_named():
    report = compare(HouseRules.read({"wargame.turns": 5, "wargame.morale_dice": "d12"}), D12)
    assert [(c.setting.key, c.a, c.b) for c in report.unmeasured] == [("wargame.turns", 8, 5)]
    assert report.summary.startswith("1 change moved none of")


def test_a_question_that_one_side_refuses_is_reported():
    report = compare(HouseRules.read({"challenge.ratings.trivial": -20}))
    (impact,) = report.impossible
    assert impact.a.answer
    assert "the opposition would start at -10" in impact.b.problem
    assert "1 cannot be answered" in report.summary


def test_rules_that_allow_no_scene_at_all_still_compare():
    empty = {"base_disposition": 0, "disposition_per_character": 0}
    report = compare(HouseRules.read({"challenge": empty}))
    assert {impact.a.question.kind for impact in report.impossible} == {"challenge"}


def test_a_bad_question_is_refused_by_its_position():
    with pytest.raises(InvalidInputError, match="question 2: morale: is missing"):
        compare(D12, questions=[Morale(morale=3), {"kind": "morale"}])


def test_progress_only_rises_and_ends_full():
    seen = []
    compare(D12, progress=lambda done, total: seen.append(done / total))
    assert seen == sorted(seen)
    assert seen[0] < 0.1
    assert seen[-1] == 1


def test_a_near_certainty_is_not_rounded_to_one():
    (holds,) = MEASURES["morale"]
    answer = type("Answer", (), {"holds": 1 - Fraction(1, 10**30)})
    assert holds.words(holds.read(answer)) == ">99.9%"


def test_the_engine_imports_without_the_comparison():
    code = "import sys, flashpoint_engine; print('flashpoint_engine.comparison' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
