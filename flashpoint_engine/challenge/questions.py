"""The questions that can be asked about a challenge, and their answers."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Annotated, Self

from pydantic import Field, model_validator

from ..core.answer import IF_SET, PYTHON_ONLY, Answer
from ..core.model import Model, Whole
from ..core.steps import Step
from ..core.words import counted, percent
from . import explain
from .exchange import Bonus, Check, Effect, judge, resolve
from .plans import fixed_odds
from .rules import MOST_ROUNDS, Action, ChallengeRules, Rating
from .scene import LARGEST_MODIFIER, Cost, Scene, open_scene
from .solver import Mix, as_float, best_play
from .tree import Odds

MOST_CHARACTERS = 40
Plan = Annotated[tuple[Action, ...], Field(max_length=MOST_ROUNDS)]


@dataclass(frozen=True, kw_only=True)
class ExchangeAnswer(Answer):
    """Each side's net change, before it stops at 0 or at the starting value."""

    party_change: int
    opposition_change: int
    check: Check = field(metadata=PYTHON_ONLY)
    effect: Effect = field(metadata=PYTHON_ONLY)


class Exchange(Model):
    """One round of a challenge: both actions and both totals.

    `bonus` is needed only when the winner of a critical may pick heal or deal.

    A bad field raises pydantic's ValidationError, or InvalidInputError from `read` and `but`.

    >>> clash = Exchange(
    ...     party_action="advance", opposition_action="fortify", party_total=12, opposition_total=9
    ... )
    >>> ask(clash).summary
    'The party wins the exchange: the party is unchanged and the opposition loses 2.'
    """

    party_action: Action
    opposition_action: Action
    party_total: Whole = Field(ge=-10_000, le=10_000)
    opposition_total: Whole = Field(ge=-10_000, le=10_000)
    bonus: Bonus | None = None

    def answer(self, rules: ChallengeRules) -> ExchangeAnswer:
        actions = self.party_action, self.opposition_action
        totals = self.party_total, self.opposition_total
        check = judge(rules, *totals)
        effect = resolve(rules, *actions, check, self.bonus)
        verdict = f"The {check.winner} wins the exchange" if check.winner else "The check is tied"
        critical = " with a critical" if check.critical else ""
        return ExchangeAnswer(
            summary=f"{verdict}{critical}: {explain.net_words(effect)}.",
            steps=explain.exchange_steps(rules, actions, totals, effect),
            party_change=effect.party_change,
            opposition_change=effect.opposition_change,
            check=check,
            effect=effect,
        )


@dataclass(frozen=True, kw_only=True)
class ChallengeAnswer(Answer):
    """How a scene ends: in exact fractions with plans, and in floats under best play."""

    score: float
    """P(win) + P(draw)/2."""
    win: Fraction | float
    draw: Fraction | float
    loss: Fraction | float
    party_costs: dict[Cost, Fraction] | dict[Cost, float]
    """The chance that the party wins at each cost."""
    opposition_costs: dict[Cost, Fraction] | dict[Cost, float]
    party_mix: Mix | None = field(default=None, metadata=IF_SET)
    """Under best play, how often to pick each action in the first round."""
    opposition_mix: Mix | None = field(default=None, metadata=IF_SET)


class Challenge(Model):
    """A whole scene, under best play, or with a plan of one action a round for each side.

    `pcs` is the size of the party, `rating` the opposition's, and `rounds` the scene's length. Each
    side may have a modifier to its checks, and a plan. A bad field raises pydantic's
    ValidationError, or InvalidInputError from `read` and `but`.

    >>> round(ask(Challenge(pcs=4, rating=2, rounds=4)).score, 3)
    0.333
    """

    pcs: Whole = Field(ge=1, le=MOST_CHARACTERS, title="Player characters")
    rating: Annotated[Whole, Field(ge=-40, le=40)] | Rating = Field(title="Challenge Rating")
    """A name stands for the number that the rules give it."""
    rounds: Whole = Field(ge=1, le=MOST_ROUNDS)
    party_modifier: Whole = Field(0, ge=-LARGEST_MODIFIER, le=LARGEST_MODIFIER)
    opposition_modifier: Whole = Field(0, ge=-LARGEST_MODIFIER, le=LARGEST_MODIFIER)
    party_plan: Plan | None = None
    opposition_plan: Plan | None = None

    @model_validator(mode="after")
    def _plans_fit(self) -> Self:
        if self.party_plan is None and self.opposition_plan is None:
            return self
        for name in ("party_plan", "opposition_plan"):
            plan = getattr(self, name)
            if plan is None:
                raise ValueError(f"{name}: is missing; give a plan for both sides or for neither")
            if len(plan) != self.rounds:
                needed = counted(self.rounds, "action")
                raise ValueError(f"{name}: give {needed}, one a round, not {len(plan)}")
        return self

    def scene(self, rules: ChallengeRules) -> Scene:
        """The scene before its first round."""
        modifiers = self.party_modifier, self.opposition_modifier
        rating = (
            getattr(rules.ratings, self.rating) if isinstance(self.rating, str) else self.rating
        )
        return open_scene(rules, self.pcs, rating, self.rounds, *modifiers)

    def answer(self, rules: ChallengeRules) -> ChallengeAnswer:
        scene = self.scene(rules)
        odds: Odds[float] | Odds[Fraction]
        party_mix = opposition_mix = None
        if self.party_plan and self.opposition_plan:
            odds = fixed_odds(rules, scene, self.party_plan, self.opposition_plan)
            how, score = "With these plans", as_float(float(odds.score), float(1 - odds.score))
            ours, theirs = (
                ", ".join(plan).title() for plan in (self.party_plan, self.opposition_plan)
            )
            actions = f"The party plays {ours}. The opposition plays {theirs}."
        else:
            best = best_play(rules, scene)
            odds, how, score = best.odds(), "Under best play", best.score
            party_mix, opposition_mix = best.party_mix, best.opposition_mix
            actions = (
                f"The party's best first pick is {explain.mix_words(party_mix)} of the time. The "
                f"opposition's is {explain.mix_words(opposition_mix)}."
            )
        return ChallengeAnswer(
            summary=f"{how}, the party wins {percent(odds.win)} of the time, draws "
            f"{percent(odds.draw)} and loses {percent(odds.loss)}.",
            steps=(
                *explain.opening_steps(rules, self.pcs, scene),
                Step("C5", actions),
                *explain.check_steps(rules, scene),
                *explain.odds_steps(rules, odds),
            ),
            score=score,
            win=odds.win,
            draw=odds.draw,
            loss=odds.loss,
            party_costs=odds.party_costs,
            opposition_costs=odds.opposition_costs,
            party_mix=party_mix,
            opposition_mix=opposition_mix,
        )
