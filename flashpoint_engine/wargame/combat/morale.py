"""Morale tests, and when losses call for one (W11, W26, W27)."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import product

from flashpoint_engine.core.chance.dice import Dice
from flashpoint_engine.core.chance.trials import ratio
from flashpoint_engine.core.steps import Step, Steps
from flashpoint_engine.core.words import percent

from ..rules import D6, WargameRules
from ..traits.acting import NOTHING, Acting, acting
from ..traits.conditions import Moment
from .rolls import Log, Played, Roll, plain
from .troops import Troop, most_common

Pressure = Callable[[Troop], Acting]
"""The effects that work for a unit's survivors in the attack that makes them test."""

_DICE = {"2d6": (2, D6), "d12": (1, 12)}


@dataclass(frozen=True, slots=True)
class MoraleTest:
    """The dice of a test, and the total that they must not exceed."""

    morale: int
    count: int
    sides: int
    reasons: Steps = ()
    again: frozenset[bool] = frozenset()
    """Whether a pass is rolled again, and whether a failure is: it holds True, False or both."""
    fearless: bool = False

    def passes(self, faces: tuple[int, ...]) -> bool:
        return sum(faces) <= self.morale

    @property
    def holds(self) -> Fraction:
        return _holds(self)

    @property
    def dice(self) -> str:
        return f"{self.count if self.count > 1 else 'a '}D{self.sides}"

    @property
    def words(self) -> str:
        return "no roll" if self.fearless else f"{plain(self.morale)} or lower on {self.dice}"

    @property
    def steps(self) -> Steps:
        text = f"A Morale test needs {self.words}, and passes {percent(self.holds)} of the time."
        return (*self.reasons, Step("W26", text))


@dataclass(frozen=True, kw_only=True)
class MoralePlayed(Played):
    holds: bool


@dataclass(frozen=True, kw_only=True)
class LossesPlayed(Played):
    after: Troop
    retreats: bool


@lru_cache(maxsize=256)
def _holds(test: MoraleTest) -> Fraction:
    if test.fearless:
        return Fraction(1)
    throws = list(product(range(1, test.sides + 1), repeat=test.count))
    once = Fraction(sum(map(test.passes, throws)), len(throws))
    firsts = {True: once, False: 1 - once}
    return sum(
        (p * (once if held in test.again else held) for held, p in firsts.items()), Fraction(0)
    )


def morale_test(rules: WargameRules, morale: int, effects: Acting = NOTHING) -> MoraleTest:
    if not effects.effects:
        return MoraleTest(morale, *_DICE[rules.morale_dice])
    if trait := effects.ignoring("morale"):
        step = Step("W26", f"{trait}: the unit passes every Morale test.")
        return MoraleTest(morale, *_DICE[rules.morale_dice], (step,), fearless=True)
    morale, steps = effects.stat("morale", morale, "W26")
    rerolls = [each for each in effects.effects if each.effect.roll == "morale"]
    again = frozenset(each.effect.reroll == "successes" for each in rerolls)
    steps += tuple(each.step("W26") for each in rerolls)
    return MoraleTest(morale, *_DICE[rules.morale_dice], steps, again)


def unit_test(rules: WargameRules, troop: Troop, attack: Pressure | None = None) -> MoraleTest:
    """The test that a unit takes, which for a mixed unit depends on who is in it."""
    effects = NOTHING
    if rules.traits:
        effects = attack(troop) if attack else acting(rules.traits, Moment(), troop.bearer())[0]
    values = [soldier.morale for soldier in troop.soldiers]
    if len(set(values)) == 1:
        return morale_test(rules, values[0], effects)
    solos = [soldier.morale for soldier in troop.soldiers if soldier.solo]
    if troop.solo_just_joined and solos:
        morale, why = max(solos), "A Solo joined this turn, so the unit uses the Solo's Morale"
    else:
        morale, why = most_common(values), "The mixed unit uses its most common Morale"
    test = morale_test(rules, morale, effects)
    return replace(test, reasons=(Step("W11", f"{why}, {morale}."), *test.reasons))


def roll_morale(test: MoraleTest, dice: Dice, purpose: str = "Morale test") -> MoralePlayed:
    """Take a test: after a lost fight, after heavy losses, or to regroup (W29)."""
    log, holds = Log(dice), True
    log.steps += test.reasons
    for first in () if test.fearless else (True, False):
        faces = dice.roll(test.count, test.sides, f"{purpose} ({test.words})")
        holds = test.passes(faces)
        log.add(
            Roll(
                rule="W26",
                purpose=purpose,
                needs=test.words,
                low_is_good=True,
                faces=faces,
                passed=(holds,) * len(faces),
                successes=int(holds),
                result=f"{sum(faces)} {'passes' if holds else 'fails'}",
                sides=test.sides,
            )
        )
        if not (first and holds in test.again):
            break
        purpose += ", re-rolled"
    return MoralePlayed(rolls=tuple(log.rolls), steps=tuple(log.steps), holds=holds)


def heavy_losses(rules: WargameRules, starting_models: int) -> int:
    """The casualties at which a squad must test."""
    share = ratio(rules.heavy_losses)
    return -(-starting_models * share.numerator // share.denominator)


def _squad_size(troop: Troop) -> int:
    return [soldier.solo for soldier in troop.soldiers].count(False)


def must_test(rules: WargameRules, before: Troop, after: Troop) -> bool:
    """Whether a volley that turned `before` into `after` forces the test for heavy losses."""
    if before.tested_for_losses or after.models_lost == before.models_lost:
        return False
    left = _squad_size(after)
    return left > 0 and after.models_lost >= heavy_losses(rules, left + after.models_lost)


def heavy_losses_steps(rules: WargameRules, troop: Troop, attack: Pressure | None = None) -> Steps:
    """When this unit would have to test, and what it would need."""
    if troop.tested_for_losses:
        return (Step("W27", "The squad has tested for heavy losses once, and does not again."),)
    starting = _squad_size(troop) + troop.models_lost
    losses = heavy_losses(rules, starting)
    if losses >= starting:
        return (Step("W27", "Heavy losses would leave nobody to test, so it cannot retreat."),)
    text = f"The squad tests Morale on losing {losses} or more of its {starting}, but not all."
    return (Step("W27", text), *unit_test(rules, troop, attack).steps)


def roll_for_losses(
    rules: WargameRules, before: Troop, after: Troop, dice: Dice, attack: Pressure | None = None
) -> LossesPlayed:
    """Take the test for heavy losses, if a volley has made it due."""
    if not must_test(rules, before, after):
        return LossesPlayed(rolls=(), steps=(), after=after, retreats=False)
    log, starting = Log(dice), _squad_size(after) + after.models_lost
    log.say(
        "W27", f"The squad has lost {after.models_lost} of its {starting} models, and must test."
    )
    test = roll_morale(unit_test(rules, after, attack), dice)
    log.include(test)
    if not test.holds:
        log.say("W28", "The squad retreats toward its own edge.")
    return LossesPlayed(
        rolls=tuple(log.rolls),
        steps=tuple(log.steps),
        after=replace(after, tested_for_losses=True),
        retreats=not test.holds,
    )


def retreat_chance(rules: WargameRules, before: Troop, after: Troop) -> Fraction:
    """The chance that `roll_for_losses` ends in a retreat."""
    return 1 - unit_test(rules, after).holds if must_test(rules, before, after) else Fraction(0)
