"""Every position that a scene can reach, laid out as arrays for the solvers.

The tables are filled by calling the rules' own functions, so no rule is repeated here.
A position's code is `party * width + opposition`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Any, Generic, TypeVar

from ..core.chance.arrays import Array, Codes, Flags, np
from ..core.errors import InvalidInputError
from .exchange import check_ways, possible_changes
from .rules import ACTIONS, ChallengeRules
from .scene import (
    COSTS,
    Cost,
    Result,
    Scene,
    Side,
    cost_at,
    is_out,
    least_left,
    moved,
    require_unfinished,
    result_of,
)

MOST_POSITIONS = 200_000
Chance = TypeVar("Chance", float, Fraction)

HALF_POINTS: dict[Result, int] = {"opposition": 0, "draw": 1, "party": 2}
"""The party's score for each result, doubled to keep it whole."""
_FAVOURS: dict[Side | None, int] = {"party": 1, "opposition": -1, None: 0}


@dataclass(frozen=True)
class Odds(Generic[Chance]):
    """How a scene ends, from the party's side. Costs that cannot happen are left out."""

    win: Chance
    draw: Chance
    loss: Chance
    party_costs: dict[Cost, Chance]
    """The chance that the party wins at each cost."""
    opposition_costs: dict[Cost, Chance]

    @property
    def score(self) -> Chance:
        return self.win + self.draw / 2


class Tree:
    """The unfinished positions of each round, and where each exchange leads from them."""

    def __init__(self, rules: ChallengeRules, scene: Scene) -> None:
        require_unfinished(scene)
        self.rules, self.scene = rules, scene
        ways = check_ways(rules, scene.party_modifier, scene.opposition_modifier)
        self.ways = np.array(list(ways.values()))
        """The number of pairs of faces that give each check."""
        self.favours = np.array([_FAVOURS[check.winner] for check in ways])
        """For each check, 1 if the party won it, −1 if the opposition did, and 0 for a tie."""

        changes: dict[tuple[int, int], int] = {}
        picks = [
            [changes.setdefault(option, len(changes)) for option in (options[0], options[-1])]
            for party, opposition, check in product(ACTIONS, ACTIONS, ways)
            for options in [possible_changes(rules, party, opposition, check)]
        ]
        self.if_deal, self.if_heal = np.array(picks).T.reshape(2, 3, 3, len(ways))
        """By both actions and the check, a row of `successors`. Equal when nobody has a pick."""

        ours, theirs = zip(*changes, strict=True)
        self._party = self._track(scene.party, scene.party_start, ours)
        self._opposition = self._track(scene.opposition, scene.opposition_start, theirs)
        height, self.width = self._party.shape[1], self._opposition.shape[1]
        self._party *= self.width

        by_lead = [HALF_POINTS[result_of(rules, lead)] for lead in range(1 - self.width, height)]
        leads = np.arange(height)[:, None] - np.arange(self.width)
        self.half_points: Codes = np.array(by_lead)[leads + self.width - 1].ravel()
        """By code, the party's doubled score if the scene ends there."""
        going = np.array([not is_out(value) for value in range(max(height, self.width))])
        self.rounds = self._reach((going[:height, None] & going[: self.width]).ravel())
        """For each round to come, the codes of the positions in which it may be played."""

    def successors(self, codes: Codes) -> Codes:
        """The code after each distinct change (rows) from each position (columns)."""
        party, opposition = np.divmod(codes, self.width)
        after: Codes = self._party.take(party, axis=1) + self._opposition.take(opposition, axis=1)
        return after

    def odds(self, weights: Array, chance: Callable[[Any, Any], Chance]) -> Odds[Chance]:
        """Sum the weights of final positions. `chance` is given a weight and all the rest."""
        codes = np.flatnonzero(weights)
        party, opposition = np.divmod(codes, self.width)
        points = self.half_points[codes]
        # One bin for each cost of a win, one for each cost of a loss, and the last for a draw.
        count = len(COSTS)
        bins = np.full(len(codes), 2 * count)
        won, lost = points == HALF_POINTS["party"], points == HALF_POINTS["opposition"]
        bins[won] = self._costs(party[won], self.scene.party_start)
        bins[lost] = self._costs(opposition[lost], self.scene.opposition_start) + count
        totals = np.zeros(2 * count + 1, weights.dtype)
        np.add.at(totals, bins, weights[codes])
        sums = totals.tolist()

        def part(start: int, stop: int) -> Chance:
            return chance(sum(sums[start:stop]), sum(sums[:start] + sums[stop:]))

        def costs(start: int) -> dict[Cost, Chance]:
            return {cost: part(i, i + 1) for i, cost in enumerate(COSTS, start) if sums[i]}

        draw = part(2 * count, len(sums))
        return Odds(part(0, count), draw, part(count, 2 * count), costs(0), costs(count))

    def _costs(self, left: Codes, start: int) -> Codes:
        least = least_left(self.rules, start)
        table = [COSTS.index(cost_at(least, value)) for value in range(left.max(initial=0) + 1)]
        return np.array(table)[left]

    def _track(self, now: int, start: int, changes: tuple[int, ...]) -> Codes:
        """One side's Disposition after each change (rows) from each value (columns)."""
        top = max(now, moved(self.rules, now, max(changes) * self.scene.rounds_left, start))
        rows = {
            change: [moved(self.rules, value, change, start) for value in range(top + 1)]
            for change in set(changes)
        }
        return np.array([rows[change] for change in changes])

    def _reach(self, going: Flags) -> list[Codes]:
        rounds = [np.array([self.scene.party * self.width + self.scene.opposition])]
        positions = 1
        while len(rounds) < self.scene.rounds_left:
            reached = np.zeros_like(going)
            reached[self.successors(rounds[-1])] = True
            codes = np.flatnonzero(reached & going)
            if not codes.size:
                break
            positions += codes.size
            if positions > MOST_POSITIONS:
                raise InvalidInputError(
                    f"rounds: under these rules the scene has more than {MOST_POSITIONS:,} "
                    f"positions to weigh; give at most {len(rounds)} rounds"
                )
            rounds.append(codes)
        return rounds
