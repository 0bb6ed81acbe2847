import tomllib

import pytest
from hypothesis import given

from flashpoint_engine import HouseRules, InvalidInputError, ask
from flashpoint_engine.rules import BOOK_RULES, book_settings, catalogue
from tests.strategies import house_rules

FILE = """\
name = "Fortify bites back – à la carte"

[challenge]
healing = "uncapped"
matrix.fortify.advance.deal = 2

[wargame]
morale_dice = "d12"
"""
CHANGES = {
    "challenge.healing": "uncapped",
    "challenge.matrix.fortify.advance.deal": 2,
    "wargame.morale_dice": "d12",
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_file_reads_alike_however_it_was_saved(tmp_path, encoding, line_end):
    path = tmp_path / "house.toml"
    path.write_bytes(FILE.replace("\n", line_end).encode(encoding))
    house = HouseRules.load(path)
    assert (house.name, house.changes) == ("Fortify bites back – à la carte", CHANGES)


def test_letter_case_is_forgiven():
    assert HouseRules.read(tomllib.loads(FILE.upper())).changes == CHANGES


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"wargame": {"moral_dice": "d12"}}, "did you mean 'wargame.morale_dice'"),
        ({"morale_dice": "d12"}, "did you mean 'wargame.morale_dice'"),
        ({"wargaem": {"morale_dice": "d12"}}, "did you mean 'wargame'"),
        ({"wargame.morale_dice": "d20"}, "wargame.morale_dice: must be one of 2d6, d12"),
        ({"challenge.matrix": 3}, "is a table; set one of advance, fortify, subvert"),
        ({"challenge.base_disposition": 10**9}, "base_disposition: must be a whole number from"),
        ({"challenge.base_disposition": True}, "must be a number"),
        ({"wargame.sight_margin": float("nan")}, "sight_margin: must be a number"),
        ({"wargame.sight_margin": 1, "Wargame": {"sight_margin": 3}}, "given twice"),
        ({"format": 99}, "newer version"),
        ([], "must be a table"),
    ],
)
def test_a_mistake_is_named(data, message):
    with pytest.raises(InvalidInputError, match=message):
        HouseRules.read(data)


@given(house_rules(BOOK_RULES))
def test_house_rules_survive_both_of_their_formats(rules):
    house = HouseRules(rules, 'A "name"\nwith = traps', "Why # not")
    assert HouseRules.read(tomllib.loads(house.to_toml())) == house
    assert HouseRules.read(house.to_json()) == house


def test_a_questions_own_changes_apply_on_top():
    house = HouseRules.read({"wargame.morale_dice": "d12"})
    question = {"kind": "morale", "morale": 3}
    assert ask(question, house).to_json()["holds"] == "1/4"
    back = {**question, "rules": {"wargame.morale_dice": "2d6"}}
    assert ask(back, house).to_json()["holds"] == "1/12"


def test_every_setting_names_its_rule_and_every_switch_has_a_ruling():
    assert {setting.rule for setting in book_settings().values()} <= set(catalogue())
    switches = {key: s.rule for key, s in book_settings().items() if s.options}
    rulings = {r.switch: rule.number for rule in catalogue().values() for r in rule.rulings}
    del rulings[None]
    assert rulings == switches
