"""The public names take the same arguments in the same way."""

import pytest

import flashpoint_engine
from flashpoint_engine import HouseRules, InvalidInputError, Morale, ask, compare, load_roster
from flashpoint_widgets import Matrix

MORALE = Morale(morale=8)


def test_every_name_is_offered_for_completion():
    assert dir(flashpoint_engine) == sorted(flashpoint_engine.__all__)


def test_no_rules_are_the_books():
    assert ask(MORALE, None).holds == ask(MORALE, HouseRules()).holds


@pytest.mark.parametrize("rules", ["house.toml", {"wargame.morale_dice": "d12"}])
@pytest.mark.parametrize(
    "call", [lambda rules: ask(MORALE, rules), compare, lambda rules: Matrix(rules=rules)]
)
def test_rules_that_have_not_been_read_are_refused(call, rules):
    with pytest.raises(InvalidInputError, match=r"give HouseRules\.read"):
        call(rules)


def test_what_is_no_question_is_refused():
    with pytest.raises(InvalidInputError, match="3 is not a question"):
        ask(3)


def test_one_part_to_show_needs_no_list():
    assert Matrix(show="grid").view["show"] == ["grid"]


def test_a_compared_roster_joins_the_samples(tmp_path):
    path = tmp_path / "units.csv"
    path.write_text(
        "Name,Speed,HP,Strikes,Attack,Defence,Combat Skill,Accuracy,Morale\nRock,4,1,1,1,20,3,3,7"
    )
    alerts = compare(HouseRules(), roster=load_roster(path)).alerts
    cases = [case for alert in alerts for case in alert.cases]
    assert any("Rock" in case and "Grunt" in case for case in cases)
