"""Unit cards, and the figures that teach how to read them (W8 to W11, W34)."""

from collections.abc import Iterable

from markupsafe import Markup

from flashpoint_engine.core.words import counted, figure, listed, percent, signed
from flashpoint_engine.edition import Edition
from flashpoint_engine.wargame.combat.firing import aim, why_barred
from flashpoint_engine.wargame.combat.morale import unit_test
from flashpoint_engine.wargame.combat.troops import FiringGroup, Troop
from flashpoint_engine.wargame.forces.own_units import with_samples
from flashpoint_engine.wargame.forces.profiles import Weapon
from flashpoint_engine.wargame.forces.roster import (
    SAMPLE_ROSTER,
    STAT_NAMES,
    VEHICLE_STATS,
    Roster,
    UnitProfile,
    WeaponProfile,
)
from flashpoint_engine.wargame.traits.trait import Trait
from flashpoint_widgets.ui.art.looks import look_of
from flashpoint_widgets.ui.art.pictures import emblem, unit_picture
from flashpoint_widgets.ui.charts import Bar, bars
from flashpoint_widgets.ui.html import join, tag
from flashpoint_widgets.ui.parts import badge, example, steps, table
from flashpoint_widgets.ui.prose import slug

from ..book.changes import card_mark
from . import traits

_TYPES = {"mobile": "Mobile", "heavy": "Heavy", "pistol": "Pistol", "close_combat": "Close combat"}
_FLAGS = {"grenade": "grenade", "indirect": "indirect", "ignores_long_range": "no range penalty"}


def card(edition: Edition, name: str) -> Markup:
    """One of the samples, as the published edition has it."""
    roster = with_samples(edition.book.roster)
    return _card(edition, roster, roster.unit(name))


def faction_cards(edition: Edition, faction: str) -> Markup:
    """A card for each unit of the faction in the reader's roster."""
    drawn = [_card(edition, edition.roster, unit) for unit in edition.roster.fielded(faction)]
    if not drawn:
        return tag("p", f"Your roster has no {faction} units.", class_="fp-hint")
    return tag("div", drawn, class_="fp-unit-cards fp-wide")


def cards(edition: Edition, roster: Roster, names: Iterable[str]) -> Markup:
    drawn = (_card(edition, roster, roster.unit(name)) for name in names)
    return tag("div", drawn, class_="fp-unit-cards")


def other_cards(edition: Edition) -> Markup:
    """The reader's own factions, if there are any."""
    shown = SAMPLE_ROSTER.factions if edition.book.samples else ()
    own = [name for name in edition.roster.factions if name not in shown]
    return join((tag("h2", name, id=slug(name)), faction_cards(edition, name)) for name in own)


def _card(edition: Edition, roster: Roster, unit: UnitProfile) -> Markup:
    roster = roster.under(edition.rules.wargame)
    points = roster.price(unit)
    sizes = "–".join(map(str, sorted({unit.least_models, unit.most_models})))
    kind = {
        "squad": f"Squad of {sizes}",
        "vehicle": f"Vehicle, {figure(unit.hull_length)}″ × {figure(unit.hull_width)}″",
    }.get(unit.kind, unit.kind.capitalize())
    header = tag(
        "header",
        emblem(unit.faction),
        tag("div", tag("b", unit.name), tag("span", f"{unit.faction} · {kind}")),
        tag("p", tag("b", points), " point" if points == 1 else " points"),
    )
    origin = badge("Sample") if unit.sample else None
    if not unit.sample and unit in SAMPLE_ROSTER.units:
        origin = join(badge("Author's stats", "original"), " ", badge("Sample weapons"))
    return tag(
        "article",
        unit_picture(look_of(unit, roster.ranged(unit)), unit.least_models),
        card_mark(edition, unit),
        header,
        unit.flavour and tag("p", unit.flavour, class_="fp-unit-flavour"),
        _stats(unit),
        _weapons(roster, unit),
        _traits(edition, roster, unit),
        tag("footer", tag("p", " ".join(_notes(roster, unit))), tag("p", origin)),
        class_=f"fp-unit-card {_colours(unit.faction)}",
        aria_label=unit.name,
    )


def _colours(faction: str) -> str:
    return f"fp-faction-{faction.lower()}" if faction in SAMPLE_ROSTER.factions else ""


def _stats(unit: UnitProfile) -> Markup:
    shown = VEHICLE_STATS if unit.kind == "vehicle" else STAT_NAMES
    values = [(STAT_NAMES[stat], getattr(unit, stat)) for stat in shown]
    if unit.kind == "vehicle":
        values.append(("Weapons", len(unit.weapons)))
        values += [(f"{side.capitalize()} Armour", value) for side, value in unit.armour]
    return tag("dl", (tag("div", tag("dt", label), tag("dd", value)) for label, value in values))


def _weapons(roster: Roster, unit: UnitProfile) -> Markup:
    weapons = [*roster.carried(unit), *map(roster.weapon, unit.upgrades)]
    if not weapons:
        return tag("p", "No weapons.", class_="fp-hint")
    rows = []
    for position, weapon in enumerate(weapons):
        notes = weapon_notes(weapon) + ["upgrade"] * (position >= len(unit.weapons))
        name = join(weapon.name, tag("small", ", ".join(notes)))
        if weapon.type == "close_combat":
            cells = [tag("td", bonuses(weapon), colspan=3)]
        else:
            ranges = f"{figure(weapon.effective_range)}″ / {figure(weapon.max_range)}″"
            cells = [tag("td", value) for value in (weapon.shots, ranges, weapon.damage)]
        rows.append(tag("tr", tag("th", name, scope="row"), cells))
    head = (tag("th", title, scope="col") for title in ("Weapon", "Shots", "Range", "Damage"))
    return tag(
        "table", tag("thead", tag("tr", head)), tag("tbody", rows), class_="fp-table fp-numbers"
    )


def _traits(edition: Edition, roster: Roster, unit: UnitProfile) -> Markup | None:
    """The unit's own, then those that only its leader or a weapon has."""
    leaders = [roster.unit(unit.leader)] if unit.leader else []
    weapons = map(roster.weapon, dict.fromkeys((*unit.weapons, *unit.upgrades)))
    defined = {trait.name.casefold(): trait for trait in edition.every_trait}
    own = roster.traits_of(unit)
    rows: list[UnitProfile | WeaponProfile] = [*leaders, *weapons]
    held = [(name, "") for name in own]
    held += ((name, row.name) for row in rows for name in roster.traits_of(row) if name not in own)
    lines = [tag("p", traits.line(defined.get(n.casefold(), Trait(name=n)), w)) for n, w in held]
    return tag("div", lines, class_="fp-unit-traits") if lines else None


def weapon_notes(weapon: WeaponProfile) -> list[str]:
    return [
        _TYPES[weapon.type],
        *(words for flag, words in _FLAGS.items() if getattr(weapon, flag)),
    ]


def bonuses(weapon: WeaponProfile) -> str:
    gains = [f"{signed(weapon.attack_bonus)} Attack"] if weapon.attack_bonus else []
    gains += [f"+{counted(weapon.strikes_bonus, 'Strike')}"] if weapon.strikes_bonus else []
    return ", ".join(gains) or "no bonus"


def _notes(roster: Roster, unit: UnitProfile) -> list[str]:
    notes = []
    if unit.leader:
        leader = roster.unit(unit.leader)
        own = [
            f"{title} {getattr(leader, stat)}"
            for stat, title in STAT_NAMES.items()
            if getattr(leader, stat) != getattr(unit, stat)
        ]
        notes.append(f"One model is the {leader.name}{', with ' + listed(own) if own else ''}.")
    if unit.most_models > unit.least_models:
        more = roster.price(unit, unit.least_models + 1) - roster.price(unit)
        price = counted(more, "point")
        notes.append(f"Each model beyond {unit.least_models} costs {price}.")
    for weapon in map(roster.weapon, unit.upgrades):
        swap = f" in place of the {unit.weapons[0]}" if unit.weapons else ""
        price = counted(weapon.points, "point") + (" a model" if unit.most_models > 1 else "")
        notes.append(f"May take the {weapon.name}{swap}, for {price}.")
    return notes


def compare_stat(edition: Edition, stat: str) -> Markup:
    """All the infantry ranked by one stat."""
    infantry = [unit for unit in edition.roster.fielded() if unit.kind != "vehicle"]
    ranked = sorted(infantry, key=lambda unit: -getattr(unit, stat))
    rows = [Bar(unit.name, getattr(unit, stat), str(getattr(unit, stat))) for unit in ranked]
    return bars(f"{STAT_NAMES[stat]}, before weapons and orders", rows)


def _one_model(weapon: Weapon, distance: float, *, moved: bool = False) -> FiringGroup:
    accuracy = SAMPLE_ROSTER.unit("Major").accuracy
    return FiringGroup(weapon=weapon, models=1, accuracy=accuracy, distance=distance, moved=moved)


def weapon_range(edition: Edition, distance: int, farthest: int = 24) -> Markup:
    """The Major's Vashat against a target that the reader moves along a ruler."""
    weapon = SAMPLE_ROSTER.weapon("Vashat assault rifle").ranged()
    shot = aim(edition.rules.wargame, _one_model(weapon, distance))

    def x(inches: float) -> float:
        return round(20 + 320 * inches / farthest, 1)

    bands = [
        ("effective", 0, weapon.effective_range, "fp-field-reach"),
        ("long", weapon.effective_range, weapon.max_range, "fp-field-charge"),
        ("too far", weapon.max_range, farthest, "fp-field-none"),
    ]
    ruler = tag(
        "svg",
        (
            (
                tag("rect", x=x(near), y=24, width=x(far) - x(near), height=26, class_=class_),
                tag("text", label, x=(x(near) + x(far)) / 2, y=17),
                tag("text", f"{figure(far)}″", x=x(far), y=66),
            )
            for label, near, far, class_ in bands
        ),
        tag("circle", cx=x(0) - 8, cy=37, r=8, class_="fp-field-ours"),
        tag("rect", x=x(distance), y=29, width=16, height=16, rx=3, class_="fp-field-theirs"),
        viewBox="0 0 360 74",
        class_="fp-field",
        role="img",
        aria_label=f"A target {distance} inches away, on a ruler of the rifle's range bands",
    )
    return join(ruler, steps(shot.steps))


def weapon_types(edition: Edition) -> Markup:
    """Which types can fire after a move."""
    rows = []
    for name in ("Rattler machine gun", "Bejuin rifle", "Needle pistol"):
        weapon = SAMPLE_ROSTER.weapon(name).ranged()
        bans = (
            why_barred(edition.rules.wargame, _one_model(weapon, 1, moved=m)) for m in (False, True)
        )
        rows.append([_TYPES[weapon.type], name, *("no" if ban else "fires" for ban in bans)])
    return table("Can infantry fire it?", ["Type", "Such as", "Stood still", "Moved"], rows)


def blade_example(edition: Edition) -> Markup:
    roster = SAMPLE_ROSTER
    unit, blade = roster.unit("Sentrion"), roster.weapon("Phase blade")
    text = (
        f"A {unit.name}'s card shows Attack {unit.attack} and {counted(unit.strikes, 'Strike')}. "
        f"Its {blade.name} gives {bonuses(blade)}, so it fights with Attack "
        f"{roster.attack(unit)} and {counted(roster.strikes(unit), 'Strike')}."
    )
    return example("A blade in one hand", tag("p", text))


def solo_morale(edition: Edition) -> Markup:
    """A platoon's Morale test before and after its Major joins."""
    roster, rules = SAMPLE_ROSTER, edition.rules.wargame
    platoon = roster.soldiers(roster.unit("Grunt"))
    joined = platoon + roster.soldiers(roster.unit("Major"))
    moments = {
        "The platoon alone": Troop(soldiers=platoon),
        "The turn the Major joins": Troop(soldiers=joined, solo_just_joined=True),
        "Later turns": Troop(soldiers=joined),
        "The Major and one last Grunt": Troop(soldiers=(joined[0], joined[-1])),
    }
    tests = {moment: unit_test(rules, troop) for moment, troop in moments.items()}
    rows = [(moment, test.morale, percent(test.holds)) for moment, test in tests.items()]
    caption = f"The Major steps in from {figure(rules.solo_reach)}″ away"
    return example(
        "Steady, the platoon",
        table(caption, ["When", "Morale", "Passes a test"], rows, class_="fp-numbers"),
    )


def force_cost(
    edition: Edition, grunts: int, mortars: int, vashat: bool, half_track: bool, limit: int = 35
) -> Markup:
    """The bill for a Phoenar force."""
    roster = with_samples(edition.book.roster).under(edition.rules.wargame)
    picks = [
        ("Major", 1, "Vashat assault rifle" if vashat else None),
        ("Grunt", grunts, None),
        ("Mortar team", mortars, None),
    ]
    picks += [("Firebird half-track", 1, None)] if half_track else []
    rows = [
        (f"{name} with {extra}" if extra else name, n, roster.price(roster.unit(name), n, extra))
        for name, n, extra in picks
    ]
    total = sum(points for *_, points in rows)
    verdict = f"{total - limit} over" if total > limit else f"{limit - total} to spare"
    caption = f"{total} points of {limit}: {verdict}"
    return table(caption, ["Unit", "Models", "Points"], rows, class_="fp-numbers")


def own_cards(edition: Edition) -> Markup:
    """A card for each unit that is not the book's."""
    roster = edition.roster
    drawn = [
        _card(edition, roster, unit)
        for unit in roster.fielded()
        if unit not in edition.book.roster.units
    ]
    if not drawn:
        return tag("p", "Add a unit above, and its card appears here.", class_="fp-hint")
    return tag("div", drawn, class_="fp-unit-cards fp-wide")
