"""The dice that open a turn: initiative and reserves (W2, W4)."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..core.dice import Dice
from ..core.words import figure, listed
from .rolls import Log, Need, Played, Roll
from .rules import D6, WargameRules


@dataclass(frozen=True, kw_only=True)
class InitiativePlayed(Played):
    order: tuple[int, ...]
    """The players' places in the list given, from first to act to last."""


@dataclass(frozen=True, kw_only=True)
class ReservesPlayed(Played):
    arrives: bool


def roll_initiative(players: Sequence[str], dice: Dice) -> InitiativePlayed:
    """Everyone rolls, and those who tie roll again among themselves."""
    log, order = Log(dice), []
    waiting = [list(range(len(players)))]
    while waiting:
        tied = waiting.pop()
        if len(tied) < 2:
            order += tied
            continue
        purpose = f"Initiative for {listed(players[player] for player in tied)}"
        faces = dice.roll(len(tied), D6, purpose)
        log.add(
            Roll(
                rule="W2",
                purpose=purpose,
                needs="highest first",
                low_is_good=False,
                faces=faces,
                passed=tuple(face == max(faces) for face in faces),
                successes=faces.count(max(faces)),
                result="No ties" if len(set(faces)) == len(faces) else "Ties roll again",
            )
        )
        for value in sorted(set(faces)):
            waiting.append([p for p, face in zip(tied, faces, strict=True) if face == value])
    log.say("W2", f"{players[order[0]]} has the initiative.")
    return InitiativePlayed(rolls=tuple(log.rolls), steps=tuple(log.steps), order=tuple(order))


def reserves_need(rules: WargameRules) -> Need:
    return Need("W4", rules.reserves_arrive_on, low_is_good=False)


def roll_reserves(rules: WargameRules, dice: Dice) -> ReservesPlayed:
    log = Log(dice)
    arrives = log.roll(reserves_need(rules), 1, "Reserves", "arrival") > 0
    where = f"arrives within {figure(rules.reserves_depth)}″ of its own edge"
    log.say("W4", f"The unit {where if arrives else 'waits for the next turn'}.")
    return ReservesPlayed(rolls=tuple(log.rolls), steps=tuple(log.steps), arrives=arrives)
