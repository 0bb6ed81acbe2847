"""Which effects work for a unit at one moment, and what they come to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from flashpoint_engine.core.steps import Step, Steps
from flashpoint_engine.core.words import figure, signed

from .conditions import Bearer, Moment
from .effects import Effect, Ignored, Stats
from .trait import Trait, named


@dataclass(frozen=True, slots=True)
class Active:
    """One effect whose conditions hold. `place` tells it from a twin in the same trait."""

    trait: str
    place: int
    effect: Effect

    def step(self, rule: str) -> Step:
        return Step(rule, f"{self.trait}: {_deed(self.effect)}.")


@lru_cache(maxsize=256)
def _deed(effect: Effect) -> str:
    # A step speaks of the unit that the effect works for.
    return effect.model_copy(update={"on": "bearer"}).deed


@dataclass(frozen=True, slots=True)
class Acting:
    """The effects that work for one unit: its own, and those that its enemy puts on it."""

    effects: tuple[Active, ...] = ()

    def having(self, key: str) -> list[Active]:
        """Those of one kind, by its key in `KINDS`."""
        return [each for each in self.effects if getattr(each.effect, key) is not None]

    def stat(self, stat: str, value: Any, rule: str, least: int | None = None) -> tuple[Any, Steps]:
        """A stat after every `add`, with a step for each."""
        steps = []
        for each in self.effects:
            if amount := getattr(each.effect.add, stat, 0):
                value += amount
                made = figure(value if least is None else max(least, value)).replace("-", "−")
                change = f"{signed(amount)} {Stats.parts()[stat].title}"
                steps.append(Step(rule, f"{each.trait} gives {change}, making {made}."))
        return value if least is None else max(least, value), tuple(steps)

    def ignoring(self, what: Ignored) -> str | None:
        """The name of a trait that ignores this, if there is one."""
        for each in self.effects:
            if what in (each.effect.ignore or ()):
                return each.trait
        return None


NOTHING = Acting()


def together(actings: Iterable[Acting]) -> Acting:
    """All of their effects, each once."""
    return Acting(tuple(dict.fromkeys(each for one in actings for each in one.effects)))


def acting(
    traits: Sequence[Trait], moment: Moment, unit: Bearer, enemy: Bearer | None = None
) -> tuple[Acting, Acting]:
    """What works for `unit`, and what works for its enemy."""
    found: tuple[list[Active], list[Active]] = [], []
    for side, (bearer, other) in enumerate(((unit, enemy), (enemy, unit))):
        if bearer is None or not (bearer.traits or bearer.weapon):
            continue
        for trait in named(traits, bearer.traits + bearer.weapon):
            for place, effect in enumerate(trait.effects):
                if effect.when.holds(moment, bearer, other):
                    found[side ^ (effect.on == "enemy")].append(Active(trait.name, place, effect))
    return Acting(tuple(found[0])), Acting(tuple(found[1]))
