"""One character's run through the adventure, on one pool of Grit.

Only the choices are recorded. Results are worked out afresh, so a run outlasts a change of rules.
"""

from dataclasses import dataclass
from itertools import combinations
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from ..core.errors import InvalidInputError
from ..core.model import Model, Whole
from .abilities import Abilities, Character
from .actor import Actor
from .adventure import Episode, Way, adventure
from .attempt import AttemptAnswer
from .contest import Contest
from .grit import Bought, affordable, check_payment
from .raising import MOST_BIDS, Raising
from .rules import MishapsRules

Stage = Literal["choose", "pay", "outcome", "end"]


class EpisodeChoices(Model):
    """The choices made in one episode. A challenge has one bid; in the Contest, 0 is a pass."""

    way: Annotated[Whole, Field(ge=0, le=9)]
    bids: tuple[Bought, ...] = Field((), max_length=MOST_BIDS)
    done: bool = False


class Playthrough(Model):
    hero: Character
    goes: tuple[EpisodeChoices, ...] = Field((), max_length=20)

    @model_validator(mode="after")
    def _fits_the_story(self) -> Self:
        episodes = adventure().episodes
        if len(self.goes) > len(episodes) or not all(go.done for go in self.goes[:-1]):
            raise ValueError("the episodes are out of order")
        for go, episode in zip(self.goes, episodes, strict=False):
            if go.way >= len(episode.ways):
                raise ValueError(f"{episode.title} has only {len(episode.ways)} ways through")
            if go.done and not go.bids:
                raise ValueError(f"{episode.title} was left before it was played")
        return self

    @property
    def moves(self) -> int:
        """How many steps `undone` can take back."""
        return sum(1 + len(go.bids) + go.done for go in self.goes)

    def undone(self) -> Self:
        if not self.goes:
            raise InvalidInputError("there is nothing to undo")
        go = self.goes[-1]
        if go.done:
            return self.amended(done=False)
        return self.amended(bids=go.bids[:-1]) if go.bids else self.but(goes=self.goes[:-1])

    def amended(self, **changes: object) -> Self:
        return self.but(goes=(*self.goes[:-1], self.goes[-1].but(**changes)))


@dataclass(frozen=True)
class Result:
    """How an episode stands. `success` is None until it is decided."""

    episode: Episode
    way: Way
    play: AttemptAnswer | Raising
    grit: int
    success: bool | None
    story: str


class Run:
    """A playthrough under some rules: where it stands, and what can be done next."""

    def __init__(self, rules: MishapsRules, abilities: Abilities, record: Playthrough) -> None:
        self.rules, self.abilities, self.record = rules, abilities, record
        self.left = rules.grit.pool
        self.results: list[Result] = []
        for episode, go in zip(adventure().episodes, record.goes, strict=False):
            play = self._contest if episode is adventure().contest else self._challenge
            self.results.append(play(episode, go))
            self.left -= self.results[-1].grit

    @property
    def stage(self) -> Stage:
        goes = self.record.goes
        if not goes or goes[-1].done:
            return "end" if len(goes) == len(adventure().episodes) else "choose"
        return "pay" if self.results[-1].success is None else "outcome"

    @property
    def passed(self) -> int:
        """The challenges passed so far, not counting the Contest."""
        return sum(bool(one.success) for one in self.results[: len(adventure().challenges)])

    def choose(self, way: int) -> Playthrough:
        self._expect("choose")
        return self.record.but(goes=(*self.record.goes, {"way": way}))

    def pay(self, grit: int) -> Playthrough:
        """Pay for the attempt. In the Contest, raise to `grit`, or with 0 pass."""
        self._expect("pay")
        if isinstance(play := self.results[-1].play, Raising):
            play.after(grit or None)
        else:
            check_payment(self.rules, grit, self.left)
        bought = self.rules.grit.payments.index(grit)
        return self.record.amended(bids=(*self.record.goes[-1].bids, bought))

    def go_on(self) -> Playthrough:
        self._expect("outcome")
        return self.record.amended(done=True)

    def showdown(self, way: Way, passed: int, left: int) -> Raising:
        """The Contest before anyone has raised."""
        rival = adventure().rival
        hero = way.actor(self.record.hero, self.abilities, passed * rival.advantage_per_success)
        contest = Contest(initiator=hero, defender=Actor(score=way.against))
        purse = self.rules.grit.payments[rival.buys]
        return Raising(self.rules, contest, {"initiator": left, "defender": purse})

    def best_possible(self) -> int:
        """The most episodes that this hero could win, with the whole pool and hindsight."""
        hero, prices = self.record.hero, []
        for episode in adventure().challenges:
            answers = (way.attempt(hero, self.abilities).answer(self.rules) for way in episode.ways)
            if costs := [a.cheapest_grit for a in answers if a.cheapest_grit is not None]:
                prices.append(min(costs))
        best = 0
        for passed in range(len(prices) + 1):
            left = self.rules.grit.pool - min(map(sum, combinations(prices, passed)))
            if left >= 0:
                best = max(best, passed + self._can_win(passed, left))
        return best

    def _can_win(self, passed: int, left: int) -> bool:
        most = len(affordable(self.rules, left)) - 1
        starts = (self.showdown(way, passed, left) for way in adventure().contest.ways)
        ends = (_played(start, (most,), finish=True) for start in starts)
        return any(end.bids[-1].standing.winner == "initiator" for end in ends)

    def _expect(self, stage: Stage) -> None:
        if self.stage != stage:
            raise InvalidInputError("that is not the next step of the adventure")

    def _challenge(self, episode: Episode, go: EpisodeChoices) -> Result:
        way = episode.ways[go.way]
        # Prices may have risen since the choice was made.
        grit = affordable(self.rules, self.left)[: go.bids[0] + 1][-1] if go.bids else 0
        answer = way.attempt(self.record.hero, self.abilities).but(grit=grit).answer(self.rules)
        story = way.success if answer.success else way.failure
        return Result(episode, way, answer, grit, answer.success if go.bids else None, story)

    def _contest(self, episode: Episode, go: EpisodeChoices) -> Result:
        way = episode.ways[go.way]
        raising = _played(self.showdown(way, self.passed, self.left), go.bids, finish=go.done)
        winner = raising.contest.answer(self.rules).winner
        stories = {"initiator": way.success, "defender": way.failure}
        story = stories.get(winner, adventure().rival.stalemate)
        success = None if raising.turn else winner == "initiator"
        return Result(episode, way, raising, raising.paid("initiator"), success, story)


def _played(raising: Raising, bids: tuple[int, ...], *, finish: bool) -> Raising:
    """The hero's bids, each answered by the rival. With `finish`, the hero then passes."""
    for bought in (*bids, *[0] * (MOST_BIDS if finish else 0)):
        raising = raising.replaying(bought)
        if raising.turn:
            raising = raising.after(raising.stubborn_raise())
    return raising
