"""Inputs to view: the verdict, the cheapest way to succeed, and all that is drawn."""

from dataclasses import dataclass, field
from typing import Any

from flashpoint_engine.core.steps import Step, Steps
from flashpoint_engine.edition import Edition
from flashpoint_engine.mishaps import Attempt, AttemptAnswer, MishapsRules, sample_abilities
from flashpoint_engine.mishaps.actor import Tally, tally
from flashpoint_engine.mishaps.attempt import least_advantage
from flashpoint_engine.mishaps.contest import SIDES, best_raise
from flashpoint_engine.mishaps.scores import level_of, written
from flashpoint_engine.questions import Question
from flashpoint_widgets.runtime.spec import Show, View

from . import panels
from .inputs import Inputs, Seat

PARTS = (
    *("mode", "character", "sheet", "ability", "score", "monster", "advantages", "shifts"),
    *("grit", "challenge", "ladder", "verdict", "cheapest"),
)


@dataclass(frozen=True)
class _Outcome:
    summary: str
    results: dict[str, str]
    steps: Steps
    climbers: dict[str, Tally]
    tone: str = "accent"
    advice: list[dict[str, Any]] = field(default_factory=list)


def view(inputs: Inputs, edition: Edition, show: Show) -> View:
    rules = edition.rules.mishaps
    contest = inputs.mode == "contest"
    judge = _contest if contest else _attempt if "verdict" in show else _total_alone
    outcome = judge(rules, inputs)
    roles = dict(zip(inputs.sides, SIDES, strict=False))
    return View(
        summary=outcome.summary,
        results=outcome.results,
        steps=(*_beyond_players(rules, inputs), *outcome.steps),
        controls=panels.all_controls(rules, inputs, show),
        switches=_switches(inputs, show),
        data={
            "sides": [
                {
                    "seat": seat,
                    "title": f"{side.character}, the {roles[seat]}" if contest else "",
                    "personality": side.who.personality,
                    "advantages": list(side.advantages),
                }
                for seat, side in inputs.sides.items()
            ],
            "sheet": panels.sheet(rules, inputs.actor) if "sheet" in show and not contest else None,
            "sizes": list(rules.advantage_steps.sizes),
            "ladder": panels.ladder(rules, outcome.climbers) if "ladder" in show else "",
            "tone": outcome.tone,
            "advice": outcome.advice if "cheapest" in show else [],
        },
    )


def _switches(inputs: Inputs, show: Show) -> list[str]:
    sides, abilities = inputs.sides.values(), sample_abilities()
    bears = {
        "rounding": "sheet" in show or any(len(abilities.sources(s.ability)) > 1 for s in sides),
        "advantages": "advantages" in show or any(side.advantages for side in sides),
        "contest_tie": inputs.mode == "contest",
    }
    return [f"mishaps.{name}" for name, relevant in bears.items() if relevant]


def _beyond_players(rules: MishapsRules, inputs: Inputs) -> list[Step]:
    allowed = f"{rules.player_scores.lowest} to {rules.player_scores.highest}"
    return [
        Step("M4", f"{side.character}'s {name} is outside a player character's {allowed}.")
        for side in inputs.sides.values()
        for name in side.who.barred(rules, sample_abilities())
    ]


def _total_alone(rules: MishapsRules, inputs: Inputs) -> _Outcome:
    side = inputs.actor
    effort = tally(rules, side.as_actor(rules))
    total, level = written(effort.value), level_of(rules, effort.value)
    return _Outcome(
        f"{side.character}'s {side.ability} is {total}. That is {level.name}: {level.roughly}.",
        {side.ability: total, "Level": level.name},
        (*effort.steps, Step("M3", f"{level.name} covers {level.span}.")),
        {side.character: effort},
    )


def _attempt(rules: MishapsRules, inputs: Inputs) -> _Outcome:
    side, attempt = inputs.actor, inputs.attempt(rules)
    answer = attempt.answer(rules)
    total, needed = written(answer.effort.value), written(answer.needed)
    verb = "succeeds" if answer.success else "fails"
    return _Outcome(
        f"{side.character} {verb} at {side.ability}, with {total} against {needed}.",
        {"Result": "Success" if answer.success else "Failure", "Total": total, "Needed": needed},
        answer.steps,
        {side.character: answer.effort, "The task": answer.difficulty},
        "good" if answer.success else "bad",
        [_cheapest(rules, attempt, answer)],
    )


def _cheapest(rules: MishapsRules, attempt: Attempt, answer: AttemptAnswer) -> dict[str, Any]:
    cheapest = answer.cheapest_grit
    if cheapest == 0:
        text = "The cheapest way to succeed: no Grit is needed."
    elif cheapest is None:
        most = rules.grit.payments[-1]
        extra = least_advantage(rules, attempt.but(grit=most))
        text = f"Grit alone is not enough. It would take {most} Grit and a +{extra:,} Advantage."
    else:
        extra = least_advantage(rules, attempt.but(grit=0))
        text = f"The cheapest way to succeed: pay {cheapest} Grit, or find a +{extra:,} Advantage."
    label = f"Pay {cheapest} Grit" if cheapest else "Keep the Grit"
    return _advice(rules, text, "actor", None if cheapest == attempt.grit else cheapest, label)


def _advice(
    rules: MishapsRules, text: str, seat: Seat, grit: int | None, label: str
) -> dict[str, Any]:
    """A sentence, with a button that makes the payment if there is one to make."""
    if grit is None:
        return {"text": text}
    bought = rules.grit.payments.index(grit)
    return {"text": text, "label": label, "path": f"{seat}.bought", "value": bought}


def _contest(rules: MishapsRules, inputs: Inputs) -> _Outcome:
    contest = inputs.contest(rules)
    answer = contest.answer(rules)
    seats = dict(zip(SIDES, inputs.sides, strict=True))
    names = {role: inputs.sides[seat].character for role, seat in seats.items()}
    if inputs.actor.character == inputs.rival.character:
        names = {role: f"{name} ({role})" for role, name in names.items()}
    high, low = sorted((tally.value for tally in answer.tallies.values()), reverse=True)
    if answer.winner == "stalemate":
        winner, summary = "Nobody", f"A stalemate, at {written(high)} each."
    else:
        winner = names[answer.winner]
        how = f"the tie at {written(high)}, as the {answer.winner}"
        summary = (
            f"{winner} wins {how if high == low else f'by {written(high)} to {written(low)}'}."
        )
    advice = []
    for role in (role for role in SIDES if role != answer.winner):
        grit = best_raise(rules, contest, role)
        text = f"{names[role]} has no raise that would help."
        if grit is not None:
            wins = contest.paying(role, grit).answer(rules).winner == role
            text = f"{names[role]} can {'take the lead' if wins else 'draw level'} by raising."
        advice.append(_advice(rules, text, seats[role], grit, f"Raise to {grit} Grit"))
    totals = {role.capitalize(): written(answer.tallies[role].value) for role in SIDES}
    return _Outcome(
        summary,
        {"Winner": winner, **totals},
        answer.steps,
        {names[role]: answer.tallies[role] for role in SIDES},
        {"initiator": "ours", "defender": "theirs", "stalemate": "accent"}[answer.winner],
        advice,
    )


def question(inputs: Inputs, edition: Edition) -> Question:
    rules, actor, rival = edition.rules.mishaps, inputs.actor, inputs.rival
    if inputs.mode == "contest":
        return Question(inputs.contest(rules), f"{actor.character} against {rival.character}")
    return Question(inputs.attempt(rules), f"{actor.character} attempts {actor.ability}")
