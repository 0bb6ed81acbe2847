"""The front page: a card for each game, and a key to the boxes."""

from markupsafe import Markup

from flashpoint_widgets.runtime.contents import chapters
from flashpoint_widgets.runtime.edition import Edition
from flashpoint_widgets.ui import parts
from flashpoint_widgets.ui.html import join, tag

_GAMES = {
    "challenge": (
        "challenge-play",
        "For any role-playing game",
        "Play a chase, a debate or a siege in a few rounds. Both sides pick an action in secret, "
        "and even the winner pays a price.",
        "M14 34 30 8l16 26zM50 8h28v14c0 8-7 12-14 14-7-2-14-6-14-14z"
        "M86 32c22 0 4-22 28-22m-7-6 7 6-6 7",
    ),
    "mishaps": (
        "mishaps-play",
        "From Monstrous Mishaps",
        "No dice at all. Compare two numbers, and decide whether this is the moment to spend your "
        "Grit.",
        "M14 36v-3h16v3zM40 36v-7h16v7zM66 36V21h16v15zM92 36V5h16v31z",
    ),
    "wargame": (
        "wargame-first-battle",
        "For miniatures",
        "Squads, Solos and armour fight over the Koda Sector in 6000 AD. Face the right way, and "
        "keep your head down.",
        "M12 21a8 8 0 1 0 16 0 8 8 0 1 0-16 0M28 21l66-13M28 21l38 7M70 22h8v15h-8z"
        "M96 17a8 8 0 1 0 16 0 8 8 0 1 0-16 0",
    ),
}


def games(edition: Edition) -> Markup:
    return tag("div", map(_card, _GAMES), class_="fp-games fp-wide")


def _card(game: str) -> Markup:
    lesson, kind, pitch, emblem = _GAMES[game]
    first = next(chapter for chapter in chapters().values() if chapter.game == game)
    ways_in = (
        tag("a", "Learn by playing", href=chapters()[lesson].href, class_="fp-button fp-primary"),
        tag("a", "Read the rules", href=first.href, class_="fp-button"),
    )
    return tag(
        "section",
        tag("svg", tag("path", d=emblem), viewBox="0 0 124 42", aria_hidden="true"),
        tag("span", kind, class_="fp-label"),
        tag("strong", first.part),
        tag("span", pitch),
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
