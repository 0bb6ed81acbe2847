"""Random legal play: the test of the rules, and the yardstick for an opponent."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import TypeVar, get_args

from ...core.errors import IllegalActionError
from ..forces.profiles import Order, Stance
from ..rules import WargameRules
from .choices import attack_commands, joins
from .commands import CallReserve, Command, Face, FallBack, GiveOrder, Leave, Pass, SetStance
from .legality import refusal, why_not
from .placing import arrival
from .state import State, Unit
from .steering import move_toward

_T = TypeVar("_T")
_PASS = 0.05


def _shuffled(items: Sequence[_T], random: Random) -> list[_T]:
    # Of Random's methods, only random() is promised to repeat across Python versions.
    return sorted(items, key=lambda _: random.random())


def random_command(rules: WargameRules, state: State, random: Random) -> Command:
    """Some legal command for the player with the move. It seldom passes while it could act."""
    if state.round == "order":
        order = _shuffled((None, *get_args(Order)), random)[0]
        return GiveOrder(**state.stamp, order=order) if order else Pass(**state.stamp)
    if state.round != "initiative" and random.random() > _PASS:
        for unit in _shuffled([u for u in state.units if u.player == state.player], random):
            for command in _ideas(rules, state, unit, random):
                if not refusal(rules, state, command):
                    return command
    return Pass(**state.stamp)


def _ideas(rules: WargameRules, state: State, unit: Unit, random: Random) -> Iterator[Command]:
    stamp, name = state.stamp, unit.name
    point = random.random() * state.table[2], random.random() * state.table[3]
    if unit.profile.kind == "solo" and random.random() < 0.2:
        yield Leave(**stamp, unit=name)
        yield from joins(rules, state, name)
    if state.round == "deployment":
        if unit.place == "arriving" and (placing := arrival(rules, state, name, point)):
            yield placing
        yield CallReserve(**stamp, unit=name)
        if random.random() < 0.15:
            yield SetStance(**stamp, unit=name, stance=_shuffled(get_args(Stance), random)[0])
    elif state.round == "movement":
        if random.random() < 0.1:
            yield FallBack(**stamp, unit=name)
            yield Face(**stamp, unit=name, toward=point)
        try:
            yield move_toward(rules, state, name, point)
        except IllegalActionError:
            return
    elif not (why_not(rules, state, unit, "shoot") and why_not(rules, state, unit, "charge")):
        for enemy in _shuffled(state.enemies(unit.player), random):
            yield from _shuffled(list(attack_commands(state, unit, enemy)), random)
