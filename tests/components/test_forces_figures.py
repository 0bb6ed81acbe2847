"""The figures of the chapters on units, the turn, a full battle and the wargame's reference."""

import re
from functools import partial

import pytest
from hypothesis import given, settings

from flashpoint_engine.core.settings import settings_of
from flashpoint_engine.edition import BOOK_EDITION as BOOK
from flashpoint_engine.edition import Edition
from flashpoint_engine.wargame import WargameRules
from flashpoint_engine.wargame.forces.roster import SAMPLE_ROSTER, STAT_NAMES, Roster
from flashpoint_widgets.figures.wargame import battle, turn, units, wargame_reference
from tests.strategies import house_rules

REACH = partial(turn.reach, speed=4, order="blitzkrieg", stance="prone", terrain=True)
COHERENCY = partial(turn.coherency, apart=3)
OBJECTIVE = partial(battle.objective, ana=2, ben=4, retreating=False)
INITIATIVE = partial(turn.initiative, players=3, roll=0)
RANGE = partial(units.weapon_range, distance=15)
MOVED_BY = [
    (turn.rounds, "turns", 3),
    (INITIATIVE, "initiative", "winner_only"),
    (partial(turn.initiative_reading, reading=""), "initiative", "winner_only"),
    (turn.orders_example, "orders.blitzkrieg.speed", 3),
    (turn.reserves_example, "reserves_arrive_on", 2),
    (turn.reserves_odds, "reserves_arrive_on", 6),
    (turn.stances, "stances.prone.accuracy", 2),
    (REACH, "terrain_speed", 0),
    (COHERENCY, "coherency", 3),
    (turn.attack_example, "charge_reach", 1),
    (RANGE, "long_range", "accuracy_only"),
    (units.solo_morale, "morale_dice", "d12"),
    (battle.first_battle, "objective_reach", 6),
    (OBJECTIVE, "objective_reach", 4),
    (battle.scoring_example, "objective_reach", 1),
    (wargame_reference.sheet, "wounds_on.three", 7),
]


@pytest.mark.parametrize(("figure", "key", "value"), MOVED_BY)
def test_figures_follow_house_rules(figure, key, value):
    assert figure(BOOK.with_changes({f"wargame.{key}": value})) != figure(BOOK)


def test_the_sheet_follows_every_switch():
    sheet = wargame_reference.sheet(BOOK)
    for setting in settings_of(WargameRules(), "wargame."):
        for option in setting.options.keys() - {setting.value}:
            assert wargame_reference.sheet(BOOK.with_changes({setting.key: option})) != sheet


@settings(max_examples=25)
@given(house_rules(WargameRules(), most_numbers=12))
def test_figures_draw_under_any_rules(rules):
    edition = BOOK.with_changes({s.key: s.value for s in settings_of(rules, "wargame.")})
    for figure, _, _ in MOVED_BY:
        assert not re.search(r'\b(None|nan|inf)\b|(width|height|r)="-', figure(edition))


@pytest.mark.parametrize(
    ("figure", "words"),
    [
        (REACH, "Move: 1.5″"),
        (COHERENCY, "2 chains: not allowed"),
        (OBJECTIVE, "Ana holds the objective"),
        (partial(battle.objective, ana=2, ben=3, retreating=False), "Nobody holds"),
        (partial(battle.objective, ana=2, ben=3, retreating=True), "Ana holds"),
        (battle.scoring_example, "Ana scores 7 for enemy units and 10 for objectives"),
        (units.blade_example, "fights with Attack 6 and 4 Strikes"),
        (partial(units.card, name="Grunt"), "Lieutenant, with Strikes 2 and Morale 7"),
        (partial(units.force_cost, grunts=15, mortars=3, vashat=True, half_track=True), "7 over"),
    ],
)
def test_what_figures_say(figure, words):
    assert words in figure(BOOK).striptags()


def test_every_unit_has_a_card_that_says_whose_it_is():
    cards = "".join(units.faction_cards(BOOK, name) for name in SAMPLE_ROSTER.factions)
    assert cards.count("<article") == len(SAMPLE_ROSTER.fielded())
    assert cards.count(">Sample<") == sum(unit.sample for unit in SAMPLE_ROSTER.units)
    assert units.other_cards(BOOK) == ""


def test_a_readers_names_stay_text():
    name = '"><b onclick=x>'
    row = {"name": name, "faction": name, **dict.fromkeys(STAT_NAMES, 3)}
    edition = Edition(roster=Roster.read({"units": [row]}))
    for drawn in (units.other_cards(edition), units.compare_stat(edition, "speed")):
        assert "<b onclick" not in drawn
        assert name in drawn.striptags()
        assert "Author" not in drawn
    assert "no Phoenar units" in units.faction_cards(edition, "Phoenar")
