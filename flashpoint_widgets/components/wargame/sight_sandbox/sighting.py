"""The sandbox's table as the engine takes it, and what the viewers see on it."""

from dataclasses import dataclass, field

from markupsafe import Markup

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.geometry.shapes import gap
from flashpoint_engine.core.model import quote, suggest
from flashpoint_engine.core.steps import Step
from flashpoint_engine.core.words import counted
from flashpoint_engine.edition import Edition
from flashpoint_engine.wargame import Cover, Side, WargameRules, Weapon
from flashpoint_engine.wargame.forces.roster import SAMPLE_ROSTER, Roster, UnitProfile
from flashpoint_engine.wargame.sight.lines import Shares, armour_side, sees, unit_sight
from flashpoint_engine.wargame.sight.pieces import Base, Footprint, Hull, Obstacle
from flashpoint_engine.wargame.sight.question import look, on_one_spot
from flashpoint_engine.wargame.sight.steps import cover_words, unit_steps
from flashpoint_widgets.runtime.spec import Show
from flashpoint_widgets.ui.html import join

from . import overlays
from .examples import EXAMPLE_TABLES, Force, Miniature
from .inputs import SightInputs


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


def weapons_of(roster: Roster) -> dict[str, Weapon]:
    # Grenades have rules of their own, which the wound sliders cover.
    rows = (*SAMPLE_ROSTER.weapons, *roster.weapons)
    guns = (w for w in rows if w.type != "close_combat" and not w.grenade)
    return {weapon.name: roster.fired(weapon) for weapon in guns}


def vehicles_of(roster: Roster) -> dict[str, UnitProfile]:
    return {u.name: u for u in (*SAMPLE_ROSTER.units, *roster.units) if u.kind == "vehicle"}


def set_up(inputs: SightInputs, edition: Edition) -> Setup:
    weapons, vehicles = weapons_of(edition.fielded), vehicles_of(edition.roster)
    weapon = inputs.weapon or EXAMPLE_TABLES[inputs.scene].weapon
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


def sight(setup: Setup, viewers: list[Footprint], targets: list[Footprint], show: Show) -> Sighting:
    if any(on_one_spot(viewer, target) for viewer in viewers for target in targets):
        return Sighting("The viewer is on top of the target. Drag them apart.", seen="–")
    if len(viewers) == len(targets) == 1:
        sighting = _one_to_one(setup, viewers[0], targets[0], show)
    else:
        sighting = _unit_to_unit(setup, viewers, targets)
    if setup.weapon.indirect:
        step = Step("W18", "Indirect fire needs no line of sight, and ignores cover from terrain.")
        distances = [min(gap(viewer, target) for target in targets) for viewer in viewers]
        if len(viewers) > 1 or len(targets) > 1:
            reached = [far for far in distances if far <= setup.weapon.max_range]
            sighting = Sighting("", seen=f"{len(reached)} of {len(viewers)}")
            distances = reached or distances
        sighting.firers = [(distance, "top") for distance in distances]
        sighting.distance = min(distances)
        sighting.summary = f"{sighting.summary} {step.text}".strip()
        sighting.steps.append(step)
    return sighting
