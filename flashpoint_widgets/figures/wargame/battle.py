"""Figures for a full battle: a table to start with, objectives, the score and a fine point."""

from markupsafe import Markup

from flashpoint_engine.core.words import figure, listed
from flashpoint_engine.edition import Edition
from flashpoint_engine.wargame.forces.roster import SAMPLE_ROSTER
from flashpoint_engine.wargame.turn import final_result, objective_holder
from flashpoint_widgets.ui.html import join, tag
from flashpoint_widgets.ui.parts import badge, example, steps, table

from .close_combat import charge
from .turn import base, field

_OBJECTIVE_POINTS = 5
_TABLE = 36, 24
_OBJECTIVES = (6, 12), (18, 12), (30, 12)
_HEDGES = (3, 7, 7, 1), (26, 16, 7, 1), (13, 16, 5, 1), (18, 7, 5, 1)
_WALLS = (11, 9, 2, 5), (23, 10, 2, 5)
# Each force lists its units and their sizes. The last starts in reserve.
_FORCES = {
    "Ana": {"Major": 1, "Grunt": 10, "Firebird half-track": 1, "Ashwalkers": 4},
    "Ben": {"Jarle": 1, "Delvers": 5, "Tunnel crawler": 1, "Seam breakers": 2},
}


def _price(player: str, *names: str) -> int:
    force = _FORCES[player]
    return sum(SAMPLE_ROSTER.price(SAMPLE_ROSTER.unit(name), force[name]) for name in names)


def _flag(x: float, y: float) -> Markup:
    return tag("path", d=f"M{x} {y}v-15l10 4-10 4", class_="fp-field-flag")


def first_battle(edition: Edition) -> Markup:
    """A small scenario to set up on a kitchen table."""
    rules, (wide, deep), start = edition.rules.wargame, _TABLE, 4
    scale = 360 / wide
    height = deep * scale

    def piece(box: tuple[float, ...], class_: str) -> Markup:
        x, y, width, tall = (value * scale for value in box)
        return tag("rect", x=x, y=y, width=width, height=tall, rx=2, class_=class_)

    picture = field(
        "Three objectives lie across the middle of the table, with two walls between them "
        "and two hedges on each side. Each player starts along a long edge.",
        height,
        piece((0, 0, wide, start), "fp-field-none"),
        piece((0, deep - start, wide, start), "fp-field-none"),
        (
            base(x * scale, y * scale, 2 * rules.objective_reach * scale, "reach")
            for x, y in _OBJECTIVES
        ),
        (piece(box, "fp-field-terrain") for box in _HEDGES),
        (piece(box, "fp-field-wall") for box in _WALLS),
        (_flag(x * scale, y * scale) for x, y in _OBJECTIVES),
        tag("text", f"Ben starts within {start}″ of this edge", x=180, y=24),
        tag("text", f"Ana starts within {start}″ of this edge", x=180, y=height - 16),
    )
    key = (
        f"A table {wide}″ by {deep}″. Each flag is an objective worth {_OBJECTIVE_POINTS} points. "
        "The thin green strips are hedges (light cover, slow to cross), and the solid blocks "
        "are high walls (heavy cover, impassable)."
    )
    return join(
        tag("p", tag("b", "The three pumps"), " ", badge("Sample")),
        picture,
        tag("p", key, class_="fp-hint"),
        tag("div", map(_force, _FORCES), class_="fp-pair"),
    )


def _force(player: str) -> Markup:
    force = _FORCES[player]
    *starting, reserve = force
    rows = [
        (name + (" (in reserve)" if name == reserve else ""), size, _price(player, name))
        for name, size in force.items()
    ]
    faction = SAMPLE_ROSTER.unit(reserve).faction
    caption = f"{player}'s {faction}: {_price(player, *starting, reserve)} points"
    return table(caption, ["Unit", "Models", "Points"], rows, class_="fp-numbers")


def objective(edition: Edition, ana: float, ben: float, retreating: bool) -> Markup:
    """Two models at chosen distances from one objective."""
    rules = edition.rules.wargame
    nearest = {"Ana": ana} if retreating else {"Ana": ana, "Ben": ben}
    holder, step = objective_holder(rules, nearest)
    scale = 160 / (6 + rules.base_size)
    width = rules.base_size * scale
    left, right = 180 - ana * scale - width / 2, 180 + ben * scale + width / 2
    verdict = f"{holder} holds the objective" if holder else "Nobody holds the objective"
    picture = field(
        verdict,
        160,
        base(180, 80, 2 * rules.objective_reach * scale, "reach"),
        base(left, 80, width),
        base(right, 80, width, "ghost" if retreating else "theirs"),
        _flag(180, 80),
        tag("text", "Ana", x=round(left, 1), y=round(96 + width / 2, 1)),
        tag("text", "Ben", x=round(right, 1), y=round(72 - width / 2, 1)),
        tag("text", f"{figure(rules.objective_reach)}″ all round", x=180, y=132),
    )
    ignored = " Ben's model is retreating, so it does not count." if retreating else ""
    return join(picture, tag("p", tag("b", f"{verdict}."), ignored), steps([step]))


def scoring_example(edition: Edition) -> Markup:
    rules = edition.rules.wargame
    lost = {"Ana": ("Firebird half-track",), "Ben": ("Seam breakers",)}
    pumps = {
        "West": {"Ana": 1.0, "Ben": 9.0},
        "Middle": {"Ana": 2.0, "Ben": 2.5},
        "East": {"Ana": 3.0, "Ben": 4.0},
    }
    holders = {name: objective_holder(rules, near)[0] for name, near in pumps.items()}
    result = final_result(
        {player: _price(player, *names) for player, names in lost.items()},
        {player: list(holders.values()).count(player) * _OBJECTIVE_POINTS for player in lost},
    )
    rows = [
        (name, *(f"{figure(inches)}″" for inches in near.values()), holders[name] or "nobody")
        for name, near in pumps.items()
    ]
    losses = " ".join(
        f"{player} has lost the {listed(names)} ({_price(player, *names)} points)."
        for player, names in lost.items()
    )
    return example(
        "Counting up",
        tag("p", f"Turn {rules.turns} is over. {losses}"),
        table(
            f"The nearest models to each objective, worth {_OBJECTIVE_POINTS} points apiece",
            ["Objective", *lost, "Held by"],
            rows,
            class_="fp-numbers",
        ),
        steps(result.steps),
    )


def fine_point_example(edition: Edition) -> Markup:
    return example(
        "Out of the long grass",
        tag("p", "Ben's Saborai want to charge from terrain."),
        charge(edition, 7, terrain=True),
    )
