"""What a die must show, the one distribution of a roll, and the one way to roll it."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from flashpoint_engine.core.chance.dice import Dice, OutOfDiceError
from flashpoint_engine.core.chance.trials import reduced
from flashpoint_engine.core.steps import Step, Steps
from flashpoint_engine.core.words import counted, listed, signed

from ..rules import D6
from ..traits.acting import Acting
from ..traits.effects import RollName

Modifier = tuple[int, str, str]
"""How much, what for, and the rule behind it."""


class Score(NamedTuple):
    """What some dice came to: their successes, and how many of those wound with no roll."""

    total: int
    automatic: int = 0


@dataclass(frozen=True, slots=True)
class Need:
    """The number that each die needs, what its faces do, and the steps that led to it."""

    rule: str
    number: int
    low_is_good: bool
    steps: Steps = field(default=(), compare=False)
    sides: int = D6
    again: frozenset[int] = frozenset()
    """The first faces that are rolled again."""
    scores: tuple[Score, ...] = ()
    """For each final face, if one that succeeds may do more than score 1."""
    always_rolled: bool = False

    @property
    def faces(self) -> range:
        return range(1, self.sides + 1)

    @property
    def ways(self) -> int:
        """How many faces succeed. For odds, use `chance` or `weights`, which count re-rolls."""
        ways = self.number if self.low_is_good else self.sides + 1 - self.number
        return min(max(ways, 0), self.sides)

    @property
    def certain(self) -> bool:
        """Whether it always succeeds, or never does."""
        return self.ways in (0, self.sides)

    @property
    def outcomes(self) -> Mapping[Score, int]:
        """The weight of each thing that one die can come to. All its odds are read from this."""
        return _odds(self).outcomes

    @property
    def weights(self) -> tuple[int, ...]:
        """Of 0, 1, 2… successes from one die."""
        return _odds(self).weights

    @property
    def chance(self) -> Fraction:
        """That one die succeeds."""
        return _odds(self).chance

    @property
    def words(self) -> str:
        """Such as "3 or lower", "5 or higher", "always" or "never"."""
        if self.certain:
            return "always" if self.ways else "never"
        if self.ways == 1:
            return f"{'an' if self.number in (8, 11, 18) else 'a'} {self.number}"
        return f"{self.number} or {'lower' if self.low_is_good else 'higher'}"

    def passes(self, face: int) -> bool:
        return face <= self.number if self.low_is_good else face >= self.number

    def score(self, face: int) -> Score:
        return self.scores[face - 1] if self.scores else Score(int(self.passes(face)))

    def told(self, verb: str) -> str:
        """Such as "hits on 3 or lower" or "never wounds"."""
        return f"{self.words} {verb}" if self.certain else f"{verb} on {self.words}"

    def rerolling(self, acting: Acting, roll: RollName) -> "Need":
        """With the re-rolls that traits give to this roll."""
        need = self
        for each in acting.effects:
            if each.effect.roll == roll:
                wanted = each.effect.reroll == "successes"
                faces = {f for f in each.effect.faces or self.faces if self.passes(f) == wanted}
                if faces and self.ways:
                    steps = (*need.steps, each.step(self.rule))
                    need = replace(need, again=need.again | faces, steps=steps)
        return need


class _Odds(NamedTuple):
    outcomes: Mapping[Score, int]
    weights: tuple[int, ...]
    chance: Fraction


@lru_cache(maxsize=1024)
def _odds(need: Need) -> _Odds:
    outcomes: Counter[Score] = Counter()
    for face in need.faces:
        outcomes[need.score(face)] += len(need.again) + need.sides * (face not in need.again)
    weights = [0] * (1 + max(score.total for score in outcomes))
    for score, weight in outcomes.items():
        weights[score.total] += weight
    return _Odds(outcomes, reduced(weights), 1 - Fraction(weights[0], sum(weights)))


@dataclass(frozen=True, slots=True, kw_only=True)
class Roll:
    """One handful of dice. It has no faces when the result was certain, as none are rolled."""

    rule: str
    purpose: str
    needs: str
    low_is_good: bool
    faces: tuple[int, ...]
    passed: tuple[bool, ...]
    """For each face, whether it did what the roller wanted."""
    successes: int
    result: str
    sides: int = D6

    @property
    def step(self) -> Step:
        shown = f"rolled {listed(map(str, self.faces))}" if self.faces else "no roll is needed"
        return Step(self.rule, f"{self.purpose} ({self.needs}): {shown}. {self.result}.")


@dataclass(frozen=True, kw_only=True)
class Played:
    """Something played out with dice: the rolls in order, and the whole story as steps."""

    rolls: tuple[Roll, ...]
    steps: Steps


class Log:
    """Gathers the rolls and steps of one piece of play."""

    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.rolls: list[Roll] = []
        self.steps: list[Step] = []

    def say(self, rule: str, text: str) -> None:
        self.steps.append(Step(rule, text))

    def add(self, roll: Roll) -> None:
        self.rolls.append(roll)
        self.steps.append(roll.step)

    def include(self, played: Played) -> None:
        self.rolls += played.rolls
        self.steps += played.steps

    def roll(self, need: Need, count: int, purpose: str, noun: str) -> int:
        """Roll `count` dice, and return their successes."""
        return self.throw(need, count, purpose, lambda total: counted(total, noun)).total

    def _faces(
        self, need: Need, again: frozenset[int], count: int, purpose: str
    ) -> tuple[int, ...]:
        try:
            return self.dice.roll(count, need.sides, purpose)
        except OutOfDiceError as wanted:
            kinds = {(need.passes(f), f in again, need.score(f)): f for f in need.faces}
            if sorted(passes for passes, *_ in kinds) == [False, True]:
                bad, good = (kinds[kind] for kind in sorted(kinds, key=lambda kind: kind[0]))
                wanted.either = good, bad
            raise

    def throw(self, need: Need, count: int, purpose: str, told: Callable[[int], str]) -> Score:
        """Roll `count` dice, and then those that are re-rolled. `told` words the successes."""
        # Dice are left alone when every face would come to the same.
        rolled = need.always_rolled or not need.certain or len(set(need.scores)) > 1
        again = need.again if rolled else frozenset()
        total, automatic, ending = 0, 0, ""
        while count:
            faces = self._faces(need, again, count, f"{purpose} ({need.words})") if rolled else ()
            kept = [need.score(face) for face in faces or (1,) * count if face not in again]
            successes, count = sum(score.total for score in kept), count - len(kept)
            total += successes
            automatic += sum(score.automatic for score in kept)
            result = told(total) + ending
            result += f", {automatic} of them wounding with no roll" if automatic else ""
            result += f", with {count} to re-roll" if count else ""
            self.add(
                Roll(
                    rule=need.rule,
                    purpose=purpose,
                    needs=need.words,
                    low_is_good=need.low_is_good,
                    faces=faces,
                    passed=tuple(map(need.passes, faces)),
                    successes=successes,
                    result=result,
                    sides=need.sides,
                )
            )
            again, purpose, ending = frozenset(), f"{purpose}, re-rolled", " in the end"
        return Score(total, automatic)


def modified(stat: str, value: int, modifiers: Iterable[Modifier]) -> tuple[int, Steps]:
    """A stat after its modifiers, with a step for each that counts."""
    steps = []
    for amount, cause, rule in modifiers:
        if amount:
            value += amount
            steps.append(
                Step(rule, f"{cause} gives {signed(amount)} {stat}, making {plain(value)}.")
            )
    return value, tuple(steps)


def plain(value: int) -> str:
    """A whole number with a real minus sign."""
    return str(value) if value >= 0 else f"−{-value}"


def once(steps: Iterable[Step]) -> Steps:
    """The steps without repeats, for weapons that share some of their working."""
    return tuple(dict.fromkeys(steps))
