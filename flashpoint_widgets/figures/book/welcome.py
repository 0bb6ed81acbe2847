"""The front page: a card for each game, and a key to the boxes."""

from markupsafe import Markup

from flashpoint_engine.edition import Edition
from flashpoint_engine.games import GAMES
from flashpoint_widgets.runtime.contents import chapters, game_cards
from flashpoint_widgets.ui import parts
from flashpoint_widgets.ui.html import join, tag


def games(edition: Edition) -> Markup:
    return tag("div", map(_card, GAMES), class_="fp-games fp-wide")


def _card(game: str) -> Markup:
    card = game_cards()[game]
    first = next(chapter for chapter in chapters().values() if chapter.game == game)
    ways_in = (
        tag(
            "a",
            "Learn by playing",
            href=chapters()[card.lesson].href,
            class_="fp-button fp-primary",
        ),
        tag("a", "Read the rules", href=first.href, class_="fp-button"),
    )
    return tag(
        "section",
        tag("svg", tag("path", d=card.emblem), viewBox="0 0 124 42", aria_hidden="true"),
        tag("span", card.label, class_="fp-label"),
        tag("strong", first.part),
        tag("span", card.pitch),
        tag("div", ways_in),
        aria_label=first.part,
        class_=f"fp-game-{game}",
    )


def boxes(edition: Edition) -> Markup:
    return join(
        tag(
            "div",
            tag(
                "p",
                tag("strong", "A rule"),
                " stands in a tinted box, under a lasting number. It is the author's rule, "
                "retold, unless a badge such as ",
                parts.badge("Ruling", "ruling"),
                " marks what follows as ours.",
            ),
            class_="fp-rule",
        ),
        parts.box(
            "ruling",
            "Ruling",
            "",
            "Our decision, where the original has a gap. "
            "A ruling with several fair readings is a switch, which you can flip.",
        ),
        parts.box("sample", "Sample", "", "Something we made up so that the game can be played."),
        parts.example("", "A rule at work. The book calculates these; none is typed in."),
    )
