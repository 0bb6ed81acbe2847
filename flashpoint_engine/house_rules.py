"""Changed settings: a validated overlay on the book's rules."""

from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from functools import reduce
from typing import Any

from .core.errors import InvalidInputError
from .core.model import quote, spelt, suggest
from .core.settings import Value
from .rules import BOOK_RULES, Rules, book_settings
from .wargame.traits.trait import Trait, merged, read_traits

_TRAITS = "wargame.traits"


def changed(rules: Rules, changes: Mapping[str, object]) -> Rules:
    """`rules` with changes on top, given as dotted keys, nested tables or both, in any case.

    The key `traits` takes a list of traits, which replace any of the same name.
    """
    if not changes:
        return rules
    data = rules.model_dump()
    seen = set()
    for key, value in flattened(changes):
        if key in seen:
            raise InvalidInputError(f"{key}: is given twice")
        seen.add(key)
        if key == _TRAITS:
            value = merged(rules.wargame.traits, read_traits(value))
        *tables, leaf = key.split(".")
        reduce(dict.__getitem__, tables, data)[leaf] = value
    result = Rules.read(data)
    followers = {key: value for key, value in _following(rules, result).items() if key not in seen}
    return changed(result, followers)


def _following(before: Rules, after: Rules) -> dict[str, Value]:
    """The settings that move with the dice, unless they are set too."""
    moved = before.wargame.following_dice(after.wargame.hit_die, after.wargame.wound_die)
    keyed = {f"wargame.{key}": value for key, value in moved.items()}
    return {key: value for key, value in keyed.items() if value != value_of(before, key)}


def with_traits(rules: Rules, traits: Sequence[Trait | Mapping[str, object]]) -> Rules:
    """`rules` with these traits in place of all that they had."""
    return rules.but(wargame=rules.wargame.but(traits=read_traits(traits)))


def value_of(rules: Rules, key: str) -> Value:
    value: Any = reduce(getattr, key.split("."), rules)
    return value  # type: ignore[no-any-return]


def differences(rules: Rules, base: Rules = BOOK_RULES) -> dict[str, Value]:
    """The dotted keys at which `rules` differ from `base`, with their values.

    A setting that has only followed its die is left out, as `changed` moves it again.
    """
    if rules == base:
        return {}
    values = {key: value_of(rules, key) for key in book_settings()}
    implied = _following(base, rules)
    return {k: value for k, value in values.items() if value != implied.get(k, value_of(base, k))}


def flattened(table: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, object]]:
    """Each value under its dotted key. Only the keys are checked."""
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
            yield from flattened(value, f"{key}.")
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
