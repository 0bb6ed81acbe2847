"""What the table and the opponent ask of the engine between commands."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import dist

import pytest

from flashpoint_engine.core.chance.dice import OutOfDiceError, ScriptedDice
from flashpoint_engine.core.errors import IllegalActionError
from flashpoint_engine.wargame import battle
from flashpoint_engine.wargame.movement import chains
from tests.engine.wargame.battle.table import Table, block, line


def steer(t, point, **more):
    return t.play(battle.move_toward(t.rules, t.state, "A", point, **more))


def squad(*polygons, models=3, **more):
    return Table([line("A", 10, models, **more)], [line("B", 40)], polygons=polygons).to("movement")


@pytest.mark.parametrize(("hedge", "x"), [(30, 14), (13.5, 13), (11, 12)])
def test_a_squad_goes_as_far_as_terrain_allows(hedge, x):
    assert steer(squad(block(hedge, 0, hedge + 1, 24)), (40, 11.5)).xs("A") == [x] * 3


def test_a_move_keeps_to_the_table_and_follows_waypoints():
    t = steer(squad(y=2), (10, -20), facing=10)
    assert (round(t["A"].shapes[0].y, 1), t["A"].shapes[0].facing) == (0.5, 10)
    assert dist(steer(squad(), (12, 20), via=[(12, 11.5)])["A"].centre, (12, 13.5)) < 0.01
    with pytest.raises(IllegalActionError, match="already moved"):
        steer(t, (20, 10))


@pytest.mark.parametrize("more", [{"models": 5}, {"models": 1, "unit": "Tunnel crawler"}])
def test_a_unit_finds_its_way_round_a_wall(more):
    t = squad(block(13, 8, 14, 16, "heavy", impassable=True), **more)
    for _ in range(6):
        if dist(t["A"].centre, (20, 12)) > 1:
            steer(t, (20, 12)).to("movement")
    assert dist(t["A"].centre, (20, 12)) <= 1


def test_a_broken_chain_is_mended():
    at = [(20, 7), (20, 10), (20, 13)]
    t = Table([line("A", 20, 3) | {"at": at}], [line("B", 24)], rules={"blast_radius": 0})
    t.to("attack", "Blue").do("shoot", (1,), unit="B", target="A", weapon="Rigapo grenade", model=1)
    t.to("movement").refuses("W6", "move", **t.shift("A", -1))
    steer(t, (0, 10))
    assert len(chains(t.rules, [f.point for f in t["A"].figures])) == 1
    assert max(t.xs("A")) < 18


def test_single_models_are_adjusted_in_a_draft():
    t = squad(models=2)
    draft = battle.adjusted(t.rules, t.state, "A", 0, (30, 10))
    assert battle.refusal(t.rules, t.state, draft).rule == "W6"
    draft = battle.adjusted(t.rules, t.state, "A", 1, (12, 11.5), draft=draft)
    assert t.play(draft).xs("A") == [14, 12]


def test_rounds_with_nothing_to_decide():
    t = Table([line("A", 10)], [line("B", 40)])
    assert battle.forced(t.rules, t.state) == t.command("pass")
    assert not battle.forced(t.rules, t.to("order").state)
    assert not battle.forced(t.rules, t.to("deployment").state)
    assert battle.forced(t.rules, t.state, ignore=["stance"])
    assert battle.forced(t.rules, t.to("attack").state)
    t = Table([line("A", 10)], [line("B", 30)]).to("attack")
    assert not battle.forced(t.rules, t.state)
    can = battle.actions(t.rules, t.state, "A")
    assert (can["shoot"], can["charge"].rule) == (None, "W22")
    options = battle.attack_options(t.rules, t.state, "A")
    assert [o.barred and o.barred.rule for o in options] == [None, None, "W12", "W22"]


@pytest.mark.parametrize("shot", [{}, {"weapon": "Rigapo grenade", "model": 1}])
def test_the_odds_are_those_of_every_way_the_dice_can_fall(shot):
    blue = [line("B", 14, unit="Troops"), line("S", 15.5, unit="Sentrion")]
    t = Table([line("A", 10)], blue, polygons=[block(12, 0, 13, 24)]).to("order", "Blue")
    t.do("join", unit="S", squad="B").to("attack")
    command, found = t.command("shoot", unit="A", target="B", **shot), Counter()
    waiting = [()]
    while waiting:
        faces = waiting.pop()
        try:
            after, _ = battle.apply(t.rules, t.state, command, ScriptedDice(faces))
        except OutOfDiceError as need:
            waiting += [faces + more for more in product(range(1, 7), repeat=need.count)]
        else:
            found[3 - sum(len(u.figures) for u in after.units)] += Fraction(1, 6 ** len(faces))
    odds = battle.attack_odds(t.rules, t.state, command).casualties["B"]
    assert {count: odds.probability(count) for count in odds.outcomes()} == found
    assert 0 < found[1] < 1
