"""The Challenge System's tables, its ready characters and its quick reference."""

from markupsafe import Markup

from flashpoint_engine.core.steps import Step
from flashpoint_engine.core.words import counted, listed
from flashpoint_engine.mishaps import (
    Actor,
    Derived,
    MishapsRules,
    Primary,
    sample_abilities,
    sample_characters,
)
from flashpoint_engine.mishaps.actor import multiplies, tally
from flashpoint_engine.mishaps.scores import levels, written
from flashpoint_engine.rules import book_settings

from ..shared import parts
from ..shared.edition import Edition
from ..shared.html import join, tag


def _name(ability: Primary | Derived) -> Markup:
    return join(ability.name, not ability.sample and join(" ", parts.badge("Original", "original")))


def primary_list(edition: Edition) -> Markup:
    entries = (
        tag("div", tag("dt", _name(ability)), tag("dd", ability.covers))
        for ability in sample_abilities().primary
    )
    return join(
        tag("p", "The Primary Abilities", class_="fp-box-title"),
        tag("dl", entries, class_="fp-ability-list"),
    )


def derived_table(edition: Edition) -> Markup:
    rows = (
        (_name(ability), ability.covers, listed(ability.primaries))
        for ability in sample_abilities().derived
    )
    return parts.table("The Derived Abilities", ["Ability", "Use it for", "Comes from"], rows)


def level_table(edition: Edition) -> Markup:
    rows = ((level.name, level.span, level.roughly) for level in levels(edition.rules.mishaps))
    return parts.table("The Levels", ["Level", "Score", "Think of"], rows, class_="fp-levels")


def grit_table(edition: Edition) -> Markup:
    rules = edition.rules.mishaps
    rows = (
        (
            f"{grit} Grit" if grit else "Nothing",
            counted(bought, "Upshift") if bought else "no Upshift",
            f"×{written(tally(rules, Actor(score=1, grit=grit)).value)}",
        )
        for bought, grit in enumerate(rules.grit.payments)
    )
    caption = f"What Grit buys, from a sample pool of {counted(rules.grit.pool, 'point')}"
    return parts.table(caption, ["You pay", "You get", "Your total"], rows)


def cast(edition: Edition) -> Markup:
    """A card for each ready character."""
    rules, abilities = edition.rules.mishaps, sample_abilities()
    cards = (
        tag(
            "div",
            tag("p", character.name, " ", parts.badge("Sample"), class_="fp-box-title"),
            tag("p", tag("em", character.personality)),
            tag(
                "dl",
                (
                    tag("div", tag("dt", ability.name), tag("dd", score))
                    for ability, score in zip(abilities.primary, character.scores, strict=True)
                ),
            ),
            tag("p", f"Grit {rules.grit.pool}", class_="fp-hint"),
            class_="fp-character",
        )
        for character in sample_characters()
    )
    return tag("div", cards, class_="fp-pair fp-cast")


def _reading(rules: MishapsRules, switch: str) -> str:
    return book_settings()[f"mishaps.{switch}"].words(getattr(rules, switch))


def _procedure(title: str, *steps: Step) -> Markup:
    return tag("div", tag("p", title, class_="fp-box-title"), parts.steps(steps), class_="fp-stack")


def attempt_reference(edition: Edition) -> Markup:
    rules = edition.rules.mishaps
    sizes = listed((f"+{size}" for size in rules.advantage_steps.sizes), "or")
    _, one, two = rules.grit.payments
    procedure = _procedure(
        "In this order",
        Step("M5", "The GM names an ability and sets the Challenge Score."),
        Step("M6", f"Take your Score and add any Advantage, usually {sizes}."),
        Step("M6", f"With several Advantages, {_reading(rules, 'advantages')}."),
        Step("M8", f"If you wish, pay {one} Grit for one Upshift or {two} for two. Pay only once."),
        Step("M7", f"Each Upshift {multiplies(rules.upshift_multiplier, 'your total')}."),
        Step(
            "M7", f"Each Downshift {multiplies(rules.downshift_multiplier, 'the Challenge Score')}."
        ),
        Step("M9", "Reach the Challenge Score or pass it, and you succeed."),
    )
    return tag("div", procedure, level_table(edition), class_="fp-pair")


def contest_reference(edition: Edition) -> Markup:
    rules = edition.rules.mishaps
    downshift = multiplies(rules.downshift_multiplier, "the other side's total")
    return parts.steps(
        [
            Step("M10", f"Each side works out a total. A Downshift on one side {downshift}."),
            Step("M10", "Take turns to raise your Grit payment, until both of you pass."),
            Step("M10", f"The higher total wins. In a tie, {_reading(rules, 'contest_tie')}."),
        ]
    )


def ability_reference(edition: Edition) -> Markup:
    rules = edition.rules.mishaps
    allowed, half = rules.player_scores, _reading(rules, "rounding")
    pairings = (
        tag("div", tag("dt", _name(ability)), tag("dd", " + ".join(ability.primaries)))
        for ability in sample_abilities().derived
    )
    return join(
        parts.steps(
            [
                Step("M4", f"A player's Scores run from {allowed.lowest} to {allowed.highest}."),
                Step(
                    "M2",
                    f"A Derived Score is the mean of its two Primaries. If it has a half, {half}.",
                ),
                Step("M1", "These are the pairings. All but the original one are samples."),
            ]
        ),
        tag("dl", pairings, class_="fp-ability-list"),
    )
