"""The combat chapters' figures: their outcomes, and that they follow house rules."""

import re
from html import unescape

import pytest
from hypothesis import given, settings

from flashpoint_engine.core.chance.dice import ScriptedDice
from flashpoint_engine.edition import BOOK_EDITION, Edition
from flashpoint_engine.wargame.forces.roster import Roster
from flashpoint_widgets.figures.wargame import (
    close_combat,
    morale,
    shooting,
    special_fire,
    vehicles,
    wargame_odds,
)
from tests.strategies import house_rules

FIGURES = {
    shooting.hit_table: (),
    shooting.hit_example: (),
    shooting.roll_to_hit: (0, 3),
    shooting.long_range_example: (),
    shooting.range_bands: ("Lancers", 40),
    shooting.wound_table: (),
    shooting.wound_grid: (),
    shooting.wound_example: (),
    shooting.to_wound: (3, 5, "heavy"),
    shooting.casualty_example: (),
    shooting.casualties: (12, True),
    shooting.volley_example: (),
    special_fire.suppression_example: (),
    special_fire.suppression_effects: (),
    special_fire.suppress: ("Delvers", 15),
    special_fire.blast_example: (),
    special_fire.blast: (7, 0),
    special_fire.mortar_example: (),
    special_fire.mortar_or_rifles: ("prone",),
    close_combat.charge: (12, "blitzkrieg", "prone", True),
    close_combat.charge_example: (),
    close_combat.strike_table: (),
    close_combat.strike_example: (),
    close_combat.strike: ("Lancers", "Grunt", True),
    close_combat.strike_back: (8,),
    close_combat.strike_back_example: (),
    close_combat.who_loses: (8, 5),
    close_combat.original_example: (),
    close_combat.rematch: ("Evtocarni", 2),
    morale.morale_table: (),
    morale.nerve_example: (),
    morale.every_throw: (7,),
    morale.losses_table: (),
    morale.losses_example: (),
    morale.losses: (5, 10),
    morale.retreat: ("Ashwalkers", 1),
    morale.retreat_example: (),
    morale.regroup_example: (),
    morale.regroup: (2,),
    vehicles.moving_example: (),
    vehicles.broadside: (33, "mow_em_down"),
    vehicles.armour_table: (),
    vehicles.armour_example: (),
    vehicles.flank: (270,),
    vehicles.damage_table: (),
    vehicles.damage_example: (),
    vehicles.damage: ("Mortar team", "rear"),
    wargame_odds.volley_size: (),
    wargame_odds.odd_and_even: (),
    wargame_odds.suppression_by_accuracy: (6,),
    wargame_odds.digging_in: (),
    wargame_odds.posture: ("prone", "charge"),
    wargame_odds.stalemates: (),
    wargame_odds.deadlock: ("Delvers", "Lancers", True),
    wargame_odds.morale_dice: (),
    wargame_odds.steadiness: ("Grunt",),
}


def words(figure, *arguments, rules=None):
    html = figure(BOOK_EDITION.with_changes({"wargame": rules} if rules else {}), *arguments)
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", html)).split())


@settings(max_examples=8)
@given(house_rules(BOOK_EDITION.rules.wargame, most_numbers=12))
def test_every_figure_draws_under_any_rules_and_roster(wargame):
    rules = BOOK_EDITION.rules.model_copy(update={"wargame": wargame})
    edition = Edition(rules, roster=Roster())
    for figure, arguments in FIGURES.items():
        html = figure(edition, *arguments)
        assert html.startswith("<"), figure
        assert not re.search(r'\b(None|nan|inf)\b|(width|height|\br)="-|&lt;[a-z]', html), figure


def test_the_original_example_comes_out_as_its_author_tells_it():
    dice = ScriptedDice(close_combat.ORIGINAL_DICE)
    fight = close_combat.original_fight(dice)
    assert not dice.unused
    assert (len(fight.defender.wounded), fight.defender.casualties) == (4, 2)
    assert (len(fight.attacker.wounded), fight.attacker.casualties) == (7, 3)
    assert [sum(roll.faces) for roll in fight.rolls if roll.rule == "W26"] == [10]
    assert (fight.attacker.retreats, fight.defender.retreats) == (True, False)
    assert "The Saborai fall back 4″." in words(close_combat.original_example)


def test_house_rules_leave_the_original_example_alone():
    rules = {"morale_dice": "d12", "allocation": "spread", "retreat_speed": 2}
    note = "This example keeps to the book's own rules, whatever yours are. "
    told = words(close_combat.original_example, rules=rules)
    assert note in told
    assert told.replace(note, "") == words(close_combat.original_example)


def test_the_shooting_examples_follow_one_volley():
    assert "5 hits." in words(shooting.hit_example)
    assert "scored 5 hits" in words(shooting.wound_example)
    assert "2 wounds." in words(shooting.wound_example)
    assert re.search("5 hits.*2 wounds.*3 of 5 left", words(shooting.volley_example))


@pytest.mark.parametrize(
    ("figure", "arguments", "book", "rules", "house"),
    [
        (
            shooting.wound_table,
            (),
            "below 0 always 0 4+ 1 to 2 5+ 3 6 4 or more never",
            {"wounds_on.four_or_more": 6},
            "1 to 2 5+ 3 or more 6",
        ),
        (shooting.hit_table, (), "5 83.3%", {"always_hits_from": 5}, "5 100%"),
        (special_fire.blast, (4, 0.5), "5 models caught", {"blast_radius": 1}, "3 models caught"),
        (special_fire.blast, (4, 2), "3 models caught", {"blast_radius": 1.9}, "1 model caught"),
        (close_combat.charge, (8,), "charge goes in", {"charge_reach": 1.5}, "2″ too far"),
        (
            close_combat.strike_table,
            (),
            "equal to it 4+ below it never",
            {"melee_wounds": "shooting_table"},
            "3 below 6 4 or more below never",
        ),
        (
            close_combat.strike_back,
            (4,),
            "with 8 Strikes",
            {"return_strikes": "simultaneous"},
            "with 16 Strikes",
        ),
        (
            close_combat.who_loses,
            (2, 2),
            "The Legionaries lose",
            {"allocation": "spread"},
            "Saborai: 4 of 4 left",
        ),
        (morale.losses_table, (), "losing 3 3 4 4 5 5", {"heavy_losses": 1}, "losing never"),
        (morale.every_throw, (8,), "72.2%", {"morale_dice": "d12"}, "66.7%"),
        (morale.retreat, ("Legionaries", 4), "very brink", {"retreat_speed": 2}, "are lost"),
        (vehicles.damage_table, (), "is Crippled", {"vehicle_zero": "no_effect"}, "is Nothing"),
        (
            vehicles.flank,
            (180,),
            "rear Armour, 6. One Talon cannon shot wrecks the tank 25%",
            {"vehicle_damage.above_armour": 0},
            "wrecks the tank 16.7%",
        ),
        (
            wargame_odds.volley_size,
            (),
            "11 shots suppress less often than 3",
            {"suppression_share": 0.1},
            "11 shots suppress more often than 3",
        ),
        (
            wargame_odds.odd_and_even,
            (),
            "An even number of shots is worse",
            {"suppression_share": 0},
            "No even number",
        ),
        (wargame_odds.digging_in, (), "costs nothing", {"orders.mow_em_down.defence": -2}, "price"),
        (
            wargame_odds.stalemates,
            (),
            "Lancers against Lancers and Delvers against Delvers",
            {"melee_wounds": "shooting_table"},
            "somebody can be hurt",
        ),
        (
            wargame_odds.morale_dice,
            (),
            "only at Morale 7 and 12",
            {"morale_dice": "d12"},
            "only at Morale 7 and 12",
        ),
    ],
)
def test_results_and_conclusions_follow_the_rules(figure, arguments, book, rules, house):
    assert book in words(figure, *arguments)
    assert house in words(figure, *arguments, rules=rules)
