"""What the numbers say about the Challenge System. Each headline is worked out, like its table."""

from fractions import Fraction

from markupsafe import Markup

from flashpoint_engine.core.words import counted
from flashpoint_engine.edition import Edition
from flashpoint_engine.mishaps import Actor, Attempt, Contest, MishapsRules
from flashpoint_engine.mishaps.actor import tally
from flashpoint_engine.mishaps.attempt import least_advantage
from flashpoint_engine.mishaps.scores import level_of, levels, written
from flashpoint_widgets.ui import parts
from flashpoint_widgets.ui.html import tag


def _player_scores(rules: MishapsRules) -> range:
    return range(rules.player_scores.lowest, rules.player_scores.highest + 1)


def _total(rules: MishapsRules, score: int, **circumstances: object) -> Fraction:
    return tally(rules, Actor.read({"score": score, **circumstances})).value


def _hardest(rules: MishapsRules, score: int, upshifts: int, downshifts: int) -> int:
    """The highest Challenge Score that is passed."""
    answer = Attempt(score=score, upshifts=upshifts, downshifts=downshifts, challenge=1).answer(
        rules
    )
    return answer.effort.value // answer.needed


def shifts_cancel(edition: Edition) -> Markup:
    rules = edition.rules.mishaps
    scores = _player_scores(rules)
    gains = [_hardest(rules, score, 1, 1) - _hardest(rules, score, 0, 0) for score in scores]
    if not any(gains):
        title = "One Upshift and one Downshift cancel, at every Score that a player can have"
    elif max(gains) > 0:
        title = "An Upshift more than makes up for a Downshift"
    else:
        title = "An Upshift does not make up for a Downshift"
    shifts = {"No shifts": (0, 0), "Upshift": (1, 0), "Downshift": (0, 1), "Both": (1, 1)}
    shown = sorted({scores[0], scores[len(scores) // 2], scores[-1]})
    rows = (
        (name, *(_hardest(rules, score, *pair) or "none" for score in shown))
        for name, pair in shifts.items()
    )
    head = ["With", *(f"Score {score}" for score in shown)]
    caption = "The highest Challenge Score that you pass"
    return parts.finding(title, parts.table(caption, head, rows, class_="fp-numbers"))


def advantage_or_upshift(edition: Edition) -> Markup:
    rules = edition.rules.mishaps
    scores, sizes = _player_scores(rules), rules.advantage_steps.sizes
    upshifted = {score: _total(rules, score, upshifts=1) for score in scores}
    better = {
        size: [s for s in scores if _total(rules, s, advantages=[size]) > upshifted[s]]
        for size in sizes
    }

    def span(found: list[int]) -> str:
        if len(found) in (0, len(scores)):
            return "at every Score" if found else "never"
        return f"up to Score {found[-1]}"

    usual = sizes[len(sizes) // 2]
    title = (
        f"A +{usual} Advantage beats an Upshift {span(better[usual])}"
        if better[usual]
        else f"A +{usual} Advantage never beats an Upshift"
    )
    rows = ((f"+{size}", span(found)) for size, found in better.items())
    head = ["Advantage", "Better than an Upshift"]
    return parts.finding(title, parts.table("If you could have only one", head, rows))


def reach(edition: Edition) -> Markup:
    rules = edition.rules.mishaps
    best, most, top = rules.player_scores.highest, rules.grit.payments[-1], levels(rules)[-1]
    totals = {grit: _total(rules, best, grit=grit) for grit in rules.grit.payments}
    extra = least_advantage(rules, Attempt(score=best, grit=most, challenge=top.lowest))
    title = f"Grit alone takes the best player character to {level_of(rules, totals[most]).name}"
    rows = (
        (counted(grit, "point"), written(total), level_of(rules, total).name)
        for grit, total in totals.items()
    )
    return parts.finding(
        title,
        parts.table(f"A Score of {best}", ["Grit paid", "Total", "Level"], rows),
        tag("p", f"Add an Advantage of +{extra}, and {most} Grit reaches {top.name}.")
        if extra
        else None,
    )


def payments(edition: Edition, initiator: int, defender: int) -> Markup:
    """Who wins a Contest between two Scores, for every pair of payments."""
    rules = edition.rules.mishaps
    prices = rules.grit.payments
    winners = {
        (first, second): Contest(
            initiator=Actor(score=initiator, grit=first),
            defender=Actor(score=defender, grit=second),
        )
        .answer(rules)
        .winner
        for first in prices
        for second in prices
    }
    free = winners[0, 0]
    upsets = sum(winner != free for winner in winners.values())
    matched = all(winners[price, price] == free for price in prices)
    opening = (
        "With no Grit it is a stalemate" if free == "stalemate" else f"The {free} starts ahead"
    )
    change = f"Grit changes that in {upsets} of the {len(winners)} cases"
    if not upsets:
        change = "No payment changes that"
    elif matched:
        change += ", but never when both pay the same"

    def cell(winner: str) -> Markup:
        tone = {"initiator": "ours", "defender": "theirs"}.get(winner, "neutral")
        return tag("span", winner.capitalize(), class_=f"fp-contest-winner fp-tone-{tone}")

    rows = ((first, *(cell(winners[first, second]) for second in prices)) for first in prices)
    head = ["Initiator pays", *(f"Defender pays {price}" for price in prices)]
    return parts.table(f"{opening}. {change}.", head, rows, class_="fp-numbers")
