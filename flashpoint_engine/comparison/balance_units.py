"""Checks on a roster. One die decides whether harm is possible, so a large roster is quick."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations_with_replacement

from ..rules import BOOK_RULES, Rules
from ..wargame import Armour, Fighter, Shooter, Vehicle, WargameRules, Weapon
from ..wargame.combat import fights
from ..wargame.combat.troops import Troop
from ..wargame.forces.roster import SAMPLE_ROSTER, Roster, UnitProfile
from ..wargame.prices import pricer
from ..wargame.questions import Shooting, VehicleShooting
from ..wargame.standard import FIGHTER, SQUAD
from ..wargame.traits.idle import idle_effects
from .balance import Finding

_CACHED = 4096


_Traits = tuple[str, ...]
_Shield = tuple[int | Armour, _Traits]
"""A target's Defence or Armour, and its traits."""


def _troop(traits: _Traits, *, charging: bool = False, **stats: int) -> Troop:
    fighter = Fighter.read(FIGHTER | {"models": 1, "strikes": 1, "traits": traits} | stats)
    return fighter.troop(charging=charging)


@lru_cache(maxsize=_CACHED)
def _strike(rules: WargameRules, skill: int, attack: int, traits: _Traits, at: _Shield) -> float:
    """The wounds that one Strike does on average."""
    if not isinstance(at[0], int):
        return 0
    striker = _troop(traits, charging=True, combat_skill=skill, attack=attack)
    groups = fights.set_up(rules, striker, _troop(at[1], defence=at[0]))
    return float(sum(group.count * group.mean for group in groups))


@lru_cache(maxsize=_CACHED)
def _shot_harms(rules: WargameRules, shooter: Shooter, weapon: Weapon, at: _Shield) -> bool:
    """At point-blank range, against a Defence in the open or any side of some Armour."""
    shot, (shield, traits) = {"shooter": shooter, "weapon": weapon, "distance": 0}, at
    if isinstance(shield, int):
        volley = Shooting.read(shot | {"target": SQUAD | {"defence": shield, "traits": traits}})
        return volley.answer(rules).detail.mean_wounds > 0
    hull = Vehicle(armour=shield, side="rear", weapons=1, traits=traits)
    sides = (hull.but(side=side) for side in ("rear", "side", "front"))
    volleys = (VehicleShooting.read(shot | {"target": side}) for side in sides)
    return any(volley.answer(rules).detail.unharmed < 1 for volley in volleys)


def _shield(roster: Roster, unit: UnitProfile) -> _Shield:
    return unit.armour if unit.kind == "vehicle" else unit.defence, roster.in_play(unit)


def deadlocks(all_rules: Rules, roster: Roster) -> Iterator[Finding]:
    rules, units = all_rules.wargame, roster.fielded()
    roster = roster.under(rules)
    shields = {unit.name: _shield(roster, unit) for unit in units}
    kinds = set(shields.values())

    def struck(unit: UnitProfile) -> set[_Shield]:
        blows = {
            (m.combat_skill, roster.attack(m), roster.in_play(m, *roster.blades(m)))
            for m in (unit, *([roster.unit(unit.leader)] if unit.leader else []))
            if roster.strikes(m)
        }
        return {kind for kind in kinds if any(_strike(rules, *blow, kind) for blow in blows)}

    strikes = {unit.name: struck(unit) for unit in units}
    shooters = {unit.name: roster.shooter(unit).but(models=1) for unit in units}
    guns = {
        unit.name: [
            w.but(shots=1, effective_range=1, max_range=1, name="") for w in roster.ranged(unit)
        ]
        for unit in units
    }

    def shoots(unit: UnitProfile, target: UnitProfile) -> bool:
        shooter, shield = shooters[unit.name], shields[target.name]
        return any(_shot_harms(rules, shooter, gun, shield) for gun in guns[unit.name])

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
    roster = roster.under(rules)
    infantry = [unit for unit in roster.fielded() if unit.kind != "vehicle"]
    shields = {_shield(roster, unit) for unit in infantry}
    for unit in infantry:
        skill, armed = unit.combat_skill, roster.attack(unit)
        traits = roster.in_play(unit, *roster.blades(unit))
        if armed > unit.attack and all(
            _strike(rules, skill, armed, traits, s) == _strike(rules, skill, unit.attack, traits, s)
            for s in shields
        ):
            title = "A close combat weapon's Attack does nothing"
            detail = "It changes no roll to wound against any unit in the roster, for {}."
            yield Finding("idle_bonus", "W10", title, detail, unit.name)


def idle_traits(all_rules: Rules, roster: Roster) -> Iterator[Finding]:
    rules = all_rules.wargame
    for trait in rules.traits:
        for words in idle_effects(rules, roster, trait):
            title = "A trait has an effect that can never act"
            yield Finding("idle_bonus", "W34", title, "{}.", f"{trait.name}, {words.rstrip('.')}")


def unfair_prices(all_rules: Rules, roster: Roster) -> Iterator[Finding]:
    """The book's own prices are a starting point, and count only once a change has put them off."""
    for unit in roster.fielded():
        fair = pricer(all_rules.wargame).suggest(roster, unit)
        known = unit in SAMPLE_ROSTER.units
        if fair.far_from(unit.points) and not (
            known and pricer(BOOK_RULES.wargame).suggest(SAMPLE_ROSTER, unit).far_from(unit.points)
        ):
            title = f"A unit costs far too {'little' if unit.points < fair.points else 'much'}"
            case = f"{unit.name} ({unit.points} listed, {fair.points} suggested)"
            yield Finding("unfair_price", "W34", title, "By its odds: {}.", case)
