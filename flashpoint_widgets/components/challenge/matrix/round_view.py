"""The views of one moment in a scene: its start, one exchange, and its ending."""

from dataclasses import replace
from typing import Any

from flashpoint_engine.challenge import (
    ACTIONS,
    SIDES,
    Action,
    Bonus,
    ChallengeRules,
    Check,
    Effect,
    Exchange,
    Side,
    apply,
    bonus_options,
    ending,
    explain,
    resolve,
)
from flashpoint_engine.core.words import counted, signed
from flashpoint_widgets.runtime.spec import Show, View
from flashpoint_widgets.ui.controls import choice, slider
from flashpoint_widgets.ui.html import tag

from . import drawings
from .inputs import MatrixInputs
from .scene_controls import scene_controls, standing_controls

ACTION_NAMES: dict[Action, str] = {action: action.title() for action in ACTIONS}
_SIDE_NAMES: dict[Side, str] = {side: side.title() for side in SIDES}
_BONUS_NAMES: dict[Bonus, str] = {"deal": "Deal", "heal": "Heal"}


def start_view(inputs: MatrixInputs, rules: ChallengeRules, show: Show) -> View:
    scene = inputs.opening(rules)
    return View(
        summary=f"The party starts at {scene.party} and the opposition at {scene.opposition}, "
        f"with {counted(scene.rounds_left, 'round')} to play.",
        steps=explain.opening_steps(rules, inputs.pcs, scene),
        controls=scene_controls(inputs, rules),
        data={"tracks": drawings.tracks(scene)},
    )


def exchange_view(inputs: MatrixInputs, rules: ChallengeRules, show: Show) -> View:
    actions, you = (inputs.party_action, inputs.opposition_action), inputs.side
    totals = inputs.totals(rules)
    answer = Exchange(
        party_action=actions[0],
        opposition_action=actions[1],
        party_total=totals[0],
        opposition_total=totals[1],
        bonus=inputs.bonus,
    ).answer(rules)
    check, changes = answer.check, (answer.party_change, answer.opposition_change)
    # The exchange is no round in particular, so only a side at 0 ends the scene.
    before = inputs.standing(rules, least=1).but(rounds_left=2)
    after = apply(rules, before, *changes)
    steps = answer.steps
    yours, theirs = _yours_first(answer.effect, you)
    summary = f"{_verdict(check, you)}. {_change('You', yours)} and {_change('they', theirs)}."
    if "tracks" in show:
        steps += explain.applied_steps(before, after, changes)
        cut_short = explain.applied_steps(before, after, changes, only_cut_short=True)
        summary = " ".join([summary, *(step.text for step in cut_short)])
        if end := ending(rules, after):
            steps += explain.ending_steps(after, end)
            summary += " That ends the scene."

    def whose(side: Side) -> str:
        return "Your" if side == you else "Their"

    order = (you, explain.other(you))
    total_of = dict(zip(SIDES, totals, strict=True))
    has_pick = len(bonus_options(rules, *actions, check)) > 1
    bonus = choice(
        "bonus", f"{whose(check.winner or you)} critical adds to", inputs.bonus, _BONUS_NAMES
    )
    rolls = inputs.rolls(rules)
    return View(
        summary=summary,
        results={"Your change": signed(yours), "Their change": signed(theirs)},
        steps=steps,
        controls={
            **scene_controls(inputs, rules),
            "sides": [choice("side", "You are the", you, _SIDE_NAMES)],
            "actions": [
                choice(
                    f"{s}_action",
                    f"{whose(s)} action",
                    getattr(inputs, f"{s}_action"),
                    ACTION_NAMES,
                )
                for s in order
            ],
            "totals": [
                slider(f"{s}_total", f"{whose(s)} total", total_of[s], 1, rules.check_die + 15)
                for s in order
            ],
            "critical": [bonus] if has_pick else [],
            "standing": standing_controls(rules, before, 1, "before"),
        },
        switches=["challenge.critical_bonus", "challenge.critical_loser", "challenge.healing"],
        data={
            "grid": _grid(inputs, rules, check) if "grid" in show else None,
            "tracks": drawings.tracks(before, after, you) if "tracks" in show else "",
            "dice": drawings.rolled(rules, rolls) if rolls else "",
            "roll": f"Roll both d{rules.check_die}s",
        },
    )


def ending_view(inputs: MatrixInputs, rules: ChallengeRules, show: Show) -> View:
    scene = inputs.standing(rules, least=0).but(rounds_left=0)
    end = ending(rules, scene)
    assert end is not None
    steps = explain.ending_steps(scene, end)
    view = View(
        summary="It is a draw: the sides compromise."
        if end.result == "draw"
        else f"The {end.result} wins its goal.",
        results={"Winner": "Nobody" if end.result == "draw" else end.result.title()},
        steps=[step for step in steps if step.rule != "C12"],
        controls={
            **scene_controls(inputs, rules),
            "standing": standing_controls(rules, scene, 0, "has"),
        },
        switches=["challenge.level_finish", "challenge.healing"],
        data={"tracks": drawings.tracks(scene)},
    )
    if "costs" not in show:
        return view
    winner = "party" if end.result == "draw" else end.result
    bands = (
        tag("li", tag("b", cost.title()), span, aria_current="true" if cost == end.cost else None)
        for cost, span in drawings.cost_spans(rules, getattr(scene, f"{winner}_start")).items()
    )
    ladder = tag(
        "div",
        tag("p", f"The cost, by what the {winner} has left", class_="fp-caption"),
        tag("ul", bands, class_="fp-cost-bands"),
    )
    return replace(
        view,
        summary=f"{view.summary} {steps[-1].text}" if end.cost else view.summary,
        results={**view.results, "Cost": (end.cost or "none").title()},
        steps=steps,
        data={**view.data, "costs": ladder},
    )


def _yours_first(effect: Effect, you: Side) -> tuple[int, int]:
    changes = effect.party_change, effect.opposition_change
    return changes if you == "party" else changes[::-1]


def _verdict(check: Check, you: Side) -> str:
    if check.winner is None:
        return "The check is tied"
    who = "You" if check.winner == you else "They"
    return f"{who} win the check{' with a critical' if check.critical else ''}"


def _change(who: str, change: int) -> str:
    if change == 0:
        return f"{who} lose nothing"
    return f"{who} {'gain' if change > 0 else 'lose'} {abs(change)}"


def _grid(inputs: MatrixInputs, rules: ChallengeRules, check: Check) -> dict[str, Any]:
    """What this check would do with every pair of actions. Rows are always the reader's."""

    def cell(own: Action, other: Action) -> dict[str, Any]:
        party, opposition = (own, other) if inputs.side == "party" else (other, own)
        effect = resolve(rules, party, opposition, check, inputs.bonus)
        yours, theirs = _yours_first(effect, inputs.side)
        return {
            "pick": {"party": party, "opposition": opposition},
            "yours": signed(yours),
            "theirs": signed(theirs),
            "label": f"Your {own.title()} against their {other.title()}: ",
            "lit": (party, opposition) == (inputs.party_action, inputs.opposition_action),
        }

    return {
        "caption": _verdict(check, inputs.side),
        "side": inputs.side,
        "actions": list(ACTION_NAMES.values()),
        "rows": [[cell(own, other) for other in ACTIONS] for own in ACTIONS],
    }
