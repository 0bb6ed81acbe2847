"""The shape of a turn (W1, W2), reserves (W4), and the count after the last turn (W33)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from typing import Literal

from ..core.chance.dice import Dice, rolled_for
from ..core.errors import InvalidInputError
from ..core.steps import Step, Steps
from ..core.words import counted, figure, listed
from .combat.rolls import Log, Need, Roll
from .rules import D6, WargameRules
from .traits.acting import NOTHING, Acting

Round = Literal["initiative", "order", "deployment", "movement", "attack"]
ROUNDS: tuple[Round, ...] = ("initiative", "order", "deployment", "movement", "attack")
MOST_PLAYERS = 12


@dataclass(frozen=True)
class Initiative:
    players: tuple[str, ...]
    """From first to last."""
    throws: tuple[tuple[tuple[str, int], ...], ...]
    """Each player's face in the first throw, and then in each throw that broke a tie."""
    steps: Steps


@dataclass(frozen=True)
class OrderOfPlay:
    moves: tuple[tuple[str, Round], ...]
    """Who acts in which round, from the Order round to the end of the turn."""
    steps: Steps


@dataclass(frozen=True)
class Arrival:
    arrives: bool
    face: int
    steps: Steps
    rolls: tuple[Roll, ...]


@dataclass(frozen=True)
class Result:
    scores: Mapping[str, int]
    winner: str | None
    """None for a draw."""
    steps: Steps


def roll_initiative(rules: WargameRules, players: Sequence[str], dice: Dice) -> Initiative:
    """Rank the players. Those who tie roll again among themselves, for their places only."""
    _check(players)
    ranked: list[str] = []
    throws: list[tuple[tuple[str, int], ...]] = []
    waiting, steps = [tuple(players)], []
    while waiting:
        group = waiting.pop(0)
        if len(group) == 1:
            ranked += group
            continue
        faces = {name: _initiative_die(name, dice) for name in group}
        rolls = listed(f"{name} rolls {face}" for name, face in faces.items())
        again = f"{listed(group)} are tied, so they roll again: " if throws else ""
        steps.append(Step("W2", f"{again}{rolls}."))
        throws.append(tuple(faces.items()))
        high_first = sorted(group, key=faces.__getitem__, reverse=True)
        waiting[:0] = [tuple(tied) for _, tied in groupby(high_first, key=faces.__getitem__)]
    rest = ", then ".join(ranked[1:])
    steps.append(Step("W2", f"{ranked[0]} has the initiative, ahead of {rest}."))
    return Initiative(tuple(ranked), tuple(throws), tuple(steps))


def _initiative_die(player: str, dice: Dice) -> int:
    with rolled_for(player):
        return dice.roll(1, D6, f"{player}'s initiative")[0]


def order_of_play(rules: WargameRules, players: Sequence[str]) -> OrderOfPlay:
    """The rest of the turn, for `players` in initiative order."""
    _check(players)
    rounds, first = ROUNDS[1:], players[0]
    match rules.initiative:
        case "first_each_round":
            moves = [(name, round_) for round_ in rounds for name in players]
            text = f"Everyone acts in every round, and {first} goes first each time."
        case "whole_turn_first":
            moves = [(name, round_) for name in players for round_ in rounds]
            text = f"{first} plays all the remaining rounds before {players[1]} begins."
        case "winner_only":
            moves = [(first, round_) for round_ in rounds]
            text = f"Only {first} acts this turn."
    return OrderOfPlay(tuple(moves), (Step("W2", text),))


def reserves_need(rules: WargameRules, effects: Acting = NOTHING) -> Need:
    """What a unit needs to come on to the table. High is good."""
    need = Need("W4", rules.reserves_arrive_on, low_is_good=False, always_rolled=True)
    return need.rerolling(effects, "reserves")


def roll_reserves(
    rules: WargameRules, dice: Dice, unit: str = "The unit", effects: Acting = NOTHING
) -> Arrival:
    """One unit's roll to come on to the table."""
    need, log = reserves_need(rules, effects), Log(dice)
    arrives = log.throw(need, 1, f"To arrive, {unit}", ("waits", "arrives").__getitem__).total
    faces = [roll.faces[0] for roll in log.rolls]
    rolled = f"{unit} needs {need.number} or more, and rolls {', then '.join(map(str, faces))}."
    depth = counted(rules.reserves_depth, "inch", "inches")
    text = f"It arrives within {depth} of its own table edge, and counts as having moved."
    ending = text if arrives else "It waits, and may try again next turn."
    steps = (*need.steps, Step("W4", rolled), Step("W4", ending))
    return Arrival(bool(arrives), faces[-1], steps, tuple(log.rolls))


def arrived_by(rules: WargameRules, turn: int) -> Fraction:
    """The chance that a reserve which rolls every turn has arrived by the end of `turn`."""
    if not 0 <= turn <= rules.turns:
        raise InvalidInputError(f"turn: must be from 0 up to {rules.turns}, not {turn}")
    return 1 - (1 - reserves_need(rules).chance) ** turn


def objective_holder(rules: WargameRules, nearest: Mapping[str, float]) -> tuple[str | None, Step]:
    """Who holds an objective, given each player's nearest model that is not retreating."""
    near = [name for name, inches in nearest.items() if inches <= rules.objective_reach]
    within = f"within {counted(rules.objective_reach, 'inch', 'inches')}"
    if len(near) == 1:
        return near[0], Step("W33", f"Only {near[0]} has a model {within}, and so holds it.")
    if near:
        return None, Step("W33", f"{listed(near)} each have a model {within}, so nobody holds it.")
    return None, Step("W33", f"No model is {within}, so nobody holds it.")


def final_result(lost: Mapping[str, int], objectives: Mapping[str, int]) -> Result:
    """Score a battle from each player's points of units lost and of objectives held."""
    _check(list(lost))
    if strangers := objectives.keys() - lost.keys():
        raise InvalidInputError(f"objectives: {listed(sorted(strangers))} is not playing")
    scores, steps = {}, []
    for name in lost:
        kills, held = sum(lost.values()) - lost[name], objectives.get(name, 0)
        scores[name] = kills + held
        sum_ = f"{figure(kills)} for enemy units and {figure(held)} for objectives"
        steps.append(Step("W33", f"{name} scores {sum_}: {figure(scores[name])} in all."))
    best = [name for name, score in scores.items() if score == max(scores.values())]
    if len(best) > 1:
        steps.append(Step("W35", f"{listed(best)} are level, so the battle is a draw."))
        return Result(scores, None, tuple(steps))
    steps.append(Step("W33", f"{best[0]} has the highest score, and wins."))
    return Result(scores, best[0], tuple(steps))


def _check(players: Sequence[str]) -> None:
    if not 2 <= len(players) <= MOST_PLAYERS:
        raise InvalidInputError(f"players: give from 2 up to {MOST_PLAYERS}, not {len(players)}")
    if len(set(players)) < len(players):
        raise InvalidInputError("players: each needs a different name")
