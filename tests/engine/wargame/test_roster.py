import pytest

from flashpoint_engine.core.catalogue import read_catalogue
from flashpoint_engine.core.chance.dice import ScriptedDice
from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.settings import settings_of
from flashpoint_engine.wargame import Melee, Shooting, VehicleShooting, WargameRules
from flashpoint_engine.wargame.forces.roster import SAMPLE_ROSTER as ROSTER
from flashpoint_engine.wargame.forces.roster import STAT_NAMES, Roster, UnitProfile, WeaponProfile

BOOK = WargameRules()
SCOUTS = {"name": "Scouts", **dict.fromkeys(STAT_NAMES, 3)}
TANK = {"name": "Tank", "kind": "vehicle", "speed": 5, "accuracy": 3} | {
    f"armour_{side}": 6 for side in ("front", "side", "rear", "top", "bottom")
}
RIFLE = {"name": "Rifle", "shots": 1, "damage": 3, "effective_range": 6, "max_range": 12}
WEAPONS = [
    RIFLE,
    RIFLE | {"name": "Cannon", "type": "heavy"},
    {"name": "Axe", "type": "close_combat", "attack_bonus": 2, "strikes_bonus": 1},
]


def test_the_catalogue_has_every_rule_and_switch():
    catalogue = read_catalogue("flashpoint_engine.wargame")
    assert [rule.number for rule in catalogue] == [f"W{n}" for n in range(1, 36)]
    assert {r.switch: rule.number for rule in catalogue for r in rule.rulings if r.switch} == {
        setting.key: setting.rule for setting in settings_of(BOOK, "wargame.") if setting.options
    }


def test_only_the_authors_profiles_are_not_samples():
    columns = "speed combat_skill accuracy attack defence strikes hit_points morale"
    authors = {
        unit.name: [getattr(unit, stat) for stat in columns.split()]
        for unit in ROSTER.units
        if not unit.sample
    }
    assert authors == {
        "Major": [4, 4, 4, 6, 6, 3, 3, 10],
        "Grunt": [4, 2, 2, 3, 3, 1, 1, 6],
        "Lieutenant": [4, 2, 2, 3, 3, 2, 1, 7],
    }
    assert all(weapon.sample for weapon in ROSTER.weapons)


def test_the_authors_prices_and_rifle():
    major, grunt, vashat = ROSTER.unit("Major"), ROSTER.unit("grunt"), "Vashat assault rifle"
    assert (ROSTER.price(major), ROSTER.price(major, upgrade=vashat)) == (4, 6)
    assert (grunt.least_models, grunt.most_models, ROSTER.price(grunt)) == (5, 15, 5)
    rifle = ROSTER.ranged(major, vashat)[0]
    assert (rifle.shots, rifle.max_range) == (2, 18)


def test_a_leader_is_one_of_the_squad():
    grunt = ROSTER.unit("Grunt")
    assert [model.name for model in ROSTER.line_up(grunt, 7)] == ["Grunt"] * 6 + ["Lieutenant"]
    assert ROSTER.price(grunt, 7) == 7
    assert ROSTER.unit("Lieutenant") not in ROSTER.fielded()


@pytest.mark.parametrize("faction", ["Phoenar", "Lomarda", "Mytorox"])
def test_each_faction_is_complete(faction):
    kinds = [unit.kind for unit in ROSTER.fielded(faction)]
    assert (kinds.count("solo"), kinds.count("vehicle")) == (1, 1)
    assert kinds.count("squad") >= 2
    assert all(unit.flavour and unit.points for unit in ROSTER.fielded(faction))


def test_every_sort_of_weapon_is_carried():
    carried = {weapon for unit in ROSTER.units for weapon in ROSTER.carried(unit)}
    assert carried == set(ROSTER.weapons)
    assert {weapon.type for weapon in carried} == {"heavy", "mobile", "pistol", "close_combat"}
    for trait in ("grenade", "indirect", "ignores_long_range"):
        assert any(getattr(weapon, trait) for weapon in carried)


def test_a_name_and_eight_stats_are_enough():
    (unit,) = Roster.read({"units": [SCOUTS]}).units
    assert (unit.kind, unit.size(), unit.most_models, unit.points) == ("squad", 5, 5, 5)
    assert not unit.sample


def test_a_roster_survives_json_and_is_hashable():
    copy = Roster.read(ROSTER.model_dump(mode="json"))
    assert {ROSTER: "found"}[copy] == "found"


def test_a_close_combat_weapon_only_adds():
    roster = Roster.read({"units": [SCOUTS | {"weapons": ["rifle", "AXE"]}], "weapons": WEAPONS})
    unit = roster.unit("Scouts")
    assert (roster.attack(unit), roster.strikes(unit)) == (5, 4)
    assert [weapon.name for weapon in roster.ranged(unit)] == ["Rifle"]


@pytest.mark.parametrize(
    ("units", "message"),
    [
        ([SCOUTS | {"weapons": ["Cannon", "Axe"]}], "Scouts.*W10"),
        ([SCOUTS | {"weapons": ["Rifle", "Axe"], "upgrades": ["Cannon"]}], "Scouts.*W10"),
        ([TANK | {"weapons": ["Axe"]}], "Tank.*W22"),
        ([SCOUTS | {"weapons": ["Riffle"]}], "did you mean 'Rifle'"),
        ([SCOUTS | {"leader": "Boss"}], "no unit is named 'Boss'"),
        ([SCOUTS | {"leader": "Tank"}, TANK], "kind is leader"),
        ([SCOUTS, SCOUTS | {"name": " scouts "}], "more than one unit"),
        ([{"name": "Scouts", "speed": 4}], "hit_points: is missing"),
        ([SCOUTS | {"hit_points": 0}], "at least 1"),
        ([SCOUTS | {"speed": float("nan")}], "speed"),
        ([SCOUTS | {"armour_top": 3}], "kind must be vehicle"),
        ([SCOUTS | {"kind": "solo", "most_models": 2}], "one model"),
        ([SCOUTS | {"least_models": 6, "most_models": 4}], "most_models from 6"),
        ([SCOUTS | {"kind": "vehicle"}], "armour_front"),
        ([TANK | {"morale": 7}], "no morale"),
    ],
)
def test_bad_units_are_refused(units, message):
    with pytest.raises(InvalidInputError, match=message):
        Roster.read({"units": units, "weapons": WEAPONS})


def test_a_small_squad_needs_only_its_most_models():
    unit = UnitProfile.read(SCOUTS | {"most_models": 3})
    assert (unit.least_models, unit.most_models) == (3, 3)


@pytest.mark.parametrize(
    ("weapon", "message"),
    [
        ({"name": "Stick"}, "shots"),
        (RIFLE | {"max_range": 3}, "max_range"),
        (RIFLE | {"effective_range": 0, "max_range": 0}, "max_range above 0"),
        (RIFLE | {"type": "close_combat"}, "never fired"),
        (RIFLE | {"attack_bonus": 1}, "close_combat"),
        (RIFLE | {"grenade": True, "indirect": True}, "not both"),
    ],
)
def test_bad_weapons_are_refused(weapon, message):
    with pytest.raises(InvalidInputError, match=message):
        WeaponProfile.read(weapon)


def test_sizes_and_upgrades_are_held_to_the_card():
    grunt = ROSTER.unit("Grunt")
    with pytest.raises(InvalidInputError, match="from 5 up to 15"):
        ROSTER.price(grunt, 16)
    with pytest.raises(InvalidInputError, match="cannot buy"):
        ROSTER.price(grunt, upgrade="Sun lance")


def volleys(unit):
    for weapon in ROSTER.ranged(unit):
        yield {"shooter": ROSTER.shooter(unit), "weapon": weapon, "distance": 2}


def test_every_unit_can_shoot_all_infantry_in_the_open():
    for unit in ROSTER.fielded():
        for target in (other for other in ROSTER.fielded() if other.kind != "vehicle"):
            frail = ROSTER.squad(target).but(hit_points=1)
            shot = Shooting(**next(volleys(unit)), target=frail).answer(BOOK)
            assert shot.casualties.mean() > 0, (unit.name, target.name)


@pytest.mark.parametrize("faction", ROSTER.factions)
def test_each_factions_infantry_can_wreck_every_vehicle(faction):
    infantry = [unit for unit in ROSTER.fielded(faction) if unit.kind != "vehicle"]
    for target in (unit for unit in ROSTER.units if unit.kind == "vehicle"):
        assert any(
            VehicleShooting(**volley, target=ROSTER.vehicle(target)).answer(BOOK).wrecked
            for unit in infantry
            for volley in volleys(unit)
        )


def test_the_originals_fight_can_happen():
    saborai, evtocarni = ROSTER.unit("Saborai"), ROSTER.unit("Evtocarni")
    fight = Melee(attacker=ROSTER.fighter(saborai, 4), defender=ROSTER.fighter(evtocarni, 4))
    dice = ScriptedDice([1] * 4 + [6] * 4 + [1] * 7 + [6] + [6] * 7 + [5, 5])
    played = fight.play(BOOK, dice)
    story = " ".join(step.text for step in played.steps)
    assert "4 wounds and 2 casualties" in story
    assert "7 wounds and 3 casualties" in story
    assert (played.rolls[-1].result, saborai.speed, dice.unused) == ("10 fails", 4, ())


def test_soldiers_keep_their_own_profiles():
    assert [each.strikes for each in ROSTER.soldiers(ROSTER.unit("Grunt"))] == [1, 1, 1, 1, 2]
    (jarle,) = ROSTER.soldiers(ROSTER.unit("Jarle"))
    assert (jarle.solo, jarle.attack) == (True, 7)
    with pytest.raises(InvalidInputError, match="not infantry"):
        ROSTER.soldiers(ROSTER.unit("Tunnel crawler"))
