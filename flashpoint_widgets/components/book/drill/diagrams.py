"""A question's picture. What would give the answer away is drawn only once it is solved."""

from markupsafe import Markup

from flashpoint_engine.wargame.drills.diagram import Diagram
from flashpoint_engine.wargame.rules import WargameRules
from flashpoint_engine.wargame.sight.lines import screen
from flashpoint_engine.wargame.sight.pieces import Hull
from flashpoint_engine.wargame.sight.stock import TerrainPiece
from flashpoint_widgets.components.wargame.sight_sandbox import overlays
from flashpoint_widgets.ui.board.drawing import model_piece, note, picture, terrain_pieces
from flashpoint_widgets.ui.board.terrain import Table


def drawn(rules: WargameRules, diagram: Diagram, *, solved: bool) -> Markup:
    # Unchecked, as a close-up of tiny bases is smaller than any table or wall that may be played.
    table = Table.model_construct(width=diagram.width, depth=diagram.depth)
    walls = [
        TerrainPiece.model_construct(
            kind="wall" if wall.heavy else "low_wall",
            x=wall.x,
            y=wall.y,
            length=wall.length,
            width=wall.width,
            facing=90,
        )
        for wall in diagram.walls
    ]
    viewer, targets = diagram.viewer, diagram.targets
    target = next(iter(targets.values()))
    under: object = None
    over = [note(k, m.x + viewer.radius + 0.6, m.y) for k, m in targets.items() if k]
    if walls:
        hiding = screen(viewer, target, [wall.obstacle() for wall in diagram.walls])
        under = overlays.fan(viewer, hiding)
        over += [overlays.hidden_part(hiding)] if solved else []
    elif solved and isinstance(target, Hull):
        under = overlays.diagonals(table, target)
    elif solved:
        under = overlays.lanes(rules, table, [viewer])
    models = [model_piece(viewer, 0, "", "ours")]
    models += (model_piece(model, 0, "", "theirs") for model in targets.values())
    return picture(table, [*terrain_pieces(walls), *models], diagram.description, under, over)
