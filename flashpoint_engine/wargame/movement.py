"""How far a unit can move, charge or retreat (W6, W22, W28), and whether it holds together."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import dist
from typing import Self

from pydantic import model_validator

from ..core.model import Model
from ..core.steps import Step, Steps
from ..core.words import counted, figure, signed
from .forces.profiles import ORDER_NAMES, Order, Stance, Stat, TraitNames
from .rules import WargameRules
from .traits.acting import NOTHING, Acting, acting
from .traits.conditions import Bearer, Moment

# A gap that is exactly the limit must not fail on a rounding error.
_SLACK = 1e-9


class Mover(Model):
    """A unit that is about to move, with everything that bears on how far."""

    speed: Stat
    order: Order | None = None
    stance: Stance = "standing"
    vehicle: bool = False
    suppressed: bool = False
    engaged: bool = False
    immobilised: bool = False
    moved: bool = False
    traits: TraitNames = ()

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.vehicle and (self.stance != "standing" or self.suppressed or self.engaged):
            raise ValueError("a vehicle has no stance, and is never suppressed or engaged")
        if self.immobilised and not self.vehicle:
            raise ValueError("only a vehicle can be immobilised")
        return self

    def effects(self, rules: WargameRules, enemy: Bearer | None = None) -> Acting:
        """What traits do for it. `enemy` is the unit that it charges."""
        if not rules.traits:
            return NOTHING
        unit = Bearer(
            traits=self.traits,
            vehicle=self.vehicle,
            moved=self.moved,
            stance=self.stance,
            order=self.order,
        )
        return acting(rules.traits, Moment(), unit, enemy)[0]


@dataclass(frozen=True)
class Reach:
    """A distance in inches, and the steps to it."""

    inches: float
    steps: Steps
    barred: Step | None = None
    """The rule that forbids the move altogether, if one does."""


def modified_speed(rules: WargameRules, mover: Mover, enemy: Bearer | None = None) -> Reach:
    """Speed after traits, order and stance. It says nothing of whether the unit may move."""
    speed, gifts = mover.effects(rules, enemy).stat("speed", mover.speed, "W8", least=0)
    steps = [Step("W8", f"The unit has Speed {mover.speed}."), *gifts]
    if mover.order and (change := rules.order(mover.order, vehicle=mover.vehicle).speed):
        speed += change
        name = ORDER_NAMES[mover.order]
        steps.append(Step("W3", f"“{name}” gives {signed(change)}, making {figure(speed)}."))
    if not mover.vehicle and (change := rules.stance(mover.stance).speed):
        speed += change
        stance = "Lying prone" if mover.stance == "prone" else mover.stance.capitalize()
        steps.append(Step("W5", f"{stance} gives {signed(change)}, making {figure(speed)}."))
    if speed < 0:
        speed = 0
        steps.append(Step("W6", "Speed never drops below 0."))
    return Reach(speed, tuple(steps))


def move_reach(rules: WargameRules, mover: Mover, *, terrain: bool = False) -> Reach:
    """The longest move. `terrain` is whether it starts in terrain or enters any."""
    if bar := _bar(rules, mover, "move"):
        return Reach(0, (bar,), bar)
    speed = modified_speed(rules, mover)
    if terrain:
        return _slowed(rules, mover.effects(rules), speed, "move", "W6")
    step = Step("W6", f"Over open ground it can move up to {_inches(speed.inches)}.")
    return Reach(speed.inches, (*speed.steps, step))


def charge_reach(
    rules: WargameRules, mover: Mover, *, terrain: bool = False, enemy: Bearer | None = None
) -> Reach:
    """The longest charge. `terrain` is whether its path starts in terrain or enters any."""
    no_vehicles = Step("W22", "Vehicles never charge.") if mover.vehicle else None
    if bar := no_vehicles or _bar(rules, mover, "charge"):
        return Reach(0, (bar,), bar)
    speed, effects = modified_speed(rules, mover, enemy), mover.effects(rules, enemy)
    inches = speed.inches * rules.charge_reach
    sum_ = f"{figure(rules.charge_reach)} × {figure(speed.inches)}"
    step = Step("W22", f"A charge reaches {sum_} = {_inches(inches)}.")
    inches, gifts = effects.stat("charge", inches, "W22", least=0)
    reach = Reach(inches, (*speed.steps, step, *gifts))
    return _slowed(rules, effects, reach, "charge", "W22") if terrain else reach


def retreat_reach(rules: WargameRules, mover: Mover, *, terrain: bool = False) -> Reach:
    """How far a unit must run. It uses the Speed on its card, whatever its order or stance."""
    if mover.vehicle:
        bar = Step("W30", "Vehicles have no Morale, so they never retreat.")
        return Reach(0, (bar,), bar)
    effects = mover.effects(rules)
    speed, gifts = effects.stat("speed", mover.speed, "W8", least=0)
    inches = speed * rules.retreat_speed
    text = f"With Speed {speed}, the unit falls back {_inches(inches)} toward its own edge."
    reach = Reach(inches, (*gifts, Step("W28", text)))
    return _slowed(rules, effects, reach, "retreat", "W35") if terrain else reach


def leaves_table(run: float, to_edge: float) -> bool:
    """Whether a retreat loses a model whose base starts `to_edge` inside the table (W28)."""
    return run > to_edge + _SLACK


def gap(rules: WargameRules, one: tuple[float, float], other: tuple[float, float]) -> float:
    """Edge to edge between two infantry bases with these centres. Overlaps are negative."""
    return dist(one, other) - rules.base_size


def linked(rules: WargameRules, one: tuple[float, float], other: tuple[float, float]) -> bool:
    """Whether two models of a unit are close enough to be neighbours in its chain."""
    return gap(rules, one, other) <= rules.coherency + _SLACK


def chains(
    rules: WargameRules, centres: Sequence[tuple[float, float]]
) -> tuple[tuple[int, ...], ...]:
    """The models' positions in `centres`, grouped by chain. A unit must end its move as one."""
    loose, found = list(range(len(centres))), []
    while loose:
        chain = [loose.pop(0)]
        for model in chain:
            near = {other for other in loose if linked(rules, centres[model], centres[other])}
            chain += near
            loose = [other for other in loose if other not in near]
        found.append(tuple(sorted(chain)))
    return tuple(found)


def _bar(rules: WargameRules, mover: Mover, verb: str) -> Step | None:
    if mover.order and not rules.order(mover.order, vehicle=mover.vehicle).may_move:
        return Step("W3", f"Under “{ORDER_NAMES[mover.order]}” the unit cannot {verb}.")
    if mover.suppressed:
        return Step("W16", f"A suppressed unit cannot {verb}.")
    if mover.engaged:
        return Step("W25", f"An engaged unit cannot {verb}.")
    if mover.immobilised:
        return Step("W32", f"An immobilised vehicle cannot {verb}.")
    return None


def _slowed(rules: WargameRules, effects: Acting, reach: Reach, noun: str, rule: str) -> Reach:
    if trait := effects.ignoring("terrain"):
        step = Step(
            rule, f"{trait} ignores terrain, so the {noun} keeps its {_inches(reach.inches)}."
        )
        return Reach(reach.inches, (*reach.steps, step))
    inches = reach.inches * rules.terrain_speed
    text = f"Terrain cuts the whole {noun} from {figure(reach.inches)} to {_inches(inches)}."
    return Reach(inches, (*reach.steps, Step(rule, text)))


def _inches(distance: float) -> str:
    return counted(distance, "inch", "inches")
