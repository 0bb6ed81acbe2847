"""The table as the opponent sees it, and what each unit is worth: a guess, and never a rule."""

from functools import cached_property, lru_cache
from math import dist
from typing import NamedTuple

from flashpoint_engine.wargame.forces.profiles import Cover
from flashpoint_engine.wargame.sight.lines import cover_from, screen
from flashpoint_engine.wargame.sight.pieces import Footprint, Obstacle

from ...estimates import AT_EASE, DUG_IN, Posture, Strides, estimates
from ...rules import WargameRules
from ...turn import Round
from ..state import State
from .pieces import Exchange, Piece, between, piece_of, share_lost

_FOLLOW_UP = 0.5
"""The most that wounds count for, as a share of a kill, when there are the means to finish it."""
_MENACE = 0.35
"""The share of a unit's best attack that it is expected to make in each turn to come."""
_HORIZON = 2.5
"""Turns."""


class Stake(NamedTuple):
    """What hurting one unit is worth, in points."""

    prize: float
    """For destroying it."""
    follow_up: float
    """The share of the prize that its wounds earn in advance."""
    menace: float
    """For its best attack in one turn."""
    future: float
    """For all the attacks that it would yet make."""
    toughness: int

    def of(self, share: float, destroyed: float) -> float:
        """For the share of it that is lost on average, and the chance that all of it is."""
        return self.prize * (destroyed + self.follow_up * (share - destroyed)) + self.future * share

    def harm(self, wounds: float) -> float:
        """For this many wounds on average."""
        if not wounds:
            return 0
        share = share_lost(wounds, self.toughness)
        return self.of(share, share ** ((self.toughness + 1) / 2))


class View(NamedTuple):
    cover: Cover | None
    """None if the target is hidden."""
    rough: bool
    """Whether any terrain lies between the two."""


class _Views:
    """Cover between two points, remembered for as long as nothing that hides has moved."""

    def __init__(self, rules: WargameRules, obstacles: tuple[Obstacle, ...]) -> None:
        self.rules, self.obstacles = rules, obstacles
        self.between = lru_cache(4096)(self._between)

    def _between(self, viewer: Footprint, target: Footprint) -> View:
        hiding = screen(viewer, target, self.obstacles)
        if not hiding.covered:
            return View("none", hiding.ignored > 0)
        shares = hiding.shares
        return View(cover_from(self.rules, shares), hiding.ignored > 0 or shares.covered > 0.5)


_views = lru_cache(8)(_Views)


class Outlook:
    """The table as the player with the move sees it."""

    def __init__(self, rules: WargameRules, state: State) -> None:
        self.rules, self.state, self.estimates = rules, state, estimates(rules)
        self.turns_left = rules.turns - state.turn + 1
        self._stakes: dict[Piece, Stake] = {}

    def piece(self, name: str) -> Piece:
        return piece_of(self.estimates, self.state, self.state.unit(name))

    @cached_property
    def friends(self) -> list[Piece]:
        return [self.piece(unit.name) for unit in self.state.force(self.state.player)]

    @cached_property
    def enemies(self) -> list[Piece]:
        return [self.piece(unit.name) for unit in self.state.enemies(self.state.player)]

    @cached_property
    def views(self) -> _Views:
        # Our own vehicles are left out, or two might turn for ever in answer to each other.
        ours = {u.figures[0].at for u in self.state.force(self.state.player) if u.vehicle}
        return _views(self.rules, tuple(o for o in self.state.obstacles if o.shape not in ours))

    def awaits(self, piece: Piece, round_: Round) -> bool:
        """Whether the unit's owner has yet to play that round of this turn."""
        return (piece.unit.player, round_) in self.state.agenda

    def expected(self, enemy: Piece) -> Posture:
        """How an enemy will fire and be fired at in this turn."""
        undecided = self.awaits(enemy, "deployment")
        return Posture(enemy.posture.order, DUG_IN.stance) if undecided else enemy.posture

    def strides(self, piece: Piece, posture: Posture) -> Strides:
        """How far the unit could go this turn."""
        unit = piece.unit
        if unit.suppressed or piece.engaged or unit.immobilised or unit.retreating:
            return Strides(0, 0, 0)
        return self.estimates.strides(piece.speed, posture, unit.vehicle, piece.build.traits)

    def pace(self, piece: Piece) -> Strides:
        """How far it goes in a later turn, with no order or stance to hold it back."""
        if piece.unit.immobilised:
            return Strides(0, 0, 0)
        return self.estimates.strides(piece.speed, AT_EASE, piece.unit.vehicle, piece.build.traits)

    def exchange(self, attacker: Piece, target: Piece) -> Exchange:
        return between(self.estimates, attacker.build, target.build)

    def fight(self, piece: Piece, posture: Posture, enemy: Piece, guard: Posture) -> float:
        """The points gained, less those lost, if the first unit strikes first."""
        charge = int(not piece.engaged)
        dealt = self.exchange(piece, enemy).blows(posture.order, guard.order, charge)
        taken = self.exchange(enemy, piece).blows(guard.order, posture.order, -charge)
        if self.rules.return_strikes == "survivors":
            taken *= 1 - share_lost(dealt, enemy.build.toughness)
        return self.stake(enemy).harm(dealt) - self.stake(piece).harm(taken)

    def stake(self, piece: Piece) -> Stake:
        """Only whole units score (W33), so wounds count most on a unit that can be finished off.

        Every friend reads the same stake, which is what draws their fire together.
        """
        if piece not in self._stakes:
            foes = self.enemies if piece.unit.player == self.state.player else self.friends
            toughness, turns = piece.build.toughness, self.turns_left
            pressure = (turns - 0.5) * sum(self._wounds(foe, piece) for foe in foes) / toughness
            gains = (
                _points(foe) * share_lost(self._wounds(piece, foe), foe.build.toughness)
                for foe in foes
            )
            menace = max(gains, default=0)
            self._stakes[piece] = Stake(
                prize=_points(piece) + self.holding(piece),
                follow_up=_FOLLOW_UP * (0.2 + pressure) / (1 + pressure),
                menace=menace,
                future=_MENACE * menace * min(turns - 0.7, _HORIZON),
                toughness=toughness,
            )
        return self._stakes[piece]

    def _wounds(self, piece: Piece, foe: Piece) -> float:
        """What it could deal in a turn, once it has had time to close in."""
        exchange, pace = self.exchange(piece, foe), self.pace(piece)
        apart = dist(piece.centre, foe.centre) - piece.spread - foe.spread - pace.move
        fire = exchange.fire(DUG_IN, DUG_IN, apart, "none")
        return fire + (exchange.blows(None, None, 1) / 2 if apart <= 2 * pace.charge else 0)

    def holding(self, piece: Piece) -> float:
        """The points for objectives that would go with the unit. They count as the end nears."""
        if self.turns_left > 2 or piece.unit.retreating:
            return 0
        reach, figures = self.rules.objective_reach + piece.radius, piece.unit.figures
        held = sum(
            objective.points
            for objective in self.state.scenario.objectives
            if any(dist(f.point, (objective.x, objective.y)) <= reach for f in figures)
        )
        return held * 0.7 / self.turns_left


def _points(piece: Piece) -> float:
    """What destroying the unit scores. Even a free unit is worth being rid of."""
    return max(piece.unit.points, 1)
