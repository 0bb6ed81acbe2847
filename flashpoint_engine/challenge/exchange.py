"""One exchange: the check, the matrix, criticals and ties."""

from collections import Counter
from itertools import combinations, product
from typing import Literal, NamedTuple

from ..core.chance.dice import Dice
from ..core.errors import InvalidInputError
from .rules import ACTIONS, Action, ChallengeRules
from .scene import SIDES, Scene, Side

Bonus = Literal["heal", "deal"]


class Check(NamedTuple):
    """How the two totals compared. A tie has no winner."""

    winner: Side | None
    critical: bool = False


class Roll(NamedTuple):
    """One side's die and modifier."""

    face: int
    modifier: int

    @property
    def total(self) -> int:
        return self.face + self.modifier


class Effect(NamedTuple):
    """What an exchange does. Deal, take and heal are the winner's, with any critical counted."""

    party_change: int
    opposition_change: int
    deal: int = 0
    take: int = 0
    heal: int = 0
    bonus: Bonus | None = None
    """Where a critical's extra point went."""


def roll_check(rules: ChallengeRules, scene: Scene, dice: Dice) -> tuple[Roll, Roll]:
    """C6: the party's roll, then the opposition's."""
    (party,) = dice.roll(1, rules.check_die, "the party's check")
    (opposition,) = dice.roll(1, rules.check_die, "the opposition's check")
    return Roll(party, scene.party_modifier), Roll(opposition, scene.opposition_modifier)


def judge(rules: ChallengeRules, party_total: int, opposition_total: int) -> Check:
    """C6 and C8: who won the check, and whether by a critical."""
    lead = party_total - opposition_total
    if lead == 0:
        return Check(None)
    return Check("party" if lead > 0 else "opposition", abs(lead) >= rules.critical_margin)


def check_ways(
    rules: ChallengeRules, party_modifier: int, opposition_modifier: int
) -> dict[Check, int]:
    """How many of the pairs of die faces give each check that can happen."""
    sides = rules.check_die
    ways: Counter[Check] = Counter()
    for gap in range(1 - sides, sides):
        ways[judge(rules, gap + party_modifier, opposition_modifier)] += sides - abs(gap)
    return dict(ways)


def winner_first(party: Action, opposition: Action, winner: Side) -> tuple[Action, Action]:
    """C7: the row and column of the matrix."""
    return (party, opposition) if winner == "party" else (opposition, party)


def bonus_options(
    rules: ChallengeRules, party: Action, opposition: Action, check: Check
) -> tuple[Bonus, ...]:
    """C8: where the extra point may go. Two options mean that the winner picks."""
    if check.winner is None or not check.critical or not rules.critical_extra:
        return ()
    cell = rules.matrix.cell(*winner_first(party, opposition, check.winner))
    if not cell.heal:
        return ("deal",)
    if not cell.deal:
        return ("heal",)
    return ("deal", "heal") if rules.critical_bonus == "choose" else (rules.critical_bonus,)


def tie_change(rules: ChallengeRules, party: Action, opposition: Action) -> int:
    """C9: what a tie adds to each side."""
    ties = rules.ties
    by_count = (ties.neither_fortifies, ties.one_fortifies, ties.both_fortify)
    return by_count[(party, opposition).count("fortify")]


def resolve(
    rules: ChallengeRules,
    party: Action,
    opposition: Action,
    check: Check,
    bonus: Bonus | None = None,
) -> Effect:
    """C7 to C10: each side's net change, before floor and cap. A needless `bonus` is ignored."""
    if check.winner is None:
        change = tie_change(rules, party, opposition)
        return Effect(change, change)
    cell = rules.matrix.cell(*winner_first(party, opposition, check.winner))
    deal, take, heal = cell.deal, cell.take, cell.heal
    options = bonus_options(rules, party, opposition, check)
    if len(options) < 2:
        bonus = options[0] if options else None
    elif bonus is None:
        raise InvalidInputError(
            f"bonus: the {check.winner} won a critical that can heal or deal; give heal or deal"
        )
    if bonus == "heal":
        heal += rules.critical_extra
    elif bonus == "deal":
        deal += rules.critical_extra
    if check.critical and rules.critical_loser == "deals_less":
        take = max(take - rules.critical_penalty, 0)
    elif check.critical:
        deal += rules.critical_penalty
    changes = (heal - take, -deal) if check.winner == "party" else (-deal, heal - take)
    return Effect(*changes, deal, take, heal, bonus)


def possible_changes(
    rules: ChallengeRules, party: Action, opposition: Action, check: Check
) -> list[tuple[int, int]]:
    """Both sides' changes: one pair, or deal's and then heal's when the winner picks."""
    options = bonus_options(rules, party, opposition, check) or (None,)
    return [resolve(rules, party, opposition, check, bonus)[:2] for bonus in options]


def mirror_images(rules: ChallengeRules) -> list[tuple[Action, Action]]:
    """The pairs of actions that could trade names without changing any exchange."""
    checks = [Check(None), *(Check(*check) for check in product(SIDES, (False, True)))]

    def same(swap: dict[Action, Action]) -> bool:
        return all(
            possible_changes(rules, a, b, check)
            == possible_changes(rules, swap.get(a, a), swap.get(b, b), check)
            for a, b, check in product(ACTIONS, ACTIONS, checks)
        )

    return [(a, b) for a, b in combinations(ACTIONS, 2) if same({a: b, b: a})]
