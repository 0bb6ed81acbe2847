"""One character's side of an attempt or a Contest: from Score to total (M6 to M8)."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Self

from pydantic import Field, model_validator

from ..core.errors import InvalidInputError
from ..core.model import Model, Number, Whole
from ..core.steps import Step, Steps
from ..core.words import counted, listed
from .rules import MOST_GRIT, MOST_SCORE, MishapsRules
from .scores import derived_score, written

MOST_ADVANTAGES = 100
MOST_SHIFTS = 20

Score = Annotated[Whole, Field(ge=1, le=MOST_SCORE)]
Shifts = Annotated[Whole, Field(ge=0, le=MOST_SHIFTS)]


class Actor(Model):
    """Someone using an ability. Give its `score`, or the two `primaries` of a Derived Ability.

    `upshifts` are the free ones. `grit` is the points paid, not the Upshifts that they buy.

    `advantages` and `downshifts` shift its Level. A bad field raises pydantic's ValidationError, or
    InvalidInputError from `read` and `but`.

    >>> ask(Contest(initiator=Actor(score=12, upshifts=1), defender=Actor(score=9))).steps[0].rule
    'M1'
    """

    score: Annotated[Number, Field(ge=1, le=MOST_SCORE)] | None = None
    primaries: tuple[Score, Score] | None = None
    advantages: tuple[Score, ...] = Field((), max_length=MOST_ADVANTAGES)
    upshifts: Shifts = 0
    downshifts: Shifts = 0
    grit: Annotated[Whole, Field(ge=0, le=MOST_GRIT)] = 0

    @model_validator(mode="after")
    def _one_score(self) -> Self:
        if self.score is None and self.primaries is None:
            raise ValueError("score: is missing; give a score, or primaries (two Scores)")
        if self.score is not None and self.primaries is not None:
            raise ValueError("score: give a score or primaries, not both")
        return self


@dataclass(frozen=True)
class Stage:
    """A number on its way up: what just changed it, and where it now stands."""

    cause: str
    value: Fraction


@dataclass(frozen=True)
class Tally:
    """A number, with every stage and step on the way to it."""

    stages: tuple[Stage, ...]
    steps: Steps

    @property
    def value(self) -> Fraction:
        return self.stages[-1].value


def check(rules: MishapsRules, actor: Actor, prefix: str = "") -> None:
    """Refuse what these rules do not offer. `prefix` says where the actor is in its question."""
    if actor.grit not in rules.grit.payments:
        prices = listed(map(str, rules.grit.payments), "or")
        raise InvalidInputError(f"{prefix}grit: must be a listed price, {prices}, not {actor.grit}")
    halves = rules.rounding == "keep_halves"
    if actor.score is not None and actor.score % (0.5 if halves else 1):
        allowed = "or a half" if halves else "(or a half, when rounding is keep_halves)"
        raise InvalidInputError(
            f"{prefix}score: must be a whole number {allowed}, not {actor.score}"
        )


def tally(rules: MishapsRules, actor: Actor) -> Tally:
    """The actor's own total: Score, then Advantages, then Upshifts, free and bought."""
    if actor.primaries:
        score, step = derived_score(rules, *actor.primaries)
    else:
        score = Fraction(actor.score or 0)
        step = Step("M1", f"The Ability Score is {written(score)}.")
    total = _add_advantages(rules, Tally((Stage("Score", score),), (step,)), actor.advantages)
    times = rules.upshift_multiplier
    total = _shift(total, actor.upshifts, times, "Upshift", "the total", "M7")
    if bought := rules.grit.payments.index(actor.grit):
        paid = Step("M8", f"Paying {actor.grit} Grit buys {counted(bought, 'Upshift')}.")
        total = Tally(total.stages, (*total.steps, paid))
        total = _shift(total, bought, times, "bought Upshift", "the total", "M7", label="Grit")
    return total


def downshifted(
    rules: MishapsRules, against: Tally, count: int, what: str, rule: str, noun: str = "Downshift"
) -> Tally:
    """The number that someone is up against, after their Downshifts."""
    return _shift(against, count, rules.downshift_multiplier, noun, what, rule, label="Downshift")


def multiplies(times: int, what: str) -> str:
    """What a shift does, in words: "doubles the total"."""
    return f"doubles {what}" if times == 2 else f"multiplies {what} by {times}"


def _add_advantages(rules: MishapsRules, before: Tally, advantages: tuple[int, ...]) -> Tally:
    if not advantages:
        return before
    bonus = sum(advantages) if rules.advantages == "sum" else max(advantages)
    value, sizes = before.value + bonus, listed(f"+{size}" for size in advantages)
    if len(advantages) == 1:
        text = f"An Advantage of {sizes} takes"
    elif rules.advantages == "sum":
        text = f"Advantages of {sizes} come to +{bonus}, which takes"
    else:
        text = f"Of the Advantages {sizes}, only the highest counts: +{bonus} takes"
    step = Step("M6", f"{text} {written(before.value)} to {written(value)}.")
    return Tally((*before.stages, Stage(f"Advantage +{bonus}", value)), (*before.steps, step))


def _shift(
    before: Tally, count: int, times: int, noun: str, what: str, rule: str, label: str = ""
) -> Tally:
    if not count:
        return before
    cause = f"{label or noun} ×{times}"
    stages = [Stage(cause, before.value * times**n) for n in range(1, count + 1)]
    who = f"The {noun}" if count == 1 else f"Each of the {noun}s"
    path = ", then ".join(written(stage.value) for stage in stages)
    step = Step(rule, f"{who} {multiplies(times, what)}: {written(before.value)} becomes {path}.")
    return Tally((*before.stages, *stages), (*before.steps, step))
