from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import d6

from flashpoint_engine.core.chance.dice import SeededDice
from flashpoint_engine.core.chance.trials import average
from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.wargame import (
    Melee,
    Morale,
    Shooting,
    Suppression,
    VehicleShooting,
    WargameRules,
)
from tests.strategies import house_rules

BOOK = WargameRules()
RIFLE = {"shots": 2, "damage": 3, "effective_range": 18, "max_range": 30}
SQUAD = {"models": 5, "hit_points": 1, "defence": 3, "morale": 7}
FIGHTER = {**SQUAD, "strikes": 2, "combat_skill": 3, "attack": 3}
TANK = {
    "armour": {"front": 9, "side": 8, "rear": 6, "top": 7, "bottom": 5},
    "side": "rear",
    "weapons": 2,
}


def firing(kind=Shooting, shooter=(), weapon=(), target=(), **more):
    return kind.read(
        {
            "shooter": {"models": 4, "accuracy": 3, **dict(shooter)},
            "weapon": RIFLE | dict(weapon),
            "distance": 10,
            "target": (TANK if kind is VehicleShooting else SQUAD) | dict(target),
            **more,
        }
    )


def chances(die):
    return {n: Fraction(weight, die.denominator()) for n, weight in die.items() if weight}


def test_several_weapons_match_icepool():
    cannon = {"weapon": RIFLE | {"damage": 9, "shots": 4}, "accuracy": 5, "distance": 20}
    answer = firing(extra_weapons=[cannon], target={"hit_points": 2, "models": 4}).answer(BOOK)
    wounds = 8 @ ((d6 <= 3) & (d6 >= 4)) + 2 @ (d6 <= 4)
    assert chances(answer.casualties) == chances(wounds.map(lambda n: min(n // 2, 4)))


def test_a_blast_matches_icepool():
    question = firing(weapon={"grenade": True}, target={"hit_points": 2, "in_blast": 4})
    expected = (8 @ (d6 <= 3)).map(lambda hits: 4 @ (hits @ (d6 >= 4) >= 2))
    assert chances(question.answer(BOOK).casualties) == chances(expected)


def test_only_strong_enough_weapons_join_in_suppression():
    weak = {"weapon": RIFLE | {"damage": 2}, "models": 3}
    both = firing(Suppression, extra_weapons=[weak]).answer(BOOK)
    assert both.suppressed == firing(Suppression).answer(BOOK).suppressed == Fraction(93, 256)
    assert any("too weak" in step.text for step in both.steps)


def test_an_impossible_roll_does_not_work_on_a_six():
    answer = firing(target={"defence": 5, "cover": "heavy"}).answer(BOOK)
    assert chances(answer.casualties) == {0: 1}


@pytest.mark.parametrize(
    ("changes", "rule"),
    [
        ({"distance": 31}, "W12"),
        ({"shooter": {"order": "blitzkrieg"}}, "W3"),
        ({"shooter": {"moved": True}, "weapon": {"type": "heavy"}}, "W10"),
    ],
)
def test_a_barred_attack_does_nothing_and_says_why(changes, rule):
    question = firing(**changes)
    answer, played = question.answer(BOOK), question.play(BOOK, SeededDice(1))
    assert chances(answer.casualties) == {0: 1}
    assert [step.rule for step in answer.steps] == [step.rule for step in played.steps] == [rule]


def test_the_two_morale_dice_agree_only_at_7_and_12():
    d12 = BOOK.but(morale_dice="d12")
    tests = [Morale(morale=morale) for morale in range(1, 13)]
    assert [t.morale for t in tests if t.answer(BOOK).holds == t.answer(d12).holds] == [7, 12]


stat = st.integers(0, 9)


@settings(max_examples=60)
@given(house_rules(BOOK), stat, stat, stat, st.booleans(), st.integers(0, 31))
def test_chances_add_up(rules, accuracy, damage, defence, grenade, distance):
    shot = {
        "shooter": {"accuracy": accuracy},
        "weapon": {"damage": damage, "grenade": grenade},
        "distance": distance,
    }
    volley = firing(**shot, target={"defence": defence, "in_blast": 3}).answer(rules)
    assert sum(map(Fraction, volley.to_json()["casualties"].values())) == 1
    assert 0 <= volley.retreat <= volley.detail.tests <= 1
    tank = firing(VehicleShooting, **shot).answer(rules)
    assert sum(tank.crippled.values()) == 1 - tank.wrecked >= tank.immobilised >= 0
    sides = {"attacker": FIGHTER | {"attack": damage}, "defender": FIGHTER | {"defence": defence}}
    fight = Melee.read(sides).answer(rules)
    assert 0 <= fight.attacker_retreats + fight.defender_retreats <= 1


@settings(max_examples=60)
@given(house_rules(BOOK, most_numbers=0), stat, stat, stat, st.booleans())
def test_a_bonus_never_hurts_its_owner(rules, accuracy, damage, morale, grenade):
    def answer(accuracy, damage, morale):
        weapon, target = {"damage": damage, "grenade": grenade}, {"morale": morale, "in_blast": 3}
        return firing(shooter={"accuracy": accuracy}, weapon=weapon, target=target).answer(rules)

    base = answer(accuracy, damage, morale)
    assert average(answer(accuracy + 1, damage, morale).casualties) >= average(base.casualties)
    assert average(answer(accuracy, damage + 1, morale).casualties) >= average(base.casualties)
    assert answer(accuracy, damage, morale + 1).retreat <= base.retreat


def test_fractions_too_long_for_str_are_still_written():
    question = firing(
        shooter={"models": 300},
        weapon={"grenade": True, "shots": 1, "damage": 2},
        target={"models": 60, "in_blast": 40},
    )
    assert max(map(len, question.answer(BOOK).to_json()["casualties"].values())) > 2 * 4300


def test_a_thousand_shots_and_sixty_a_side():
    volley = firing(shooter={"models": 500}, target={"models": 60, "hit_points": 10}).answer(BOOK)
    assert float(average(volley.casualties)) == pytest.approx(24.55, abs=0.01)
    side = FIGHTER | {"models": 60, "hit_points": 5, "strikes": 17}
    fight = Melee.read({"attacker": side, "defender": side}).answer(BOOK)
    assert fight.defender_retreats > fight.attacker_retreats


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"shooter": {"moved": True, "order": "mow_em_down"}}, "shooter.moved"),
        ({"shooter": {"vehicle": True, "stance": "prone"}}, "no stance"),
        ({"shooter": {"models": -1}}, "shooter.models"),
        ({"shooter": {"models": 1000}, "weapon": {"shots": 3}}, "up to 2,000"),
        ({"weapon": {"grenade": True, "indirect": True}}, "not both"),
        ({"weapon": {"max_range": 3}}, "max_range"),
        ({"distance": float("nan")}, "distance"),
        ({"target": {"in_blast": 6}}, "in_blast"),
        ({"extra_weapons": [{"weapon": RIFLE | {"grenade": True}}]}, "in place of other"),
        (
            {
                "shooter": {"models": 1000},
                "weapon": {"grenade": True},
                "target": {"models": 60, "in_blast": 60},
            },
            "too many grenades",
        ),
    ],
)
def test_refusals_name_the_cause(changes, message):
    with pytest.raises(InvalidInputError, match=message):
        firing(**changes).answer(BOOK)
