"""The matrix explorer's inputs, and what its buttons do to them."""

from collections.abc import Mapping
from secrets import randbelow
from typing import Any, Literal

from pydantic import Field, ValidationInfo, field_validator

from flashpoint_engine.challenge import (
    SIDES,
    Action,
    Bonus,
    ChallengeRules,
    Roll,
    Scene,
    Side,
    open_scene,
    roll_check,
)
from flashpoint_engine.challenge.questions import MOST_CHARACTERS, Plan
from flashpoint_engine.challenge.rules import MOST_ROUNDS, Rating
from flashpoint_engine.challenge.scene import moved
from flashpoint_engine.core.chance.dice import SeededDice
from flashpoint_engine.core.model import Model, Whole
from flashpoint_engine.edition import Edition

Topic = Literal["start", "exchange", "ending", "odds", "plan"]
Against = Literal["best", "random", "forewarned", "fixed"]
_SEEDS = 10**9


class MatrixInputs(Model):
    topic: Topic = "exchange"
    pcs: Whole = Field(4, ge=1, le=MOST_CHARACTERS)
    rating: Rating = "moderate"
    rounds: Whole = Field(3, ge=1, le=MOST_ROUNDS)
    party_modifier: Whole = Field(7, ge=-100, le=100)
    opposition_modifier: Whole = Field(6, ge=-100, le=100)

    side: Side = "party"
    """Whom the exchange calls "you"."""
    party_action: Action = "advance"
    opposition_action: Action = "subvert"
    party_total: Whole = Field(18, ge=-200, le=200)
    opposition_total: Whole = Field(13, ge=-200, le=200)
    seed: Whole | None = Field(None, ge=0, le=_SEEDS)
    """Of the last roll. While it stands, the dice and the modifiers give the totals."""
    bonus: Bonus = "deal"
    party: Whole | None = Field(None, ge=0, le=300)
    """Disposition before the exchange, or at the ending. None is the starting value."""
    opposition: Whole | None = Field(None, ge=0, le=300)

    against: Against = "best"
    party_plan: Plan = Field(("advance",), min_length=1, validate_default=True)
    """The last action is repeated for any further rounds."""
    opposition_plan: Plan = Field(("subvert",), min_length=1, validate_default=True)

    @field_validator("party_plan", "opposition_plan")
    @classmethod
    def _long_enough(cls, plan: Plan, info: ValidationInfo) -> Plan:
        rounds: int = info.data.get("rounds", 0)
        return plan + plan[-1:] * (rounds - len(plan))

    def opening(self, rules: ChallengeRules) -> Scene:
        modifiers = self.party_modifier, self.opposition_modifier
        rating = getattr(rules.ratings, self.rating)
        return open_scene(rules, self.pcs, rating, self.rounds, *modifiers)

    def standing(self, rules: ChallengeRules, least: int) -> Scene:
        """The scene at the chosen Dispositions, as far as the rules allow them."""
        scene = self.opening(rules)
        given = {side: getattr(self, side) for side in SIDES if getattr(self, side) is not None}
        return scene.but(
            **{s: moved(rules, max(n, least), 0, getattr(scene, s)) for s, n in given.items()}
        )

    def rolls(self, rules: ChallengeRules) -> tuple[Roll, Roll] | None:
        if self.seed is None:
            return None
        return roll_check(rules, self.opening(rules), SeededDice(self.seed))

    def totals(self, rules: ChallengeRules) -> tuple[int, int]:
        if rolls := self.rolls(rules):
            return rolls[0].total, rolls[1].total
        return self.party_total, self.opposition_total


def roll(inputs: MatrixInputs, _edition: Edition, _arguments: Mapping[str, Any]) -> MatrixInputs:
    return inputs.but(seed=randbelow(_SEEDS))


def pick(inputs: MatrixInputs, _: Edition, cell: Mapping[str, Any]) -> MatrixInputs:
    """Choose both actions at once, by pressing a cell."""
    return inputs.but(party_action=cell.get("party"), opposition_action=cell.get("opposition"))


def settle(data: dict[str, Any], path: str, edition: Edition) -> None:
    """A total set by hand puts the dice away, and the other total keeps what was rolled."""
    if path in ("party_total", "opposition_total"):
        totals = MatrixInputs.read(data).totals(edition.rules.challenge)
        rolled = {f"{side}_total": total for side, total in zip(SIDES, totals, strict=True)}
        data |= {**rolled, path: data[path], "seed": None}
