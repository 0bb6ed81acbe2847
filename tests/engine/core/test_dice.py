import pytest

from flashpoint_engine import InvalidInputError
from flashpoint_engine.core.chance.dice import OutOfDiceError, ScriptedDice, SeededDice


def test_seeded_dice_repeat_and_show_every_face():
    faces = SeededDice(1).roll(200, 6, "to hit")
    assert faces == SeededDice(1).roll(200, 6, "to hit") != SeededDice(2).roll(200, 6, "to hit")
    assert set(faces) == {1, 2, 3, 4, 5, 6}


def test_a_script_that_runs_out_says_what_to_roll():
    with pytest.raises(OutOfDiceError, match="2 more D6 needed: to wound"):
        ScriptedDice([3]).roll(3, 6, "to wound")


def test_an_impossible_face_is_refused_and_not_used_up():
    dice = ScriptedDice([7])
    with pytest.raises(InvalidInputError, match="a D6 cannot show 7"):
        dice.roll(1, 6, "to hit")
    assert dice.unused == (7,)
