"""What the numbers say about challenges. Every claim, each title included, is computed."""

from itertools import product

from markupsafe import Markup

from flashpoint_engine.challenge import (
    ACTIONS,
    COSTS,
    BestPlay,
    ChallengeRules,
    Check,
    best_play,
    open_scene,
    resolve,
)
from flashpoint_engine.challenge.exchange import mirror_images
from flashpoint_engine.challenge.scene import opposition_disposition
from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.words import counted, figure, listed, percent, signed
from flashpoint_engine.edition import Edition
from flashpoint_widgets.ui import parts
from flashpoint_widgets.ui.charts import Bar, bars, columns
from flashpoint_widgets.ui.html import tag

_PCS, _ROUNDS = 4, 3
_NOISE = 1e-9
_SMALL = 0.02
"""A chance, or a change in one, that a table would never notice."""


def _solved(
    rules: ChallengeRules, rating: int, rounds: int = _ROUNDS, edge: int = 0, pcs: int = _PCS
) -> BestPlay:
    return best_play(rules, open_scene(rules, pcs, rating, rounds, edge))


def _ratings(rules: ChallengeRules) -> dict[str, int]:
    """Those that leave the opposition something to start with."""
    ratings = {name: n for name, n in rules.ratings if opposition_disposition(rules, _PCS) + n > 0}
    if not ratings:
        raise InvalidInputError("No rating leaves the opposition any Disposition.")
    return ratings


def stakes(edition: Edition) -> Markup:
    """How far the lead moves in each pairing, whichever side wins the check."""
    rules = edition.rules.challenge
    swings = {}
    for winner, loser in product(ACTIONS, ACTIONS):
        effect = resolve(rules, winner, loser, Check("party"))
        swings[winner, loser] = effect.party_change - effect.opposition_change
    favoured = [(a, b) for (a, b), swing in swings.items() if swing > swings[b, a]]
    if favoured:
        title = listed(f"{a.title()} has the edge over {b.title()}" for a, b in favoured)
        text = "In those pairings, one action gains more by winning than it gives up by losing."
    else:
        title = "No action beats another"
        text = (
            "In every pairing, each side stands to gain exactly as much as it stands to lose. "
            "The check decides who gains, and the actions decide how much."
        )
    rows = ((a.title(), *(signed(swings[a, b]) for b in ACTIONS)) for a in ACTIONS)
    head = ["Winner", *(f"against {b.title()}" for b in ACTIONS)]
    caption = "How far the winner's lead moves, with no critical and room to heal"
    return parts.finding(
        title, parts.table(caption, head, rows, class_="fp-numbers"), tag("p", text)
    )


def bluff(edition: Edition) -> Markup:
    """The last round, for a party that is behind, level and ahead."""
    rules = edition.rules.challenge
    start = open_scene(rules, _PCS, 0, 1)
    gap = min(2, start.party - 1)
    standings = {
        f"{gap} behind": start.but(party=start.party - gap),
        "Level": start,
        f"{gap} ahead": start.but(opposition=start.opposition - gap),
    }
    scores = {name: best_play(rules, scene).payoffs["advance"] for name, scene in standings.items()}
    behind = scores[f"{gap} behind"]
    gain = behind["subvert"] - behind["advance"]
    if abs(gain) < _NOISE:
        title = "Matching makes no difference to the side that is behind"
    else:
        title = f"The side that is behind wants to {'mismatch' if gain > 0 else 'match'}"
    mirrors = listed(f"{a.title()} and {b.title()}" for a, b in mirror_images(rules))
    text = (
        f"{mirrors} are mirror images: swap their names everywhere, and the game is the same."
        if mirrors
        else "No two actions are mirror images under these rules."
    )
    rows = (
        (name, percent(row["advance"]), percent(row["subvert"])) for name, row in scores.items()
    )
    head = ["The party is", "Match (Advance)", "Mismatch (Subvert)"]
    caption = "The party's score if it Advances in the last round, by the opposition's pick"
    return parts.finding(
        title, parts.table(caption, head, rows, class_="fp-numbers"), tag("p", text)
    )


def fortify(edition: Edition) -> Markup:
    """How often Fortify is among the best first picks, under each reading of healing."""
    rules = edition.rules.challenge
    usual = rules.usual_rounds
    # Long scenes are slow to solve, and this is about the opening.
    lengths = sorted({min(rounds, 5) for rounds in (usual.fewest, usual.most)})
    scenes = list(product(_ratings(rules).values(), lengths, (-3, 0, 3)))
    counts = {}
    for healing in ("capped", "uncapped"):
        reading = rules.but(healing=healing)
        solved = (_solved(reading, *scene) for scene in scenes)
        counts[healing] = sum(
            s.action_scores("party")["fortify"] >= s.score - _NOISE for s in solved
        )

    def often(count: int) -> str:
        if count in (0, len(scenes)):
            return "always" if count else "never"
        return "seldom" if count < len(scenes) / 4 else "often"

    rows = [Bar(f"Healing {name}", n, f"{n} of {len(scenes)}") for name, n in counts.items()]
    return parts.finding(
        f"In these scenes Fortify is {often(counts['capped'])} a best opening with capped healing, "
        f"and {often(counts['uncapped'])} with uncapped",
        bars("Scenes in which no first pick is better than Fortify", rows, full=len(scenes)),
        tag(
            "p",
            f"The scenes are {counted(_PCS, 'character')} at every rating, over "
            f"{listed(map(str, lengths), 'or')} rounds, with a modifier 3 worse than the "
            "opposition's, equal to it, or 3 better.",
            class_="fp-hint",
        ),
    )


def party_size(edition: Edition) -> Markup:
    rules = edition.rules.challenge
    rounds, rating = 4, rules.ratings.moderate
    scores = {pcs: _solved(rules, rating, rounds, pcs=pcs).score for pcs in range(1, 7)}
    spread = max(scores.values()) - min(scores.values())
    apart = "are all the same" if spread < _NOISE else f"differ by {_points(spread)} at most"
    return parts.finding(
        f"Party size {'barely changes' if spread < _SMALL else 'changes'} who wins",
        columns(
            f"At a moderate rating over {rounds} rounds, these scores {apart}.",
            "Characters",
            "Party's score",
            [Bar(str(pcs), score, percent(score), "ours") for pcs, score in scores.items()],
            full=1,
        ),
    )


def difficulty(edition: Edition) -> Markup:
    """The GM's table: rating against the party's edge in modifiers."""
    rules = edition.rules.challenge
    edges, ratings = (-2, 0, 2, 4), _ratings(rules)
    scores = {
        name: [_solved(rules, n, edge=edge).score for edge in edges] for name, n in ratings.items()
    }
    per_point = (
        sum(row[-1] - row[0] for row in scores.values()) / len(scores) / (edges[-1] - edges[0])
    )
    by_rating = sorted(sum(row) / len(row) for row in scores.values())
    per_step = (by_rating[-1] - by_rating[0]) / max(len(by_rating) - 1, 1)
    if min(per_point, per_step) < _NOISE:
        title = "Modifiers and ratings cannot be traded under these rules"
    else:
        worth = counted(round(per_step / per_point, 1), "point")
        title = f"A step of rating is worth about {worth} of modifier"
    table = parts.table(
        f"The party's score over {_ROUNDS} rounds, by how far its modifier is above the "
        "opposition's",
        ["Rating", *map(signed, edges)],
        ((name.title(), *map(percent, row)) for name, row in scores.items()),
        class_="fp-numbers",
    )
    text = (
        f"Across this table, each point of modifier adds {_points(per_point)} on average, and "
        f"each step of rating takes away {_points(per_step)}."
    )
    return parts.finding(title, table, tag("p", text))


def reachable_costs(edition: Edition) -> Markup:
    rules = edition.rules.challenge
    costs = {
        n: _solved(rules, rules.ratings.moderate, n).odds().party_costs for n in (2, 3, 4, 6, 10)
    }
    rare = [cost.title() for cost in COSTS if all(costs[n].get(cost, 0) < _SMALL for n in (2, 3))]
    if rare:
        title = f"A {listed(rare, 'or')} cost is all but out of reach in 2 or 3 rounds"
    else:
        title = "Every cost is within reach in 2 or 3 rounds"
    table = parts.table(
        f"Chance that {counted(_PCS, 'character')} win at each cost, at a moderate rating",
        ["Rounds", *(cost.title() for cost in COSTS)],
        ((n, *(percent(row.get(cost, 0)) for cost in COSTS)) for n, row in costs.items()),
        class_="fp-numbers",
    )
    return parts.finding(title, table)


def _points(change: float) -> str:
    if _NOISE < change < 0.001:
        return "less than 0.1 of a percentage point"
    return f"{figure(100 * change, 1)} percentage points"
