"""A trait: a name, its effects, and who is given it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Annotated, Any, Self

from pydantic import Field, StringConstraints

from flashpoint_engine.core.errors import InvalidInputError, as_written, located
from flashpoint_engine.core.model import Number, Whole, quote, respelt, suggest
from flashpoint_engine.core.words import counted, inches

from ..forces.profiles import MOST_TRAITS, Name
from .effects import Effect, RollName
from .parts import Sparse, part

MOST_EFFECTS = 8
"""In one trait."""
MOST_GIVEN = 100
"""Names in each of a trait's `factions`, `units` and `weapons`."""
LONGEST_TEXT = 600
NOT_COUNTED = "It is for the players to apply, and is not counted in the odds."

_Given = Annotated[tuple[Name, ...], Field(max_length=MOST_GIVEN)]


class Trait(Sparse):
    """A named special rule. With no effects it is a keyword, or a rule for people to apply.

    `factions`, `units` and `weapons` give it to rows of any roster by name, the book's included.

    >>> Trait.read({"name": "Medic", "aura": 3, "effects": [{"save": 6}]}).words
    'Ignore each wound suffered on a D6 roll of 6. Friendly units within 3″ have it too.'
    """

    name: Name
    text: Annotated[str, StringConstraints(strip_whitespace=True, max_length=LONGEST_TEXT)] = ""
    """The designer's own words."""
    effects: tuple[Effect, ...] = Field((), max_length=MOST_EFFECTS)
    points: Whole = part("Points for each model", "whole", low=-100, high=1000, default=0)
    aura: Number | None = part("Aura", "inches", low=0, high=100)
    sample: bool = False
    """Whether this book made it up, for designers to start from."""
    factions: _Given = ()
    units: _Given = ()
    weapons: _Given = ()

    @classmethod
    def read(cls, data: object) -> Self:
        """Validate `data`. A refusal names the effect by its number."""
        if isinstance(data, Mapping) and isinstance(effects := data.get("effects"), list | tuple):
            if len(effects) > MOST_EFFECTS:
                raise InvalidInputError(
                    f"effects: a trait has {MOST_EFFECTS} at most, not {len(effects):,}"
                )
            for number, effect in enumerate(effects, 1):
                with located(f"effect {number}"):
                    Effect.read(effect)
        return super().read(data)

    @property
    def words(self) -> str:
        """All that it does, in sentences. It leaves out the designer's own `text`."""
        sentences = [effect.words for effect in self.effects] or [NOT_COUNTED]
        if self.aura is not None:
            sentences.append(f"Friendly units within {inches(self.aura)} have it too.")
        if self.points:
            cost = f"{counted(abs(self.points), 'point')} {'more' if self.points > 0 else 'less'}"
            sentences.append(f"Each model that carries it costs {cost}.")
        return " ".join(sentences)

    def following(self, now: Callable[[Any, str], str | None]) -> Self:
        """Given to the same rows, where `now` says what a row of a table is now called."""
        tables = {"units": self.units, "weapons": self.weapons}
        return self.but(**{t: [now(t, n) or n for n in names] for t, names in tables.items()})

    def to_toml(self) -> dict[str, Any]:
        """Its table for tomlkit, with a line for each effect."""
        import tomlkit

        def inline(row: dict[str, Any]) -> Any:
            table = tomlkit.inline_table()
            table.update({k: inline(v) if isinstance(v, dict) else v for k, v in row.items()})
            return table

        data, effects = self.model_dump(mode="json"), tomlkit.array()
        effects.extend(map(inline, data.get("effects", ())))
        return data | {"effects": effects.multiline(len(effects) > 1)}


@as_written()
def read_traits(rows: object) -> tuple[Trait, ...]:
    """The `[[traits]]` tables of a file. A refusal names the trait and the effect."""
    if not isinstance(rows, list | tuple):
        raise InvalidInputError("traits: must be a list of tables, each under [[traits]]")
    if len(rows) > MOST_TRAITS:
        raise InvalidInputError(f"traits: there can be {MOST_TRAITS} at most, not {len(rows):,}")
    traits = []
    for number, row in enumerate(rows, 1):
        name = respelt(row, ("name",)).get("name") if isinstance(row, Mapping) else None
        with located(f"trait {quote(name) if name and isinstance(name, str) else number}"):
            traits.append(row if isinstance(row, Trait) else Trait.read_written(row))
    return tuple(traits)


def check_together(traits: Sequence[Trait], sides: Callable[[RollName], int]) -> None:
    """Refuse a repeated name, a face that its die lacks, or an undefined `enemy_has`."""
    known: dict[str, str] = {}
    for trait in traits:
        if trait.name.casefold() in known:
            raise InvalidInputError(f"more than one trait is named {quote(trait.name)}")
        known[trait.name.casefold()] = trait.name
    for trait in traits:
        for number, effect in enumerate(trait.effects, 1):
            place, wanted = f"trait {quote(trait.name)}: effect {number}", effect.when.enemy_has
            if wanted and wanted.casefold() not in known:
                raise InvalidInputError(f"{place}: when.enemy_has: {_unknown(wanted, traits)}")
            if effect.faces and (die := effect.kind.die(effect)) and effect.faces[-1] > sides(die):
                raise InvalidInputError(
                    f"{place}: faces: must be from 1 up to {sides(die)}, as the {die} roll is on "
                    f"a D{sides(die)}, not {effect.faces[-1]}"
                )


def named(traits: Sequence[Trait], names: Iterable[str]) -> tuple[Trait, ...]:
    """The traits with these names, in any letter case, each once. An unknown name is an error."""
    wanted = {name.casefold(): name for name in names}
    if not wanted:
        return ()
    found = tuple(trait for trait in traits if wanted.pop(trait.name.casefold(), None))
    for name in wanted.values():
        raise InvalidInputError(f"traits: {_unknown(name, traits)}")
    return found


def _unknown(name: str, traits: Sequence[Trait]) -> str:
    names = [trait.name for trait in traits]
    hint = suggest(name, names) if names else "define it under [[traits]] in the house rules"
    return f"no trait is named {quote(name)}; {hint}"


def merged(traits: Iterable[Trait], more: Iterable[Trait]) -> tuple[Trait, ...]:
    """`traits` with `more`, which replace any of the same name."""
    return tuple({trait.name.casefold(): trait for trait in (*traits, *more)}.values())


def undefined(traits: Iterable[Trait], names: Iterable[str]) -> tuple[Trait, ...]:
    """A trait with no effects for each of these names that `traits` lacks."""
    known = {trait.name.casefold() for trait in traits}
    return merged((), (Trait(name=name) for name in names if name.casefold() not in known))
