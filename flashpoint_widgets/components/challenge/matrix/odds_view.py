"""The views of a whole scene: its odds under best play, and under a fixed plan."""

from fractions import Fraction

from flashpoint_engine.challenge import ACTIONS, Challenge, ChallengeRules, Odds, best_play, explain
from flashpoint_engine.challenge.plans import fixed_odds
from flashpoint_engine.challenge.solver import Opponent
from flashpoint_engine.core.steps import Step
from flashpoint_engine.core.words import percent
from flashpoint_widgets.runtime.spec import Show, View
from flashpoint_widgets.ui.charts import Bar, bars
from flashpoint_widgets.ui.controls import Control, choice, menu
from flashpoint_widgets.ui.html import join, tag
from flashpoint_widgets.ui.parts import table

from . import drawings
from .inputs import Against, MatrixInputs
from .round_view import ACTION_NAMES
from .scene_controls import scene_controls

OPPONENTS: dict[Against, str] = {
    "best": "best play",
    "random": "random picks",
    "forewarned": "a forewarned opposition",
    "fixed": "a fixed plan",
}
_SHORT_NAMES: dict[Against, str] = {
    "best": "Best play",
    "random": "Random",
    "forewarned": "Forewarned",
    "fixed": "Fixed plan",
}
_ADAPTIVE: tuple[Opponent, ...] = ("best", "random", "forewarned")
_SWITCHES = [
    f"challenge.{name}" for name in ("healing", "level_finish", "critical_bonus", "critical_loser")
]
_SCORE = "A score is the party's chance of winning, plus half its chance of a draw."


def odds_view(inputs: MatrixInputs, rules: ChallengeRules, show: Show) -> View:
    question = Challenge(
        pcs=inputs.pcs,
        rating=getattr(rules.ratings, inputs.rating),
        rounds=inputs.rounds,
        party_modifier=inputs.party_modifier,
        opposition_modifier=inputs.opposition_modifier,
    )
    answer, best = question.answer(rules), best_play(rules, inputs.opening(rules))
    mixes = (
        drawings.mix_bars("party", best.party_mix),
        drawings.mix_bars("opposition", best.opposition_mix),
    )
    payoffs = table(
        "The party's score after each first pick (rows), by the opposition's (columns)",
        ["", *ACTION_NAMES.values()],
        [(own.title(), *(percent(row[a]) for a in ACTIONS)) for own, row in best.payoffs.items()],
        class_="fp-numbers",
    )
    return View(
        summary=answer.summary,
        results=_results(answer.win, answer.draw, answer.loss),
        steps=answer.steps,
        controls=scene_controls(inputs, rules),
        switches=_SWITCHES,
        data={
            "charts": join(
                "mix" in show and tag("div", mixes, class_="fp-pair"),
                "costs" in show and drawings.cost_bars(answer.party_costs),
                "payoffs" in show and join(payoffs, tag("p", _SCORE, class_="fp-hint")),
            )
        },
    )


def plan_view(inputs: MatrixInputs, rules: ChallengeRules, show: Show) -> View:
    scene = inputs.opening(rules)
    best = best_play(rules, scene)
    plan, their_plan = inputs.party_plan[: inputs.rounds], inputs.opposition_plan[: inputs.rounds]
    fares: dict[Against, Odds[float] | Odds[Fraction]] = {
        against: best.plan_odds(plan, against) for against in _ADAPTIVE
    }
    if inputs.against == "fixed":
        fares["fixed"] = fixed_odds(rules, scene, plan, their_plan)
    odds, opponent = fares[inputs.against], OPPONENTS[inputs.against]
    rows = [
        Bar(_SHORT_NAMES[against], fare.score, percent(fare.score), "ours")
        for against, fare in fares.items()
    ]
    rows.append(Bar("Both play best", best.score, percent(best.score), "neutral"))
    key = f"{_SCORE} The last bar is for a party with no fixed plan."
    chart = bars("The plan's score, by the opposition that it faces", rows, full=1)
    scores = join(chart, tag("p", key, class_="fp-hint"))

    def picks(side: str) -> list[Control]:
        actions = plan if side == "party" else their_plan
        return [
            choice(f"{side}_plan.{turn}", f"{side.title()}, round {turn + 1}", action, ACTION_NAMES)
            for turn, action in enumerate(actions)
        ]

    options = {against: words.capitalize() for against, words in OPPONENTS.items()}
    hint = "It knows the plan, and picks the best reply." if inputs.against == "forewarned" else ""
    return View(
        summary=f"Against {opponent}, this plan wins {percent(odds.win)} of the time, draws "
        f"{percent(odds.draw)} and loses {percent(odds.loss)}.",
        results=_results(odds.win, odds.draw, odds.loss),
        steps=(
            *explain.opening_steps(rules, inputs.pcs, scene),
            Step("C5", f"Whatever happens, the party plays {', '.join(plan).title()}."),
            *explain.check_steps(rules, scene),
            *explain.odds_steps(rules, odds),
        ),
        controls={
            **scene_controls(inputs, rules),
            "party_plan": picks("party"),
            "opponent": [menu("against", "The party faces", inputs.against, options, hint=hint)],
            "opposition_plan": picks("opposition") if inputs.against == "fixed" else [],
        },
        switches=_SWITCHES,
        data={
            "charts": join(
                "scores" in show and scores,
                "costs" in show and drawings.cost_bars(odds.party_costs),
            )
        },
    )


def _results(*chances: float | Fraction) -> dict[str, str]:
    return dict(zip(("Party wins", "Draw", "Party loses"), map(percent, chances), strict=True))
