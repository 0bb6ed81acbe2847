"""The reports for shooting, grenades, suppression and fire at a vehicle."""

from fractions import Fraction

from flashpoint_engine.core.chance.dice import SeededDice
from flashpoint_engine.core.chance.trials import average, sum_weights
from flashpoint_engine.core.words import counted, percent, rounded
from flashpoint_engine.wargame import WargameRules
from flashpoint_engine.wargame.combat.morale import heavy_losses_steps, unit_test
from flashpoint_engine.wargame.combat.rolls import once
from flashpoint_engine.wargame.combat.troops import allocate
from flashpoint_engine.wargame.combat.volleys import VolleyOdds, VolleyPlayed, under_fire
from flashpoint_widgets.ui.charts import Bar, bars
from flashpoint_widgets.ui.parts import Tone

from . import drawings
from .inputs import Stage, WoundsInputs
from .matchup import Matchup
from .report import Report, funnel, mean_hits, silence, titled, to_hit, weights_of

_FUNNEL = "What gets through, on average"
_BLAST = "Blast hits"
_STAGE_OF_RULE: dict[str, Stage] = {"W14": "wounds", "W26": "morale", "W27": "morale"}


def shooting(rules: WargameRules, matchup: Matchup) -> Report:
    inputs, question = matchup.inputs, matchup.shooting(rules)
    answer, troop = question.answer(rules), question.target.troop()
    odds, aims = answer.detail, [part.aim for part in answer.detail.shots]
    shots, noun = sum(aim.shots for aim in aims), "grenade" if inputs.throws else "shot"

    counts: dict[str, Fraction | int] = {f"{noun.capitalize()}s": shots, "Hits": mean_hits(aims)}
    summary = f"On average, {rounded(counts['Hits'])} of {counted(shots, noun)} will hit."
    steps, switches = once(step for aim in aims for step in aim.steps), ["long_range"]
    chances = {}
    if inputs.reaches("wounds"):
        if inputs.throws:
            counts[_BLAST] = counts["Hits"] * matchup.in_blast
        counts["Wounds"] = odds.mean_wounds
        wounds = counted(odds.mean_wounds, "wound")
        summary = f"On average, {wounds} will come from {counted(shots, noun)}."
        steps = once(step for part in odds.shots for step in part.steps)
        switches.append("cover_stacking")
    if inputs.reaches("casualties"):
        counts["Casualties"] = average(answer.casualties)
        models = question.target.models
        summary = f"On average the target loses {rounded(counts['Casualties'])} of {models}."
        steps = tuple(step for step in answer.steps if _reached(inputs, step.rule))
        switches += [] if inputs.throws else ["allocation"]
    results = {label: rounded(count) for label, count in counts.items()}
    if _BLAST in results:
        del results["Hits"]

    needs = []
    for place, part in enumerate(odds.shots):
        needs.append(to_hit(aims, place))
        if part.aim.shots and inputs.reaches("wounds"):
            needs.append(drawings.need(titled("To wound", aims, place), part.wound))
            if part.blow.save:
                needs.append(drawings.need(titled("To save", aims, place), part.blow.save))
    if inputs.reaches("morale"):
        chances = {"Must test": odds.tests, "Retreats": answer.retreat}
        summary, results["Retreats"] = answer.summary, percent(answer.retreat)
        del results[next(iter(results))]
        why = heavy_losses_steps(rules, troop)[:1]
        needs.append(
            drawings.morale_need("To hold", unit_test(rules, troop, under_fire(rules, aims)), why)
        )
        switches.append("morale_dice")

    example, squads = None, []
    if inputs.seed is not None:
        played = question.play(rules, SeededDice(inputs.seed))
        rolls = [roll for roll in played.rolls if _reached(inputs, roll.rule)]
        example = drawings.rolled(rolls, silence(aims) or _verdict(inputs, played))
        squads = [drawings.squad("The target after this roll", troop, played.wounded)]
    elif not inputs.throws:
        typical = round(odds.mean_wounds)
        caption = f"The target after {counted(typical, 'wound')}, about the average"
        squads = [drawings.squad(caption, troop, allocate(rules, troop, typical))]
    weights, axis = _distribution(inputs, odds)
    return Report(
        summary=silence(aims) or summary,
        results=results,
        steps=steps,
        switches=switches,
        needs=needs,
        funnels=[funnel(_FUNNEL, counts, chances)],
        charts=[drawings.distribution(weights, axis, inputs.chart == "at_least")],
        squads=squads if inputs.reaches("casualties") else [],
        example=example,
    )


def _reached(inputs: WoundsInputs, rule: str) -> bool:
    return inputs.reaches(_STAGE_OF_RULE.get(rule, "hits"))


def _distribution(inputs: WoundsInputs, odds: VolleyOdds) -> tuple[list[int], str]:
    if inputs.reaches("casualties"):
        return weights_of(odds.casualties), "Casualties"
    if inputs.reaches("wounds"):
        axis = "Wounds on each model caught" if inputs.throws else "Wounds"
        return sum_weights((part.aim.shots, part.blow.weights) for part in odds.shots), axis
    return sum_weights((part.aim.shots, part.aim.hit.weights) for part in odds.shots), "Hits"


def _verdict(inputs: WoundsInputs, played: VolleyPlayed) -> str:
    if not inputs.reaches("casualties"):
        rule, noun = ("W14", "wound") if inputs.reaches("wounds") else ("W12", "hit")
        return f"{counted(sum(r.successes for r in played.rolls if r.rule == rule), noun)} in all."
    lost = counted(played.casualties, "model") if played.casualties else "nobody"
    verdict = f"The target loses {lost}"
    if inputs.reaches("morale") and played.after.tested_for_losses:
        verdict += ", and retreats" if played.retreats else ", but holds its ground"
    return f"{verdict}."


def suppression(rules: WargameRules, matchup: Matchup) -> Report:
    inputs, question = matchup.inputs, matchup.suppression(rules)
    answer = question.answer(rules)
    fire, aims = answer.detail, answer.detail.aims
    shots = sum(aim.shots for aim in aims)
    needs = [to_hit(aims, place) for place in range(len(aims))]
    if shots:
        needs.append(drawings.notice("To suppress", counted(fire.hits_needed, "hit"), fire.verdict))
    example = None
    if inputs.seed is not None:
        played = question.play(rules, SeededDice(inputs.seed))
        example = drawings.rolled(played.rolls, silence(aims) or played.steps[-1].text)
    enough: dict[int, Tone] = dict.fromkeys(range(fire.hits_needed, shots + 1), "accent")
    counts: dict[str, Fraction | int] = {"Shots": shots, "Hits": mean_hits(aims)}
    return Report(
        summary=silence(aims) or answer.summary,
        results={
            "Shots": str(shots),
            "Hits needed": str(fire.hits_needed) if shots else "–",
            "Suppressed": percent(answer.suppressed),
        },
        steps=answer.steps,
        switches=["long_range"],
        needs=needs,
        funnels=[funnel(_FUNNEL, counts, {"Suppressed": answer.suppressed})],
        charts=[
            drawings.distribution(fire.hit_weights(), "Hits", inputs.chart == "at_least", enough)
        ],
        example=example,
    )


def vehicle(rules: WargameRules, matchup: Matchup) -> Report:
    inputs, question = matchup.inputs, matchup.vehicle(rules)
    answer = question.answer(rules)
    odds, aims = answer.detail, [part.aim for part in answer.detail.shots]
    needs = []
    for place, part in enumerate(odds.shots):
        needs.append(to_hit(aims, place))
        if part.aim.shots and part.impact.wound:
            needs.append(drawings.need(titled("To wound", aims, place), part.impact.wound))
        if part.aim.shots:
            needs.append(drawings.damage_need(titled("Damage", aims, place), part.impact))
    example = None
    if inputs.seed is not None:
        played = question.play(rules, SeededDice(inputs.seed))
        example = drawings.rolled(played.rolls, silence(aims) or played.damage.words)

    counts: dict[str, Fraction | int] = {
        "Grenades" if inputs.throws else "Shots": sum(aim.shots for aim in aims),
        "Hits": mean_hits(aims),
        "Damage rolls": sum((p.aim.mean_hits * p.through for p in odds.shots), Fraction(0)),
    }
    worst = {
        "Unharmed": odds.unharmed,
        "Crippled": 1 - odds.unharmed - odds.immobilised - odds.wrecked,
        "Immobilised": odds.immobilised,
        "Wrecked": odds.wrecked,
    }
    at_least = inputs.chart == "at_least"
    chances = list(worst.values())
    rows = []
    for place, label in enumerate(worst):
        or_worse = at_least and 0 < place < len(worst) - 1
        chance = sum(chances[place:], Fraction(0)) if or_worse else chances[place]
        rows.append(Bar(f"{label} or worse" if or_worse else label, chance, percent(chance)))
    lost = []
    for count, chance in odds.crippled.items():
        if at_least:
            chance = sum((p for n, p in odds.crippled.items() if n >= count), Fraction(0))
        label = f"{counted(count, 'weapon')}{' or more' if at_least else ''}"
        lost += [Bar(label, chance, percent(chance))] if count else []
    charts = [bars("The worst that the vehicle suffers", rows, full=1)]
    charts += [bars("Not wrecked, but with weapons crippled", lost, full=1)] if lost else []
    supposing = "Supposing that this fire were indirect. " * matchup.supposes_indirect
    return Report(
        summary=silence(aims) or supposing + answer.summary,
        results={label: percent(chance) for label, chance in reversed(worst.items())},
        steps=answer.steps,
        switches=["vehicle_zero", "vehicle_hits", "long_range"],
        needs=needs,
        funnels=[funnel(_FUNNEL, counts, {"Wrecked": odds.wrecked})],
        charts=charts,
        example=example,
    )
