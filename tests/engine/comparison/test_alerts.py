import pytest

from flashpoint_engine import HouseRules
from flashpoint_engine.challenge import ACTIONS
from flashpoint_engine.comparison import alerts
from flashpoint_engine.wargame.forces.roster import Roster

BOOK = HouseRules()
STATS = {"speed": 4, "hit_points": 1, "strikes": 1, "combat_skill": 3, "accuracy": 3, "morale": 7}
FEEBLE = {f"challenge.matrix.subvert.{loser}.deal": 0 for loser in ACTIONS}


def test_the_books_own_alerts_hold_under_both():
    found = {alert.title: alert for alert in alerts(BOOK, BOOK)}
    assert {alert.holds for alert in found.values()} == {"both"}
    assert "Advance and Subvert are mirror images" in found
    assert "The Severe cost cannot be reached in a 2-round or 3-round scene" in found
    assert "The Major cost is almost out of reach in a 4-round scene" in found
    deadlock = found["Some units cannot hurt each other in close combat"]
    assert "Lancers against Lancers" in deadlock.cases


@pytest.mark.parametrize(
    ("changes", "title"),
    [
        (FEEBLE, "Subvert is never the best opening"),
        ({"wargame.stances.crouching.cover": 0}, "Crouching is never worth choosing for infantry"),
        ({"wargame.cover.light_bonus": 0}, "Light cover does nothing"),
        ({"wargame.cover.heavy_bonus": 1}, "Heavy cover in place of light does nothing"),
        (
            {"wargame.cover_stacking": "best_only"},
            "The prone stance's cover behind light cover does nothing",
        ),
        ({"wargame.orders.charge.accuracy": 1}, "The Accuracy from Charge! does nothing"),
        ({"mishaps.upshift_multiplier": 1}, "An Upshift does nothing"),
        ({"mishaps.advantages": "highest"}, "A second, smaller Advantage does nothing"),
        ({"challenge.critical_margin": 30}, "A critical does nothing"),
        (
            {"wargame.strikes_wound_on": {"equal": 1, "below": 1}},
            "A close combat weapon's Attack does nothing",
        ),
    ],
)
def test_a_fault_is_found_on_the_side_that_has_it(changes, title):
    house = HouseRules.read(changes)
    assert {alert.title: alert.holds for alert in alerts(BOOK, house)}[title] == "b"


def test_an_action_that_only_harms_its_user_is_never_worth_choosing():
    cells = {f"subvert.{other}": {"deal": 0, "take": 5} for other in ACTIONS}
    cells |= {f"{other}.subvert.deal": 10 for other in ("advance", "fortify")}
    house = HouseRules.read({"challenge.matrix": cells})
    found = {alert.title: alert.holds for alert in alerts(house, BOOK)}
    assert found["Subvert is never worth choosing"] == "a"


def test_deadlocks_come_from_the_roster_given():
    gun = {"name": "Gun", "shots": 1, "damage": 8, "effective_range": 6, "max_range": 6}
    units = [
        {"name": "Rock", "attack": 1, "defence": 9, **STATS},
        {"name": "Gunner", "attack": 1, "defence": 9, "weapons": ["Gun"], **STATS},
    ]
    found = alerts(BOOK, BOOK, Roster.read({"units": units, "weapons": [gun]}))
    assert {alert.rule: alert.cases for alert in found if alert.kind == "deadlock"} == {
        "W23": ("Rock against Rock", "Rock against Gunner", "Gunner against Gunner"),
        "W14": ("Rock against Rock",),
    }
