"""The report for close combat."""

from fractions import Fraction

from markupsafe import Markup

from flashpoint_engine.core.chance.dice import SeededDice
from flashpoint_engine.core.chance.trials import average, mean_of
from flashpoint_engine.core.steps import Step
from flashpoint_engine.core.words import percent, rounded
from flashpoint_engine.wargame import WargameRules
from flashpoint_engine.wargame.combat.fight_odds import SideOdds
from flashpoint_engine.wargame.combat.fights import fighting
from flashpoint_engine.wargame.combat.morale import unit_test
from flashpoint_widgets.ui.parts import Tone

from . import drawings
from .matchup import Matchup
from .report import Report, funnel, weights_of

_LAST_RULES = ("W25", "W26")


def melee(rules: WargameRules, matchup: Matchup) -> Report:
    if matchup.attacker.is_vehicle:
        step = Step("W22", "Vehicles never fight in close combat. Choose an infantry unit.")
        return Report(summary=step.text, steps=(step,))
    inputs, question = matchup.inputs, matchup.melee()
    answer, to_the_end = question.answer(rules), inputs.reaches("morale")
    ours, theirs = answer.detail.attacker, answer.detail.defender
    attackers, defenders = question.troops(rules)

    losses = rounded(average(ours.casualties)), rounded(average(theirs.casualties))
    results = {"Attackers lost": losses[0], "Defenders lost": losses[1]}
    summary = f"On average the attackers lose {losses[0]}, and the defenders {losses[1]}."
    needs = []
    for name, side, troop, enemy in (
        ("Attackers", ours, attackers, defenders),
        ("Defenders", theirs, defenders, attackers),
    ):
        (strikes,) = side.strikes
        needs.append(drawings.need(f"{name} hit", strikes.hit))
        needs.append(drawings.need(f"{name} wound", strikes.wound))
        if strikes.blow.save:
            needs.append(drawings.need(f"Save against the {name.lower()}", strikes.blow.save))
        if to_the_end:
            results[f"{name} retreat"] = percent(side.retreats)
            why = Step("W25", f"They lose the fight, and test, {percent(side.loses)} of the time.")
            test = unit_test(rules, troop, fighting(rules, enemy))
            needs.append(drawings.morale_need(f"{name} hold", test, (why,)))

    example, squads = None, []
    if inputs.seed is not None:
        played = question.play(rules, SeededDice(inputs.seed))
        verdict = (
            f"The attackers lose {played.attacker.casualties}, "
            f"and the defenders {played.defender.casualties}."
        )
        rolls = [roll for roll in played.rolls if to_the_end or roll.rule not in _LAST_RULES]
        example = drawings.rolled(
            rolls, f"{verdict} {played.steps[-1].text}" if to_the_end else verdict
        )
        squads = [
            drawings.squad("The attackers after this roll", attackers, played.attacker.wounded),
            drawings.squad("The defenders after this roll", defenders, played.defender.wounded),
        ]
    at_least = inputs.chart == "at_least"
    return Report(
        summary=answer.summary if to_the_end else summary,
        results=results,
        steps=tuple(step for step in answer.steps if to_the_end or step.rule not in _LAST_RULES),
        switches=["melee_wounds", "return_strikes", "allocation", *["morale_dice"] * to_the_end],
        needs=needs,
        funnels=[
            _funnel("The attackers strike, on average", ours, theirs, "ours", to_the_end),
            _funnel("The defenders strike back", theirs, ours, "theirs", to_the_end),
        ],
        charts=[
            drawings.distribution(
                weights_of(theirs.casualties), "Defenders lost", at_least, "ours"
            ),
            drawings.distribution(
                weights_of(ours.casualties), "Attackers lost", at_least, "theirs"
            ),
        ],
        squads=squads,
        example=example,
    )


def _funnel(caption: str, side: SideOdds, enemy: SideOdds, tone: Tone, morale: bool) -> Markup:
    (strikes,) = side.strikes
    counts: dict[str, Fraction | int] = {
        "Strikes": side.mean_strikes,
        "Hits": side.mean_strikes * mean_of(strikes.hit.weights),
        "Wounds": side.mean_strikes * strikes.mean,
        "Casualties": average(enemy.casualties),
    }
    chances = {"Foe tests": enemy.loses, "Foe retreats": enemy.retreats} if morale else {}
    return funnel(caption, counts, chances, tone)
