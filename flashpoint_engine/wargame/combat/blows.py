"""One shot or Strike, from the roll to hit to the save: its distribution, and rolled play.

Shooting, grenades and close combat all come here, so a trait means the same in each.
"""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import zip_longest

from flashpoint_engine.core.chance.dice import rolled_for
from flashpoint_engine.core.chance.trials import compounded, convolved, mean_of, reduced
from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.steps import Step, Steps
from flashpoint_engine.core.words import counted, listed

from ..traits.acting import Acting, Active
from ..traits.effects import MOST_EXTRA, SAVE_DIE
from .rolls import Log, Need, Score


@dataclass(frozen=True, slots=True)
class Wounding:
    """What hits do to infantry: the roll to wound, and the target's save if it has one."""

    need: Need
    save: Need | None = None
    automatic: int = 1
    """The wounds from a hit that needs no roll."""

    @property
    def steps(self) -> Steps:
        return self.need.steps + self.save.steps if self.save else self.need.steps

    def weights(self, *, automatic: bool = False) -> tuple[int, ...]:
        """Of the wounds that one hit leaves after saves."""
        wounds = (0,) * self.automatic + (1,) if automatic else self.need.weights
        if not self.save:
            return wounds
        saved = self.save.chance
        return reduced(compounded(wounds, (saved.numerator, saved.denominator - saved.numerator)))

    def roll(self, log: Log, hits: Score, purpose: str, whose: str | None = None) -> int:
        """The wounds that these hits leave. `whose` names the target, which rolls its own saves."""
        wounds = log.roll(self.need, hits.total - hits.automatic, purpose, "wound")
        if sure := hits.automatic * self.automatic:
            wounds += sure
            text = f"{counted(hits.automatic, 'hit')} made {counted(sure, 'wound')} with no roll."
            log.say(self.need.rule, text)
        if self.save:
            with rolled_for(whose):
                purpose = f"To save, {whose}" if whose else "To save"
                wounds -= log.roll(self.save, wounds, purpose, "save")
        return wounds


@dataclass(frozen=True, slots=True)
class Blow:
    hit: Need
    wounding: Wounding

    @property
    def save(self) -> Need | None:
        return self.wounding.save

    @property
    def weights(self) -> tuple[int, ...]:
        """Of 0, 1, 2… wounds from one shot or Strike, after saves."""
        return _weights(self)

    @property
    def mean(self) -> Fraction:
        return mean_of(self.weights)


@lru_cache(maxsize=1024)
def _weights(blow: Blow) -> tuple[int, ...]:
    rolled, sure = blow.wounding.weights(), blow.wounding.weights(automatic=True)
    # By the hits that roll to wound: for a die that wounds with no roll, and for any other.
    counts = [[0] * (1 + max(score.total for score in blow.hit.outcomes)) for _ in range(2)]
    for score, weight in blow.hit.outcomes.items():
        counts[score.automatic][score.total - score.automatic] += weight
    plain, automatic = (compounded(each, rolled) for each in counts)
    pairs = zip_longest(plain, convolved(automatic, sure), fillvalue=0)
    return reduced([one * sum(sure) + other for one, other in pairs])


def hitting(need: Need, acting: Acting, *, extra: bool = True, automatic: bool = True) -> Need:
    """A roll to hit, with what traits do to it. The flags say which effects this attack has."""
    if not acting.effects:
        return need
    extras = acting.having("extra_hits") if extra else []
    sure = acting.having("auto_wound") if automatic else []
    return _scoring(need.rerolling(acting, "hit"), "extra_hits", extras, sure)


def wounding(need: Need, attacker: Acting, target: Acting) -> Wounding:
    """A roll to wound, with what the two units' traits do to it and after it."""
    if not (attacker.effects or target.effects):
        return Wounding(need)
    extras = attacker.having("extra_wounds")
    need = _scoring(need.rerolling(attacker, "wound"), "extra_wounds", extras, [])
    automatic = 1 + _extra("extra_wounds", [each for each in extras if not each.effect.faces])
    if not (saves := target.having("save")):
        return Wounding(need, None, automatic)
    best = min(saves, key=lambda each: each.effect.save or 0)
    if trait := attacker.ignoring("saves"):
        step = Step(need.rule, f"{trait} ignores the save that {best.trait} gives.")
        return Wounding(replace(need, steps=(*need.steps, step)), None, automatic)
    save = Need(need.rule, best.effect.save or 0, False, (best.step(need.rule),), SAVE_DIE)
    return Wounding(need, save, automatic)


def _extra(key: str, effects: list[Active]) -> int:
    total: int = sum(getattr(each.effect, key) for each in effects)
    if total > 2 * MOST_EXTRA:
        raise InvalidInputError(
            f"traits: {listed(dict.fromkeys(each.trait for each in effects))} give {total} "
            f"{key.replace('_', ' ')} from one die, and the limit is {2 * MOST_EXTRA}"
        )
    return total


def _scoring(need: Need, key: str, extras: list[Active], sure: list[Active]) -> Need:
    def fired(effects: list[Active], face: int) -> list[Active]:
        return [each for each in effects if face in (each.effect.faces or need.faces)]

    good = [face for face in need.faces if need.passes(face)]
    acts = [each for each in extras + sure if any(fired([each], face) for face in good)]
    if not acts:
        return need
    scores = tuple(
        Score(1 + _extra(key, fired(extras, face)), int(bool(fired(sure, face))))
        if face in good
        else Score(0)
        for face in need.faces
    )
    return replace(need, scores=scores, steps=need.steps + tuple(e.step(need.rule) for e in acts))
