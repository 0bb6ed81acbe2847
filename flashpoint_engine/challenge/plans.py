"""Exact odds when both sides have fixed every action in advance."""

from collections.abc import Sequence
from fractions import Fraction

from ..core.chance.arrays import np
from ..core.errors import InvalidInputError
from ..core.model import quote
from ..core.words import counted
from .rules import ACTIONS, Action, ChallengeRules
from .scene import Scene
from .tree import Odds, Tree


def plan_rows(field: str, plan: Sequence[Action], scene: Scene) -> list[int]:
    """A plan's actions as places in ACTIONS, once it is known to fit the scene."""
    if len(plan) != scene.rounds_left:
        needed = counted(scene.rounds_left, "action")
        raise InvalidInputError(f"{field}: give {needed}, one a round, not {len(plan)}")
    for action in plan:
        if action not in ACTIONS:
            raise InvalidInputError(
                f"{field}: must be one of {', '.join(ACTIONS)}, not {quote(action)}"
            )
    return [ACTIONS.index(action) for action in plan]


def fixed_odds(
    rules: ChallengeRules,
    scene: Scene,
    party_plan: Sequence[Action],
    opposition_plan: Sequence[Action],
) -> Odds[Fraction]:
    """A critical's winner picks what is best for it given both plans, and deal if it is all one."""
    rows = plan_rows("party_plan", party_plan, scene)
    columns = plan_rows("opposition_plan", opposition_plan, scene)
    tree = Tree(rules, scene)
    # Python's own integers, counting sequences of die faces, so that nothing is rounded.
    ways, per_round = tree.ways.astype(object)[:, None], int(tree.ways.sum())

    targets, sequences = [], 1
    scores = tree.half_points.astype(object)
    for turn, codes in reversed(list(enumerate(tree.rounds))):
        after, cell = tree.successors(codes), (rows[turn], columns[turn])
        if_deal, if_heal = after[tree.if_deal[cell]], after[tree.if_heal[cell]]
        heals = (scores[if_heal] - scores[if_deal]) * tree.favours[:, None] > 0
        targets.append(np.where(heals, if_heal, if_deal))
        played = (scores[targets[-1]] * ways).sum(axis=0)
        sequences *= per_round
        scores = np.array([0, sequences, 2 * sequences], object)[tree.half_points]
        scores[codes] = played

    reached = np.zeros(len(scores), object)
    reached[tree.rounds[0]] = sequences
    for codes, target in zip(tree.rounds, reversed(targets), strict=True):
        flow = reached[codes] // per_round * ways
        reached[codes] = 0
        np.add.at(reached, target, flow)
    return tree.odds(reached, lambda part, rest: Fraction(part, part + rest))
