"""Checks for choices and bonuses that gain nothing, and what every check reports."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations
from typing import Any, Literal, NamedTuple

from ..challenge.standard import scene
from ..core.game import StandardQuestion, posed
from ..core.model import Model
from ..rules import Rules
from ..wargame.forces.profiles import ORDER_NAMES
from ..wargame.forces.roster import Roster
from ..wargame.standard import fight, volley
from .probes import Impact, Probe, as_probe, outcome_of

Kind = Literal[
    "useless_action", "mirror_actions", "unreachable_cost", "deadlock", "idle_bonus", "unfair_price"
]
_STATS = range(1, 9)
_SKILLS = range(1, 7)
_Trials = Iterator[tuple[StandardQuestion | Probe, StandardQuestion]]


class Finding(NamedTuple):
    """Findings that differ only in `case` become one alert, which lists them at the text's {}."""

    kind: Kind
    rule: str
    title: str
    detail: str
    case: str = ""


def _effects(row: Model) -> dict[str, Any]:
    return {name: value for name, value in row if name != "binds_vehicles"}


def useless_postures(rules: Rules, _roster: Roster) -> Iterator[Finding]:
    """An order or a stance that another matches in every way, and beats in one."""
    game = rules.wargame
    orders = {name: game.order(order) for order, name in ORDER_NAMES.items()}
    stances = {name.title(): effects for name, effects in game.stances}
    for rule, rows in ("W3", {"No order": game.order(None), **orders}), ("W5", stances):
        for (name, row), (other, better) in permutations(rows.items(), 2):
            ours, theirs = _effects(row), _effects(better)
            if name != "No order" and ours != theirs and all(theirs[k] >= ours[k] for k in ours):
                title = f"{name} is never worth choosing for infantry"
                detail = "Better in some way, and worse in none: {}."
                yield Finding("useless_action", rule, title, detail, other)


def _bonuses(rules: Rules) -> Iterator[tuple[str, str, str, _Trials]]:
    """Each bonus's rule, name and range of trials, with its questions without it and with it."""

    def shielded(without: dict[str, Any], **bonus: Any) -> _Trials:
        return ((volley("", defence=d, **without), volley("", defence=d, **bonus)) for d in _STATS)

    def aimed(**bonus: Any) -> _Trials:
        for skill in _SKILLS:
            shooter = {"accuracy": skill}
            yield (
                volley("", shooter=shooter, defence=3),
                volley("", shooter=shooter | bonus, defence=3),
            )

    def attempts(without: dict[str, Any], **bonus: Any) -> _Trials:
        task = {"score": 5, "challenge": 8}
        yield posed("", "attempt", **task, **without), posed("", "attempt", **task, **bonus)

    defences, skills = (
        "a volley's odds at any Defence from 1 to 8",
        "a volley's odds at any Accuracy",
    )
    game, light = rules.wargame, {"cover": "light"}
    yield "W21", "Light cover", defences, shielded({}, **light)
    yield "W21", "Heavy cover in place of light", defences, shielded(light, cover="heavy")
    for stance, effects in game.stances:
        if effects.cover > 0 and stance != "standing":
            name = f"The {stance} stance's cover"
            yield "W5", name, defences, shielded({}, stance=stance)
            yield (
                "W21",
                f"{name} behind light cover",
                defences,
                shielded(light, stance=stance, **light),
            )
        if effects.accuracy > 0 and stance != "standing":
            yield "W5", f"The {stance} stance's Accuracy", skills, aimed(stance=stance)
    for order, name in ORDER_NAMES.items():
        gains = game.order(order)
        if gains.accuracy > 0:
            # Against the same order with no bonus, as an order may also forbid shooting.
            off = {f"wargame.orders.{order}.accuracy": 0}
            trials = ((_under(shot, off), shot) for _, shot in aimed(order=order))
            yield "W3", f"The Accuracy from {name}", skills, trials
        for stat, words in ("attack", "Attack"), ("combat_skill", "Combat Skill"):
            if getattr(gains, stat) > 0:
                off = {f"wargame.orders.{order}.{stat}": 0}
                fights = (fight("", order=order, attack=attack) for attack in _STATS)
                where = "a fight's odds at any Attack from 1 to 8"
                yield "W3", f"The {words} from {name}", where, _without(fights, off)
    total, one = "an attempt's total", {"advantages": [3]}
    yield "M7", "An Upshift", total, attempts({}, upshifts=1)
    yield "M6", "A second, smaller Advantage", total, attempts(one, advantages=[3, 1])
    off = {"challenge.critical_extra": 0, "challenge.critical_penalty": 0}
    scenes = (scene("", party_modifier=modifier) for modifier in (0, 2, 4))
    yield "C8", "A critical", "a moderate scene's odds at modifiers up to +4", _without(scenes, off)


def _under(question: StandardQuestion, changes: dict[str, int]) -> Probe:
    probe = as_probe(question)
    return replace(probe, pose=lambda rules: replace(probe.pose(rules), changes=changes))


def _without(questions: Iterator[StandardQuestion], off: dict[str, int]) -> _Trials:
    return ((_under(question, off), question) for question in questions)


def idle_bonuses(rules: Rules, _roster: Roster) -> Iterator[Finding]:
    """A bonus that leaves every answer in its range as it was."""
    for rule, name, where, trials in _bonuses(rules):
        pairs = (map(as_probe, trial) for trial in trials)
        impacts = (
            Impact(name, a.game, outcome_of(a, rules), outcome_of(b, rules)) for a, b in pairs
        )
        if all(impact.possible and not impact.moved for impact in impacts):
            yield Finding(
                "idle_bonus", rule, f"{name} does nothing", f"It does not change {where}."
            )
