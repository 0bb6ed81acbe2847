"""Grit pools, raising in turn, and the party's check."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flashpoint_engine import IllegalActionError, InvalidInputError
from flashpoint_engine.mishaps import Actor, Contest, MishapsRules
from flashpoint_engine.mishaps.contest import bidding
from flashpoint_engine.mishaps.grit import MOST_UNDOS, Pool
from flashpoint_engine.mishaps.party import MOST_MEMBERS, Party, Task
from flashpoint_engine.mishaps.raising import Raising
from tests.strategies import house_rules

BOOK = MishapsRules()


def raising(first, second, purses=(6, 6), rules=BOOK):
    contest = Contest(initiator=Actor(score=first), defender=Actor(score=second))
    return Raising(rules, contest, {"initiator": purses[0], "defender": purses[1]})


def test_undo_takes_back_payments_and_refills_alike():
    pool = Pool().paying(BOOK, 3).paying(BOOK, 1).refilled().refilled()
    lefts = [pool.left(BOOK)]
    while pool.earlier:
        pool = pool.undone()
        lefts.append(pool.left(BOOK))
    assert lefts == [6, 2, 3, 6]
    with pytest.raises(InvalidInputError, match="no change"):
        pool.undone()


def test_a_pool_pays_only_listed_prices_that_it_holds():
    with pytest.raises(IllegalActionError, match="1 or 3 Grit, not 2"):
        Pool().paying(BOOK, 2)
    with pytest.raises(IllegalActionError, match="only 2 left"):
        Pool(spent=4).paying(BOOK, 3)


def test_a_pool_outlasts_a_long_campaign_and_a_change_of_size():
    pool = Pool()
    for _ in range(MOST_UNDOS):
        pool = pool.refilled().paying(BOOK, 3)
    assert len(pool.earlier) == MOST_UNDOS
    assert [pool.left(BOOK.but(grit={"pool": size})) for size in (2, 10)] == [0, 7]


def test_a_side_that_passed_may_raise_until_both_pass_in_a_row():
    play = raising(8, 7).after(None).after(1)
    assert (play.turn, play.raises) == ("initiator", (1, 3))
    play = play.after(1).after(None).after(3).after(None)
    assert play.turn == "initiator"
    play = play.after(None)
    assert (play.turn, play.paid("initiator"), play.paid("defender")) == (None, 3, 1)
    with pytest.raises(IllegalActionError, match="over"):
        play.after(3)


def test_a_raise_must_be_higher_and_affordable():
    play = raising(8, 7, purses=(2, 6)).after(1).after(1)
    assert play.raises == ()
    for grit, reason in ((1, "above 1"), (3, "only 2 left")):
        with pytest.raises(IllegalActionError, match=reason):
            play.after(grit)


def test_a_side_that_cannot_afford_to_win_settles_for_a_stalemate():
    rules = BOOK.but(contest_tie="stalemate")
    assert [raising(4, 8, (n, 0), rules).stubborn_raise() for n in (0, 1, 3)] == [None, 1, 3]


@settings(max_examples=30, deadline=None)
@given(house_rules(BOOK), st.integers(1, 20), st.integers(1, 20))
def test_with_grit_to_spare_it_is_the_books_worked_bidding(rules, first, second):
    play = start = raising(first, second, (100, 100), rules)
    while play.turn:
        play = play.after(play.stubborn_raise())
    assert [b.grit for b in play.bids] == [b.grit for b in bidding(rules, start.contest)]


def test_the_check_says_who_passes_and_at_what_price():
    # Schmoozing is 9, 2, 3 and 3, and Looming 5, 9, 1 and 6.
    party = Party().with_grit(3, Pool(spent=4))
    found = [(one.price, one.can_pay) for one in party.check(BOOK, Task(challenge=9))]
    assert found == [(0, True), (None, False), (3, False), (3, True)]
    task = Task(ability=2, challenge=6, advantage=1, downshifts=1)
    assert [one.price for one in party.check(BOOK, task)] == [1, 1, None, 1]


def test_monsters_are_not_in_the_party():
    party = Party().adding(Party().find(2).but(monster=True))
    assert party.members[-1].character.name == "Grub 2"
    assert len(party.check(BOOK, Task())) == 4


def test_a_deleted_character_comes_back_even_if_the_name_was_taken():
    deleted = Party().with_grit(1, Pool(spent=3)).find(1)
    back = Party().adding(deleted).members[-1]
    assert (back.key, back.character.name, back.grit.spent) == (5, "Vesper 2", 3)


def test_a_full_party_says_so():
    party = Party()
    while len(party.members) < MOST_MEMBERS:
        party = party.adding(party.members[0])
    with pytest.raises(InvalidInputError, match="room for 24"):
        party.adding(party.members[0])
