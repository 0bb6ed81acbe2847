"""What a D6 must show, and the record of dice that were rolled."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from flashpoint_engine.core.chance.dice import Dice
from flashpoint_engine.core.steps import Step, Steps
from flashpoint_engine.core.words import counted, listed, signed

from ..rules import D6

Modifier = tuple[int, str, str]
"""How much, what for, and the rule behind it."""


@dataclass(frozen=True, slots=True)
class Need:
    """The number that each D6 needs, and the steps that led to it."""

    rule: str
    number: int
    low_is_good: bool
    steps: Steps = ()

    @property
    def ways(self) -> int:
        """How many of the six faces succeed."""
        return self.number if self.low_is_good else D6 + 1 - self.number

    @property
    def chance(self) -> Fraction:
        return Fraction(self.ways, D6)

    @property
    def words(self) -> str:
        """Such as "3 or lower", "5 or higher", "always" or "never"."""
        if self.ways in (0, D6):
            return "always" if self.ways else "never"
        if self.ways == 1:
            return f"a {self.number}"
        return f"{self.number} or {'lower' if self.low_is_good else 'higher'}"

    def passes(self, face: int) -> bool:
        return face <= self.number if self.low_is_good else face >= self.number

    def told(self, verb: str) -> str:
        """Such as "hits on 3 or lower" or "never wounds"."""
        return f"{self.words} {verb}" if self.ways in (0, D6) else f"{verb} on {self.words}"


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
        """Roll `count` dice, and return how many succeed."""
        if not count:
            return 0
        certain = need.ways in (0, D6)
        faces = () if certain else self.dice.roll(count, D6, f"{purpose} ({need.words})")
        passed = tuple(map(need.passes, faces))
        successes = count if need.ways == D6 else sum(passed)
        self.add(
            Roll(
                rule=need.rule,
                purpose=purpose,
                needs=need.words,
                low_is_good=need.low_is_good,
                faces=faces,
                passed=passed,
                successes=successes,
                result=counted(successes, noun),
            )
        )
        return successes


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
