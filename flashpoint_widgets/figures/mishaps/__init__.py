"""The Challenge System's tables, its ready characters and its quick reference."""

from markupsafe import Markup

from flashpoint_engine.core.words import counted, listed
from flashpoint_engine.edition import Edition
from flashpoint_engine.mishaps import Actor, Derived, Primary, sample_abilities, sample_characters
from flashpoint_engine.mishaps.actor import tally
from flashpoint_engine.mishaps.scores import levels, written
from flashpoint_widgets.ui import parts
from flashpoint_widgets.ui.html import join, tag

from ..book.wording import reference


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


def pairings(edition: Edition) -> Markup:
    entries = (
        tag("div", tag("dt", _name(ability)), tag("dd", " + ".join(ability.primaries)))
        for ability in sample_abilities().derived
    )
    return join(
        tag("p", "These are the pairings. All but the original one are samples."),
        tag("dl", entries, class_="fp-ability-list"),
    )


def attempt_reference(edition: Edition) -> Markup:
    procedure = reference(edition, "M5", "M6", "M8", "M7", "M9")
    return tag("div", procedure, level_table(edition), class_="fp-pair")
