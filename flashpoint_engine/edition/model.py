"""The edition itself, and its form as data."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from ..core.errors import InvalidInputError, as_written, located
from ..core.files.formats import Format
from ..core.files.reading import read_bytes
from ..core.model import quote, respelt
from ..core.settings import Value
from ..house_rules import changed, differences, with_traits
from ..rules import BOOK_RULES, Rules
from ..wargame.forces.own_units import (
    own_rows,
    read_units,
    stored_units,
    with_rows,
    with_samples,
    without_samples,
)
from ..wargame.forces.renaming import RosterChange
from ..wargame.forces.roster import SAMPLE_ROSTER, Roster
from ..wargame.release import Release
from ..wargame.traits.trait import Trait, undefined
from ..wording import Filled, statement
from .parts import GAMES, LONGEST_NAME, NewRule, Parts, slug

# Files and battles are imported on first use, so that a chapter does not wait for them.
if TYPE_CHECKING:
    from ..wargame.battle.scenario import Outline, Scenario
    from .differences import News

FORMAT = Format(
    "house rules",
    2,
    called="this set of house rules",
    label=None,
    version_key="format",
    by_hand=True,
)
MAIN_FILE = "edition.toml"
MOST_SCENARIOS = 50
_OWN_KEYS = (FORMAT.version_key, *Parts.model_fields, "traits", "units", "scenarios")


@dataclass(frozen=True)
class Edition:
    """House rules, with any wording, units and scenarios that go with them.

    With no arguments it is the original book. Every field is whole: `rules` has each setting,
    and `roster` each unit. A reader's edition lies on the published one that they are reading,
    its `book`, and its `changes`, JSON and TOML say only how it differs from that.

    >>> edition = Edition.read({"name": "Quick", "wargame.turns": 4})
    >>> edition.changes
    {'wargame.turns': 4}
    >>> Edition.read({"wargame.turns": 8}, edition).changes
    {'wargame.turns': 8}
    """

    rules: Rules = BOOK_RULES
    name: str = ""
    why: str = ""
    roster: Roster = field(default=SAMPLE_ROSTER, repr=False)
    release: str = ""
    games: tuple[str, ...] = GAMES
    samples: bool = True
    """Whether the roster has the original book's units."""
    wording: Mapping[str, str] = field(default_factory=dict, hash=False)
    """By rule number, Markdown with placeholders that stands in place of the rule's text."""
    notes: Mapping[str, str] = field(default_factory=dict, hash=False)
    new_rules: tuple[NewRule, ...] = ()
    scenarios: Mapping[str, "Outline"] = field(default_factory=dict, hash=False, repr=False)
    """Those that the original book does not have, by the stems of their files."""
    news: "News | None" = field(default=None, hash=False, repr=False)
    """What has changed since its earlier release, if it is published against one."""
    base: "Edition | None" = field(default=None, hash=False, repr=False)

    @classmethod
    @as_written()
    def read(cls, data: object, book: "Edition | None" = None) -> "Edition":
        """From the tables of a file, from dotted keys or from `to_json`, on top of any `book`.

        Raises InvalidInputError, which names the key at fault.
        """
        under, (own, tables) = (book or BOOK_EDITION).published(), split(data)
        units, scenarios = own.pop("units", None), own.pop("scenarios", {})
        tables |= {"traits": own.pop("traits")} if "traits" in own else {}
        parts = Parts.read_written({"games": under.games, "samples": under.samples} | own)
        roster = under._roster_with(samples=parts.samples)
        with located("units"):
            roster = roster if units is None else read_units(units, roster)
        new_rules = {rule.anchor: rule for rule in (*under.new_rules, *parts.new_rules)}
        return replace(
            under,
            rules=changed(under.rules, tables),
            name=parts.name.strip(),
            why=parts.why.strip(),
            roster=roster,
            release=parts.release.strip(),
            games=parts.games,
            samples=parts.samples,
            wording={n: text for n, text in {**under.wording, **parts.wording}.items() if text},
            notes={n: text for n, text in {**under.notes, **parts.notes}.items() if text},
            new_rules=tuple(new_rules.values()),
            scenarios={**under.scenarios, **_scenarios(scenarios)},
        )

    @classmethod
    def load(cls, path: str | Path) -> "Edition":
        """From a house-rules file, a folder or a zip. An edition.toml stands for its folder.

        Raises InvalidInputError, which names the file and the fault.
        """
        from ..core.files.folders import LARGEST_ZIP, files_in_folder
        from .files import from_files

        path = Path(path)
        if path.name.lower() == MAIN_FILE and path.is_file() and not path.is_symlink():
            path = path.parent
        with located(path):
            if path.is_dir():
                return from_files(files_in_folder(path), BOOK_EDITION)._playable()
            return cls.from_bytes(read_bytes(path, LARGEST_ZIP))

    @classmethod
    def from_bytes(cls, data: bytes, book: "Edition | None" = None) -> "Edition":
        """From the content of a house-rules file or of a zip, on top of any `book`."""
        from ..core.files.folders import files_in_zip, is_zip
        from .files import from_files, tables_in

        if is_zip(data):
            return from_files(files_in_zip(data), book or BOOK_EDITION)._playable()
        return cls.read(tables_in(data), book)._playable()

    def _playable(self) -> Self:
        if "wargame" in self.games and not self.roster.fielded():
            raise InvalidInputError(
                f"samples: is false, so it needs its own units, in a units.csv beside {MAIN_FILE}"
            )
        return self

    @property
    def book(self) -> "Edition":
        """The published edition that this one lies on, or else the original book."""
        return self.base or BOOK_EDITION

    def published(self) -> "Edition":
        """This edition as the book of a reader who has no house rules of their own."""
        whole = self.flattened()
        if whole == BOOK_EDITION:
            return BOOK_EDITION
        return replace(whole, name="", why="", release="", base=whole)

    def flattened(self) -> "Edition":
        """The same rules, as changes to the original book."""
        if not self.base:
            return self
        named = self if self.name else self.base
        return replace(self, name=named.name, why=named.why, release=named.release, base=None)

    @property
    def title(self) -> str:
        """Its name and its release, such as "Ash and Iron 0.2"."""
        return f"{self.name} {self.release}".strip()

    @property
    def as_played(self) -> Release:
        """How a battle's save and its result name it. A reader's changes are house rules."""
        named = self if self.release or (self.name and not self.base) else self.book
        changed = (self.rules.wargame, self.roster) != (named.rules.wargame, named.roster)
        return Release(name=named.name, release=named.release, house_rules=changed)

    @property
    def storage_id(self) -> str:
        """What a browser keeps its readers' work under: the same for every release of one name."""
        name = " ".join(self.name.casefold().split())
        digest = hashlib.sha256(name.encode(errors="replace")).hexdigest()[:8]
        return name and f"{slug(name)}-{digest}"

    @cached_property
    def changes(self) -> dict[str, Value]:
        """The settings that differ from the book, by dotted key."""
        return differences(self.rules, self.book.rules)

    @cached_property
    def additions(self) -> dict[str, Any]:
        """All that differs from the book, but for its heading and its settings, as JSON data."""
        book, bare = self.book, self.without_units()
        data = {
            "games": self.games != book.games and list(self.games),
            "traits": [t.model_dump(mode="json") for t in self.traits if t not in book.traits],
            "wording": _changed_texts(self.wording, book.wording),
            "notes": _changed_texts(self.notes, book.notes),
            "new_rules": [r.model_dump() for r in self.new_rules if r not in book.new_rules],
            "units": self.roster != bare.roster and stored_units(self.roster, base=bare.roster),
            "scenarios": {
                name: outline.to_data()
                for name, outline in self.scenarios.items()
                if outline != book.scenarios.get(name)
            },
        }
        samples = {"samples": self.samples} if self.samples != book.samples else {}
        return samples | {key: value for key, value in data.items() if value}

    @property
    def traits(self) -> tuple[Trait, ...]:
        return self.rules.wargame.traits

    @cached_property
    def every_trait(self) -> tuple[Trait, ...]:
        """With one of no effects for each name that only a unit or a weapon gives."""
        return self.traits + undefined(self.traits, self.roster.trait_names)

    @property
    def touched(self) -> tuple[str, ...]:
        """The games whose settings or traits it changes."""
        games = [key.partition(".")[0] for key in self.changes]
        return tuple(dict.fromkeys(games + ["wargame"] * ("traits" in self.additions)))

    @cached_property
    def fielded(self) -> Roster:
        """Its roster under its traits, for prices, cards and the parts of questions."""
        return self.roster.under(self.rules.wargame)

    @property
    def count(self) -> int:
        """How many things it changes or adds, apart from units. With 0, it is the book."""
        return count_of(self.changes | self.additions)

    @cached_property
    def own_units(self) -> Roster:
        """Those that its book lacks, with the leaders and weapons that they name."""
        own = without_samples(self.roster, base=self.without_units().roster)
        return own.model_copy(update={"renamed": self.roster.renamed})

    def with_changes(self, changes: Mapping[str, object]) -> Self:
        """This edition with dotted keys changed on top."""
        return replace(self, rules=changed(self.rules, changes))

    def with_units(self, units: Roster | None) -> Self:
        """With these beside its own, in place of any of the same name."""
        if not units:
            return self
        roster, scenarios = with_samples(units, self.roster), self.scenarios
        if scenarios and roster.renamed:
            from .files import following

            scenarios = {name: following(each, roster) for name, each in scenarios.items()}
        rules = self.rules
        if self.traits and roster.renamed:
            change = RosterChange(roster, roster)
            rules = with_traits(rules, [each.following(change.name) for each in self.traits])
        return replace(self, rules=rules, roster=roster, scenarios=scenarios)

    def without_units(self) -> Self:
        """With its book's roster. A browser keeps a reader's units apart from their rules."""
        return replace(self, roster=self.book._roster_with(samples=self.samples))

    def _roster_with(self, *, samples: bool) -> Roster:
        if samples == self.samples:
            return self.roster
        before, after = (Roster(), SAMPLE_ROSTER) if samples else (SAMPLE_ROSTER, Roster())
        return with_rows(*own_rows(self.roster, before), after)

    def statement(self, number: str, *, for_reference: bool = False) -> Filled:
        """A rule in Markdown, as this edition words it and with its numbers."""
        worded = self.wording.get(number, "")
        return statement(number, self.rules, worded, self.book.rules, for_reference=for_reference)

    def original(self, number: str) -> str:
        """What the book says in place of `statement(number)`."""
        book = self.book
        return statement(number, book.rules, book.wording.get(number, ""), self.rules).text

    def outlines(self) -> dict[str, "Outline"]:
        """The scenarios on offer, its own first. The original's go when their units do."""
        from ..wargame.battle.scenario import SCENARIOS, Scenario

        books = SCENARIOS if self.samples or not self.scenarios else ()
        return {
            **self.scenarios,
            **{n: Scenario.named(n) for n in books if n not in self.scenarios},
        }

    @property
    def usual_scenario(self) -> str:
        """The one to offer first."""
        return next(iter(self.scenarios), "standard")

    def scenario(self, name: str) -> "Scenario":
        """One of its scenarios or of the book's, fielded from its roster.

        Raises InvalidInputError if it has none of that name, or lacks one of its units.
        """
        return self.outline(name).fielded(self.roster)

    def outline(self, name: str) -> "Outline":
        outlines = self.outlines()
        if (key := name.strip().casefold()) not in outlines:
            known = ", ".join(outlines)
            raise InvalidInputError(f"no scenario is named {quote(name)}; allowed: {known}")
        return outlines[key]

    def to_json(self) -> dict[str, Any]:
        """Data that `read` accepts, with each changed setting under its dotted key."""
        heading = {"name": self.name, "why": self.why}
        release = {"release": self.release} if self.release else {}
        return FORMAT.labelled(heading | release | self.changes | self.additions)

    def to_toml(self) -> str:
        """One file that holds it all, with the book's value beside each changed setting."""
        from .files import to_toml

        return to_toml(self)

    def to_files(self) -> dict[str, bytes]:
        """The whole edition's folder, by path."""
        from .files import to_files

        return to_files(self.flattened())

    def to_zip(self) -> bytes:
        """The whole edition, as `load` and `from_bytes` read it."""
        from ..core.files.folders import zipped

        return zipped(self.to_files())


BOOK_EDITION = Edition()


@as_written()
def split(data: object) -> tuple[dict[str, Any], dict[str, Any]]:
    """An edition's own keys, and then its settings. Only its format is checked."""
    if not isinstance(data, Mapping):
        raise InvalidInputError("house rules must be a table of keys and values")
    tables = respelt(data, _OWN_KEYS)
    return FORMAT.opened({key: tables.pop(key) for key in _OWN_KEYS if key in tables}), tables


def count_of(data: Mapping[str, Any]) -> int:
    """The changes in JSON data that has no name: each setting, text, trait and scenario."""
    return sum(
        len(part) if isinstance(part, list | dict) and key != "games" else 1
        for key, part in data.items()
        if key not in ("units", "release")
    )


def as_edition(rules: Edition | Rules | None) -> Edition:
    """What a caller gave as its rules. None is the book's."""
    if isinstance(rules, Edition):
        return rules
    if rules is None or isinstance(rules, Rules):
        return Edition(rules or BOOK_RULES)
    raise InvalidInputError(
        f"rules: give HouseRules.read(data) or HouseRules.load(path), not {quote(rules)}"
    )


def scenario_name(written: str) -> str:
    """What a scenario goes by, which is also the stem of its file on any system."""
    name = written.strip().casefold().removesuffix(".toml")
    if not re.fullmatch(rf'(?!\.|~\$)[^\x00-\x1f/\\:*?"<>|]{{1,{LONGEST_NAME}}}', name):
        raise InvalidInputError(f"{quote(written)} cannot be the name of a scenario's file")
    return name


def _scenarios(data: object) -> dict[str, "Outline"]:
    if not isinstance(data, Mapping) or len(data) > MOST_SCENARIOS:
        raise InvalidInputError(f"scenarios: must be a table of {MOST_SCENARIOS} at most, by name")
    found = {}
    for name, tables in data.items():
        from ..wargame.battle.scenario import Outline

        with located(f"scenarios.{name}"):
            found[scenario_name(str(name))] = Outline.read_written(tables)
    return found


def _changed_texts(texts: Mapping[str, str], books: Mapping[str, str]) -> dict[str, str]:
    """An empty text takes the book's away."""
    every = {**dict.fromkeys(books, ""), **texts}
    return {number: text for number, text in every.items() if text != books.get(number)}
