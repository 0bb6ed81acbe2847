"""A scene as it is played: what was agreed, and each round's revealed picks and dice.

A `Play` holds nothing secret, and all else is worked out from it under the rules it began with.
"""

from functools import lru_cache
from random import Random
from typing import Literal, NamedTuple, Self

from pydantic import Field, model_validator

from flashpoint_engine.core.chance.dice import Dice, ScriptedDice
from flashpoint_engine.core.errors import IllegalActionError, InvalidInputError
from flashpoint_engine.core.model import Model, Whole

from ..exchange import Bonus, Check, Effect, Roll, bonus_options, judge, resolve, roll_check
from ..questions import MOST_CHARACTERS
from ..rules import ACTIONS, MOST_ROUNDS, Action, ChallengeRules, Rating
from ..scene import Ending, Scene, Side, apply, ending, open_scene
from ..solver import best_play

Rival = Literal["best", "random", "passing", "table"]
"""The computer, in two ways; a person who is passed the device; or picks revealed at the table."""
Stage = Literal["pick", "roll", "critical", "over"]
LONGEST_NAME, LONGEST_GOAL, LONGEST_SKILL = 60, 160, 40
MOST_MODIFIER = 99

_WAITING: dict[Stage, tuple[str, str]] = {
    "pick": ("C5", "Both sides must pick an action first"),
    "roll": ("C6", "The picks are revealed, and the check comes next"),
    "critical": ("C8", "The winner must first choose how to spend the critical"),
    "over": ("C11", "The scene is over"),
}


class Setup(Model):
    """What the table agrees before the first round."""

    name: str = Field("", max_length=LONGEST_NAME)
    party_goal: str = Field("", max_length=LONGEST_GOAL)
    opposition_goal: str = Field("", max_length=LONGEST_GOAL)
    pcs: Whole = Field(4, ge=1, le=MOST_CHARACTERS, title="Characters")
    rating: Rating = "moderate"
    rounds: Whole = Field(3, ge=1, le=MOST_ROUNDS)
    party_modifier: Whole = Field(0, ge=-MOST_MODIFIER, le=MOST_MODIFIER)
    opposition_modifier: Whole = Field(0, ge=-MOST_MODIFIER, le=MOST_MODIFIER)
    rival: Rival = "best"

    @property
    def against_computer(self) -> bool:
        return self.rival in ("best", "random")

    def opening(self, rules: ChallengeRules) -> Scene:
        rating = getattr(rules.ratings, self.rating)
        modifiers = self.party_modifier, self.opposition_modifier
        return open_scene(rules, self.pcs, rating, self.rounds, *modifiers)


class Move(Model):
    """One side's part in a round."""

    action: Action
    skill: str = Field("", max_length=LONGEST_SKILL)
    modifier: Whole = Field(0, ge=-MOST_MODIFIER, le=MOST_MODIFIER)


class Round(Model):
    party: Move
    opposition: Move
    faces: tuple[Whole, Whole] | None = None
    bonus: Bonus | None = None
    """Only where the winner of a critical had the choice."""

    @property
    def actions(self) -> tuple[Action, Action]:
        return self.party.action, self.opposition.action


class Turn(NamedTuple):
    """A round, worked out as far as it has gone."""

    round: Round
    before: Scene
    """With this round's modifiers."""
    rolls: tuple[Roll, Roll] | None = None
    check: Check | None = None
    effect: Effect | None = None
    after: Scene | None = None


class Play(Model):
    """Each move gives a new `Play`, or raises an error that says what must come first."""

    rules: ChallengeRules
    setup: Setup
    rounds: tuple[Round, ...] = Field((), max_length=MOST_ROUNDS)

    @model_validator(mode="after")
    def _could_have_happened(self) -> Self:
        _replay(self)
        return self

    @property
    def turns(self) -> tuple[Turn, ...]:
        return _replay(self)[0]

    @property
    def scene(self) -> Scene:
        """The Dispositions now, with the latest modifiers."""
        return _replay(self)[1]

    @property
    def stage(self) -> Stage:
        if self.turns and self.turns[-1].after is None:
            return "critical" if self.turns[-1].rolls else "roll"
        return "over" if self.scene.over else "pick"

    @property
    def ending(self) -> Ending | None:
        return ending(self.rules, self.scene)

    def computer_pick(self, chance: Random) -> Action:
        """The opposition's next action. It is given nothing of the party's, so it cannot peek."""
        self._require("pick")
        if self.setup.rival == "random":
            return chance.choice(ACTIONS)
        mix = best_play(self.rules, self.scene).opposition_mix
        return chance.choices(list(mix), list(mix.values()))[0]

    def reveal(self, party: Action, opposition: Action) -> Self:
        """C5. Each side's modifier carries over until it is changed."""
        self._require("pick")
        moves = {
            "party": {"action": party, "modifier": self.scene.party_modifier},
            "opposition": {"action": opposition, "modifier": self.scene.opposition_modifier},
        }
        return self.but(rounds=(*self.rounds, Round.read(moves)))

    def using(self, side: Side, *, skill: str | None = None, modifier: int | None = None) -> Self:
        """C6: what a side rolls with in this round."""
        self._require("roll")
        given = {"skill": skill, "modifier": modifier}
        move = getattr(self.rounds[-1], side).but(
            **{name: value for name, value in given.items() if value is not None}
        )
        return self._with_last(**{side: move})

    def roll(self, dice: Dice, chance: Random) -> Self:
        """C6. If the computer wins a critical with a choice, it chooses at once."""
        self._require("roll")
        rolls = roll_check(self.rules, self.scene, dice)
        play = self._with_last(faces=tuple(roll.face for roll in rolls))
        turn = play.turns[-1]
        if play.stage != "critical" or turn.check is None or not self._computer_won(turn):
            return play
        if self.setup.rival == "random":
            options = bonus_options(self.rules, *turn.round.actions, turn.check)
            return play._with_last(bonus=chance.choice(options))
        best = best_play(self.rules, turn.before)
        return play._with_last(bonus=best.bonus(*turn.round.actions, turn.check))

    def spend(self, bonus: Bonus) -> Self:
        """C8: the winner's choice."""
        self._require("critical")
        return self._with_last(bonus=bonus)

    @property
    def undoable(self) -> Literal["choice", "roll", "picks"] | None:
        """What `undo` would take back."""
        if not self.rounds:
            return None
        if self.rounds[-1].bonus and not self._computer_won(self.turns[-1]):
            return "choice"
        return "roll" if self.rounds[-1].faces else "picks"

    def undo(self) -> Self:
        match self.undoable:
            case "choice":
                return self._with_last(bonus=None)
            case "roll":
                return self._with_last(faces=None, bonus=None)
            case "picks":
                return self.but(rounds=self.rounds[:-1])
        raise InvalidInputError("there is nothing to undo")

    def _computer_won(self, turn: Turn) -> bool:
        winner = turn.check.winner if turn.check else None
        return self.setup.against_computer and winner == "opposition"

    def _with_last(self, **changes: object) -> Self:
        return self.but(rounds=(*self.rounds[:-1], self.rounds[-1].but(**changes)))

    def _require(self, stage: Stage) -> None:
        if self.stage != stage:
            raise IllegalActionError(*_WAITING[self.stage])


@lru_cache(maxsize=128)
def _replay(play: Play) -> tuple[tuple[Turn, ...], Scene]:
    scene = play.setup.opening(play.rules)
    turns: list[Turn] = []
    for number, played in enumerate(play.rounds, 1):
        if scene.over:
            raise InvalidInputError(f"round {number} comes after the scene has ended")
        if turns and turns[-1].after is None:
            raise InvalidInputError(f"round {number} follows a round that is not finished")
        turns.append(_turn(play.rules, scene, played))
        scene = turns[-1].after or turns[-1].before
    return tuple(turns), scene


def _turn(rules: ChallengeRules, scene: Scene, played: Round) -> Turn:
    before = scene.but(
        party_modifier=played.party.modifier, opposition_modifier=played.opposition.modifier
    )
    if played.faces is None:
        if played.bonus:
            raise InvalidInputError("a critical is spent before the dice are rolled")
        return Turn(played, before)
    rolls = roll_check(rules, before, ScriptedDice(played.faces))
    check = judge(rules, rolls[0].total, rolls[1].total)
    has_choice = len(bonus_options(rules, *played.actions, check)) > 1
    if played.bonus and not has_choice:
        raise InvalidInputError("a critical is spent where there was no choice to make")
    if has_choice and not played.bonus:
        return Turn(played, before, rolls, check)
    effect = resolve(rules, *played.actions, check, played.bonus)
    return Turn(played, before, rolls, check, effect, apply(rules, before, *effect[:2]))
