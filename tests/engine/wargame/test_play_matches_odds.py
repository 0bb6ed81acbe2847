"""Playing every sequence of die faces must give the exact odds, under any rules and traits."""

from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from random import Random

import pytest
from hypothesis import assume, given, reject, settings
from hypothesis import strategies as st

from flashpoint_engine.core.chance.dice import OutOfDiceError, ScriptedDice
from flashpoint_engine.wargame import Armour, WargameRules, Weapon
from flashpoint_engine.wargame.combat.fight_odds import fight_odds
from flashpoint_engine.wargame.combat.fights import roll_fight
from flashpoint_engine.wargame.combat.fire import Fire
from flashpoint_engine.wargame.combat.grenades import Caught, blast_odds, roll_blast
from flashpoint_engine.wargame.combat.morale import morale_test, roll_morale
from flashpoint_engine.wargame.combat.troops import FiringGroup, Hull, Soldier, Troop
from flashpoint_engine.wargame.combat.vehicles import roll_at_vehicle, vehicle_odds, wreck_chance
from flashpoint_engine.wargame.combat.volleys import (
    roll_suppression,
    roll_volley,
    set_up_suppression,
    volley_odds,
)
from flashpoint_engine.wargame.traits.acting import acting
from flashpoint_engine.wargame.traits.conditions import Bearer, Moment
from flashpoint_engine.wargame.turn import reserves_need, roll_reserves
from tests.strategies import TRAIT_NAMES, house_rules, with_some_traits

MOST_PLAYS = 2000
"""An attack that needs more is too long to play out, and another is drawn."""

rules = st.builds(
    with_some_traits,
    st.integers(0, 10**6).map(Random),
    house_rules(WargameRules()).filter(lambda rules: max(rules.hit_die, rules.wound_die) <= 8),
)
names = st.sampled_from([TRAIT_NAMES[:1], TRAIT_NAMES[1:], (), TRAIT_NAMES[2:], TRAIT_NAMES])
orders = st.sampled_from([None, None, None, None, "blitzkrieg", "mow_em_down", "charge"])
covers = st.sampled_from(["none", "none", "light", "heavy"])
stances = st.sampled_from(["standing", "standing", "crouching", "prone"])


def every_outcome(play, outcome):
    """The chance of each outcome, over every face of every die that `play` asks for.

    Handfuls that the game itself marks with the same result lead to the same place, so the
    search goes on from only one of them. Dice that are thrown together have no order.
    """
    chances, plays = Counter(), 0
    waiting = [((), Fraction(1), 0)]
    while waiting:
        faces, chance, handfuls = waiting.pop()
        try:
            chances[outcome(play(ScriptedDice(faces)))] += chance
        except OutOfDiceError as more:
            if (plays := plays + comb(more.sides + more.count - 1, more.count)) > MOST_PLAYS:
                reject()
            alike = {}
            for handful in combinations_with_replacement(range(1, more.sides + 1), more.count):
                played = play(ScriptedDice(faces + handful + (1,) * 500))
                result = [roll for roll in played.rolls if roll.faces][handfuls].result
                alike.setdefault(result, []).append(handful)
            for same in alike.values():
                share = Fraction(sum(map(orderings, same)), more.sides**more.count)
                waiting.append((faces + same[-1], chance * share, handfuls + 1))
    return chances


def orderings(handful):
    return factorial(len(handful)) // prod(map(factorial, Counter(handful).values()))


def margin(chances, place):
    totals = Counter()
    for outcome, chance in chances.items():
        totals[outcome[place]] += chance
    return totals


def of(die):
    return {n: Fraction(weight, die.denominator()) for n, weight in die.items()}


def volleys(grenade=False, damage=(3, 7)):
    weapon = st.builds(
        Weapon,
        shots=st.integers(1, 2),
        damage=st.integers(*damage),
        effective_range=st.just(12),
        max_range=st.just(24),
        type=st.sampled_from(["mobile", "heavy"]),
        grenade=st.just(grenade),
        indirect=st.just(False) if grenade else st.booleans(),
        ignores_long_range=st.booleans(),
        traits=names,
    )
    group = st.builds(
        FiringGroup,
        weapon=weapon,
        models=st.just(1),
        accuracy=st.integers(2, 6),
        distance=st.sampled_from([6, 12, 18]),
        stance=stances,
        order=orders,
        side=st.sampled_from(["front", "side", "rear"]),
        traits=names,
    )
    return st.lists(group, min_size=1, max_size=2)


@st.composite
def soldiers(draw):
    hit_points = draw(st.integers(1, 2))
    return Soldier(
        hit_points=hit_points,
        wounds=draw(st.integers(0, hit_points - 1)),
        defence=draw(st.integers(3, 4)),
        morale=draw(st.integers(4, 10)),
        strikes=1,
        combat_skill=draw(st.integers(3, 4)),
        attack=draw(st.integers(4, 5)),
        profile=draw(st.sampled_from("ab")),
        solo=draw(st.sampled_from([False, False, False, True])),
        traits=draw(names),
        blades=draw(names),
    )


def troops(members):
    return st.builds(
        Troop,
        soldiers=members.map(tuple),
        cover=covers,
        stance=stances,
        order=orders,
        suppressed=st.booleans(),
        models_lost=st.integers(0, 1),
        solo_just_joined=st.booleans(),
        moved=st.booleans(),
        charging=st.booleans(),
    )


mixed = troops(st.lists(soldiers(), min_size=1, max_size=4))


@settings(max_examples=30)
@given(rules, volleys(), mixed)
def test_a_volley_at_a_mixed_unit(rules, volley, target):
    played = every_outcome(
        lambda dice: roll_volley(rules, volley, target, dice),
        lambda play: (play.casualties, play.retreats, play.after.tested_for_losses),
    )
    odds = volley_odds(rules, volley, target)
    assert margin(played, 0) == of(odds.casualties)
    assert (margin(played, 1)[True], margin(played, 2)[True]) == (odds.retreat, odds.tests)


@settings(max_examples=15)
@given(rules, volleys(grenade=True), troops(soldiers().map(lambda s: [s] * 3)), st.integers(1, 2))
def test_a_blast(rules, volley, target, caught):
    assume(sum(group.weapon.shots for group in volley) <= 2)
    played = every_outcome(
        lambda dice: roll_blast(rules, volley, [Caught(target, (*range(caught),))], dice),
        lambda play: (play.troops[0].casualties, play.troops[0].retreats),
    )
    odds = blast_odds(rules, volley, target, caught)
    assert margin(played, 0) == of(odds.casualties)
    assert margin(played, 1)[True] == odds.retreat


@settings(max_examples=15)
@given(rules, volleys(grenade=True), troops(st.lists(soldiers(), min_size=2, max_size=2)))
def test_a_blast_on_a_mixed_unit(rules, volley, target):
    assume(sum(group.weapon.shots for group in volley) <= 2)
    fire = Fire(tuple(volley), target, caught=(Caught(target, (0, 1)),))
    played = every_outcome(
        lambda dice: fire.roll(rules, dice), lambda play: play.troops[fire.name].casualties
    )
    assert played == of(fire.odds(rules).casualties[fire.name])


@settings(max_examples=30)
@given(rules, volleys(), mixed)
def test_suppression(rules, volley, target):
    played = every_outcome(
        lambda dice: roll_suppression(rules, volley, target, dice), lambda play: play.suppressed
    )
    assert played[True] == set_up_suppression(rules, volley, target).chance


@settings(max_examples=30)
@given(rules, volleys(damage=(5, 11)) | volleys(grenade=True), st.integers(0, 2), covers, names)
def test_a_vehicle(rules, volley, weapons, cover, traits):
    assume(sum(group.weapon.shots for group in volley) <= 3)
    armour = Armour(front=9, side=8, rear=6, top=7, bottom=5)
    hull = Hull(armour=armour, weapons=weapons, cover=cover, traits=traits)
    played = every_outcome(
        lambda dice: roll_at_vehicle(rules, volley, hull, dice),
        lambda play: (play.damage.wrecked, play.damage.immobilised, play.damage.crippled),
    )
    odds = vehicle_odds(rules, volley, hull)
    assert (margin(played, 0)[True], margin(played, 1)[True]) == (odds.wrecked, odds.immobilised)
    assert margin({k: p for k, p in played.items() if not k[0]}, 2) == odds.crippled
    assert played[False, False, 0] == odds.unharmed
    assert abs(wreck_chance(rules, volley, hull) - odds.wrecked) < 1e-12


@settings(max_examples=15)
@given(
    rules,
    troops(st.lists(soldiers(), min_size=1, max_size=2)),
    troops(st.lists(soldiers(), min_size=1, max_size=3)),
)
def test_a_fight_between_mixed_units(rules, attacker, defender):
    played = every_outcome(
        lambda dice: roll_fight(rules, attacker, defender, dice),
        lambda p: (
            p.attacker.casualties,
            p.defender.casualties,
            p.attacker.retreats,
            p.defender.retreats,
            p.loser,
        ),
    )
    odds = fight_odds(rules, attacker, defender)
    for place, (role, side) in enumerate(
        [("attacker", odds.attacker), ("defender", odds.defender)]
    ):
        assert margin(played, place) == of(side.casualties)
        assert margin(played, place + 2)[True] == side.retreats
        assert margin(played, 4)[role] == side.loses


@settings(max_examples=20)
@given(rules, st.integers(0, 13))
def test_morale(rules, morale):
    effects, _ = acting(rules.traits, Moment(), Bearer(traits=TRAIT_NAMES))
    test = morale_test(rules, morale, effects)
    played = every_outcome(lambda dice: roll_morale(test, dice), lambda play: play.holds)
    assert played[True] == test.holds


@pytest.mark.parametrize("reroll", ["failures", "successes"])
def test_reserves(reroll):
    trait = {"name": "Alpha", "effects": [{"roll": "reserves", "reroll": reroll}]}
    rules = WargameRules.read({"traits": [trait], "reserves_arrive_on": 5})
    effects, _ = acting(rules.traits, Moment(), Bearer(traits=("Alpha",)))
    played = every_outcome(
        lambda dice: roll_reserves(rules, dice, effects=effects), lambda play: play.arrives
    )
    expected = Fraction(5 if reroll == "failures" else 1, 9)
    assert played[True] == reserves_need(rules, effects).chance == expected
