"""The tables of Flashpoint challenges."""

from collections.abc import Callable
from fractions import Fraction

from markupsafe import Markup

from flashpoint_engine.challenge import (
    ACTIONS,
    COSTS,
    Action,
    Bonus,
    Check,
    Effect,
    bonus_options,
    resolve,
)
from flashpoint_engine.challenge.exchange import tie_change
from flashpoint_engine.challenge.explain import cell_parts, change_words
from flashpoint_engine.challenge.scene import (
    COST_MEANINGS,
    cost_shares,
    opposition_disposition,
    party_disposition,
)
from flashpoint_engine.core.words import signed
from flashpoint_engine.edition import Edition
from flashpoint_widgets.ui import parts
from flashpoint_widgets.ui.html import join, tag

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
    party, base = party_disposition(rules, 4), opposition_disposition(rules, 4)
    rows = (
        (name.title(), signed(rating), base + rating if base + rating > 0 else "–")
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
