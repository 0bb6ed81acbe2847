"""Emblems, the picture on a unit's card, and the drawings that are kept as SVG files."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from markupsafe import Markup

from ..html import join, tag
from .looks import Look, Machine, Trooper
from .silhouettes import silhouette, standing, width_of

_EMBLEMS = {
    # A phoenix, rising.
    "Phoenar": "M32 10l4 1 4 4-5 .5 1 8 5 1 7-7 6-12 2 12-6 8 10-6-2 10-9 5 9-1-5 7-10 1-6-2 1 6"
    " 8 10-9-5-5 12-5-12-9 5 8-10 1-6-6 2-10-1-5-7 9 1-9-5-2-10 10 6-6-8 2-12"
    " 6 12 7 7 5-1 1-8-4-7z",
    # A hand of three fingers, with an eye in its palm.
    "Lomarda": "M32 1l4.5 13-1 17 4 1 6-13 10-10-2 15-8 17-6 10 1 5-8.5 7-8.5-7 1-5-6-10-8-17"
    "-2-15 10 10 6 13 4-1-1-17zM23 41l9 5.5 9-5.5-9-5.5zM32 37.5l2 3.5-2 3.5-2-3.5z",
    # A mountain, with a gem in its shrine.
    "Mytorox": "M32 4l12 21 4-5 15 30h-19v-14l-12-10-12 10v14h-19l15-30 4 5zM32 13l-5 9 5-3 5 3z"
    "M32 32l7 8-7 11-7-11zM5 54h54l-3 5h-48z",
}
_SHIELD = "M32 3l24 7v22l-7 17-17 12-17-12-7-17v-22z"
_RIDGE = (
    "M0 96v-16l26-9 22 6 34-16 30 15 24-5 30 10 36-14 28 7 30-18 34 17 26-6 30 9 40-13 38 14 26-6"
    " 26 8v17z"
)

# Each model's look, place and size, and whether it faces left.
_CASTS: dict[str, tuple[tuple[Look, float, float, float, bool], ...]] = {
    "challenge": (
        (Trooper("stocky", "shield"), 196, 189, 0.62, False),
        (Trooper("gaunt", "shield"), 250, 183, 0.62, False),
        (Trooper("human", "shield", solo=True), 318, 180, 0.68, False),
    ),
    "wargame": (
        (Machine("half_track"), 78, 203, 0.85, False),
        (Trooper("human", "rifle", solo=True), 196, 196, 0.86, False),
        (Trooper("human", "rifle"), 262, 204, 0.78, False),
        (Trooper("gaunt", "claws"), 446, 213, 0.78, True),
        (Trooper("gaunt", "automatic"), 520, 207, 0.78, True),
        (Machine("grav"), 640, 197, 0.9, True),
    ),
}


def emblem(faction: str) -> Markup:
    """A faction that is not the book's gets a shield with its initial."""
    shapes = tag("path", d=_EMBLEMS.get(faction, _SHIELD), fill_rule="evenodd")
    initial = faction not in _EMBLEMS and tag("text", faction[:1].upper()[:1], x=32, y=42)
    return tag("svg", shapes, initial, viewBox="0 0 64 64", class_="fp-crest", aria_hidden="true")


def _emblem_at(faction: str, x: int, y: int) -> Markup:
    where, colour = f"translate({x} {y}) scale(0.66)", f"fp-faction-{faction.lower()}"
    return tag("path", d=_EMBLEMS[faction], fill_rule="evenodd", transform=where, class_=colour)


def icon(look: Look) -> Markup:
    box = f"0 -10 {width_of(look)} 110"
    return tag("svg", silhouette(look), viewBox=box, class_="fp-silhouette", aria_hidden="true")


def unit_picture(look: Look, models: int) -> Markup:
    """A unit before a ridge. A squad has some of its fellows behind."""
    fellows = (standing(look, x, 96, 0.72) for x in (168, 312, 104, 376)[: models - 1])
    return tag(
        "svg",
        tag("circle", cx=246, cy=62, r=52, class_="fp-sun"),
        tag("path", d=_RIDGE, class_="fp-far"),
        tag("g", fellows, class_="fp-middle"),
        standing(look, 240, 96, 1.05 if isinstance(look, Machine) else 0.93),
        viewBox="0 -12 480 108",
        preserveAspectRatio="xMidYMax slice",
        class_="fp-art",
        aria_hidden="true",
    )


def firefight(ours: Look, shooters: int, theirs: Look, alive: Sequence[bool], words: str) -> Markup:
    """Two squads face each other. The fallen of the second lie where they stood."""
    targets = (
        tag("g", standing(theirs, 280 + 44 * n, 96, 0.74, leftward=True), class_=state)
        for n, state in enumerate("fp-target" if up else "fp-target fp-down" for up in alive)
    )
    return tag(
        "svg",
        tag("circle", cx=240, cy=66, r=52, class_="fp-sun"),
        tag("path", d=_RIDGE, class_="fp-far"),
        (standing(ours, 30 + 36 * n, 96, 0.74) for n in range(shooters)),
        targets,
        viewBox="0 0 480 96",
        class_="fp-art",
        role="img",
        aria_label=words,
    )


def _drawing(name: str, *more: object) -> Markup:
    """An SVG file of this folder, with more shapes on top."""
    text = Path(__file__).with_name(f"{name}.svg").read_text(encoding="utf-8")
    return join(Markup(" ".join(text.split()).removesuffix("</svg>")), more, Markup("</svg>"))


@cache
def opening(game: str) -> Markup:
    """A game's picture, three times as wide as it is high. Its middle half can stand alone."""
    cast = _CASTS.get(game, ())
    return _drawing(
        game, (standing(look, x, y, size, leftward=left) for look, x, y, size, left in cast)
    )


@cache
def koda_maps() -> Markup:
    """Where the Koda Sector lies, and who holds what in it."""
    places = ("Lomarda", 149, 28), ("Phoenar", 50, 186), ("Mytorox", 241, 186)
    return join(_drawing("border"), _drawing("koda", (_emblem_at(*place) for place in places)))
