"""The sandbox's view: everything that depends on a rule is worked out here."""

from typing import get_args

from flashpoint_engine.core.words import figure_near, signed
from flashpoint_engine.edition import Edition
from flashpoint_engine.wargame import Stance, Weapon
from flashpoint_engine.wargame.forces.roster import Roster
from flashpoint_engine.wargame.sight.pieces import Hull
from flashpoint_engine.wargame.sight.steps import share_words
from flashpoint_widgets.runtime.spec import Show, View
from flashpoint_widgets.ui import controls
from flashpoint_widgets.ui.board.drawing import EDITABLE, Piece, board, model_piece, terrain_pieces
from flashpoint_widgets.ui.marks import against_card
from flashpoint_widgets.ui.parts import Tone

from . import cards, overlays
from .examples import EXAMPLE_TABLES, Force
from .inputs import SightInputs
from .shot import shoot, volley
from .sighting import Setup, Sighting, set_up, sight, vehicles_of, weapons_of

PARTS = ("cover", "shadows", "ranges", "odds", "tools", "roles", "shot")

_NOTHING = "–"
_NAMES: dict[Force, str] = {"blue": "Blue", "orange": "Orange", "vehicle": "Vehicle"}
_TONES: dict[Force, Tone] = {"blue": "ours", "orange": "theirs", "vehicle": "accent"}


def _range(weapon: Weapon, distance: float) -> str:
    return f"{figure_near(distance, weapon.effective_range, weapon.max_range)}″"


def _results(setup: Setup, sighting: Sighting, alone: bool, show: Show) -> dict[str, str]:
    rules, shares, cover = setup.rules, sighting.shares, sighting.cover
    results = {"In sight" if alone else "Can fire": sighting.seen}
    if "cover" in show:
        results["Covered"] = share_words(rules, shares.covered) if shares else _NOTHING
        results["Blocked"] = share_words(rules, shares.blocked) if shares else _NOTHING
        bonus = f" {signed(rules.cover.bonus(cover))}" if cover and cover != "none" else ""
        results["Cover"] = cover.capitalize() + bonus if cover else _NOTHING
    if "ranges" in show:
        distance = sighting.distance
        results["Range"] = _NOTHING if distance is None else _range(setup.weapon, distance)
    if setup.inputs.quarry == "vehicle":
        sides = dict.fromkeys(side for _, side in sighting.firers)
        met = (f"{side.capitalize()} {setup.vehicle.armour.on(side)}" for side in sides)
        results["Armour"] = ", ".join(met) or _NOTHING
    return results


def _pieces(setup: Setup, show: Show) -> list[Piece]:
    inputs = setup.inputs
    captions = {inputs.viewer: "Viewer", inputs.quarry: "Target"}
    forces = [model.force for model in inputs.miniatures]
    pieces = terrain_pieces(inputs.layout, EDITABLE if "tools" in show else ("move", "turn"))
    for index, model in enumerate(inputs.miniatures):
        force, role = model.force, captions.get(model.force, "")
        number = f" {forces[: index + 1].count(force)}" if forces.count(force) > 1 else ""
        name = setup.vehicle.name if force == "vehicle" else f"{_NAMES[force]} model{number}"
        # A hull that is the target has its sides named round it instead.
        labelled = force not in forces[index + 1 :] and (force, role) != ("vehicle", "Target")
        pieces.append(
            model_piece(
                setup.footprint(model),
                index,
                f"{name} ({role.lower()})" if role else name,
                _TONES[force],
                caption=role if labelled else "",
            )
        )
    return pieces


def _controls(setup: Setup, roster: Roster) -> dict[str, list[controls.Control]]:
    inputs, scenes = setup.inputs, {name: scene.title for name, scene in EXAMPLE_TABLES.items()}
    forces = {model.force: _NAMES[model.force] for model in inputs.miniatures}
    weapons = {name: f"{name}, Damage {w.damage}" for name, w in weapons_of(roster).items()}
    card = cards.printed(inputs, roster)
    accuracy = against_card("Accuracy", inputs.accuracy, card.get("accuracy"))
    defence = against_card("Defence", inputs.defence, card.get("defence"))
    weapon = against_card("Weapon", setup.weapon.name, card.get("weapon"))
    shot = [
        cards.menu("viewer_unit", "Viewer's unit", inputs, roster),
        controls.menu("weapon", weapon, setup.weapon.name, weapons),
        controls.slider("accuracy", accuracy, inputs.accuracy, 1, 6),
    ]
    if inputs.quarry != "vehicle":
        stances = {stance: stance.capitalize() for stance in get_args(Stance)}
        shot.append(cards.menu("target_unit", "Target's unit", inputs, roster))
        shot.append(controls.slider("defence", defence, inputs.defence, 1, 10))
        shot.append(controls.choice("stance", "Target's stance", inputs.stance, stances))
    if "vehicle" in forces:
        shot.append(
            controls.menu("vehicle", "Vehicle", inputs.vehicle, {v: v for v in vehicles_of(roster)})
        )
    return {
        "scene": [
            controls.menu(
                "scene", "Scene", inputs.scene, scenes, hint=EXAMPLE_TABLES[inputs.scene].hint
            )
        ],
        "roles": [
            controls.choice("viewer", "Viewer", inputs.viewer, forces),
            controls.choice("target", "Target", inputs.quarry, forces),
        ],
        "shot": shot,
    }


def _switches(inputs: SightInputs) -> list[str]:
    own = ("vehicle_hits", "vehicle_zero") if inputs.quarry == "vehicle" else ("cover_stacking",)
    return [f"wargame.{name}" for name in ("sight", "long_range", *own)]


def view(inputs: SightInputs, edition: Edition, show: Show) -> View:
    setup = set_up(inputs, edition)
    rules, table = setup.rules, inputs.table
    viewers, targets = setup.unit(inputs.viewer), setup.unit(inputs.quarry)
    alone = len(viewers) == len(targets) == 1
    sighting = sight(setup, viewers, targets, show)
    results, summary, steps = (
        _results(setup, sighting, alone, show),
        sighting.summary,
        sighting.steps,
    )
    if "odds" in show:
        label = "Wreck chance" if inputs.quarry == "vehicle" else "Wound chance"
        results[label] = _NOTHING
        if sighting.firers:
            groups = volley(inputs, edition.fielded, setup.weapon, sighting.firers)
            cover = sighting.cover or "none"
            shot = shoot(rules, inputs, edition.fielded, groups, cover, setup.vehicle)
            results[label], summary = shot.chance, f"{summary} {shot.sentence}"
            steps = [*steps, *shot.steps]

    under = [overlays.lanes(rules, table, viewers), *sighting.under]
    over = [sighting.over]
    if "ranges" in show and len(viewers) == 1:
        over.append(overlays.range_bands(table, viewers[0], setup.weapon))
    under += (overlays.diagonals(table, hull) for hull in targets if isinstance(hull, Hull))
    first = [model.force for model in inputs.miniatures].index(inputs.viewer)
    return View(
        summary=summary,
        results=results,
        steps=steps,
        controls=_controls(setup, edition.roster),
        switches=_switches(inputs),
        data={
            "board": board(table, _pieces(setup, show), under, over),
            "gauge": sighting.gauge,
            "scene": inputs.scene,
            "viewer": f"model-{first}",
        },
    )
