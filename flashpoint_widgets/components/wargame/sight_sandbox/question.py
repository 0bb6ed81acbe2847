from typing import Any

from flashpoint_engine.edition import Edition
from flashpoint_engine.questions import Question
from flashpoint_engine.wargame.sight.pieces import Footprint, Hull
from flashpoint_engine.wargame.sight.question import Sight

from .examples import EXAMPLE_TABLES
from .inputs import SightInputs
from .sighting import set_up


def question(inputs: SightInputs, edition: Edition) -> Question:
    """Whether the first viewer sees the first target."""
    setup = set_up(inputs, edition)
    terrain = [
        {"cover": "heavy" if obstacle.heavy else "light", "points": obstacle.shape.points}
        for obstacle in setup.obstacles()
    ]
    viewer, target = (_placed(setup.unit(force)[0]) for force in (inputs.viewer, inputs.quarry))
    sight = Sight.read({"viewer": viewer, "target": target, "terrain": terrain})
    return Question(sight, f"Line of sight: {EXAMPLE_TABLES[inputs.scene].title}")


def _placed(model: Footprint) -> dict[str, Any]:
    place = {"x": model.x, "y": model.y, "facing": model.facing}
    if isinstance(model, Hull):
        return place | {"hull": {"length": model.length, "width": model.width}}
    return place | {"radius": model.radius}
