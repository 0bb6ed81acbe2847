"""A scene from start to finish: opening Dispositions, applying a round, the end and its cost."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from pydantic import Field

from ..core.errors import IllegalActionError, InvalidInputError
from ..core.model import Model, Whole
from .rules import MOST_ROUNDS, ChallengeRules

Side = Literal["party", "opposition"]
Result = Literal["party", "opposition", "draw"]
Cost = Literal["minor", "moderate", "major", "severe"]
SIDES: tuple[Side, ...] = ("party", "opposition")
COSTS: tuple[Cost, ...] = ("minor", "moderate", "major", "severe")
COST_MEANINGS: dict[Cost, str] = {
    "minor": "a hold-up, or some small thing given away",
    "moderate": "only part of the goal, or a real point conceded to the loser",
    "major": "a victory that leaves scars",
    "severe": "barely a victory at all, with most of the ground surrendered",
}
LARGEST_MODIFIER = 1000
_MOST_DISPOSITION = 700


class Scene(Model):
    """Where a scene stands between rounds. The modifiers are those of the checks to come."""

    party: Whole = Field(ge=0, le=_MOST_DISPOSITION)
    opposition: Whole = Field(ge=0, le=_MOST_DISPOSITION)
    party_start: Whole = Field(ge=1, le=_MOST_DISPOSITION)
    opposition_start: Whole = Field(ge=1, le=_MOST_DISPOSITION)
    rounds_left: Whole = Field(ge=0, le=MOST_ROUNDS)
    party_modifier: Whole = Field(0, ge=-LARGEST_MODIFIER, le=LARGEST_MODIFIER)
    opposition_modifier: Whole = Field(0, ge=-LARGEST_MODIFIER, le=LARGEST_MODIFIER)

    @property
    def over(self) -> bool:
        return self.rounds_left == 0 or is_out(self.party) or is_out(self.opposition)


@dataclass(frozen=True, slots=True)
class Ending:
    """Who won a finished scene. A draw has no share and no cost."""

    result: Result
    share: Fraction | None = None
    cost: Cost | None = None


def party_disposition(rules: ChallengeRules, pcs: int) -> int:
    """C2."""
    return rules.base_disposition + rules.disposition_per_character * pcs


def opposition_disposition(rules: ChallengeRules, pcs: int) -> int:
    """C3: what the Challenge Rating is added to."""
    if rules.opposition_starts == "with_party":
        return party_disposition(rules, pcs)
    return rules.opposition_base + rules.opposition_per_character * pcs


def open_scene(
    rules: ChallengeRules,
    pcs: int,
    rating: int,
    rounds: int,
    party_modifier: int = 0,
    opposition_modifier: int = 0,
) -> Scene:
    """C2 to C4: the scene before its first round."""
    party = party_disposition(rules, pcs)
    opposition = opposition_disposition(rules, pcs) + rating
    if is_out(party):
        raise InvalidInputError(
            f"pcs: these rules start the party at {party} Disposition, and it needs at least 1"
        )
    if is_out(opposition):
        raise InvalidInputError(
            f"rating: the opposition would start at {opposition} Disposition, and it needs at "
            f"least 1; give a rating of {1 + rating - opposition} or more"
        )
    return Scene.read(
        {
            "party": party,
            "opposition": opposition,
            "party_start": party,
            "opposition_start": opposition,
            "rounds_left": rounds,
            "party_modifier": party_modifier,
            "opposition_modifier": opposition_modifier,
        }
    )


def moved(rules: ChallengeRules, disposition: int, change: int, start: int) -> int:
    """C10: one side's Disposition after its net change."""
    after = max(disposition + change, 0)
    return min(after, start) if rules.healing == "capped" else after


def apply(rules: ChallengeRules, scene: Scene, party_change: int, opposition_change: int) -> Scene:
    """C10: the scene one round later."""
    require_unfinished(scene)
    return scene.but(
        party=moved(rules, scene.party, party_change, scene.party_start),
        opposition=moved(rules, scene.opposition, opposition_change, scene.opposition_start),
        rounds_left=scene.rounds_left - 1,
    )


def require_unfinished(scene: Scene) -> None:
    if scene.over:
        raise IllegalActionError("C11", "The scene is over, so there is no round to play")


def is_out(disposition: int) -> bool:
    """C11: whether a side with this Disposition ends the scene."""
    return disposition <= 0


def result_of(rules: ChallengeRules, lead: int) -> Result:
    """C11: who wins a scene that ends with the party `lead` points ahead."""
    if lead == 0:
        return rules.level_finish
    return "party" if lead > 0 else "opposition"


def cost_shares(rules: ChallengeRules) -> dict[Cost, Fraction]:
    """C12: the least share left for each cost, mildest first."""
    # A file can only approximate a share such as a third.
    shares = {cost: Fraction(getattr(rules.costs, cost, 0)) for cost in COSTS}
    return {cost: share.limit_denominator(10_000) for cost, share in shares.items()}


def least_left(rules: ChallengeRules, start: int) -> dict[Cost, int]:
    """C12: the least Disposition that a winner who began at `start` has left at each cost."""
    return {
        cost: -(-share.numerator * start // share.denominator)
        for cost, share in cost_shares(rules).items()
    }


def cost_at(least: dict[Cost, int], left: int) -> Cost:
    """C12: the mildest cost that `left` reaches, given the side's `least_left`."""
    return next(cost for cost in COSTS if left >= least[cost])


def ending(rules: ChallengeRules, scene: Scene) -> Ending | None:
    """C11 and C12, or None while the scene goes on."""
    if not scene.over:
        return None
    result = result_of(rules, scene.party - scene.opposition)
    if result == "draw":
        return Ending(result)
    left, start = getattr(scene, result), getattr(scene, f"{result}_start")
    return Ending(result, Fraction(left, start), cost_at(least_left(rules, start), left))
