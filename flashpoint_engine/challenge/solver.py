"""Best play over a whole scene, by working back from its last round."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from math import nextafter
from typing import Literal, NamedTuple

from ..core.chance import zero_sum
from ..core.chance.arrays import Flags, Floats, np
from ..core.errors import InvalidInputError
from ..core.model import quote
from .exchange import Bonus, Check, bonus_options, resolve
from .plans import plan_rows
from .rules import ACTIONS, Action, ChallengeRules
from .scene import Scene, Side, apply, ending
from .tree import HALF_POINTS, Odds, Tree

Mix = dict[Action, float]
Opponent = Literal["best", "random", "forewarned"]
"""Best play that knows nothing of the plan; an even mix; or the best reply to the plan."""

# Only a certainty may score exactly 0 or 1. Anything else is held this far from both, which is
# wider than the solver's tolerance, so a side with a sure win never gambles it away.
_DOUBT = 1e-11


class _Round(NamedTuple):
    payoffs: Floats
    """By the party's action, the opposition's and the position."""
    heals: Flags
    """By both actions, the check and the position: whether the check's winner picks heal."""


class BestPlay:
    """Best play from one point of a scene, supposing that its modifiers hold to the end.

    The party maximises its score, which is P(win) + P(draw)/2, and the opposition minimises it.
    """

    def __init__(self, rules: ChallengeRules, scene: Scene) -> None:
        self.rules, self.scene = rules, scene
        self._tree = Tree(rules, scene)
        self.score, self._rounds = _work_back(self._tree, lambda _, games: _values(games))

    @property
    def payoffs(self) -> dict[Action, Mix]:
        """The score after each party action and opposition action now, and best play later."""
        rows = self._rounds[0].payoffs[:, :, 0]
        return {action: _by_action(row) for action, row in zip(ACTIONS, rows, strict=True)}

    @property
    def party_mix(self) -> Mix:
        """How often the party should pick each action this round."""
        return _by_action(self._mixes[0][0][:, 0])

    @property
    def opposition_mix(self) -> Mix:
        return _by_action(self._mixes[0][1][:, 0])

    def action_scores(self, side: Side) -> Mix:
        """The party's score if `side` picks each action now, against the other's best mix."""
        games, (party, opposition) = self._rounds[0].payoffs[:, :, 0], self._mixes[0]
        games, other = (games, opposition) if side == "party" else (games.T, party)
        met = games[:, other[:, 0] > 0]
        return _by_action(_doubted(games @ other[:, 0], met.min(axis=1), met.max(axis=1)))

    def bonus(self, party: Action, opposition: Action, check: Check) -> Bonus | None:
        """Where this round's critical is best spent: deal if it is all one, None if it has none."""
        options = bonus_options(self.rules, party, opposition, check)
        if len(options) < 2:
            return options[0] if options else None

        def score(bonus: Bonus) -> float:
            changes = resolve(self.rules, party, opposition, check, bonus)[:2]
            return score_of(self.rules, apply(self.rules, self.scene, *changes))

        gain = (score("heal") - score("deal")) * (1 if check.winner == "party" else -1)
        return "heal" if gain > zero_sum.TOLERANCE else "deal"

    def odds(self) -> Odds[float]:
        """How the scene ends. Equally good actions are mixed evenly, whatever the cost."""
        return _play_out(self._tree, self._rounds, self._mixes)

    def plan_odds(self, plan: Sequence[Action], against: Opponent = "best") -> Odds[float]:
        """How the scene ends if the party sticks to `plan`, spending its criticals well."""
        if against not in ("best", "random", "forewarned"):
            raise InvalidInputError(
                f"against: must be one of best, random, forewarned, not {quote(against)}"
            )
        rows = plan_rows("party_plan", plan, self.scene)
        mixes: dict[int, tuple[Floats, Floats]] = {}

        def value(turn: int, games: Floats) -> Floats:
            row, party = games[rows[turn]], np.zeros(games.shape[1:])
            party[rows[turn]] = 1
            if against == "best":
                reply = self._mixes[turn][1]
            elif against == "random":
                reply = np.full(row.shape, 1 / len(ACTIONS))
            else:
                best = row <= row.min(axis=0) + zero_sum.TOLERANCE
                reply = best / best.sum(axis=0)
            mixes[turn] = party, reply
            worst = np.where(reply > 0, row, 1).min(axis=0)
            return _doubted((row * reply).sum(axis=0), worst, (row * (reply > 0)).max(axis=0))

        _, rounds = _work_back(self._tree, value, self._rounds if against == "best" else None)
        return _play_out(self._tree, rounds, [mixes[turn] for turn in range(len(rounds))])

    @cached_property
    def _mixes(self) -> list[tuple[Floats, Floats]]:
        return [zero_sum.best_mixes(solved.payoffs) for solved in self._rounds]


@lru_cache(maxsize=8)
def best_play(rules: ChallengeRules, scene: Scene) -> BestPlay:
    """Solve a scene from any unfinished point."""
    return BestPlay(rules, scene)


def score_of(rules: ChallengeRules, scene: Scene) -> float:
    """The party's score under best play, from any point of a scene, finished or not."""
    end = ending(rules, scene)
    return HALF_POINTS[end.result] / 2 if end else best_play(rules, scene).score


def as_float(part: float, rest: float) -> float:
    """`part` as a share of the whole, which is 1 only when there is no `rest`."""
    return min(part / (part + rest), nextafter(1, 0)) if rest else 1.0


def _by_action(numbers: Floats) -> Mix:
    return dict(zip(ACTIONS, numbers.tolist(), strict=True))


def _doubted(scores: Floats, worst: Floats, best: Floats) -> Floats:
    """Scores that are exactly 1 only where `worst` is, and 0 only where `best` is."""
    return np.where(worst == best, worst, np.minimum(np.maximum(scores, _DOUBT), 1 - _DOUBT))


def _values(games: Floats) -> Floats:
    return _doubted(zero_sum.values(games), *zero_sum.pure_bounds(games))


def _work_back(
    tree: Tree,
    value: Callable[[int, Floats], Floats],
    opposition_picks: list[_Round] | None = None,
) -> tuple[float, list[_Round]]:
    """The opening score and every round's games, where `value` scores a round's positions."""
    final = tree.half_points / 2
    scores, rounds = final, []
    chances, favours = (tree.ways / tree.ways.sum())[:, None], tree.favours[:, None]
    for turn, codes in reversed(list(enumerate(tree.rounds))):
        after = scores[tree.successors(codes)]
        if_deal, if_heal = after[tree.if_deal], after[tree.if_heal]
        heals = (if_heal - if_deal) * favours > zero_sum.TOLERANCE
        if opposition_picks:
            heals = np.where(favours < 0, opposition_picks[turn].heals, heals)
        picked = np.where(heals, if_heal, if_deal)
        games = _doubted((picked * chances).sum(axis=2), picked.min(axis=2), picked.max(axis=2))
        scores = final.copy()
        scores[codes] = value(turn, games)
        rounds.append(_Round(games, heals))
    return float(scores[tree.rounds[0][0]]), rounds[::-1]


def _play_out(tree: Tree, rounds: list[_Round], mixes: list[tuple[Floats, Floats]]) -> Odds[float]:
    """Carry the chance of each position forward. Nothing is subtracted, so 0 stays exactly 0."""
    reached = np.zeros(len(tree.half_points))
    reached[tree.rounds[0]] = 1
    chances = (tree.ways / tree.ways.sum())[:, None]
    for codes, solved, (party, opposition) in zip(tree.rounds, rounds, mixes, strict=True):
        after = tree.successors(codes)
        targets = np.where(solved.heals, after[tree.if_heal], after[tree.if_deal])
        flow = ((party * reached[codes])[:, None] * opposition)[:, :, None] * chances
        reached[codes] = 0
        reached += np.bincount(targets.ravel(), flow.ravel(), len(reached))
    return tree.odds(reached, as_float)
