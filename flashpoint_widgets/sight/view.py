"""The sandbox's view: everything that depends on a rule is worked out here."""

from dataclasses import dataclass, field
from typing import get_args

from markupsafe import Markup

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.model import quote, suggest
from flashpoint_engine.core.steps import Step
from flashpoint_engine.core.words import counted, figure, signed
from flashpoint_engine.wargame import Cover, Side, Stance, WargameRules, Weapon
from flashpoint_engine.wargame.roster import SAMPLE_ROSTER, Roster, UnitProfile
from flashpoint_engine.wargame.sight import look, on_one_spot
from flashpoint_engine.wargame.sight_lines import Shares, armour_side, sees, unit_sight
from flashpoint_engine.wargame.sight_pieces import Base, Footprint, Hull, Obstacle
from flashpoint_engine.wargame.sight_steps import cover_words, share_words, unit_steps

from ..board.drawing import EDITABLE, Piece, board, model_piece, terrain_pieces
from ..shared import controls
from ..shared.edition import Edition
from ..shared.html import join
from ..shared.parts import Tone
from ..shared.spec import Show, View
from . import overlays
from .inputs import SightInputs
from .scenes import SCENES, Force, Miniature
from .shot import shoot, volley

PARTS = ("cover", "shadows", "ranges", "odds", "tools", "roles", "shot")

_NOTHING = "–"
_NAMES: dict[Force, str] = {"blue": "Blue", "orange": "Orange", "vehicle": "Vehicle"}
_TONES: dict[Force, Tone] = {"blue": "ours", "orange": "theirs", "vehicle": "accent"}


@dataclass(frozen=True)
class Setup:
    """The inputs as the engine takes them."""

    rules: WargameRules
    inputs: SightInputs
    weapon: Weapon
    vehicle: UnitProfile

    def footprint(self, model: Miniature) -> Footprint:
        if model.force == "vehicle":
            size = self.vehicle.hull_length, self.vehicle.hull_width
            return Hull(model.x, model.y, *size, model.facing)
        return Base(model.x, model.y, self.rules.base_size / 2, model.facing)

    def unit(self, force: Force) -> list[Footprint]:
        return [self.footprint(model) for model in self.inputs.miniatures if model.force == force]

    def obstacles(self) -> list[Obstacle]:
        hulls = () if self.inputs.quarry == "vehicle" else self.unit("vehicle")
        vehicles = (Obstacle.vehicle(hull) for hull in hulls if isinstance(hull, Hull))
        return [*(piece.obstacle() for piece in self.inputs.layout), *vehicles]

    def side(self, viewer: Footprint, target: Footprint) -> Side:
        if isinstance(target, Hull):
            return armour_side(target, viewer, self.vehicle.armour)
        return "front"


@dataclass
class Sighting:
    """What the viewers make of the targets. `cover` is None when they see nothing."""

    summary: str
    steps: list[Step] = field(default_factory=list)
    seen: str = "No"
    shares: Shares | None = None
    cover: Cover | None = None
    distance: float | None = None
    firers: list[tuple[float, Side]] = field(default_factory=list)
    under: list[Markup] = field(default_factory=list)
    over: Markup | None = None
    gauge: Markup | None = None


def _weapons(roster: Roster) -> dict[str, Weapon]:
    # Grenades and indirect fire have rules of their own, which the wound sliders cover.
    rows = (*SAMPLE_ROSTER.weapons, *roster.weapons)
    direct = (w for w in rows if w.type != "close_combat" and not (w.grenade or w.indirect))
    return {weapon.name: weapon.ranged() for weapon in direct}


def _vehicles(roster: Roster) -> dict[str, UnitProfile]:
    return {u.name: u for u in (*SAMPLE_ROSTER.units, *roster.units) if u.kind == "vehicle"}


def set_up(inputs: SightInputs, edition: Edition) -> Setup:
    weapons, vehicles = _weapons(edition.roster), _vehicles(edition.roster)
    weapon = inputs.weapon or SCENES[inputs.scene].weapon
    for noun, name, known in (("weapon", weapon, weapons), ("vehicle", inputs.vehicle, vehicles)):
        if name not in known:
            raise InvalidInputError(
                f"{noun}: none here is called {quote(name)}; {suggest(name, known)}"
            )
    return Setup(edition.rules.wargame, inputs, weapons[weapon], vehicles[inputs.vehicle])


def _one_to_one(setup: Setup, viewer: Footprint, target: Footprint, show: Show) -> Sighting:
    obstacles = setup.obstacles()
    answer = look(setup.rules, viewer, target, obstacles, setup.vehicle.armour)
    sighting = Sighting(
        answer.summary,
        list(answer.steps),
        seen="Yes" if answer.visible else "No",
        shares=answer.screen.shares,
        cover=answer.cover,
        distance=answer.distance,
        firers=[(answer.distance, setup.side(viewer, target))] if answer.visible else [],
    )
    if "shadows" in show:
        sighting.under.append(overlays.shadows(setup.inputs.table, viewer, obstacles))
    if "cover" in show:
        sighting.under.append(overlays.fan(viewer, answer.screen))
        sighting.over = overlays.hidden_part(answer.screen)
        sighting.gauge = join(overlays.gauge(answer.screen), overlays.key())
    elif not obstacles:
        sighting.steps = [step for step in answer.steps if step.rule not in ("W20", "W21")]
    return sighting


def _unit_to_unit(setup: Setup, viewers: list[Footprint], targets: list[Footprint]) -> Sighting:
    rules, obstacles = setup.rules, setup.obstacles()
    sight = unit_sight(rules, viewers, targets, obstacles, setup.weapon.max_range)
    steps, seen = (
        list(unit_steps(rules, sight, len(viewers))),
        f"{len(sight.firers)} of {len(viewers)}",
    )
    if not sight.firers:
        return Sighting(steps[0].text, steps, seen)
    firing = counted(len(sight.firers), "model")
    return Sighting(
        f"{firing} can fire, and the target unit has {cover_words(rules, sight.cover)}.",
        steps,
        seen,
        shares=sight.shares,
        cover=sight.cover,
        distance=min(firer.distance for firer in sight.firers),
        firers=[
            (f.distance, setup.side(viewers[f.model], targets[f.nearest])) for f in sight.firers
        ],
        under=[
            overlays.sight_line(viewers[firer.model], target, shares.covered > 0)
            for firer in sight.firers
            for target in targets
            if (shares := sees(rules, viewers[firer.model], target, obstacles))
        ],
    )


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
        results["Range"] = _NOTHING if distance is None else f"{figure(distance)}″"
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
    inputs, scenes = setup.inputs, {name: scene.title for name, scene in SCENES.items()}
    forces = {model.force: _NAMES[model.force] for model in inputs.miniatures}
    weapons = {name: f"{name}, Damage {w.damage}" for name, w in _weapons(roster).items()}
    shot = [
        controls.menu("weapon", "Weapon", setup.weapon.name, weapons),
        controls.slider("accuracy", "Viewer's Accuracy", inputs.accuracy, 1, 6),
    ]
    if inputs.quarry != "vehicle":
        stances = {stance: stance.capitalize() for stance in get_args(Stance)}
        shot.append(controls.slider("defence", "Target's Defence", inputs.defence, 1, 10))
        shot.append(controls.choice("stance", "Target's stance", inputs.stance, stances))
    if "vehicle" in forces:
        shot.append(
            controls.menu("vehicle", "Vehicle", inputs.vehicle, {v: v for v in _vehicles(roster)})
        )
    return {
        "scene": [
            controls.menu("scene", "Scene", inputs.scene, scenes, hint=SCENES[inputs.scene].hint)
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
    if any(on_one_spot(viewer, target) for viewer in viewers for target in targets):
        sighting = Sighting("The viewer is on top of the target. Drag them apart.", seen=_NOTHING)
    elif alone:
        sighting = _one_to_one(setup, viewers[0], targets[0], show)
    else:
        sighting = _unit_to_unit(setup, viewers, targets)

    results, summary, steps = (
        _results(setup, sighting, alone, show),
        sighting.summary,
        sighting.steps,
    )
    if "odds" in show:
        label = "To wreck" if inputs.quarry == "vehicle" else "To wound"
        results[label] = _NOTHING
        if sighting.cover:
            groups = volley(inputs, setup.weapon, sighting.firers)
            shot = shoot(rules, inputs, groups, sighting.cover, setup.vehicle)
            results[label], summary = shot.chance, f"{summary} {shot.sentence}"
            steps = [*steps, *shot.steps]

    under = [overlays.lanes(rules, table, viewers), *sighting.under]
    if "ranges" in show and len(viewers) == 1:
        under.append(overlays.range_bands(table, viewers[0], setup.weapon))
    under += (overlays.diagonals(table, hull) for hull in targets if isinstance(hull, Hull))
    first = [model.force for model in inputs.miniatures].index(inputs.viewer)
    return View(
        summary=summary,
        results=results,
        steps=steps,
        controls=_controls(setup, edition.roster),
        switches=_switches(inputs),
        data={
            "board": board(table, _pieces(setup, show), under, sighting.over),
            "gauge": sighting.gauge,
            "scene": inputs.scene,
            "viewer": f"model-{first}",
        },
    )
