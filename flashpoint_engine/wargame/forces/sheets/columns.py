"""The columns of the two tables, and the other names that people give them."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from ..roster import ARMOUR_FIELDS, STAT_NAMES, UnitProfile, WeaponProfile

_SPELLINGS = {"defense": "defence", "armor": "armour", "flavor": "flavour"}
_TRAITS = "trait specialrules specialrule abilities ability specialabilities"
_LONGEST_HEADING = 60
_ONE_OF_SEVERAL = re.compile(
    r"(primary|secondary|main|first|second|third|other|ranged|melee|closecombat|\d(st|nd|rd|th))?"
    r"(?P<list>weapon|upgrade)s?\d{0,2}"
)


def plain_word(text: object) -> str:
    """A heading or a keyword without its case, spacing, punctuation or bracketed unit."""
    return _plain(str(text)[:_LONGEST_HEADING])


@lru_cache(maxsize=4096)
def _plain(text: str) -> str:
    word = unicodedata.normalize("NFKC", text).casefold()
    word = re.sub(r'[(\[](in|inch|inches|"|′′|pts|points|d6|2d6)[)\]]|[\W_]', "", word)
    for theirs, ours in _SPELLINGS.items():
        word = word.replace(theirs, ours)
    return word


@dataclass(frozen=True, eq=False)
class Table:
    noun: str
    model: type[UnitProfile] | type[WeaponProfile]
    titles: Mapping[str, str]
    """By field, in the order of an exported sheet."""
    shorthands: Mapping[str, str]
    """The titles of columns that are only read, each of which stands for several fields."""
    aliases: Mapping[str, str]

    @cached_property
    def _fields(self) -> dict[str, str]:
        named = {
            plain_word(word): field
            for field, title in {**self.titles, **self.shorthands}.items()
            for word in (field, title)
        }
        return named | {a: field for field, words in self.aliases.items() for a in words.split()}

    def field(self, heading: object) -> str | None:
        if not isinstance(heading, str):
            return None
        word = plain_word(heading)
        if "weapons" in self.titles and (one := _ONE_OF_SEVERAL.fullmatch(word)):
            return f"{one['list']}s"
        return self._fields.get(word)

    def title(self, field: str) -> str:
        return self.titles.get(field) or self.shorthands[field]


_SIDES = {field: field.removeprefix("armour_") for field in ARMOUR_FIELDS}

UNITS = Table(
    "unit",
    UnitProfile,
    {
        "name": "Name",
        **STAT_NAMES,
        "weapons": "Weapons",
        "points": "Points",
        "faction": "Faction",
        "kind": "Kind",
        "least_models": "Least models",
        "most_models": "Most models",
        "extra_model_points": "Extra model points",
        "leader": "Leader",
        "upgrades": "Upgrades",
        "traits": "Traits",
        "faction_traits": "Faction traits",
        **{field: f"{side.capitalize()} Armour" for field, side in _SIDES.items()},
        "hull_length": "Hull length",
        "hull_width": "Hull width",
        "flavour": "Flavour",
        "sample": "Sample",
    },
    {"models": "Models", "armour": "Armour"},
    {
        "name": "unit unitname units",
        "speed": "spd move movement",
        "hit_points": "hp hitpoint hitpts",
        "strikes": "strike",
        "attack": "atk att",
        "defence": "def",
        "combat_skill": "cs",
        "accuracy": "acc",
        "morale": "mor",
        "points": "pts cost pointscost",
        "traits": _TRAITS,
        "kind": "unittype",
        "models": "unitsize squadsize",
        "least_models": "minmodels minimummodels",
        "most_models": "maxmodels maximummodels",
        **_SIDES,
    },
)

WEAPONS = Table(
    "weapon",
    WeaponProfile,
    {
        "name": "Name",
        "type": "Type",
        "shots": "Shots",
        "damage": "Damage",
        "effective_range": "Effective range",
        "max_range": "Maximum range",
        "points": "Points",
        "grenade": "Grenade",
        "indirect": "Indirect",
        "ignores_long_range": "Ignores long range",
        "attack_bonus": "Attack bonus",
        "strikes_bonus": "Strikes bonus",
        "traits": "Traits",
        "sample": "Sample",
    },
    {"range": "Range"},
    {
        "name": "weapon weaponname weapons rangedweapon rangedweapons meleeweapon meleeweapons",
        "type": "weapontype kind",
        "damage": "dmg dam",
        "effective_range": "effective effrange",
        "max_range": "max maximum",
        "points": "pts cost pointscost",
        "traits": _TRAITS,
    },
)
