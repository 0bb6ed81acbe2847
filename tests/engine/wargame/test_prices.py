import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flashpoint_engine import Edition, compare
from flashpoint_engine.rules import BOOK_RULES
from flashpoint_engine.wargame.forces.roster import ARMOUR_FIELDS, SAMPLE_ROSTER, STAT_NAMES
from flashpoint_engine.wargame.forces.sheets import import_roster
from flashpoint_engine.wargame.prices import WEIGHTS, pricer
from flashpoint_widgets.components import spec_of
from flashpoint_widgets.runtime.files import File
from flashpoint_widgets.runtime.session import Session

BOOK = pricer(BOOK_RULES.wargame)
HEADER = "Name,Speed,HP,Strikes,Attack,Defence,Combat Skill,Accuracy,Morale,Points\n"
ARMY = f"{HEADER}Elite,5,2,2,5,5,4,5,9,3\nConscripts,3,1,1,2,2,1,1,5,10\nBlank,4,1,1,3,4,3,3,7,\n"


def price(unit, roster=SAMPLE_ROSTER, rules=BOOK_RULES):
    return pricer(rules.wargame).suggest(roster, unit).points


def test_the_books_roster_sets_the_scale():
    units = SAMPLE_ROSTER.fielded()
    assert sum(map(price, units)) == pytest.approx(sum(u.points for u in units), abs=3)
    assert min(WEIGHTS) > 0


@settings(max_examples=60)
@given(st.sampled_from(SAMPLE_ROSTER.fielded()), st.data())
def test_a_better_stat_never_lowers_a_price(unit, data):
    stats = ["speed", "accuracy", *ARMOUR_FIELDS] if unit.kind == "vehicle" else list(STAT_NAMES)
    unit = unit.but(**{stat: data.draw(st.integers(1, 9)) for stat in stats})
    strength = BOOK.measures(SAMPLE_ROSTER, unit).strength()
    for stat in stats:
        better = unit.but(**{stat: getattr(unit, stat) + 1})
        assert BOOK.measures(SAMPLE_ROSTER, better).strength() >= strength - 1e-12, stat
        assert price(better) >= price(unit), stat


@pytest.mark.parametrize("field", ["shots", "damage", "effective_range", "max_range"])
def test_a_better_weapon_never_lowers_a_price(field):
    for unit in SAMPLE_ROSTER.fielded():
        gun = SAMPLE_ROSTER.weapon(unit.weapons[0])
        better = gun.but(**{field: getattr(gun, field) + 2})
        roster = SAMPLE_ROSTER.but(
            weapons=[better if w is gun else w for w in SAMPLE_ROSTER.weapons]
        )
        assert (
            BOOK.measures(roster, unit).strength() >= BOOK.measures(SAMPLE_ROSTER, unit).strength()
        )


def test_a_price_follows_the_rules_and_a_trait_is_not_charged_for_twice():
    unit = SAMPLE_ROSTER.unit("Legionaries")
    tough = {"name": "Tough", "effects": [{"save": 3}], "units": [unit.name]}
    free, paid = (Edition.read({"traits": [tough | {"points": n}]}).rules for n in (0, 1))
    assert price(unit, rules=free) > price(unit)
    assert price(unit, rules=paid) == price(unit, rules=free) - unit.least_models
    fighters = SAMPLE_ROSTER.unit("Evtocarni")
    blunt = Edition.read({"wargame.strikes_wound_on": {"above": 6, "equal": 7}}).rules
    assert price(fighters, rules=blunt) < price(fighters)


def test_a_blank_price_takes_the_suggestion_and_an_alert_names_the_rest():
    read = import_roster(ARMY.encode())
    elite, conscripts, blank = read.units
    assert price(elite) > blank.points == price(blank) > price(conscripts)
    assert f"Points: {blank.points} (the suggested price), for Blank" in map(str, read.defaults)
    alerts = [a for a in compare(Edition(), roster=read.roster).alerts if a.kind == "unfair_price"]
    assert [(a.title[-6:], [case.split()[0] for case in a.cases]) for a in alerts] == [
        ("little", ["Elite"]),
        ("o much", ["Conscripts"]),
    ]


def test_the_unit_table_suggests_as_you_type_and_one_press_accepts():
    table = Session(spec_of("roster"))
    table.act("upload", File("army.csv", ARMY.encode()).to_json())

    def elite():
        return table.view["data"]["tables"]["units"]["rows"][0]

    before = elite()["price"]
    assert (before["far"], before["taken"]) == (True, False)
    table.act("edit", {"table": "units", "row": 0, "field": "hit_points", "value": "4"})
    assert elite()["price"]["words"] != before["words"]
    table.act("accept_price", {"name": "Elite"})
    assert elite()["price"]["words"] == f"{elite()['values']['points']} points"
    assert (elite()["price"]["far"], elite()["price"]["taken"]) == (False, True)
