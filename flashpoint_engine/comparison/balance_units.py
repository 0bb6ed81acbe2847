"""Checks on a roster. One die decides whether harm is possible, so a large roster is quick."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations_with_replacement

from ..rules import Rules
from ..wargame import Armour, Fighter, Shooter, Vehicle, WargameRules, Weapon
from ..wargame.combat import fights
from ..wargame.combat.troops import Troop
from ..wargame.forces.roster import Roster, UnitProfile
from ..wargame.questions import Shooting, VehicleShooting
from ..wargame.standard import FIGHTER, SQUAD
from .balance import Finding

_CACHED = 4096


def _troop(**stats: int) -> Troop:
    return Fighter.read(FIGHTER | {"models": 1, "strikes": 1} | stats).troop()


@lru_cache(maxsize=_CACHED)
def _strike(rules: WargameRules, skill: int, attack: int, defence: int) -> float:
    """The chance that one Strike wounds."""
    groups = fights.set_up(
        rules, _troop(combat_skill=skill, attack=attack), _troop(defence=defence)
    )
    return float(sum(group.count * group.mean for group in groups))


@lru_cache(maxsize=_CACHED)
def _shot_harms(rules: WargameRules, accuracy: int, weapon: Weapon, target: int | Armour) -> bool:
    """At point-blank range, against a Defence in the open or any side of some Armour."""
    shot = {"shooter": Shooter(models=1, accuracy=accuracy), "weapon": weapon, "distance": 0}
    if isinstance(target, int):
        volley = Shooting.read(shot | {"target": SQUAD | {"defence": target}})
        return volley.answer(rules).detail.mean_wounds > 0
    sides = (Vehicle(armour=target, side=side, weapons=1) for side in ("rear", "side", "front"))
    volleys = (VehicleShooting.read(shot | {"target": side}) for side in sides)
    return any(volley.answer(rules).detail.unharmed < 1 for volley in volleys)


def deadlocks(all_rules: Rules, roster: Roster) -> Iterator[Finding]:
    rules, units = all_rules.wargame, roster.fielded()
    shields = {u.name: u.armour if u.kind == "vehicle" else u.defence for u in units}
    kinds = set(shields.values())

    def struck(unit: UnitProfile) -> set[int | Armour]:
        models = (unit, *([roster.unit(unit.leader)] if unit.leader else []))
        blows = {(m.combat_skill, roster.attack(m)) for m in models if roster.strikes(m)}
        defences = (kind for kind in kinds if isinstance(kind, int))
        return {d for d in defences if any(_strike(rules, *blow, d) for blow in blows)}

    strikes = {unit.name: struck(unit) for unit in units}
    guns = {
        unit.name: [
            w.but(shots=1, effective_range=1, max_range=1, name="") for w in roster.ranged(unit)
        ]
        for unit in units
    }

    def shoots(unit: UnitProfile, target: UnitProfile) -> bool:
        shield = shields[target.name]
        return any(_shot_harms(rules, unit.accuracy, gun, shield) for gun in guns[unit.name])

    for a, b in combinations_with_replacement(units, 2):
        if shields[b.name] in strikes[a.name] or shields[a.name] in strikes[b.name]:
            continue
        pair = f"{a.name} against {b.name}"
        if "vehicle" not in (a.kind, b.kind):
            title = "Some units cannot hurt each other in close combat"
            yield Finding("deadlock", "W23", title, "With no order given: {}.", pair)
        if not (shoots(a, b) or shoots(b, a)):
            title = "Some units cannot hurt each other at all"
            detail = "Not by shooting in the open, nor by striking, with no order given: {}."
            yield Finding("deadlock", "W14", title, detail, pair)


def idle_weapons(all_rules: Rules, roster: Roster) -> Iterator[Finding]:
    """A close combat weapon whose Attack helps against nobody in the roster."""
    rules = all_rules.wargame
    infantry = [unit for unit in roster.fielded() if unit.kind != "vehicle"]
    defences = {unit.defence for unit in infantry}
    for unit in infantry:
        skill, armed = unit.combat_skill, roster.attack(unit)
        if armed > unit.attack and all(
            _strike(rules, skill, armed, d) == _strike(rules, skill, unit.attack, d)
            for d in defences
        ):
            title = "A close combat weapon's Attack does nothing"
            detail = "It changes no roll to wound against any unit in the roster, for {}."
            yield Finding("idle_bonus", "W10", title, detail, unit.name)
