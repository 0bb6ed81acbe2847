"""The front page: a card for each game, and a key to the boxes."""

from markupsafe import Markup

from flashpoint_engine.core.words import listed
from flashpoint_engine.edition import Edition
from flashpoint_engine.wargame.forces.own_units import own_rows
from flashpoint_widgets.runtime.contents import chapters, game_cards
from flashpoint_widgets.ui import parts
from flashpoint_widgets.ui.art.pictures import opening
from flashpoint_widgets.ui.html import join, tag

from .rulings import changes_in_words


def games(edition: Edition) -> Markup:
    return tag("div", map(_card, edition.book.games), class_="fp-games fp-wide")


def cover(book: Edition) -> Markup:
    """A published edition's name, its credit to the original, and how the two differ."""
    units, weapons = own_rows(book.roster)
    differences = [
        *changes_in_words(book),
        *(
            join(tag("b", f"{label}: "), listed(row.name for row in rows), ".")
            for label, rows in (("Units", units), ("Weapons", weapons))
            if rows
        ),
    ]
    return tag(
        "div",
        tag("h1", book.name),
        book.release and tag("p", f"Release {book.release}", class_="fp-label"),
        book.why and tag("p", book.why),
        tag(
            "p",
            "This is an edition of ",
            tag("em", "Flashpoint: the playable rulebook"),
            ". Its changes are its designer’s, and the original games are ",
            tag("a", "their authors’", href="credits.ipynb"),
            ". Wherever a rule is explained you can try it, and see the exact odds.",
        ),
        bool(differences)
        and parts.folded(
            "How it differs from the original", tag("ul", (tag("li", d) for d in differences))
        ),
        class_="fp-prose",
    )


def picture(edition: Edition, game: str) -> Markup:
    """What a game's first chapter opens with."""
    return tag("div", opening(game), class_="fp-opening")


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
        opening(game),
        tag("span", card.label, class_="fp-label"),
        tag("strong", first.part),
        tag("span", card.pitch),
        tag("div", ways_in),
        aria_label=first.part,
        class_=f"fp-game-{game}",
    )


def references(edition: Edition) -> Markup:
    """A link to each game's quick reference."""
    pages = (chapters()[f"{game}-reference"] for game in edition.book.games)
    links = (tag("li", tag("a", page.part, href=page.href)) for page in pages)
    return tag("div", tag("ul", links), class_="fp-prose")


def boxes(edition: Edition) -> Markup:
    return join(
        tag(
            "div",
            tag(
                "p",
                tag("strong", "A rule"),
                " stands in a tinted box, under a lasting number. It is the author's rule, retold",
                edition.base and " or as this edition changes it",
                ", unless a badge such as ",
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
