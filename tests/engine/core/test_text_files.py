"""Bytes become the text that was written, and what people write may be in any letter case."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flashpoint_engine import HouseRules, InvalidInputError, ask
from flashpoint_engine.core.files.reading import decode, parse_toml
from flashpoint_engine.questions import parse_questions
from flashpoint_engine.wargame.battle.scenario import Scenario

ODD = ["", "é", "Ã©", "½″", "語", "😀", "+/v8 é", "# coding: cp1252\né", "\x07\x1b", "a\xa0b", "ÿþ"]
SCENE = {"kind": "challenge", "pcs": 2, "rounds": 1}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_short_and_odd_text_reads_back_exactly(encoding):
    assert [decode(text.encode(encoding)) for text in ODD] == ODD


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\x1a\ufeff")))
def test_any_utf_8_reads_back_exactly(text):
    assert decode(text.encode()) == text


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le", "utf-16-be"])
def test_encodings_with_no_mark(encoding):
    for text in ('name = "üü"\n', "Name,Speed\nÉclaireurs,6”\n", '{"name": "Café – €5"}'):
        assert decode(text.encode(encoding)) == text


def test_a_picture_is_not_text():
    with pytest.raises(InvalidInputError, match="not a text file"):
        decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\0")


def test_a_no_break_space_is_kept_in_quotes_and_named_outside_them():
    assert parse_toml('a = "b\xa0c"') == {"a": "b\xa0c"}
    with pytest.raises(InvalidInputError, match=r"line 1.*no-break spaces"):
        parse_toml("a\xa0= 1")


def test_questions_forgive_letter_case_but_keep_names():
    written = """[[Question]]
    Kind = "Challenge"
    Name = "ADVANCE"
    PCs = 2
    rating = "Severe"
    rounds = 1
    party_plan = ["ADVANCE"]
    "Opposition plan" = ["Fortify"]"""
    (question,) = parse_questions(written.encode(), "q.toml")
    plans = {"party_plan": ["advance"], "opposition_plan": ["fortify"]}
    assert question.to_json() == SCENE | plans | {"name": "ADVANCE", "rating": "severe"}
    with pytest.raises(InvalidInputError, match="pcs: is given twice"):
        ask(SCENE | {"rating": 1, "PCS": 3})


def test_a_named_rating_is_the_number_that_the_rules_in_force_give_it():
    house = HouseRules.read({"challenge.ratings.severe": -3})
    named = SCENE | {"rating": "severe"}
    assert ask(named) == ask(SCENE | {"rating": 2}) != ask(named, house)
    assert ask(named, house).score == ask(SCENE | {"rating": -3}).score


@pytest.mark.parametrize("rating", ["hard", 41])
def test_a_bad_rating_is_told_both_forms_once(rating):
    with pytest.raises(
        InvalidInputError, match=r"^rating: must be a whole[^;]*40, or one of [^;]*$"
    ):
        ask(SCENE | {"rating": rating})


def test_scenarios_forgive_letter_case():
    scenario = Scenario.named("standard")
    text = scenario.to_toml()
    for plain, typed in (('"south"', '"South"'), ('"hedge"', '"HEDGE"'), ("edge =", "Edge =")):
        assert plain in text
        text = text.replace(plain, typed)
    assert Scenario.from_toml(text.replace('"low_wall"', '"Low wall"')) == scenario
