"""What the worked cases cannot show: refusals, the dice, sheets, and traits in a battle."""

from fractions import Fraction

import pytest

from flashpoint_engine import Challenge, Edition, ask
from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.presets import presets
from flashpoint_engine.wargame import battle
from flashpoint_engine.wargame.battle.games import play_game
from flashpoint_engine.wargame.forces.roster import SAMPLE_ROSTER
from flashpoint_engine.wargame.forces.sheets import FORMATS, export_roster, import_roster
from flashpoint_engine.wargame.standard import RIFLE, SQUAD
from flashpoint_engine.wargame.traits.idle import idle_effects
from flashpoint_engine.wargame.traits.samples import sample_traits
from flashpoint_engine.wargame.traits.trait import Trait
from tests.engine.wargame.battle.table import Table, line


def edition(*effects, **more):
    return Edition.read({"traits": [{"name": "Odd", "effects": effects, **more}]})


def shot(accuracy, traits=(), models=1, **target):
    return {
        "kind": "shooting",
        "shooter": {"models": models, "accuracy": accuracy, "traits": traits},
        "weapon": RIFLE | {"shots": 1},
        "distance": 6,
        "target": SQUAD | target,
    }


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        ({}, "exactly one of add, reroll"),
        ({"save": 5, "extra_hits": 1}, "this has extra_hits and save"),
        ({"reroll": "failures"}, "one of hit, wound, morale, reserves"),
        ({"roll": "morale", "reroll": "failures", "faces": [1]}, "faces: does not go with"),
        ({"extra_hits": 1, "faces": [7]}, "from 1 up to 6"),
        ({"extra_hits": 11}, "10"),
        ({"add": {"max_range": 6}, "when": {"range": "long"}}, "use within"),
        ({"save": 5, "when": {"enemy_has": "Od"}}, "no trait is named"),
    ],
)
def test_a_bad_effect_is_named_with_what_is_allowed(effect, words):
    with pytest.raises(InvalidInputError, match=f"trait .Odd.: effect 2: .*{words}"):
        edition({"save": 6}, effect)


def test_too_much_is_refused():
    with pytest.raises(InvalidInputError, match="8 at most"):
        edition(*[{"save": 6}] * 9)
    rules = edition({"extra_hits": 10}, {"extra_wounds": 10})
    with pytest.raises(InvalidInputError, match="too many dice"):
        ask(shot(3, ["Odd"], 1000) | {"target": SQUAD | {"models": 1000, "hit_points": 50}}, rules)


def test_an_unknown_name_is_an_error():
    with pytest.raises(InvalidInputError, match="no trait is named"):
        ask(shot(3, ["Odd"]))


def test_the_dice_are_settings():
    def kills(changes, accuracy, defence=3):
        return ask(shot(accuracy, defence=defence), Edition.read(changes)).casualties.mean()

    assert kills({"wargame.hit_die": 10}, 7) == Fraction(7, 10)
    assert kills({"wargame.hit_die": 10, "wargame.always_hits_from": 6}, 7) == 1
    assert kills({"wargame.wound_die": 8}, 6, defence=4) == Fraction(5, 8)
    assert kills({"wargame.wound_die": 8}, 6, defence=9) == 0


def test_the_opposition_can_start_at_six_plus_the_rating():
    rules = Edition.read({"challenge.opposition_starts": "apart"}).rules.challenge
    scene = Challenge(pcs=4, rating=2, rounds=3).scene(rules)
    assert (scene.party, scene.opposition) == (10, 8)


def test_sixes_that_explode_are_idle_until_someone_hits_on_them():
    def idle(**given):
        trait = Trait.read({"name": "Odd", "effects": [{"extra_hits": 1, "faces": [6]}], **given})
        return idle_effects(Edition().rules.wargame, roster, trait)

    roster = SAMPLE_ROSTER
    assert "low dice succeed" in idle(units=["Grunt"])[0]
    roster = roster.but(units=[u.but(accuracy=6) if u.name == "Grunt" else u for u in roster.units])
    assert idle(units=["Grunt"]) == []


def test_the_samples_and_the_preset_all_act_and_the_book_has_none():
    assert len(sample_traits()) >= 15
    assert all(trait.sample for trait in sample_traits())
    assert (Edition().traits, SAMPLE_ROSTER.trait_names) == ((), ())
    preset = presets()["faction-character"]
    for trait in (*sample_traits(), *preset.traits):
        assert idle_effects(preset.rules.wargame, SAMPLE_ROSTER, trait) == []
    assert all(map(preset.fielded.faction_traits, SAMPLE_ROSTER.factions))


@pytest.mark.parametrize("heading", ["Traits", "Special rules", "Abilities"])
def test_a_sheet_has_a_column_of_traits(heading):
    sheet = (
        f"Name,Speed,HP,Strikes,Attack,Defence,CS,Accuracy,Morale,{heading}\n"
        'Scouts,6,1,1,3,3,2,4,7,"odd, Scout (6, fast)"\n'
    )
    read = import_roster(sheet.encode(), "units.csv", SAMPLE_ROSTER)
    assert read.units[0].traits == ("odd", "Scout (6, fast)")
    assert read.keywords(edition().traits) == [
        "Traits with no effects until you define them: Scout (6, fast)"
    ]
    for ending in FORMATS:
        written = export_roster(read.units, (), ending)
        assert import_roster(written, f"units.{ending}", SAMPLE_ROSTER).units == read.units


def test_each_model_pays_for_a_trait():
    grunts = SAMPLE_ROSTER.unit("Grunt")
    roster = edition(points=2, factions=["Phoenar"]).fielded
    assert roster.price(grunts, 8) == SAMPLE_ROSTER.price(grunts, 8) + 16


@pytest.mark.parametrize(("x", "wounds"), [(22.5, Fraction(1, 8)), (26, Fraction(1, 4))])
def test_an_aura_reaches_friends_within_its_distance(x, wounds):
    medic = {"name": "Medic", "aura": 3, "effects": [{"save": 4}], "units": ["Brutes"]}
    blue = [line("Hurt", 20), line("Medics", x, unit="Brutes")]
    plain = Table([line("Guns", 12)], blue).to("attack")
    table = Table([line("Guns", 12)], blue, rules={"traits": [medic]}).to("attack")
    before, after = (t.odds("shoot", unit="Guns", target="Hurt") for t in (plain, table))
    assert after.mean_wounds == before.mean_wounds * wounds * 4


def test_a_save_carries_its_traits_and_they_are_in_its_log():
    rules = presets()["faction-character"].rules.wargame
    record = play_game(rules, battle.Scenario.named("standard"), 1, 1)
    opened = battle.Record.from_json(record.to_json())
    assert opened == record
    assert opened.rules.traits == rules.traits
    events = [event for entry in opened.entries for event in entry.events]
    assert any(step.text.startswith("Bred for war") for e in events for step in e.steps)
    assert any("re-rolled" in roll.purpose and roll.faces for e in events for roll in e.rolls)
