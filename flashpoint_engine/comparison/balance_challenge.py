"""Checks on the challenge matrix and its costs."""

from collections.abc import Iterator
from itertools import product

from ..challenge import ACTIONS, COSTS, Action, ChallengeRules, Cost, Scene, best_play, open_scene
from ..challenge.exchange import check_ways, mirror_images, possible_changes
from ..challenge.scene import cost_at, is_out, least_left, moved, result_of
from ..challenge.standard import PARTY
from ..core.chance.arrays import np
from ..core.errors import FlashpointError
from ..core.measures import NOISE
from ..core.words import percent
from ..rules import Rules
from ..wargame.forces.roster import Roster
from .balance import Finding

_LONGEST = 6
"""Longer scenes are not searched, so that the alerts stay quick."""
_RARE = 0.01
_SCENES = f"for {PARTY} characters with even modifiers, at any rating"


def _lengths(rules: ChallengeRules) -> range:
    usual = rules.usual_rounds
    return range(min(usual.fewest, _LONGEST), min(usual.most, _LONGEST) + 1)


def _openings(rules: ChallengeRules, rounds: int) -> Iterator[Scene]:
    for rating in sorted({rating for _, rating in rules.ratings}):
        try:
            yield open_scene(rules, PARTY, rating, rounds)
        except FlashpointError:
            continue


def _picks(rules: ChallengeRules, scene: Scene) -> set[Action]:
    """What best play has a reason to use, on either side."""
    best = best_play(rules, scene)
    scores = np.array([list(row.values()) for row in best.payoffs.values()])
    picks: set[Action] = set()
    for mix, rows in (best.party_mix, scores), (best.opposition_mix, -scores.T):
        for action, row in zip(ACTIONS, rows, strict=True):
            # A side with nothing at stake spreads its picks evenly, even over bad ones.
            gains = rows - row
            outdone = ((gains.min(axis=1) > -NOISE) & (gains.max(axis=1) > NOISE)).any()
            if mix[action] > NOISE and gains.min() < -NOISE and not outdone:
                picks.add(action)
    return picks


def _later(opening: Scene) -> Iterator[Scene]:
    for ours, theirs, left in product(range(0, 10, 2), range(0, 10, 3), (1, 2)):
        if ours < opening.party and theirs < opening.opposition:
            party, opposition = opening.party - ours, opening.opposition - theirs
            yield opening.but(party=party, opposition=opposition, rounds_left=left)


def useless_actions(all_rules: Rules, _roster: Roster) -> Iterator[Finding]:
    rules = all_rules.challenge
    openings = [scene for rounds in _lengths(rules) for scene in _openings(rules, rounds)]
    unused = set(ACTIONS)
    for scene in openings:
        unused -= _picks(rules, scene) if unused else set()
    if unused == set(ACTIONS):
        return
    never = set(unused)
    for scene in _later(openings[0]):
        never -= _picks(rules, scene) if never else set()
    for action in ACTIONS:
        name = action.title()
        if action in unused:
            detail = f"No scene of a usual length calls for it first, {_SCENES}."
            yield Finding("useless_action", "C7", f"{name} is never the best opening", detail)
        if action in never:
            detail = "Best play has no use for it in the opening, or in any later position tried."
            yield Finding("useless_action", "C7", f"{name} is never worth choosing", detail)


def mirrored_actions(rules: Rules, _roster: Roster) -> Iterator[Finding]:
    for first, second in mirror_images(rules.challenge):
        title = f"{first.title()} and {second.title()} are mirror images"
        detail = "They could trade names, and no exchange would come out differently."
        yield Finding("mirror_actions", "C7", title, detail)


def _reachable(rules: ChallengeRules, scene: Scene) -> set[Cost]:
    """The costs at which either side can win, whatever is picked and rolled."""
    changes = {
        change
        for party, opposition, check in product(ACTIONS, ACTIONS, check_ways(rules, 0, 0))
        for change in possible_changes(rules, party, opposition, check)
    }
    starts = scene.party_start, scene.opposition_start
    going, ended = {starts}, set()
    for _ in range(scene.rounds_left):
        reached = {
            (moved(rules, ours, gain, starts[0]), moved(rules, theirs, loss, starts[1]))
            for (ours, theirs), (gain, loss) in product(going, changes)
        }
        going = {position for position in reached if not is_out(min(position))}
        ended |= reached - going
    least = [least_left(rules, start) for start in starts]
    costs = set()
    for position in going | ended:
        if (result := result_of(rules, position[0] - position[1])) != "draw":
            side = int(result == "opposition")
            costs.add(cost_at(least[side], position[side]))
    return costs


def unreachable_costs(all_rules: Rules, _roster: Roster) -> Iterator[Finding]:
    rules = all_rules.challenge
    for rounds in _lengths(rules):
        scenes = list(_openings(rules, rounds))
        reachable = {cost for scene in scenes for cost in _reachable(rules, scene)}
        odds = [best_play(rules, scene).odds() for scene in scenes]
        for cost in COSTS if scenes else ():
            chance = max(o.party_costs.get(cost, 0) + o.opposition_costs.get(cost, 0) for o in odds)
            if cost not in reachable:
                title = f"The {cost.title()} cost cannot be reached in a {{}} scene"
                detail = f"No picks or rolls lead to it, {_SCENES}."
            elif chance < _RARE:
                title = f"The {cost.title()} cost is almost out of reach in a {{}} scene"
                detail = f"Best play meets it under {percent(_RARE)} of the time, {_SCENES}."
            else:
                continue
            yield Finding("unreachable_cost", "C12", title, detail, f"{rounds}-round")
