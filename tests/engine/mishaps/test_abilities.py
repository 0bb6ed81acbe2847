from collections import Counter

import pytest

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.mishaps import (
    Abilities,
    Character,
    MishapsRules,
    sample_abilities,
    sample_characters,
)

BOOK = MishapsRules()
ABILITIES = sample_abilities()
VESPER = sample_characters()[0]


def test_only_the_three_original_names_are_not_samples():
    original = [ability.name for ability in ABILITIES.every if not ability.sample]
    assert original == ["Schmoozing", "Mindgames", "Bullshitting"]
    assert ABILITIES.find("bullshitting").primaries == ("Schmoozing", "Mindgames")


def test_the_samples_are_even_handed():
    uses = Counter(name for ability in ABILITIES.derived for name in ability.primaries)
    assert uses == {ability.name: 2 for ability in ABILITIES.primary}
    assert len({sum(character.scores) for character in sample_characters()}) == 1
    assert not any(character.barred(BOOK, ABILITIES) for character in sample_characters())


@pytest.mark.parametrize(("rounding", "score"), [("down", 7), ("up", 8), ("keep_halves", 7.5)])
def test_a_derived_score_follows_its_primaries(rounding, score):
    assert VESPER.actor(ABILITIES, "Bullshitting").primaries == (9, 6)
    assert VESPER.score(BOOK.but(rounding=rounding), ABILITIES, "Bullshitting") == score


def test_renaming_keeps_pairings_and_scores():
    ours = ABILITIES.renamed("Looming", " Menace ")
    assert ours.find("Grilling").primaries == ("Mindgames", "Menace")
    assert VESPER.score(BOOK, ours, "Menace") == VESPER.score(BOOK, ABILITIES, "Looming")
    assert not ours.find("Menace").sample
    assert Abilities.read(ours.model_dump(mode="json")) == ours


def test_pairing_changes_the_derived_score():
    ours = ABILITIES.paired("Haggling", "Skulking", "Slogging")
    assert VESPER.score(BOOK, ours, "Haggling") == 5


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda: ABILITIES.renamed("Looming", "heaving"), "two abilities are called"),
        (lambda: ABILITIES.renamed("Looming", " "), "name: must be text"),
        (lambda: ABILITIES.renamed("Loming", "Menace"), "did you mean 'Looming'"),
        (lambda: ABILITIES.paired("Haggling", "Looming", "Looming"), "two different"),
        (lambda: ABILITIES.paired("Haggling", "Looming", "Bodging"), "not a Primary"),
        (lambda: ABILITIES.paired("Looming", "Heaving", "Skulking"), "has no pairing"),
        (lambda: ABILITIES.but(primary=ABILITIES.primary[1:]), "length 12"),
        (lambda: Character.read({"name": "Short", "scores": [1, 2]}), "length 12"),
    ],
)
def test_refusals(change, message):
    with pytest.raises(InvalidInputError, match=message):
        change()


def test_a_monster_may_have_scores_that_a_player_may_not():
    dragon = VESPER.but(scores=(40, *VESPER.scores[1:]))
    assert dragon.barred(BOOK, ABILITIES) == ("Schmoozing",)
    assert dragon.barred(BOOK.but(player_scores={"highest": 40}), ABILITIES) == ()
