import pytest

from flashpoint_engine import Challenge, HouseRules, InvalidInputError, ask
from flashpoint_engine.comparison import damage_sweep, rating_sweep, score_sweep, unit_sweep
from flashpoint_engine.wargame.forces.roster import SAMPLE_ROSTER, Roster

BOOK = HouseRules()
STATS = {"speed": 4, "hit_points": 1, "strikes": 1, "combat_skill": 3, "accuracy": 3, "morale": 7}
STATS |= {"attack": 3, "defence": 3}


def test_each_side_uses_its_own_ratings_and_an_impossible_cell_says_why():
    house = HouseRules.read({"challenge.ratings": {"severe": 4, "trivial": -20}})
    seen = []
    sweep = rating_sweep(BOOK, house, modifiers=(0, 2), progress=lambda *count: seen.append(count))
    severe = sweep.rows.labels.index("Severe")
    a, b = (ask(Challenge(pcs=4, rating=r, rounds=3, party_modifier=2)).win for r in (2, 4))
    assert (sweep.a[severe][1], sweep.b[severe][1]) == (a, b)
    assert sweep.difference[severe][1] == b - a
    assert sweep.b[0] == sweep.difference[0] == (None, None)
    assert "would start at -10" in sweep.explain(0, 0).b.problem
    assert seen[-1] == (12, 12)


def test_damage_against_defence_moves_only_where_the_table_did():
    sweep = damage_sweep(BOOK, HouseRules.read({"wargame.wounds_on.zero": 3}))
    for row, cells in enumerate(sweep.difference):
        assert cells == pytest.approx([5 / 6 * (column == row) for column in range(10)])
    cell = sweep.explain(3, 3)
    assert cell.name == "Damage 4 against Defence 4"
    assert cell.a.answer.steps != cell.b.answer.steps


def test_score_against_challenge_gives_the_price_of_success():
    house = HouseRules.read({"mishaps.grit.two_upshifts": 2})
    sweep = score_sweep(BOOK, house)
    assert sweep.columns.labels[:6] == ("1", "2", "3", "4", "6", "8")
    assert (sweep.a[0][:5], sweep.b[0][:5]) == ((0, 1, 3, 3, None), (0, 1, 2, 2, None))
    assert score_sweep(BOOK, house, measure="success", upshifts=1).a[0][:3] == (1, 1, 0)


def test_a_designers_units_fire_their_best_weapon_and_are_priced():
    reach = {"shots": 1, "effective_range": 12, "max_range": 12}
    weapons = [{"name": "Sling", "damage": 1, **reach}, {"name": "Gun", "damage": 4, **reach}]
    units = [
        {"name": "Guards", "weapons": ["Sling", "Gun"], "points": 10, **STATS},
        {"name": "Mob", "points": 4, **STATS},
        {"name": "Gift", "weapons": ["Gun"], "points": 0, **STATS},
    ]
    roster = Roster.read({"units": units, "weapons": weapons})
    sweep = unit_sweep(BOOK, BOOK, roster)
    assert sweep.a == ((0.5,) * 3, (None,) * 3, (0.5,) * 3)
    assert sweep.explain(0, 1).a.question.situation.weapon.name == "Gun"
    assert sweep.explain(1, 0).a.problem == "Mob has nothing to shoot with"
    priced = unit_sweep(BOOK, BOOK, roster, per_point=True)
    assert (priced.a[0], priced.a[2]) == ((0.5, 0.2, 0), (None,) * 3)
    assert unit_sweep(BOOK, BOOK, roster, attack="melee").a[1][0] == 0.25


def test_vehicles_fire_all_their_guns_and_stay_out_of_close_combat():
    tank = SAMPLE_ROSTER.unit("Firebird half-track")
    names = [tank.name, "Grunt"]
    volley = unit_sweep(BOOK, BOOK, units=names).explain(0, 1).a.question.situation
    assert 1 + len(volley.extra_weapons) == len(tank.weapons) > 1
    assert unit_sweep(BOOK, BOOK, units=names, attack="melee").rows.labels == ("Grunt",)


def test_too_many_units_are_refused():
    roster = Roster.read({"units": [{"name": f"Unit {n}", **STATS} for n in range(61)]})
    with pytest.raises(InvalidInputError, match="from 1 to 60 units, not 61"):
        unit_sweep(BOOK, BOOK, roster)
