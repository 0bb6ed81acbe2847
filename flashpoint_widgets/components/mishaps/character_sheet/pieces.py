"""What several of the sheet's tabs draw: options, pools of Grit and a Contest in progress."""

from typing import Any

from flashpoint_engine.mishaps import MishapsRules
from flashpoint_engine.mishaps.contest import OTHER, SIDES, ContestAnswer, Side
from flashpoint_engine.mishaps.raising import Raising
from flashpoint_engine.mishaps.scores import written

from ..ability.panels import ladder

Data = dict[str, Any]


def option(label: str, action: str, detail: str = "", verdict: str = "", **arguments: int) -> Data:
    """A large button. `verdict` says in a word or two what would come of it."""
    return {
        "label": label,
        "detail": detail,
        "verdict": verdict,
        "tone": "neutral",
        "action": action,
        "arguments": arguments,
    }


def pool(rules: MishapsRules, left: int) -> Data:
    return {"left": left, "full": rules.grit.pool}


def totals(answer: ContestAnswer, first: Side) -> str:
    return " against ".join(written(answer.tallies[side].value) for side in (first, OTHER[first]))


def standing(raising: Raising, names: dict[Side, str]) -> str:
    answer = raising.contest.answer(raising.rules)
    if answer.winner == "stalemate":
        return f"{'Level' if raising.turn else 'A stalemate'}, at {totals(answer, 'initiator')}."
    tie = " the tie" if answer.initiator_total == answer.defender_total else ""
    verb = f"{'would win' if tie else 'leads'}" if raising.turn else "wins"
    return f"{names[answer.winner]} {verb}{tie}, with {totals(answer, answer.winner)}."


def bid_options(raising: Raising, action: str) -> list[Data]:
    """A pass and each raise, with how the side would then stand."""
    if (side := raising.turn) is None:
        return []
    options = []
    for grit in (0, *raising.raises):
        after = raising.after(grit or None)
        answer = after.bids[-1].standing
        words = ("Ahead", "Behind", "Level") if after.turn else ("Wins", "Loses", "Stalemate")
        place = (side, OTHER[side], "stalemate").index(answer.winner)
        passing = "Pass" if after.turn else "Pass, and end it"
        label = f"Raise to {grit} Grit" if grit else passing
        detail = totals(answer, side)
        if answer.initiator_total == answer.defender_total and answer.winner != "stalemate":
            detail += f": a tie goes to the {answer.winner}"
        drawn = option(label, action, detail, words[place], grit=grit)
        options.append({**drawn, "tone": ("good", "bad", "neutral")[place]})
    return options


def contest_drawings(raising: Raising, names: dict[Side, str]) -> Data:
    answer = raising.contest.answer(raising.rules)
    heads = names if len(set(names.values())) > 1 else {side: side.title() for side in SIDES}
    return {
        "sides": [
            {
                "name": names[side],
                "total": written(answer.tallies[side].value),
                "grit": f"{raising.paid(side)} of {raising.purses[side]} Grit staked",
                "turn": raising.turn == side,
            }
            for side in SIDES
        ],
        "log": [
            f"{names[bid.side]} {f'raises to {bid.grit} Grit' if bid.grit else 'passes'}."
            for bid in raising.bids
        ],
        "ladder": ladder(raising.rules, {heads[side]: answer.tallies[side] for side in SIDES}),
    }
