"""Each rule, played out on a table with scripted dice. A test's name says which it holds."""

import re

from flashpoint_engine.rules import catalogue
from flashpoint_engine.wargame import battle
from tests.engine.wargame.battle.table import Table, block, line

AB = {"unit": "A", "target": "B"}
TRUCK = "Firebird half-track"
RESERVE = {"unit": "Lancers", "name": "R", "reserve": True}


def duel(gap=9, ours=1, theirs=1, **more):
    return Table([line("A", 10, ours)], [line("B", 11 + gap, theirs)], **more)


def test_every_rule_has_a_test():
    tests = " ".join(name for name in globals() if name.startswith("test_"))
    tested = {f"W{number}" for number in re.findall(r"_w(\d+)", tests)}
    assert tested == {number for number in catalogue() if number.startswith("W")}


def test_w1_eight_turns_of_five_rounds_and_no_stale_commands():
    t, seen = duel(), []
    t.refuses("W1", "pass", turn=2)
    t.refuses("W1", "pass", round="attack")
    while not t.state.result:
        if t.state.player == "Red":
            seen.append(t.state.round)
        t.do("pass", (6, 1) if t.state.round == "initiative" else ())
    assert seen == ["initiative", "order", "deployment", "movement", "attack"] * 8
    t.refuses("W1", "pass")


def test_w2_initiative_under_each_switch():
    def players(switch):
        t = duel(rules={"initiative": switch}).do("pass", (3, 3, 2, 5))
        t.refuses("W2", "pass", player="Red")
        return "".join(player[0] for player, _ in t.state.agenda)

    assert players("first_each_round") == "BRBRBRBR"
    assert players("whole_turn_first") == "BBBBRRRR"
    assert players("winner_only") == "BBBB"


def test_w3_orders_give_and_take_for_one_turn():
    t = duel().to("movement", order="blitzkrieg")
    t.refuses("W3", "order", order="charge")
    t.do("move", **t.shift("A", 5)).to("attack").refuses("W3", "shoot", **AB)
    t.to("attack").do("shoot", (6,), **AB)
    t = duel(3).to("movement", order="mow_em_down")
    t.refuses("W3", "move", **t.shift("A", 1))
    t.to("attack").refuses("W3", "charge", **AB)
    assert not t.do("shoot", (4, 4), **AB).left("B")
    assert not duel(3).to("attack", order="charge").do("charge", (4,), **AB).left("B")
    t = duel().to("attack", "Blue", order="charge")
    assert not t.do("shoot", (3,), unit="B", target="A").left("A")


def test_w4_reserves():
    t = Table([RESERVE], [line("B", 20)]).to("deployment").do("call", (3,), unit="R")
    t.refuses("W4", "call", unit="R")
    t.refuses("W4", "arrive", unit="R", at=[(2, 10), (2, 12)], facing=0)
    t.to("deployment").do("call", (4,), unit="R")
    t.refuses("W4", "arrive", unit="R", at=[(6.6, 10), (6, 12)], facing=0)
    t.refuses("W6", "arrive", unit="R", at=[(6, 10), (6, 14)], facing=0)
    t.do("arrive", unit="R", at=[(6.5, 10), (6, 12)], facing=0).to("movement")
    assert t.check("move", **t.shift("R", 3)).inches == 3
    t.to("attack").refuses("W10", "shoot", unit="R", target="B")


def test_w5_stance():
    t = duel().to("deployment").do("stance", unit="A", stance="prone").to("movement")
    t.refuses("W5", "stance", unit="A", stance="standing")
    t.refuses("W6", "move", **t.shift("A", 2.1))
    t.do("move", **t.shift("A", 2)).to("attack").do("shoot", (4, 1), **AB)
    assert t.to("attack", "Blue").do("shoot", (1, 4), unit="B", target="A").left("A") == [1]


def test_w6_movement():
    pieces = [block(13, 0, 14, 24), block(7, 9, 8, 13, "heavy", impassable=True)]
    red = [line("A", 10, 2), line("F", 11.2)]
    t = Table(red, [line("B", 10, y=14)], polygons=pieces).to("movement")
    for dx, dy in (0, -4.1), (2.6, 0), (-3.9, 0), (0, 4), (1, 0):
        t.refuses("W6", "move", **t.shift("A", dx, dy))
    t.refuses("W6", "move", unit="A", paths=[{"model": 0, "points": [(10, 8.4)]}])
    t.refuses("W6", "move", unit="F", paths=[{"model": 2, "points": [(11.2, 7), (11.2, 9)]}])
    t.do("face", unit="A", facing=45).do("move", **t.shift("A", 2.5))
    assert (t.xs("A"), t["A"].shapes[0].facing) == ([12.5, 12.5], 45)
    t.refuses("W6", "move", **t.shift("A", 0, -1))
    t.to("movement").refuses("W6", "move", **t.shift("A", 2.1))
    t.do("move", **t.shift("A", 1)).to("movement").refuses("W6", "move", **t.shift("A", 0, -2.1))


def test_w7_shoot_then_charge_once_each():
    red, blue = [line("A", 10)], [line("B", 14), line("C", 18)]
    t = Table(red, blue).to("attack").do("shoot", (6,), **AB)
    t.refuses("W7", "shoot", **AB)
    t.do("charge", (1, 6), **AB).refuses("W7", "charge", unit="A", target="C")
    t = Table(red, blue).to("attack").do("charge", (1, 6), **AB)
    t.refuses("W7", "shoot", unit="A", target="C")


def test_w8_w34_units_fight_with_their_cards():
    t = Table([line("A", 10, 5, unit="Grunt")], [line("B", 14, unit="Major")]).to("attack")
    t.do("charge", (3,) * 6 + (4, 5, 5) + (3, 3), **AB)
    assert [f.profile.name for f in t["A"].figures] == ["Grunt"] * 3 + ["Lieutenant"]
    assert (t.left("B"), t["A"].points, t["B"].points) == ([3], 5, 4)


def test_w9_w10_weapons():
    t = Table([line("A", 10, 2, unit="Lancers")], [line("B", 20, 5)]).to("movement")
    t.do("face", unit="A", facing=1).to("attack").do("shoot", (1, 6), **AB)
    assert len(t.left("B")) == 4
    t.to("movement").do("move", **t.shift("A", 1)).to("attack").refuses("W10", "shoot", **AB)
    t = Table([line("A", 10, unit="Brutes")], [line("B", 15)]).to("movement")
    t.do("move", **t.shift("A", 1)).to("attack").refuses("W9", "shoot", **AB, weapon="Sun lance")
    assert not t.do("shoot", (1, 4), **AB).do("charge", (1,), **AB).left("B")


def test_w11_solos():
    def joined():
        red = [line("A", 10, 4), line("S", 7, unit="Major"), line("Far", 6.9, y=14.5, unit="Jarle")]
        return Table(red, [line("B", 20, 2)]).to("order").do("join", unit="S", squad="A")

    t, volley = joined(), {"unit": "B", "target": "A", "dice": (1, 1, 6, 6, 5, 5)}
    t.refuses("W11", "join", unit="Far", squad="A")
    t.refuses("W11", "leave", unit="S")
    assert not t.to("attack", "Blue").do("shoot", **volley)["A"].retreating
    t = joined().to("order").to("attack", "Blue").do("shoot", **volley)
    assert t["A"].retreating
    t.to("order").do("leave", unit="S")
    assert (t["S"].retreating, t.left("S"), t.left("A")) == (True, [3], [1, 1])


def test_w12_to_hit():
    assert duel().to("attack").do("shoot", (4,), **AB).left("B")
    assert not duel().to("attack").do("shoot", (3, 6), **AB).left("B")
    duel(24.1).to("attack").refuses("W12", "shoot", **AB)


def test_w13_long_range_is_judged_for_each_model():
    red = [line("A", 10, 5, unit="Legionaries")]
    t = Table(red, [line("B", 21)], rules={"sight": "arc"}).to("attack")
    t.do("shoot", (4, 4, 3, 3, 3, 3), **AB)
    assert [(len(r.faces), r.needs) for r in t.events[0].rolls] == [
        (2, "3 or lower"),
        (4, "2 or lower"),
    ]


def test_w14_to_wound():
    assert duel().to("attack").do("shoot", (1, 3), **AB).left("B")
    assert not duel().to("attack").do("shoot", (1, 4), **AB).left("B")


def test_w15_allocation():
    for switch, left in ("finish_wounded", [2, 2]), ("spread", [1, 1, 2]):
        t = Table(
            [line("A", 10, 2)], [line("B", 20, 3, unit="Brutes")], rules={"allocation": switch}
        )
        assert t.to("attack").do("shoot", (1, 1, 6, 6), **AB).to("attack").left("B") == left


def test_w16_suppression_lasts_through_the_next_movement_and_attack():
    back = {"unit": "B", "target": "A"}
    assert not duel(3, 2).to("attack").do("shoot", (1, 6), **AB, suppress=True)["B"].suppressed
    t = duel(3, 2).to("attack").do("shoot", (1, 1), **AB, suppress=True).to("attack", "Blue")
    assert t.check("charge", **back)
    t.to("movement", "Blue").refuses("W16", "move", **t.shift("B", 1))
    assert t.to("attack").do("shoot", (1, 6, 4), **AB).left("B") == [1]
    t.to("attack", "Blue").refuses("W16", "charge", **back)
    assert not t.to("movement", "Blue").do("move", **t.shift("B", 1))["B"].suppressed
    t = Table([line("A", 10)], [line("B", 20, unit="Major")]).to("attack")
    t.refuses("W16", "shoot", **AB, suppress=True)


def test_w17_a_blast_catches_friend_and_foe():
    t = Table([line("A", 10), line("F", 14, y=7)], [line("B", 14, 5)]).to("attack")
    t.refuses("W17", "shoot", **AB, weapon="Rigapo grenade")
    t.do("shoot", (2, 1, 1), **AB, weapon="Rigapo grenade", model=2)
    assert ([f.id for f in t["B"].figures], t["F"].place, t.left("A")) == ([5, 6], "lost", [1])


def test_w18_indirect_fire():
    red = [line("A", 10, 2, unit="Mortar team", facing=180)]
    t = Table(red, [line("B", 20)], polygons=[block(15, 0, 16, 24, "heavy")]).to("attack")
    assert not t.do("shoot", (1, 6, 6, 6), **AB).left("B")


def test_w19_lane_and_arc():
    def table(y, **rules):
        return Table([line("A", 10)], [line("B", 16, y=y)], rules=rules).to("attack")

    assert table(13).check("shoot", **AB)
    table(13.1).refuses("W19", "shoot", **AB)
    table(13.1).refuses("W19", "charge", **AB)
    assert table(15, sight="arc").check("shoot", **AB)


def test_w20_what_hides_a_target():
    assert duel(polygons=[block(10.5, 0, 11, 24)]).to("attack").check("shoot", **AB).cover == "none"
    t = Table([line("A", 10), line("F", 15)], [line("B", 20)]).to("attack")
    assert t.check("shoot", **AB).cover == "none"
    t = Table([line("A", 10), line("V", 15, unit=TRUCK)], [line("B", 20)]).to("attack")
    t.refuses("W21", "shoot", **AB)


def test_w21_cover():
    t = duel(polygons=[block(18, 0, 19, 24)]).to("attack")
    assert t.do("shoot", (1, 4), **AB).left("B") == [1]
    t = duel(polygons=[block(18, 0, 19, 10, "heavy")]).to("attack")
    assert t.check("shoot", **AB).cover == "heavy"


def test_w22_charging():
    assert duel(8).to("attack").do("charge", (6, 6), **AB).xs("A") == [18]
    duel(8.1).to("attack").refuses("W22", "charge", **AB)
    t = Table([line("A", 10)], [line("B", 15, unit=TRUCK)]).to("attack")
    t.refuses("W22", "charge", **AB)
    t.to("attack", "Blue").refuses("W22", "charge", unit="B", target="A")
    duel(4, polygons=[block(12, 0, 13, 24, impassable=True)]).to("attack").refuses(
        "W22", "charge", **AB
    )
    t = duel(4, polygons=[block(12, 9, 13, 11, impassable=True)]).to("attack")
    assert 4.5 < t.check("charge", **AB).inches <= 8


def test_w23_w24_striking_and_striking_back():
    assert duel(3).to("attack").do("charge", (3, 3, 4), **AB).left("B") == [1]
    t = duel(3).to("attack").do("charge", (3, 4), **AB)
    assert (t.left("A"), t.left("B")) == ([1], [])
    t = duel(3, rules={"return_strikes": "simultaneous"}).to("attack")
    assert t.do("charge", (3, 4, 3, 4), **AB).state.players_left == ()
    assert t.state.result.winner is None


def test_w25_the_loser_tests_and_the_engaged_are_locked():
    def fought(*test):
        t = Table([line("A", 10), line("C", 8)], [line("B", 14, 2)]).to("attack")
        return t.do("charge", (1, 6, 6, *test), **AB)

    t = fought(6, 6)
    assert (t.state.fights, t.xs("B")) == ((), [18])
    t = fought(1, 1)
    t.refuses("W25", "shoot", unit="C", target="B")
    t.to("attack", "Blue").refuses("W25", "shoot", unit="B", target="C")
    t.to("movement").refuses("W25", "move", **t.shift("A", -1))


def test_w26_w27_heavy_losses_are_tested_once():
    for dice, holds, fails in ("2d6", (3, 4), (4, 4)), ("d12", (7,), (8,)):
        t = duel(theirs=4, rules={"morale_dice": dice}).to("attack").do("shoot", (1, 6), **AB)
        before = t.to("movement").do("face", unit="A", toward=(20, 13)).to("attack").state
        assert t.do("shoot", (1, 6, *fails), **AB)["B"].retreating
        t.state = before
        t.do("shoot", (1, 6, *holds), **AB).to("attack").do("shoot", (1, 6), **AB)
        assert (t["B"].retreating, t.left("B")) == (False, [1])


def routed(x=20, **more):
    t = Table([line("A", x - 6)], [line("B", x, 2)], **more).to("attack")
    return t.do("shoot", (1, 6, 6, 6), **AB)


def test_w28_retreat():
    t = routed().to("attack", "Blue")
    assert t["B"].figures[0].point == (24, 11.5)
    t.refuses("W28", "shoot", unit="B", target="A")
    t.refuses("W28", "charge", unit="B", target="A")
    assert (routed(43.5)["B"].place, routed(43.6)["B"].place) == ("table", "lost")


def test_w29_regrouping():
    t = routed().to("movement", "Blue", (4, 4))
    t.refuses("W29", "move", **t.shift("B", -1))
    assert t.to("movement", "Blue", (3, 4)).do("move", **t.shift("B", -1)).xs("B") == [27]
    t = routed(rules={"initiative": "whole_turn_first"}).to("movement", "Blue", (1, 1))
    assert t.do("move", **t.shift("B", -1)).xs("B") == [23]


def test_w30_a_vehicle_moves_and_fires_each_weapon():
    t = Table([line("A", 10, unit=TRUCK)], [line("B", 24), line("C", 26)]).to("deployment")
    t.refuses("W30", "stance", unit="A", stance="prone")
    t.to("movement").do("move", **t.shift("A", 6)).to("attack", order="charge")
    t.do("shoot", (6,), **AB, weapon="Talon cannon")
    t.refuses("W7", "shoot", **AB, weapon="Talon cannon")
    t.do("shoot", (6,) * 4, unit="A", target="C").refuses("W7", "shoot", **AB)
    t.to("attack", "Blue").refuses("W30", "shoot", unit="B", target="A", suppress=True)


def test_w31_armour_sides():
    def side(facing, shooter="Troops", models=1, **shot):
        red = [line("A", 10, models, unit=shooter)]
        t = Table(red, [line("B", 15, unit=TRUCK, facing=facing)]).to("attack")
        return t.odds("shoot", **AB, **shot).vehicles["B"].shots[0].impact.side

    assert [side(180), side(90), side(0)] == ["front", "side", "rear"]
    assert [side(0, "Mortar team", 2), side(0, weapon="Rigapo grenade")] == ["top", "bottom"]


def test_w32_damage():
    def hit(*faces, **shot):
        blue = [line("B", 20, unit=TRUCK), line("C", 24)]
        t = Table([line("A", 10, 2, unit="Lancers")], blue).to("attack")
        return t.do("shoot", (1, 1, *faces), **AB, **shot)

    assert hit(1, 2)["B"].working == {}
    assert list(hit(1, 3)["B"].working) == [1]
    t = hit(1, 3, cripple=["Rattler machine gun"]).to("attack", "Blue")
    t.refuses("W32", "shoot", unit="B", target="A", weapon="Rattler machine gun")
    t.to("movement", "Blue").refuses("W32", "move", **t.shift("B", 0, 1))
    t.refuses("W35", "face", unit="B", facing=0)
    t = hit(1, 5).to("attack")
    assert t["B"].place == "lost"
    t.refuses("W21", "shoot", unit="A", target="C")


def test_w33_winning():
    goals = [{"x": x, "y": 10, "points": p} for x, p in ((6.5, 10), (6.4, 20), (12, 40))]
    t = Table([line("A", 10)], [line("B", 20), line("C", 14)], rules={"turns": 1}, objectives=goals)
    t.to("attack").do("shoot", (1, 6), **AB).to("order")
    assert (t.state.result.winner, t.state.result.scores) == ("Red", {"Red": 11, "Blue": 0})
    assert duel().to("attack").do("shoot", (1, 6), **AB).state.result.winner == "Red"
    t = routed(objectives=[{"x": 24, "y": 11}])
    assert battle.holders(t.rules, t.state)[0][0] is None


def test_w35_fights_go_on_until_someone_leaves():
    t = duel(3, 3).to("attack").do("charge", (6,) * 4, **AB)
    assert min(t.xs("A")) > 12
    t.to("order").to("attack", dice=(6,) * 4)
    assert [(e.kind, e.unit) for e in t.events] == [("fight", "A")]
    t.to("movement", "Blue").do("fall_back", unit="B")
    assert (t.state.fights, t.xs("B"), t["B"].retreating) == ((), [18], True)


def test_w35_terrain_and_walls_cut_charges_and_retreats():
    duel(4.1, polygons=[block(12, 0, 13, 24)]).to("attack").refuses("W22", "charge", **AB)
    assert routed(polygons=[block(23, 0, 24, 24)]).xs("B") == [22]
    assert routed(polygons=[block(23.5, 0, 24, 24, impassable=True)]).xs("B") == [23]


def test_w35_reserves_wait_for_room_and_count_as_left():
    wall = block(0, 0, 8, 24, impassable=True)
    t = Table([line("A", 10), RESERVE], [line("B", 20)], polygons=[wall]).to("deployment")
    assert t.do("call", (6,), unit="R")["R"].place == "reserve"
    assert not t.to("attack", "Blue").do("shoot", (1, 6), unit="B", target="A").state.result
    t = Table([RESERVE], [line("B", 20)]).to("deployment").do("call", (6,), unit="R")
    assert t.do("pass")["R"].place == "table"


def test_w35_a_solo_outlives_its_squad_and_is_scored_apart():
    t = Table([line("A", 10)], [line("B", 14), line("S", 16, unit="Major")]).to("order", "Blue")
    t.do("join", unit="S", squad="B").to("attack").do("shoot", (1, 6), **AB)
    assert (t["B"].place, t["S"].place) == ("lost", "table")
    assert battle.standing(t.rules, t.state).scores == {"Red": 1, "Blue": 0}


def test_w35_a_loss_scores_for_each_opponent_and_play_goes_on():
    t = Table([line("A", 10)], [line("B", 20)], [line("G", 30)]).to("attack")
    assert t.do("shoot", (1, 6), **AB).do("pass").state.player == "Green"
    assert battle.standing(t.rules, t.state).scores == {"Red": 1, "Blue": 0, "Green": 1}
    assert t.to("order").state.initiative == ("Red", "Green")
