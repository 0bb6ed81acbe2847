"""The course of the guided battle. It is read from the record, so Undo and a reload keep to it."""

from math import dist
from typing import Literal, NamedTuple, get_args

from flashpoint_engine.core.geometry.shapes import Point, bearing
from flashpoint_engine.wargame import WargameRules
from flashpoint_engine.wargame.battle import (
    Command,
    Face,
    Pass,
    Record,
    Shoot,
    State,
    Unit,
    refusal,
)
from flashpoint_engine.wargame.turn import Round

Lesson = Literal["move", "shoot", "cover", "orders", "charge", "morale", "win"]
ORDER: tuple[Lesson, ...] = get_args(Lesson)
SCENARIO = "tutorial"
_NEAR_ENOUGH = 0.5


class _End(NamedTuple):
    """A lesson ends with one of the learner's rounds. It waits once more for a missing `deed`."""

    round: Round
    deed: str | None = None


_ENDS: dict[Lesson, _End] = {
    "move": _End("movement"),
    "shoot": _End("attack", "shoot"),
    "cover": _End("attack"),
    "orders": _End("order"),
    "charge": _End("attack", "charge"),
    "morale": _End("attack"),
}


def reached(record: Record) -> Lesson:
    """The lesson in hand. None waits for ever on the dice or the learner."""
    learner, place, done, waited = record.opening.player, 0, False, False
    for command in (entry.command for entry in record.entries if entry.command.player == learner):
        if not (end := _ENDS.get(ORDER[place])):
            break
        done = done or end.deed in (None, command.kind)
        if command.round == end.round and command.kind in ("pass", "order"):
            place, done, waited = (
                (place + 1, False, False) if done or waited else (place, done, True)
            )
    return ORDER[place]


def goal(lesson: Lesson | None, state: State, unit: Unit) -> Point | None:
    """Where the guide suggests that a unit goes."""
    scenario = state.scenario
    places = [(objective.x, objective.y) for objective in scenario.objectives]
    if lesson == "charge":
        places = [enemy.centre for enemy in state.enemies(unit.player)]
    elif lesson in (None, "win"):
        return None
    elif lesson != "morale" and unit.profile.kind == "squad":
        places = [(piece.x, piece.y) for piece in scenario.terrain if piece.kind == "grass"]
    place = min(places, key=lambda place: dist(place, unit.centre), default=None)
    return place if place and dist(place, unit.centre) > _NEAR_ENOUGH else None


def spar(rules: WargameRules, state: State) -> Command:
    """An opponent that stands its ground and shoots back, so that each lesson has its turn."""
    for unit in state.force(state.player):
        enemy = min(state.enemies(unit.player), key=lambda other: dist(other.centre, unit.centre))
        facing = round(bearing(unit.centre, enemy.centre)) % 360
        tries: list[Command] = [Shoot(**state.stamp, unit=unit.name, target=enemy.name)]
        if any(shape.facing != facing for shape in unit.shapes):
            tries.append(Face(**state.stamp, unit=unit.name, facing=facing))
        for command in tries:
            if not refusal(rules, state, command):
                return command
    return Pass(**state.stamp)
