"""Tables laid out in advance: one for each idea in the chapter, and the awkward cases."""

from dataclasses import dataclass
from typing import Literal

from flashpoint_engine.core.model import Model
from flashpoint_engine.wargame.sight.pieces import Coordinate, Facing
from flashpoint_engine.wargame.sight.stock import KindName, TerrainPiece
from flashpoint_widgets.ui.board.terrain import Layout, Table

Force = Literal["blue", "orange", "vehicle"]


class Miniature(Model):
    """One model on the table. Those of one force act as a unit."""

    force: Force
    x: Coordinate
    y: Coordinate
    facing: Facing = 0


@dataclass(frozen=True)
class ExampleTable:
    title: str
    hint: str
    models: tuple[Miniature, ...]
    terrain: Layout
    table: Table
    target: Force = "orange"
    weapon: str = "Pulse carbine"


def model(force: Force, x: float, y: float, facing: float = 0) -> Miniature:
    return Miniature(force=force, x=x, y=y, facing=facing)


def piece(
    kind: KindName, x: float, y: float, length: float, width: float, facing: float = 90
) -> TerrainPiece:
    return TerrainPiece(kind=kind, x=x, y=y, length=length, width=width, facing=facing)


_SMALL, _LARGE = Table(width=16, depth=9), Table(width=26, depth=17)
_PAIR = model("blue", 2, 4.5), model("orange", 13, 4.5, 180)


def _duel(title: str, hint: str, *terrain: TerrainPiece) -> ExampleTable:
    return ExampleTable(title, hint, _PAIR, terrain, _SMALL)


EXAMPLE_TABLES = {
    "outpost": ExampleTable(
        "The outpost",
        "A little of everything. Find the spot that gives the viewer its best shot.",
        (model("blue", 3, 10, 350), model("orange", 17, 7.5, 170), model("vehicle", 20, 13.5, 200)),
        (
            piece("wall", 12, 6.3, 4, 0.6),
            piece("hedge", 8.5, 14, 5, 0.8, 15),
            piece("grass", 21, 4, 5, 4, 0),
            piece("ruin", 5.5, 3.5, 3.5, 3, 0),
            piece("low_wall", 14.5, 10.5, 3, 0.4, 70),
        ),
        _LARGE,
    ),
    "lane": ExampleTable(
        "The edge of the lane",
        "A base that only touches the lane is in it.",
        (model("blue", 2, 4.5), model("orange", 12, 7.5, 180)),
        (),
        _SMALL,
    ),
    "corner": _duel(
        "Exactly half behind a wall",
        "The wall ends on the line between the two centres.",
        piece("wall", 9, 6.5, 4, 0.6),
    ),
    "mixed": _duel(
        "A hedge and a wall together",
        "Both count towards covered, but only the wall towards blocked.",
        piece("wall", 10, 6.2, 3, 0.6),
        piece("hedge", 7, 3, 3, 0.8),
    ),
    "own_wall": _duel(
        "Firing over your own low wall",
        "The viewer ignores light terrain that its base touches. Step back, and it counts.",
        piece("low_wall", 2.7, 4.5, 5, 0.4),
    ),
    "grass": _duel(
        "Standing in long grass",
        "Light terrain can cover all of a target, and still never hides it.",
        piece("grass", 13, 4.5, 5, 4),
    ),
    "behind": _duel(
        "Back to the wall",
        "Only what lies between the two models counts.",
        piece("wall", 13.8, 4.5, 6, 0.6),
    ),
    "seam": _duel(
        "Two walls that touch",
        "No sight slips through the join. Pull them apart to open a gap.",
        piece("wall", 8, 3, 3, 0.6),
        piece("wall", 8, 6, 3, 0.6),
    ),
    "slit": _duel(
        "Through a narrow gap",
        "The closer the viewer stands to a gap, the more it sees through it.",
        piece("wall", 9, 2.9, 3, 0.6),
        piece("wall", 9, 6.1, 3, 0.6),
    ),
    "screen": ExampleTable(
        "Sheltering behind a vehicle",
        "A vehicle that is neither viewer nor target is heavy terrain.",
        (*_PAIR, model("vehicle", 8.5, 6.5, 270)),
        (),
        _SMALL,
    ),
    "armour": ExampleTable(
        "On a vehicle's diagonal",
        "Exactly on a diagonal, the viewer meets the stronger armour.",
        (model("blue", 4.5, 8.25, 328), model("vehicle", 10.5, 4.5, 180)),
        (),
        Table(width=16, depth=10),
        target="vehicle",
        weapon="Sun lance",
    ),
    "squads": ExampleTable(
        "Squad against squad",
        "Each line joins a firing model to a target that it sees.",
        (
            *(model("blue", x, y, turn) for x, y, turn in ((2, 2.5, 5), (3, 4.5, 0), (2, 7, 0))),
            *(model("orange", x, y, 180) for x, y in ((13, 2), (13.5, 4), (13, 6))),
        ),
        (piece("wall", 5.5, 7.2, 3, 0.6), piece("hedge", 11, 2.3, 3.2, 0.8)),
        _SMALL,
    ),
}
