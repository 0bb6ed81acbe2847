from xml.etree import ElementTree

import pytest

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.geometry.shapes import touches
from flashpoint_engine.wargame.sight.pieces import Terrain
from flashpoint_engine.wargame.sight.stock import (
    KINDS,
    LONGEST,
    MOST_TERRAIN,
    THINNEST,
    TerrainPiece,
)
from flashpoint_widgets.ui.board.drawing import note, picture, terrain_pieces
from flashpoint_widgets.ui.board.terrain import Table, add_terrain, move_terrain, remove_terrain

TABLE = Table(width=26, depth=17)
WALL = TerrainPiece(kind="wall", x=5, y=5, length=4, width=1)
HEDGE = WALL.but(kind="hedge", x=12)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("size", [(THINNEST, THINNEST), (LONGEST, THINNEST), (LONGEST, LONGEST)])
def test_every_kind_is_valid_terrain_at_any_size(kind, size):
    piece = WALL.but(kind=kind, length=size[0], width=size[1], facing=37)
    assert Terrain(cover="light", points=piece.points).obstacle().shape == piece.obstacle().shape
    assert piece.obstacle().impassable == (kind in ("wall", "wreck"))


def test_new_pieces_land_on_clear_ground():
    layout = ()
    for kind in KINDS:
        layout = add_terrain(layout, TABLE, {"kind": kind})
    shapes = [piece.obstacle().shape for piece in layout]
    assert [piece.kind for piece in layout] == list(KINDS)
    assert not any(touches(a, b) for i, a in enumerate(shapes) for b in shapes[:i])


def test_a_move_keeps_the_piece_on_the_table_and_of_a_usable_size():
    move = {"index": 1, "x": -4, "y": 99, "facing": -90, "length": 500, "width": -1}
    assert move_terrain((WALL, HEDGE), TABLE, move) == (
        WALL,
        HEDGE.but(x=0, y=17, facing=270, length=LONGEST, width=THINNEST),
    )


def test_removing():
    assert remove_terrain((WALL, HEDGE), TABLE, {"index": 0}) == (HEDGE,)


@pytest.mark.parametrize(
    ("edit", "layout", "arguments", "message"),
    [
        (add_terrain, (), {"kind": "moat"}, "kind: must be one of wall"),
        (add_terrain, (WALL,) * MOST_TERRAIN, {"kind": "wall"}, "200 pieces"),
        (remove_terrain, (WALL,), {"index": 1}, "no longer on the table"),
        (remove_terrain, (WALL,), {"index": -1}, "index: must be"),
        (move_terrain, (WALL,), {"index": 0, "x": float("nan"), "y": 0, "facing": 0}, "x: must"),
    ],
)
def test_refusals(edit, layout, arguments, message):
    with pytest.raises(InvalidInputError, match=message):
        edit(layout, TABLE, arguments)


def test_text_in_a_picture_stays_text():
    text = '<b a="1">&'
    drawn = ElementTree.fromstring(picture(TABLE, terrain_pieces([WALL]), text, note(text, 1, 1)))
    assert drawn.get("aria-label") == drawn.find("text").text == text
