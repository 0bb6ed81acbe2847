"""The public names take the same arguments in the same way."""

import doctest

import pytest

import flashpoint_engine
import flashpoint_widgets
from flashpoint_engine import HouseRules, InvalidInputError, Morale, ask, compare, load_roster
from flashpoint_widgets import Matrix

MORALE = Morale(morale=8)
PUBLIC = {
    name: getattr(package, name)
    for package in (flashpoint_engine, flashpoint_widgets)
    for name in package.__all__
}


@pytest.mark.parametrize("name", PUBLIC)
def test_a_public_name_has_an_example_that_is_true(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    example = doctest.DocTestParser().get_doctest(PUBLIC[name].__doc__, PUBLIC, name, None, None)
    result = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(example)
    assert result.attempted
    assert not result.failed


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
