from typing import Any

from flashpoint_engine.edition import Edition
from flashpoint_engine.playtests.results import digest
from flashpoint_engine.wargame.battle.scenario import EDGES
from flashpoint_widgets.runtime.spec import Show, Spec, View
from flashpoint_widgets.ui import controls

from ..playtests import sending
from . import inputs as actions
from .inputs import MOST_SCORE, OWN_SCENARIO, Inputs, Side


def _side(place: int, side: Side, faction: str, edition: Edition) -> dict[str, Any]:
    path, roster = f"sides.{place}", edition.roster
    factions = {name: name for name in (*roster.factions, faction)}
    return {
        "controls": [
            controls.menu(f"{path}.faction", "Faction", faction, factions),
            controls.stepper(f"{path}.score", "Score", side.score, 0, MOST_SCORE),
        ],
        "units": [
            controls.toggle(f"{path}.units.{n}.lost", unit.unit, unit.lost)
            for n, unit in enumerate(side.units)
        ],
        "choices": [u.name for u in sorted(roster.fielded(), key=lambda u: u.faction != faction)],
    }


def view(inputs: Inputs, edition: Edition, _: Show) -> View:
    result = actions.result(inputs, edition)
    scenarios = {"": OWN_SCENARIO} | {key: each.name for key, each in edition.outlines().items()}
    endings: dict[int | None, str] = {None: "The highest score won"}
    endings |= {n: f"Only {side.name} had units left" for n, side in enumerate(result.sides)}
    scenario = inputs.scenario if inputs.scenario in scenarios else ""
    survivor = inputs.survivor if inputs.survivor in endings else None
    return View(
        f"{result.scenario}: {result.outcome}.",
        controls={
            "scenario": [controls.menu("scenario", "Scenario", scenario, scenarios)],
            "survivor": [controls.menu("survivor", "How it ended", survivor, endings)],
        },
        data={
            "sides": [
                _side(n, side, result.sides[n].faction, edition)
                for n, side in enumerate(inputs.sides)
            ],
            "most_sides": len(EDGES),
            "sending": sending.offer("form", digest(inputs.model_dump()), result.edition),
        },
    )


SPEC = Spec(
    id="result",
    label="Report",
    title="A game with miniatures",
    game="wargame",
    home=sending.CHAPTER,
    inputs=Inputs,
    view=view,
    settle=actions.settle,
    actions={
        "add_unit": actions.add_unit,
        "remove_unit": actions.remove_unit,
        "add_side": actions.add_side,
        "remove_side": actions.remove_side,
    },
    result=sending.sender(actions.result),
)
