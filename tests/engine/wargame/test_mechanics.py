"""Set-up and rolled play, as a full battle uses them."""

from dataclasses import replace
from fractions import Fraction

import pytest

from flashpoint_engine.core.chance.dice import ScriptedDice
from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.wargame import Armour, WargameRules, Weapon
from flashpoint_engine.wargame.combat.fights import roll_fight, set_up
from flashpoint_engine.wargame.combat.firing import aim, cover_bonus, wound_need
from flashpoint_engine.wargame.combat.grenades import Caught, blast_odds, roll_blast
from flashpoint_engine.wargame.combat.morale import must_test, unit_test
from flashpoint_engine.wargame.combat.troops import (
    FiringGroup,
    Hull,
    Soldier,
    Troop,
    allocate,
    defence_of,
)
from flashpoint_engine.wargame.combat.volleys import roll_volley, volley_odds

BOOK = WargameRules()
RIFLE = Weapon(shots=3, damage=3, effective_range=12, max_range=24)
GRUNT = Soldier(hit_points=1, defence=3, morale=6, profile="Grunt")
MAJOR = Soldier(hit_points=3, defence=6, morale=10, profile="Major", solo=True)


def group(weapon=RIFLE, **changes):
    return FiringGroup(**{"weapon": weapon, "models": 1, "accuracy": 3, "distance": 6} | changes)


def troop(*soldiers, **state):
    return Troop(soldiers=soldiers, **state)


def test_the_wound_table():
    words = [wound_need(BOOK, 5, defence).words for defence in range(4, 11)]
    assert words == ["always", "4 or higher", "5 or higher", "5 or higher", "a 6", "never", "never"]


@pytest.mark.parametrize(
    ("distance", "shots", "needs"), [(12, 6, 3), (12.01, 2, 2), (24, 2, 2), (24.01, 0, 0)]
)
def test_range_bands_include_their_far_edge(distance, shots, needs):
    shot = aim(BOOK, group(models=2, distance=distance))
    assert (shot.shots, shot.hit.number) == (shots, needs)


def test_house_rules_reach_the_roll_to_hit():
    rules = BOOK.but(always_hits_from=5, long_range_shots=0.7, long_range_accuracy=0)
    shot = aim(rules, group(RIFLE.but(shots=10), accuracy=5, distance=20))
    assert (shot.shots, shot.hit.words) == (7, "always")


@pytest.mark.parametrize(("way", "bonus"), [("stance_adds", 3), ("all_add", 4), ("best_only", 2)])
def test_cover_stacking(way, bonus):
    assert cover_bonus(BOOK.but(cover_stacking=way), "heavy", "prone", suppressed=True)[0] == bonus


def test_a_mixed_unit_uses_the_most_common_value_and_the_higher_on_a_tie():
    assert defence_of(BOOK, troop(MAJOR, GRUNT, GRUNT))[0] == 3
    assert defence_of(BOOK, troop(MAJOR, GRUNT))[0] == 6
    assert unit_test(BOOK, troop(MAJOR, GRUNT, GRUNT)).morale == 6
    assert unit_test(BOOK, troop(MAJOR, GRUNT)).morale == 10
    assert unit_test(BOOK, troop(MAJOR, GRUNT, GRUNT, solo_just_joined=True)).morale == 10


def test_the_most_common_profile_takes_wounds_first():
    brute = Soldier(hit_points=2, defence=4, morale=7, profile="Brute")
    unit = troop(MAJOR, brute, replace(brute, wounds=1), brute)
    assert allocate(BOOK, unit, 99) == (2, 1, 1, 3, 3, 0, 0, 0)
    assert allocate(BOOK.but(allocation="spread"), unit, 6) == (1, 3, 1, 2, 3, 0)
    assert allocate(BOOK, troop(MAJOR, GRUNT), 1) == (1,)


def test_heavy_losses_are_tested_once_and_ignore_a_solo():
    unit = troop(GRUNT, GRUNT, GRUNT, MAJOR, models_lost=1)
    assert must_test(BOOK, unit, unit.after([0]))
    assert not must_test(BOOK, unit, unit.after([3, 3, 3]))
    assert not must_test(BOOK, unit, unit.after([0, 1, 2]))
    tested = replace(unit, tested_for_losses=True)
    assert not must_test(BOOK, tested, tested.after([0]))


def test_groups_fire_from_their_own_ranges():
    volley, target = [group(), group(distance=20)], troop(*[GRUNT] * 4)
    dice = ScriptedDice([3, 4, 1, 4, 3, 2, 6, 3, 4])
    played = roll_volley(BOOK, volley, target, dice)
    assert [(roll.needs, roll.successes) for roll in played.rolls] == [
        ("3 or lower", 2),
        ("4 or higher", 1),
        ("2 or lower", 1),
        ("4 or higher", 1),
        ("6 or lower on 2D6", 0),
    ]
    assert (played.casualties, played.retreats, dice.unused) == (2, True, ())
    assert Fraction(3, 4) + Fraction(1, 6) == volley_odds(BOOK, volley, target).mean_wounds


def test_a_blast_rolls_for_each_model_with_its_own_defence_and_its_units_cover():
    grenade = RIFLE.but(shots=1, damage=5, grenade=True)
    foes, friends = troop(GRUNT, MAJOR, GRUNT, GRUNT), troop(GRUNT, cover="heavy")
    hull = Hull(armour=Armour(front=9, side=8, rear=7, top=7, bottom=5), weapons=1)
    caught = [Caught(foes, (0, 1)), Caught(friends, (0,))]
    played = roll_blast(BOOK, [group(grenade)], caught, ScriptedDice([1, 5, 3, 3]), [hull])
    assert [roll.needs for roll in played.rolls[1:4]] == ["always", "5 or higher", "4 or higher"]
    assert [unit.wounded for unit in played.troops] == [(0, 1), ()]
    assert played.hulls[0].immobilised
    with pytest.raises(InvalidInputError, match="all alike"):
        blast_odds(BOOK, [group(grenade)], foes, 2)


def test_the_originals_example_fight():
    fighter = Soldier(hit_points=2, defence=3, morale=8, strikes=2, combat_skill=3, attack=4)
    attackers, defenders = troop(*[fighter] * 4), troop(*[replace(fighter, strikes=4)] * 4)
    dice = ScriptedDice([1] * 4 + [6] * 4 + [1] * 7 + [6] + [4, 6])
    played = roll_fight(BOOK, attackers, defenders, dice)
    assert (len(played.defender.wounded), played.defender.casualties) == (4, 2)
    assert (len(played.attacker.wounded), played.attacker.casualties) == (7, 3)
    assert (played.loser, played.attacker.retreats, played.engaged) == ("attacker", True, False)
    assert sum(each.count * each.mean for each in set_up(BOOK, attackers, defenders)) == 4


@pytest.mark.parametrize(
    "changes",
    [
        {"cover": {"heavy_from": 95}},
        {"vehicle_damage": {"wrecked_from": 2}},
        {"always_hits_from": 2, "never_hits_up_to": 2},
        {"orders": {"charge": {"attack": 2}}},
    ],
)
def test_tables_out_of_order_and_half_written_rows_are_refused(changes):
    with pytest.raises(InvalidInputError):
        WargameRules.read(changes)
