"""A Contest played a turn at a time, by sides whose Grit can run out (M10)."""

from dataclasses import dataclass, replace
from typing import Self

from ..core.errors import IllegalActionError
from .contest import SIDES, Bid, Contest, Side, best_raise
from .grit import affordable, check_payment
from .rules import MishapsRules

MOST_BIDS = 12
"""More than a Contest can take: each side raises at most twice."""


@dataclass(frozen=True)
class Raising:
    """`contest` holds the payments so far. `purses` is each side's Grit when it began."""

    rules: MishapsRules
    contest: Contest
    purses: dict[Side, int]
    bids: tuple[Bid, ...] = ()

    @property
    def turn(self) -> Side | None:
        """Who must raise or pass. None once both have passed, one after the other."""
        if [bid.grit for bid in self.bids[-2:]] == [None, None]:
            return None
        return SIDES[len(self.bids) % len(SIDES)]

    @property
    def raises(self) -> tuple[int, ...]:
        """The payments to which the side whose turn it is can raise."""
        if (side := self.turn) is None:
            return ()
        return tuple(g for g in affordable(self.rules, self.purses[side]) if g > self.paid(side))

    def paid(self, side: Side) -> int:
        return self.contest.actor(side).grit

    def after(self, grit: int | None) -> Self:
        """The next side raises its whole payment to `grit`, or with None passes."""
        if (side := self.turn) is None:
            raise IllegalActionError("M10", "both sides have passed, so the Contest is over")
        contest = self.contest
        if grit is not None:
            check_payment(self.rules, grit, self.purses[side])
            if grit <= self.paid(side):
                raise IllegalActionError("M10", f"a raise must be above {self.paid(side)} Grit")
            contest = contest.paying(side, grit)
        bid = Bid(side, grit, contest.answer(self.rules))
        return replace(self, contest=contest, bids=(*self.bids, bid))

    def replaying(self, bought: int) -> Self:
        """A recorded turn, as Upshifts bought. What today's rules do not allow becomes a pass."""
        grit = self.rules.grit.payments[bought]
        return self.after(grit if grit in self.raises else None) if self.turn else self

    def stubborn_raise(self) -> int | None:
        """The next side's `best_raise`, or the nearest to it that the side can afford."""
        side = self.turn
        best = best_raise(self.rules, self.contest, side) if side else None
        if side is None or best is None or best in self.raises:
            return best
        winner = self.contest.answer(self.rules).winner
        changes = (
            grit
            for grit in self.raises
            if self.contest.paying(side, grit).answer(self.rules).winner != winner
        )
        return next(changes, None)
