"""The computer plays legally, uses the whole of the rules, and beats random play."""

from dataclasses import replace
from random import Random

import pytest

from flashpoint_engine.core.chance.dice import SeededDice
from flashpoint_engine.wargame import battle

from .table import Table, block, house, line, scenario
from .test_battle_random import check_step, random_rules

FLAG = {"x": 24, "y": 10, "points": 10}


def chosen(table):
    return battle.choose(table.rules, table.state)


def play_round(table):
    """The computer's commands in this round, but for the one that ends it."""
    commands, dice = [], SeededDice(1)
    while not table.state.result and (command := chosen(table)).kind != "pass":
        commands.append(command)
        table.state, _ = battle.apply(table.rules, table.state, command, dice)
    return commands


def test_it_goes_round_a_wall_to_take_an_objective():
    wall = block(12, 4, 13, 16, "heavy", impassable=True)
    setting = scenario(
        [line("A", 4, 4)], [line("B", 46, reserve=True, at=[])], objectives=[FLAG], polygons=[wall]
    )

    def blue_waits(rules, state):
        return battle.choose(rules, state) if state.player == "Red" else battle.Pass(**state.stamp)

    state = battle.Record.begin(house(), setting).play_out(blue_waits, SeededDice(1)).state
    assert state.result.scores == {"Red": 10, "Blue": 0}


@pytest.mark.parametrize("y", [7, 13])
def test_it_moves_into_cover_on_either_hand(y):
    hedge = block(11, y - 1.5, 11.8, y + 1.5)
    t = Table([line("A", 10)], [line("B", 22, 2, y=9.25)], polygons=[hedge]).to("movement")
    before = t.state
    play_round(t)
    assert t.to("attack", "Blue").check("shoot", unit="B", target="A").cover == "light"
    t.state = before
    assert t.to("attack", "Blue").check("shoot", unit="B", target="A").cover == "none"


@pytest.mark.parametrize(("hidden", "target"), [("B", "C"), ("C", "B")])
def test_it_shoots_where_the_odds_are_best(hidden, target):
    blue = [
        line(name, 20, y=y, stance="prone" if name == hidden else "standing")
        for name, y in (("B", 9), ("C", 11))
    ]
    t = Table([line("A", 10)], blue).to("attack")
    assert chosen(t) == t.command("shoot", unit="A", target=target, weapon="Bejuin rifle")


@pytest.mark.parametrize(("hurt", "whole"), ["BC", "CB"])
def test_it_finishes_off_a_unit_before_it_starts_on_another(hurt, whole):
    blue = [line(name, 20, 4, y=y) for name, y in (("B", 4), ("C", 12))]
    t = Table([line("A", 10, 6, y=6)], blue).to("attack")
    t.state = t.state.with_units([replace(t[hurt], figures=t[hurt].figures[1:3], models_lost=2)])
    assert t.odds("shoot", unit="A", target=whole).casualties[whole].mean() > 0
    assert chosen(t).target == hurt


def test_it_throws_no_grenade_at_its_own_feet():
    t = Table([line("A", 10, 5)], [line("B", 11.5, y=13)]).to("attack")
    assert t.odds("shoot", unit="A", target="B", weapon="Rigapo grenade").casualties["A"].mean()
    assert chosen(t).weapon == "Bejuin rifle"


def test_it_suppresses_a_unit_that_is_about_to_take_an_objective():
    blue = [line("B", 29, stance="prone")]
    t = Table([line("A", 22)], blue, rules={"turns": 2}, objectives=[FLAG]).to("attack")
    assert chosen(t).suppress
    assert not chosen(Table([line("A", 22)], blue, rules={"turns": 2}).to("attack")).suppress


def test_it_charges_only_when_it_expects_to_gain():
    t = Table([line("A", 10, 5, unit="Brutes")], [line("B", 17, 8)]).to("attack")
    assert [command.kind for command in play_round(t)] == ["shoot", "charge"]
    t = Table([line("A", 10)], [line("B", 17, 8, unit="Brutes")]).to("attack")
    assert [command.kind for command in play_round(t)] == ["shoot"]


@pytest.mark.parametrize(
    ("red", "blue", "objectives", "order"),
    [
        (line("A", 4, 2, unit="Mortar team"), line("B", 26, 5), [], "mow_em_down"),
        (line("A", 2, 5), line("B", 46), [FLAG], "blitzkrieg"),
        (line("A", 10, 5, unit="Saborai"), line("B", 16, 8, unit="Delvers"), [], "charge"),
    ],
)
def test_it_gives_the_order_that_suits(red, blue, objectives, order):
    assert chosen(Table([red], [blue], objectives=objectives).to("order")).order == order


def test_it_calls_reserves_and_lies_down_to_shoot():
    t = Table([line("A", 10, 5), line("R", 0, reserve=True, at=[])], [line("B", 21, 8)])
    play_round(t.to("deployment", order="mow_em_down"))
    assert "called" in t["R"].done
    assert t["A"].stance == "prone"


def four_players():
    setting = battle.Scenario.named("three-way")
    force = [{"unit": "Seam breakers"}, {"unit": "Tunnel crawler", "reserve": True}]
    fourth = {"name": "Raiders", "edge": "north", "force": force}
    return setting.but(players=[*setting.players, fourth], points_limit=None)


@pytest.mark.parametrize(
    "seed", [*range(4), *(pytest.param(n, marks=pytest.mark.slow) for n in range(4, 100))]
)
def test_it_plays_legally_under_random_rules_and_repeats_itself(seed):
    rules = random_rules(Random(seed))
    setting = four_players() if seed % 4 == 3 else battle.Scenario.named(battle.SCENARIOS[seed % 4])
    record = battle.Record.begin(rules, setting).play_out(battle.choose, SeededDice(seed))
    # A replayed game shares nothing that the opponent has remembered.
    replayed = battle.Record.from_json(record.to_json())
    for step, entry in enumerate(record.entries):
        before = replayed.at(step).state
        check_step(rules, before, entry)
        if step % 5 == 0:
            assert battle.choose(rules, before) == entry.command


@pytest.mark.parametrize(
    ("games", "least"), [(6, 5), pytest.param(200, 180, marks=pytest.mark.slow)]
)
def test_it_beats_random_play_from_either_side(games, least):
    setting = battle.Scenario.named("standard")

    def wins(seed):
        side, random = setting.players[seed % 2].name, Random(seed)

        def either(rules, state):
            if state.player == side:
                return battle.choose(rules, state)
            return battle.random_command(rules, state, random)

        record = battle.Record.begin(house(), setting).play_out(either, SeededDice(seed))
        return record.state.result.winner == side

    won = sum(map(wins, range(games)))
    print(f"The computer won {won} of {games}.")
    assert won >= least
