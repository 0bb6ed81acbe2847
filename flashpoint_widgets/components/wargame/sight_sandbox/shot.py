"""The shot that a sighting allows, with its odds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from flashpoint_engine.core.steps import Steps
from flashpoint_engine.core.words import percent
from flashpoint_engine.wargame import Cover, Side, Squad, WargameRules, Weapon
from flashpoint_engine.wargame.combat.firing import is_long_range, why_barred
from flashpoint_engine.wargame.combat.troops import FiringGroup
from flashpoint_engine.wargame.combat.vehicles import vehicle_odds
from flashpoint_engine.wargame.combat.volleys import volley_odds
from flashpoint_engine.wargame.forces.roster import Roster, UnitProfile

from .cards import traits
from .inputs import SightInputs


@dataclass(frozen=True)
class Shot:
    chance: str
    sentence: str
    steps: Steps


def volley(
    inputs: SightInputs, roster: Roster, weapon: Weapon, firers: Sequence[tuple[float, Side]]
) -> list[FiringGroup]:
    """Firers, each with its distance and the side that it meets, in groups that roll alike."""
    groups: dict[tuple[bool, Side], FiringGroup] = {}
    for distance, side in sorted(firers):
        alike = is_long_range(weapon, distance), side
        if group := groups.get(alike):
            groups[alike] = replace(group, models=group.models + 1)
        else:
            groups[alike] = FiringGroup(
                weapon=weapon,
                models=1,
                accuracy=inputs.accuracy,
                distance=distance,
                vehicle=inputs.viewer == "vehicle",
                side=side,
                traits=traits("viewer_unit", inputs, roster),
            )
    return list(groups.values())


def shoot(
    rules: WargameRules,
    inputs: SightInputs,
    roster: Roster,
    groups: Sequence[FiringGroup],
    cover: Cover,
    vehicle: UnitProfile,
) -> Shot:
    if barred := why_barred(rules, groups[0]):
        return Shot(percent(0), barred.text, (barred,))
    if inputs.quarry == "vehicle":
        hull = roster.vehicle(vehicle).but(cover=cover)
        harm = vehicle_odds(rules, tuple(groups), hull.hull())
        chance = percent(harm.wrecked)
        sentence = (
            f"Firing harms it {percent(1 - harm.unharmed)} of the time, and wrecks it {chance}."
        )
        return Shot(chance, sentence, harm.steps)
    # One model with one Hit Point falls exactly when the volley causes any wound.
    squad = Squad(
        models=1, hit_points=1, defence=inputs.defence, morale=0, cover=cover, stance=inputs.stance
    ).but(traits=traits("target_unit", inputs, roster))
    odds = volley_odds(rules, tuple(groups), squad.troop())
    chance = percent(odds.casualties.probability(1))
    steps = (*(step for part in odds.shots for step in part.aim.steps), *odds.shots[0].wound.steps)
    return Shot(chance, f"Firing causes at least one wound {chance} of the time.", steps)
