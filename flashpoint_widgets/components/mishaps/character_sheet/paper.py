"""The open character, on one sheet of paper."""

from collections.abc import Sequence

from markupsafe import Markup

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.edition import Edition
from flashpoint_engine.mishaps import Derived
from flashpoint_engine.mishaps.scores import level_of, written
from flashpoint_widgets.figures.book.wording import reference
from flashpoint_widgets.ui.html import join, tag
from flashpoint_widgets.ui.paper import ruled, ticks

from .inputs import Inputs


def sheet(inputs: Inputs, edition: Edition) -> Markup:
    if not inputs.member:
        raise InvalidInputError("there is no character to print")
    rules, abilities, who = edition.rules.mishaps, inputs.party.abilities, inputs.member.character
    rows: list[Sequence[object]] = []
    for ability in abilities.every:
        score = who.score(rules, abilities, ability.name)
        about = " and ".join(ability.primaries) if isinstance(ability, Derived) else ability.covers
        name = join(ability.name, tag("br"), tag("small", about))
        rows.append((name, tag("b", written(score)), level_of(rules, score).name))
    half = len(abilities.primary)
    return join(
        tag("h1", who.name),
        tag("p", who.personality),
        tag("h2", "Grit ", ticks(rules.grit.pool)),
        tag(
            "div",
            ruled(["Primary", "Score", "Level"], rows[:half]),
            ruled(["Derived", "Score", "Level"], rows[half:]),
            class_="fp-halves",
        ),
        tag("h2", "Rules"),
        reference(edition, "M5", "M6", "M7", "M8"),
        tag("h2", "Advantages and notes"),
    )
