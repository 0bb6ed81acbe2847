"""A force on one sheet of paper: its stats, weapons and traits, and a box for each wound."""

from collections import Counter
from collections.abc import Iterator, Sequence

from markupsafe import Markup

from flashpoint_engine.core.words import counted, figure
from flashpoint_engine.edition import Edition
from flashpoint_engine.wargame.battle.scenario import Pick, Side
from flashpoint_engine.wargame.forces.roster import STAT_NAMES, Roster, UnitProfile, WeaponProfile
from flashpoint_engine.wargame.traits.trait import Trait
from flashpoint_widgets.ui.html import join, tag
from flashpoint_widgets.ui.paper import ruled, ticks

from . import traits
from .units import bonuses, weapon_notes

_ROOMY = 12
"""The most rows of units that are set in full-sized type."""


def _carried(roster: Roster, pick: Pick, row: UnitProfile) -> tuple[WeaponProfile, ...]:
    return roster.carried(row, pick.upgrade if row is roster.unit(pick.unit) else None)


def _name(roster: Roster, pick: Pick, row: UnitProfile) -> Markup:
    own = row is roster.unit(pick.unit)
    gear = [*(weapon.name for weapon in _carried(roster, pick, row)), *roster.traits_of(row)]
    if not own and row.weapons == roster.unit(pick.unit).weapons and not pick.upgrade:
        gear = [*roster.traits_of(row)]
    title = (pick.name or row.name) if own else f"↳ {row.name}"
    return join(title, " (reserve)" * (own and pick.reserve), " ", tag("small", ", ".join(gear)))


def _infantry(roster: Roster, pick: Pick) -> Iterator[Sequence[object]]:
    unit = roster.unit(pick.unit)
    for row, count in Counter(roster.line_up(unit, pick.models)).items():
        points = pick.price(roster) if row is unit else ""
        stats = (getattr(row, stat) for stat in STAT_NAMES)
        yield _name(roster, pick, row), *stats, points, [ticks(row.hit_points)] * count


def _vehicle(roster: Roster, pick: Pick) -> Sequence[object]:
    unit = roster.unit(pick.unit)
    harm = [*(weapon.name for weapon in _carried(roster, pick, unit)), "immobilised", "wrecked"]
    stats = unit.speed, unit.accuracy, *dict(unit.armour).values(), pick.price(roster)
    return (
        _name(roster, pick, unit),
        *stats,
        [join(tag("span", ticks(1), each), " ") for each in harm],
    )


def _weapon(roster: Roster, weapon: WeaponProfile) -> Sequence[object]:
    notes = ", ".join([*weapon_notes(weapon), *roster.traits_of(weapon)])
    if weapon.type == "close_combat":
        return weapon.name, "–", "–", "–", f"{notes}, {bonuses(weapon)}"
    ranges = f"{figure(weapon.effective_range)}″ / {figure(weapon.max_range)}″"
    return weapon.name, weapon.shots, ranges, weapon.damage, notes


def sheet(edition: Edition, roster: Roster, side: Side, limit: int | None) -> Markup:
    """`roster` is under the edition's traits."""
    armoured = [pick for pick in side.force if roster.unit(pick.unit).kind == "vehicle"]
    infantry = [row for p in side.force if p not in armoured for row in _infantry(roster, p)]
    models = [(p, m) for p in side.force for m in roster.line_up(roster.unit(p.unit), p.models)]
    weapons = dict.fromkeys(w for pick, row in models for w in _carried(roster, pick, row))
    rows: list[UnitProfile | WeaponProfile] = [*(row for _, row in models), *weapons]
    defined = {trait.name: trait for trait in edition.every_trait}
    names = dict.fromkeys(name for row in rows for name in roster.traits_of(row))
    cost = counted(sum(pick.price(roster) or 0 for pick in side.force), "point")
    plates = ("Front", "Side", "Rear", "Top", "Bottom")
    return tag(
        "section",
        tag("h1", side.name),
        tag("p", cost, limit is not None and f" of {limit}", ". ", edition.flattened().title),
        bool(infantry)
        and ruled(["Infantry", *STAT_NAMES.values(), "Points", "Wounds"], infantry, 1),
        bool(armoured) and tag("h2", "Vehicles"),
        bool(armoured)
        and ruled(
            ["", "Speed", "Accuracy", *plates, "Points", "Damage"],
            (_vehicle(roster, pick) for pick in armoured),
            1,
        ),
        tag("h2", "Weapons"),
        ruled(["", "Shots", "Range", "Damage", "Type"], (_weapon(roster, w) for w in weapons), 1),
        bool(names) and tag("h2", "Traits"),
        (tag("p", traits.line(defined.get(name, Trait(name=name)))) for name in names),
        class_="fp-crowded" if len(infantry) + len(armoured) > _ROOMY else None,
    )
