"""The tables of Flashpoint challenges, and its quick reference."""

from collections.abc import Callable
from fractions import Fraction

from markupsafe import Markup

from flashpoint_engine.challenge import (
    ACTIONS,
    COSTS,
    Action,
    Bonus,
    ChallengeRules,
    Check,
    Effect,
    bonus_options,
    resolve,
)
from flashpoint_engine.challenge.exchange import tie_change
from flashpoint_engine.challenge.explain import cell_parts, change_words
from flashpoint_engine.challenge.scene import COST_MEANINGS, cost_shares, party_disposition
from flashpoint_engine.core.steps import Step
from flashpoint_engine.core.words import listed, signed

from ..shared import parts
from ..shared.edition import Edition
from ..shared.html import join, tag

_PARTY_SIZES = range(1, 7)


def party_sizes(edition: Edition) -> Markup:
    starts = (party_disposition(edition.rules.challenge, pcs) for pcs in _PARTY_SIZES)
    return parts.table(
        "The party's starting Disposition",
        ["Characters", *_PARTY_SIZES],
        [("Disposition", *starts)],
        class_="fp-numbers",
    )


def ratings(edition: Edition) -> Markup:
    rules = edition.rules.challenge
    party = party_disposition(rules, 4)
    rows = (
        (name.title(), signed(rating), party + rating if party + rating > 0 else "–")
        for name, rating in rules.ratings
    )
    head = ["Rating", "Adds", f"Against a party at {party}"]
    return parts.table("The opposition's starting Disposition", head, rows, class_="fp-numbers")


def _by_actions(caption: str, lines: Callable[[Action, Action], list[str]]) -> Markup:
    rows = (
        (
            f"{winner.title()} wins",
            *(
                join(tag("span", line, " ") for line in lines(winner, loser) or ["no effect"])
                for loser in ACTIONS
            ),
        )
        for winner in ACTIONS
    )
    head = ["", *(f"against {loser.title()}" for loser in ACTIONS)]
    return parts.table(caption, head, rows, class_="fp-numbers fp-matrix-table")


def matrix(edition: Edition) -> Markup:
    cell = edition.rules.challenge.matrix.cell
    return _by_actions(
        "The matrix: what the winner does", lambda *actions: cell_parts(cell(*actions))
    )


def critical_matrix(edition: Edition) -> Markup:
    rules, check = edition.rules.challenge, Check("party", critical=True)

    def lines(winner: Action, loser: Action) -> list[str]:
        def effect(bonus: Bonus | None) -> Effect:
            return resolve(rules, winner, loser, check, bonus)

        options = bonus_options(rules, winner, loser, check)
        if len(options) < 2:
            return cell_parts(effect(None))
        return [*cell_parts(effect(options[0])), "— or —", *cell_parts(effect(options[1]))]

    return _by_actions(f"The matrix on a critical: a win by {rules.critical_margin} or more", lines)


def ties(edition: Edition) -> Markup:
    cases: dict[str, tuple[Action, Action]] = {
        "Both sides": ("fortify", "fortify"),
        "One side": ("fortify", "advance"),
        "Neither side": ("advance", "advance"),
    }
    changes = {who: tie_change(edition.rules.challenge, *actions) for who, actions in cases.items()}
    rows = (
        (who, f"Each side {change_words(n)}" if n else "Nothing happens")
        for who, n in changes.items()
    )
    return parts.table("When the totals are equal", ["Who chose Fortify", "Result"], rows)


def costs(edition: Edition) -> Markup:
    shares = cost_shares(edition.rules.challenge)

    def share(least: Fraction) -> str:
        return f"{least} or more" if least.denominator <= 12 else f"{float(least):.0%} or more"

    rows = (
        (
            cost.title(),
            "less" if cost == COSTS[-1] else share(least),
            COST_MEANINGS[cost].capitalize(),
        )
        for cost, least in shares.items()
    )
    return parts.table("What a win costs", ["Cost", "Share left", "In the story"], rows)


def setting_up(edition: Edition) -> Markup:
    rules = edition.rules.challenge
    named = listed((f"{name}\u00a0{signed(rating)}" for name, rating in rules.ratings), "or")
    usual = rules.usual_rounds
    return parts.steps(
        [
            Step("C1", "Each side names its goal."),
            Step(
                "C2",
                f"Party Disposition is {rules.base_disposition}, plus "
                f"{rules.disposition_per_character} for each character.",
            ),
            Step("C3", f"Opposition Disposition is the party's, plus the rating: {named}."),
            Step("C4", f"Agree the number of rounds, usually {usual.fewest} to {usual.most}."),
        ]
    )


def each_round(edition: Edition) -> Markup:
    rules = edition.rules.challenge
    cap = (
        "and never rises above its start" if rules.healing == "capped" else "and has no upper limit"
    )
    return parts.steps(
        [
            Step("C5", "Pick Advance, Fortify or Subvert in secret, then reveal together."),
            Step(
                "C6",
                f"Each side rolls a d{rules.check_die} and adds its modifier. The higher total "
                "wins.",
            ),
            Step(
                "C7",
                "Read the matrix from the winner's side. Deal lowers the loser, take lowers the "
                "winner, and heal raises the winner.",
            ),
            Step("C8", _critical_words(rules)),
            Step("C9", "If the totals are equal, use the table of ties."),
            Step("C10", f"Move both sides at once. Disposition stops at 0, {cap}."),
        ]
    )


def finishing(edition: Edition) -> Markup:
    level = edition.rules.challenge.level_finish
    tie = "is a draw" if level == "draw" else f"goes to the {level}"
    return parts.steps(
        [
            Step(
                "C11",
                "Stop when a side is at 0 or the rounds run out. The higher Disposition wins its "
                f"goal, and a level finish {tie}.",
            ),
            Step(
                "C12", "The winner's cost depends on the share of its own start that it has left."
            ),
        ]
    )


def _critical_words(rules: ChallengeRules) -> str:
    both = (
        "the winner picks"
        if rules.critical_bonus == "choose"
        else f"it goes to {rules.critical_bonus}"
    )
    loser = "deals {} less" if rules.critical_loser == "deals_less" else "loses {} more"
    return (
        f"A win by {rules.critical_margin} or more adds {rules.critical_extra} to heal or deal "
        f"(if the cell has both, {both}), and the loser {loser.format(rules.critical_penalty)}."
    )
