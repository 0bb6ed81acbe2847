"""One character against another (M10)."""

from dataclasses import dataclass, field
from typing import Literal

from ..core.answer import PYTHON_ONLY, Answer
from ..core.model import Model
from ..core.steps import Step
from .actor import Actor, Tally, check, downshifted, tally
from .rules import MishapsRules
from .scores import written

Side = Literal["initiator", "defender"]
Winner = Literal["initiator", "defender", "stalemate"]
SIDES: tuple[Side, Side] = ("initiator", "defender")
OTHER: dict[Side, Side] = {"initiator": "defender", "defender": "initiator"}


@dataclass(frozen=True, kw_only=True)
class ContestAnswer(Answer):
    winner: Winner
    initiator_total: float
    defender_total: float
    tallies: dict[Side, Tally] = field(metadata=PYTHON_ONLY, repr=False)


class Contest(Model):
    """Two characters' abilities set against each other, with Grit as paid and no raising.

    `initiator` and `defender` are each an `Actor`. A bad field raises pydantic's ValidationError,
    or InvalidInputError from `read` and `but`.

    >>> ask(Contest(initiator=Actor(score=30), defender=Actor(score=9))).winner
    'initiator'
    """

    initiator: Actor
    defender: Actor

    def answer(self, rules: MishapsRules) -> ContestAnswer:
        for side in SIDES:
            check(rules, self.actor(side), f"{side}.")
        tallies = {side: self._tally(rules, side) for side in SIDES}
        first, second = (tallies[side].value for side in SIDES)
        totals = f"{written(max(first, second))} against {written(min(first, second))}"
        winner: Winner
        if first == second:
            winner = rules.contest_tie
            tie = "is a stalemate" if winner == "stalemate" else f"goes to the {winner}"
            verdict = f"Both totals are {written(first)}, and a tie {tie}."
        else:
            winner = "initiator" if first > second else "defender"
            verdict = f"The {winner} has the higher total, {totals}, and wins."
        steps = [
            Step(step.rule, f"{side.capitalize()}: {step.text[0].lower()}{step.text[1:]}")
            for side in SIDES
            for step in tallies[side].steps
        ]
        return ContestAnswer(
            summary=f"{'Stalemate' if winner == 'stalemate' else f'The {winner} wins'}: {totals}.",
            steps=(*steps, Step("M10", verdict)),
            winner=winner,
            initiator_total=float(first),
            defender_total=float(second),
            tallies=tallies,
        )

    def actor(self, side: Side) -> Actor:
        return self.initiator if side == "initiator" else self.defender

    def paying(self, side: Side, grit: int) -> "Contest":
        """The same Contest, with one side's payment changed."""
        return self.but(**{side: self.actor(side).but(grit=grit)})

    def _tally(self, rules: MishapsRules, side: Side) -> Tally:
        other = OTHER[side]
        own = tally(rules, self.actor(side))
        count = self.actor(other).downshifts
        return downshifted(rules, own, count, "this side's total", "M10", f"{other}'s Downshift")


@dataclass(frozen=True)
class Bid:
    """One turn of raising: a side's new payment, or None for a pass, and how things then stand."""

    side: Side
    grit: int | None
    standing: ContestAnswer


def best_raise(rules: MishapsRules, contest: Contest, side: Side) -> int | None:
    """The least higher payment that best improves a side's result as things stand, if any does."""

    def worth(grit: int) -> int:
        winner = contest.paying(side, grit).answer(rules).winner
        return (OTHER[side], "stalemate", side).index(winner)

    paid = contest.actor(side).grit
    best = max([paid, *(grit for grit in rules.grit.payments if grit > paid)], key=worth)
    return None if best == paid else best


def bidding(rules: MishapsRules, contest: Contest) -> tuple[Bid, ...]:
    """The raises in turn, initiator first, until both pass.

    Each side makes its `best_raise`, as a stubborn player with Grit to spare would. It does not
    look ahead, so a side may pay for a lead that it cannot keep.
    """
    bids: list[Bid] = []
    while len(bids) < len(SIDES) or any(bid.grit is not None for bid in bids[-len(SIDES) :]):
        side = SIDES[len(bids) % len(SIDES)]
        grit = best_raise(rules, contest, side)
        if grit is not None:
            contest = contest.paying(side, grit)
        bids.append(Bid(side, grit, contest.answer(rules)))
    return tuple(bids)
