"""Each game in the list has all that the rest of the book asks of it."""

import pytest

from flashpoint_engine.comparison.standard import HEADINGS, MEASURES
from flashpoint_engine.drills import generators
from flashpoint_engine.games import GAMES, GameRules
from flashpoint_engine.questions import KINDS
from flashpoint_engine.rules import catalogue
from flashpoint_widgets.runtime.contents import chapters, game_cards


def test_the_rules_and_the_contents_have_the_games_of_the_list():
    assert list(GameRules.model_fields) == list(game_cards()) == list(GAMES)


def test_no_two_games_share_a_letter_or_a_kind_of_question():
    assert len({game.letter for game in GAMES.values()}) == len(GAMES)
    assert len(KINDS) == sum(len(game.questions) for game in GAMES.values())


def test_the_report_has_a_heading_and_measures_for_each_kind_of_question():
    assert set(HEADINGS) == set(MEASURES) == set(KINDS)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_games_chapters_teach_its_rules_and_have_its_drills(game):
    own = {name: chapter for name, chapter in chapters().items() if chapter.game == game.key}
    taught = {rule for chapter in own.values() for rule in chapter.rules}
    assert taught == {number for number in catalogue() if number.startswith(game.letter)}
    assert game_cards()[game.key].lesson in own
    assert all(topic in own and generators(topic) for topic in game.drills)
