"""What the selected unit may do, and which of its attacks is chosen. The engine judges it all."""

from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby
from math import dist

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.steps import Step
from flashpoint_engine.wargame.battle import (
    Action,
    AttackOdds,
    Charge,
    Option,
    Shoot,
    ShotPlan,
    State,
    Unit,
    actions,
    attack_odds,
    attack_options,
)
from flashpoint_engine.wargame.forces.profiles import Cover

from ..inputs import Selection
from .game import Game

_MAIN: tuple[Action, ...] = ("arrive", "call", "move", "shoot", "charge")
"""What a round is for, most pressing first."""


@lru_cache(maxsize=64)
def actions_of(game: Game, unit: str) -> dict[Action, Step | None]:
    found = actions(game.rules, game.state, unit)
    return {name: bar for name, bar in found.items() if name != "charge" or game.taught("charge")}


def can(game: Game, unit: str | None, action: Action) -> bool:
    found = actions_of(game, unit) if unit else {}
    return action in found and not found[action]


def has_work(game: Game, unit: str) -> bool:
    return any(can(game, unit, action) for action in _MAIN)


def own_units(game: Game) -> list[str]:
    """Those of the player with the move that this round concerns."""
    state = game.state
    return [u.name for u in state.units if u.player == state.player and actions_of(game, u.name)]


def first_selection(game: Game, last: str | None = None) -> Selection:
    """The next unit with something to do."""
    if game.automatic or game.state.result or game.state.round == "order":
        return Selection()
    names = own_units(game)
    if game.lesson == "cover" and game.state.round == "attack":
        names.sort(key=lambda name: not _sheltered(game, name))
    main = reversed(_MAIN) if game.lesson == "charge" else _MAIN
    ready = (name for action in main for name in names if can(game, name, action))
    if game.state.round == "deployment" and last in names and can(game, last, "stance"):
        ready = (name for name in names if can(game, name, "arrive"))
    return Selection(unit=next(ready, last if last in names else next(iter(names), None)))


def cover_against(option: Option | None) -> Cover:
    return option.plan.cover if option and isinstance(option.plan, ShotPlan) else "none"


def _sheltered(game: Game, unit: str) -> list[str]:
    """The unit's targets that have cover against it."""
    return [
        target
        for target in targets_of(game, unit)
        if any(cover_against(way[0]) != "none" for way in attacks_on(game, unit, target))
    ]


def kind_of(command: Shoot | Charge) -> str:
    if isinstance(command, Charge):
        return "charge"
    return "suppress" if command.suppress else "shoot" if command.model is None else "throw"


def _worth(option: Option) -> int:
    """Of a throw: the enemies that it would catch, less the friends."""
    if not isinstance(option.plan, ShotPlan):
        return -1000
    side = option.plan.unit.player
    return sum(len(b.models) * (-1 if b.unit.player == side else 1) for b in option.plan.blast)


@lru_cache(maxsize=64)
def attacks_on(game: Game, unit: str, target: str) -> tuple[tuple[Option, ...], ...]:
    """Each way to attack. A throw has an option for each model, the most promising first."""

    def way(option: Option) -> tuple[str, str | None]:
        return kind_of(option.command), getattr(option.command, "weapon", None)

    met = {"shoot": True, "charge": game.taught("charge")}
    return tuple(
        tuple(sorted(options, key=_worth, reverse=True))
        for (kind, _), options in groupby(attack_options(game.rules, game.state, unit, target), way)
        if met.get(kind, game.taught("win"))
    )


def targets_of(game: Game, unit: str) -> list[str]:
    """The enemies that the unit may attack: those that it can hurt first, and then the nearest."""
    state, attacker = game.state, game.state.unit(unit)
    ranks = {}
    for enemy in state.enemies(attacker.player) if attacker.place == "table" else ():
        if legal := [way[0] for way in attacks_on(game, unit, enemy.name) if way[0].plan]:
            useless = all(futile(odds_of(game, option.command)) for option in legal)
            ranks[enemy.name] = useless, dist(enemy.centre, attacker.centre)
    return sorted(ranks, key=ranks.__getitem__)


def futile(odds: AttackOdds | None) -> bool:
    """Whether an attack has no chance of any effect. Wounds that kill nobody are an effect."""
    if odds is None or odds.casualties:
        return False
    return not odds.suppressed and all(harm.unharmed == 1 for harm in odds.vehicles.values())


def first_shot(game: Game, unit: Unit, target: str) -> tuple[State, Option | None]:
    """The unit's plain volley, were it to stand like this in the Attack round."""
    state = replace(game.state.with_units([unit]), agenda=((unit.player, "attack"),))
    options = attack_options(game.rules, state, unit.name, target)
    return state, next((o for o in options if kind_of(o.command) == "shoot"), None)


@lru_cache(maxsize=128)
def odds_of(game: Game, command: Shoot | Charge) -> AttackOdds | None:
    """None for a legal attack that is too large to work out."""
    try:
        return attack_odds(game.rules, game.state, command)
    except InvalidInputError:
        return None


@dataclass(frozen=True)
class Aim:
    target: str
    options: tuple[Option, ...]
    """One for each way to attack."""
    place: int | None
    """Of the one chosen, if any is legal."""
    marks: tuple[int, ...] = ()
    """The models that the chosen grenades could be thrown at."""

    @property
    def chosen(self) -> Option | None:
        return None if self.place is None else self.options[self.place]


def aim_of(game: Game, selection: Selection) -> Aim | None:
    if not selection.unit or game.state.round != "attack":
        return None
    taught = _sheltered(game, selection.unit) if game.lesson == "cover" else []
    if not (
        target := selection.target or next(iter(taught or targets_of(game, selection.unit)), None)
    ):
        return None
    ways = attacks_on(game, selection.unit, target)
    options = tuple(
        next(
            (o for o in way if o.plan and getattr(o.command, "model", -1) == selection.mark), way[0]
        )
        if selection.mark is not None
        else way[0]
        for way in ways
    )
    legal = [place for place, option in enumerate(options) if option.plan]
    if not legal:
        return Aim(target, options, None)
    useful = [n for n in legal if not futile(odds_of(game, options[n].command))] or legal
    usual = useful[-1 if game.lesson == "charge" else 0]
    place = selection.attack if selection.attack in legal else usual
    thrown = (o.command for o in ways[place] if o.plan)
    marks = sorted(c.model for c in thrown if isinstance(c, Shoot) and c.model is not None)
    return Aim(target, options, place, tuple(marks))
