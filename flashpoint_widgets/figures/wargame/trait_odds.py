"""What a trait does to one attack."""

from markupsafe import Markup

from flashpoint_engine.comparison.probes import impact_of
from flashpoint_engine.comparison.trait_questions import Trial, attacks_of, without_effects
from flashpoint_engine.edition import Edition
from flashpoint_engine.house_rules import with_traits
from flashpoint_engine.rules import Rules
from flashpoint_engine.wargame.forces.roster import SAMPLE_ROSTER
from flashpoint_engine.wargame.traits.samples import sample_traits
from flashpoint_engine.wargame.traits.trait import named
from flashpoint_widgets.ui import parts
from flashpoint_widgets.ui.html import join, tag


def before_and_after(trial: Trial, rules: Rules) -> Markup:
    probe = trial.probe(lend=True)
    impact = impact_of(probe, without_effects(rules, trial.trait), rules)
    if not impact.b.answer:
        return tag("p", impact.b.summary, class_="fp-hint")
    rows = [
        (shift.measure.label, shift.words[0], tag("b" if shift.moved else "span", shift.words[1]))
        for shift in impact.shifts
        if shift.measure.headline
    ]
    return join(
        parts.table(probe.name, ["", "Without it", "With it"], rows, class_="fp-numbers"),
        not impact.moved and tag("p", "It changes nothing in this attack.", class_="fp-hint"),
        parts.folded("Why: step by step", parts.steps(impact.b.answer.steps)),
    )


def sample(edition: Edition, name: str, bearer: str, enemy: str = "") -> Markup:
    """One of the sample traits, tried on the book's units."""
    (trait,) = named(sample_traits(), [name])
    rules = with_traits(edition.rules, [trait])
    roster = SAMPLE_ROSTER.under(rules.wargame)
    trial = Trial.of(trait, roster, attacks_of(trait)[0], bearer, enemy)
    return parts.example(trait.name, tag("p", trait.words), before_and_after(trial, rules))
