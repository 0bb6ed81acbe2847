"""Questions about each unit and weapon that B changes.

The opponent is fitted to A's profile, an even match for it, so that a step either way shows.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from ..core.words import figure
from ..questions import Question
from ..wargame.forces.roster import Roster, UnitProfile, WeaponProfile
from ..wargame.standard import FIGHTER, RIFLE, SQUAD
from .probes import Probe, as_probe
from .rosters import Rosters

_Asked = tuple[str, Callable[[Roster], dict[str, Any]]]
"""A question's name, and its fields given one side's units."""
_RIFLEMEN = {"models": 5, "accuracy": 3}
_NEAR = 6
_AT_SQUAD = f"at a squad of Defence {SQUAD['defence']}"


def _fire(shooter: object, weapon: object, distance: float, target: object) -> dict[str, Any]:
    sides = {"shooter": shooter, "target": target}
    return {"kind": "shooting", "weapon": weapon, "distance": distance, **sides}


def _fight(attacker: object, defender: object) -> dict[str, Any]:
    return {"kind": "melee", "attacker": attacker, "defender": defender}


def _unit_fires(unit: str, weapon: WeaponProfile) -> _Asked:
    target = SQUAD | {"defence": weapon.damage}

    def fields(roster: Roster) -> dict[str, Any]:
        own = roster.unit(unit)
        carried = [w for w in roster.ranged(own) if w.name.casefold() == weapon.name.casefold()]
        # A unit without the weapon does no harm with it.
        gun = carried[0] if carried else weapon.ranged().but(shots=1, traits=())
        shooter = roster.shooter(own)
        if not carried:
            shooter = shooter.but(accuracy=0)
        elif own.kind == "vehicle":
            shooter = shooter.but(models=len(carried))
        return _fire(shooter, gun, gun.effective_range, target)

    return f"{unit} uses {weapon.name} against Defence {weapon.damage}", fields


def _infantry(unit: UnitProfile, attack: int) -> Iterator[_Asked]:
    name, gun = unit.name, RIFLE | {"damage": unit.defence}
    foe = FIGHTER | {"defence": attack, "attack": unit.defence}
    yield (
        f"Rifles of Damage {unit.defence} against {name}",
        lambda roster: _fire(_RIFLEMEN, gun, _NEAR, roster.squad(roster.unit(name))),
    )
    yield (
        f"{name} charges a squad of Defence {attack} and Attack {unit.defence}",
        lambda roster: _fight(roster.fighter(roster.unit(name)), foe),
    )

    def tests(roster: Roster) -> dict[str, Any]:
        squad = roster.squad(roster.unit(name))
        return {"kind": "morale", "morale": squad.morale, "traits": squad.traits}

    yield f"{name} tests Morale", tests


def _vehicle_is_hit(unit: UnitProfile, side: Any) -> _Asked:
    damage = getattr(unit.armour, side)
    gun = RIFLE | {"shots": 1, "damage": damage}
    gun |= {"indirect": side == "top", "grenade": side == "bottom"}
    facing: Any = "front" if side in ("top", "bottom") else side

    def fields(roster: Roster) -> dict[str, Any]:
        target = roster.vehicle(roster.unit(unit.name), facing)
        return _fire(_RIFLEMEN | {"models": 1}, gun, _NEAR, target) | {"kind": "vehicle"}

    return f"Damage {damage} against the {side} of {unit.name}", fields


def _about_unit(rosters: Rosters, name: str) -> Iterator[_Asked]:
    unit = rosters.a.unit(name)
    carried = [w for own in (rosters.b, rosters.a) for w in own.carried(own.unit(name))]
    for weapon in {w.name.casefold(): w for w in carried if w.type != "close_combat"}.values():
        yield _unit_fires(name, weapon)
    if unit.kind == "vehicle":
        yield from (_vehicle_is_hit(unit, side) for side, _ in unit.armour)
    else:
        yield from _infantry(unit, rosters.a.attack(unit))


def _weapon_fires(weapon: WeaponProfile, distance: float) -> _Asked:
    # In cover, which indirect fire passes over, and with a blast that catches several.
    target = SQUAD | {"defence": max(weapon.damage - 1, 0), "cover": "light"}

    def fields(roster: Roster) -> dict[str, Any]:
        gun = roster.fired(roster.weapon(weapon.name))
        blast = {"in_blast": 3} if gun.grenade else {}
        return _fire(_RIFLEMEN, gun, distance, target | blast)

    return f"{weapon.name} at {figure(distance)} inches, against light cover", fields


def _armed(roster: Roster, weapon: WeaponProfile) -> dict[str, Any]:
    bonuses = {"attack": weapon.attack_bonus, "strikes": weapon.strikes_bonus}
    stats = {stat: FIGHTER[stat] + bonus for stat, bonus in bonuses.items()}
    return {**FIGHTER, **stats, "traits": roster.in_play(weapon)}


def _about_weapon(rosters: Rosters, name: str) -> Iterator[_Asked]:
    a, b = rosters.a.weapon(name), rosters.b.weapon(name)

    def wielded(roster: Roster) -> dict[str, Any]:
        foe = FIGHTER | {"defence": FIGHTER["attack"] + a.attack_bonus}
        return _fight(_armed(roster, roster.weapon(name)), foe)

    if a.type == "close_combat":
        yield f"Close combat with {name}", wielded
        return
    ranges = {a.effective_range, a.max_range, b.effective_range, b.max_range}
    yield from (_weapon_fires(a, distance) for distance in sorted(ranges) if distance)


def _probe(name: str, fields: Callable[[Roster], dict[str, Any]], rosters: Rosters) -> Probe:
    def side(roster: Roster) -> Probe:
        return Probe(name, "wargame", lambda r: Question.read(fields(roster.under(r.wargame))))

    return replace(side(rosters.b), in_a=side(rosters.a))


def unit_questions(rosters: Rosters) -> Iterator[Probe]:
    for table, name in dict.fromkeys((c.table, c.name) for c in rosters.changes if c.measured):
        about = _about_unit if table == "units" else _about_weapon
        yield from (_probe(*asked, rosters) for asked in about(rosters, name))


def new_profile_questions(roster: Roster, table: str, name: str) -> Iterator[Probe]:
    """What it does to the standard squad, and what that squad does to it."""
    asked: list[tuple[str, dict[str, Any]]] = []
    if table == "weapons":
        weapon = roster.weapon(name)
        if weapon.type == "close_combat":
            armed = _armed(roster, weapon)
            asked.append(("Six fighters with it charge six without", _fight(armed, FIGHTER)))
        else:
            fire = _fire(_RIFLEMEN, roster.fired(weapon), weapon.effective_range, SQUAD)
            asked.append((f"Five fire it {_AT_SQUAD}", fire))
    else:
        unit = roster.unit(name)
        for gun in roster.ranged(unit)[:1]:
            fire = _fire(roster.shooter(unit), gun, gun.effective_range, SQUAD)
            asked.append((f"Its {gun.name} {_AT_SQUAD}", fire))
        if unit.kind == "vehicle":
            title, fields = _vehicle_is_hit(unit, "front")
            asked.append((title, fields(roster)))
        else:
            reply = _fire(_RIFLEMEN, RIFLE, _NEAR, roster.squad(unit))
            asked.append((f"Under five rifles of Damage {RIFLE['damage']}", reply))
    yield from (as_probe(fields | {"name": title}) for title, fields in asked)
