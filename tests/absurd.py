"""House rules that change every single setting."""

from flashpoint_engine.rules import book_settings

# Where adding 2 would break a table's order, or leave two numbers the same distance apart.
_CHOSEN = {
    "challenge.check_die": 12,
    "challenge.critical_margin": 4,
    "wargame.hit_die": 10,
    "wargame.always_hits_from": 9,
    "wargame.never_hits_up_to": 1,
    "wargame.wounds_on.four_or_more": 8,
    "wargame.strikes_wound_on.below": 8,
    "wargame.base_size": 0.75,
    "wargame.cover.light_from": 30,
    "wargame.cover.heavy_from": 35,
    "wargame.cover.hidden_above": 70,
    "wargame.vehicle_damage.cap": 7,
}


def _absurd(setting):
    if setting.options:
        return [option for option in setting.options if option != setting.value][-1]
    if isinstance(setting.value, bool):
        return not setting.value
    if setting.high <= 2:
        return setting.value * 0.6
    return setting.value + 2 if setting.value + 2 <= setting.high else setting.value - 2


ABSURD = {key: _CHOSEN.get(key, _absurd(setting)) for key, setting in book_settings().items()}

UNMOVED = (
    # Story and signposts.
    *(
        "welcome.",
        "setting.",
        "ferry_goals",
        "story.goals",
        "story.tellings",
        "upto='C5'",
        "**A turn:**",
    ),
    # Cards and lists, which come from the roster or the sample abilities.
    *(
        "primary_list",
        "derived_table",
        "pairings",
        "units.card",
        "_cards",
        "compare_stat",
        "units.force_cost",
    ),
    *("blade_example", "armour_table", "RosterEditor()", "Versions()", "EditionMaker("),
    # Editors that open empty.
    *("TraitEditor(", "Companion()", "screen='tuner'"),
    # Games that are over.
    "Playtests()",
    # Examples of rules that have no number to change.
    *("examples.result", "weapon_types", "moving_example", "broadside", "armour_example"),
    # Drills on cards and prices, and the reader's progress.
    *("Drill(topic='wargame-units'", "Drill(topic='wargame-forces'", "Your progress"),
    # It sets both readings side by side.
    "wargame_odds.morale_dice",
)
"""Words that pick out the cells which depend on no setting."""
