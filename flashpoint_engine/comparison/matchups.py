"""Every unit of a roster against every other."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Literal

from ..core.errors import InvalidInputError
from ..core.measures import Measure
from ..core.words import figure
from ..questions import Question
from ..rules import Rules
from ..wargame.forces.roster import SAMPLE_ROSTER, Roster, UnitProfile
from .probes import AnyRules, Outcome, Probe, Progress, plain
from .rosters import Rosters
from .standard import MEASURES
from .sweeps import Axis, Layer, Sweep, sweep

MOST_UNITS = 60
Attack = Literal["shooting", "melee"]


def _destroyed(question: Question, answer: object) -> float:
    """The share of the target that is lost on average."""
    measure = MEASURES[question.kind][0]
    return float(measure.read(answer) or 0) / measure.out_of(question.situation)


def _volleys(roster: Roster, unit: UnitProfile) -> list[dict[str, Any]]:
    """What the unit could fire: any one weapon, or for a vehicle all its guns together (W30)."""
    weapons = roster.ranged(unit)
    guns = [w for w in weapons if not w.grenade] if unit.kind == "vehicle" else []
    volleys: list[dict[str, Any]] = [{"weapon": w} for w in Counter(weapons) if w not in guns]
    if guns:
        volleys.insert(0, {"weapon": guns[0], "extra_weapons": [{"weapon": w} for w in guns[1:]]})
    return volleys


def matchup(
    roster: Roster, unit: UnitProfile, target: UnitProfile, attack: Attack, distance: float
) -> Probe:
    """One attack between two units at their least size. The shooter picks its best weapon."""
    name = f"{unit.name} against {target.name}"

    def pose(rules: Rules) -> Question:
        own = roster.under(rules.wargame)
        if attack == "melee":
            if "vehicle" in (unit.kind, target.kind):
                raise InvalidInputError("vehicles neither charge nor are charged (W22)")
            sides = {"attacker": own.fighter(unit), "defender": own.fighter(target)}
            return Question.read({"kind": "melee", "name": name, **sides})
        armoured = target.kind == "vehicle"
        shared = {
            "kind": "vehicle" if armoured else "shooting",
            "name": name,
            "shooter": own.shooter(unit),
            "distance": distance,
            "target": own.vehicle(target) if armoured else own.squad(target),
        }
        options = [Question.read(shared | volley) for volley in _volleys(own, unit)]
        if not options:
            raise InvalidInputError(f"{unit.name} has nothing to shoot with")
        if len(options) == 1:
            return options[0]
        return max(options, key=lambda q: _destroyed(q, q.situation.answer(rules.wargame)))

    return Probe(name, "wargame", pose)


def unit_sweep(
    a: AnyRules,
    b: AnyRules,
    roster: Roster = SAMPLE_ROSTER,
    *,
    against_roster: Roster | None = None,
    attack: Attack = "shooting",
    distance: float = 12,
    per_point: bool = False,
    units: Iterable[str] | None = None,
    progress: Progress | None = None,
) -> Sweep:
    """The share of each target that one attack destroys, or the points destroyed per point paid.

    B has `roster`, and A `against_roster`, as in `compare`. `units` picks some of the roster by
    name. Vehicles are left out of close combat.
    """
    rosters = Rosters.of(roster, against_roster)
    picked = list(roster.fielded() if units is None else map(roster.unit, units))
    picked = [unit for unit in picked if attack == "shooting" or unit.kind != "vehicle"]
    if not 0 < len(picked) <= MOST_UNITS:
        raise InvalidInputError(
            f"units: a sweep takes from 1 to {MOST_UNITS} units, not {len(picked)}; choose which"
        )

    def cell(row: int, column: int) -> Probe:
        pair = picked[row].name, picked[column].name
        first, second = (
            matchup(own, own.unit(pair[0]), own.unit(pair[1]), attack, distance)
            for own in (rosters.a, rosters.b)
        )
        return replace(second, in_a=first) if rosters.changes else second

    priced = rosters.a.under(plain(a).wargame), rosters.b.under(plain(b).wargame)

    def read(outcome: Outcome, side: Layer, row: int, column: int) -> float | None:
        if not (outcome.question and outcome.answer):
            return None
        share = _destroyed(outcome.question, outcome.answer)
        if not per_point:
            return share
        own = priced[side == "b"]
        paid, worth = (own.price(own.unit(picked[n].name)) for n in (row, column))
        return share * worth / paid if paid else None

    if per_point:
        measure = Measure("per_point", "Points destroyed for each point paid", "number", float)
    else:
        measure = Measure("destroyed", "Share of the target destroyed", "chance", float)
    if attack == "melee":
        note = "One fight, with each unit at its least size."
    else:
        note = (
            f"One volley of the best weapon at {figure(distance)} inches, in the open, with each "
            "unit at its least size. Vehicles face the shooter, and count only when wrecked."
        )
    names = tuple(unit.name for unit in picked)
    return sweep(
        a,
        b,
        title="Unit × unit",
        note=note + (" A unit that costs nothing has no figure." if per_point else ""),
        measure=measure,
        rows=Axis("Attacker", names),
        columns=Axis("Target", names),
        cell=cell,
        read=read,
        progress=progress,
    )
