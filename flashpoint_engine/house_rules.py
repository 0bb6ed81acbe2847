"""House rules: a validated overlay on the book's rules, and its TOML file."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property, reduce
from pathlib import Path
from typing import Any, Self

from pydantic import Field

from .core.errors import InvalidInputError, as_written, located
from .core.files.formats import Format
from .core.files.reading import decode, parse_toml, read_bytes
from .core.model import Model, quote, spelt, suggest
from .core.settings import Value
from .rules import BOOK_RULES, Rules, book_settings
from .wargame.traits.trait import Trait, merged, read_traits

FORMAT = Format(
    "house rules",
    2,
    called="this set of house rules",
    label=None,
    version_key="format",
    by_hand=True,
)
LONGEST_NAME = 80
LONGEST_WHY = 600
_TRAITS = "wargame.traits"


def changed(rules: Rules, changes: Mapping[str, object]) -> Rules:
    """`rules` with changes on top, given as dotted keys, nested tables or both, in any case.

    The key `traits` takes a list of traits, which replace any of the same name.
    """
    if not changes:
        return rules
    data = rules.model_dump()
    seen = set()
    for key, value in _flatten(changes):
        if key in seen:
            raise InvalidInputError(f"{key}: is given twice")
        seen.add(key)
        if key == _TRAITS:
            value = merged(rules.wargame.traits, read_traits(value))
        *tables, leaf = key.split(".")
        reduce(dict.__getitem__, tables, data)[leaf] = value
    return Rules.read(data)


def with_traits(rules: Rules, traits: Sequence[Trait | Mapping[str, object]]) -> Rules:
    """`rules` with these traits in place of all that they had."""
    return rules.but(wargame=rules.wargame.but(traits=read_traits(traits)))


def value_of(rules: Rules, key: str) -> Value:
    value: Any = reduce(getattr, key.split("."), rules)
    return value  # type: ignore[no-any-return]


def differences(rules: Rules, base: Rules = BOOK_RULES) -> dict[str, Value]:
    """The dotted keys at which `rules` differ from `base`, with their values."""
    if rules == base:
        return {}
    values = {key: value_of(rules, key) for key in book_settings()}
    return {key: value for key, value in values.items() if value != value_of(base, key)}


def _flatten(table: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, object]]:
    settings = book_settings()
    for name, value in table.items():
        key = prefix + _normal(str(name))
        if key in ("traits", _TRAITS):
            yield _TRAITS, value
        elif key in settings:
            yield key, spelt(value, settings[key].options)
        elif not (inside := _keys_under(f"{key}.")):
            raise InvalidInputError(f"{quote(key)}: no such rule; {_nearest(key)}")
        elif isinstance(value, Mapping):
            yield from _flatten(value, f"{key}.")
        else:
            raise InvalidInputError(f"{key}: is a table; set one of {', '.join(inside)}")


def _normal(word: str) -> str:
    return word.strip().lower().replace("defense", "defence").replace("armor", "armour")


def _keys_under(prefix: str) -> list[str]:
    inside = (key.removeprefix(prefix) for key in book_settings() if key.startswith(prefix))
    return list(dict.fromkeys(key.partition(".")[0] for key in inside))


def _nearest(key: str) -> str:
    elsewhere = [k for k in book_settings() if k.endswith("." + key.rpartition(".")[2])]
    if len(elsewhere) == 1:
        return f"did you mean {elsewhere[0]!r}?"
    prefix = ""
    for word in key.split("."):
        if word not in (known := _keys_under(prefix)):
            break
        prefix += f"{word}."
    if not known:
        return f"did you mean {prefix[:-1]!r}?"
    close = get_close_matches(key[:80], book_settings(), n=1, cutoff=0.9)
    return f"did you mean {close[0]!r}?" if close else suggest(word, known)


def tables_in(file: bytes) -> dict[str, Any]:
    """A blank file is a failed save. Taken for the book's rules, it would wipe the reader's."""
    text = decode(file)
    if not text.strip():
        raise InvalidInputError("the file is empty")
    return parse_toml(text)


class _Heading(Model):
    name: str = Field("", max_length=LONGEST_NAME)
    why: str = Field("", max_length=LONGEST_WHY)


@dataclass(frozen=True)
class HouseRules:
    """A named set of changes. `rules` is the whole result, ready for `ask`."""

    rules: Rules = BOOK_RULES
    name: str = ""
    why: str = ""

    @classmethod
    @as_written()
    def read(cls, data: object) -> Self:
        """From the tables of a house-rules file, or from dotted keys."""
        if not isinstance(data, Mapping):
            raise InvalidInputError("house rules must be a table of keys and values")
        words = (FORMAT.version_key, *_Heading.model_fields)
        own = {key: word for key in data if (word := str(key).lower()) in words}
        heading = _Heading.read(FORMAT.opened({word: data[key] for key, word in own.items()}))
        changes = {key: value for key, value in data.items() if key not in own}
        return cls(changed(BOOK_RULES, changes), heading.name.strip(), heading.why.strip())

    @classmethod
    def load(cls, path: str | Path) -> Self:
        """From a TOML file."""
        with located(path):
            return cls.read(tables_in(read_bytes(path)))

    @cached_property
    def changes(self) -> dict[str, Value]:
        """What differs from the book, by dotted key."""
        return differences(self.rules)

    @property
    def traits(self) -> tuple[Trait, ...]:
        return self.rules.wargame.traits

    @property
    def count(self) -> int:
        """How many changes and traits it has. With 0, these are the book's rules."""
        return len(self.changes) + len(self.traits)

    def to_json(self) -> dict[str, Any]:
        """Flat data that `read` accepts."""
        traits = {"traits": [t.model_dump(mode="json") for t in self.traits]} if self.traits else {}
        return FORMAT.labelled({"name": self.name, "why": self.why, **self.changes, **traits})

    def to_toml(self) -> str:
        """A house-rules file, with the book's value beside each change."""
        import tomlkit

        heading = {"name": self.name, "why": self.why, **FORMAT.labelled({})}
        document = tomlkit.document()
        document.update({key: value for key, value in heading.items() if value})
        for key, value in self.changes.items():
            game, *path = key.split(".")
            setting, item = book_settings()[key], tomlkit.item(value)
            item.comment(f"{setting.rule}; the book has {tomlkit.item(setting.value).as_string()}")
            if game not in document:
                document.add(game, tomlkit.table())
            table: Any = document[game]
            table.add(tomlkit.key(path), item)
        if self.traits:
            document["traits"] = [trait.to_toml() for trait in self.traits]
        return tomlkit.dumps(document)


def as_house_rules(rules: HouseRules | Rules | None) -> HouseRules:
    """What a caller gave as its rules. None is the book's."""
    if isinstance(rules, HouseRules):
        return rules
    if rules is None or isinstance(rules, Rules):
        return HouseRules(rules or BOOK_RULES)
    raise InvalidInputError(
        f"rules: give HouseRules.read(data) or HouseRules.load(path), not {quote(rules)}"
    )
