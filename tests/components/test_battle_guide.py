from random import Random

import pytest

from flashpoint_engine import HouseRules
from flashpoint_engine.core.chance.dice import SeededDice
from flashpoint_widgets.components.wargame.battle_table.guide.words import TITLES, advice
from flashpoint_widgets.components.wargame.battle_table.inputs import Selection
from flashpoint_widgets.components.wargame.battle_table.playing import flow
from tests.absurd import ABSURD
from tests.components.battle_players import Table, idle, obedient, wayward

HOUSES = {
    "book": {},
    "absurd": ABSURD,
    "one turn": {"wargame.turns": 1},
    "winner only": {"wargame.initiative": "winner_only"},
    "no charges": {"wargame.charge_reach": 0, "wargame.terrain_speed": 0},
}


def guided(monkeypatch, seed, house=None):
    dice = SeededDice(seed)
    monkeypatch.setattr(flow, "screen_dice", lambda: dice)
    return Table(HouseRules.read(house or {}), guided=True).act("begin")


def played(table, learner, seed=0):
    """The guide's cards, in the order shown."""
    random, cards = Random(seed), []
    for _ in range(3000):
        cards.append(table.data["guide"] or "")
        if table.data["stage"] == "over":
            return cards
        learner(table, random)
    raise AssertionError("the battle did not end")


@pytest.mark.parametrize("seed", range(2))
def test_the_large_button_leads_through_each_lesson_in_turn(monkeypatch, seed):
    table = guided(monkeypatch, seed)
    cards = played(table, obedient)[:-1]
    met = [title for card in cards for title in TITLES.values() if f"<b>{title}. " in card]
    assert list(dict.fromkeys(met))[:6] == ["Move", "Shoot", "Cover", "Orders", "Charge", "Morale"]
    mine = [e.command.kind for e in table.record.entries if e.command.player == "Phoenar"]
    assert [kind for kind in dict.fromkeys(mine) if kind != "pass"][:4] == [
        "move",
        "shoot",
        "order",
        "charge",
    ]


@pytest.mark.parametrize("house", HOUSES)
@pytest.mark.parametrize(
    "learner", [obedient, *(pytest.param(each, marks=pytest.mark.slow) for each in (idle, wayward))]
)
def test_it_ends_with_every_lesson_whatever_is_done(monkeypatch, learner, house):
    last = played(guided(monkeypatch, house, HOUSES[house]), learner)[-1]
    assert last.count("<li>") == 6


def test_a_learner_who_never_shoots_or_charges_still_gets_to_the_last_lesson(monkeypatch):
    assert any("Morale. " in card for card in played(guided(monkeypatch, 1), idle)[:-1])


def test_the_first_lesson_offers_only_moving(monkeypatch):
    table = guided(monkeypatch, 0)
    while table.data["stage"] == "watching":
        table.act("step")
    assert table.data["stage"] == "movement"
    labels = [button["label"] for button in table.buttons()]
    assert labels == ["Head for ✕", "End round", "Grunts", "Ashwalkers", "Major"]


def test_undo_and_a_reload_keep_to_the_lesson(monkeypatch):
    table = guided(monkeypatch, 0)
    while table.data["stage"] != "attack":
        obedient(table, None)
    again = Table(guided=True)
    again.session.load(table.stored)
    assert "2 of 6" in again.data["guide"]
    assert "1 of 6" in again.act("undo").data["guide"]


def test_the_guide_gives_the_numbers_of_the_house_rules(monkeypatch):
    house = {
        "wargame.charge_reach": 3,
        "wargame.morale_dice": "d12",
        "wargame.cover.light_bonus": 2,
    }
    recap = played(guided(monkeypatch, 0, house), idle)[-1]
    assert "3 × Speed" in recap
    assert "rolls a D12" in recap
    assert "+2 Defence" in recap


def lesson_reached(table, title, stage):
    for _ in range(300):
        if f"<b>{title}. " in (table.data["guide"] or "") and table.data["stage"] == stage:
            return table
        obedient(table, None)
    raise AssertionError(f"the guide never came to {title}")


def test_the_cover_lesson_aims_at_a_squad_in_cover_and_speaks_of_the_target(monkeypatch):
    table = lesson_reached(guided(monkeypatch, 0), "Cover", "attack")
    assert table.data["field"]["aimed"] == "Sentries"
    assert "Sentries have light cover" in table.data["guide"]
    assert "100% covered" in table.words
    assert "Nothing shelters Pickets" in table.press("Grunts").data["guide"]


def test_the_morale_lesson_sets_a_task_for_each_round(monkeypatch):
    table = lesson_reached(guided(monkeypatch, 0), "Morale", "order")
    assert "make one of theirs run" in table.data["guide"]
    game = table.session.state.inputs.game
    assert "head for the well" in advice(game, "movement", Selection())
    assert "to rout them" in advice(game, "attack", Selection())
