"""The controls for each mode, in named groups."""

from flashpoint_engine.core.words import inches
from flashpoint_engine.edition import Edition
from flashpoint_engine.wargame.forces.profiles import ORDER_NAMES
from flashpoint_engine.wargame.forces.roster import STAT_NAMES, Roster
from flashpoint_widgets.ui.controls import Control, choice, menu, slider, toggle
from flashpoint_widgets.ui.marks import against_card, changed

from .inputs import FREE, WEAPON_SLOTS
from .matchup import Carried, Matchup, Unit

MODES = {
    "shooting": "Shooting",
    "suppression": "Suppression",
    "grenade": "Grenades",
    "vehicle": "At a vehicle",
    "melee": "Close combat",
}
_SPANS = {
    "models": (1, 30),
    "accuracy": (0, 6),
    "combat_skill": (0, 6),
    "strikes": (0, 6),
    "attack": (1, 10),
    "defence": (1, 10),
    "hit_points": (1, 6),
    "morale": (2, 12),
    "weapon_count": (0, 4),
}
_LABELS = STAT_NAMES | {"models": "Models", "weapon_count": "Weapons"}
_STANCES = {"standing": "Standing", "crouching": "Crouching", "prone": "Prone"}
_COVERS = {"none": "None", "light": "Light", "heavy": "Heavy"}
_ORDERS: dict[str | None, str] = dict([(None, "No order"), *ORDER_NAMES.items()])
_TYPES = {"mobile": "Mobile", "heavy": "Heavy", "pistol": "Pistol"}
_FREE_SLIDERS = {FREE: "Free sliders"}
_FIGHTING = ("models", "strikes", "combat_skill", "attack", "defence", "hit_points", "morale")

Groups = dict[str, list[Control]]


def ruler_length(matchup: Matchup) -> float:
    """Far enough to step out of range, and steady while the distance is dragged."""
    reach = max(each.weapon.max_range for each in matchup.weapons)
    return max(reach + (2 if matchup.inputs.throws else 6), matchup.distance)


def panel(matchup: Matchup, edition: Edition) -> Groups:
    roster = edition.roster
    mode, attacker, target = matchup.inputs.mode, matchup.attacker, matchup.target
    groups = {"mode": [choice("mode", "Kind of attack", mode, MODES)]}
    if mode == "melee":
        for role, unit in (("attacker", attacker), ("target", target)):
            stats = [] if unit.is_vehicle else _stats(role, unit, *_FIGHTING)
            order = menu(f"{role}.order", "Order", unit.given.order, _ORDERS)
            groups[role] = [_card(role, unit, roster, "infantry"), *stats, order]
        return groups

    main, *extras = matchup.weapons
    basics, details = _weapon(main, attacker, roster)
    stats_shown = ("accuracy",) if attacker.is_vehicle else ("models", "accuracy")
    groups["attacker"] = [
        _card("attacker", attacker, roster, "any"),
        *_stats("attacker", attacker, *stats_shown),
    ]
    groups["weapon"] = basics
    groups["attacker_more"] = [*details, *_state("attacker", attacker)]
    if attacker.given.moved and not matchup.may_move(edition.rules.wargame):
        groups["attacker_more"][-1]["hint"] = "Not counted, as the order allows no move."
    for extra in extras:
        basics, details = _weapon(extra, attacker, roster)
        path = f"attacker.{extra.slot}.models"
        count = slider(path, "More models with it", extra.models, 1, 10)
        count["label"] = "How many" if attacker.is_vehicle else count["label"]
        groups[extra.slot], groups[f"{extra.slot}_more"] = [*basics, count], details
    far, text = ruler_length(matchup), inches(matchup.distance)
    label = "Distance" + " (follows the weapon)" * (matchup.inputs.distance is None)
    groups["situation"] = [slider("distance", label, matchup.distance, 0, far, text=text)]
    if mode == "grenade":
        most = target.stats["models"]
        groups["situation"] += [
            slider("in_blast", "Models in the blast", matchup.in_blast, 1, most)
        ]
    return groups | (_vehicle(target, roster) if mode == "vehicle" else _squad(matchup, roster))


def spare_slot(matchup: Matchup) -> str | None:
    """Where another weapon would go."""
    used = {each.slot for each in matchup.weapons}
    if matchup.inputs.throws or matchup.inputs.mode == "melee":
        return None
    return next((slot for slot in WEAPON_SLOTS if slot not in used), None)


def _stats(role: str, unit: Unit, *stats: str) -> list[Control]:
    labels = {s: against_card(_LABELS[s], unit.stats[s], unit.differences.get(s)) for s in stats}
    return [slider(f"{role}.{s}", labels[s], unit.stats[s], *_SPANS[s]) for s in stats]


def _card(role: str, unit: Unit, roster: Roster, kind: str) -> Control:
    cards = [
        card
        for card in roster.fielded()
        if kind in ("any", "vehicle" if card.kind == "vehicle" else "infantry")
    ]
    cards += [unit.card] if unit.card else []
    options = _FREE_SLIDERS | {card.name: f"{card.name} ({card.faction})" for card in cards}
    notes = []
    if unit.card:
        notes += ["Sample profile."] if unit.card.sample else []
        if unit.card.leader:
            notes.append(f"The {unit.card.leader} is counted like the rest.")
    name = unit.card.name if unit.card else FREE
    label = changed("Unit", bool(unit.differences))
    return menu(f"{role}.unit", label, name, options, hint=" ".join(notes))


def _weapon(each: Carried, unit: Unit, roster: Roster) -> tuple[list[Control], list[Control]]:
    weapon, path = each.weapon, f"attacker.{each.slot}"
    names = [
        row.name
        for row in roster.weapons
        if row.type != "close_combat" and row.grenade == weapon.grenade
    ]
    options = _FREE_SLIDERS | {name: name for name in names}
    hint = "Not on this unit's card." if unit.card and not each.own else ""
    label = "Grenade" if weapon.grenade else "Weapon"
    differs = each.card not in (None, weapon)
    if each.card and not differs and roster.weapon(weapon.name).sample:
        label += " (sample)"

    def number(field: str, name: str, most: int) -> Control:
        value, printed = getattr(weapon, field), getattr(each.card, field, None)
        words = inches if field.endswith("range") else str
        name = against_card(name, words(value), None if printed is None else words(printed))
        return slider(f"{path}.{field}", name, value, 1, most, text=words(value))

    basics = [
        menu(f"{path}.name", changed(label, differs), weapon.name, options, hint=hint),
        number("shots", "Shots each", 10),
        number("damage", "Damage", 12),
    ]
    far = 16 if weapon.grenade else 60
    effective = number("effective_range", "Effective range", far)
    asked = getattr(unit.given, each.slot).effective_range
    if asked is not None and asked > weapon.max_range:
        text = f"{inches(asked)}, cut to {inches(weapon.max_range)}"
        effective = slider(effective["path"], effective["label"], asked, 1, far, text=text)
    details = [effective, number("max_range", "Maximum range", far)]
    details.append(choice(f"{path}.type", "Weapon type", weapon.type, _TYPES))
    if not weapon.grenade:
        details.append(toggle(f"{path}.indirect", "Indirect fire", weapon.indirect))
    steady = weapon.ignores_long_range
    details.append(toggle(f"{path}.ignores_long_range", "Ignores long range", steady))
    return basics, details


def _state(role: str, unit: Unit) -> list[Control]:
    given, shooting = unit.given, role == "attacker"
    whose = "Attacker's" if shooting else "Target's"
    stance = choice(f"{role}.stance", f"{whose} stance", given.stance, _STANCES)
    return [
        *([] if unit.is_vehicle else [stance]),
        menu(f"{role}.order", f"{whose} order", given.order, _ORDERS),
        toggle(f"{role}.moved", "Moved this turn", given.moved)
        if shooting
        else toggle(f"{role}.suppressed", "Already suppressed", given.suppressed),
    ]


def _moved(role: str, unit: Unit) -> list[Control]:
    """Only a trait asks whether a target has moved."""
    return [toggle(f"{role}.moved", "Target moved", unit.given.moved)] if unit.traits else []


def _squad(matchup: Matchup, roster: Roster) -> Groups:
    unit = matchup.target
    card = _card("target", unit, roster, "infantry")
    cover = choice("target.cover", "Cover", unit.given.cover, _COVERS)
    wounding = ("models", "defence", "hit_points", "morale")
    stats = ("defence",) if matchup.inputs.mode == "suppression" else wounding
    return {
        "target": [card, *_stats("target", unit, *stats), cover],
        "target_more": [*_state("target", unit), *_moved("target", unit)],
    }


def _vehicle(unit: Unit, roster: Roster) -> Groups:
    plates = [
        slider(
            f"vehicle.armour.{side}",
            against_card(f"{side.capitalize()} Armour", value, unit.differences.get(side)),
            value,
            1,
            12,
        )
        for side, value in unit.armour
    ]
    return {
        "target": [
            _card("vehicle", unit, roster, "vehicle"),
            choice("vehicle.cover", "Cover", unit.given.cover, _COVERS),
        ],
        "target_more": [
            *plates,
            *_stats("vehicle", unit, "weapon_count"),
            *_moved("vehicle", unit),
        ],
    }
