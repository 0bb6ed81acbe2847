"""An attempt at a task (M5, M9)."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from ..core.answer import PYTHON_ONLY, Answer
from ..core.model import Whole
from ..core.steps import Step
from .actor import Actor, Stage, Tally, check, downshifted, tally
from .rules import MishapsRules
from .scores import level_of, written

MOST_CHALLENGE = 1_000_000


@dataclass(frozen=True)
class Offer:
    """What one Grit payment would make of an attempt."""

    grit: int
    total: Fraction
    success: bool


@dataclass(frozen=True, kw_only=True)
class AttemptAnswer(Answer):
    total: float
    needed: int
    success: bool
    level: str
    """The Level of the total."""
    cheapest_grit: int | None
    """The least payment that would succeed, whatever was paid. None when none would."""
    effort: Tally = field(metadata=PYTHON_ONLY, repr=False)
    difficulty: Tally = field(metadata=PYTHON_ONLY, repr=False)
    offers: tuple[Offer, ...] = field(metadata=PYTHON_ONLY, repr=False)


class Attempt(Actor):
    """One character tries a task whose Challenge Score is `challenge`.

    Its other fields are those of `Actor`. A bad field raises pydantic's ValidationError, or
    InvalidInputError from `read` and `but`.

    >>> ask(Attempt(score=12, challenge=8)).to_json()["success"]
    True
    """

    challenge: Annotated[Whole, Field(ge=1, le=MOST_CHALLENGE)]

    def answer(self, rules: MishapsRules) -> AttemptAnswer:
        check(rules, self)
        difficulty = self._difficulty(rules)
        efforts = {
            grit: tally(rules, self.model_copy(update={"grit": grit}))
            for grit in rules.grit.payments
        }
        offers = {g: Offer(g, e.value, e.value >= difficulty.value) for g, e in efforts.items()}
        effort, success = efforts[self.grit], offers[self.grit].success
        cheapest = next((offer.grit for offer in offers.values() if offer.success), None)
        level = level_of(rules, effort.value)
        total, needed = written(effort.value), written(difficulty.value)
        verdict = (
            f"{total} is at least {needed}, so the attempt succeeds."
            if success
            else f"{total} is less than {needed}, so the attempt fails."
        )
        return AttemptAnswer(
            summary=f"{'Success' if success else 'Failure'}: {total} against {needed}.",
            steps=(
                *effort.steps,
                Step("M3", f"A total of {total} is {level.name}."),
                *difficulty.steps,
                Step("M9", verdict),
                *self._advice(cheapest, offers[rules.grit.payments[-1]]),
            ),
            total=float(effort.value),
            needed=int(difficulty.value),
            success=success,
            level=level.key,
            cheapest_grit=cheapest,
            effort=effort,
            difficulty=difficulty,
            offers=tuple(offers.values()),
        )

    def _difficulty(self, rules: MishapsRules) -> Tally:
        level = level_of(rules, self.challenge).name
        step = Step("M5", f"The Challenge Score is {written(self.challenge)}, which is {level}.")
        start = Tally((Stage("Challenge", Fraction(self.challenge)),), (step,))
        return downshifted(rules, start, self.downshifts, "the Challenge Score", "M7")

    def _advice(self, cheapest: int | None, dearest: Offer) -> tuple[Step, ...]:
        if cheapest == self.grit:
            return ()
        if cheapest is None:
            text = f"Grit cannot save it: the most, {dearest.grit}, makes {written(dearest.total)}."
        elif cheapest == 0:
            text = "It would have succeeded with no Grit at all."
        else:
            text = f"The cheapest way to succeed is to pay {cheapest} Grit."
        return (Step("M8", text),)


def least_advantage(rules: MishapsRules, attempt: Attempt) -> int:
    """The smallest extra Advantage that makes the attempt succeed as paid; 0 if none is needed."""
    needed = attempt.answer(rules).needed

    def enough(extra: int) -> bool:
        more = attempt.model_copy(update={"advantages": (*attempt.advantages, extra)})
        return tally(rules, more).value >= needed

    # Not bisect(): what is needed can be too large for a range.
    low, high = 0, needed
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if enough(middle) else (middle + 1, high)
    return low
