"""What the reader has set out on the sandbox's table, and the edits that change it."""

from collections.abc import Callable, Mapping
from typing import Any, Self

from pydantic import Field, field_validator, model_validator

from flashpoint_engine.core.model import Model, quote, suggest
from flashpoint_engine.edition import Edition
from flashpoint_engine.wargame.forces.profiles import Name, Stance, Stat
from flashpoint_engine.wargame.sight.stock import MOST_TERRAIN
from flashpoint_widgets.ui.board.terrain import TERRAIN_EDITS, Layout, Move, Table, check_index

from .examples import EXAMPLE_TABLES, Force, Miniature

MOST_MINIATURES = 30


class SightInputs(Model):
    """Whatever is left as None comes from the scene."""

    scene: str = "outpost"
    models: tuple[Miniature, ...] | None = Field(None, max_length=MOST_MINIATURES)
    terrain: Layout | None = Field(None, max_length=MOST_TERRAIN)
    viewer: Force = "blue"
    target: Force | None = None
    weapon: Name | None = None
    vehicle: Name = "Firebird half-track"
    viewer_unit: Name | None = None
    target_unit: Name | None = None
    """The cards from which the Accuracy and the Defence were copied."""
    accuracy: Stat = 3
    defence: Stat = 3
    stance: Stance = "standing"

    @field_validator("scene")
    @classmethod
    def _known(cls, scene: str) -> str:
        if scene not in EXAMPLE_TABLES:
            raise ValueError(f"no scene is called {quote(scene)}; {suggest(scene, EXAMPLE_TABLES)}")
        return scene

    @model_validator(mode="after")
    def _two_sides(self) -> Self:
        forces = [model.force for model in self.miniatures]
        if self.viewer == self.quarry:
            raise ValueError("the viewer and the target must be different")
        for role, force in (("viewer", self.viewer), ("target", self.quarry)):
            if force not in forces:
                raise ValueError(f"{role}: the table has no {force} model")
        if forces.count("vehicle") > 1:
            raise ValueError("models: there may be one vehicle; add wrecks to stand for others")
        return self

    @property
    def miniatures(self) -> tuple[Miniature, ...]:
        return EXAMPLE_TABLES[self.scene].models if self.models is None else self.models

    @property
    def layout(self) -> Layout:
        return EXAMPLE_TABLES[self.scene].terrain if self.terrain is None else self.terrain

    @property
    def quarry(self) -> Force:
        return self.target or EXAMPLE_TABLES[self.scene].target

    @property
    def table(self) -> Table:
        return EXAMPLE_TABLES[self.scene].table


def settle_table(data: dict[str, Any], path: str) -> None:
    """A new scene clears the table, and picking one force for both roles moves the other role."""
    if path == "scene":
        data.update(models=None, terrain=None, viewer="blue", target=None)
    elif path in ("viewer", "target"):
        scene = EXAMPLE_TABLES[data["scene"]]
        data["target"] = data["target"] or scene.target
        if data["viewer"] == data["target"]:
            forces = [m["force"] for m in data["models"] or ()] or [m.force for m in scene.models]
            other = next(force for force in forces if force != data[path])
            data["target" if path == "viewer" else "viewer"] = other


Action = Callable[[SightInputs, Edition, Mapping[str, Any]], SightInputs]


def _move_model(inputs: SightInputs, edition: Edition, arguments: Mapping[str, Any]) -> SightInputs:
    move, models = Move.read(arguments), list(inputs.miniatures)
    index = check_index(models, move.index)
    models[index] = models[index].but(**move.on(inputs.table))
    return inputs.but(models=models)


def _on_terrain(edit: Callable[[Layout, Table, Mapping[str, Any]], Layout]) -> Action:
    return lambda inputs, _, arguments: inputs.but(
        terrain=edit(inputs.layout, inputs.table, arguments)
    )


ACTIONS: Mapping[str, Action] = {
    "move_model": _move_model,
    **{name: _on_terrain(edit) for name, edit in TERRAIN_EDITS.items()},
}
