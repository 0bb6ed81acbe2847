"""All that differs between two editions. It asks no odds: `comparison` adds those."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from ..core.word_diff import WordDiff
from ..core.words import counted, figure, inches, listed
from ..games import GAMES
from ..house_rules import differences as changed_settings
from ..house_rules import value_of
from ..rules import book_settings, catalogue
from ..wargame.forces.roster import STAT_NAMES, VEHICLE_STATS, UnitProfile, WeaponProfile
from ..wargame.forces.sheets.columns import UNITS, WEAPONS
from ..wargame.kept_samples import is_books
from ..wargame.traits.trait import Trait
from ..wording import fill
from .model import Edition

if TYPE_CHECKING:
    from ..wargame.battle.scenario import Outline, Side

Kind = Literal[
    "setting", "wording", "note", "new_rule", "trait", "unit", "weapon", "price", "scenario", "book"
]
Status = Literal["added", "changed", "removed"]
HEADINGS: Mapping[Kind, str] = {
    "setting": "Settings",
    "wording": "Wording",
    "note": "Designer’s notes",
    "new_rule": "New rules",
    "trait": "Traits",
    "unit": "Units",
    "weapon": "Weapons",
    "price": "Prices",
    "scenario": "Scenarios",
    "book": "What the book holds",
}
"""In the order in which differences are listed."""
PRICES = ("points", "extra_model_points")

_FORCES, _SCENARIOS = "W34", "W33"
_EMPHASIS = re.compile(r"(\*\*?)(?=\S)(.+?)(?<=\S)\1|\[(?:Ruling|Sample)\] ", re.DOTALL)
_Thing = TypeVar("_Thing")


@dataclass(frozen=True)
class Difference:
    """One thing that B has changed, added or removed."""

    kind: Kind
    key: str
    """A setting's dotted key, a rule's number or anchor, a scenario's file, or else a name."""
    title: str
    a: str
    b: str
    """As a reader would say them. What is added has no `a`, and what is removed no `b`."""
    rule: str = ""
    table: str = ""
    """For a unit, a weapon or a price: "units" or "weapons"."""
    field: str = ""
    """The one that differs, where both sides have the unit or the weapon."""
    prose: bool = False
    """Whether `a` and `b` are sentences, and not values."""
    effect: str = ""
    """What it does to the odds, once a comparison has said."""

    @property
    def status(self) -> Status:
        return "changed" if self.a and self.b else "added" if self.b else "removed"

    @property
    def label(self) -> str:
        """Such as "new unit" or "reworded"."""
        if self.kind == "wording":
            return "reworded"
        noun = self.kind.removeprefix("new_")
        return f"{'new' if self.status == 'added' else self.status} {noun}"

    @property
    def game(self) -> str | None:
        return next((key for key, game in GAMES.items() if self.rule[:1] == game.letter), None)

    @property
    def diff(self) -> WordDiff:
        return WordDiff.between(self.a, self.b)

    def to_json(self) -> dict[str, Any]:
        data = {key: value for key, value in vars(self).items() if key != "prose"}
        return data | {"status": self.status, "diff": str(self.diff) if self.prose else None}


@dataclass(frozen=True)
class News:
    """How a published edition differs from its earlier release."""

    since: str
    """The earlier one's title."""
    differences: tuple[Difference, ...]


def differences(a: Edition, b: Edition) -> tuple[Difference, ...]:
    """By kind, in the order of `HEADINGS`."""
    found = [
        *_settings(a, b),
        *_words(a, b),
        *_traits(a, b),
        *_profiles(a, b, "units"),
        *_profiles(a, b, "weapons"),
        *_scenarios(a, b),
        *_contents(a, b),
    ]
    return tuple(sorted(found, key=lambda difference: [*HEADINGS].index(difference.kind)))


def _by_name(rows: Iterable[Any]) -> dict[str, Any]:
    return {row.name.casefold(): row for row in rows}


def _pairs(
    a: Mapping[str, _Thing], b: Mapping[str, _Thing]
) -> Iterator[tuple[str, _Thing | None, _Thing | None]]:
    """Those that differ, in B's order, and then those that B lacks."""
    return ((key, a.get(key), b.get(key)) for key in {**b, **a} if a.get(key) != b.get(key))


def _settings(a: Edition, b: Edition) -> Iterator[Difference]:
    for key, value in changed_settings(b.rules, a.rules).items():
        setting = book_settings()[key]
        before, after = setting.words(value_of(a.rules, key)), setting.words(value)
        yield Difference("setting", key, setting.title, before, after, setting.rule)


def _words(a: Edition, b: Edition) -> Iterator[Difference]:
    def worded(kind: Kind, key: str, rule: str, title: str, old: str, new: str) -> Difference:
        plain = [" ".join(_EMPHASIS.sub(r"\2", text).split()) for text in (old, new)]
        before, after = (old, new) if plain[0] == plain[1] else plain
        return Difference(kind, key, title, before, after, rule, prose=True)

    def filled(text: str | None, side: Edition) -> str:
        return fill(text or "", side.rules).text

    found = []
    for n, *_ in _pairs(a.wording, b.wording):
        old, new = (side.statement(n).text for side in (a, b))
        found.append(worded("wording", n, n, catalogue()[n].title, old, new))
    for n, before, after in _pairs(a.notes, b.notes):
        found.append(
            worded("note", n, n, catalogue()[n].title, filled(before, a), filled(after, b))
        )
    for anchor, was, now in _pairs(*({r.anchor: r for r in side.new_rules} for side in (a, b))):
        rule = now or was
        assert rule
        old, new = filled(was.text if was else "", a), filled(now.text if now else "", b)
        found.append(worded("new_rule", anchor, rule.after, rule.title, old, new))
    return (difference for difference in found if difference.a != difference.b)


def _traits(a: Edition, b: Edition) -> Iterator[Difference]:
    for _, *sides in _pairs(_by_name(a.traits), _by_name(b.traits)):
        name = [trait.name for trait in sides if trait][-1]
        old, new = (_trait_words(trait) if trait else "" for trait in sides)
        if old != new:
            yield Difference("trait", name, name, old, new, _FORCES, prose=True)


def _trait_words(trait: Trait) -> str:
    given = listed((*trait.factions, *trait.units, *trait.weapons))
    return " ".join(filter(None, (trait.text, trait.words, given and f"Given to {given}.")))


def _value_words(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return figure(value)
    return (", ".join(value) if isinstance(value, tuple) else value) or "none"


def _profiles(a: Edition, b: Edition, table: str) -> Iterator[Difference]:
    kind: Kind = "unit" if table == "units" else "weapon"
    columns = UNITS if table == "units" else WEAPONS
    for _, before, after in _pairs(*(_by_name(getattr(side.roster, table)) for side in (a, b))):
        rows = [row for row in (before, after) if row]
        name = rows[-1].name
        if all(map(is_books, rows)):
            continue  # The samples come and go together, as one difference.
        if not (before and after):
            old, new = (_profile_words(row) if row else "" for row in (before, after))
            yield Difference(kind, name, name, old, new, _FORCES, table, prose=True)
            continue
        for field, value in after:
            if field not in ("name", "sample") and value != getattr(before, field):
                yield Difference(
                    "price" if field in PRICES else kind,
                    name,
                    f"{name}: {columns.title(field)}",
                    _value_words(getattr(before, field)),
                    _value_words(value),
                    _FORCES,
                    table,
                    field,
                    prose=field == "flavour",
                )


def _profile_words(row: UnitProfile | WeaponProfile) -> str:
    if isinstance(row, UnitProfile):
        stats = VEHICLE_STATS if row.kind == "vehicle" else STAT_NAMES
        size = f" of {row.least_models}" if row.kind == "squad" else ""
        parts = [
            f"{row.faction} {row.kind}{size}, {counted(row.points, 'point')}",
            ", ".join(f"{STAT_NAMES[stat]} {getattr(row, stat)}" for stat in stats),
            ", ".join(row.weapons),
        ]
    elif row.type == "close_combat":
        strikes = counted(row.strikes_bonus, "Strike")
        parts = [f"Close combat: +{row.attack_bonus} Attack, +{strikes}"]
    else:
        ranges = f"{inches(row.effective_range)} / {inches(row.max_range)}"
        shots = counted(row.shots, "shot")
        parts = [f"{row.type.capitalize()}: {shots}, Damage {row.damage}, range {ranges}"]
    return " ".join(f"{part}." for part in (*parts, ", ".join(row.traits)) if part)


def _scenarios(a: Edition, b: Edition) -> Iterator[Difference]:
    if a.scenarios == b.scenarios:
        return
    for key, before, after in _pairs(a.outlines(), b.outlines()):
        if key in a.scenarios or key in b.scenarios:
            old, new = (_scenario_words(side) if side else "" for side in (before, after))
            if before and after and (old == new or _layout(before) != _layout(after)):
                new += " Its layout or its profiles have changed."
            name = [side.name for side in (before, after) if side][-1]
            yield Difference("scenario", key, name, old, new, _SCENARIOS, prose=True)


def _layout(outline: "Outline") -> object:
    placed = [(p.at, p.facing, p.stance) for side in outline.players for p in side.force if p.at]
    spots = [(objective.x, objective.y) for objective in outline.objectives]
    return placed, spots, outline.terrain, outline.polygons, outline.units, outline.weapons


def _scenario_words(outline: "Outline") -> str:
    terrain = Counter(piece.kind.replace("_", " ") for piece in outline.terrain)
    objectives = (f"{each.name} ({counted(each.points, 'point')})" for each in outline.objectives)
    size = f"{inches(outline.table.width)} by {inches(outline.table.depth)}"
    facts = [
        f"{outline.name}, on a table {size}",
        outline.turns and counted(outline.turns, "turn"),
        outline.points_limit and f"{counted(outline.points_limit, 'point')} a side",
        *map(_force_words, outline.players),
        outline.objectives and f"Objectives: {', '.join(objectives)}",
        terrain and f"Terrain: {', '.join(f'{kind} ×{n}' for kind, n in terrain.items())}",
    ]
    return " ".join([*(f"{fact}." for fact in facts if fact), outline.about]).strip()


def _force_words(side: "Side") -> str:
    picks = (
        f"{pick.unit}{f' ×{pick.models}' if pick.models else ''}"
        f"{f' with {pick.upgrade}' if pick.upgrade else ''}{' in reserve' * pick.reserve}"
        for pick in side.force
    )
    return f"{side.name}, from the {side.edge}: {', '.join(picks)}"


def _contents(a: Edition, b: Edition) -> Iterator[Difference]:
    if a.games != b.games:
        old, new = (listed(GAMES[game].title for game in side.games) for side in (a, b))
        yield Difference("book", "games", "Games", old, new)
    if a.samples != b.samples:
        old, new = (_value_words(side.samples) for side in (a, b))
        yield Difference("book", "samples", "The sample units", old, new, _FORCES)
