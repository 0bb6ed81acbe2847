"""Diagrams for the rulings that are about space. A ruling names one as its `picture`."""

from markupsafe import Markup

from flashpoint_engine.core.words import inches
from flashpoint_engine.edition import Edition
from flashpoint_engine.wargame.movement import Mover, move_reach
from flashpoint_widgets.ui.html import tag

from .combat import arrow, base, label, plan, shape


def measuring(edition: Edition) -> Markup:
    return plan(
        "A measurement runs between the nearest edges of two bases.",
        70,
        base(90, 40, 18, "ours"),
        base(250, 40, 18, "theirs"),
        tag("path", d="M108 32v16m0-8H232m0-8v16", class_="fp-plan-arrow"),
        label(170, 22, "edge to edge"),
    )


def terrain(edition: Edition) -> Markup:
    far, slow = (
        move_reach(edition.rules.wargame, Mover(speed=4), terrain=slowed).inches
        for slowed in (False, True)
    )
    scale = 170 / max(far, 1)
    moves = (
        (
            base(30, y, 10, "ours"),
            arrow(42, 30 + reach * scale - 12, y),
            base(30 + reach * scale, y, 10, "ghost"),
            label(330, y, f"{inches(reach)} {where}", "end"),
        )
        for y, reach, where in ((26, far, "in the open"), (70, slow, "over a hedge"))
    )
    return plan(
        f"A model with Speed 4 moves {inches(far)} in the open, and {inches(slow)} over a hedge.",
        96,
        shape("rect", "grass", x=56, y=50, width=14, height=40),
        moves,
    )


def scattered(edition: Edition) -> Markup:
    return plan(
        "Two survivors far apart move towards each other, and still have a gap between them.",
        86,
        (base(x, 44, 10, "ours") for x in (24, 316)),
        (arrow(36, 86, 44), arrow(304, 254, 44)),
        (base(x, 44, 10, "ghost") for x in (98, 242)),
        label(170, 16, "Both move as far as they can"),
        label(170, 72, "Still too wide, but closer: allowed"),
    )


def shadow(edition: Edition) -> Markup:
    return plan(
        "A wall hides the part of the line across the target's base that lies in its shadow.",
        110,
        tag("path", d="M30 60L280 34V86Z", class_="fp-plan-far"),
        tag("path", d="M160 60H280V86L160 73.5Z", class_="fp-plan-wall", opacity=0.45),
        shape("rect", "wall", x=152, y=60, width=10, height=42),
        base(30, 60, 14, "ours"),
        base(280, 60, 26, "ghost"),
        tag("path", d="M280 34V86", class_="fp-plan-arrow"),
        label(30, 30, "viewer"),
        label(280, 18, "half is hidden"),
    )


def retreat(edition: Edition) -> Markup:
    return plan(
        "A retreating model heads straight for its own edge, and stops at a high wall.",
        90,
        tag("path", d="M14 0V90", class_="fp-plan-arrow"),
        shape("rect", "wall", x=150, y=30, width=12, height=50),
        base(290, 55, 10, "ours"),
        arrow(278, 186, 55),
        base(173, 55, 10, "ghost"),
        label(22, 16, "own edge", "start"),
        label(230, 16, "stops, and does not go round"),
    )
